import numpy as np
import pytest
from playwright.sync_api import expect

from booktools.editions.browser import Workbench
from kpca_book.playground import playground
from kpca_lib import KernelPCA
from kpca_lib.centering import center_gram
from kpca_lib.kernels import RBF

STATE = """() => {
  const { points, mu, Z } = playground.state.model;
  return [points.map(({ x, y }) => [x, y]), [...mu], Z.map((z) => [...z])];
}"""


@pytest.fixture
def start(tab):
    def start(*settings):
        tab.set_viewport_size({"width": 900, "height": 800})
        tab.set_content(playground(*settings).frame())
        return tab.frames[1]

    yield start
    assert tab.faults == []


def state(frame):
    X, mu, Z = map(np.array, frame.evaluate(STATE))
    return X, mu, Z.T


def slide(frame, name, value):
    move = (
        "(node, v) => { node.value = v; node.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    frame.locator(f"[name={name}]").evaluate(move, value)


def on_screen(frame, point, view=0):
    box = frame.locator("canvas").nth(view).bounding_box()
    x, y = frame.evaluate(f"playground.state.views[{view}].places[{point}]")
    return box["x"] + x, box["y"] + y


def pictures(frame):
    return frame.evaluate("playground.state.views.map(({ canvas }) => canvas.toDataURL())")


def assert_agrees(frame, **kernel):
    X, mu, Z = state(frame)
    model = KernelPCA(len(mu), eigen_solver="dense", **kernel)
    expected = model.fit_transform(X)
    assert np.allclose(mu, model.eigenvalues_, rtol=1e-6, atol=1e-9 * mu[0])
    signs = np.sign((Z * expected).sum(axis=0))
    assert np.allclose(Z, signs * expected, atol=1e-5 * np.abs(expected).max())


@pytest.mark.parametrize("data", ["circles", "moons", "rings", "blobs", "spiral"])
def test_each_kernel_gives_the_librarys_eigenvalues_and_scores(start, data):
    frame = start(data, "linear")
    assert len(state(frame)[1]) == 2
    assert_agrees(frame, kernel="linear")
    frame.get_by_label("polynomial").check()
    for degree, rank in [(2, 5), (3, 8)]:
        slide(frame, "degree", degree)
        assert len(state(frame)[1]) == rank
        assert_agrees(frame, kernel="poly", degree=degree, gamma=1)
    for label in ("RBF", "Laplacian"):
        frame.get_by_label(label).check()
        for power in (-1, 0, 1):
            slide(frame, "logGamma", power)
            assert len(state(frame)[1]) == 8
            assert_agrees(frame, kernel=label.lower(), gamma=10.0**power)


def test_the_plane_is_red_where_the_library_scores_positive(start):
    frame = start("blobs", "rbf", 0.1)
    slide(frame, "component", 2)
    box, shares = frame.evaluate("playground.state.box"), np.linspace(0.05, 0.95, 10)
    pixels = [(right, down) for right in shares for down in shares]
    redness = frame.evaluate(
        """(pixels) => pixels.map(([right, down]) => {
          const { canvas } = playground.state.views[0];
          const pen = canvas.getContext("2d");
          const [r, , b] = pen.getImageData(right * canvas.width, down * canvas.height, 1, 1).data;
          return r - b;
        })""",
        pixels,
    )
    places = [box["x"], box["y"]] + box["reach"] * (2 * np.array(pixels) - 1) * [1, -1]
    scores = KernelPCA(2, kernel="rbf", gamma=0.1).fit(state(frame)[0]).transform(places)[:, 1]
    clear = np.abs(scores) > 0.1
    assert np.mean(np.sign(redness)[clear] == np.sign(scores[clear])) > 0.9  # markers cover some


def test_with_centering_off_it_shows_what_chapter_6_says(start):
    frame = start("blobs", "rbf", 0.1)
    centered = state(frame)[2]
    frame.get_by_label("center", exact=True).uncheck()
    X, mu, Z = state(frame)
    assert np.allclose(mu, np.linalg.eigvalsh(RBF(0.1)(X))[::-1][:8])
    assert len(set(np.sign(Z[:, 0]))) == 1
    assert abs(np.corrcoef(Z[:, 1], centered[:, 0])[0, 1]) > 0.99


def test_at_the_smallest_gamma_it_shows_what_chapter_11_says(start):
    frame = start("moons", "rbf", 1)
    slide(frame, "logGamma", -3)
    _, mu, Z = state(frame)
    frame.get_by_label("linear").check()
    assert mu[2] < 0.01 * mu[1] and np.corrcoef(Z[:, 0], state(frame)[2][:, 0])[0, 1] > 0.999


def test_dragging_moves_one_point_without_flicker_and_reset_undoes_it(tab, start):
    frame = start("moons", "rbf", 1)
    first, shown = state(frame), pictures(frame)
    point = int(first[2][:, 0].argmax())  # the one that the sign convention goes by
    (x, y), before = on_screen(frame, point), first[2]
    tab.mouse.move(x, y)
    tab.mouse.down()
    for step in range(1, 13):
        tab.mouse.move(x + 6 * step, y - 8 * step)
        Z = state(frame)[2]
        assert ((Z * before).sum(axis=0)[:3] > 0).all()
        before = Z
    tab.mouse.up()
    assert np.flatnonzero((state(frame)[0] != first[0]).any(axis=1)).tolist() == [point]
    assert np.allclose(on_screen(frame, point), (x + 72, y - 96), atol=1.5)
    assert_agrees(frame, kernel="rbf", gamma=1)

    frame.get_by_label("Laplacian").check()
    frame.get_by_text("Reset").click()
    assert all(map(np.array_equal, state(frame), first)) and pictures(frame) == shown


def touch(tab, *steps):
    """Each step is a kind of event, and then the places of the fingers that are down."""
    session = tab.context.new_cdp_session(tab)
    for kind, *places in steps:
        fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def test_a_finger_drags_a_point_and_a_second_finger_does_nothing(tab, start):
    frame = start("spiral")
    X, (x, y), (a, b) = state(frame)[0], on_screen(frame, 179), on_screen(frame, 20)
    first = [("Start", (x, y)), ("Move", (x, y + 20)), ("Move", (x, y + 40))]
    second = [("Start", (x, y + 40), (a, b)), ("Move", (x, y + 40), (a, b + 30))]
    touch(tab, *first, *second, ("End",))
    assert np.allclose(on_screen(frame, 179), (x, y + 40), atol=1.5)
    assert np.flatnonzero((state(frame)[0] != X).any(axis=1)).tolist() == [179]


def test_a_swipe_from_empty_ground_scrolls_the_page(tab, start):
    frame = start("circles")
    tab.evaluate("document.body.style.height = '3000px'")
    X, plane = state(frame)[0], frame.locator("canvas").first.bounding_box()
    x, y = plane["x"] + 8, plane["y"] + plane["height"] - 8
    touch(tab, ("Start", (x, y)), *(("Move", (x, y - 30 * i)) for i in range(1, 6)), ("End",))
    tab.wait_for_function("scrollY > 50")
    assert np.array_equal(state(frame)[0], X)


def test_a_drawing_can_be_cleared_and_the_same_data_chosen_again(tab, start):
    frame = start("moons")
    X, plane = state(frame)[0], frame.locator("canvas").first
    for _ in range(2):
        frame.get_by_text("Clear").click()
        plane.click()
        assert len(state(frame)[0]) == 1
    for _ in range(2):
        frame.get_by_label("moons").click()
        assert np.array_equal(state(frame)[0], X) and frame.get_by_label("drag").is_checked()
        frame.get_by_label("draw ▲").check()
        plane.click()
        assert len(state(frame)[0]) == len(X) + 1


def test_the_keyboard_draws_either_kind_of_point(tab, start):
    frame = start()
    frame.get_by_text("Clear").press("Enter")
    for tool in ("draw ▲", "draw ●"):
        frame.get_by_label(tool).press("Space")
        frame.locator("canvas").first.press("Enter")
    assert frame.evaluate("playground.state.points.map(({ label }) => label)") == [0, 1]


def test_back_returns_to_the_drawing_and_a_new_visit_does_not(tab):
    tab.goto("book/06_centering.html")
    X = state(tab.frames[1])[0]
    tab.frames[1].get_by_label("Laplacian").check()
    tab.frames[1].get_by_text("Clear").click()
    tab.frames[1].locator("canvas").first.click()
    drawn = state(tab.frames[1])[0]
    tab.goto("book/search.html")
    tab.go_back()
    assert np.array_equal(state(tab.frames[1])[0], drawn) and len(drawn) == 1
    assert tab.frames[1].get_by_label("Laplacian").is_checked()
    tab.goto("book/search.html")
    tab.goto("book/06_centering.html")
    assert np.array_equal(state(tab.frames[1])[0], X)


def test_a_kernel_of_ones_own_is_offered_only_where_python_is(start):
    assert not start().get_by_label("your own").is_visible()


def test_a_kernel_of_ones_own(tab):
    tab.goto("book/04_valid_kernels.html")
    frame, bench = tab.frames[1], Workbench(tab, "own-kernel")
    remark = frame.get_by_role("status")
    assert not bench.box.is_visible()
    frame.get_by_label("your own").check()
    expect(remark).to_contain_text("press Run")
    assert bench.run() == ""
    expect(remark).to_contain_text("your function passes")
    for power in (0.5, 0.2, -1):  # faster than Python answers
        slide(frame, "logGamma", power)
    mu = KernelPCA(1, kernel="rbf", gamma=0.1).fit(state(frame)[0]).eigenvalues_[0]
    frame.wait_for_function(f"Math.abs(playground.state.model.mu[0] - {mu}) < 1e-6")
    assert_agrees(frame, kernel="rbf", gamma=0.1)
    own = pictures(frame)[0]
    frame.get_by_label("RBF").check()
    assert pictures(frame)[0] == own

    frame.get_by_label("your own").check()
    bench.outcome()
    bench.run("def kernel(X, Y, gamma):\n    return np.tanh(X @ Y.T)")
    expect(remark).to_contain_text("This is no kernel")
    X = state(frame)[0]
    lowest = np.linalg.eigvalsh(center_gram(np.tanh(X @ X.T)))[:8]
    assert np.allclose(frame.evaluate("playground.state.model.negative"), lowest)
    assert f"down to −{-np.linalg.eigvalsh(np.tanh(X @ X.T))[0]:.2g}." in remark.inner_text()

    bench.run("def kernel(X, Y, gamma):\n    return X @ Y.T - 9")
    expect(remark).to_contain_text("Centering hides that")
    for body, words in [
        ("X @ X.T", "a column for each row of Y"),
        ("X[:, :1] - 2 * Y[:, 0]", "symmetric"),
        ("np.log(X @ Y.T)", "NaN"),
        ("X @ Z", "Line 2: return X @ Z\nNameError"),
    ]:
        assert words in bench.run(f"def kernel(X, Y, gamma):\n    return {body}")
        assert len(state(frame)[1]) == 0
    assert tab.faults == []


@pytest.mark.parametrize("view", [0, 1, 2])
def test_a_point_under_the_pointer_lights_up_in_every_view(tab, start, view):
    frame = start("spiral", "linear")
    before = pictures(frame)
    tab.mouse.move(*on_screen(frame, 150, view))
    assert abs(frame.evaluate("playground.state.points.indexOf(playground.state.lit)") - 150) <= 1
    assert all(old != new for old, new in zip(before, pictures(frame), strict=True))


def test_too_few_points_get_a_sentence_and_too_many_a_stop(tab, start):
    frame = start()
    remark, plane = frame.get_by_role("status"), frame.locator("canvas").first
    frame.get_by_text("Clear").click()
    assert "no points" in remark.inner_text()
    for sentence in ("One point has no variance", "in one place"):
        plane.tap()
        assert sentence in remark.inner_text()
    plane.tap(position={"x": 30, "y": 30})
    slide(frame, "component", 2)
    assert "There is no PC2" in remark.inner_text()
    slide(frame, "component", 1)
    frame.get_by_label("erase").check()
    plane.tap(position={"x": 30, "y": 30})
    assert len(state(frame)[0]) == 2

    frame.get_by_label("draw ▲").check()
    frame.evaluate(
        "for (let i = 0; i < 297; i++) "
        "playground.state.points.push({ x: Math.sin(i), y: i / 300, label: 1 })"
    )
    for x in (20, 60):
        plane.click(position={"x": x, "y": 20})
    assert len(state(frame)[0]) == 300 and "300 points is the limit" in remark.inner_text()


def test_the_keyboard_moves_adds_and_erases_points(tab, start):
    frame = start("spiral")
    X = state(frame)[0]
    frame.locator("canvas").first.focus()
    for key in ("n", "n", "ArrowUp"):
        tab.keyboard.press(key)
    moved = state(frame)[0] - X
    assert moved[1, 1] > 0 and np.count_nonzero(moved) == 1
    for key, count in [("Enter", len(X) + 1), ("Delete", len(X))]:
        tab.keyboard.press(key)
        assert len(state(frame)[0]) == count
    frame.locator("[name=logGamma]").press("ArrowRight")
    assert frame.locator("#gamma-label").inner_text() != "γ = 4"


def test_it_fits_a_phone(tab, start):
    frame = start()
    tab.set_viewport_size({"width": 360, "height": 700})
    frame.wait_for_function("innerWidth < 400 && innerHeight === document.body.offsetHeight")
    assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")
