"""Checks for chapter 20, on what kernel PCA estimates."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, centered_eigenpairs, principal_axes


def _by_quadrature(gamma: float, sd: float) -> Any:
    """The four largest eigenvalues of the RBF kernel's operator under a normal distribution."""
    grid = np.linspace(-7, 7, 81)[:, None]
    root = np.exp(-(grid**2) / 4)
    root /= np.linalg.norm(root)
    return np.linalg.eigvalsh(root * RBF(gamma)(sd * grid) * root.T)[::-1][:4]


@exercise(
    "20.1",
    "The difference is v · (φ(x) − φ(x′)). Which unit vector v makes a dot product largest?",
    "The answer is a length in feature space, and (3.6) gives its square.",
)
def rise(rng: Generator, largest_rise: Any) -> None:
    for delta in (rng.uniform(0.4, 0.8), rng.uniform(1.2, 2), rng.uniform(0.02, 0.1)):
        gamma = rng.uniform(0.3, 2.5)
        mu, u = centered_eigenpairs(RBF(gamma)([[0], [delta]]), 1)
        right = np.ptp(np.sqrt(mu) * u)  # between the scores of the two inputs
        slips = {
            "That is the rise of one bump minus the other. Divide by its norm.": right**2,
            "That is the rise of a single bump. Two of opposite signs do better.": right**2 / 2,
            "That is the bound from the steepest slope, which is reached only as δ shrinks to 0.": (
                np.sqrt(2 * gamma) * delta
            ),
            "That is the value at one input. The other has the opposite value.": right / 2,
        }
        compare("the rise", largest_rise(delta, gamma), right, slips)


@exercise(
    "20.2",
    "Write the data as sd times a standard normal number, and put that into the kernel.",
    "Stretching the data has the same effect as changing γ. By what factor?",
)
def wider_bell(rng: Generator, operator_eigenvalues: Any) -> None:
    gamma, sd = rng.uniform(0.3, 0.8), rng.uniform(1.5, 2.5)
    right = _by_quadrature(gamma, sd)
    slips = {
        "Those are the eigenvalues for sd = 1.": _by_quadrature(gamma, 1),
        "The kernel squares the distances, so sd must be squared too.": (
            _by_quadrature(gamma, np.sqrt(sd))
        ),
        "Wider data acts like a larger γ, not a smaller one.": _by_quadrature(gamma, 1 / sd),
        "The list starts at m = 0.": right * right[1] / right[0],
    }
    compare("the eigenvalues", operator_eigenvalues(gamma, sd), right, slips, tolerance=1e-4)


@exercise(
    "20.3",
    "When b is larger than a, the first axis must lie nearer to the second of the old axes.",
    "np.arctan2 takes the numerator and the denominator separately, and keeps both signs.",
)
def turn_or_swap(rng: Generator, turn: Any) -> None:
    small, large = rng.uniform(0.1, 0.2), rng.uniform(0.25, 0.3)
    for a, b, sign in [
        (large, small, 1),
        (large, small, -1),
        (small, large, 1),
        (small, large, -1),
    ]:
        epsilon = sign * rng.uniform(0.02, 0.05)
        axes = np.linalg.eigh([[a, epsilon], [epsilon, b]])[1]
        worst, right = np.degrees(np.arctan(axes[1] / axes[0]))
        slips = {
            "That is the axis of least variance. When b > a, the turn passes 45°.": worst,
            "That is in radians. Convert it to degrees.": np.radians(right),
            "That is 2θ. Halve it.": 2 * right,
            "A positive covariance turns the axis by a positive angle.": -right,
        }
        compare("the angle", turn(a, b, epsilon), right, slips, tolerance=1e-4)


@exercise(
    "20.4",
    "A covariance is the mean of a product minus the product of the means.",
    "The mean products form a diagonal matrix. Feature m has √ν_m times the mean of e_m.",
)
def mixing(rng: Generator, centered_variances: Any) -> None:
    n, count = 12, rng.integers(3, 9)
    nu = np.sort(rng.uniform(0.05, 0.5, count))[::-1]
    E = np.sqrt(n) * np.linalg.qr(rng.normal(0.5, 1, size=(n, count)))[0]
    means = E.mean(axis=0)
    right = principal_axes(np.sqrt(nu) * E)[0]
    slips = {
        "Those are the uncentered eigenvalues. Subtract the products of the means.": nu,
        "Put the largest first.": right[::-1],
        "The mean of a feature has the factor √ν too.": (
            np.linalg.eigvalsh(np.diag(nu) - np.outer(means, means))[::-1]
        ),
        "That is only the diagonal. Centering also gives the features covariances.": (
            np.sort(nu * (1 - means**2))[::-1]
        ),
    }
    compare("the variances", centered_variances(nu, means), right, slips)
