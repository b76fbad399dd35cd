"""Nyström features, and how their landmarks grow (chapter 14).

A row is uncovered if the landmarks explain it badly. A pass over the rows sums their moments and
brings back some uncovered ones, from which new landmarks are picked.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dpstrf, dtrtri
from sklearn.utils.extmath import row_norms

from .._blocks import Table, slices
from .._input import Array, Points, finite, from_origin
from .._saving import record
from ..projection import Projection
from .linear import Moments


@dataclass
class Pass:
    """What a pass over some rows has found. Those of two blocks add up with +."""

    moments: Moments
    uncovered: float  # the sum of the leftovers of uncovered rows
    candidates: Points  # some of those rows,
    lots: Array  # and the lots that they drew, of which the lowest win

    def __post_init__(self) -> None:
        lowest = np.unique(self.lots, return_index=True)[1][: 100 + len(self.moments.mean)]
        self.candidates, self.lots = self.candidates[lowest], self.lots[lowest]

    def __add__(self, other: "Pass") -> "Pass":
        rows, lots = stack(self.candidates, other.candidates), np.append(self.lots, other.lots)
        return Pass(self.moments + other.moments, self.uncovered + other.uncovered, rows, lots)


@record("landmarks")
class Landmarks:
    """f(x) = L⁻¹ k(S, x), where LLᵀ is the Gram matrix of the landmarks S."""

    kernel: Any
    points: Points
    inverse: Array  # L⁻¹
    negligible: float  # a leftover this small earns no landmark
    limit: float  # a row is uncovered if its ratio of missed to explained is above this

    @classmethod
    def among(cls, kernel: Any, rows: Points, negligible: float, limit: float = 0) -> "Landmarks":
        """The rows that add something to the others. If k = 0 on all, so is the one feature."""
        W = kernel.matrix(rows, rows)
        negligible = max(negligible, kernel.precision * W.diagonal().max())
        kept, L = _pivoted_cholesky(W, negligible)
        inverse = dtrtri(L, lower=True)[0] if len(kept) else np.zeros((1, 1))
        return cls(kernel, rows[kept if len(kept) else [0]], inverse, negligible, limit)

    def features(self, X: Points) -> tuple[Array, Array, Any]:
        """f(x) as rows, the leftovers |k(x, x) − ‖f(x)‖²|, and which rows are uncovered."""
        lengths, K = finite(self.kernel.squared_lengths, X), self.kernel.matrix(self.points, X)
        for rows in reversed(slices(len(K), 64)):  # in place, and skipping the zeros of L⁻¹
            K[rows] = self.inverse[rows, : rows.stop] @ K[: rows.stop]
        missed = abs(lengths - (explained := row_norms(K.T, squared=True)))
        return K.T, missed, missed > np.maximum(self.limit * explained, self.negligible)

    def pass_over(self, table: Table) -> Pass:
        def on_block(X: Points, w: Array) -> Pass:
            F, left, is_uncovered = self.features(X)
            rows = np.flatnonzero(is_uncovered & (w > 0))
            # A row's digits stand in for chance, so that it draws the same lot in any block.
            lots = (1e4 * np.pi * row_norms(from_origin(X[rows], self.points[:1])) % 1) / left[rows]
            return Pass(Moments.of(F, w, float(w @ left)), w[rows].dot(left[rows]), X[rows], lots)

        return table.total(on_block, len(self.inverse))

    def grown(self, candidates: Points, small: float, most: int) -> "Landmarks":
        """With the candidates that are uncovered and add more than `small`, up to `most` in all."""
        F, missed, rows = self.features(candidates)
        E = (self.kernel.matrix(candidates, candidates) - F @ F.T)[rows][:, rows]
        np.fill_diagonal(E, missed[rows])  # below zero, rounding has spoiled it: take it too
        best = _pivoted_cholesky(E, max(small, self.negligible))[0][: max(most - F.shape[1], 0)]
        points = stack(self.points, candidates[rows][best])
        return self.among(self.kernel, points, self.negligible, self.limit) if len(best) else self

    def projection(self, V: Array, mean: Any) -> Projection:
        """For axes V and a mean that are given in these features."""
        alpha, p = self.inverse.T @ V, mean @ self.inverse
        return Projection(self.kernel, self.points, alpha, mean @ V, p, mean @ mean)


def _pivoted_cholesky(A: Array, negligible: float) -> tuple[Any, Array]:
    """S and L with LLᵀ = A[S, S]. Each pivot is the point that the earlier ones explain worst."""
    if A.diagonal().max(initial=0) <= negligible:
        return np.zeros(0, dtype=int), A
    factor, order, rank, _ = dpstrf(A, tol=negligible, lower=True)
    return order[:rank] - 1, np.tril(factor[:rank, :rank])


def require_valid(K: Array, precision: float, way_out: str) -> None:
    if np.linalg.eigvalsh(K)[0] < -100 * len(K) * precision * np.abs(K).max():
        raise ValueError(f"The kernel is not positive semidefinite on these points. {way_out}")


def stack(A: Points, B: Points) -> Points:
    return sparse.vstack([A, B], "csr") if sparse.issparse(A) else np.concatenate([A, B])
