"""The certified solver: grow K ≈ FFᵀ until what is left over cannot matter (chapter 14)."""

from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.utils import check_random_state
from tqdm import trange

from .._blocks import Table, row_blocks
from .._input import USE_LESS, Array, Points, Request, take
from .._saving import record
from ..projection import Projection
from ..spectrum import column_signs, count_components, keep_largest
from .dense import Solution, unit_axes
from .gram import Gram
from .lanczos import lanczos_size
from .landmarks import Landmarks, require_valid
from .linear import SCATTER_COPIES, Moments

_WAY_OUT = "eigen_solver='low_rank' needs a valid kernel; use 'lanczos' or 'dense'."


def solve_low_rank(gram: Gram, request: Request, model: Any, worthwhile: float = 0) -> Any:
    """E = K − FFᵀ is positive semidefinite, so 0 ≤ μ_j(K_c) − μ_j(F_cF_cᵀ) ≤ trace E."""
    if gram.sample is not None:
        require_valid(gram.sample, gram.precision, _WAY_OUT)
    if not (found := _certified_pivots(gram, request, model, worthwhile)):
        return None
    pivots, moments = found
    mu, V = np.linalg.eigh(moments.scatter)  # F_cᵀF_c has the nonzero eigenvalues of F_cF_cᵀ
    mu, V = keep_largest(mu, V, request, moments.centered_trace, gram.floor)
    mean, numbers = moments.mean, Table(np.arange(len(gram.weights))[:, None])
    near = pivots.projection(np.column_stack([V, mean]), mean)  # the last score is φ(x)·φ̄ − ‖φ̄‖²
    Z = numbers.map_rows(near.scores, len(mean), len(mu) + 1)
    signs = column_signs(Z[:, :-1], gram.tolerance)
    U = Z[:, :-1] * (signs / np.sqrt(np.where(mu > 0, mu, np.inf)))
    column_means = Z[:, -1] + mean @ mean
    axes = unit_axes(gram, mu, U, column_means)
    if gram.kernel is not None:
        S = replace(pivots, kernel=gram.kernel, points=gram.rows(pivots.points[:, 0]))
        S.negligible = 1000 * max(moments.missed / moments.n, S.negligible)
        axes = PivotProjection(**vars(S.projection(V * signs, mean)), pivots=S, exact=axes)
    return Solution("low_rank", mu, U, column_means, axes, 0, moments.missed + gram.floor)


def _certified_pivots(gram: Gram, request: Request, model: Any, worthwhile: float) -> Any:
    """Pivots are added on random subsets, which grow whenever one passes, until all rows do."""
    n, w, rng = len(gram.weights), gram.weights, check_random_state(model.random_state)
    most = int(np.sqrt(model.max_memory_gb * 1e9 / 8 / SCATTER_COPIES))
    kernel = SimpleNamespace(precision=gram.precision)  # on row numbers, which suit any points
    kernel.matrix = lambda i, j: gram.block(i[:, 0], j[:, 0])
    kernel.squared_lengths = lambda i: gram.diagonal[i[:, 0]]
    pivots = Landmarks.among(kernel, rng.choice(n, (48, 1)), gram.precision * gram.diagonal.max())
    left, size, stalls, has_hope = gram.diagonal.copy(), 400, 0, n <= most or worthwhile > 0

    def on_block(i: Any, weights: Array) -> Moments:
        F, left[i[:, 0]], _ = pivots.features(i)  # each row's latest leftover
        return Moments.of(F, weights, float(weights @ left[i[:, 0]]))

    for _ in trange(n + 20, desc="rounds of pivots", total=0, disable=not model.progress):
        size, rows, v = max(size, 3 * (rank := len(pivots.inverse))), np.arange(n), w
        if 6 * size < n:  # draw more often where much was left, and weigh those rows less
            p = w * (left + left.mean() + 1e-200)
            v = (w / p)[rows := rng.choice(n, size, p=p / p.sum())] * p.sum() / size
        moments = Table(rows[:, None], v).total(on_block, rank)
        mu = np.linalg.eigvalsh(moments.scatter)[::-1]
        q = count_components(mu, request, moments.centered_trace, gram.floor)
        smallest = mu[q - 1] if request and 0 < q <= rank else 0  # so far, too low
        # How many times too large the bound is. A subset must pass with room to spare.
        target = max(gram.tolerance * smallest, gram.floor, 1e-300) / (1 if len(rows) == n else 3)
        excess, forecast = moments.missed / target, rank
        if excess > 1:  # the rank that it takes, if the bound keeps falling as it has
            forecast += rank * np.log(excess) / np.log(1e-9 + moments.kernel_trace / moments.missed)
        if worthwhile and forecast > min(worthwhile, most):  # another solver will be quicker
            return None
        if forecast > most / 3 and not has_hope:  # but a flat spectrum can end abruptly
            trial, small = rng.choice(n, (most // 3 + 1, 1), False), 1e-3 * mu[0] / moments.n
            has_hope = len(Landmarks.among(kernel, trial, small).inverse) < 0.9 * len(trial)
        if rank > most or (forecast > most / 3 and not has_hope):
            raise ValueError(
                f"Kernel PCA on {n:,} points seems to need a rank of at least {most:,}, and "
                f"max_memory_gb is {model.max_memory_gb:g}. Lanczos would need about "
                f"{8e-9 * lanczos_size(n, q):.3g} GB of memory. Raise it, {USE_LESS}."
            )
        grown = pivots
        if excess > 1 and stalls < 5:  # draw candidates in proportion to their leftovers
            drawn = rows[np.argsort(-v * left[rows] / rng.exponential(size=len(rows)))[: rank + 99]]
            grown = pivots.grown(drawn[:, None], left[drawn].mean() / excess, 3 * rank // 2 + 48)
        if grown is pivots and len(rows) == n:
            break
        added = len(grown.inverse) - rank
        stalls += grown is not pivots and added <= 0  # it only swapped some
        is_spent = grown is pivots or (added < rank / 8 and excess > 30)  # a subset has no more
        pivots, size = grown, 400 if len(rows) == n else 8 * size if is_spent else size
    if w @ left > 2 * target + 1e4 * gram.floor:  # only what lies below zero can stay so large
        raise ValueError(f"The kernel seems not positive semidefinite on these points. {_WAY_OUT}")
    return pivots, moments


@record("pivot projection")
class PivotProjection(Projection):
    """A new point that the pivots explain needs only those, and not its n kernel values."""

    pivots: Landmarks
    exact: Projection  # for the other points

    def scores_and_overlaps(self, X: Points) -> tuple[Array, Array]:
        Z, overlaps = super().scores_and_overlaps(X)
        far = np.flatnonzero(self.pivots.features(X)[2])
        for part in row_blocks(len(far), len(self.exact.coefficients)):
            Z[far[part]], overlaps[far[part]] = self.exact.scores_and_overlaps(take(X, far[part]))
        return Z, overlaps
