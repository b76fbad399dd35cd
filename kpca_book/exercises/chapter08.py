"""Checks for chapter 8, on distances, neighbor graphs and diffusion."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare, require
from ..reference import RBF, cdist, center_gram


def _arc(rng: Generator, turns: float) -> Any:
    """Points along a circle, evenly enough spaced that their neighbor graph is in one piece."""
    n, d = rng.integers(25, 35), rng.integers(2, 4)
    angle = 2 * np.pi * turns * (np.arange(n) + rng.uniform(0, 0.8, n)) / n
    curve = np.column_stack([np.cos(angle), np.sin(angle), np.sin(2 * angle) / 2])[:, :d]
    return rng.permutation(curve + rng.normal(0, 0.03, curve.shape))


def _listed(X: Any, m: int) -> Any:
    """Row i holds the distances to the m neighbors of point i, and zeros elsewhere."""
    D = cdist(X, X)
    return D * (D <= np.sort(D, axis=1)[:, [m]])


def _geodesics(X: Any, m: int) -> Any:
    edges = np.maximum(_listed(X, m), _listed(X, m).T)
    G = np.where((edges > 0) | np.eye(len(X), dtype=bool), edges, np.inf)
    for _ in range(len(X).bit_length()):  # each round allows twice as many hops
        G = (G[:, :, None] + G).min(axis=1)
    return G


@exercise(
    "8.1",
    "The rows of D² are (0, 1, ℓ²), (1, 0, 1) and (ℓ², 1, 0).",
    "Both vectors sum to zero, so H leaves them alone. Multiply by −D²/2, then subtract the mean.",
)
def three_towns(rng: Generator, town_eigenvalues: Any) -> None:
    vectors = np.array([[1, 0, -1], [1, -2, 1]]) / np.sqrt([[2], [6]])
    for ell in rng.uniform([1.2, 0.3, 2.2], [1.8, 0.9, 3]):
        D = np.array([[0, 1, ell], [1, 0, 1], [ell, 1, 0]])
        right, unsquared = (np.diag(vectors @ -table @ vectors.T) / 2 for table in (D**2, D))
        first, second = town_eigenvalues(ell)
        for j, (what, found) in enumerate([("(1, 0, −1)", first), ("(1, −2, 1)", second)]):
            slips = {
                "Give the eigenvalue of (1, 0, −1) first, even if it is smaller.": right[1 - j],
                "The factor 1/2 is missing.": 2 * right[j],
                "A minus sign is missing.": -right[j],
                "The distances must be squared.": unsquared[j],
            }
            compare(f"the eigenvalue of {what}", found, right[j], slips)


@exercise(
    "8.2",
    "Chain three steps: neighbor_graph, all_routes and mds.",
    "mds returns all the eigenvalues, largest first.",
)
def round_trip(rng: Generator, lowest_ratio: Any) -> None:
    def ratio(K: Any) -> Any:
        mu = np.linalg.eigvalsh(K)
        return mu[0] / mu[-1]

    for m in (4, int(rng.integers(5, 8))):
        X = _arc(rng, turns=1)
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
    X, m = rng.gamma(2.0, size=rng.integers([20, 2], [30, 5])), int(rng.integers(3, 8))
    listed, fewer = _listed(X, m), _listed(X, m - 1)
    found, right = np.array(mutual_graph(X, m), dtype=float), np.minimum(listed, listed.T)
    found[np.isposinf(found)] = 0  # either means that there is no edge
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
    n, start, steps = (int(value) for value in rng.integers([9, 0, 2], [15, 9, 8]))
    K = RBF(rng.uniform(0.3, 0.8))(rng.gamma(2.0, size=(n, 2)))
    P, power = np.array([row / row.sum() for row in K]), np.linalg.matrix_power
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
    def projected(columns: Any, values: Any) -> Any:
        Q = np.linalg.qr(columns)[0]
        return Q @ Q.T @ values

    n, q = rng.integers([15, 2], [25, 7])
    Z, target = rng.gamma(2.0, size=(n, q)), rng.gamma(2.0, size=n)
    found = best_mixture(Z, target)
    require(np.size(found) not in (q, q + 1), "Those are the weights. Return the weighted sum.")
    slips = {
        "The constant is missing. Add a column of ones.": projected(Z, target),
        "These columns are not centered, so fit the constant together with the weights.": (
            target.mean() + projected(Z, target - target.mean())
        ),
    }
    right = target.mean() + projected(Z - Z.mean(axis=0), target)
    compare("the mixture", found, right, slips)


@exercise(
    "8.6",
    "By way of the training point i, the trip to l is the straight step to i plus G[i, l].",
    "Add the m first steps to their m rows of G, and take the minimum of each column.",
)
def new_point(rng: Generator, new_routes: Any) -> None:
    def trips(stops: Any) -> Any:
        return [min(straight[i] + G[i, end] for i in stops) for end in range(len(X))]

    for m in (4, int(rng.integers(5, 8))):
        X = _arc(rng, turns=0.8)
        x = X[0] + rng.normal(0, 0.1, X.shape[1])
        G, straight = _geodesics(X, m), cdist([x], X)[0]
        order = straight.argsort()
        slips = {
            "That always steps to the nearest point. Another may be better.": trips(order[:1]),
            "Those are straight lines. The first step must go to one of the m nearest.": straight,
            "The length of the first step is missing.": G[order[:m]].min(axis=0),
            "That is one neighbor too many: the new point is not in X.": trips(order[: m + 1]),
            "Do not skip the nearest: the new point is not in X.": trips(order[1 : m + 1]),
        }
        compare("the routes", new_routes(x, X, G, m), trips(order[:m]), slips)
