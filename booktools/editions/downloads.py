"""The library's light wheel, and the notebooks as one download that runs."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from kpca_book.copy import copy_book

from ..notebook import ROOT
from .quarto import ASSETS

_PROJECT = (ROOT / "pyproject.toml").read_text("utf-8")
_VERSION = tomllib.loads(_PROJECT)["project"]["version"]
# By its version, pip tells it from the wheel that carries the notebooks.
LIGHT_WHEEL = f"kpca_lib-{_VERSION}+light-py3-none-any.whl"


def build_light_wheel(stage: Path) -> Path:
    """From a copy of the project whose notebooks and manual are empty folders."""
    for name in ("kpca_lib", "kpca_book"):
        shutil.copytree(ROOT / name, stage / name)
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, stage)
    for name in ("docs", "notebooks/solutions"):
        (stage / name).mkdir(parents=True)
    light = _PROJECT.replace(f'\nversion = "{_VERSION}"', f'\nversion = "{_VERSION}+light"')
    (stage / "pyproject.toml").write_text(light, "utf-8")
    build = "from setuptools.build_meta import build_wheel; build_wheel('.')"
    subprocess.run([sys.executable, "-c", build], cwd=stage, check=True, stdout=subprocess.DEVNULL)
    return stage / LIGHT_WHEEL


def build_pack(stage: Path, solutions: bool) -> Path:
    pack = stage / "pack"
    copy_book(pack, solutions)
    shutil.copy(build_light_wheel(stage), pack)
    uv = tomllib.loads(_PROJECT)["tool"]["uv"]
    pythons = uv["dependency-groups"]["reader"]["requires-python"]
    pins = json.dumps(uv["constraint-dependencies"], indent=4)
    for template, name in [("pack.md", "README.md"), ("pack.toml", "pyproject.toml")]:
        text = (ASSETS / template).read_text("utf-8")
        (pack / name).write_text(
            text.format(wheel=LIGHT_WHEEL, pythons=pythons, pins=pins), "utf-8"
        )
    return pack


def zipped(pack: Path, name: str) -> Path:
    """An archive beside the pack, which unpacks into one folder of this name."""
    folder = shutil.copytree(pack, pack.with_name(name))
    return Path(shutil.make_archive(str(folder), "zip", folder.parent, name))
