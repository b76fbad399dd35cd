"""The folder python/ of the site: Pyodide, NumPy, the checks, the scripts, and what is given."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from ..notebook import ROOT
from ..scripts import MODULES, bundle
from .given import packed
from .tasks import all_tasks

_HERE = Path(__file__).parent
_PYODIDE = [
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
]  # fmt: skip
_CHECKER = ["__init__", "checker", "claims", "judging", "reference", "stops", "exercises/*"]


def write_python_folder(folder: Path) -> None:
    (folder / "given").mkdir(parents=True)
    for file in [*(MODULES / "pyodide" / name for name in _PYODIDE), numpy_wheel()]:
        shutil.copyfile(file, folder / file.name)
    with zipfile.ZipFile(folder / "book.zip", "w", zipfile.ZIP_DEFLATED) as book:
        book.write(_HERE / "runner.py", "runner.py")
        for file in sorted(f for name in _CHECKER for f in ROOT.glob(f"kpca_book/{name}.py")):
            book.write(file, file.relative_to(ROOT))
    sizes = {file.name: file.stat().st_size for file in sorted(folder.glob("*.*"))}

    checked: dict[str, list[str]] = {}
    for task in all_tasks():
        (folder / "given" / f"{task.name}.bin").write_bytes(packed(task))
        if task.is_checked:
            checked.setdefault(task.path.stem, []).append(task.name)
    bundle(_HERE / "web" / "worker.js", folder, SIZES=json.dumps(sizes))
    bundle(_HERE / "web" / "page.js", folder, CHECKED=json.dumps(checked))
    bundle(_HERE / "web" / "editor.js", folder)


def numpy_wheel() -> Path:
    """NumPy's own build for Pyodide. It is fetched once, and again when its pin changes."""
    pin = _HERE / "numpy.txt"
    folder = Path(sys.prefix) / "share" / "kpca-wasm"
    if not (folder / pin.name).exists() or (folder / pin.name).read_bytes() != pin.read_bytes():
        shutil.rmtree(folder, ignore_errors=True)
        info = json.loads((MODULES / "pyodide" / "pyodide-lock.json").read_bytes())["info"]
        platform = ["--platform", f"pyemscripten_{info['abi_version']}_{info['arch']}"]
        options = [*platform, "--python-version", info["python"], "--only-binary=:all:"]
        download = ["download", "--quiet", "--no-deps", "--dest", str(folder), "-r", str(pin)]
        subprocess.run([sys.executable, "-m", "pip", *download, *options], check=True)
        shutil.copy(pin, folder)
    return next(folder.glob("*.whl"))
