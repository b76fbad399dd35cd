"""Checks for chapter 11, on choosing γ."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from kpca_lib import KernelPCA
from kpca_lib.centering import center_gram
from kpca_lib.diagnostics import diagnose
from kpca_lib.kernels import Laplacian, Linear

from ..checker import exercise
from ..judging import compare


@exercise(
    "11.1",
    "The variance is the mean square minus the squared mean, and the mean is 20.",
    "Five points make ten pairs. The median is halfway between the fifth and sixth smallest.",
)
def wild_point(rng: Generator, scale: Any, median: Any) -> None:
    points = np.array([[0], [1], [2], [3], [94]])
    by_scale, by_median = (
        np.asarray(KernelPCA(1, kernel="rbf", gamma=rule).fit(points).gamma_, dtype=float)
        for rule in ("scale", "median")
    )
    slips = {
        "That is the variance. γ is one over it.": 1 / by_scale,
        "The variance divides by n here, not by n − 1.": by_scale * 4 / 5,
        "That is the value before the typing error.": 1 / 2,
    }
    compare("the scale rule", scale, by_scale, slips, tolerance=0.05)
    slips = {
        "That is the median squared distance. γ is one over it.": 1 / by_median,
        "Square the distances before you take their median.": 1 / 2.5,
        "Count each pair once, and no point with itself. Is the 4 a 94 yet?": 1 / 4,
    }
    compare("the median rule", median, by_median, slips, tolerance=0.05)


@exercise(
    "11.2",
    "For symmetric matrices, the sum of the entrywise products of P and Q is the trace of PQ.",
    "You need the traces of K_c H, of K_c K_c and of HH. A trace is a sum of eigenvalues.",
)
def alignment_from_spectrum(rng: Generator, identity_alignment: Any) -> None:
    n = int(rng.integers(8, 14))
    report = diagnose(rng.normal(size=(n, 3)), gamma=0.3)
    right = report.identity_likeness
    slips = {
        "The trace of H is n − 1, not n.": right * np.sqrt(1 - 1 / n),
        "That is the square of the cosine.": right**2,
        "Divide by the length of H as well.": right * np.sqrt(n - 1),
    }
    compare("the alignment", identity_alignment(report.eigenvalues), right, slips)


@exercise(
    "11.3",
    "np.cumsum(mu) / mu.sum() gives the share of the first one, the first two, and so on.",
    "The count includes the component that crosses 90%.",
)
def spectrum_summaries(rng: Generator, summaries: Any) -> None:
    report = diagnose(rng.normal(size=(40, 5)), gamma=0.2)
    count, share = summaries(report.eigenvalues)
    slips: dict[str, Any] = {
        "One short: count the component that crosses 90% too.": report.components_for_90 - 1,
        "The count comes first, and then the share.": report.top_10_share,
    }
    compare("the count", count, report.components_for_90, slips)
    eleventh = report.eigenvalues[10] / report.centered_trace
    slips = {
        "Give the share as a fraction, not in percent.": 100 * report.top_10_share,
        "That is the top eleven. Indices start at 0.": report.top_10_share + eleventh,
    }
    compare("the share", share, report.top_10_share, slips)


@exercise(
    "11.4",
    "For small t, exp(−t) is about 1 − t, and centering removes the ones.",
    "cdist(X, X, 'cityblock') gives the sums of absolute differences.",
)
def other_limit(rng: Generator, laplacian_limit: Any) -> None:
    X = rng.normal(size=(9, 3))
    right = center_gram(Laplacian(1e-7)(X)) / 1e-7
    slips = {
        "The sign is wrong: a large distance must give a low similarity.": -right,
        "No factor 1/2 here: the limit asked for is that of K_c/γ.": right / 2,
        "The matrix is not centered yet.": -cdist(X, X, "cityblock"),
        "That uses the straight distance, not the city-block one.": -center_gram(cdist(X, X)),
        "That is the RBF kernel's limit, from squared distances.": 2 * center_gram(Linear()(X)),
    }
    compare("the limit", laplacian_limit(X), right, slips, tolerance=1e-3)
