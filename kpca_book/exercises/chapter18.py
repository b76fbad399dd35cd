"""Checks for chapter 18, on autoencoders and other relatives."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import approx_fprime
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from ..checker import exercise
from ..judging import compare, require


@exercise(
    "18.1",
    "A unit max(0, z − c) is silent until z = c, and from there on adds its weight to the slope.",
    "Put one c at the start and one at each bend. By how much does the slope change there?",
)
def zigzag(rng: Generator, c: Any, weights: Any) -> None:
    c, weights = np.asarray(c, dtype=float), np.asarray(weights, dtype=float)
    require(c.shape == weights.shape == (3,), "Give three values of c, and three weights.")
    z = np.array([0, 1, 2, 3, *rng.uniform(0, 3, 20)])
    corners = [0, 1, 2, 3]
    slips = {
        "Those weights are the slopes of the pieces. Earlier units stay on, so use the changes.": (
            np.interp(z, corners, [0, 1, 1, 2])
        ),
        "The zigzag starts late. The first unit must switch on at z = 0.": (
            np.interp(z, corners, [0, 0, 1, 0])
        ),
    }
    heights = np.maximum(0, z[:, None] - c) @ weights
    compare("the heights", heights, np.interp(z, corners, [0, 1, 0, 1]), slips)


@exercise(
    "18.2",
    "E holds the slope of the loss for each entry of the output BV. Which entries does V_ja touch?",
    "E @ V.T holds the slopes for the entries of B. Next, pass back through the activation.",
    "max(0, t) has the slope 1 where B > 0, and 0 elsewhere.",
)
def backpropagation(rng: Generator, slopes: Any) -> None:
    X, W, V = rng.normal(size=(9, 4)), rng.normal(size=(4, 3)), rng.normal(size=(3, 4))
    B = np.maximum(0, X @ W)

    def by_nudging(copies: Any, weights: Any) -> Any:
        def loss(flat: Any) -> Any:
            return np.mean((copies(flat.reshape(weights.shape)) - X) ** 2)

        return approx_fprime(weights.ravel(), loss).reshape(weights.shape)

    for_W, for_V = by_nudging(lambda A: np.maximum(0, X @ A) @ V, W), by_nudging(lambda A: B @ A, V)
    found_W, found_V = slopes(X, W, V)
    require(np.shape(found_W) != V.shape, "Return the slopes for W first, each in its own shape.")
    slips = {
        "The factor 2, from the square, is missing.": for_V / 2,
        "The loss is a mean over all n·d entries, so divide by both.": for_V * X.shape[1],
        "That points downhill. The slope points uphill.": -for_V,
    }
    compare("the slopes for V", found_V, for_V, slips, tolerance=1e-4)
    unbent = by_nudging(lambda A: (B + X @ (A - W)) @ V, W)
    slips = {"A unit that is switched off passes nothing back. Multiply by B > 0.": unbent}
    compare("the slopes for W", found_W, for_W, slips, tolerance=1e-4)


@exercise(
    "18.3",
    "np.linalg.qr(V.T) gives perpendicular unit vectors that span the decoder's sheet.",
    "Describe each point by its coordinates along those vectors, and do PCA on the coordinates.",
)
def unmixing(rng: Generator, unmix: Any) -> None:
    X = rng.normal(size=(40, 6)) * [5, 4, 3, 1, 1, 1]
    X -= X.mean(axis=0)
    axes = PCA(3, svd_solver="full").fit(X).components_
    V = rng.normal(size=(3, 3)) @ axes
    found = np.asarray(unmix(V, X), dtype=float)
    require(found.shape == V.shape, "Return the axes as rows, in an array of the shape of V.")
    require(np.allclose(found @ found.T, np.eye(3)), "The rows must be perpendicular unit vectors.")
    slips = {
        "The order is reversed: eigh puts the smallest eigenvalue first.": axes[::-1].T,
        "Those span the sheet, but have yet to be turned within it.": np.linalg.qr(V.T)[0],
    }
    compare("the axes", found.T, axes.T, slips, any_sign=True)


@exercise(
    "18.4",
    "pdist gives the distances between all pairs, and squareform makes a matrix of them.",
    "Sort each row of that matrix. The first entry is the point's distance to itself.",
)
def islands(rng: Generator, clumping: Any) -> None:
    Z = rng.gamma(2.0, size=(31, 2))
    nearest, pairs = KDTree(Z).query(Z, k=2)[0][:, 1], pdist(Z)
    right = np.median(nearest) / np.median(pairs)
    slips = {
        "A point is not its own nearest neighbor.": 0,
        "Use medians, not means.": nearest.mean() / pairs.mean(),
        "The ratio is upside down.": 1 / right,
        "The pairs include each point with itself. Leave out those zeros.": (
            np.median(nearest) / np.median([*pairs, *pairs, *np.zeros(len(Z))])
        ),
    }
    compare("the ratio", clumping(Z), right, slips)
