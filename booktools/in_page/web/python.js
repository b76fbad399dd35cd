// The page's side of Python, which runs in a worker so that it can be stopped.

export const HERE = new URL(".", document.currentScript.src);

let worker = null;
let lastId = 0;
const jobs = new Map();

export function stop(reason = "Stopped. The next Run starts Python afresh.") {
  worker?.terminate();
  worker = null;
  for (const { resolve } of jobs.values()) resolve({ failure: reason });
  jobs.clear();
}

function receive({ data: { id, status, printed, result, failure } }) {
  if (failure) stop(failure);
  if (status) jobs.forEach((job) => job.onStatus(status));
  if (printed) jobs.get(id)?.onPrinted(printed);
  if (result) {
    jobs.get(id)?.resolve(result);
    jobs.delete(id);
  }
}

function obstacle() {
  if (location.protocol === "file:") {
    return "This page was opened from a disk, and browsers run Python only in a page from a web server.";
  }
  return typeof WebAssembly === "undefined" ? "This browser has no WebAssembly, or it is switched off." : "";
}

// Calls a function of runner.py. The promise gives its result, or a `failure` of Python itself.
export function call(request, { onStatus, onPrinted }) {
  if (obstacle()) return Promise.resolve({ failure: `Python could not load. ${obstacle()}` });
  if (!worker) {
    worker = new Worker(new URL("worker.js", HERE), { type: "module" });
    worker.onmessage = receive;
    worker.onerror = ({ message }) =>
      stop(`Python could not load. ${message ?? "The file worker.js did not arrive: are you offline?"}`);
  }
  return new Promise((resolve) => {
    jobs.set(++lastId, { resolve, onStatus, onPrinted });
    worker.postMessage({ id: lastId, ...request });
  });
}
