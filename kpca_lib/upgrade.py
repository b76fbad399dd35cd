"""Rewrite a model that version 0.1 saved: python -m kpca_lib.upgrade OLD NEW

OLD is a pickle of a `KernelPCA` on a table of numbers, alone or in a pipeline, as chapter 13 saves
it. Nothing is fitted again, so the scores stay the same. OLD is only read, and NEW must not exist.
Like any pickle, OLD can run code when it is opened, so upgrade only files that you trust.
"""

import argparse
import pickle
import warnings
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from . import kernels
from .estimator import KernelPCA
from .solvers.dense import unit_axes
from .solvers.gram import Gram
from .solvers.linear import explicit
from .warning import KernelPCAWarning


class _Reader(pickle.Unpickler):
    """Reads the private classes of version 0.1 as bags of attributes."""

    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] != "kpca_lib" or name in kernels.__all__:
            return super().find_class(module, name)
        if name in ("NystromKernelPCA", "RandomFourierKernelPCA"):
            raise ValueError(f"It holds a {name}. Only a KernelPCA can be upgraded.")
        return _OldModel if name == "KernelPCA" else type(name, (SimpleNamespace,), {})


class _OldModel(KernelPCA):
    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__class__ = KernelPCA
        if "format" in state:
            raise ValueError("It was saved by version 0.2 or later, and needs no upgrade.")
        _rebuild(self, state)


def _rebuild(model: KernelPCA, old: dict[str, Any]) -> None:
    for name in KernelPCA().get_params():
        setattr(model, name, old[name])
    model.kernel = _kernel(old["kernel"])
    if "_training" in old:  # format 1
        points, origin = old["_training"].points, old["_training"].origin
        column_means = old["_spectrum"].column_means
    elif "_gram" in old:  # format 2
        points, origin = getattr(old["_gram"], "points", None), old["_setup"].reader.origin
        column_means = old["_column_means"]
    else:
        return  # it was never fitted
    if old["kernel"] == "precomputed" or not isinstance(points, np.ndarray) or points.ndim != 2:
        raise ValueError("Only a model of a dense table of numbers can be upgraded.")

    origin = np.zeros(points.shape[1]) + (0 if origin is None else origin)
    X, mu, U = points + origin, old["eigenvalues_"], old["eigenvectors_"]
    model.gamma = old["gamma_"]  # so that no rule is applied again
    with warnings.catch_warnings(action="ignore", category=KernelPCAWarning):
        table, kernel = model._read_training(X, None)
    model.gamma, table.origin = old["gamma"], origin[None]
    gram = Gram(X, None, table.origin, kernel)
    axes = unit_axes(gram, mu, U, column_means)
    model._keep_setting(X, table, kernel)
    trace = float((gram.diagonal - column_means).sum())
    model._keep_axes(explicit(axes) if kernel.is_linear else axes, mu, trace, len(X))
    model.X_fit_, model._weights, model._column_means = X, gram.weights, column_means
    model._matrix_range = None
    for name in ("eigenvectors_", "eigen_solver_", "error_bound_"):
        setattr(model, name, old[name])
    for name in old.keys() & {"feature_names_in_", "_sklearn_output_config"}:
        setattr(model, name, old[name])


def _kernel(old: Any) -> Any:
    """A sum or product of kernels, made again from its parts. Any other kernel as it is."""
    if not isinstance(old, SimpleNamespace):
        return old
    if hasattr(old, "value"):
        return old.value
    first, second = _kernel(old.first), _kernel(old.second)
    is_sum = type(old).__name__ == "_Sum" or getattr(old, "combine", None) is np.add
    return first + second if is_sum else first * second


def upgrade(old: Path, new: Path) -> None:
    with old.open("rb") as file:
        content = pickle.dumps(_Reader(file).load())
    with new.open("xb") as file:
        file.write(content)


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m kpca_lib.upgrade", epilog=__doc__.partition("\n")[2]
    )
    parser.add_argument("OLD", type=Path)
    parser.add_argument("NEW", type=Path)
    paths = parser.parse_args()
    try:
        upgrade(paths.OLD, paths.NEW)
    except FileExistsError:
        parser.exit(1, f"{paths.NEW} exists already. Choose another name for the new file.\n")
    except Exception as error:  # a damaged pickle can raise anything
        parser.exit(1, f"{paths.OLD} was not upgraded. {type(error).__name__}: {error}\n")
    print(f"Wrote {paths.NEW}.")


if __name__ == "__main__":
    main()
