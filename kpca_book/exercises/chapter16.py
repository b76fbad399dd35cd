"""Checks for chapter 16, on novelty detection."""

from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, centered_eigenpairs, principal_axes


def _correlated(rng: Generator, n: Any, d: Any) -> Any:
    return rng.gamma(2.0, size=(n, d)) @ np.triu(rng.uniform(0.3, 0.8, (d, d)))


@exercise(
    "16.1",
    "The axes are those of the plane. The variance along each is the mean of four squares.",
    "T² uses the first coordinate, the SPE the second, and the Mahalanobis distance both.",
)
def three_distances(rng: Generator, t2: Any, spe: Any, mahalanobis: Any) -> None:
    variances, axes, _ = principal_axes(np.array([[3, 1], [3, -1], [-3, 1], [-3, -1]]))
    squares = (np.array([6, 3]) @ axes) ** 2
    terms = squares / variances
    sample_variance = "Your variance divides by n − 1. Divide by n, which is 4."
    slips = {
        sample_variance: terms[0] * 3 / 4,
        "That is the squared score. Divide it by the variance.": squares[0],
        "That divides by μ. The variance is μ/n.": terms[0] / 4,
        "That is T. Square it.": np.sqrt(terms[0]),
    }
    compare("T²", t2, terms[0], slips, tolerance=0.01)
    slips = {
        "That is the squared distance from the mean. Take away the squared score.": squares.sum(),
        "That is the distance from the subspace. The SPE is its square.": np.sqrt(squares[1]),
    }
    compare("the SPE", spe, squares[1], slips, tolerance=0.01)
    slips = {
        "Divide each squared score by its own variance before you add them.": squares.sum(),
        "That is the distance. Give its square.": np.sqrt(terms.sum()),
        sample_variance: terms.sum() * 3 / 4,
    }
    compare("the squared Mahalanobis distance", mahalanobis, terms.sum(), slips, tolerance=0.01)


@exercise(
    "16.2",
    "alarm[2:], alarm[1:-1] and alarm[:-2] line up each row with the two before it.",
    "The first two rows cannot be confirmed. Start from an array that is all False.",
)
def three_in_a_row(rng: Generator, confirmed: Any) -> None:
    middle = "".join(rng.choice(list("xx."), rng.integers(20, 40)))  # x for an alarm
    for text in (f"xx.xxxx...{middle}.xx", f"xxx.{middle}xxx"):
        right = np.array([text[: row + 1].endswith("xxx") for row in range(len(text))])
        slips = {
            "Your array is two rows short. Put two False in front.": right[2:],
            "That looks into the future. Use a row and the two before it.": np.roll(right, -1),
            "That marks the first of the three rows. We know only at the third.": np.roll(
                right, -2
            ),
            "The first two rows have too short a past. Mind that np.roll wraps around.": (
                right | (np.arange(len(text)) < 2)
            ),
        }
        compare("the confirmed alarms", confirmed(np.array(list(text)) == "x"), right, slips)


@exercise(
    "16.3",
    "In (16.1), which of the three terms vanishes far from the data?",
    "Each score is −b_j, where b is the column means of K times α.",
)
def far_away(rng: Generator, spe_far: Any) -> None:
    X = _correlated(rng, rng.integers(20, 35), 3)
    kernel = RBF(rng.uniform(0.2, 0.8))
    K, with_far = kernel(X), kernel(np.vstack([X, [1e3, 1e3, 1e3]]))
    mu, U = centered_eigenpairs(K, int(rng.integers(2, 6)))
    alpha = U / np.sqrt(mu)
    *images, far = np.linalg.cholesky(with_far)  # explicit features, one row for each point
    offset, axes = far - np.mean(images, axis=0), np.transpose(images) @ alpha
    right = np.sum((offset - axes @ (offset @ axes)) ** 2)
    slips = {
        "That is e₀. The scores of a distant row are not zero: subtract their squares.": (
            1 + K.mean()
        ),
        "k(x, x) is 1 however far away x is.": right - 1,
        "The grand mean of K is missing.": right - K.mean(),
    }
    compare("the SPE", spe_far(K, alpha), right, slips)


@exercise(
    "16.4",
    "np.cov(X.T, bias=True) divides by n. Center the rows with the mean of X.",
    "np.linalg.solve(C, centered.T) applies the inverse of C to all the rows at once.",
)
def all_components(rng: Generator, mahalanobis: Any) -> None:
    d = rng.integers(2, 6)
    X, rows = _correlated(rng, rng.integers(15, 25), d), _correlated(rng, rng.integers(6, 10), d)
    variances, axes, _ = principal_axes(X)

    def t2(points: Any) -> Any:
        return (((points - X.mean(axis=0)) @ axes) ** 2 / variances).sum(axis=1)

    right = t2(rows)
    slips = {
        "That is the distance. Return its square.": np.sqrt(right),
        "Your covariance divides by n − 1. Pass bias=True.": right * (1 - 1 / len(X)),
        "Subtract the mean of X from the rows first.": t2(rows + X.mean(axis=0)),
        "The rows are centered with their own mean, not that of X.": (
            t2(rows - rows.mean(axis=0) + X.mean(axis=0))
        ),
    }
    compare("the squared distances", mahalanobis(X, rows), right, slips)


@exercise(
    "16.5",
    "The residuals are the rows minus model.denoise(rows).",
    "Take absolute values, and then argmax along each row.",
)
def lying_sensor(rng: Generator, suspects: Any) -> None:
    d = int(rng.integers(4, 8))
    X = rng.normal(size=(60, 1)) * rng.uniform(1, 3, d) + rng.normal(0, 0.1, (60, d))
    mean, axis = X.mean(axis=0), principal_axes(X)[1][:, :1]
    model = SimpleNamespace(denoise=lambda rows: mean + (rows - mean) @ axis @ axis.T)  # plain PCA
    rows = X[: 4 * d] + rng.permutation(np.vstack([np.eye(d), -np.eye(d)] * 2))
    residuals = rows - model.denoise(rows)
    slips = {
        "A sensor can also read too low. Take absolute values.": residuals.argmax(axis=1),
        "That is the largest reading, not the largest residual.": np.abs(rows).argmax(axis=1),
        "That gives a row for each sensor. Use axis=1.": np.abs(residuals).argmax(axis=0),
    }
    compare("the columns", suspects(model, rows), np.abs(residuals).argmax(axis=1), slips)
