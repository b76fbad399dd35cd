"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from numpy.linalg import lstsq, matrix_power
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from sklearn.linear_model import LinearRegression
from sklearn.manifold import Isomap
from sklearn.neighbors import kneighbors_graph

from kpca_book.checker import verdict
from kpca_lib.centering import center_gram


def routes(X, m):
    return Isomap(n_neighbors=m).fit(X).dist_matrix_


def ratio(D, center=center_gram):
    mu = np.linalg.eigvalsh(center(-(D**2) / 2))
    return mu[0] / mu[-1]


def lists(X, m):
    return cdist(X, X).argsort(axis=1).argsort(axis=1) <= m


def mutual(X, m):
    return lists(X, m) & lists(X, m).T


def graph(X, is_edge, missing=np.inf):
    return np.where(is_edge, cdist(X, X), missing)


def rows(K):
    return K / K.sum(axis=1, keepdims=True)


def trips(x, X, G, m, step=1):
    straight = cdist([x], X)[0]
    near = straight.argsort()[:m]
    return (step * straight[near, None] + G[near]).min(axis=0)


@pytest.mark.parametrize(
    "number, answer, words",
    [
        ("8.1", lambda ell: ((4 - ell**2) / 6, ell**2 / 2), "first"),
        ("8.1", lambda ell: (ell**2, (4 - ell**2) / 3), "1/2"),
        ("8.1", lambda ell: (-(ell**2) / 2, (ell**2 - 4) / 6), "minus sign"),
        ("8.1", lambda ell: (ell / 2, (4 - ell) / 6), "squared"),
        ("8.2", lambda X, m: ratio(cdist(X, X)), "Straight-line"),
        ("8.2", lambda X, m: abs(ratio(routes(X, m))), "Keep the sign"),
        ("8.2", lambda X, m: ratio(routes(X, m), center=np.array), "centered"),
        ("8.2", lambda X, m: 1 / ratio(routes(X, m)), "other way"),
        ("8.3", mutual, "lengths"),
        ("8.3", lambda X, m: graph(X, lists(X, m) | lists(X, m).T), "either"),
        ("8.3", lambda X, m: graph(X, lists(X, m)), "Ask l"),
        ("8.3", lambda X, m: graph(X, mutual(X, m - 1)), "one short"),
        ("8.4", lambda K, i, steps: matrix_power(K, steps)[i], "Divide each row"),
        ("8.4", lambda K, i, steps: matrix_power(K / K.sum(axis=1), steps)[i], "column"),
        ("8.4", lambda K, i, steps: rows(K)[i] ** steps, "entry by entry"),
        ("8.4", lambda K, i, steps: rows(K)[i] @ matrix_power(rows(K), steps), "too many"),
        ("8.4", lambda K, i, steps: matrix_power(rows(K), steps - 1)[i], "too few"),
        ("8.5", lambda Z, target: lstsq(Z, target)[0], "weights"),
        ("8.5", lambda Z, target: Z @ lstsq(Z, target)[0], "constant"),
        ("8.6", lambda x, X, G, m: trips(x, X, G, 1), "always steps"),
        ("8.6", lambda x, X, G, m: trips(x, X, G, len(X)), "straight lines"),
        ("8.6", lambda x, X, G, m: trips(x, X, G, m, step=0), "first step is missing"),
        ("8.1", lambda ell: (ell**2 / 2, abs(4 - ell**2) / 6), "minus sign"),
        ("8.1", lambda ell: sorted([ell**2 / 2, (4 - ell**2) / 6], reverse=True), "first"),
        ("8.1", lambda ell: (ell**2, ...), "1/2"),
        ("8.2", lambda X, m: ratio(routes(X, 4)), "the ratio"),
        ("8.2", lambda X, m: ratio(routes(X[:, :2], m)), "the ratio"),
        ("8.3", lambda X, m: graph(X, mutual(X, 4)), ""),
        ("8.3", lambda X, m: graph(X, mutual(X[:, :2], m)), "the graph"),
        ("8.4", lambda K, i, steps: matrix_power(rows(K), 3)[i], ""),
        ("8.4", lambda K, i, steps: matrix_power(rows(K), steps)[0], "the chances"),
        ("8.5", lambda Z, t: t.mean() + Z @ lstsq(Z, t - t.mean())[0], "not centered"),
        ("8.5", lambda Z, t: LinearRegression().fit(Z[:, :3], t).predict(Z[:, :3]), "the mixture"),
        ("8.6", lambda x, X, G, m: trips(x, X, G, 4), "the routes"),
        ("8.6", lambda x, X, G, m: trips(x, X, G, m + 1), "too many"),
        ("8.6", lambda x, X, G, m: trips(x, X, cdist(X, X), m), "the routes"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answer, words):
    told(number, [answer], words)


@pytest.mark.parametrize("missing", [0, np.inf])
def test_a_missing_edge_may_be_zero_or_infinity(missing):
    assert verdict("8.3", lambda X, m: graph(X, mutual(X, m), missing)) == "right."


def by_matrix(ell):
    Kc = center_gram(-np.array([[0, 1, ell**2], [1, 0, 1], [ell**2, 1, 0]]) / 2)
    return [(Kc @ [1, 0, -1])[0], (Kc @ [1, -2, 1])[0]]


def by_sklearn(X, m):
    listed = kneighbors_graph(X, m, mode="distance")
    return listed.minimum(listed.T).toarray()


def by_columns(K, start, steps):
    p = [float(i == start) for i in range(len(K))]
    for _ in range(steps):
        p = K @ (p / K.sum(axis=0))
    return list(p)


def by_scipy(x, X, G, m):
    straight = cdist([x], X)[0]
    near = straight.argsort()[:m]
    lengths = np.pad(G, (0, 1))  # the new point comes last, with edges that only lead away from it
    lengths[-1, near] = straight[near]
    return shortest_path(lengths, indices=len(X))[:-1]


@pytest.mark.parametrize(
    "number, answer",
    [
        ("8.1", by_matrix),
        ("8.2", lambda X, m: ratio(routes(X, m))),
        ("8.3", by_sklearn),
        ("8.4", by_columns),
        ("8.5", lambda Z, target: LinearRegression().fit(Z, target).predict(Z)),
        ("8.6", by_scipy),
    ],
)
def test_another_style_is_right_too(number, answer):
    assert verdict(number, answer) == "right."
