"""The wait for Python in the page, after make book: python -m benchmarks.in_page"""

import gzip
from statistics import median

from booktools.editions.browser import Workbench, chromium
from booktools.editions.server import served
from booktools.in_page.tasks import all_tasks, solution_of
from booktools.notebook import ROOT

from .pages import fill, table

# From the click on Run until the verdict or the error is in the page.
_TIMED_RUN = """async (box) => {
  const started = performance.now();
  const ended = new Promise((resolve) => {
    const isOver = () => box.querySelector(".stop").hidden;
    const watcher = new MutationObserver(() => isOver() && resolve());
    watcher.observe(box, { attributes: true, subtree: true });
  });
  box.querySelector(".run").click();
  await ended;
  return (performance.now() - started) / 1000;
}"""


def timed(bench: Workbench, code: str) -> float:
    bench.write(code)
    seconds = bench.box.evaluate(_TIMED_RUN)
    if (said := bench.outcome()) != "Right.":
        raise RuntimeError(f"A worked solution was told: {said}")
    return seconds


if __name__ == "__main__":
    tasks = [task for task in all_tasks() if task.is_checked]
    cold, again, warm = list[float](), list[float](), dict[str, float]()
    with served() as origin, chromium() as browser:
        for path in dict.fromkeys(task.path for task in tasks):
            tab = browser.new_page()  # with an empty cache
            chapter = {
                task.name: solution_of(task.name, path) for task in tasks if task.path == path
            }
            first = next(iter(chapter))
            for times in (cold, again):
                tab.goto(f"{origin}book/{path.stem}.html")
                times.append(timed(Workbench(tab, first), chapter[first]))
            warm |= {name: timed(Workbench(tab, name), code) for name, code in chapter.items()}
            tab.close()

    folder = ROOT / "_build" / "book" / "python"
    files = [file.read_bytes() for file in folder.glob("*.*")]
    sizes = [sum(map(len, form)) / 1e6 for form in (files, map(gzip.compress, files))]
    series = {
        "The first Run, with an empty cache": cold,
        "The first Run on a later page": again,
        f"A later check, over all {len(warm)}": list(warm.values()),
    }
    rows = [(what, f"{median(times):.2f}", f"{max(times):.2f}") for what, times in series.items()]
    text = table(["Seconds to the verdict", "Median", "Slowest"], rows)
    text += (
        f"\n\nThe download is {sizes[0]:.1f} MB, or {sizes[1]:.1f} MB if the server compresses it."
    )
    print(text, f"\nThe slowest check is {max(warm, key=warm.__getitem__)}.")
    fill("editions.md", "waits", text)
