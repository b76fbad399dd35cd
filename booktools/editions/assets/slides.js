// Fits each slide to the screen, and keeps a clicker working after a control has been touched.

const SMALLEST_TEXT = 23;

function overflows(idea) {
  const parts = idea.querySelectorAll("pre, code, .math.display, .katex-display .katex-html");
  const isWide = (node) => node.clientWidth > 0 && node.scrollWidth > node.clientWidth + 1;
  return idea.scrollHeight > idea.clientHeight || [idea, ...parts].some(isWide);
}

function fit() {
  const idea = Reveal.getCurrentSlide()?.querySelector(".idea");
  if (!idea) return;
  idea.style.fontSize = "";
  let size = parseFloat(getComputedStyle(idea).fontSize);
  while (size > SMALLEST_TEXT && overflows(idea)) idea.style.fontSize = `${--size}px`;
}

// A control that was touched gives the keys back at once. One reached by Tab keeps the arrows.
function shareKeys(page) {
  const release = () => {
    page.activeElement.blur();
    document.activeElement.blur();
    window.focus();
  };
  for (const type of ["pointerup", "click"]) {
    page.addEventListener(type, (event) => event.pointerType && setTimeout(release));
  }
  page.addEventListener("keydown", (event) => {
    const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
    if (!turn || (page === document && !event.target.matches("input"))) return;
    event.preventDefault();
    event.stopPropagation();
    release();
    turn();
  });
}

addEventListener("load", () => {
  shareKeys(document);
  document.querySelectorAll("iframe").forEach((frame) => shareKeys(frame.contentDocument));
  Reveal.on("ready", fit);
  Reveal.on("slidechanged", fit);
  document.fonts.addEventListener("loadingdone", fit);
  fit();

  // The menu comes without a name for its button, and its list of slides does not scroll by keyboard.
  const mendMenu = () => {
    document.querySelector(".slide-menu-button a")?.setAttribute("aria-label", "Menu");
    document.querySelectorAll(".slide-menu-panel").forEach((panel) => (panel.tabIndex = 0));
  };
  Reveal.on("menu-ready", mendMenu);
  mendMenu();

  const name = location.pathname.split("/").pop().replace(/(\.html)?$/, ".pdf");
  const textContent = `To print this deck, take its handout: ${new URL(`../handouts/${name}`, location)}`;
  document.body.append(Object.assign(document.createElement("p"), { className: "handout", textContent }));
});
