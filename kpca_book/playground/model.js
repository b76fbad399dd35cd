// The state of the playground, and how the pictures and captions follow from it.
import { compare, fit, makeKernel, negatives } from "./kpca.js";
import { gramView, gridOver, planeView, scoresView, spectrumView } from "./views.js";

export const MAX_POINTS = 300;
export const form = document.forms[0];
export const controls = form.elements;
export const [plane, scores, gram, spectrum] = document.querySelectorAll("canvas");
// The web book sets `ownKernel`: from (points, places, gamma) to a promise of all their rows.
export const state = { points: [], box: null, model: null, views: [], lit: null, ownKernel: null };

const asked = { isBusy: false, isStale: false };

function write(id, text) {
  document.getElementById(id).textContent = text;
}

function verdict({ inGram, shown }) {
  if (inGram.total === 0) return "K has no negative eigenvalue, so on these points your function passes.";
  const count = inGram.total === 1 ? "a negative eigenvalue," : `${inGram.total} negative eigenvalues, down to`;
  const hidden = shown.total === 0 ? " Centering hides that: switch it off to see." : "";
  return `This is no kernel: K has ${count} −${Number(-inGram.lowest[0].toPrecision(2))}.${hidden}`;
}

function remark({ points, mu, test }, j, hasValues) {
  const n = points.length;
  if (n === 0) return "There are no points. Choose a data set, or draw some.";
  if (!hasValues) return "Edit the kernel below, and press Run.";
  if (test?.inGram.total) return verdict(test);
  if (n === 1) return "One point has no variance. Draw a second.";
  if (points.every(({ x, y }) => x === points[0].x && y === points[0].y)) {
    return "All the points are in one place, so there is no variance to find.";
  }
  if (!mu[j]) return `There is no PC${j + 1}: the matrix has rank ${mu.length}.`;
  if (n === MAX_POINTS) return `${n} points is the limit here. Erase some to draw others.`;
  return `${n} points. ${test ? verdict(test) : "Red is positive, and blue is negative."}`;
}

// `rows` are the kernel values of the points and then of the grid. Without them, only points show.
function draw(points, box, rows) {
  const j = controls.component.value - 1;
  const centered = controls.centered.checked;
  const K = rows?.slice(0, points.length) ?? compare(() => 0, points, points);
  const model = fit(points, K, centered, state.model);
  model.test = rows && controls.kernel.value === "own" ? negatives(K, model) : null;
  model.negative = model.test?.shown.lowest ?? [];
  state.model = model;
  state.views = [
    planeView(plane, model, j, box, rows?.slice(points.length)),
    scoresView(scores, model, j),
    gramView(gram, model),
    spectrumView(spectrum, model, j),
  ];
  light(state.lit);
  write("component-label", `PC${j + 1}`);
  write("plane-label", `PC${j + 1} over the plane`);
  write("scores-label", `Scores: PC1 →, PC${Math.max(j, 1) + 1} ↑`);
  write("gram-label", centered ? "Centered Gram matrix" : "Gram matrix");
  write("remark", remark(model, j, Boolean(rows)));
}

// Python answers later. Of the changes made meanwhile, only the last needs an answer.
async function drawOwn(points, box, gamma) {
  asked.isStale = asked.isBusy;
  if (asked.isBusy) return;
  asked.isBusy = true;
  const rows = await state.ownKernel(points, gridOver(box), gamma);
  asked.isBusy = false;
  if (controls.kernel.value !== "own") return;
  draw(points, box, rows);
  if (asked.isStale) update();
}

export function update() {
  const kernel = controls.kernel.value;
  const [gamma, degree] = [10 ** controls.logGamma.value, Number(controls.degree.value)];
  form.dataset.kernel = frameElement.dataset.kernel = kernel;
  controls.logGamma.disabled = kernel === "linear";
  controls.logGamma.ariaValueText = Number(gamma.toPrecision(2));
  write("gamma-label", `γ = ${controls.logGamma.ariaValueText}`);
  write("degree-label", `degree ${degree}`);
  const [points, box] = [[...state.points], state.box];
  if (kernel !== "own") {
    draw(points, box, compare(makeKernel({ kernel, gamma, degree }), [...points, ...gridOver(box)], points));
  } else if (state.ownKernel && points.length > 0) drawOwn(points, box, gamma);
  else draw(points, box);
}

export function light(point) {
  state.lit = point;
  const { centered, negative, points } = state.model;
  const unlit = negative.length ? "with the lowest in purple" : `as shares of the ${centered ? "variance" : "trace"}`;
  write("spectrum-label", `Eigenvalues, ${point ? "and ○ this point's n × score²" : unlit}`);
  for (const view of state.views) view.show(points.indexOf(point));
}
