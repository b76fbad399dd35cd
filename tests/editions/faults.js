// What is wrong with the page as it is shown, as a list of messages.
async () => {
  await document.fonts.ready;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const faults = [];
  for (const math of all("span.math")) {
    // KaTeX shows an unknown command in red, and goes on.
    const failed = math.querySelector('.katex-error, [mathcolor="#cc0000"]');
    if (failed || !math.querySelector(".katex")) faults.push(`math error: ${math.textContent}`);
  }
  const prose = document.querySelector("main, .slides").cloneNode(true);
  all("span.math, pre, code, style", prose).forEach((node) => node.remove());
  for (const [markup] of prose.textContent.matchAll(/.{0,20}(\$|:::|\*\*|\]\(|\\[a-z]).{0,20}/g)) {
    faults.push(`raw markup: ${markup}`);
  }
  for (const image of all("img")) {
    await image.decode().catch(() => faults.push(`broken image: ${image.src.slice(0, 80)}`));
    if (!image.alt) faults.push(`no alt text: ${image.src.slice(0, 80)}`);
  }
  if (window.Reveal) {
    Reveal.configure({ transition: "none", fragments: false });
    for (const [index, slide] of Reveal.getSlides().entries()) {
      Reveal.slide(index);
      const frame = slide.getBoundingClientRect();
      await document.fonts.ready; // a font is fetched when a slide first needs it
      await new Promise(requestAnimationFrame); // and then the slide is fitted again
      const spills = (node) => {
        const box = node.getBoundingClientRect();
        const scrolls = node.matches("pre, code, .math, .katex-html") && node.clientWidth > 0
          && node.scrollWidth > node.clientWidth + 2;
        return scrolls || box.bottom > frame.bottom + 2 || box.right > frame.right + 2
          || box.top < frame.top - 2 || box.left < frame.left - 2;
      };
      const shown = "iframe, img:not(.kpca-playground img), table, pre, code, .kpca-slider div, .math, .katex-html";
      const parts = all(`h2, .step > *, .idea :is(${shown})`, slide);
      const crowded = (tag) =>
        tag.previousElementSibling.getBoundingClientRect().right > tag.getBoundingClientRect().left - 10;
      if (parts.some(spills) || all(".idea .tag", slide).some(crowded)) {
        faults.push(`slide ${index + 1} overflows`);
      }
    }
  } else {
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    all("details.drawing").forEach((folded) => (folded.open = true));
    // A line of code cannot fit a phone.
    const boxes = all(`main :is(table, .math.display${innerWidth > 600 ? ", pre, div.sourceCode" : ""})`);
    for (const box of boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)) {
      faults.push(`cut off: ${box.textContent.slice(0, 60)}`);
    }
  }
  return faults;
}
