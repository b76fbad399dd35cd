"""Checks for chapter 5, on the kernel eigenproblem."""

from typing import Any

import numpy as np
from numpy.random import Generator
from sklearn.decomposition import PCA

from kpca_lib import KernelPCA
from kpca_lib.feature_maps import polynomial_features, taylor_features

from ..checker import exercise
from ..judging import compare, require


@exercise(
    "5.1",
    "The mean is halfway between the points, so the centered points are opposite vectors.",
    "One eigenvector is (1, 1), and the other must be perpendicular to it.",
)
def pair(rng: Generator, two_points: Any) -> None:
    D = rng.uniform(3, 6)
    model = KernelPCA(1)
    z = model.fit_transform([[0], [D]])[:, 0]
    true_mu, u = model.eigenvalues_[0], model.eigenvectors_[:, 0]
    mu, alpha, scores = two_points(D)
    slips = {
        "That is the variance μ/n. The eigenvalue of K_c is not divided by n.": true_mu / 2,
        "The points are not centered. Each lies only half of D from the mean.": D**2,
    }
    compare("μ", mu, true_mu, slips)
    slips = {
        "Your α is the unit eigenvector u. Divide it by √μ.": u,
        "Your α is divided by μ. Divide by its square root.": u / true_mu,
    }
    compare("α", alpha, u / np.sqrt(true_mu), slips, any_sign=True)
    slips = {"Your scores are the unit eigenvector u. Multiply it by √μ.": u}
    compare("the scores", scores, z, slips, any_sign=True)


@exercise(
    "5.2",
    "The three centered points add up to zero, so minus the first two is the third.",
    "Dot each axis with the six features of (x₁, x₂), and subtract its dot product with the mean.",
)
def formulas(rng: Generator, scores_at: Any) -> None:
    three, new = np.array([[1, 1], [1, -1], [-1, 0]]), rng.normal(size=(8, 2))
    model = PCA(2).fit(polynomial_features(three, 2))
    Phi, V = polynomial_features(new, 2), model.components_.T
    right, bare = model.transform(Phi), Phi / np.sqrt([1, 2, 2, 1, 2, 1])
    slips = {
        "The mean is still in the scores. Subtract its dot product with each axis.": Phi @ V,
        "The axes are not of unit length. Build them from α, not from u.": right
        * model.singular_values_,
        "Three of the features carry a factor √2, which is missing.": (bare - model.mean_) @ V,
        "The order is reversed. PC1 comes first.": right[:, ::-1],
    }
    found = [scores_at(x1, x2) for x1, x2 in new]
    compare("the scores of eight points", found, right, slips, any_sign=True, tolerance=0.01)


@exercise(
    "5.3",
    "Start with the mean and the covariance matrix. Do they change?",
    "The vector u has twice as many entries, and must still have length one.",
)
def twice(rng: Generator, factors: Any) -> None:
    def measure(X: Any) -> Any:
        model = KernelPCA(1).fit(X)
        mu, u = model.eigenvalues_[0], model.eigenvectors_[0, 0]
        score = model.transform(X)[0, 0]
        return np.abs([model.explained_variance_[0], mu, u, u / np.sqrt(mu), score])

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
        require(abs(factors[name] - ratio) < 0.01, message)


@exercise(
    "5.4",
    "A point's projection and what is left over are perpendicular, so use Pythagoras.",
    "Add over the points. The squared lengths give the trace; what do the squared scores give?",
)
def dropped(rng: Generator, cost: Any) -> None:
    Phi, q = rng.normal(size=(15, 6)), int(rng.integers(2, 5))
    Phi -= Phi.mean(axis=0)
    model = PCA(q).fit(Phi)
    right = ((Phi - model.inverse_transform(model.transform(Phi))) ** 2).sum(axis=1).mean()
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
    x, M = rng.uniform(-1, 2, size=(10, 1)), int(rng.integers(2, 4))
    Phi = taylor_features(x, gamma=1, max_degree=M)
    right, found = KernelPCA().fit(Phi).eigenvalues_, spectrum(x, M)
    require(np.size(found) != len(x), "Keep only the eigenvalues that are clearly positive.")
    slips = {
        "Those belong to K. Center the features first.": np.linalg.svd(Phi)[1] ** 2,
        "Those are the variances μ/n. The eigenvalues of K_c are not divided by n.": right / len(x),
        "Put the largest first.": right[::-1],
    }
    compare("the eigenvalues", found, right, slips)


@exercise(
    "5.6",
    "The weights w solve the linear system points.T @ w = v. Try np.linalg.lstsq.",
    "For the proof, show that w − α builds the zero vector, and use (5.5) to dot it with α.",
)
def other_weights(rng: Generator, weights_for: Any) -> None:
    for count in (5, 9):
        points = rng.normal(size=(count, 6))
        v = rng.normal(size=count) @ points
        w = weights_for(points, v)
        require(not (isinstance(w, tuple) and len(w) == 4), "lstsq returns four things. Take [0].")
        require(np.size(w) == count, "Return one weight for each row of points.")
        slips = {
            "Dot products are the weights only for perpendicular unit vectors.": points @ v @ points
        }
        compare("the weighted sum of the points", np.ravel(w) @ points, v, slips)
