"""A headless Chromium, and _build/ served on localhost. Run these with: make test-book"""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest

from booktools.editions.browser import chromium
from booktools.editions.contents import chapters, solutions
from booktools.editions.hosted import published_at
from booktools.editions.server import served
from booktools.notebook import ROOT

FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8")
HOME = published_at()
HOSTED = (
    {at(p) for p in chapters() + solutions() for at in (HOME.colab, HOME.binder)} if HOME else ()
)


@pytest.fixture(scope="session")
def origin():
    with served() as origin:
        yield origin


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser, origin):
    """A page that refuses outside requests, and notes them and all errors in `tab.faults`."""
    screen = {"width": 1280, "height": 720}
    device = browser.new_context(base_url=origin, viewport=screen, has_touch=True)
    tab = device.new_page()
    tab.faults = faults = []

    def refuse(route):
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    device.route(lambda url: not url.removeprefix("blob:").startswith(origin), refuse)
    tab.on("response", lambda r: r.ok or faults.append(f"{r.status}: {r.url}"))
    tab.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    yield tab
    device.close()


@cache
def ids_in(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text("utf-8")))


@pytest.fixture
def faults(tab, origin):
    """Lists what is wrong with the open page. A link may not leave the folder that is published."""

    def faults():
        found = tab.evaluate(FAULTS) + tab.faults
        for link in tab.eval_on_selector_all("a[href]", "links => links.map(a => a.href)"):
            if link in HOSTED:
                continue
            address, anchor = urldefrag(unquote(link))
            path = ROOT / "_build" / "book" / address.removeprefix(f"{origin}book/")
            path = path / "index.html" if path.is_dir() else path
            if not path.is_file() or (anchor and anchor.lstrip("/") not in ids_in(path)):
                found.append(f"dead link: {link}")
        return found

    return faults
