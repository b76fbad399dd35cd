"""Kernel PCA through random Fourier features (chapter 14)."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Any

import numpy as np

from .._blocks import Table
from .._input import PRECISION, Array, Points, Request, as_count
from .._saving import record
from ..projection import FeatureProjection
from ..solvers.linear import Moments
from ..spectrum import keep_largest
from .one_pass import OnePassPCA


@record("waves")
class Waves:
    """f(x) = (cos ω·x, sin ω·x)/√m over m frequencies, whose products average to the RBF kernel."""

    frequencies: Array  # (d, m)
    moments: Any = None  # of the rows so far

    @classmethod
    def draw(cls, d: int, gamma: float, m: int, rng: np.random.Generator) -> "Waves":
        """Each ω ~ N(0, 2γI), but d at a time are perpendicular (Yu and others, 2016)."""
        Q, _ = np.linalg.qr(rng.normal(size=(ceil(m / d), d, min(d, m))))
        return cls(np.hstack(list(Q))[:, :m] * np.sqrt(2 * gamma * rng.chisquare(d, m)))

    def __call__(self, X: Points) -> Array:
        angles = X @ self.frequencies
        return np.hstack([np.cos(angles), np.sin(angles)]) / sqrt(angles.shape[1])

    def with_rows(self, table: Table) -> "Waves":
        new = table.total(lambda X, w: Moments.of(self(X), w), 2 * self.frequencies.shape[1])
        return Waves(self.frequencies, self.moments + new if self.moments else new)

    def projection(self, V: Array) -> FeatureProjection:
        return FeatureProjection(V, self.moments.mean, Waves(self.frequencies))


@dataclass(eq=False, repr=False, kw_only=True)
class RandomFourierKernelPCA(OnePassPCA):
    """Approximate RBF kernel PCA for long tables and streams, by PCA of random waves.

    The other parameters and the attributes are those of `NystromKernelPCA`, without a bound.
    A fit is refused if the features' own noise could make up half of an eigenvalue asked for.

    Parameters:
        n_features: D, the number of sines and cosines. A kernel value is off by about 1/√D.
        random_state: Seeds the frequencies ω.
    """

    n_features: int = 1000
    kernel, degree, coef0 = "rbf", 3, 1

    def _first_sums(self, X: Any, table: Table, kernel: Any, sample: Any) -> Waves:
        D, d = as_count("n_features", self.n_features), table.X.shape[1]
        self._require_room(D, 3 * d)
        return Waves.draw(d, kernel.gamma, ceil(D / 2), self._generator(1)).with_rows(table)

    def _more_sums(self, table: Table, sample: Any) -> Waves:
        return self._sums.with_rows(table)

    def _axes(self, sums: Waves, q: Request, origin: Points, n: int) -> tuple[Array, ...]:
        moments, D, trace = sums.moments, len(sums.moments.mean), sums.moments.centered_trace
        floor = PRECISION * moments.kernel_trace
        mu, V = keep_largest(*np.linalg.eigh(moments.scatter), q, trace, floor)
        # Variance that is spread thinly over n directions is squeezed into D, and piles up.
        noise = (trace - np.cumsum(mu) + mu) * (1 / D + 2 / sqrt(D * n))
        if (drowned := np.flatnonzero((mu > 0) & (noise > mu / 2))).size:
            raise ValueError(
                f"From component {drowned[0] + 1} on, {D:,} random features are as much noise as "
                "signal. Standardize the columns or lower gamma (γ), ask for fewer components, "
                "raise n_features, or use NystromKernelPCA."
            )
        return mu, V
