// Brings a page's exercises, its editable cells and the reader's own kernel to life.
import * as answers from "./answers.js";
import { connectFileButtons, showProgress } from "./progress.js";
import { Workbench } from "./workbench.js";

const isChecked = (name) => Object.values(CHECKED).flat().includes(name);

async function runTask(bench) {
  const { name, code, stub } = bench;
  const { verdicts, error } = await bench.ask({ task: name, code });
  if (!verdicts) return;
  const verdict = verdicts[name];
  const missing = `Nothing was checked. Put this line back at the end: ${stub.trim().split("\n").pop()}`;
  const said = verdict ? verdict[0].toUpperCase() + verdict.slice(1) : missing;
  if (verdict || (isChecked(name) && !error)) bench.say("verdict", said);
  bench.part("verdict").dataset.kind = verdict?.split(".")[0] ?? "";
  // The code may have changed while it ran, and then the verdict is not about what is stored.
  if (verdict && answers.read(name)?.code === code) answers.write(name, { code, solved: verdict === "right." });
}

function runKernel(bench, frame) {
  const { code } = bench;
  const { state, update } = frame.contentWindow.playground;
  const pairs = (points) => points.map(({ x, y }) => [x, y]);
  state.ownKernel = async (points, places, gamma) => {
    const { value, failure } = await bench.ask({ code, kernel: { points: pairs(points), places: pairs(places), gamma } });
    if (failure) state.ownKernel = null; // or the next drag would start an endless loop again
    if (!value) return undefined;
    const [values, n] = [new Float64Array(value.buffer), points.length];
    return Array.from({ length: n + places.length }, (_, row) => values.subarray(row * n, (row + 1) * n));
  };
  update();
}

for (const box of document.querySelectorAll(".workbench")) {
  const frame = box.closest(".with-own-kernel")?.querySelector("iframe");
  new Workbench(box, frame ? (bench) => runKernel(bench, frame) : runTask);
}
document.querySelectorAll(".answer-files").forEach(connectFileButtons);
showProgress(CHECKED);
