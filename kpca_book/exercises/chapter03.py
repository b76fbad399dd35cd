"""Checks for chapter 3, on the RBF kernel."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, taylor_features


def _cutoff_by_trying(points: Any, gamma: float, tolerance: float) -> int:
    """Take term after term of (3.7) away from K, until no entry is left above the tolerance."""
    envelope = np.exp(-gamma * (points**2).sum(axis=1))
    M, term = 0, np.outer(envelope, envelope)
    error = RBF(gamma)(points) - term
    while np.abs(error).max() > tolerance:
        M += 1
        term *= 2 * gamma * (points @ points.T) / M
        error -= term
    return M


@exercise(
    "3.1",
    "At distance r the similarity is exp(−r²/(2σ²)). Set it to 1/2, and take logarithms.",
    "The kernel sees only γ times the squared distance. What happens to that in centimeters?",
)
def other_units(rng: Generator, widths: Any, gamma: Any) -> None:
    r = np.linspace(3, 0, 301)  # in widths, since γ = 1/2 makes σ = 1
    half = np.interp(0.5, RBF(0.5)([[0]], r[:, None])[0], r)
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
    for n, rows, d in [(400, 6, 3), (300, 11, 5), (500, 4, 2)]:
        units = [0.1, 200, 3, 1, 40][:d]
        train, new = rng.gamma(2, size=(n, d)) * units, rng.gamma(4, size=(rows, d)) * units
        centered, spread = new - train.mean(axis=0), np.sqrt(np.diag(np.cov(train.T, bias=True)))
        slips = {
            "The new rows are standardized with their own means and spreads, not those of train.": (
                (new - new.mean(axis=0)) / new.std(axis=0)
            ),
            "Divide by the standard deviation, not by the variance.": centered / spread**2,
            "The columns are centered, but not divided by their spreads.": centered,
            "The means are not subtracted.": new / spread,
            "One mean and one spread serve the whole table. Each column needs its own.": (
                (new - train.mean()) / train.std()
            ),
        }
        # The tolerance admits a standard deviation with n − 1 in place of n.
        found = standardize(new, train)
        compare("the standardized rows", found, centered / spread, slips, tolerance=0.005)


@exercise(
    "3.3",
    "The worst entry of K pairs the point farthest from the origin with itself.",
    "Start from 1, and subtract that point's shares (3.8) until the rest is within the tolerance.",
)
def cutoff(rng: Generator, smallest_cutoff: Any) -> None:
    for d, R, tolerance in [(2, 3.2, 3e-4), (5, 2.5, 1e-7), (3, 4, 0.03), (1, 0.1, 0.05)]:
        gamma, direction = rng.uniform(0.4, 0.7), -rng.uniform(1, 2, d)
        # Other points reach almost as far, each along one coordinate.
        far = np.vstack([direction / np.linalg.norm(direction), 0.9 * np.eye(d)])
        points = R * rng.permutation(np.vstack([far, rng.uniform(-0.1, 0.1, (20, d))]))
        right = _cutoff_by_trying(points, gamma, tolerance)
        tables = {
            "The factor 2 in ρ = 2γR² is missing.": points / np.sqrt(2),
            "The distance R must be squared in ρ.": points / np.sqrt(R),
            "The worst error belongs to the farthest point, not to an average one.": (
                np.sqrt((points**2).mean(axis=0, keepdims=True))
            ),
            "That is for a corner of the box around the points. Take the farthest point itself.": (
                np.abs(points).max(axis=0, keepdims=True)
            ),
        }
        slips = {
            "One too many: M is the highest degree kept, and degrees start at 0.": right + 1,
            "One too few: that is the last cut-off whose error is too large.": right - 1,
        } | {text: _cutoff_by_trying(table, gamma, tolerance) for text, table in tables.items()}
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

    for name, found, step in [("short", short, 0.25), ("long", long, 0.5)]:
        slips = {
            "Formula (2.7) gives the squared distance. Take its root.": apart(step**3) ** 2,
            "That is for the RBF kernel. Here the power is 3.": apart(step**2),
            "That is the similarity. Put it into (2.7).": np.exp(-(step**3)),
        }
        compare(f"the {name} distance", found, apart(step**3), slips, tolerance=0.03)


@exercise(
    "3.5",
    "Put the first two terms of (3.3), with t = −γδ², into (3.6).",
    "Every small step is stretched by the same factor, and the interval has length 2.",
)
def length_of_the_curve(rng: Generator, curve_length: Any) -> None:
    for gamma in rng.uniform([3, 0.1, 20], [5, 0.5, 22]):
        Phi = taylor_features(
            np.linspace(-1, 1, 400)[:, None], gamma, max_degree=int(20 + 4 * gamma)
        )
        right = np.linalg.norm(np.diff(Phi, axis=0), axis=1).sum()
        slips = {
            "That is the stretch of a unit length. The interval has length 2.": right / 2,
            "The factor 2 of (3.6) is missing under the root.": right / np.sqrt(2),
            "Formula (3.6) gives the squared distance. Take its root.": right**2 / 2,
            "That is the straight distance between the ends.": np.linalg.norm(Phi[0] - Phi[-1]),
        }
        compare("the length", curve_length(gamma), right, slips, tolerance=0.005)


@exercise(
    "3.6",
    "It is enough that Kw = 0 only for w = 0. Write wᵀKw as the squared length of ψ.",
    "The dot product of ψ with image i is entry i of Kw.",
    "A distance from the plane is a dot product with the unit vector ψ/‖ψ‖.",
)
def any_labels(rng: Generator, margin: Any) -> None:
    for n, gamma in [(5, 2), (3, 0.5), (7, 4)]:
        points = np.linspace(-1, 1, n) + rng.uniform(-0.1, 0.1, n)
        y = rng.permutation(np.where(np.arange(n) < 2, 1.0, -1.0))
        Phi = taylor_features(points[:, None], gamma, max_degree=45)
        psi = np.linalg.lstsq(Phi, y, rcond=None)[0]
        right, w = 1 / np.linalg.norm(psi), np.linalg.lstsq(Phi.T, psi, rcond=None)[0]
        slips = {
            "That is the squared distance. Take its root.": right**2,
            "That is the length of ψ. Divide by it.": 1 / right,
            "The length of ψ is not that of w, since the images are not perpendicular.": (
                1 / np.linalg.norm(w)
            ),
        }
        compare("the margin", margin(RBF(gamma)(points[:, None]), y), right, slips)
