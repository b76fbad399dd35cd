"""Checks for chapter 21, on the spectral relatives of kernel PCA."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.linalg import eigh
from scipy.spatial.distance import cdist
from scipy.stats import f_oneway

from kpca_lib.feature_maps import polynomial_features
from kpca_lib.kernels import RBF, Polynomial

from ..checker import exercise
from ..judging import compare


def _unequal_groups(rng: Generator) -> Any:
    return rng.permutation(np.repeat([0, 1, 2], [7, 4, 3]))


@exercise(
    "21.1",
    "L_g adds up a whole block of K: the diagonal too, and every other link in both directions.",
    "A point of a clump has degree 7, and a point of the pair has degree 2.",
)
def clumps_and_pair(rng: Generator, pair_off: Any, clump_off: Any) -> None:
    for what, answer, right, no_diagonal in [
        ("the rewards with the pair split off", pair_off, (9.0, 2.0), 7),
        ("the rewards with a clump split off", clump_off, (11.0, 278 / 161), 9),
    ]:
        per_point, shares = answer
        slips = {
            "The diagonal of K counts too: each point has a link with itself.": no_diagonal,
            "The links per point come first, and the shares second.": right[1],
        }
        compare(f"the first of {what}", per_point, right[0], slips, tolerance=0.005)
        slips = {"That is the normalized cut. Add up the shares that stay inside.": 2 - right[1]}
        compare(f"the second of {what}", shares, right[1], slips, tolerance=0.005)


@exercise(
    "21.2",
    "Multiply out ‖φ(x_i) − m_g‖² into three terms.",
    "φ(x_i)·m_g is a mean over part of row i of K, and ‖m_g‖² is the mean of a block.",
)
def without_scores(rng: Generator, to_means: Any) -> None:
    X, groups = rng.normal(size=(14, 2)), _unequal_groups(rng)
    Phi = polynomial_features(X, degree=2)
    means = np.array([Phi[groups == g].mean(axis=0) for g in range(3)])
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
    K = RBF(0.5)(rng.gamma(2.0, size=(15, 2)))
    nu, F = eigh(K, np.diag(K.sum(axis=1)))
    nu, F = nu[:-4:-1], F[:, :-4:-1]
    rows = rng.choice(15, size=6, replace=False)  # training points must keep their coordinates
    slips = {
        "Averaging shrinks each column by its eigenvalue. Divide by ν.": F[rows] * nu,
        "Divide by ν, where you have multiplied.": F[rows] * nu**2,
        "Each row of K_new must be divided by its own sum.": F[rows] * K.sum(axis=1)[rows, None],
    }
    compare("the coordinates", extend(K[rows], nu, F), F[rows], slips)


@exercise(
    "21.5",
    "Replace each value by the mean of its group. Within is the sum of the squared changes.",
    "Between is the total scatter minus within. The values need not have mean zero.",
)
def between_over_within(rng: Generator, fisher_ratio: Any) -> None:
    groups = _unequal_groups(rng)
    values = rng.normal(size=14) + 2 * groups + 1
    parts = [values[groups == g] for g in range(3)]
    right = f_oneway(*parts).statistic * 2 / 11  # the F statistic divides each by its freedom
    within = 14 * values.var() / (1 + right)
    slips = {
        "That is between over the total. Divide by the scatter within.": right / (1 + right),
        "That is within over between. Turn it over.": 1 / right,
        "Between is measured from the overall mean, which is not zero here.": (
            right + 14 * values.mean() ** 2 / within
        ),
        "In between, each group's mean counts once for each of its members.": (
            sum((part.mean() - values.mean()) ** 2 for part in parts) / within
        ),
    }
    compare("the ratio", fisher_ratio(values, groups), right, slips)
