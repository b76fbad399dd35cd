"""Checks for chapter 21, on the spectral relatives of kernel PCA."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, Polynomial, cdist, polynomial_features


def _unequal_groups(rng: Generator, count: int) -> Any:
    sizes = rng.choice(np.arange(2, 9), count, replace=False)
    return rng.permutation(np.repeat(np.arange(count), sizes))


@exercise(
    "21.1",
    "L_g adds up a whole block of K: the diagonal too, and every other link in both directions.",
    "A point of a clump has degree 7, and a point of the pair has degree 2.",
)
def clumps_and_pair(rng: Generator, pair_off: Any, clump_off: Any) -> None:
    for what, answer, right, no_diagonal in [
        ("with the pair split off", pair_off, (9.0, 2.0), 7),
        ("with a clump split off", clump_off, (11.0, 278 / 161), 9),
    ]:
        per_point, shares = (..., ...) if answer is ... else answer
        slips = {
            "The diagonal of K counts too: each point has a link with itself.": no_diagonal,
            "The links per point come first, and the shares second.": right[1],
        }
        compare(f"the links per point {what}", per_point, right[0], slips, tolerance=0.005)
        slips = {"That is the normalized cut. Add up the shares that stay inside.": 2 - right[1]}
        compare(f"the shares {what}", shares, right[1], slips, tolerance=0.02)


@exercise(
    "21.2",
    "Multiply out ‖φ(x_i) − m_g‖² into three terms.",
    "φ(x_i)·m_g is a mean over part of row i of K, and ‖m_g‖² is the mean of a block.",
)
def without_scores(rng: Generator, to_means: Any) -> None:
    for count in (3, 2, 5):
        groups = _unequal_groups(rng, count)
        X = rng.normal(0.3, size=(len(groups), 2))
        Phi = polynomial_features(X, degree=2)
        means = np.array([Phi[groups == g].mean(axis=0) for g in range(count)])
        right = cdist(Phi, means, "sqeuclidean")
        own = np.sum(Phi**2, axis=1, keepdims=True)
        slips = {
            "The squared length of the group's mean is missing.": right - np.sum(means**2, axis=1),
            "The point's own term K_ii is missing.": right - own,
            "K_ii is 1 for the RBF kernel only. Read it from the diagonal.": right - own + 1,
            "The middle term needs a factor 2.": right + Phi @ means.T,
            "Those are the distances. Leave them squared.": np.sqrt(right),
        }
        compare("the squared distances", to_means(Polynomial(degree=2)(X), groups), right, slips)


@exercise(
    "21.4",
    "f_i is a weighted average of f over the training points, divided by ν.",
    "A new point's weights are its row of kernel values, divided by that row's own sum.",
)
def new_points(rng: Generator, extend: Any) -> None:
    for q in (3, 2, 4):
        X, new = (rng.gamma(2.0, size=(rng.integers(*n), 2)) for n in [(12, 20), (5, 9)])
        K, K_new = RBF(0.3)(X), RBF(0.3)(new, X)
        root = np.sqrt(K.sum(axis=1, keepdims=True))
        nu, U = np.linalg.eigh(K / root / root.T)
        nu, F = nu[::-1][:q], U[:, ::-1][:, :q] / root
        right = np.array([np.average(F, axis=0, weights=row) for row in K_new]) / nu
        slips = {
            "Averaging shrinks each column by its eigenvalue. Divide by ν.": right * nu,
            "Divide by ν, where you have multiplied.": right * nu**2,
            "Each row of K_new must be divided by its own sum.": right * K_new.sum(axis=1)[:, None],
            "That copies the nearest training point. Average over all.": F[K_new.argmax(axis=1)],
        }
        compare("the coordinates", extend(K_new, nu, F), right, slips)


@exercise(
    "21.5",
    "Replace each value by the mean of its group. Within is the sum of the squared changes.",
    "Between is the total scatter minus within. The values need not have mean zero.",
)
def between_over_within(rng: Generator, fisher_ratio: Any) -> None:
    for count in (3, 2, 5):
        groups = _unequal_groups(rng, count)
        values = rng.normal(size=len(groups)) + 2 * groups + 1
        means = np.array([values[groups == g].mean() for g in range(count)])
        within = np.sum((values - means[groups]) ** 2)
        right = np.sum((means[groups] - values.mean()) ** 2) / within
        slips = {
            "That is between over the total. Divide by the scatter within.": right / (1 + right),
            "That is within over between. Turn it over.": 1 / right,
            "Between is measured from the overall mean, which is not zero here.": (
                np.sum(means[groups] ** 2) / within
            ),
            "In between, each group's mean counts once for each of its members.": (
                np.sum((means - values.mean()) ** 2) / within
            ),
        }
        compare("the ratio", fisher_ratio(values, groups), right, slips)
