"""Checks for chapter 3, on the RBF kernel."""

from itertools import count
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import brentq
from sklearn.preprocessing import StandardScaler

from kpca_lib.feature_maps import taylor_features
from kpca_lib.kernels import RBF

from ..checker import exercise
from ..judging import compare


@exercise(
    "3.1",
    "At distance r the similarity is exp(−r²/(2σ²)). Set it to 1/2, and take logarithms.",
    "The kernel sees only γ times the squared distance. What happens to that in centimeters?",
)
def other_units(rng: Generator, widths: Any, gamma: Any) -> None:
    half = brentq(lambda r: RBF(0.5)([[0]], [[r]])[0, 0] - 0.5, 0, 3)
    slips = {
        "That is the squared distance. Take its root.": half**2,
        "The exponent has 2σ² below the line, and you have lost the 2.": half / np.sqrt(2),
    }
    compare("the number of widths", widths, half, slips, tolerance=0.02)
    slips = {
        "Distances grow 100 times, but γ multiplies their squares.": 1 / 400,
        "The distances become larger numbers, so γ must become smaller.": 2500,
    }
    compare("γ", gamma, 1 / 40_000, slips, tolerance=0.01)


@exercise(
    "3.2",
    "Each column has its own mean and standard deviation, so use axis=0.",
    "Both come from train. Only the rows that you shift and divide come from new.",
)
def standardizing(rng: Generator, standardize: Any) -> None:
    train, new = (rng.gamma(shape, size=(n, 3)) * [0.1, 3, 200] for shape, n in [(2, 400), (4, 6)])
    scaler = StandardScaler().fit(train)
    right, centered = scaler.transform(new), new - scaler.mean_
    slips = {
        "The new rows are standardized with their own means and spreads, not those of train.": (
            StandardScaler().fit_transform(new)
        ),
        "Divide by the standard deviation, not by the variance.": centered / scaler.var_,
        "The columns are centered, but not divided by their spreads.": centered,
        "The means are not subtracted.": new / scaler.scale_,
        "One mean and one spread serve the whole table. Each column needs its own.": (
            (new - train.mean()) / train.std()
        ),
    }
    # The tolerance admits a standard deviation with n − 1 in place of n.
    compare("the standardized rows", standardize(new, train), right, slips, tolerance=0.005)


@exercise(
    "3.3",
    "The worst entry of K pairs the point farthest from the origin with itself.",
    "Raise M until poisson.sf(M, rho) is within the tolerance, with that point's ρ from (3.8).",
)
def cutoff(rng: Generator, smallest_cutoff: Any) -> None:
    gamma, tolerance = rng.uniform(0.4, 0.5), 10 ** rng.uniform(-4, -3)
    points = np.vstack([rng.uniform(-0.5, 0.5, (6, 2)), [2.4, -2.1]])
    R = np.linalg.norm(points[-1])

    def by_trying(table: Any, gamma: float) -> int:
        K, maps = RBF(gamma)(table), (taylor_features(table, gamma, M) for M in count())
        return next(M for M, Phi in enumerate(maps) if np.abs(K - Phi @ Phi.T).max() <= tolerance)

    right, typical = by_trying(points, gamma), np.sqrt((points**2).sum(axis=1).mean())
    slips = {
        "One too many: M is the highest degree kept, and degrees start at 0.": right + 1,
        "One too few: that is the last cut-off whose error is too large.": right - 1,
        "The factor 2 in ρ = 2γR² is missing.": by_trying(points, gamma / 2),
        "The distance R must be squared in ρ.": by_trying(points, gamma / R),
        "The worst error belongs to the farthest point, not to an average one.": (
            by_trying([[typical]], gamma)
        ),
    }
    compare("the cut-off", smallest_cutoff(points, gamma, tolerance), right, slips)


@exercise(
    "3.4",
    "The function is 1 for equal points, so (2.7) takes the form (3.6).",
    "Compare the direct way from the first image to the third with the way through the second.",
)
def no_kernel(rng: Generator, short: Any, long: Any) -> None:
    def apart(exponent: float) -> Any:
        similarity = np.exp(-exponent)
        first, second = np.linalg.cholesky([[1, similarity], [similarity, 1]])
        return np.linalg.norm(first - second)

    for name, found, step in [("the short distance", short, 0.25), ("the long one", long, 0.5)]:
        slips = {
            "Formula (2.7) gives the squared distance. Take its root.": apart(step**3) ** 2,
            "That is for the RBF kernel. Here the power is 3.": apart(step**2),
            "That is the similarity. Put it into (2.7).": np.exp(-(step**3)),
        }
        compare(name, found, apart(step**3), slips, tolerance=0.03)


@exercise(
    "3.5",
    "Put the first two terms of (3.3), with t = −γδ², into (3.6).",
    "Every small step is stretched by the same factor, and the interval has length 2.",
)
def length_of_the_curve(rng: Generator, curve_length: Any) -> None:
    gamma = rng.uniform(3, 5)
    Phi = taylor_features(np.linspace(-1, 1, 500)[:, None], gamma, max_degree=50)
    right = np.linalg.norm(np.diff(Phi, axis=0), axis=1).sum()
    slips = {
        "That is the stretch of a unit length. The interval has length 2.": right / 2,
        "The factor 2 of (3.6) is missing under the root.": right / np.sqrt(2),
        "Formula (3.6) gives the squared distance. Take its root.": right**2 / 2,
        "That is the straight distance between the ends.": np.linalg.norm(Phi[0] - Phi[-1]),
    }
    compare("the length", curve_length(gamma), right, slips, tolerance=1e-3)


@exercise(
    "3.6",
    "It is enough that Kw = 0 only for w = 0. Write wᵀKw as the squared length of ψ.",
    "The dot product of ψ with image i is entry i of Kw.",
    "A distance from the plane is a dot product with the unit vector ψ/‖ψ‖.",
)
def any_labels(rng: Generator, margin: Any) -> None:
    points, y = np.linspace(-1, 1, 5) + rng.uniform(-0.1, 0.1, 5), np.array([1.0, -1, -1, 1, -1])
    Phi = taylor_features(points[:, None], gamma=2, max_degree=40)
    psi = np.linalg.lstsq(Phi, y, rcond=None)[0]
    right, w = 1 / np.linalg.norm(psi), np.linalg.lstsq(Phi.T, psi, rcond=None)[0]
    slips = {
        "That is the squared distance. Take its root.": right**2,
        "That is the length of ψ. Divide by it.": 1 / right,
        "The length of ψ is not that of w, since the images are not perpendicular.": (
            1 / np.linalg.norm(w)
        ),
    }
    compare("the margin", margin(RBF(2)(points[:, None]), y), right, slips)
