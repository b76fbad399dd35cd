"""Checks for chapter 4, on valid kernels."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require
from ..reference import RBF, Cosine, Polynomial, Sigmoid, polynomial_features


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
    form = "Give five answers, each True or False."
    require(len(is_kernel) == 5, form)
    places = ["first", "second", "third", "fourth", "fifth"]
    for place, answer, (message, K) in zip(places, is_kernel, candidates.items(), strict=True):
        with part(f"the {place}"):
            require(filled(answer) in (True, False), form)
            require(answer == _is_semidefinite(K), message)


@exercise(
    "4.2",
    "Which of the rules multiplies a kernel by one factor for x and one for x′?",
    "The values k(x, x) are the diagonal of kernel(X, X), and Y has a diagonal of its own.",
)
def unit_length(rng: Generator, normalized: Any) -> None:
    # A square result first, where a slip gives wrong values and no error.
    for n, rows, d, degree in [(4, 4, 2, 2), (5, 7, 3, 3), (6, 3, 4, 1)]:
        X, Y, c = rng.normal(size=(n, d)), rng.normal(size=(rows, d)), rng.uniform(0.5, 1)
        kernel = Polynomial(degree, coef0=c)
        features = (polynomial_features(points, degree, coef0=c) for points in (X, Y))
        K, right = kernel(X, Y), Cosine()(*features)
        slips = {"The square root is missing.": right**2 / K}
        if rows == n:
            own, cross = np.diag(kernel(X)), np.diag(K)
            slips |= {
                "The diagonal of kernel(X, Y) does not hold k(x, x), since X is not Y.": K
                / np.sqrt(np.outer(cross, cross)),
                "The columns belong to Y, so they need the lengths of Y's points.": K
                / np.sqrt(np.outer(own, own)),
                "Each entry needs the length for its row and that for its column: use np.outer.": K
                / np.sqrt(own * np.diag(kernel(Y))),
            }
        compare("the matrix", normalized(kernel, X, Y), right, slips)


@exercise(
    "4.3",
    "The squared distance is k(1, 1) − 2 k(1, x′) + k(x′, x′).",
    "What does tanh approach as its argument grows? Can it ever get there?",
)
def sigmoid_limit(rng: Generator, limit: Any) -> None:
    for gamma, c in rng.uniform([[0.2, 0.2], [1.2, -4.0]], [[1.0, 1.0], [2.0, -2.5]]):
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
    X = rng.normal(size=(60, 2))
    require(
        not passes_within(Sigmoid(1, coef0=0)(X).round(3), 0.0005),
        "The sigmoid passes your test. Compare the smallest eigenvalue with a negative bound.",
    )
    require(
        passes_within(RBF(0.1)(X).round(3), 0.0005) or passes_within(RBF(0.1)(X) - 1e-9, 0.0005),
        "A rounded kernel fails your test. Allow eigenvalues a little below zero.",
    )
    require(
        passes_within(RBF(0.1)(X) + np.eye(len(X)), 0.0005),
        "A matrix whose eigenvalues are all positive fails your test. Only negative ones count.",
    )
    for n, delta, scale in [(60, 0.0005, 1), (8, 0.05, 10), (25, 1e-6, 0.1)]:
        # Centered, so that lowering every entry of K moves an eigenvalue all the way.
        points = scale * (X[:n] - X[:n].mean(axis=0))
        K, case = points @ points.T, f"for {n} points and delta = {delta:g}"
        require(
            passes_within(K - 0.9 * delta, delta),
            f"Your test is too strict {case}. The errors of n entries in a row can add up.",
        )
        require(
            not passes_within(K - 1.2 * delta, delta),
            f"Your test is too generous {case}. It passes an eigenvalue that such errors "
            "cannot explain.",
        )


@exercise(
    "4.5",
    "Use one feature for each of the stretches from 0 to 1, from 1 to 3 and from 3 to 7. "
    "Make it zero for a number that does not cover the stretch.",
    "A dot product should add up the lengths of the stretches that both numbers cover.",
    "For the Laplacian kernel, use |x − x′| = x + x′ − 2 min(x, x′).",
)
def minimum(rng: Generator, min_features: Any) -> None:
    ordered = np.sort(rng.uniform(0.5, 9, size=rng.integers(5, 9)))
    for a in (ordered, np.roll(ordered, 2), np.array([1, 3, 7]), rng.uniform(0.01, 1, size=10)):
        Phi, right = np.asarray(min_features(a), dtype=float), np.minimum.outer(a, a)
        require(Phi.ndim == 2 and len(Phi) == len(a), "Return a table with a row for each number.")
        if np.allclose(Phi @ Phi.T, right):
            continue
        is_sorted = np.all(np.diff(a) > 0)
        require(is_sorted, "That works for sorted numbers only. Keep the rows in their order.")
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
    some = rng.permutation(48)[: rng.integers(5, 12)]
    found = np.asarray(clock(hours[some]), dtype=float)
    require(
        found.shape == (len(some), len(some)) and np.allclose(found, K[np.ix_(some, some)]),
        "An entry must depend on its two times alone. They may come in any number and order.",
    )
