"""PCA of explicit features, from moments summed block by block: what both approximations share."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from .._blocks import Table
from .._input import Array, Points, as_request, as_table, as_weights, count, require_room
from .._saving import record
from ..solvers.landmarks import stack
from ..solvers.linear import SCATTER_COPIES
from ..spectrum import column_signs
from ..transformer import Transformer
from ..warning import ISOLATED, most_points_are_isolated, review_rank, warn
from .dask_table import as_dask_table

PREVIEW = 300  # rows on which the kernel and the signs are judged


@record("sample")
class Sample:
    """A fair sample of a stream, which stands in for its rows after they are gone."""

    rows: Points  # in random order
    weights: Array  # for how many rows each one stands

    @classmethod
    def of(cls, table: Table, size: int, rng: np.random.Generator) -> "Sample":
        rows = table.sample(size, rng)
        total = count(table.X) if table.weights is None else table.weights.sum()
        return cls(rows, np.full(count(rows), total / count(rows)))

    def joined(self, table: Table, size: int, rng: np.random.Generator) -> "Sample":
        """Up to `size` rows, of which a new batch gets its fair share."""
        batch = Sample.of(table, size, rng)
        earlier, later = self.weights.sum(), batch.weights.sum()
        share = rng.binomial(size, later / (earlier + later))
        new = min(max(share, size - len(self.weights)), len(batch.weights))
        old = self.weights[: size - new]
        weights = np.append(old * (earlier / (old.sum() or 1)), np.full(new, later / (new or 1)))
        order = rng.permutation(len(weights))
        rows = stack(self.rows[: len(old)], batch.rows[:new])[order]
        return Sample(rows, weights[order] * ((earlier + later) / weights.sum()))


@dataclass(eq=False, repr=False)
class OnePassPCA(Transformer):
    """S v = μv for the scatter S. A subclass supplies `_first_sums`, `_more_sums` and `_axes`."""

    n_components: int | float | None = 2

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Fit on X (n, d), a block of rows at a time. X may be a memory map or a Dask array."""
        table, kernel = self._read_training(X, sample_weight)
        if kernel is None:
            raise ValueError("A precomputed kernel is already n×n. Pass it to KernelPCA.")
        sample = Sample.of(table, self._sample_size(), self._generator(0))
        K = kernel(sample.rows[:PREVIEW])
        if most_points_are_isolated(K.mean(axis=0), K.diagonal()):
            warn(ISOLATED)
        self._learn(self._first_sums(X, table, kernel, sample), sample, table, earlier_rows=0)
        self._keep_setting(X, table, kernel)
        return self

    def partial_fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Add a batch of rows to the fit. The first batch fixes γ."""
        if not hasattr(self, "_sums"):
            return self.fit(X, y, sample_weight)
        table, seen = self._read(X), self.n_samples_seen_
        if sample_weight is not None:
            table.weights = as_weights(sample_weight, X, count(table.X))
        rng = self._generator(int(self._sums.moments.n))
        sample = self._sample.joined(table, self._sample_size(), rng)
        self._learn(self._more_sums(table, sample), sample, table, seen)
        return self

    def _learn(self, sums: Any, sample: Sample, table: Table, earlier_rows: int) -> None:
        moments, rows, preview = sums.moments, earlier_rows + count(table.X), sample.rows[:PREVIEW]
        q = as_request(self.n_components, most=max(rows, moments.n))
        mu, V = self._axes(sums, q, table.origin, rows)
        review_rank(mu, as_request(self.n_components))
        Z = sums.projection(V).scores(preview)
        signs = column_signs(Z, 1e-7)
        if earlier_rows:  # a component should not flip from one batch to the next
            agreement = (Z.T @ self._projection.scores(preview)).diagonal()
            signs[: len(agreement)] = np.where(agreement < 0, -1, 1)
        self._keep_axes(sums.projection(V * signs), mu, moments.centered_trace, moments.n)
        self._sums, self._sample, self.n_samples_seen_ = sums, sample, rows

    def _sample_size(self) -> int:
        return PREVIEW

    def _generator(self, stage: int) -> np.random.Generator:
        return np.random.default_rng([check_random_state(self.random_state).randint(2**31), stage])

    def _require_room(self, width: int, d: int = 0) -> None:
        numbers = SCATTER_COPIES * width**2 + width * d
        require_room(f"A fit with {width:,} features", numbers, self.max_memory_gb, "or use fewer")

    def _as_table(self, X: Any, is_new: bool) -> Table:
        min_rows = 1 if is_new else 2
        if hasattr(X, "dask") and hasattr(X, "chunks"):
            return as_dask_table(X, min_rows, self.progress)
        return Table(as_table(X, ensure_min_samples=min_rows), progress=self.progress)
