"""Checks for chapter 1, on linear PCA."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require, sign_along
from ..reference import make_rings, principal_axes


def _lifted_rings(s: float) -> Any:
    X, _ = make_rings((s, 3 * s), 12, noise=0, even=True)
    return np.column_stack([X, np.linalg.norm(X, axis=1) ** 2])


@exercise(
    "1.1",
    "The mean is (7, 4). Subtract it, and average the squares and products of what is left.",
    "Solve det(C − λI) = 0. The first row of Cv = λv then gives the ratio of the entries of v.",
    "By (1.7), the error is the eigenvalue that you left out.",
)
def three_points(rng: Generator, C: Any, axis: Any, scores: Any, error: Any) -> None:
    X = np.array([[0, 3], [9, 0], [12, 9]])
    (_, lost), V, Z = principal_axes(X)
    true_C, (first, second) = np.cov(X.T, bias=True), V.T
    slips = {
        "That divides by n − 1. This book divides by n.": np.cov(X.T),
        "Those are sums. Divide them by n.": 3 * true_C,
        "The points are not centered. Subtract their mean first.": X.T @ X / 3,
    }
    compare("C", C, true_C, slips, tolerance=0.01)
    slips = {"That is the second axis. The first has the larger eigenvalue.": second}
    with part("the axis"):
        if length := np.linalg.norm(filled(axis)):
            slips["The direction is right, but an axis must have length one."] = length * first
    compare("the axis", axis, first, slips, any_sign=True, tolerance=0.02)
    slips = {
        "Those are the scores of the raw points. Project the centered ones.": X @ first,
        "Those are the scores on PC2.": Z[:, 1],
    }
    compare("the scores", scores, Z[:, 0], slips, any_sign=True, tolerance=0.02)
    require(
        sign_along(axis, first) * sign_along(scores, Z[:, 0]) >= 0,
        "The axis may have either sign, but the scores must be the ones that your axis gives.",
    )
    slips = {
        "That is the variance kept, or the sum of the squared errors. Take their mean.": 3 * lost,
        "That is the mean over all six coordinates. Average over the three points.": lost / 2,
    }
    compare("the error", error, lost, slips, tolerance=0.01)


@exercise(
    "1.2",
    "Write each point as the mean plus a centered part, multiply out, and add over the points.",
    "eigh puts the largest eigenvalue last, and the eigenvectors are its columns.",
)
def not_centered(rng: Generator, uncentered_axis: Any) -> None:
    for n, d in [(20, 3), (9, 2), (12, 5)]:
        X = rng.normal(size=(n, d)) * [3, 1, 0.5, 2, 1][:d] + [1, 4, -2, 0, 1][:d]
        axes = np.linalg.svd(X)[2]
        slips = {
            "That is the true first axis. Here the mean must stay in.": principal_axes(X)[1][:, 0],
            "That has the smallest eigenvalue, which eigh lists first.": axes[-1],
            "That is the direction of the mean, which is only close. Solve for the eigenvector.": (
                X.mean(axis=0) / np.linalg.norm(X.mean(axis=0))
            ),
        }
        compare("the axis", uncentered_axis(X), axes[0], slips, any_sign=True)


@exercise(
    "1.3",
    "np.isin(digit, [first, second]) marks the rows to keep. Leave them in their order.",
    "Choose the rows first, and run pca on those. PC1 is column 0 of its scores.",
)
def one_pair(rng: Generator, pair_scores: Any) -> None:
    for n, step in [(50, 1), (37, -1)]:  # the smaller digit first, and then the larger
        digit = rng.permutation(np.arange(n) % 10)
        digits = rng.random((10, 64))[digit] * rng.uniform(0.5, 1, (n, 64))
        first, second = sorted(rng.choice(10, 2, replace=False).tolist())[::step]
        chosen = np.isin(digit, [first, second])
        _, V, Z = principal_axes(digits[chosen])
        by_digit = np.argsort(digit[chosen], kind="stable")
        slips = {
            "That axis was fitted to all ten digits. Choose the two before you run PCA.": (
                principal_axes(digits)[2][chosen, 0]
            ),
            "That is the axis, with one entry for each pixel. Return the scores.": V[:, 0],
            "The scores are right, but sorted by digit. Leave the rows in their order.": (
                Z[by_digit, 0]
            ),
        }
        found = pair_scores(digits, digit, first, second)
        compare("the scores", found, Z[:, 0], slips, any_sign=True)


@exercise(
    "1.4",
    "The outer point at angle θ has the score R cos θ. For which angles does that exceed 1?",
    "The whole inner ring is labeled correctly, and each ring holds half of the points.",
    "For the proof, differentiate in the threshold. The slope of arccos u is −1/√(1 − u²).",
)
def best_line(rng: Generator, line_accuracy: Any) -> None:
    for R in rng.uniform([2.5, 1.1, 10], [6, 1.5, 30]):
        X, ring = make_rings((1, R), 4000, noise=0, even=True)
        is_right = (X[:, 0] > 1) == ring
        right = is_right.mean()
        slips = {
            "That is the share of the outer ring alone. Count the inner ring too.": (
                is_right[ring == 1].mean()
            ),
            "The outer ring is half of the points, so its share counts half.": 2 * right - 1 / 2,
            "That counts the outer ring's arc on one side of the axis only.": right / 2 + 1 / 4,
            "Give a share between 0 and 1, not a percentage.": 100 * right,
        }
        compare("the accuracy", line_accuracy(R), right, slips, tolerance=0.002)


@exercise(
    "1.5",
    "The third coordinate is s² for half of the points, and 9s² for the other half.",
    "The first two coordinates have mean zero, and share the mean squared radius equally.",
    "The ranking changes where the third variance equals the first.",
)
def other_units(rng: Generator, lifted_variances: Any, critical: Any) -> None:
    for s in rng.uniform([0.5, 0.2, 1.1], [0.8, 0.35, 1.4]):
        lifted = _lifted_rings(s)
        right = lifted.var(axis=0)
        slips = {
            "The first two coordinates share the mean squared radius: half each.": (
                right * [2, 2, 1]
            ),
            "The third is a mean square. Subtract the mean height first.": (lifted**2).mean(axis=0),
            "The squared radius grows like s², so its variance grows like s⁴.": (
                right / [1, 1, s**2]
            ),
        }
        slips = {message: np.sort(values) for message, values in slips.items()}
        with part("the variances"):
            found = np.sort(np.ravel(filled(lifted_variances(s))))  # in any order
            compare("the variances", found, np.sort(right), slips, tolerance=0.004)
    tie = s * np.sqrt(right[0] / right[2])  # this ratio of variances falls like 1/s²
    compare("s", critical, tie, {"That is s². Take its root.": tie**2}, tolerance=0.02)


@exercise(
    "1.6",
    "In (1.5), the coefficient of v_j in a vector e is the dot product of e with v_j.",
    "Show that each w_j is between 0 and 1, and that they add up to q.",
    "With q units of weight, and at most one for each eigenvalue, where would you put them?",
)
def all_axes(rng: Generator, eigenvalue_weights: Any) -> None:
    for d, q in [(6, 3), (4, 2), (7, 5)]:
        E, V = (np.linalg.qr(rng.normal(size=(d, columns)))[0] for columns in (q, d))
        found = eigenvalue_weights(E, V)
        require(
            np.shape(found) != (q,), "Give one weight for each eigenvalue, not for each vector."
        )
        right = np.array([np.linalg.lstsq(E, v, rcond=None)[0] @ (v @ E) for v in V.T])
        slips = {
            "The coefficients enter (1.5) squared.": V.T @ E.sum(axis=1),
            "Square each coefficient before you add them.": (V.T @ E.sum(axis=1)) ** 2,
            "Those weights add up to 1. The variances are added, not averaged.": right / q,
        }
        compare("the weights", found, right, slips)
