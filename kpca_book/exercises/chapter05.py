"""Checks for chapter 5, on the kernel eigenproblem."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require, sign_along
from ..reference import polynomial_features, principal_axes, taylor_features


@exercise(
    "5.1",
    "The mean is halfway between the points, so the centered points are opposite vectors.",
    "One eigenvector is (1, 1), and the other must be perpendicular to it.",
)
def pair(rng: Generator, two_points: Any) -> None:
    for D in rng.uniform([3, 0.3], [6, 0.8]):
        z = principal_axes([[0], [D]])[2][:, 0]
        true_mu, u = z @ z, z / np.linalg.norm(z)
        mu, alpha, scores = two_points(D)
        slips = {
            "That is the variance μ/n. The eigenvalue of K_c is not divided by n.": true_mu / 2,
            "The points are not centered. Each lies only half of D from the mean.": D**2,
        }
        compare("μ", mu, true_mu, slips, tolerance=0.005)
        slips = {
            "Your α is the unit eigenvector u. Divide it by √μ.": u,
            "Your α is divided by μ. Divide by its square root.": u / true_mu,
        }
        compare("α", alpha, u / np.sqrt(true_mu), slips, any_sign=True, tolerance=0.01)
        slips = {"Your scores are the unit eigenvector u. Multiply it by √μ.": u}
        compare("the scores", scores, z, slips, any_sign=True, tolerance=0.01)
        require(
            sign_along(alpha, u) * sign_along(scores, u) >= 0,
            "α may have either sign, but the scores must be the ones that your α gives.",
        )


@exercise(
    "5.2",
    "The three centered points add up to zero, so minus the first two is the third.",
    "Dot each axis with the six features of (x₁, x₂), and subtract its dot product with the mean.",
)
def formulas(rng: Generator, scores_at: Any) -> None:
    Phi3 = polynomial_features([[1, 1], [1, -1], [-1, 0]], 2)
    V, mean = principal_axes(Phi3)[1][:, :2], Phi3.mean(axis=0)
    new = rng.uniform(-2, 2, size=(8, 2))
    Phi, found = polynomial_features(new, 2), [scores_at(x1, x2) for x1, x2 in new]
    require(len(found[0]) == 2, "Return two scores, on PC1 and on PC2.")
    right, bare = (Phi - mean) @ V, Phi / np.sqrt([1, 2, 2, 1, 2, 1])
    tables = {
        "The mean is still in the scores. Subtract its dot product with each axis.": Phi @ V,
        "The axes are not of unit length. Build them from α, not from u.": right * np.sqrt([8, 6]),
        "Three of the features carry a factor √2, which is missing.": (bare - mean) @ V,
        "The order is reversed. PC1 comes first.": right[:, ::-1],
    }
    for j, scores in enumerate(zip(*found, strict=True)):
        slips = {message: table[:, j] for message, table in tables.items()}
        compare(
            f"the score on PC{j + 1}", scores, right[:, j], slips, any_sign=True, tolerance=0.015
        )


@exercise(
    "5.3",
    "Start with the mean and the covariance matrix. Do they change?",
    "The vector u has twice as many entries, and must still have length one.",
)
def twice(rng: Generator, factors: Any) -> None:
    def measure(X: Any) -> Any:
        variance, _, Z = principal_axes(X)
        mu, score = Z[:, 0] @ Z[:, 0], Z[0, 0]
        return np.abs([variance[0], mu, score / np.sqrt(mu), score / mu, score])

    messages = {
        "variance": "Look again at the variance. The sum of squares doubles, and so does n.",
        "mu": "Look again at μ, which is n times the variance.",
        "u": "Look again at u. The squares of twice as many entries must add up to one.",
        "alpha": "Look again at α = u/√μ. Both u and μ have changed.",
        "scores": "Look again at the scores. Has any point moved, or any axis?",
    }
    X = rng.normal(size=(7, 2))
    ratios = measure(np.vstack([X, X])) / measure(X)
    for (name, message), ratio in zip(messages.items(), ratios, strict=True):
        with part(name):
            require(abs(filled(factors[name]) - ratio) < 0.01, message)


@exercise(
    "5.4",
    "A point's projection and what is left over are perpendicular, so use Pythagoras.",
    "Add over the points. The squared lengths give the trace; what do the squared scores give?",
)
def dropped(rng: Generator, cost: Any) -> None:
    for n, F, q in [(15, 6, 2), (8, 20, 5), (11, 3, 1)]:
        Phi = rng.gamma(2.0, size=(n, F))
        Phi -= Phi.mean(axis=0)
        V = principal_axes(Phi)[1][:, :q]
        right = ((Phi - Phi @ V @ V.T) ** 2).sum(axis=1).mean()
        total = Phi.var(axis=0).sum()
        slips = {
            "That is the sum over the points. Divide by n for the mean.": right * len(Phi),
            "That is the variance that is kept. The cost is what is left out.": total - right,
            "That is a share of the variance, not a squared distance.": right / total,
            "You kept the smallest eigenvalues. eigh returns them in ascending order.": total,
        }
        compare("the cost", cost(Phi @ Phi.T, q), right, slips)


@exercise(
    "5.5",
    "Subtract the mean of each column of features before you form the Gram matrix.",
    "The first thing that pca_from_gram returns is the list that you need.",
)
def taylor_spectrum(rng: Generator, spectrum: Any) -> None:
    for n, M in [(10, 2), (13, 3), (4, 7)]:  # at last, more features than points
        x = (np.linspace(-1, 2, n) + rng.uniform(-0.1, 0.1, n))[:, None]
        Phi = taylor_features(x, gamma=1, max_degree=M)
        right, found = n * principal_axes(Phi)[0][: n - 1], spectrum(x, M)
        require(
            np.size(filled(found)) <= len(right),
            "Keep only the eigenvalues that are clearly positive.",
        )
        slips = {
            "Those belong to K. Center the features first.": np.linalg.svd(Phi)[1] ** 2,
            "Those are the variances μ/n. The eigenvalues of K_c are not divided by n.": right / n,
            "Put the largest first.": right[::-1],
        }
        compare("the eigenvalues", found, right, slips)


@exercise(
    "5.6",
    "The weights w solve the linear system points.T @ w = v. Try np.linalg.lstsq.",
    "For the proof, show that w − α builds the zero vector, and use (5.5) to dot it with α.",
)
def other_weights(rng: Generator, weights_for: Any) -> None:
    for count, F in [(5, 6), (9, 6), (12, 4)]:
        points = rng.normal(size=(count, F))
        points[:, 0] = 0  # like the constant feature, once it is centered
        v = rng.normal(size=count) @ points
        w = weights_for(points, v)
        require(not (isinstance(w, tuple) and len(w) == 4), "lstsq returns four things. Take [0].")
        require(np.size(w) == count, "Return one weight for each row of points.")
        slips = {
            "Dot products are the weights only for perpendicular unit vectors.": points @ v @ points
        }
        compare("the weighted sum of the points", np.ravel(w) @ points, v, slips)
