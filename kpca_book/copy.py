"""A copy of the notebooks that stands alone: no link in it leads outside it."""

import argparse
import json
import os
import posixpath
import re
import sys
from contextlib import ExitStack
from pathlib import Path

from .links import relink

# A wheel carries the notebooks inside this package. In a clone they lie beside it.
_HERE = Path(__file__).resolve().parent
_ROOT = _HERE if (_HERE / "notebooks").is_dir() else _HERE.parent

# The pages of the manual that chapters link to.
MANUAL = ["docs/library.md", "docs/speed.md", "docs/published.md"]
_PREFACE = "notebooks/00_preface.ipynb"


def copy_book(folder: Path, solutions: bool = True) -> None:
    """Write the chapters into `folder`. If any of the files exists already, write none."""
    patterns = ["notebooks/*.ipynb", *MANUAL, "docs/usps.png"]
    patterns += ["notebooks/solutions/*.ipynb"] if solutions else []
    sources = [file.relative_to(_ROOT).as_posix() for p in patterns for file in _ROOT.glob(p)]
    copies = {source: source.removeprefix("notebooks/") for source in sorted(sources)}
    for name in copies.values():
        parent = (folder / name).parent
        in_the_way = [parent] if os.path.lexists(parent) and not parent.is_dir() else []
        for path in filter(os.path.lexists, [*in_the_way, folder / name]):
            raise FileExistsError(f"{path} exists, so nothing was copied. Choose a new folder.")
    with ExitStack() as undo:  # half a copy would block the next attempt
        for source, name in copies.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with open(folder / name, "xb") as file:
                undo.callback(os.remove, folder / name)
                file.write(_relinked(source, copies))
        undo.pop_all()


def _relinked(source: str, copies: dict[str, str]) -> bytes:
    def place(path: str, anchor: str) -> str | None:
        if path == "README.md":  # the preface has a table of contents too
            path, anchor = _PREFACE, "Ways-through-the-book"
        if path not in copies:
            return None
        target = posixpath.relpath(copies[path], posixpath.dirname(copies[source]) or ".")
        return f"{target}#{anchor}" if anchor else target

    content = (_ROOT / source).read_bytes()
    has_solutions = any(name.startswith("solutions/") for name in copies.values())
    if source.endswith(".md"):
        return relink(content.decode(), source, place).encode()
    if source.endswith(".ipynb"):
        notebook = json.loads(content)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                text = "".join(cell["source"])
                text = text if has_solutions else _without_promises(text)
                cell["source"] = relink(text, source, place).splitlines(True)
        return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"
    return content


def _without_promises(text: str) -> str:
    """Without the sentences that send the reader to the worked solutions."""
    link = r"\[worked solutions\]\(.*?\)"
    text = re.sub(rf"that the {link} compute", "that you should arrive at", text)
    return re.sub(rf"[^.\n]*{link}[^.\n]*\.", "", text)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="kpca-book", description="Copy the book's notebooks to DIR. Nothing is overwritten."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = Path(os.path.expanduser(parser.parse_args().folder))
    if not (_ROOT / _PREFACE).exists():
        sys.exit(
            "kpca-book: this light wheel has no notebooks. The web book has them as a download."
        )
    try:
        copy_book(folder)
    except OSError as error:
        sys.exit(f"kpca-book: {error}")
    print(f"Copied the book to {folder}. In that folder, run: kpca-lab")
