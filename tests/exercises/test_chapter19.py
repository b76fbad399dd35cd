"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

from kpca_book.checker import verdict


def minima(X, Y):
    return np.minimum(X[:, None], Y).sum(axis=2)


def min_max(X, Y):
    return minima(X, Y) / np.maximum(X[:, None], Y).sum(axis=2)


def with_dots(X, Y):
    return X @ Y.T / ((X**2).sum(axis=1)[:, None] + (Y**2).sum(axis=1) - X @ Y.T)


def gram(rows):
    return rows @ rows.T


def shares(A):
    return A / A.sum(axis=1, keepdims=True)


def paths(D, limit):
    return shortest_path(D * (D < limit))


def two_steps(D, limit):
    edges = np.where(D < limit, D, np.inf)
    return np.min(edges[:, :, None] + edges, axis=1)


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("19.1", [[5 / 9, 7 / 8]], "three numbers"),
        ("19.1", [[5 / 14, 7 / 15, 1 / 2]], "twice"),
        ("19.1", [[5, 7, 8]], "either molecule"),
        ("19.1", [[5 / 9, 7 / 8, 5 / 6]], "cannot count"),
        ("19.1", [[5 / 9, 6 / 8, 1]], "propanol"),
        ("19.2", [lambda X, Y: min_max(X > 0, Y > 0)], "Use the counts"),
        ("19.2", [lambda X, Y: 2 * minima(X, Y) / (X[:, None] + Y).sum(axis=2)], "mean total"),
        ("19.2", [with_dots], "dot products of counts"),
        ("19.2", [lambda X, Y: min_max(Y, X)], "a row for each row of X"),
        ("19.3", [lambda A: gram(np.sqrt(A))], "total first"),
        ("19.3", [lambda A: gram(shares(A))], "roots are missing"),
        ("19.3", [lambda A: gram(np.sqrt(A / A.sum(axis=0)))], "each species"),
        ("19.3", [lambda A: np.sqrt(shares(A))], "the features"),
        ("19.4", [lambda D, limit: shortest_path(D)], "still in use"),
        ("19.4", [lambda D, limit: np.where(D < limit, D, np.inf)], "no length yet"),
        ("19.4", [lambda D, limit: shortest_path(1.0 * (D < limit))], "counts the steps"),
        ("19.4", [lambda D, limit: shortest_path(np.minimum(D, limit))], "just shorten"),
        ("19.4", [lambda D, limit: paths(D, limit) ** 2], "pcoa squares"),
        ("19.5", ["aba", "bab"], "five letters"),
        ("19.5", ["abaca", "abaca"], "must differ"),
        ("19.5", ["abcde", "edcba"], "other lacks"),
        ("19.5", ["aaabb", "aabbb"], "equally often"),
        ("19.1", [[..., 7 / 15, ...]], "twice"),
        ("19.2", [lambda X, Y: min_max(X, X)], "shape"),
        ("19.2", [lambda X, Y: min_max(X.clip(0, 4), Y.clip(0, 4))], "kernel values"),
        ("19.3", [lambda A: gram(np.sqrt(A / A.sum()))], "Gram matrix"),
        ("19.3", [lambda A: gram(np.sqrt(shares(A)).T)], "shape"),
        ("19.4", [lambda D, limit: paths(D, 0.6)], "length"),
        ("19.4", [two_steps], "no length yet"),
        ("19.5", ["abcde", ...], "No string goes with"),
        ("19.5", [..., "aba"], "five letters"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("19.1", [[0.56, 0.88, 1]]),
        ("19.2", [min_max]),
        ("19.2", [lambda X, Y: 2 / (1 + cdist(X, Y, "braycurtis")) - 1]),
        ("19.3", [lambda A: [[np.sqrt(a * b).sum() for b in shares(A)] for a in shares(A)]]),
        ("19.4", [paths]),
        ("19.5", ["aabaa", "abaaa"]),
        ("19.5", ["abcda", "bcdab"]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
