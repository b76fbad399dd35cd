"""The six steps of chapter 6, on the whole Gram matrix. The other solvers are shortcuts to this."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._input import Array, Request
from ..centering import center_rows
from ..projection import Projection
from ..spectrum import column_signs, eigenpairs, keep_largest
from .gram import Gram

DENSE_COPIES = 4  # of size n × n: K, the eigensolver's workspace of twice that, and one to spare


@dataclass
class Solution:
    solver: str
    mu: Array  # (q,), largest first
    U: Array  # (n, q)
    column_means: Array  # (n,), of K
    projection: Any  # gives the scores of new points
    lowest: float = 0  # the smallest eigenvalue that the solver met
    error_bound: float | None = None


def solve_dense(gram: Gram, q: Request) -> Solution:
    """K_c u = μu. Unless the user gave weights w, all are 1."""
    w, everything = gram.weights, slice(None)
    K = gram.block(everything, everything)  # 1. compare all pairs
    column_means = w @ K / w.sum()
    Kc = center_rows(K, column_means, copy=False, weights=w)  # 2. center, by all four terms
    all_mu, U = eigenpairs(Kc, w, q if gram.sample is None else None)  # 3. solve
    del K, Kc  # one array, whose memory is needed again
    trace = w @ (gram.diagonal - column_means)  # of K_c
    mu, U = keep_largest(all_mu, U, q, trace, gram.floor)  # 4. keep the largest
    U *= column_signs(U)  # 5. fix the signs
    projection = unit_axes(gram, mu, U, column_means)  # 6. make the axes unit vectors
    return Solution("dense", mu, U, column_means, projection, lowest=all_mu[0])


def unit_axes(gram: Gram, mu: Array, U: Array, column_means: Array) -> Projection:
    """α = u/√μ (chapter 5), and the offset that centers a new point's scores (chapter 6).

    We center α itself. That does the work of the row mean and the grand mean (exercise 6.6).
    """
    shares = gram.weights / gram.weights.sum()
    alpha = (U - shares @ U) / np.sqrt(np.where(mu > 0, mu, np.inf))  # 0 beyond the rank
    alpha *= gram.weights[:, None]
    points = gram.kept if gram.kernel is None else gram.rows(slice(None))
    offset, grand_mean = column_means @ alpha, column_means @ shares
    return Projection(gram.kernel, points, alpha, offset, shares, grand_mean)
