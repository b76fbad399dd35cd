// Fits equations, tables and output to a narrow screen, and enlarges a picture when it is tapped.

const SMALLEST_EQUATION = 0.75; // of its usual size
const SMALLEST_PRINT = 8; // pixels

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// KaTeX ends each unbreakable piece with its operator. A continued line should start with it.
function breakBeforeOperators() {
  for (const next of all("main .katex-html > .base + .base")) {
    const parts = [...next.previousElementSibling.children];
    let first = parts.findLastIndex((part) => !part.matches(".mspace"));
    if (first < 2 || !parts[first].matches(".mrel, .mbin")) continue;
    while (first > 2 && parts[first - 1].matches(".mspace, .mrel")) first--;
    next.firstElementChild.after(...parts.slice(first));
  }
}

// An equation stays on one line if a little shrinking is enough.
function fitEquation(math) {
  Object.assign(math.style, { fontSize: "", whiteSpace: "nowrap" });
  if (math.clientWidth / math.scrollWidth < 0.85) math.style.whiteSpace = "";
  const share = math.clientWidth / math.scrollWidth;
  if (share < 1) math.style.fontSize = `${Math.max(SMALLEST_EQUATION, 0.98 * share)}em`;
}

// Columns are kept by smaller type, as far as that is legible. Anything else wraps.
function fitPrinted(pre) {
  Object.assign(pre.style, { fontSize: "", whiteSpace: /\S {2}.*\n/.test(pre.textContent) ? "pre" : "" });
  let size = parseFloat(getComputedStyle(pre).fontSize);
  while (pre.scrollWidth > pre.clientWidth && size > SMALLEST_PRINT) pre.style.fontSize = `${(size -= 0.25)}px`;
  pre.style.whiteSpace = "";
}

// A table that is too wide becomes a list, in which each cell repeats its heading.
function fitTable(table) {
  table.classList.remove("stacked");
  if (table.scrollWidth <= table.clientWidth) return;
  table.classList.add("stacked");
  const heads = all("th", table);
  for (const cell of all("td + td:not(:empty, :has(> .head))", table)) {
    const copies = [...(heads[cell.cellIndex]?.cloneNode(true).childNodes ?? [])];
    const head = Object.assign(document.createElement("span"), { className: "head" });
    head.append(...copies);
    cell.prepend(head);
  }
}

function fit() {
  all("main .math.display").forEach(fitEquation);
  all("main pre.printed:not(.workbench *)").forEach(fitPrinted);
  all("main table").forEach(fitTable);
  // What still scrolls must be within reach of the keyboard.
  for (const box of all("main :is(div.sourceCode, .math.display, table)")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

function enlarge(picture) {
  const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged" });
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  dialog.append(close, Object.assign(new Image(), { src: picture.src, alt: picture.alt }));
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

addEventListener("load", () => {
  for (const picture of document.querySelectorAll("main img")) {
    picture.tabIndex = 0;
    picture.addEventListener("click", () => enlarge(picture));
    picture.addEventListener("keyup", ({ key }) => key === " " && enlarge(picture));
    picture.addEventListener("keydown", (event) => event.key === " " && event.preventDefault());
  }
  breakBeforeOperators();
  document.fonts.addEventListener("loadingdone", fit);
  let width = innerWidth; // a phone's keyboard changes only the height
  addEventListener("resize", () => width !== (width = innerWidth) && fit());
  fit();
});
