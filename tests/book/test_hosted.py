"""The edition for Colab, and the one setting that says where the book is published."""

import re

import nbformat
import pytest

from booktools.editions import site
from booktools.editions.contents import chapters, solutions
from booktools.editions.hosted import BRANCH, Home, colab_notebook, published_at
from booktools.notebook import ROOT, folded_kind, read_cells
from kpca_book.links import CODE_OR_MATH

HOME = Home("owner/name", "http://localhost/book/")


@pytest.mark.parametrize(
    "setting, address",
    [
        ("Owner/My.Book", "https://owner.github.io/My.Book/"),
        ("Owner/owner.github.io", "https://owner.github.io/"),
    ],
)
def test_the_site_and_the_buttons_follow_from_the_repository(setting, address, monkeypatch):
    monkeypatch.setenv("KPCA_REPOSITORY", setting)
    assert published_at().site == address
    offers = site._offers(chapters()[6])
    assert f'google.com/github/{setting}/blob/{BRANCH}/06_centering.ipynb"' in offers
    assert f'gh/{setting}/HEAD?urlpath=lab/tree/notebooks/06_centering.ipynb"' in offers
    assert f"refs/heads/{BRANCH}\n" in (ROOT / ".github/workflows/ci.yml").read_text("utf-8")


def test_without_the_setting_there_is_no_button(monkeypatch):
    monkeypatch.setenv("KPCA_REPOSITORY", "")
    assert "://" not in site._offers(chapters()[6])


@pytest.mark.parametrize("setting", ["name", "https://github.com/owner/name", 'a/b" c', "a/b; ls"])
def test_a_setting_of_another_form_is_refused(setting, monkeypatch):
    monkeypatch.setenv("KPCA_REPOSITORY", setting)
    with pytest.raises(SystemExit, match="OWNER/NAME"):
        published_at()


@pytest.mark.parametrize("page", chapters() + solutions(), ids=lambda page: page.name)
def test_the_code_is_the_chapters_folds_are_forms_and_links_lead_to_the_site(page):
    notebook = colab_notebook(page, HOME)
    nbformat.validate(notebook)
    assert notebook.cells[0].metadata.cellView == "form"
    for cell, source in zip(notebook.cells[1:], read_cells(ROOT / page.source), strict=True):
        if cell.cell_type == "code":
            assert cell.source.replace("@title ", "") == source.source
            assert (cell.metadata.get("cellView") == "form") == bool(folded_kind(source))
        else:
            prose = re.sub(CODE_OR_MATH, "", cell.source, flags=re.S | re.M)
            assert all(link.startswith(HOME.site) for link in re.findall(r"\]\((.*?)\)", prose))
