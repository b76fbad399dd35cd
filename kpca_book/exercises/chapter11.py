"""Checks for chapter 11, on choosing γ."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, Laplacian, Linear, cdist, center_gram, pdist


@exercise(
    "11.1",
    "The variance is the mean square minus the squared mean, and the mean is 20.",
    "Five points make ten pairs. The median is halfway between the fifth and sixth smallest.",
)
def wild_point(rng: Generator, scale: Any, median: Any) -> None:
    points = np.array([[0], [1], [2], [3], [94]])
    by_scale = 2 / cdist(points, points, "sqeuclidean").mean()
    by_median = 1 / np.median(pdist(points, "sqeuclidean"))
    slips = {
        "That is the variance. γ is one over it.": 1 / by_scale,
        "The variance divides by n here, not by n − 1.": by_scale * 4 / 5,
        "That is the value before the typing error.": 1 / 2,
    }
    compare("the scale rule", scale, by_scale, slips, tolerance=0.05)
    slips = {
        "That is the median squared distance. γ is one over it.": 1 / by_median,
        "Square the distances before you take their median.": 1 / 2.5,
        "Square first: the median of the squares is not the square of the median.": 1 / 2.5**2,
        "Count each pair once, and no point with itself. Is the 4 a 94 yet?": 1 / 4,
    }
    compare("the median rule", median, by_median, slips, tolerance=0.03)


@exercise(
    "11.2",
    "For symmetric matrices, the sum of the entrywise products of P and Q is the trace of PQ.",
    "You need the traces of K_c H, of K_c K_c and of HH. A trace is a sum of eigenvalues.",
)
def alignment_from_spectrum(rng: Generator, identity_alignment: Any) -> None:
    for kernel in (RBF(0.3), Linear()):  # the second leaves most eigenvalues zero
        n = int(rng.integers(8, 14))
        Kc, H = center_gram(kernel(rng.gamma(2.0, size=(n, 3)))), center_gram(np.eye(n))
        right = np.sum(Kc * H) / (np.linalg.norm(Kc) * np.linalg.norm(H))
        slips = {
            "The trace of H is n − 1, not n.": right * np.sqrt(1 - 1 / n),
            "That is the square of the cosine.": right**2,
            "Divide by the length of H as well.": right * np.sqrt(n - 1),
        }
        compare("the alignment", identity_alignment(np.linalg.eigvalsh(Kc)[::-1]), right, slips)


@exercise(
    "11.3",
    "np.cumsum(mu) / mu.sum() gives the share of the first one, the first two, and so on.",
    "The count includes the component that crosses 90%.",
)
def spectrum_summaries(rng: Generator, summaries: Any) -> None:
    for gamma in (0.2, 0.005):  # a flat spectrum, and a steep one
        K = RBF(gamma)(rng.gamma(2.0, size=(rng.integers(30, 50), 5)))
        mu = np.linalg.eigvalsh(center_gram(K))[::-1]
        held = [mu[:q].sum() / mu.sum() for q in range(len(mu) + 1)]
        needed = min(q for q, fraction in enumerate(held) if fraction >= 0.9)
        count, share = summaries(mu)
        slips = {
            "One short: count the component that crosses 90% too.": needed - 1,
            "The count comes first, and then the share.": held[10],
        }
        compare("the count", count, needed, slips)
        slips = {
            "Give the share as a fraction, not in percent.": 100 * held[10],
            "That is the top eleven. Indices start at 0.": held[11],
        }
        compare("the share", share, held[10], slips)


@exercise(
    "11.4",
    "For small t, exp(−t) is about 1 − t, and centering removes the ones.",
    "cdist(X, X, 'cityblock') gives the sums of absolute differences.",
)
def other_limit(rng: Generator, laplacian_limit: Any) -> None:
    X = rng.gamma(2.0, size=rng.integers([7, 2], [12, 6])) - 1
    right = center_gram(Laplacian(1e-7)(X)) / 1e-7
    slips = {
        "The sign is wrong: a large distance must give a low similarity.": -right,
        "No factor 1/2 here: the limit asked for is that of K_c/γ.": right / 2,
        "The matrix is not centered yet.": -cdist(X, X, "cityblock"),
        "That uses the straight distance, not the city-block one.": -center_gram(cdist(X, X)),
        "That is the RBF kernel's limit, from squared distances.": 2 * center_gram(Linear()(X)),
    }
    compare("the limit", laplacian_limit(X), right, slips, tolerance=1e-3)
