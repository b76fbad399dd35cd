"""Run Quarto on a folder of sources, with any warning fatal."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from ..scripts import MODULES

ASSETS = Path(__file__).parent / "assets"

# The notebooks are written for Jupyter, where none of these is markup.
MARKDOWN = "markdown-citations-subscript-superscript-fancy_lists-example_lists-implicit_figures"
KATEX = {"method": "katex", "url": "katex/"}


def render(stage: Path, settings: dict[str, Any], *assets: str) -> None:
    if not (quarto := shutil.which("quarto")):
        sys.exit("Quarto is not on the PATH. Run make book, which installs it.")
    for name in assets:
        shutil.copyfile(ASSETS / name, stage / name)
    (stage / "_quarto.yml").write_text(json.dumps({"from": MARKDOWN} | settings), "utf-8")
    run = subprocess.run(
        [quarto, "render", "--fail-if-warnings"],
        cwd=stage,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    # The flag covers Pandoc's warnings, but not Quarto's own or Typst's.
    if run.returncode or re.search(r"WARN|warning:", run.stdout):
        raise RuntimeError(f"Quarto failed or warned:\n{run.stdout}")


def copy_katex(folder: Path) -> None:
    shutil.copytree(MODULES / "katex" / "dist", folder / "katex")
    shutil.copyfile(MODULES / "katex" / "LICENSE", folder / "katex" / "LICENSE")
