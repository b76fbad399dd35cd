"""Kernel PCA through a few landmarks (chapter 14)."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from .._support.blocks import one_blas_thread
from .._support.checks import as_request, require_count
from .._support.gram import check_gram
from .._support.moments import Moments
from .._support.points import as_table, count, stack
from .._support.setup import KernelChoice, Setup
from .._support.table import Table
from .._support.troubles import describe_isolation
from .._support.types import Array, Points
from ..centering import center_gram
from ..kernels import Linear
from ..solvers.landmarks import best_pivots, require_no_negative_eigenvalue
from ..solvers.linear import linear_axes
from ..spectrum import count_components
from .base import FeaturePCA
from .cover import Cover

_MAX_ROUNDS = 4


class NystromKernelPCA(FeaturePCA):
    """Approximate kernel PCA for long tables and streams, by comparing rows with a few landmarks.

    It is PCA of the features f(x) = W^(−1/2) k(S, x), for landmarks S with Gram matrix W. It has
    the attributes of `KernelPCA`, on the same scale, except `eigenvectors_` and `eigen_solver_`.

    Parameters
    ----------
    n_landmarks
        How many rows to draw at random. Up to as many again are added where the draw leaves rows
        uncovered, as with a rare group or a sorted stream.
    landmarks
        The landmarks themselves (m, d), in place of a draw. None are added to these.
    kernel
        As for `KernelPCA`, but it must be positive semidefinite and work on rows of numbers.
    n_components, gamma, degree, coef0, max_memory_gb, progress
        As for `KernelPCA`.
    random_state
        Seeds the draw.

    Attributes
    ----------
    error_bound_
        The exact μ_j is within this of `eigenvalues_[j]`. It is no lower than `eigenvalues_[j]`,
        unless a later batch added landmarks.
    n_samples_seen_
        The number of rows fitted so far.
    """

    def __init__(
        self,
        n_components: int | float | None = 2,
        *,
        n_landmarks: int = 300,
        landmarks: ArrayLike | None = None,
        kernel: KernelChoice = "rbf",
        gamma: float | str | None = None,
        degree: int = 3,
        coef0: float = 1,
        random_state: int | None = 0,
        max_memory_gb: float = 8,
        progress: bool = False,
    ) -> None:
        self.n_components = n_components
        self.n_landmarks = n_landmarks
        self.landmarks = landmarks
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.random_state = random_state
        self.max_memory_gb = max_memory_gb
        self.progress = progress

    @property
    def error_bound_(self) -> float:
        check_is_fitted(self)
        # Earlier rows count as 0 in later features, which moves each √μ by at most √stale.
        drift = 2 * np.sqrt(self.eigenvalues_.max(initial=0) * self._features.stale)
        rounding = 100 * self._setup.precision * self._moments.kernel_trace
        return self._moments.missed + drift + rounding

    def _start(self, setup: Setup, table: Table) -> tuple[Cover, Moments, list[str]]:
        require_count("n_landmarks", self.n_landmarks)
        if (kernel := setup.kernel) is None:
            raise ValueError("A precomputed kernel is already n×n. Pass it to KernelPCA.")
        if self._keeps_columns(setup, d := table.X.shape[1]):
            self._reserve(d, d)
            return self._covering(Cover(kernel, np.eye(d), np.eye(d)), table)
        if self.landmarks is None:
            self._reserve(min(table.n, 2 * self.n_landmarks), table.row_size)
            S = sample = self._sample(table, self.n_landmarks, self.random_state)
        else:
            S, sample = self._given_landmarks(table), self._sample(table, 300, self.random_state)
        with one_blas_thread():  # or idle ones would compete with the threads of the pass
            W = kernel(S)
            K = W if sample is S else kernel(sample)
            if not kernel._is_valid:
                check_gram(Table(W))
                way_out = "Nyström features need a valid kernel; use KernelPCA."
                require_no_negative_eigenvalue(W, setup.precision, way_out)
            negligible = self._negligible(setup, K, W.diagonal().max())
            ridge = 100 * setup.precision * W.diagonal().max() if sample is S else 0
            kept, L = best_pivots(W + ridge * np.eye(len(W)), negligible + 2 * ridge)
            if len(kept) == 0:  # k = 0 on every landmark, and so is the one feature that we keep
                kept, L = np.zeros(1, dtype=int), np.ones((1, 1))
            cover = Cover(kernel, S[kept], L, ridge).judged_by(S, W, negligible)
        cover, moments, troubles = self._covering(cover, table)
        return cover, moments, describe_isolation(K.mean(axis=0), K.diagonal()) or troubles

    def _go_on(self, table: Table) -> tuple[Cover, Moments, list[str]]:
        cover, earlier = self._features, self._moments
        if self._may_grow(cover) and (short := self.n_landmarks - count(cover.drawn)) > 0:
            self._reserve(min(earlier.n + table.n, 2 * self.n_landmarks), table.row_size)
            more = self._sample(table, short, self.random_state)
            K = cover.kernel(drawn := stack([cover.drawn, more]))
            negligible = self._negligible(self._setup, K, K.diagonal().max())
            cover = cover.grown(more, negligible).judged_by(drawn, K, negligible)
        cover, moments, troubles = self._covering(cover, table, earlier)
        if len(cover.L) > len(earlier.mean):
            cover = replace(cover, stale=earlier.missed)
        # Far more than a shuffled stream would lose, and too much to overlook.
        if moments.missed > 2 * cover.expected * moments.n + 0.05 * moments.centered_trace:
            trouble = "The landmarks do not cover these rows. Is the stream sorted? Shuffle it, "
            if self._may_grow(cover):
                raise ValueError(f"{trouble}or raise n_landmarks. The batch was not added.")
            troubles = [f"{trouble}or pass landmarks from all over the data."]
        return cover, moments, troubles

    def _covering(
        self, cover: Cover, table: Table, earlier: Moments | None = None
    ) -> tuple[Cover, Moments, list[str]]:
        """Sum the moments. While uncovered rows matter, make landmarks of some and sum again."""
        for rounds_left in reversed(range(_MAX_ROUNDS)):
            width = len(cover.L)
            batch = table.total(cover.moments, width, self.progress)
            moments = earlier + batch if earlier else batch
            if not batch.uncovered:
                return cover, moments, []
            mu = np.linalg.eigvalsh(moments.scatter)[::-1].astype(float)
            request = as_request(self.n_components, moments.n)
            q = count_components(mu, request, moments.centered_trace, 0)
            smallest = max(mu[:q].min(initial=mu[0]), 1e-3 * mu[0], 0)
            # They matter if they could be a component, or are most of an error that can be seen.
            share, covered = smallest * batch.n / moments.n, batch.missed - batch.uncovered
            matter = batch.uncovered > min(share, max(share / 1000, covered))
            spare = 2 * self.n_landmarks - width if self._may_grow(cover) else 0
            if not (matter and spare > 0 and rounds_left):
                break
            found = table.total(partial(cover.uncovered_rows, spare / batch.uncovered), width)
            if count(candidates := stack(found)):
                # As the budget runs low, it takes a larger gap to earn a landmark.
                small = max(cover.limit, smallest / moments.n / 1e4)
                left = min(spare / self.n_landmarks, 1)
                gap = small**left * max(small, moments.centered_trace / moments.n / 2) ** (1 - left)
                cover = cover.grown(candidates, gap, spare)
            if len(cover.L) == width:
                break
        if not self._may_grow(cover) or moments.uncovered < mu[0] / 2 + moments.n * cover.expected:
            return cover, moments, []
        return cover, moments, ["The landmarks leave many rows uncovered. Raise n_landmarks."]

    def _may_grow(self, cover: Cover) -> bool:
        return self.landmarks is None and cover.drawn is not None

    def _keeps_columns(self, setup: Setup, d: int) -> bool:
        """Whether the d unit vectors can be the landmarks, which makes f(x) = x."""
        return type(setup.kernel) is Linear and self.landmarks is None and d <= self.n_landmarks

    def _principal_axes(self, setup: Setup, moments: Moments) -> tuple[Array, Array]:
        if self._keeps_columns(setup, np.size(setup.origin)):
            request = as_request(self.n_components, moments.n)
            return linear_axes(moments, request, np.ravel(setup.origin))
        return super()._principal_axes(setup, moments)

    def _negligible(self, setup: Setup, K: Array, largest: float) -> float:
        """How little a landmark must add to the others to be left out.

        At the level of rounding it would only magnify that rounding. At a ten-millionth of the
        smallest variance asked for, as the sample's K foretells it, it would only cost time, but
        landmarks that the user chose are kept even so.
        """
        rounding, q = 100 * setup.precision * largest, as_request(self.n_components, len(K))
        if self.landmarks is not None or not isinstance(q, int) or q == len(K):
            return rounding
        return max(rounding, 1e-7 * np.linalg.eigvalsh(center_gram(K))[-q] / len(K))

    def _given_landmarks(self, table: Table) -> Points:
        S = as_table(self.landmarks, name="landmarks", keep_sparse=True)
        if S.shape[1] != table.X.shape[1]:
            raise ValueError(
                f"The landmarks have {S.shape[1]} columns, but X has {table.X.shape[1]}."
            )
        self._reserve(S.shape[0], table.row_size)
        return Table(S, table.form, table.origin).rows(slice(None))
