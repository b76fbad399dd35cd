// What the pointer, a finger and the keys do to the points.
import { MAX_POINTS, controls, gram, light, plane, scores, state, update } from "./model.js";
import { pointAt } from "./views.js";

let held = null;

// The points are no longer the data set that was chosen, so it can be chosen again.
export function forgetData() {
  for (const choice of controls.data) choice.checked = false;
}

function move(point, { x, y }) {
  const within = (value, middle) =>
    Math.min(Math.max(value, middle - state.box.reach), middle + state.box.reach);
  forgetData();
  return Object.assign(point, { x: within(x, state.box.x), y: within(y, state.box.y) });
}

function add(place, label) {
  if (state.points.length === MAX_POINTS) return;
  state.lit = move({ label }, place);
  state.points.push(state.lit);
  state.points.sort((a, b) => a.label - b.label); // so that the Gram matrix shows blocks
}

function erase(point) {
  if (point) forgetData();
  state.points = state.points.filter((other) => other !== point);
}

function pointUnder({ target, offsetX, offsetY, pointerType }) {
  const { places } = state.views.find((view) => view.canvas === target);
  const across = target === gram ? offsetY : offsetX; // there, a whole row belongs to a point
  const distances = places.map(([x, y]) => Math.hypot(x - across, y - offsetY));
  const least = Math.min(pointerType === "touch" ? 20 : 10, ...distances);
  return state.model.points[distances.indexOf(least)];
}

function useTool(event) {
  const place = pointAt(state.box, event.offsetX / plane.clientWidth, event.offsetY / plane.clientHeight);
  const tool = controls.tool.value;
  if (tool === "erase") erase(pointUnder(event));
  else if (tool !== "move" && (event.type === "pointerdown" || !pointUnder(event))) add(place, Number(tool));
  else if (tool === "move" && held) move(held, place);
  else return;
  update();
}

function onPointer(event) {
  if (!event.isPrimary) return;
  const isPressed = event.target === plane && event.buttons === 1;
  if (event.type === "pointerdown" || !isPressed) {
    light(pointUnder(event));
    held = isPressed ? state.lit : null;
  }
  if (!isPressed) return;
  if (event.type === "pointerdown") plane.setPointerCapture(event.pointerId);
  if (event.type === "pointermove" || controls.tool.value !== "move") useTool(event);
}

// A finger that holds no point and no pen is left to scroll the page.
function onTouch(event) {
  if (held || controls.tool.value !== "move") event.preventDefault();
}

function onKey(event) {
  const { points, box } = state;
  const index = points.indexOf(state.lit);
  const point = points[index];
  const step = box.reach / 25;
  const key = event.key.toLowerCase();
  const arrow = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] }[key];
  const label = { 0: 0, 1: 1 }[controls.tool.value] ?? point?.label ?? 0;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "n" || (arrow && !point)) state.lit = points[(index + 1) % points.length];
  else if (key === "p") state.lit = points.at(Math.max(index, 0) - 1);
  else if (arrow) move(point, { x: point.x + step * arrow[0], y: point.y + step * arrow[1] });
  else if (key === "enter") add(point ? { x: point.x + step, y: point.y } : box, label);
  else if (key === "delete" || key === "backspace") erase(point);
  else return;
  event.preventDefault();
  update();
}

for (const canvas of [plane, scores, gram]) {
  canvas.addEventListener("pointerdown", onPointer);
  canvas.addEventListener("pointermove", onPointer);
  canvas.addEventListener("mouseleave", () => light(null));
}
plane.addEventListener("touchstart", onTouch, { passive: false });
plane.addEventListener("keydown", onKey);
