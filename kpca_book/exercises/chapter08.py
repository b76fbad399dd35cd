"""Checks for chapter 8, on distances, neighbor graphs and diffusion."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from kpca_lib.centering import center_gram
from kpca_lib.kernels import RBF

from ..checker import exercise
from ..judging import compare, require


def _arc(rng: Generator, n: int, turns: float) -> Any:
    """Points along a circle, evenly enough spaced that their neighbor graph is in one piece."""
    angle = 2 * np.pi * turns * (np.arange(n) + rng.uniform(0, 0.8, n)) / n
    return np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(0, 0.03, (n, 2))


def _geodesics(X: Any, m: int) -> Any:
    return shortest_path(kneighbors_graph(X, m, mode="distance"), directed=False)


@exercise(
    "8.1",
    "The rows of D² are (0, 1, ℓ²), (1, 0, 1) and (ℓ², 1, 0).",
    "Both vectors sum to zero, so H leaves them alone. Multiply by −D²/2, then subtract the mean.",
)
def three_towns(rng: Generator, town_eigenvalues: Any) -> None:
    ell = rng.uniform(1.2, 1.8)
    D = np.array([[0, 1, ell], [1, 0, 1], [ell, 1, 0]])

    def spectrum(K: Any) -> Any:
        return np.linalg.eigvalsh(center_gram(K))[:0:-1]

    right = spectrum(-(D**2) / 2)
    slips = {
        "Give the eigenvalue of (1, 0, −1) first.": right[::-1],
        "The factor 1/2 is missing.": 2 * right,
        "The minus sign is missing.": -right,
        "The distances must be squared.": spectrum(-D / 2),
    }
    compare("the eigenvalues", town_eigenvalues(ell), right, slips)


@exercise(
    "8.2",
    "Chain three of the chapter's steps: neighbor_graph, shortest_path and mds.",
    "mds returns all the eigenvalues, largest first.",
)
def round_trip(rng: Generator, lowest_ratio: Any) -> None:
    def ratio(K: Any) -> Any:
        mu = np.linalg.eigvalsh(K)
        return mu[0] / mu[-1]

    X, m = _arc(rng, 30, turns=1), 4
    G = _geodesics(X, m)
    right = ratio(center_gram(-(G**2) / 2))
    slips = {
        "Straight-line distances give no negative eigenvalue. Use the shortest routes.": 0,
        "Keep the sign: the lowest eigenvalue is negative.": -right,
        "The matrix must be centered first.": ratio(-(G**2) / 2),
        "Divide the lowest by the largest, not the other way around.": 1 / right,
    }
    compare("the ratio", lowest_ratio(X, m), right, slips)


@exercise(
    "8.3",
    "Make a table of True and False that says whether l is on the list of i.",
    "Join that table and its transpose with &. Remember that a point is nearest to itself.",
)
def mutual_neighbors(rng: Generator, mutual_graph: Any) -> None:
    X, m = rng.gamma(2.0, size=(25, 2)), 4
    listed, fewer = (kneighbors_graph(X, k, mode="distance").toarray() for k in (m, m - 1))
    found, right = np.array(mutual_graph(X, m), dtype=float), np.minimum(listed, listed.T)
    found[np.isposinf(found)] = 0  # SciPy reads either as no edge
    require(
        not np.isin(found, [0, 1]).all(), "Return the lengths of the edges, not True and False."
    )
    slips = {
        "That has an edge when either point lists the other.": np.maximum(listed, listed.T),
        "That has an edge from i to l whenever i lists l. Ask l as well.": listed,
        "Each list is one short: a point is not its own neighbor.": np.minimum(fewer, fewer.T),
    }
    compare("the graph", found, right, slips)


@exercise(
    "8.4",
    "Row i of P holds the chances of stepping from point i to each point.",
    "Begin with a row that is 1 at the start and 0 elsewhere, and multiply it by P at each step.",
)
def random_walk(rng: Generator, chances: Any) -> None:
    K, start, steps = RBF(1.0)(rng.gamma(2.0, size=(12, 2))), int(rng.integers(12)), 3
    P, power = normalize(K, "l1"), np.linalg.matrix_power
    slips = {
        "Divide each row of K by its sum, so that the chances add up to 1.": power(K, steps)[start],
        "That is a column of the power of P. The chances are a row.": power(P, steps)[:, start],
        "P ** steps works entry by entry. You need matrix products.": (P**steps)[start],
        "That is one step too many.": power(P, steps + 1)[start],
        "That is one step too few.": power(P, steps - 1)[start],
    }
    compare("the chances", chances(K, start, steps), power(P, steps)[start], slips)


@exercise(
    "8.5",
    "Append a column of ones to Z, and let np.linalg.lstsq find the weights.",
    "For the explanation: spiral_length is close to half the squared angle, and radius = angle.",
)
def mixture(rng: Generator, best_mixture: Any) -> None:
    Z, target = rng.normal(size=(20, 3)), rng.gamma(2.0, size=20)
    found = best_mixture(Z, target)
    require(np.size(found) not in (3, 4), "Those are the weights. Return the weighted sum.")
    through_zero = LinearRegression(fit_intercept=False).fit(Z, target).predict(Z)
    slips = {"The constant is missing. Add a column of ones.": through_zero}
    compare("the mixture", found, LinearRegression().fit(Z, target).predict(Z), slips)


@exercise(
    "8.6",
    "By way of the training point i, the trip to l is the straight step to i plus G[i, l].",
    "Add the m first steps to their m rows of G, and take the minimum of each column.",
)
def new_point(rng: Generator, new_routes: Any) -> None:
    points, m = _arc(rng, 31, turns=0.8), 4
    x, X = points[15], np.delete(points, 15, axis=0)
    G, straight = _geodesics(X, m), cdist([x], X)[0]
    near = straight.argsort()[:m]
    graph = np.pad(G, (0, 1))  # the new point comes last, with edges that only lead away from it
    graph[-1, near] = straight[near]
    slips = {
        "That always steps to the nearest point. Another may give a shorter trip.": (
            straight[near[0]] + G[near[0]]
        ),
        "Those are straight lines. The first step must go to one of the m nearest.": straight,
        "The length of the first step is missing.": G[near].min(axis=0),
    }
    compare("the routes", new_routes(x, X, G, m), shortest_path(graph, indices=len(X))[:-1], slips)
