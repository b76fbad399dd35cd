"""What a reader sees where HTML is not trusted, or a package or the book is missing."""

import html
import re

import pytest
from nbconvert import HTMLExporter

from booktools.notebook import ROOT, pictures, read_cells
from kpca_book import lab, needs


def test_a_viewer_that_escapes_html_shows_every_picture_and_a_line_of_markup_at_most():
    path = ROOT / "notebooks" / "07_circles.ipynb"  # it has a slider and a playground
    page, _ = HTMLExporter(sanitize_html=True, exclude_input=True).from_filename(path)
    expected = sum(len(pictures(cell)) for cell in read_cells(path, "code"))
    assert len(re.findall(r'<img [^>]*src="data:image/png', page)) == expected
    leftovers = re.findall(r'<div class="kpca-\w+">(.*?)</div>', page, re.S)
    assert len(leftovers) == 2 and all(len(html.unescape(text)) < 300 for text in leftovers)


def test_a_missing_package_comes_with_its_command():
    needs("numpy")
    with pytest.raises(ValueError, match="%pip install no_such_package$") as stop:
        needs("no_such_package")
    assert stop.value._render_traceback_() == [str(stop.value)]


def test_kpca_lab_in_another_folder_says_where_to_go(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="the one with 00_preface.ipynb"):
        lab.main()
