"""The time of one update of the playground, in Chromium: python -m benchmarks.playground"""

from statistics import median

from booktools.editions.browser import chromium
from kpca_book.playground import playground

# Reading a pixel back makes the browser finish its drawing.
_UPDATES = """() => Array.from({ length: 60 }, () => {
  const started = performance.now();
  playground.state.points[0].x += 0.001;
  playground.update();
  for (const { canvas } of playground.state.views) canvas.getContext("2d").getImageData(0, 0, 1, 1);
  return performance.now() - started;
})"""

if __name__ == "__main__":
    with chromium() as browser:
        for kernel in ("rbf", "laplacian", "poly", "linear"):
            tab = browser.new_page(viewport={"width": 900, "height": 700})
            tab.set_content(playground("circles", kernel).frame())
            frame = tab.frames[1]
            n = frame.evaluate("playground.state.points.length")
            print(f"{kernel:10} {n} points: a median of {median(frame.evaluate(_UPDATES)):.0f} ms")
