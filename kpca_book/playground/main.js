// The controls of the playground, and how it starts.
import { controls, form, spectrum, state, update } from "./model.js";
import { forgetData } from "./points.js";

const { samples, start } = JSON.parse(document.getElementById("setup").textContent);
const field = (name) => (name === "centered" ? "checked" : "value");

function load() {
  const { points, box } = samples[controls.data.value];
  Object.assign(state, { points: points.map(([x, y, label]) => ({ x, y, label })), box });
  controls.tool.value = "move";
}

function set(settings) {
  forgetData();
  for (const [name, value] of Object.entries(settings)) controls[name][field(name)] = value;
}

function reset() {
  set(start);
  load();
  update();
}

// Back and Reload return to the drawing. A fresh visit opens as the text describes it.
function remember() {
  const [storage, key] = [sessionStorage, `kpca-playground ${parent.location.pathname}`];
  const left = JSON.parse(storage.getItem(key));
  const isReturn = parent.performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (isReturn && left?.start === JSON.stringify(start)) {
    set(left.settings);
    Object.assign(state, left.drawing);
  }
  addEventListener("pagehide", () => {
    const settings = Object.fromEntries(Object.keys(start).map((name) => [name, controls[name][field(name)]]));
    const drawing = { points: state.points, box: state.box };
    storage.setItem(key, JSON.stringify({ start: JSON.stringify(start), settings, drawing }));
  });
}

spectrum.addEventListener("click", ({ offsetX }) => {
  controls.component.value = Math.ceil((controls.component.max * offsetX) / spectrum.clientWidth);
  update();
});
controls.again.addEventListener("click", reset);
controls.clear.addEventListener("click", () => {
  set({ tool: "0" });
  state.points = [];
  update();
});
form.addEventListener("input", ({ target }) => {
  if (target.name === "data") load();
  update();
});

// The page lies in a frame, which takes the place of a still picture and is as tall as the page.
frameElement.style.display = "block";
[...frameElement.getRootNode().querySelectorAll("img")]
  .findLast((img) => frameElement.compareDocumentPosition(img) === Node.DOCUMENT_POSITION_PRECEDING)
  ?.style.setProperty("display", "none");
document.getElementById("own").hidden = !frameElement.closest(".with-own-kernel");
set(start);
load();
try {
  remember();
} catch {
  // The browser may allow no storage.
}
update();
new ResizeObserver(() => {
  frameElement.style.height = `${document.body.offsetHeight}px`;
  update();
}).observe(document.body);

window.playground = { state, update }; // for the web book, the tests and the benchmark
