"""With a screen reader, as far as axe-core can tell, and with the keyboard alone."""

import pytest

from booktools.editions.browser import Workbench
from booktools.scripts import MODULES

AXE = (MODULES / "axe-core" / "axe.min.js").read_text("utf-8")
SERIOUS = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`))"""


def violations(tab):
    for frame in tab.frames:
        frame.evaluate(AXE)
    return tab.evaluate(SERIOUS)


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("page", ["index.html", "api.html", "search.html?q=gamma"])
def test_page(tab, page, width):
    tab.set_viewport_size({"width": width, "height": 720})
    tab.goto(f"book/{page}")
    assert violations(tab) == []


@pytest.mark.parametrize("width", [1280, 390])
def test_a_chapter_in_use(tab, width):
    tab.set_viewport_size({"width": width, "height": 720})
    tab.goto("book/06_centering.html")
    tab.frames[1].get_by_label("your own").check()
    Workbench(tab, "6.1").run("print('a')\ncheck('6.1', 14, [1, 2, 3], 2)  # note\n1 / 0")
    Workbench(tab, "6.1").press("Hint")
    assert violations(tab) == []


def test_every_slide_of_a_deck(tab):
    tab.goto("book/slides/07_circles.html")
    tab.wait_for_function("window.Reveal?.isReady()")
    tab.evaluate("Reveal.configure({ transition: 'none', fragments: false })")
    found = set(violations(tab))
    for index in range(1, tab.evaluate("Reveal.getTotalSlides()")):
        tab.evaluate(f"Reveal.slide({index})")
        found |= set(tab.evaluate(SERIOUS.replace("run()", "run(Reveal.getCurrentSlide())")))
    assert found == set()


def test_a_planted_violation_is_found(tab):
    tab.goto("book/search.html")
    tab.locator("main").evaluate("node => node.append(document.createElement('button'))")
    assert violations(tab) == ["button-name: <button></button>"]


def test_an_exercise_by_keyboard_alone(tab):
    def press(*keys):
        for key in keys:
            tab.keyboard.press(key)
        return tab.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText")

    tab.goto("book/06_centering.html")
    bench = Workbench(tab, "6.4")
    stub = bench.code()
    bench.box.locator("xpath=preceding::a[1]").focus()
    assert press("Tab") == "Your code for exercise 6.4"
    assert press("Tab") == "Run" and bench.code() == stub  # passing through types nothing

    press("Shift+Tab", "ControlOrMeta+Home", "ArrowDown", "End", *["Backspace"] * 3)
    tab.keyboard.type("-column_means @ alpha")
    press("Shift+Tab")
    assert "\nreturn -column" in bench.code()
    press("Tab", "Shift+Enter")
    assert bench.outcome() == "Right."
    assert press("Escape", "Tab") == "Run"
    assert press("Tab", "Enter") == "Next hint"
    tab.once("dialog", lambda dialog: dialog.accept())
    assert press("Tab", "Space") == "Reset" and bench.code() == stub
