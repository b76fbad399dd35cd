"""A notebook or a page as a list of blocks: what the editions are cut from."""

import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Literal

from nbformat import NotebookNode

from .in_page.tasks import tasks_of
from .notebook import cell_option, checked_exercises, folded_kind, pictures, read_cells

Kind = Literal[
    "heading", "text", "equation", "marker", "code", "folded", "printed", "figure", "navigation",
    "slide", "html", "task",
]  # fmt: skip

_PARAGRAPH = re.compile(
    r"^```.*?^```|^\$\$$.*?^\$\$$|^#+ [^\n]+|(?:^[^\n]+\n?)+?(?=^$|\Z)", re.S | re.M
)
_MARKER = re.compile(r"\*\*(Predict|Myth|Takeaway)\.\*\* (.*)", re.S)
_SLIDE = re.compile(r"<!-- slide: ([^\n]+?)(\n.*?)?\s*-->", re.S)


@dataclass
class Block:
    kind: Kind
    text: str  # Markdown, TeX, code or output; for a figure, its alt text
    name: str = ""  # a heading's hashes, an equation's number, a marker's word, or a title
    png: bytes = b""
    live: str = ""  # the HTML of a slider or a playground
    task: str = ""  # the name under which the site lets a reader run it


def read_blocks(path: Path) -> list[Block]:
    if path.suffix == ".md":
        return list(markdown_blocks(path.read_text("utf-8")))
    blocks: list[Block] = []
    tasks = {task.after: task.name for task in tasks_of(path)}
    for index, cell in enumerate(read_cells(path)):
        if cell.cell_type == "markdown":
            blocks += markdown_blocks(cell.source)
        elif not _is_for_jupyter_only(cell, path):
            name = tasks.pop(index, "")
            blocks += [replace(block, task=name) for block in _code_blocks(cell)]
        if index in tasks:
            blocks.append(Block("task", "", task=tasks[index]))
    if "[Contents](" in blocks[-1].text:
        blocks[-1].kind = "navigation"
    return blocks


def markdown_blocks(markdown: str) -> Iterator[Block]:
    for text in map(str.rstrip, _PARAGRAPH.findall(markdown + "\n\n")):
        if slide := _SLIDE.fullmatch(text):
            yield Block("slide", (slide[2] or "").strip(), slide[1])
        elif heading := re.fullmatch(r"(#+) (.+)", text):
            yield Block("heading", heading[2], heading[1])
        elif display := re.fullmatch(r"\$\$((?:(?!\$\$).)*)\$\$", text, re.S):
            tag = re.search(r"\\tag\{(.*?)\}", text)
            tex = display[1].replace(tag[0], "") if tag else display[1]
            yield Block("equation", tex.strip(), tag[1] if tag else "")
        elif text[0] == ">" and (marker := _MARKER.match(re.sub(r"^> ?", "", text, flags=re.M))):
            yield Block("marker", marker[2], marker[1])
        else:
            yield Block("text", text)


def _is_for_jupyter_only(cell: NotebookNode, path: Path) -> bool:
    is_stub = checked_exercises(cell) and path.parent.name != "solutions"
    return bool(is_stub) or folded_kind(cell) == "Check"


def _code_blocks(cell: NotebookNode) -> Iterator[Block]:
    alt, code = cell_option(cell, "fig-alt"), re.sub(r"^#\|.*\n", "", cell.source, flags=re.M)
    if kind := folded_kind(cell):
        title, _, code = code.partition("\n")
        name = "Code for the figure" if kind == "Figure" else title.replace("# Chore", "Code")
        yield Block("folded", code, name)
    else:
        yield Block("code", code)
    for output in cell.outputs:
        data = output.get("data", {})
        if data in pictures(cell):
            png = base64.b64decode(data["image/png"])
            yield Block("figure", alt, png=png, live=_live(cell, data["image/png"], alt))
        elif "text/plain" in data or "text" in output:
            yield Block("printed", (output.get("text") or data["text/plain"]).rstrip())


def _live(cell: NotebookNode, png: str, alt: str) -> str:
    """A slider or a playground is the output after its picture. Here one box holds both."""
    opening, _, rest = cell.outputs[-1].get("data", {}).get("text/html", "").partition(">\n")
    source = f"data:image/png;base64,{png.strip()}"
    picture = f'<img src="{source}" alt="{escape(alt)}" style="display:block;max-width:100%">'
    return f"{opening}>\n{picture}\n{rest}" if rest else ""
