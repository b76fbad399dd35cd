"""The examples in the README and the manual run, and the manual is complete."""

import doctest
import importlib
import inspect
import pkgutil
import re

import numpy as np

import kpca_lib
from booktools.notebook import ROOT

MANUAL = (ROOT / "docs" / "library.md").read_text("utf-8")


def run_examples(text):
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.S)), names)
    return names


def test_readme_example_denoises_the_circles():
    names = run_examples((ROOT / "README.md").read_text("utf-8"))

    def error(points):
        radius = np.linalg.norm(points, axis=1)
        return np.mean(np.minimum(abs(radius - 1), abs(radius - 0.3)) ** 2)

    assert names["scores"].shape == (400, 20)
    assert error(names["denoised"]) < error(names["X"]) / 3


def test_the_example_in_the_estimators_docstring():
    assert doctest.testmod(kpca_lib.estimator) == (0, 4)


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(
        r"^(uv run .*pytest.*?) +#", (ROOT / "README.md").read_text("utf-8"), re.M
    )
    assert command in (ROOT / ".ci" / "run").read_text("utf-8").splitlines()


def test_examples_in_the_manual(capsys):
    run_examples(MANUAL)
    assert capsys.readouterr().out.startswith("Regime: useful (400 points, gamma = 0.5)")


def test_the_manual_has_every_public_name_and_parameter():
    public = set(kpca_lib.__all__)
    for name in ("KernelPCA", "NystromKernelPCA", "RandomFourierKernelPCA"):
        public |= set(inspect.signature(getattr(kpca_lib, name)).parameters)
    for module in pkgutil.iter_modules(kpca_lib.__path__, "kpca_lib."):
        public |= set(getattr(importlib.import_module(module.name), "__all__", []))
    assert public - set(re.findall(r"`(\w+)", MANUAL)) == set()
