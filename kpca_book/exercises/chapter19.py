"""Checks for chapter 19, on molecules, species and strings."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist
from sklearn.manifold import Isomap

from kpca_lib.kernels import Cosine

from ..checker import exercise
from ..judging import compare, require


@exercise(
    "19.1",
    "Butanol has every piece of propanol, and one more. Which?",
    "A fingerprint records whether a piece occurs, and not how often.",
)
def alcohols(rng: Generator, similarities: Any) -> None:
    require(np.shape(similarities) == (3,), "Give three numbers: ethanol, propanol, pentanol.")
    for name, found, size, shared in zip(
        ["ethanol", "propanol", "pentanol"], similarities, [6, 7, 8], [5, 7, 8], strict=True
    ):
        slips = {
            "The denominator counts the shared pieces twice.": shared / (8 + size),
            "Divide by the number of pieces that either molecule has.": shared,
        }
        if name == "pentanol":
            slips["Pentanol has some pieces more often, but a bit cannot count."] = 10 / 12
        right = shared / (8 + size - shared)
        compare(f"the similarity to {name}", found, right, slips, tolerance=0.015)


@exercise(
    "19.2",
    "np.minimum(x, Y) compares one row x with every row of Y, entry by entry.",
    "For the proof, let bits say whether a piece occurs at least once, at least twice, and so on.",
)
def counts(rng: Generator, min_max: Any) -> None:
    X, Y = (rng.integers(0, 5, (rows, 12)).astype(float) for rows in (4, 6))
    X_bits, Y_bits = (np.hstack([A > level for level in range(4)]) for A in (X, Y))
    right, dots = 1 - cdist(X_bits, Y_bits, "jaccard"), X @ Y.T
    slips = {
        "That only asks whether a piece occurs. Use the counts.": 1
        - cdist(X > 0, Y > 0, "jaccard"),
        "Divide by the sum of the maxima, not by the mean total.": 1 - cdist(X, Y, "braycurtis"),
        "That is (19.1) with dot products of counts. Use minima and maxima.": dots
        / (dots + cdist(X, Y, "sqeuclidean")),
        "Give a row for each row of X, and a column for each row of Y.": right.T,
    }
    compare("the kernel values", min_max(X, Y), right, slips)


@exercise(
    "19.3",
    "A.sum(axis=1, keepdims=True) is a column that holds each site's total.",
    "Every site should have the kernel value 1 with itself.",
)
def root_shares(rng: Generator, hellinger: Any) -> None:
    A = rng.uniform(0, 9, (5, 8))
    roots, shares, by_species = np.sqrt(A), A / A.sum(axis=1)[:, None], np.sqrt(A / A.sum(axis=0))
    slips = {
        "Divide each site's covers by their total first.": roots @ roots.T,
        "The square roots are missing.": shares @ shares.T,
        "Divide by each site's total, not by each species' total.": by_species @ by_species.T,
        "These are the features. Return their dot products.": np.sqrt(shares),
    }
    compare("the Gram matrix", hellinger(A), Cosine()(roots), slips)


@exercise(
    "19.4",
    "np.where(D < limit, D, np.inf) keeps the short steps and forbids the others.",
    "scipy.sparse.csgraph.shortest_path finds the lengths of all shortest paths at once.",
)
def short_steps(rng: Generator, step_across: Any) -> None:
    position = np.cumsum(rng.uniform(0.2, 0.4, 12))[:, None]
    D, limit = 1 - np.exp(-cdist(position, position)), rng.uniform(0.5, 0.6)
    right = Isomap(n_neighbors=None, radius=limit, metric="precomputed").fit(D).dist_matrix_
    found = np.asarray(step_across(D, limit), dtype=float)
    require(np.isfinite(found).all(), "Some pairs have no length yet. Join them by short steps.")
    is_count = found.max() > 1 and np.allclose(found, found.round())
    require(not is_count, "That counts the steps. Add up their lengths.")
    slips = {
        "The long dissimilarities are still in use. Remove those edges first.": D,
        "Remove the long edges, and do not just shorten them.": np.minimum(D, limit),
        "Return the lengths themselves. pcoa squares them.": right**2,
    }
    compare("the path lengths", found, right, slips)


@exercise(
    "19.5",
    "The distance is zero when both strings hold the same pieces, equally often.",
    "Let one letter occur three times, and swap what stands between.",
)
def same_pieces(rng: Generator, first: Any, second: Any) -> None:
    def pieces(p: int) -> list[Counter[str]]:
        return [Counter(x[i : i + p] for i in range(6 - p)) for x in (first, second)]

    is_five = all(isinstance(x, str) and len(x) == 5 for x in (first, second))
    require(is_five, "Give two strings of five letters each.")
    require(first != second, "The strings must differ.")
    (pairs, other_pairs), (triples, other_triples) = pieces(2), pieces(3)
    require(set(pairs) == set(other_pairs), "One string has a pair that the other lacks.")
    require(pairs == other_pairs, "They hold the same pairs, but not equally often.")
    require(triples != other_triples, "They hold the same triples too, so p = 3 gives zero.")
