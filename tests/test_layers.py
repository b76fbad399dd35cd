"""The library is small, a fit is short to follow, and imports run one way."""

import ast
import re
import sys
from importlib.util import resolve_name
from pathlib import Path

import numpy as np
import pytest

import kpca_lib
from booktools.notebook import ROOT

LIBRARY = Path(kpca_lib.__file__).parent
# A module may import from its own layer and from earlier ones.
LAYERS = [
    "_input _saving",
    "_blocks _pairwise centering spectrum",
    "kernels feature_maps projection gamma warning",
    "own_kernel solvers",
    "transformer preimages",
    "estimator streaming",
    "__init__ diagnostics upgrade",
    "datasets plotting",
]
LAYER = {name: level for level, names in enumerate(LAYERS) for name in names.split()}


def top_name(path):
    return path.relative_to(LIBRARY).with_suffix("").parts[0]


def imported_by(path):
    package = ".".join(path.relative_to(LIBRARY.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("path", sorted(LIBRARY.rglob("*.py")), ids=lambda path: path.name)
def test_no_import_from_a_later_layer(path):
    used = {name for name in imported_by(path) if name.startswith("kpca_lib.")}
    assert {name for name in used if LAYER[name.split(".")[1]] > LAYER[top_name(path)]} == set()


def test_the_whole_library_is_short():
    apart = ("datasets", "plotting", "upgrade")
    files = [path for path in LIBRARY.rglob("*.py") if top_name(path) not in apart]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) <= 2800


def functions_run_by(work):
    """The library's functions and lambdas, as pairs of file and name."""
    seen = set()

    def note(frame, event, _):
        code = frame.f_code
        is_ours = event == "call" and Path(code.co_filename).is_relative_to(LIBRARY)
        if is_ours and not re.fullmatch(r"<(\w+comp|genexpr)>", code.co_name):
            seen.add((code.co_filename, code.co_qualname))

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return seen


def test_a_small_fit_is_short_to_follow():
    X = np.random.default_rng(0).normal(size=(200, 2))
    seen = functions_run_by(lambda: kpca_lib.KernelPCA(2, kernel="rbf", gamma=8).fit(X))
    assert len(seen) <= 35 and len({file for file, _ in seen}) <= 10


def test_the_readme_example_goes_through_the_numbered_steps():
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    assert "solve_dense" in {name for _, name in functions_run_by(lambda: exec(example, {}))}
