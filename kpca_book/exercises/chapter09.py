"""Checks for chapter 9, on pre-images."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, cdist, principal_axes


def _one_step(x: float, points: list[float], w: list[float], gamma: float) -> float:
    pull = w * RBF(gamma)([[x]], np.c_[points])[0]
    return float(np.average(points, weights=pull))


@exercise(
    "9.1",
    "With φ(x) = x, the weighted sum of the images is itself a point of the input space.",
    "The weights of all rows at once are 1/n + Z αᵀ, where n counts the training points.",
)
def exact_way_back(rng: Generator, linear_preimages: Any) -> None:
    n, d, q, count = rng.integers([9, 4, 1, 4], [15, 7, 4, 8])
    X, Z = rng.gamma(2.0, size=(n, d)) + rng.normal(0, 3, d), rng.normal(size=(count, q))
    variance, V, scores = principal_axes(X)
    alpha, mean = (scores / (n * variance))[:, :q], X.mean(axis=0)
    right = mean + Z @ V[:, :q].T
    slips = {
        "The centering term is missing, so every answer is off by the mean.": right - mean,
        "The n in 1/n counts the training points, not the rows of Z.": (
            right + (len(X) / len(Z) - 1) * mean
        ),
    }
    compare("the pre-images", linear_preimages(Z, alpha, X), right, slips)


@exercise(
    "9.2",
    "Multiply out (x − 1)² and (x + 1)². What the two pulls have in common cancels.",
    "(eᵗ − e⁻ᵗ)/(eᵗ + e⁻ᵗ) is tanh t.",
)
def halfway(rng: Generator, step: Any) -> None:
    for x, gamma in rng.uniform([[0.2, 0.6], [-1.5, 0.1]], [[0.7, 1.5], [-0.2, 0.5]]):
        right = _one_step(x, [-1, 1], [0.5, 0.5], gamma)
        slips = {
            "A factor is lost: the cross term of (x − 1)² is −2x.": (
                _one_step(x, [-1, 1], [0.5, 0.5], gamma / 2)
            ),
            "The sign is wrong: the nearer point pulls harder.": -right,
            "That is the numerator. Divide by the sum of the pulls.": (
                right * RBF(gamma)([[x]], [[-1], [1]]).mean()
            ),
        }
        compare("the next x", step(x, gamma), right, slips)


@exercise(
    "9.3",
    "The nearest point of the circle lies on the same ray from the origin.",
    "So the distance is the difference between the point's radius and 1.",
)
def close_to_the_curve(rng: Generator, off_circle: Any) -> None:
    n = rng.integers(15, 30)
    gaps, angles = rng.uniform(-0.3, 0.6, n), rng.uniform(0, 2 * np.pi, n)
    points = (1 + gaps[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
    right = np.mean(gaps**2)
    slips = {
        "That is the mean distance. Square each distance first.": np.abs(gaps).mean(),
        "That is the sum. Take the mean.": len(gaps) * right,
        "Compare the radius with 1, not its square.": np.mean(((1 + gaps) ** 2 - 1) ** 2),
        "Leave out the factor 1000 here.": 1000 * right,
    }
    compare("the mean squared distance", off_circle(points), right, slips)


@exercise(
    "9.4",
    "Take the nearest rows, subtract their mean, and shrink the scores by λ/(λ + s²).",
    "If A holds the centered neighbors, the filter is Aᵀ(AAᵀ + count·s²·I)⁻¹A, with no eigh.",
)
def local_filter(rng: Generator, local_wiener: Any) -> None:
    def filtered(y: Any, rows: Any, noise_variance: float) -> Any:
        variance, V, _ = principal_axes(rows)
        mean = rows.mean(axis=0)
        return mean + V @ ((y - mean) @ V * variance / (variance + noise_variance))

    for count, d in rng.integers([[8, 3], [4, 9]], [[13, 7], [8, 14]]).tolist():
        X, y = rng.gamma(2.0, size=(rng.integers(30, 45), d)), rng.gamma(2.0, size=d)
        near, s = X[cdist([y], X)[0].argsort()[:count]], rng.uniform(0.3, 0.8)
        right = filtered(y, near, s**2)
        slips = {
            "That is the filter of all the rows. Use only the nearest.": filtered(y, X, s**2),
            "The variance of the noise is s², not s.": filtered(y, near, s),
            "The Gram matrix has the eigenvalues count·λ, so s² needs that factor too.": (
                filtered(y, near, s**2 / count)
            ),
            "Divide the covariance by count, not count − 1: np.cov needs bias=True.": (
                filtered(y, near, s**2 * (count - 1) / count)
            ),
            "Add the neighbors' mean back.": right - near.mean(axis=0),
        }
        compare("the filtered point", local_wiener(y, X, count, s), right, slips)


@exercise(
    "9.5",
    "The two pulls are 2·exp(−0.8²) and −exp(−0.2²). Keep four decimals: they nearly cancel.",
    "For the proof, write the new kernel values as the old ones times exp(−t_i).",
)
def overshoot(rng: Generator, next_x: Any) -> None:
    slips = {
        "The second weight is negative.": _one_step(0.8, [0, 1], [2, 1], 1),
        "That is the numerator. Divide by the sum of the pulls.": -RBF(1)([[0.8]], [[1]]),
        "That is where the library ends up. Give one plain step of (9.6).": -0.16,
    }
    compare("the next x", next_x, _one_step(0.8, [0, 1], [2, -1], 1), slips, tolerance=0.03)
