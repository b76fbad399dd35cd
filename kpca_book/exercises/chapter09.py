"""Checks for chapter 9, on pre-images."""

from typing import Any

import numpy as np
from numpy.random import Generator
from sklearn.linear_model import Ridge
from sklearn.neighbors import NearestNeighbors

from kpca_lib import KernelPCA
from kpca_lib.kernels import RBF

from ..checker import exercise
from ..judging import compare


def _one_step(x: float, points: list[float], w: list[float], gamma: float) -> float:
    pull = w * RBF(gamma)([[x]], np.c_[points])[0]
    return float(np.average(points, weights=pull))


@exercise(
    "9.1",
    "With φ(x) = x, the weighted sum of the images is itself a point of the input space.",
    "The weights of all rows at once are 1/n + Z αᵀ, where n counts the training points.",
)
def exact_way_back(rng: Generator, linear_preimages: Any) -> None:
    X = rng.normal(size=(12, 3)) + [4, -2, 1]
    model, Z = KernelPCA(2).fit(X), rng.normal(size=(5, 2))
    alpha = model.eigenvectors_ / np.sqrt(model.eigenvalues_)
    right, mean = model.inverse_transform(Z), X.mean(axis=0)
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
    x, gamma = rng.uniform(0.2, 0.7), rng.uniform(0.3, 0.9)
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
    gaps, angles = rng.uniform(-0.4, 0.4, 20), rng.uniform(0, 2 * np.pi, 20)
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
    "Take the nearest rows, subtract their mean, and do what the chapter's wiener does.",
    "If A holds the centered neighbors, the filter is Aᵀ(AAᵀ + count·s²·I)⁻¹A, with no eigh.",
)
def local_filter(rng: Generator, local_wiener: Any) -> None:
    X, y, count, s = rng.normal(2, 1, (40, 5)), rng.normal(2, 1, 5), 9, 0.6
    near = X[NearestNeighbors(n_neighbors=count).fit(X).kneighbors([y])[1][0]]

    def filtered(rows: Any, penalty: float) -> Any:
        A, mean = rows - rows.mean(axis=0), rows.mean(axis=0)
        return mean + Ridge(penalty, fit_intercept=False).fit(A.T, y - mean).predict(A.T)

    right = filtered(near, count * s**2)
    slips = {
        "That is the filter of all the rows. Use only the nearest.": filtered(X, len(X) * s**2),
        "The variance of the noise is s², not s.": filtered(near, count * s),
        "The Gram matrix has the eigenvalues count·λ, so s² needs that factor too.": (
            filtered(near, s**2)
        ),
        "Divide the covariance by count, not count − 1: np.cov needs bias=True.": (
            filtered(near, (count - 1) * s**2)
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
