"""Checks for chapter 4, on valid kernels."""

from typing import Any

import numpy as np
from numpy.random import Generator

from kpca_lib.feature_maps import polynomial_features
from kpca_lib.kernels import RBF, Cosine, Polynomial, Sigmoid

from ..checker import exercise
from ..judging import compare, require


def _is_semidefinite(K: Any) -> bool:
    kappa = np.linalg.eigvalsh(K)
    return bool(kappa.min() >= -1e-10 * np.abs(kappa).max())


@exercise(
    "4.1",
    "Look at the diagonal first: with one point and the weight 1, what must k(x, x) be?",
    "Exactly two are kernels, and you never need more than two points or two features.",
    "Expand cos(x − x′), and split the power of 2 into two factors.",
)
def five_candidates(rng: Generator, is_kernel: Any) -> None:
    x = np.linspace(-2, 2, 9)[:, None]
    candidates = {
        "Look again at x + x′. What squared length does it give to a negative number?": x + x.T,
        "Look again at cos(x − x′). A kernel may take negative values.": np.cos(x - x.T),
        "Look again at (x − x′)². No value is negative, but try two points.": (x - x.T) ** 2,
        "Look again at the power of 2. A kernel need not peak at x = x′.": 2 ** (x + x.T),
        "Look again at xx′ − 1. Subtracting a constant is not among the rules.": x * x.T - 1,
    }
    is_filled = len(is_kernel) == 5 and all(answer in (True, False) for answer in is_kernel)
    require(is_filled, "Give five answers, each True or False.")
    for answer, (message, K) in zip(is_kernel, candidates.items(), strict=True):
        require(answer == _is_semidefinite(K), message)


@exercise(
    "4.2",
    "Which of the rules multiplies a kernel by one factor for x and one for x′?",
    "The values k(x, x) are the diagonal of kernel(X, X), and Y has a diagonal of its own.",
)
def unit_length(rng: Generator, normalized: Any) -> None:
    kernel = Polynomial(degree=2)
    for rows in (4, 6):  # a square result first, where a slip gives wrong values and no error
        X, Y = rng.normal(size=(4, 2)), rng.normal(size=(rows, 2))
        K, right = kernel(X, Y), Cosine()(polynomial_features(X, 2), polynomial_features(Y, 2))
        slips = {"The square root is missing.": right**2 / K}
        if rows == len(X):
            own, cross = kernel.diagonal(X), np.diag(K)
            slips |= {
                "The diagonal of kernel(X, Y) does not hold k(x, x), since X is not Y.": K
                / np.sqrt(np.outer(cross, cross)),
                "The columns belong to Y, so they need the lengths of Y's points.": K
                / np.sqrt(np.outer(own, own)),
                "Each entry needs the length for its row and that for its column: use np.outer.": K
                / np.sqrt(own * kernel.diagonal(Y)),
            }
        compare("the matrix", normalized(kernel, X, Y), right, slips)


@exercise(
    "4.3",
    "The squared distance is k(1, 1) − 2 k(1, x′) + k(x′, x′).",
    "What does tanh approach as its argument grows? Can it ever get there?",
)
def sigmoid_limit(rng: Generator, limit: Any) -> None:
    gamma, c = rng.uniform(0.2, 1), rng.uniform(0.2, 1)
    K, w = Sigmoid(gamma, coef0=c)([[1.0], [1e6]]), np.array([1, -1])
    right = w @ K @ w
    slips = {
        "The sign is wrong: the two diagonal entries are added.": -right,
        "The value k(1, x′) is subtracted twice.": right + K[0, 1],
        "The term k(x′, x′) is missing.": right - K[1, 1],
    }
    compare("the limit", limit(gamma, c), right, slips)


@exercise(
    "4.4",
    "If each entry changes by at most δ, how far can an eigenvalue move? See the text at (4.5).",
    "Rounding to three decimals changes an entry by at most 0.0005.",
)
def false_alarms(rng: Generator, passes_within: Any) -> None:
    n, delta = 60, 0.0005
    X = rng.normal(size=(n, 2))
    X -= X.mean(axis=0)  # so that lowering every entry of XXᵀ moves an eigenvalue all the way
    require(
        not passes_within(Sigmoid(1, coef0=0)(X).round(3), delta),
        "The sigmoid passes your test. Compare the smallest eigenvalue with a negative bound.",
    )
    require(
        passes_within(RBF(0.1)(X).round(3), delta) or passes_within(X @ X.T - delta / n / 2, delta),
        "A rounded kernel fails your test. Allow eigenvalues a little below zero.",
    )
    require(
        passes_within(X @ X.T - 0.9 * delta, delta),
        "Your test is too strict. The errors of n entries in a row can add up.",
    )
    require(
        not passes_within(X @ X.T - 3 * delta, delta),
        "Your test is too generous. It passes an eigenvalue that errors of delta cannot explain.",
    )


@exercise(
    "4.5",
    "Use one feature for each of the stretches from 0 to 1, from 1 to 3 and from 3 to 7. "
    "Make it zero for a number that does not cover the stretch.",
    "A dot product should add up the lengths of the stretches that both numbers cover.",
    "For the Laplacian kernel, use |x − x′| = x + x′ − 2 min(x, x′).",
)
def minimum(rng: Generator, min_features: Any) -> None:
    ordered = np.sort(rng.uniform(0.5, 9, size=6))
    for a in (ordered, np.roll(ordered, 2)):
        Phi, right = np.asarray(min_features(a), dtype=float), np.minimum.outer(a, a)
        require(Phi.ndim == 2 and len(Phi) == len(a), "Return a table with a row for each number.")
        if np.allclose(Phi @ Phi.T, right):
            continue
        require(a is ordered, "That works for sorted numbers only. Keep the rows in their order.")
        require(
            not np.allclose(Phi.sum(axis=1), a), "A dot product squares each length: use roots."
        )
        is_turned = Phi.shape == right.shape and np.allclose(Phi.T @ Phi, right)
        require(not is_turned, "The table is transposed. Each number needs a row, not a column.")
        compare("the dot products of your features", Phi @ Phi.T, right)


@exercise(
    "4.6",
    "To refute the obvious repair, take weights that alternate between 1 and −1.",
    "Put each time on the face of a 24-hour clock, and use the rule of new inputs.",
)
def times_of_day(rng: Generator, clock: Any) -> None:
    hours = (np.arange(48) / 2 + rng.uniform(0, 0.5)) % 24
    K = np.asarray(clock(hours), dtype=float)
    require(K.shape == (48, 48), "Return a matrix with a row and a column for each time.")
    require(np.isfinite(K).all(), "There is a NaN or an infinity in the matrix.")
    require(
        np.allclose(K, K.T) and np.allclose(K, np.roll(K, 1, axis=(0, 1))),
        "Times that are equally far apart on the clock must be equally similar, across midnight "
        "too. A full turn is 24 hours.",
    )
    row = K[0, :25]  # from no time apart to 12 hours
    require(
        row[1] < row[0] and np.diff(row).max() <= 1e-12 * abs(row[0]),
        "The similarity must fall all the way from 0 to 12 hours apart.",
    )
    # A narrow bell has negative eigenvalues too small to compute, so it is known by its shape.
    is_bell = row[1] > 0 and np.allclose(
        row / row[0], (row[1] / row[0]) ** (np.arange(25) ** 2), rtol=1e-6, atol=1e-300
    )
    require(not is_bell, "That is the obvious repair, exp(−γD²), which is not a kernel.")
    require(_is_semidefinite(K), "Your matrix has a negative eigenvalue. Build it by the rules.")
