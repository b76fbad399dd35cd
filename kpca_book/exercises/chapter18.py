"""Checks for chapter 18, on autoencoders and other relatives."""

from collections import Counter
from itertools import combinations
from math import dist
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, entries, filled, part, require


def _by_nudging(X: Any, copies: Any, weights: Any) -> Any:
    """The slopes of the loss, from moving each weight a little up and down."""
    nudges = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    up, down = (np.mean((copies(weights + s * nudges) - X) ** 2, axis=(1, 2)) for s in (1, -1))
    return (up - down).reshape(weights.shape) / 2e-6


@exercise(
    "18.1",
    "A unit max(0, z − c) is silent until z = c, and from there on adds its weight to the slope.",
    "Put one c at the start and one at each bend. By how much does the slope change there?",
)
def zigzag(rng: Generator, c: Any, weights: Any) -> None:
    late = "The zigzag starts late. The first unit must switch on at z = 0."
    slopes = (
        "Those weights are the slopes of the pieces. Earlier units stay on, so use the changes."
    )
    for what, found, right, slip, message in [
        ("the values of c", c, [0, 1, 2], [1, 2, 3], late),
        ("the weights", weights, [1, -2, 2], [1, -1, 1], slopes),
    ]:
        with part(what):  # the units may come in any order
            is_three = found is ... or np.shape(found) == (3,)
            require(is_three, "Give three values of c, and three weights.")
            numbers = [value for value in entries(found) if value is not ...]
            given = Counter(np.round(np.ravel(numbers), 6))
            require(given != Counter(slip), message)
            require(given <= Counter(right), f"Something is off in {what}. Try a hint.")
            filled(found)
    heights = np.maximum(0, np.arange(4)[:, None] - filled(c)) @ filled(weights)
    is_zigzag = np.allclose(heights, [0, 1, 0, 1], atol=1e-5)
    require(is_zigzag, "Each weight must stand in the same place of its list as its c.")


@exercise(
    "18.2",
    "E holds the slope of the loss for each entry of the output BV. Which entries does V_ja touch?",
    "E @ V.T holds the slopes for the entries of B. Next, pass back through the activation.",
    "max(0, t) has the slope 1 where B > 0, and 0 elsewhere.",
)
def backpropagation(rng: Generator, slopes: Any) -> None:
    n, (d, units) = rng.integers(8, 14), rng.permutation([3, 4, 5, 6])[:2]
    X, W, V = (rng.normal(0.2, size=shape) for shape in [(n, d), (d, units), (units, d)])
    B = np.maximum(0, X @ W)
    for_W = _by_nudging(X, lambda A: np.maximum(0, X @ A) @ V, W)
    for_V = _by_nudging(X, lambda A: B @ A, V)
    unbent = _by_nudging(X, lambda A: (B + X @ (A - W)) @ V, W)
    found_W, found_V = slopes(X, W, V)
    require(np.shape(found_W) != V.shape, "Return the slopes for W first, each in its own shape.")
    for name, found, right in [("V", found_V, for_V), ("W", found_W, for_W)]:
        slips = {
            "The factor 2, from the square, is missing.": right / 2,
            "The loss is a mean over all n·d entries, so divide by both.": right * d,
            "That points downhill. The slope points uphill.": -right,
        }
        if name == "W":
            slips["A unit that is switched off passes nothing back. Multiply by B > 0."] = unbent
        compare(f"the slopes for {name}", found, right, slips, tolerance=1e-4)


@exercise(
    "18.3",
    "np.linalg.qr(V.T) gives perpendicular unit vectors that span the decoder's sheet.",
    "Describe each point by its coordinates along those vectors, and do PCA on the coordinates.",
)
def unmixing(rng: Generator, unmix: Any) -> None:
    for tilt in (0, 0.05):
        n, d = rng.integers(30, 50), rng.integers(5, 9)
        X = rng.gamma(2.0, size=(n, d)) @ rng.normal(size=(d, d))
        X -= X.mean(axis=0)
        of_all = np.linalg.svd(X, full_matrices=False)[2][:3]
        V = rng.normal(size=(3, 3)) @ (of_all + tilt * rng.normal(size=(3, d)))
        copies = X @ np.linalg.pinv(V) @ V  # the points, projected onto the sheet
        axes = np.linalg.svd(copies, full_matrices=False)[2][:3]
        found = np.real_if_close(filled(unmix(V, X)))
        require(found.shape == V.shape, "Return the axes as rows, in an array of the shape of V.")
        is_unit = np.allclose(found @ found.T, np.eye(3), atol=1e-6)
        require(is_unit, "The rows must be perpendicular unit vectors.")
        slips = {
            "The order is reversed: eigh puts the smallest eigenvalue first.": axes[::-1].T,
            "Those span the sheet, but have yet to be turned within it.": np.linalg.qr(V.T)[0],
            "That is PCA on all of X. The axes must lie in the sheet of V.": of_all.T,
        }
        compare("the axes", found.T, axes.T, slips, any_sign=True)


@exercise(
    "18.4",
    "pdist(Z) lists the distances of all pairs, and cdist(Z, Z) holds them as a matrix.",
    "Sort each row of that matrix. The first entry is the point's distance to itself.",
)
def islands(rng: Generator, clumping: Any) -> None:
    Z = rng.gamma(2.0, size=(rng.integers(20, 40), 2))
    pairs = np.array([dist(a, b) for a, b in combinations(Z, 2)])
    nearest = np.array([min(dist(a, b) for b in np.delete(Z, i, 0)) for i, a in enumerate(Z)])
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
