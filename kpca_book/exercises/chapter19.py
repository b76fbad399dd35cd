"""Checks for chapter 19, on molecules, species and strings."""

from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, filled, part, require
from ..reference import Cosine, cdist


def _jaccard(X: Any, Y: Any) -> Any:
    """For rows of bits."""
    return np.array([[np.sum(x & y) / np.sum(x | y) for y in Y] for x in X])


def _pieces(string: str, p: int) -> list[str]:
    return sorted(string[i : i + p] for i in range(len(string) - p + 1))


def _has_partner(string: str) -> bool:
    pairs, triples = _pieces(string, 2), _pieces(string, 3)
    others = map("".join, product(set(string), repeat=len(string)))
    return any(_pieces(x, 2) == pairs and _pieces(x, 3) != triples for x in others)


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
    d, most = rng.integers(8, 16), rng.integers(5, 40)
    X, Y = (
        rng.integers(1, most + 1, (rows, d)) * (rng.random((rows, d)) < 0.7).astype(float)
        for rows in rng.permutation([3, 4, 5, 6])[:2]
    )
    X_bits, Y_bits = (np.hstack([A > level for level in range(most)]) for A in (X, Y))
    right, dots = _jaccard(X_bits, Y_bits), X @ Y.T
    slips = {
        "That only asks whether a piece occurs. Use the counts.": _jaccard(X > 0, Y > 0),
        "Divide by the sum of the maxima, not by the mean total.": 2 * right / (1 + right),
        "That is (19.1) with dot products of counts. Use minima and maxima.": (
            dots / (dots + cdist(X, Y, "sqeuclidean"))
        ),
        "Give a row for each row of X, and a column for each row of Y.": right.T,
    }
    compare("the kernel values", min_max(X, Y), right, slips)


@exercise(
    "19.3",
    "A.sum(axis=1, keepdims=True) is a column that holds each site's total.",
    "Every site should have the kernel value 1 with itself.",
)
def root_shares(rng: Generator, hellinger: Any) -> None:
    A = rng.gamma(1.0, 5, rng.permutation([4, 5, 7, 9])[:2])
    np.fill_diagonal(A, 0)  # some species are absent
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
    "Allow each site in turn as a stop on the way. If the path through it is shorter, keep that.",
    "With the lengths so far in P, those through site j are P[:, [j]] + P[j], for all pairs.",
)
def short_steps(rng: Generator, step_across: Any) -> None:
    n = rng.integers(12, 20)
    sites = np.column_stack([np.cumsum(rng.uniform(0.1, 0.3, n)), rng.uniform(0, 0.4, n)])
    sites = rng.permutation(sites) * (size := rng.uniform(0.5, 2))
    D, limit = 1 - np.exp(-cdist(sites, sites)), 1 - np.exp(-size * rng.uniform(0.5, 0.8))
    right = steps = np.where(D < limit, D, np.inf)
    for _ in range(n):  # paths of one more step
        right = np.min(right[:, :, None] + steps, axis=1)
    found = np.asarray(filled(step_across(D, limit)), dtype=float)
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
    for what, string, other in [("first", first, second), ("second", second, first)]:
        with part(f"the {what} string"):
            is_five = isinstance(filled(string), str) and len(string) == 5
            require(is_five, "Give two strings of five letters each.")
            if other is ...:
                require(_has_partner(string), f"No string goes with {string!r}. Try a hint.")
    require(filled(first) != filled(second), "The strings must differ.")
    (pairs, triples), (other_pairs, other_triples) = (
        (_pieces(x, 2), _pieces(x, 3)) for x in (first, second)
    )
    require(set(pairs) == set(other_pairs), "One string has a pair that the other lacks.")
    require(pairs == other_pairs, "They hold the same pairs, but not equally often.")
    require(triples != other_triples, "They hold the same triples too, so p = 3 gives zero.")
