"""PCA of explicit features f(x), from their scatter. The linear kernel has f(x) = x (chapter 5)."""

from typing import Any

import numpy as np

from .._blocks import Table
from .._input import PRECISION, Array, Request, dense, require_room
from .._saving import record
from ..projection import FeatureProjection
from ..spectrum import column_signs, count_components, keep_largest
from .dense import Solution
from .gram import Gram

SCATTER_COPIES = 8  # held while scatters are added up and then diagonalized


@record("moments")
class Moments:
    """n, f̄ and S = Σ (f − f̄)(f − f̄)ᵀ of some feature rows f. Those of two blocks add up with +."""

    n: float  # the sum of the weights
    mean: Array
    scatter: Array
    missed: float = 0  # Σ k(x, x) − ‖f‖², where the features are a projection

    @classmethod
    def of(cls, F: Array, weights: Array, missed: float = 0) -> "Moments":
        """The moments of the rows of F, which is overwritten."""
        mean = weights @ F / (weights.sum() or 1)
        F -= mean
        if np.any(weights != 1):
            F *= np.sqrt(weights)[:, None]
        with np.errstate(over="ignore", invalid="ignore"):
            return cls(float(weights.sum()), mean, F.T @ F, missed)

    def __add__(self, other: "Moments") -> "Moments":
        """S = S_a + S_b + (n_a n_b / n) δδᵀ with δ = f̄_b − f̄_a, in which nothing cancels."""
        n, shift = self.n + other.n, other.mean - self.mean
        share = other.n / (n or 1)
        scatter = np.outer(shift, shift * (self.n * share)) + self.scatter + other.scatter
        return Moments(n, self.mean + share * shift, scatter, self.missed + other.missed)

    @property
    def centered_trace(self) -> float:  # of K_c
        return float(np.trace(self.scatter)) + self.missed

    @property
    def kernel_trace(self) -> float:  # of K
        return self.centered_trace + self.n * float(self.mean @ self.mean)


def solve_linear(gram: Gram, request: Request, model: Any) -> Solution:
    d = gram.X.shape[1]
    require_room(f"PCA of {d:,} columns", SCATTER_COPIES * d**2, model.max_memory_gb)
    table = Table(gram.X, gram.weights, dense(gram.origin), model.progress)
    moments = table.total(Moments.of, d)
    mu, V = linear_axes(moments, request, gram.origin)
    Z = table.map_rows(FeatureProjection(V, moments.mean).scores, d, len(mu))
    signs = column_signs(Z)
    Z *= signs / np.sqrt(np.where(mu > 0, mu, np.inf))
    column_means = table.map_rows(lambda X: X @ moments.mean, d, 1)[:, 0]
    return Solution("linear", mu, Z, column_means, FeatureProjection(V * signs, moments.mean))


def linear_axes(moments: Moments, q: Request, origin: Array) -> tuple[Array, ...]:
    """The leading eigenpairs of the scatter S, however unlike the units of the columns are."""
    S, trace = moments.scatter, moments.centered_trace
    if not np.isfinite(trace):
        raise ValueError("The linear kernel overflows on these points. Standardize the columns.")
    # The size of a column, beside which the rounding errors of its entries are negligible.
    level = moments.mean + dense(origin).ravel()
    size = np.sqrt(S.diagonal() + moments.n * PRECISION / 10 * level**2)
    mu, V = np.linalg.eigh(S)
    if mu[::-1][: count_components(mu[::-1], q, trace, -np.inf)][-1] <= 1e-8 * size @ size:
        # Some have drowned in the rounding of μ₁. With equal units they do not, and S = AAᵀ
        # has singular values √μ, which span half as many powers of ten.
        size[size == 0] = 1
        scaled, W = np.linalg.eigh(S / size / size[:, None])
        A = size[:, None] * W * np.sqrt(scaled * (scaled > PRECISION * len(S)))
        V, roots, _ = np.linalg.svd(A)
        mu, V = roots[::-1] ** 2, V[:, ::-1]
    return keep_largest(mu, V, q, trace, (len(S) * PRECISION) ** 2 * trace)


def explicit(model: Any) -> FeatureProjection:
    """v_j = Σ_i α_ij x_i: the linear kernel's axes, written down."""
    if isinstance(model := getattr(model, "exact", model), FeatureProjection):
        return model
    X = model.points
    return FeatureProjection(X.T @ model.coefficients, model.mean_coefficients @ X)
