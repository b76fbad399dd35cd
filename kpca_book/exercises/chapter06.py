"""Checks for chapter 6, on centering."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, sign_along
from ..reference import RBF, Linear, cdist, center_gram, center_rows, centered_eigenpairs


def _lopsided(rng: Generator, n: int) -> Any:
    return rng.gamma(2.0, size=(n, 2)) * [0.8, 0.4]


@exercise(
    "6.1",
    "The rows of K are (1, 2, 6), (2, 4, 12) and (6, 12, 36). Write their means in the margin.",
    "Every column of K_c is a multiple of one vector, so μ is the whole trace.",
    "Center the new point's row (5, 10, 30) with the column means of K, and dot it with α.",
)
def three_numbers(rng: Generator, mu: Any, alpha: Any, score: Any) -> None:
    numbers = np.array([[1], [2], [6]])
    (true_mu,), u = centered_eigenpairs(Linear()(numbers), 1)
    slips = {
        "That is the eigenvalue of K. Center the matrix first.": np.trace(Linear()(numbers)),
        "That is the variance μ/n. The eigenvalue of K_c is not divided by n.": true_mu / 3,
    }
    compare("μ", mu, true_mu, slips, tolerance=0.01)
    slips = {"That is the unit eigenvector u. Divide it by √μ.": u}
    compare("α", alpha, u / np.sqrt(true_mu), slips, any_sign=True, tolerance=0.03)
    sign = sign_along(alpha, u)
    right = (sign or 1) * (5 - numbers.mean())
    slips = {
        "The new point's row is not centered: the mean is still in its score.": np.sign(right) * 5,
        "α may have either sign, but the score must be the one that your α gives.": -right,
    }
    compare("the score", score, right, slips, any_sign=not sign, tolerance=0.01)


@exercise(
    "6.2",
    "The row means come from K_new, since each is an average over the training points.",
    "The column means and the grand mean belong to the model, so they come from K.",
)
def new_rows(rng: Generator, center_new: Any) -> None:
    X, new = _lopsided(rng, 12), _lopsided(rng, 5) + 0.5
    K, K_new = RBF(0.5)(X), RBF(0.5)(new, X)
    right, means = center_rows(K_new, K.mean(axis=0)), K.mean(axis=0)
    slips = {
        "Your rows are centered with the batch's own column means, not the training set's.": (
            center_rows(K_new, K_new.mean(axis=0))
        ),
        "The grand mean is missing. It has been subtracted twice, so add it back.": right
        - K.mean(),
        "The grand mean must be that of K, not of K_new.": right - K.mean() + K_new.mean(),
        "The row means are missing.": right + K_new.mean(axis=1, keepdims=True),
        "The column means are missing.": right + means,
    }
    compare("the centered rows", center_new(K_new, K), right, slips)


@exercise(
    "6.3",
    "Put the matrix f1ᵀ + 1fᵀ between two copies of H.",
    "Entry (i, l) of −D₂/2 is K_il − K_ii/2 − K_ll/2. Which function f is that?",
)
def from_distances(rng: Generator, gram_from_distances: Any) -> None:
    X = _lopsided(rng, 9)
    D2, right = cdist(X, X, "sqeuclidean"), center_gram(Linear()(X))
    slips = {
        "The sign is wrong: a large distance must give a low similarity.": -right,
        "The factor 1/2 is missing.": 2 * right,
        "That is a kernel with the right distances, but it is not centered yet.": -D2 / 2,
        "The distances are squared already.": center_gram(-(D2**2) / 2),
        "Only one side is centered. There is an H on each.": -(D2 - D2.mean(axis=0)) / 2,
    }
    compare("K_c", gram_from_distances(D2), right, slips)


@exercise(
    "6.4",
    "The point's row of kernel values is all zeros. Its centered row is not.",
    "Center a row of zeros with the column means, and multiply by α.",
)
def far_away(rng: Generator, far_scores: Any) -> None:
    X = _lopsided(rng, 30)
    K, K_far = RBF(0.5)(X), RBF(0.5)([[1e3, 1e3]], X)
    mu, U = centered_eigenpairs(K, int(rng.integers(2, 6)))
    alpha = U / np.sqrt(mu)
    right = center_rows(K_far, K.mean(axis=0))[0] @ alpha
    slips = {
        "Zero is the score of the mean. A distant point is not at the mean.": 0 * right,
        "The column means are subtracted, not added.": -right,
    }
    compare("the scores", far_scores(K.mean(axis=0), alpha), right, slips)


@exercise(
    "6.5",
    "eigh returns eigenvalues in ascending order, so the first component is the last column.",
    "For the explanation: if all the column means were equal, what would K do to the vector 1?",
)
def dropping_the_first(rng: Generator, agreement: Any) -> None:
    for _ in range(4):  # so that both signs turn up, whichever eigh prefers
        K = RBF(1.0)(_lopsided(rng, int(rng.integers(20, 30))))
        overlaps = np.abs(np.linalg.eigh(K)[1].T @ centered_eigenpairs(K, 1)[1])
        slips = {
            "That uses the first eigenvector of K, which the shortcut throws away.": overlaps[-1],
            "An eigenvector's sign is arbitrary, so take the absolute value.": -overlaps[-2],
        }
        compare("the agreement", agreement(K), overlaps[-2], slips)
