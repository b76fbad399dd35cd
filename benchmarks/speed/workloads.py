"""The data and the contestants of the speed benchmark."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import decomposition
from sklearn.datasets import load_digits, make_circles, make_swiss_roll
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline

from kpca_lib import KernelPCA, NystromKernelPCA
from kpca_lib._input import Array, Points
from kpca_lib.datasets import load_orl_faces

from .scipy_on_tiles import SciPyOnTiles


@dataclass(frozen=True)
class Workload:
    X: Points
    gamma: float | None
    q: int
    new: Array | None = None  # with new points, fit and transform; without, fit_transform
    kernel: str = "rbf"

    @property
    def settings(self) -> dict[str, Any]:
        return {} if self.gamma is None else {"gamma": self.gamma}

    def run(self, model: Any) -> Array:
        if self.new is None:
            return model.fit_transform(self.X)
        return model.fit(self.X).transform(self.new)


def workload(name: str, n: int) -> Workload:
    if name == "circles":
        X = make_circles(n, noise=0.05, factor=0.3, random_state=42)[0]
        return Workload(X, gamma=8, q=2)
    if name == "small circles":
        X = make_circles(2 * n, noise=0.05, factor=0.3, random_state=42)[0]
        return Workload(X[:n], gamma=8, q=2, new=X[n:])
    if name == "roll":
        return Workload(make_swiss_roll(n, noise=0.05, random_state=42)[0], gamma=0.04, q=10)
    if name == "digits":
        rng, digits = np.random.default_rng(0), load_digits().data / 16
        return Workload(rng.choice(digits, n) + rng.normal(0, 0.1, (n, 64)), gamma=0.1, q=50)
    if name.startswith("text"):
        X = _hashed_text(n)
        return Workload(X, 1, q=10) if "RBF" in name else Workload(X, None, q=10, kernel="cosine")
    faces = np.random.default_rng(0).permutation(load_orl_faces(size=(64, 64))[0].reshape(400, -1))
    return Workload(faces[:n], gamma=0.011, q=80, new=faces[n:])


def _hashed_text(n: int) -> Points:
    """Simulated documents of 60 words on 12 topics, as rows of 2²⁰ columns."""
    rng = np.random.default_rng(0)
    ranks, topics = rng.zipf(1.2, (n, 60)), rng.integers(12, size=(n, 1))
    words = np.where(rng.random((n, 60)) < 0.5, ranks, ranks * 12 + topics + 10**6)
    return HashingVectorizer().transform([" ".join(f"w{word}" for word in row) for row in words])


def contestant(name: str, work: Workload) -> Any:
    """A fresh model, from a name such as "kpca_lib lanczos" or "scikit-learn arpack"."""
    library, solver = name.split()
    if library == "scipy":
        return SciPyOnTiles(work.q, solver=solver, **work.settings)
    if solver != "nystrom":
        kind = KernelPCA if library == "kpca_lib" else decomposition.KernelPCA
        return kind(
            work.q, kernel=work.kernel, eigen_solver=solver, random_state=0, **work.settings
        )
    if library == "kpca_lib":
        return NystromKernelPCA(work.q, n_landmarks=300, gamma=work.gamma)
    features = Nystroem(gamma=work.gamma, n_components=300, random_state=0)
    return make_pipeline(features, decomposition.PCA(work.q, random_state=0))


def eigenvalues(model: Any) -> Array:
    return model.eigenvalues_ if hasattr(model, "eigenvalues_") else model[-1].singular_values_ ** 2
