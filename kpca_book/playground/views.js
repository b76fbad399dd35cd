// The four pictures. A view paints the model once, and returns `show(lit)`, which puts that on its
// canvas with point number `lit` marked. `places` says where each point lies on the canvas.
import { COMPONENTS, largest, transform } from "./kpca.js";

const COLORS = ["#0072B2", "#E69F00", "#009E73"];
const BLUE_TO_RED = [[33, 102, 172], [146, 197, 222], [247, 247, 247], [244, 165, 130], [178, 24, 43]];
const GRID = 40;

// For -1 to 1, in 257 steps.
const PALETTE = Array.from({ length: 257 }, (_, step) => {
  const stop = Math.min(3, step >> 6);
  const [from, to] = BLUE_TO_RED.slice(stop);
  return [...from.map((value, c) => value + (to[c] - value) * (step / 64 - stop)), 255];
});

function heatMap(rows) {
  const top = largest(rows.map(largest));
  const image = new ImageData(rows.length, rows.length);
  const pixels = image.data;
  let at = 0;
  for (const row of rows) {
    for (let l = 0; l < row.length; l++) {
      const color = PALETTE[Math.round(128 + 128 * (row[l] / top))];
      for (let c = 0; c < 4; c++) pixels[at++] = color[c];
    }
  }
  const sheet = new OffscreenCanvas(rows.length, rows.length);
  sheet.getContext("2d").putImageData(image, 0, 0);
  return sheet;
}

// Clears the canvas, and returns a pen that works in CSS pixels.
function blank(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, { width, height, font: "11px sans-serif", textAlign: "center" });
}

function drawMarker(pen, [x, y], label, r) {
  pen.beginPath();
  if (label === 0) pen.arc(x, y, r, 0, 2 * Math.PI);
  else if (label === 2) pen.rect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
  else [[0, -1.3], [1.2, 0.9], [-1.2, 0.9]].forEach(([a, b]) => pen.lineTo(x + a * r, y + b * r));
  pen.closePath();
  pen.fillStyle = COLORS[label];
  pen.stroke();
  pen.fill();
}

function drawRing(pen, [x, y]) {
  for (const [strokeStyle, lineWidth] of [["white", 5], ["black", 2]]) {
    pen.beginPath();
    pen.arc(x, y, 7, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }
}

function drawCross(pen, [x, y], strokeStyle) {
  Object.assign(pen, { strokeStyle, lineWidth: 1 }).strokeRect(x, -1, 0, pen.height + 2);
  pen.strokeRect(-1, y, pen.width + 2, 0);
}

function drawPoints(pen, points, places, lit, r) {
  Object.assign(pen, { strokeStyle: "white", lineWidth: r / 1.5 }); // legible on any color
  places.forEach((place, i) => drawMarker(pen, place, points[i].label, r));
  if (places[lit]) drawRing(pen, places[lit]);
}

// The point of the plane at these fractions of the canvas, for a box {x, y, reach}.
export function pointAt(box, right, down) {
  return { x: box.x + box.reach * (2 * right - 1), y: box.y + box.reach * (1 - 2 * down) };
}

// The places at which the plane is painted, row by row.
export function gridOver(box) {
  const steps = Array.from({ length: GRID }, (_, i) => (i + 0.5) / GRID);
  return steps.flatMap((down) => steps.map((right) => pointAt(box, right, down)));
}

// `gridRows` holds the kernel values of those places.
export function planeView(canvas, model, j, box, gridRows) {
  const line = (_, down) => transform(model, j, gridRows.slice(GRID * down, GRID * (down + 1)));
  const field = model.mu[j] && heatMap(Array.from({ length: GRID }, line));
  const size = canvas.clientWidth;
  const places = model.points.map(({ x, y }) =>
    [x - box.x, box.y - y].map((offset) => (size / 2) * (1 + offset / box.reach)));
  function show(lit) {
    const pen = blank(canvas);
    if (field) pen.drawImage(field, 0, 0, size, size);
    drawPoints(pen, model.points, places, lit, 3.4);
  }
  return { canvas, places, show };
}

export function scoresView(canvas, model, j) {
  const [across, up] = [0, Math.max(j, 1)].map((k) => model.Z[k] ?? model.points.map(() => 0));
  const middle = canvas.clientWidth / 2;
  const top = largest([...across, ...up]);
  const places = Array.from(across, (z, i) => [z, -up[i]].map((v) => middle * (1 + 0.9 * (v / top))));
  function show(lit) {
    const pen = blank(canvas);
    drawCross(pen, [middle, middle], "#ccc");
    drawPoints(pen, model.points, places, lit, 2.4);
  }
  return { canvas, places, show };
}

export function gramView(canvas, model) {
  const size = canvas.clientWidth;
  const sheet = model.mu.length + model.negative.length > 0 && heatMap(model.matrix);
  const places = model.points.map((_, i) => Array(2).fill((size * (i + 0.5)) / model.points.length));
  function show(lit) {
    const pen = blank(canvas);
    pen.imageSmoothingEnabled = false;
    if (sheet) pen.drawImage(sheet, 0, 0, size, size);
    if (places[lit]) drawCross(pen, places[lit], "black");
  }
  return { canvas, places, show };
}

// An eigenvalue is the mean of n × score² over the points. A ring shows the marked point's.
// Negative eigenvalues hang below the line. They spoil the shares, so then the bars get values.
export function spectrumView(canvas, { mu, negative, trace, Z, points }, chosen) {
  const [top, depth] = [mu[0] ?? 0, -(negative[0] ?? 0)];
  const label = (value) =>
    depth ? `${Number(value.toPrecision(2))}`.replace("-", "−") : `${((100 * value) / trace).toFixed(0)}%`;
  function show(lit) {
    const pen = blank(canvas);
    const step = pen.width / COMPONENTS;
    const unit = (pen.height - (depth ? 48 : 34)) / (top + depth);
    const level = (value) => Math.max(8, 18 + unit * (top - value));
    function bar(value, j, color) {
      const x = (j + 0.5) * step;
      const height = value < 0 ? Math.max(2, level(value) - level(0)) : level(value) - level(0);
      Object.assign(pen, { fillStyle: color }).fillRect(x - 0.35 * step, level(0), 0.7 * step, height);
      pen.fillStyle = "#222";
      pen.fillText(label(value), x, level(0) + height + (value < 0 ? 11 : -4), step - 2);
    }
    negative.forEach((value, j) => bar(value, j, "#7B3294"));
    mu.forEach((value, j) => {
      bar(value, j, j === chosen ? "#D55E00" : "#aaa");
      pen.fillText(j + 1, (j + 0.5) * step, pen.height - 3);
      if (points[lit]) drawRing(pen, [(j + 0.5) * step, level(points.length * Z[j][lit] ** 2)]);
    });
  }
  return { canvas, places: [], show };
}
