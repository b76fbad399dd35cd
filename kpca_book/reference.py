"""Slow and plain versions of what the trials need, in NumPy alone.

The web page has neither SciPy nor the library. Where an exercise is given one of their names, the
page supplies the function of that name from here. The tests hold each to its original.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any

import numpy as np


def cdist(XA: Any, XB: Any, metric: str = "euclidean") -> Any:
    """The distance from every row of XA to every row of XB."""
    formulas = {
        "sqeuclidean": lambda steps: (steps**2).sum(axis=1),
        "euclidean": lambda steps: np.sqrt((steps**2).sum(axis=1)),
        "cityblock": lambda steps: np.abs(steps).sum(axis=1),
    }
    if metric not in formulas:
        raise ValueError(f"This small cdist knows only the metrics {list(formulas)}.")
    A, B = _tables(XA, XB)
    return np.array([formulas[metric](B - row) for row in A]).reshape(len(A), len(B))


def pdist(X: Any, metric: str = "euclidean") -> Any:
    """The distances of all pairs of different rows, each pair once."""
    return cdist(X, X, metric)[np.triu_indices(len(X), 1)]


@dataclass(frozen=True)
class Kernel:
    formula: Callable[[Any, Any], Any]

    def __call__(self, X: Any, Y: Any = None) -> Any:
        return self.formula(*_tables(X, X if Y is None else Y))

    def diagonal(self, X: Any) -> Any:
        return np.array([self([x])[0, 0] for x in X])

    def __add__(self, other: "Kernel | float") -> "Kernel":
        return Kernel(lambda X, Y: self(X, Y) + (other(X, Y) if callable(other) else other))

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        return Kernel(lambda X, Y: self(X, Y) * (other(X, Y) if callable(other) else other))

    __radd__, __rmul__ = __add__, __mul__


def Linear() -> Kernel:
    return Kernel(lambda X, Y: X @ Y.T)


def Polynomial(degree: int = 2, gamma: float = 1, coef0: float = 1) -> Kernel:
    return Kernel(lambda X, Y: (gamma * X @ Y.T + coef0) ** degree)


def RBF(gamma: float = 1) -> Kernel:
    return Kernel(lambda X, Y: np.exp(-gamma * cdist(X, Y, "sqeuclidean")))


def Laplacian(gamma: float = 1) -> Kernel:
    return Kernel(lambda X, Y: np.exp(-gamma * cdist(X, Y, "cityblock")))


def Sigmoid(gamma: float = 1, coef0: float = 1) -> Kernel:
    return Kernel(lambda X, Y: np.tanh(gamma * X @ Y.T + coef0))


def Cosine() -> Kernel:
    return Kernel(lambda X, Y: X @ Y.T / np.outer(*(np.linalg.norm(P, axis=1) for P in (X, Y))))


def center_gram(K: Any) -> Any:
    H = np.eye(len(K)) - 1 / len(K)
    return H @ K @ H


def center_rows(K_new: Any, column_means: Any) -> Any:
    H = np.eye(len(column_means)) - 1 / len(column_means)
    return (np.asarray(K_new) - column_means) @ H


def principal_axes(X: Any) -> tuple[Any, Any, Any]:
    """The variances, the axes as columns, and the scores, by a singular value decomposition."""
    U, lengths, axes = np.linalg.svd(X - np.mean(X, axis=0), full_matrices=False)
    return lengths**2 / len(X), axes.T, U * lengths


def centered_eigenpairs(K: Any, q: int) -> tuple[Any, Any]:
    """The q largest μ of K_c, and their u as columns, each with its extreme entry positive."""
    mu, U = np.linalg.eigh(center_gram(K))
    mu, U = mu[::-1][:q], U[:, ::-1][:, :q]
    return mu, U * np.sign(U[np.abs(U).argmax(axis=0), range(len(mu))])


def polynomial_features(X: Any, degree: int = 2, gamma: float = 1, coef0: float = 1) -> Any:
    """The terms of (γ x·x′ + c)^degree, lowest degree first."""
    shares = [factorial(degree) / factorial(degree - m) for m in range(degree + 1)]
    weights = [share * gamma**m * coef0 ** (degree - m) for m, share in enumerate(shares)]
    return _monomials(_tables(X, X)[0], weights)


def taylor_features(X: Any, gamma: float = 1, max_degree: int = 10) -> Any:
    """The terms of the RBF kernel's series, lowest degree first."""
    X = _tables(X, X)[0]
    envelope = np.exp(-gamma * (X**2).sum(axis=1, keepdims=True))
    return envelope * _monomials(X, [(2 * gamma) ** m for m in range(max_degree + 1)])


def make_rings(
    radii: Sequence[float] = (1, 3),
    n_per_ring: int = 100,
    *,
    noise: float = 0.1,
    even: bool = False,
    random_state: int | None = 0,
) -> tuple[Any, Any]:
    rng = np.random.default_rng(random_state)
    ring, place = np.divmod(np.arange(len(radii) * n_per_ring), n_per_ring)
    radius = rng.normal(np.take(radii, ring), noise)
    points = radius * np.exp(2j * np.pi * (place / n_per_ring if even else rng.random(len(ring))))
    return np.column_stack([points.real, points.imag]), ring


def _tables(X: Any, Y: Any) -> tuple[Any, Any]:
    X, Y = np.asarray(X, dtype=float), np.asarray(Y, dtype=float)
    if X.ndim != 2 or Y.ndim != 2 or X.shape[1] != Y.shape[1]:
        raise ValueError(
            "Expected tables with a row for each point and equally many columns, "
            f"not the shapes {X.shape} and {Y.shape}. A flat array x becomes one column as "
            "x[:, None], and one point as x[None]."
        )
    return X, Y


def _monomials(X: Any, weights: Sequence[float]) -> Any:
    """Features of Σ_m weights[m] (x·x′)^m / m!."""
    columns = []
    for m, weight in enumerate(weights):
        for axes in combinations_with_replacement(range(X.shape[1]), m):
            repeats = prod(factorial(axes.count(axis)) for axis in set(axes))
            columns.append(np.sqrt(weight / repeats) * X[:, list(axes)].prod(axis=1))
    return np.column_stack(columns)
