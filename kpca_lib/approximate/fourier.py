"""Kernel PCA through random Fourier features (chapter 14)."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np
from sklearn.utils import check_random_state

from .._support.checks import require_count
from .._support.moments import Moments
from .._support.setup import Setup
from .._support.table import Table
from .._support.troubles import describe_isolation
from .._support.types import Array, Points
from .base import FeaturePCA


@dataclass(frozen=True)
class FourierMap:
    """f(x) = √(2/D) cos(ω·x + b), whose products average to the RBF kernel."""

    frequencies: Array  # (d, D)
    phases: Array  # (D,)

    @classmethod
    def draw(cls, d: int, gamma: float, n_features: int, seed: int) -> "FourierMap":
        """ω ~ N(0, 2γI). Each is used twice, a quarter turn apart, which makes ‖f(x)‖ = 1."""
        rng, pairs = np.random.default_rng(seed), (n_features + 1) // 2
        frequencies = np.repeat(rng.normal(0, sqrt(2 * gamma), (d, pairs)), 2, axis=1)
        phases = (rng.uniform(0, 2 * np.pi, (pairs, 1)) + [0, np.pi / 2]).ravel()
        return cls(frequencies[:, :n_features].copy(), phases[:n_features])

    def __call__(self, X: Points) -> Array:
        return sqrt(2 / len(self.phases)) * np.cos(X @ self.frequencies + self.phases)

    def moments(self, X: Points, start: int) -> Moments:
        return Moments.of(self(X))

    def times(self, X: Points, V: Array) -> Array:
        return self(X) @ V


class RandomFourierKernelPCA(FeaturePCA):
    """Approximate RBF kernel PCA for long tables and streams, by PCA of random cosines.

    The attributes are those of `NystromKernelPCA`, without `error_bound_`.

    Parameters
    ----------
    n_features
        D, the number of cosines. The error of a kernel value is about 1/√D.
    n_components, gamma, max_memory_gb, progress
        As for `KernelPCA`.
    random_state
        Seeds the frequencies ω.
    """

    def __init__(
        self,
        n_components: int | float | None = 2,
        *,
        n_features: int = 1000,
        gamma: float | str | None = None,
        random_state: int | None = 0,
        max_memory_gb: float = 8,
        progress: bool = False,
    ) -> None:
        self.n_components = n_components
        self.n_features = n_features
        self.gamma = gamma
        self.random_state = random_state
        self.max_memory_gb = max_memory_gb
        self.progress = progress

    def _start(self, setup: Setup, table: Table) -> tuple[FourierMap, Moments, list[str]]:
        require_count("n_features", self.n_features)
        self._reserve(self.n_features, table.X.shape[1])
        assert setup.kernel is not None and setup.gamma is not None
        # A seed of its own, so that the frequencies do not depend on the size of the first batch.
        rng = check_random_state(self.random_state)
        features = FourierMap.draw(
            table.X.shape[1], setup.gamma, self.n_features, rng.randint(2**31)
        )
        # Phases count from the sample's mean, which is the same however the table is stored.
        sample = self._sample(table, 300, rng)
        phases = features.phases - (sample @ features.frequencies).mean(axis=0)
        features, K = replace(features, phases=phases), setup.kernel(sample)
        moments = table.total(features.moments, self.n_features, self.progress)
        return features, moments, describe_isolation(K.mean(axis=0), K.diagonal())

    def _go_on(self, table: Table) -> tuple[FourierMap, Moments, list[str]]:
        batch = table.total(self._features.moments, len(self._axes), self.progress)
        return self._features, self._moments + batch, []
