"""Checks for chapter 2, on the polynomial feature map."""

from itertools import product
from math import comb
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, require
from ..reference import Polynomial, make_rings, polynomial_features


def _six(weights: Any) -> Any:
    w = np.asarray(filled(weights), dtype=float).ravel()
    require(len(w) == 6, f"There are six features, so there must be six weights, not {len(w)}.")
    return w


@exercise(
    "2.1",
    "Multiply out the cube. Each term is a power of x, the same power of x′, and a constant.",
    "Give each side the square root of the constant, and join the columns with np.column_stack.",
)
def cubic(rng: Generator, cubic_features: Any) -> None:
    x = rng.uniform(-1.3, 1.3, size=rng.integers(5, 12))
    Phi, right = np.asarray(cubic_features(x), dtype=float), polynomial_features(x[:, None], 3)
    require(Phi.ndim == 2 and len(Phi) == len(x), "Return a table with one row for each number.")
    require(Phi.shape[1] == 4, "By (2.6) there are four features, counting the constant one.")
    plain, heavy = np.vander(x, 4, increasing=True), right * polynomial_features([[1]], 3)
    slips = {
        "Those are the plain powers. The cube gives two of them a weight.": plain @ plain.T,
        "Each side takes only the square root of a term's constant.": heavy @ heavy.T,
    }
    compare("the dot products", Phi @ Phi.T, Polynomial(3)(x[:, None]), slips, tolerance=0.005)


@exercise(
    "2.2",
    "One nonzero weight is enough. Which product of coordinates equals the label?",
    "For the line, add up the values of the left side over each pair of opposite corners.",
)
def opposite_corners(rng: Generator, w: Any) -> None:
    corners, y = [[1, 1], [-1, 1], [-1, -1], [1, -1]], np.array([1, -1, 1, -1])
    slips = {
        "The signs are right, but the fifth feature carries a factor √2.": np.sqrt(2) * y,
        "Divide by the √2 of the fifth feature, where you have multiplied.": 2 * y,
        "The labels are swapped: equal signs must give +1.": -y,
    }
    values = polynomial_features(corners) @ _six(w)
    compare("the values at the corners", values, y, slips, tolerance=0.02)


@exercise(
    "2.3",
    "Multiply out (x₁ − a)² + (x₂ − b)² − r² = 0, where (a, b) is the center.",
    "Match the terms with (2.2), whose second and third features carry a factor √2.",
)
def any_circle(rng: Generator, circle_weights: Any) -> None:
    def through(center: Any, radius: float) -> Any:
        points, _ = make_rings([radius], 8, noise=0, even=True)
        w = np.linalg.svd(polynomial_features(points + center))[2][-1]  # zero at all eight
        return w / w[3]

    for quadrant, low, high in [([1, -1], 1.5, 3), ([-1, 1], 0.4, 0.8)]:
        center, radius = rng.uniform(1, 2, 2) * quadrant, rng.uniform(low, high)
        w, right = _six(circle_weights(center, radius)), through(center, radius)
        require(w[3] != 0, "A circle needs a weight on x₁², the fourth feature.")
        slips = {
            "The features x₁ and x₂ carry a factor √2, so divide their weights by it.": (
                right * np.sqrt([1, 2, 2, 1, 1, 1])
            ),
            "That circle is around the mirror image of the center.": through(-center, radius),
            "The radius must be squared.": through(center, np.sqrt(radius)),
            "The constant also gets the squares of the center's coordinates.": (
                [-(radius**2), *right[1:]]
            ),
        }
        compare("the weights", w / w[3], right, slips, tolerance=0.005)  # any multiple will do


@exercise(
    "2.4",
    "Write r² for x·x. What are k(x, x), k(x, −x) and k(−x, −x)?",
    "For the clusters: with c = 0, which two points always have the same features?",
)
def mirror_images(rng: Generator, mirror_squared_distance: Any) -> None:
    for c in rng.uniform([1.5, 0.1], [3, 0.8]):
        x = rng.uniform(1, 2, 2) * rng.permutation([1, -1])
        here, there = polynomial_features([x, -x], coef0=c)
        right = np.sum((here - there) ** 2)
        slips = {
            "That is the distance. The exercise asks for its square.": np.sqrt(right),
            "The middle term of (2.7) is subtracted, not added.": np.sum((here + there) ** 2),
            "The middle term of (2.7) has a factor 2.": right + here @ there,
            "That holds only for c = 1.": right / c,
        }
        compare("the squared distance", mirror_squared_distance(x, c), right, slips)


@exercise(
    "2.5",
    "The radial feature takes two values, 1/√2 and R²/√2. How far is each from their mean?",
    "For the waves you need the averages of r⁴ and of r² over the two rings.",
    "Subtract the radial variance from that of the features with two waves a turn.",
)
def variances_of_rings(rng: Generator, ring_variances: Any) -> None:
    for R, c in rng.uniform([[1.5, 1.5], [3.5, 0.1]], [[2.5, 3], [6, 0.8]]):
        Phi = polynomial_features(make_rings((1, R), 12, noise=0, even=True)[0], coef0=c)
        radial, two, one = (Phi[:, 3] + Phi[:, 5]) / np.sqrt(2), Phi[:, 4].var(), Phi[:, 1].var()
        found = ring_variances(R, c)
        require(
            len(found) == 3, "Return three variances: radial, two waves a turn, one wave a turn."
        )
        slips = {
            "The radial feature is r²/√2, and dividing by √2 halves a variance.": 2 * radial.var(),
            "That is the radial feature's mean square. Subtract its mean first.": np.mean(
                radial**2
            ),
        }
        compare("the radial variance", found[0], radial.var(), slips)
        slips = {"A squared sine or cosine averages 1/2 over a turn.": 2 * two}
        compare("the variance with two waves a turn", found[1], two, slips)
        slips = {"The variance with one wave a turn depends on c.": one / c}
        compare("the variance with one wave a turn", found[2], one, slips)


@exercise(
    "2.6",
    "Compute the rank of the eight points' features.",
    "On the unit circle, two of the features always add up to a third. How many are left?",
)
def on_a_circle(rng: Generator, circle_count: Any) -> None:
    for n in rng.integers([9, 2], [12, 8]).tolist():
        # A conic crosses the circle at most four times, and can do so at any four places.
        labelings = np.array(list(product([-1, 1], repeat=n)))
        right = np.sum((labelings != np.roll(labelings, 1, axis=1)).sum(axis=1) <= 4)
        slips = {
            "That is (2.8) for six features, but these span fewer dimensions.": (
                right + 2 * comb(n - 1, 5)
            ),
            "That is one dimension too few. The constant feature counts too.": (
                right - 2 * comb(n - 1, 4)
            ),
            "The factor 2 of (2.8) is missing.": right / 2,
            "That is the count for eight points. It must depend on n.": 198,
        }
        compare("the count", circle_count(n), right, slips)
