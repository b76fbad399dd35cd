"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.linalg import eigh
from scipy.optimize import approx_fprime
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, pdist

from kpca_book.checker import verdict


def slopes(factor=2, masked=True, order=1):
    def answer(X, W, V):
        B = np.maximum(0, X @ W)
        E = factor * (B @ V - X) / X.size
        return (X.T @ (E @ V.T * (B > 0 if masked else 1)), B.T @ E)[::order]

    return answer


def ascending(V, X):
    return np.linalg.eigh(X.T @ X)[1][:, -3:].T


def nearest(Z, place=1):
    return np.sort(cdist(Z, Z))[:, place]


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("18.1", [[0, 1], [1, -2]], "three values"),
        ("18.1", [[0, 1, 2], [1, -1, 1]], "slopes of the pieces"),
        ("18.1", [[1, 2, 3], [1, -2, 2]], "starts late"),
        ("18.2", [slopes(order=-1)], "W first"),
        ("18.2", [slopes(factor=1)], "factor 2"),
        ("18.2", [lambda X, W, V: slopes(factor=2 * X.shape[1])(X, W, V)], "divide by both"),
        ("18.2", [slopes(factor=-2)], "downhill"),
        ("18.2", [slopes(masked=False)], "switched off"),
        ("18.3", [lambda V, X: V.T], "as rows"),
        ("18.3", [lambda V, X: V], "perpendicular"),
        ("18.3", [ascending], "reversed"),
        ("18.3", [lambda V, X: np.linalg.qr(V.T)[0].T], "turned"),
        ("18.4", [lambda Z: np.median(nearest(Z, 0)) / np.median(pdist(Z))], "its own"),
        ("18.4", [lambda Z: nearest(Z).mean() / pdist(Z).mean()], "medians"),
        ("18.4", [lambda Z: np.median(pdist(Z)) / np.median(nearest(Z))], "upside down"),
        ("18.4", [lambda Z: np.median(nearest(Z)) / np.median(cdist(Z, Z))], "zeros"),
        ("18.1", [[0, 1, 2], [1, 2, -2]], "same place"),
        ("18.1", [[0, 1, 2], [-1, 2, -2]], "the weights"),
        ("18.1", [[0, 1.5, ...], [..., ..., ...]], "values of c"),
        ("18.1", [[..., ..., ...], [1, -1, 1]], "slopes of the pieces"),
        ("18.2", [lambda X, W, V: (slopes(factor=1)(X, W, V)[0], ...)], "factor 2"),
        ("18.2", [lambda X, W, V: (-slopes()(X, W, V)[0], slopes()(X, W, V)[1])], "downhill"),
        ("18.2", [lambda X, W, V: slopes()(X, W, W.T)], "slopes for V"),
        ("18.3", [lambda V, X: ascending(V, X)[::-1]], "sheet of V"),
        ("18.3", [lambda V, X: np.linalg.svd(V)[2][:3]], "the axes"),
        ("18.4", [lambda Z: np.sort(nearest(Z))[15] / np.median(pdist(Z))], "the ratio"),
        ("18.4", [lambda Z: np.median(nearest(Z, 2)) / np.median(pdist(Z))], "the ratio"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def numerically(X, W, V):
    def loss(w, v):
        return np.mean((np.maximum(0, X @ w.reshape(W.shape)) @ v.reshape(V.shape) - X) ** 2)

    for_W = approx_fprime(W.ravel(), loss, 1e-8, V)
    for_V = approx_fprime(V.ravel(), lambda v: loss(W, v))
    return [for_W.reshape(W.shape), for_V.reshape(V.shape)]


def generalized(V, X):
    mixtures = eigh(V @ X.T @ X @ V.T, V @ V.T)[1]
    return (mixtures[:, ::-1] * [1, -1, 1]).T @ V


@pytest.mark.parametrize(
    "number, answers",
    [
        ("18.1", [[2, 0, 1], [2, 1, -2]]),
        ("18.1", [np.arange(3.0), np.array([1, -2, 2]) + 1e-12]),
        ("18.2", [numerically]),
        ("18.3", [generalized]),
        ("18.4", [lambda Z: np.median(KDTree(Z).query(Z, 2)[0][:, 1]) / np.median(pdist(Z))]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
