"""kpca-lab: fetch the data, and open the book of the current folder in JupyterLab."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from kpca_lib.datasets._wheels import fetch

_PREFACES = [Path("00_preface.ipynb"), Path("notebooks", "00_preface.ipynb")]


def main() -> None:
    """Its arguments are JupyterLab's own, such as --no-browser."""
    preface = next(filter(Path.exists, _PREFACES), None)
    if preface is None:
        sys.exit("kpca-lab: the book is not in this folder. Go to the one with 00_preface.ipynb.")
    if find_spec("jupyterlab") is None:
        sys.exit("kpca-lab: JupyterLab is missing. Install the book with its extra, [reading].")
    try:
        fetch()
    except OSError as error:
        print(f"kpca-lab: {error} Meanwhile most chapters work.", file=sys.stderr)
    # Only in a trusted notebook do the sliders work before it has been run.
    chapters = preface.parent.glob("[0-9][0-9]_*.ipynb")
    subprocess.run([sys.executable, "-m", "nbformat.sign", *chapters], stdout=subprocess.DEVNULL)

    from jupyterlab.labapp import LabApp

    start = f"--LabApp.default_url=/lab/tree/{preface.as_posix()}"
    LabApp.launch_instance(["--allow-root", "--ServerApp.root_dir=.", start, *sys.argv[1:]])
