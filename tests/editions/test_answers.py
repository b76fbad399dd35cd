"""Readers' answers are stored data. The fixtures are format 1 as released: never edit them."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from booktools.editions.browser import Workbench

FIXTURES = Path(__file__).with_name("fixtures")
FILE = FIXTURES / "answers-format-1.json"
ANSWERS = json.loads(FILE.read_text("utf-8"))["answers"]
CHAPTER = "book/06_centering.html"


@pytest.fixture(autouse=True)
def chapter(tab):
    tab.goto(CHAPTER)
    yield
    assert tab.faults == []


def load(tab, content):
    tab.locator(".answer-files [role=status]").evaluate("node => node.textContent = ''")
    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Load them from a file").click()
    chooser.value.set_files({"name": "mine.json", "mimeType": "text/plain", "buffer": content})
    return tab.locator(".answer-files [role=status]:not(:empty)").inner_text()


def download(tab):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download them").click()
    return json.loads(download.value.path().read_text("utf-8"))


def test_a_file_of_format_1_opens_whole_and_is_written_back_the_same(tab):
    assert load(tab, FILE.read_bytes()) == "Loaded 3 answers."
    assert Workbench(tab, "6.1").code() == ANSWERS["6.1"]["code"]
    tab.goto("book/")
    assert tab.locator("main .progress-count:visible").all_inner_texts() == ["1/5 solved"]
    assert download(tab) == json.loads(FILE.read_text("utf-8"))


def test_storage_of_format_1_opens_whole(tab):
    stored = json.loads((FIXTURES / "storage-format-1.json").read_text("utf-8"))
    tab.evaluate("stored => Object.assign(localStorage, stored)", stored)
    tab.reload()
    bench = Workbench(tab, "6.4")
    code = json.loads(stored["kernel-pca/answer/6.4"])["code"]
    assert bench.code() == code and bench.box.get_by_text("Solved").is_visible()
    bench.write(code)
    assert tab.evaluate("({ ...localStorage })").items() >= stored.items()


def test_a_file_as_notepad_saves_it(tab):
    content = FILE.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig")
    assert load(tab, content) == "Loaded 3 answers." and download(tab)["answers"] == ANSWERS


@pytest.mark.parametrize(
    "content, words",
    [
        (FILE.read_bytes()[:-40], "not a whole file of answers"),
        (b'{"cells": []}', "not a whole file of answers"),
        (b"null", "not a whole file of answers"),
        (FILE.read_bytes().replace(b'"format": 1', b'"format": 2'), "It has format 2"),
        (FILE.read_bytes().replace(b"true", b"7"), "answer to 6.4 is damaged"),
        (b" " * 6_000_000, "over 5 MB"),
    ],
    ids=["cut off", "a notebook", "null", "newer", "damaged", "huge"],
)
def test_a_bad_file_is_refused_and_changes_nothing(tab, content, words):
    Workbench(tab, "6.1").write("mine")
    assert words in load(tab, content)
    assert download(tab)["answers"] == {"6.1": {"code": "mine", "solved": False}}


@pytest.mark.parametrize("choice, kept", [("dismiss", "mine"), ("accept", ANSWERS["6.1"]["code"])])
def test_a_file_replaces_an_answer_only_with_consent(tab, choice, kept):
    for number in ("6.1", "6.2"):
        Workbench(tab, number).write("mine")
    tab.once("dialog", lambda dialog: getattr(dialog, choice)())
    load(tab, FILE.read_bytes())
    found = [Workbench(tab, number).code() for number in ("6.1", "6.2", "6.4")]
    assert found == [kept, "mine", ANSWERS["6.4"]["code"]]


def test_reset_asks_and_then_forgets_one_answer(tab):
    bench = Workbench(tab, "6.4")
    stub = bench.code()
    load(tab, FILE.read_bytes())
    for choice, code in [("dismiss", ANSWERS["6.4"]["code"]), ("accept", stub)]:
        tab.once("dialog", lambda dialog, choice=choice: getattr(dialog, choice)())
        bench.press("Reset")
        assert bench.code() == code
    tab.reload()
    assert bench.code() == stub and list(download(tab)["answers"]) == ["6.1", "own-kernel"]


def test_two_tabs_keep_each_others_work(tab):
    second = tab.context.new_page()
    second.goto(CHAPTER)
    Workbench(second, "6.1").code()  # so that its editor is open, and holds the stub
    Workbench(tab, "6.1").write("first = 1")
    Workbench(second, "6.2").write("second = 2")
    expect(Workbench(second, "6.1").editor).to_have_text("first = 1")
    Workbench(second, "6.1").editor.press("ControlOrMeta+End")
    second.keyboard.type("0")
    second.close()
    tab.reload()
    assert [Workbench(tab, number).code() for number in ("6.1", "6.2")] == [
        "first = 10",
        "second = 2",
    ]


def test_when_the_browser_stores_nothing_the_page_says_so_and_a_download_still_works(tab):
    tab.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    bench = Workbench(tab, "6.2")
    bench.write("mine")
    assert bench.box.get_by_text("does not let the page store").is_visible()
    assert download(tab)["answers"]["6.2"]["code"] == "mine"
