"""Bundle the site's JavaScript with the packages of package.json, and credit those."""

import json
import subprocess
import sys
from pathlib import Path

from .notebook import ROOT

MODULES = ROOT / "node_modules"


def bundle(entry: Path, folder: Path, **constants: str) -> None:
    """As a plain script, which a page that was opened from disk can load too."""
    if not (MODULES / "esbuild").exists():
        sys.exit("The site's JavaScript packages are missing. Run make book, or npm ci.")
    options = ["--bundle", "--minify", "--charset=utf8", "--log-level=warning"]
    options += [f"--define:{name}={value}" for name, value in constants.items()]
    subprocess.run(["npx", "esbuild", entry, f"--outdir={folder}", *options], cwd=ROOT, check=True)


def licenses() -> str:
    """Of the packages that the site carries: all but those for development."""
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    notices = []
    for path, package in packages.items():
        if path and not package.get("dev"):
            about = json.loads((ROOT / path / "package.json").read_bytes())
            source = about["repository"]
            head = f"{about['name']} {about['version']}, under {about['license']}"
            head += f"\nSource: {source if isinstance(source, str) else source['url']}"
            texts = [file.read_text("utf-8") for file in (ROOT / path).glob("LICENSE*")]
            notices.append("\n\n".join([head, *texts]))
    return f"\n\n{'=' * 79}\n\n".join(notices)
