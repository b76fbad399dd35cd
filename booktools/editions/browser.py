"""The built book in a headless Chromium, for its tests and its benchmarks."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Locator, Page, sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium() -> Iterator[Browser]:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        raise RuntimeError("This needs Chromium or Chrome on the PATH, or its path in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


class Workbench:
    """An editor of the open page, used as a reader would."""

    def __init__(self, tab: Page, name: str) -> None:
        self.tab, self.box = tab, tab.locator(f'.workbench[data-name="{name}"]')

    @property
    def editor(self) -> Locator:
        self.box.scroll_into_view_if_needed()
        return self.box.get_by_role("textbox")

    def code(self) -> str:
        self.editor.wait_for()
        return "\n".join(self.editor.locator(".cm-line").all_text_contents())

    def write(self, code: str) -> None:
        self.editor.press("ControlOrMeta+a")
        self.tab.keyboard.insert_text(code)

    def press(self, button: str) -> None:
        self.box.get_by_role("button", name=button, exact=True).click()

    def run(self, code: str | None = None) -> str:
        """The error, or else the verdict."""
        if code is not None:
            self.write(code)
        self.press("Run")
        return self.outcome()

    def outcome(self) -> str:
        self.box.locator(".stop").wait_for(state="hidden", timeout=120_000)
        return self.shown("error") or self.shown("verdict")

    def shown(self, part: str) -> str:
        return self.box.locator(f".{part}").text_content() or ""
