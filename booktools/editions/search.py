"""The web book's search: its form, its page, and the entries for assets/search.js."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kpca_book.links import CODE_OR_MATH

from ..notebook import EXERCISE
from .api import API
from .contents import Page, chapters
from .writer import equation_anchor, raw


def search_form(label: str) -> str:
    return raw(
        "html",
        f'<form class="search" action="search.html" role="search" aria-label="{label}">'
        '<input type="search" name="q" placeholder="Search" aria-label="Search the book">'
        "</form>",
    )


# The formula in the hint makes Quarto load KaTeX, which the excerpts need.
SEARCH_PAGE = f"""---
title: Search
toc: false
---

{search_form("This search")}

Type a few words, a parameter's name, or the number of an equation or an exercise.
For a Greek letter such as $\\gamma$, its name will do.

<div id="results" aria-live="polite"></div>
<script defer src="search-index.js"></script>
<script defer src="search.js"></script>
"""


def search_index(pages: list[Page]) -> str:
    """A script, so that searching also works from disk. An entry's `names` are exact matches."""
    entries = [*_definitions(), *(entry for page in pages for entry in _sections(page))]
    return f"window.entries = {json.dumps(entries, ensure_ascii=False)};"


def _entry(page: Page, heading: str, anchor: str, names: list[str], text: list[str]) -> Any:
    is_chapter = page.source.endswith(".ipynb") and not page.is_solutions
    href = f"{page.name}.html" + f"#{anchor}" * bool(anchor)
    entry = {"page": page.title, "heading": heading, "href": href, "names": names}
    return entry | {"sentences": text, "weight": 1 if is_chapter else 0.4}


def _definitions() -> Iterator[Any]:
    """The rows of the glossary and the notation. Each leads to the chapter that explains it."""
    for block in chapters()[-1].blocks:
        if re.match(r"\| (Term|Symbol) \| Meaning", block.text):
            for row in block.text.splitlines()[2:]:
                term, meaning, *_, where = (cell.strip() for cell in row[1:-1].split(" |"))
                page = next(page for page in chapters() if f"({page.name}.ipynb" in where)
                # A symbol is known by its Greek letters, as $\lambda_j = \mu_j / n$ is by λ.
                symbols = re.findall(r"(?:^|, )\$(?:\\boldsymbol\{)?\\([a-z]+)", term)
                names = symbols if term.startswith("$") else term.split(", ")
                names = [name for name in names if name not in ("mathbf", "bar")]
                yield _entry(page, term, "", names, [meaning]) | {"weight": 0.4}


def _sections(page: Page) -> Iterator[Any]:
    for block in page.blocks:
        if block.kind == "heading":
            heading = "" if block.name == "#" else block.text
            exercise = EXERCISE.match(f"{block.name} {heading}")
            names = [f"exercise {exercise[1]}"] if exercise else []
            names += [heading, heading.rpartition(".")[2]] if page == API else []
            anchor, sentences = page.anchor(heading) * bool(heading), list[str]()
            yield _entry(page, heading, anchor, names, sentences)
        elif block.kind == "equation" and block.name:
            names, formula = [block.name, f"equation {block.name}"], " ".join(block.text.split())
            place = equation_anchor(block.name)
            yield _entry(page, f"({block.name})", place, names, [f"${formula}$"]) | {"weight": 0.1}
        elif page == API and block.text.startswith("- `"):
            for item in _sentences(block.text):
                name = item.split("`")[1]
                yield _entry(page, f"{heading}, {name}", anchor, [name], [item]) | {"weight": 0.1}
        elif block.kind in ("text", "marker") and not block.text.startswith("```"):
            sentences += _sentences(block.text)


def _sentences(markdown: str) -> list[str]:
    """Plain text, `code` and $math$. A row of a table counts as a sentence."""
    markup = r"|!?\[(?P<label>[^\[\]]*)\]\([^)\s]+\)|^\|[-| :]+\|$|^\| *| *\|$|^(?:-|\d+\.) |\*"
    text = re.sub(
        f"(?P<kept>{CODE_OR_MATH})" + markup,
        lambda found: found["kept"] or (found["label"] or "").replace("*", ""),
        markdown,
        flags=re.S | re.M,
    ).replace("$$", "$")
    is_rows = re.match(r"\||- |\d+\. ", markdown) and "\n  " not in markdown
    pieces = text.splitlines() if is_rows else re.split(r"(?<=[a-z)$][.?!])\s+(?=[A-Z])", text)
    return [" ".join(piece.replace(" | ", " · ").split()) for piece in pieces if piece.strip()]
