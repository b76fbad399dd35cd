"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest

from kpca_book.checker import verdict
from kpca_lib import KernelPCA
from kpca_lib.feature_maps import taylor_features

PAIR = np.array([1, -1])
U = PAIR / np.sqrt(2)
FACTORS = {"variance": 1, "mu": 2, "u": 0.71, "alpha": 0.5, "scores": 1}


def scores(x1, x2):
    return np.array([x2 + x1 * x2, (2 - 4 * x1 - x2**2) / 3])


def without_roots(x1, x2):
    return (x2 + x1 * x2) / np.sqrt(2), (2 - np.sqrt(8) * x1 - x2**2) / 3


def descending(K):
    return np.linalg.eigvalsh(K)[::-1]


def spectrum(x, M, centered=True):
    Phi = taylor_features(x, gamma=1, max_degree=M)
    Phi = Phi - centered * Phi.mean(axis=0)
    return descending(Phi @ Phi.T)


@pytest.mark.parametrize(
    "number, answer, words",
    [
        ("5.1", lambda D: (D**2 / 4, PAIR / D, PAIR * D / 2), "variance"),
        ("5.1", lambda D: (D**2, PAIR / D, PAIR * D / 2), "not centered"),
        ("5.1", lambda D: (D**2 / 2, U, PAIR * D / 2), "Divide it by"),
        ("5.1", lambda D: (D**2 / 2, 2 * U / D**2, PAIR * D / 2), "square root"),
        ("5.1", lambda D: (D**2 / 2, PAIR / D, U), "Multiply it by"),
        ("5.2", lambda *x: scores(*x) - [0, 2 / 3], "mean is still"),
        ("5.2", lambda *x: scores(*x) * np.sqrt([8, 6]), "unit length"),
        ("5.2", without_roots, "√2"),
        ("5.2", lambda *x: scores(*x)[::-1], "reversed"),
        ("5.3", FACTORS | {"variance": 2}, "sum of squares"),
        ("5.3", FACTORS | {"mu": 1}, "n times"),
        ("5.3", FACTORS | {"u": 0.5}, "add up to one"),
        ("5.3", FACTORS | {"alpha": 0.71}, "Both u and μ"),
        ("5.3", FACTORS | {"scores": 1.41}, "moved"),
        ("5.4", lambda K, q: descending(K)[q:].sum(), "Divide by n"),
        ("5.4", lambda K, q: descending(K)[:q].sum() / len(K), "is kept"),
        ("5.4", lambda K, q: descending(K)[q:].sum() / np.trace(K), "share"),
        ("5.4", lambda K, q: np.linalg.eigvalsh(K)[q:].sum() / len(K), "ascending"),
        ("5.5", spectrum, "clearly positive"),
        ("5.5", lambda x, M: spectrum(x, M, centered=False)[: M + 1], "Center"),
        ("5.5", lambda x, M: spectrum(x, M)[: M + 1] / len(x), "variances"),
        ("5.5", lambda x, M: spectrum(x, M)[M::-1], "largest first"),
        ("5.6", lambda points, v: np.linalg.lstsq(points.T, v), "four things"),
        ("5.6", lambda points, v: v, "one weight"),
        ("5.6", lambda points, v: points @ v, "perpendicular"),
        ("5.1", lambda D: (D**2 / 2, PAIR / D, -PAIR * D / 2), "your α gives"),
        ("5.1", lambda D: (D**2 / 2, -PAIR / D, PAIR * D / 2), "your α gives"),
        ("5.1", lambda D: (8, PAIR / 4, 2 * PAIR), "μ"),
        ("5.1", lambda D: (..., U, [..., ...]), "Divide it by"),
        ("5.2", lambda x1, x2: (x2 - x1 * x2, ...), "PC1"),
        ("5.2", lambda x1, x2: (..., (1 - 4 * x1) / 3), "PC2"),
        ("5.3", dict.fromkeys(FACTORS, ...) | {"alpha": 0.71}, "Both u and μ"),
        ("5.4", lambda K, q: descending(K)[2:].sum() / len(K), "the cost"),
        ("5.4", lambda K, q: descending(K)[q] / len(K), "the cost"),
        ("5.4", lambda K, q: descending(K)[q:].sum() / (len(K) - 1), "the cost"),
        ("5.5", lambda x, M: spectrum(x, M)[: M + 1], "clearly positive"),
        ("5.5", lambda x, M: spectrum(x, 2)[:3], "shape"),
        ("5.6", lambda points, v: -np.linalg.lstsq(points.T, v)[0], "the weighted sum"),
        ("5.6", lambda points, v: np.linalg.solve(points.T, v), "LinAlgError"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answer, words):
    told(number, [answer], words)


def test_other_signs_rounded_decimals_and_longer_weights_are_right_too():
    def on_six_points(points, v):
        w = np.zeros(len(points))
        w[:6] = np.linalg.lstsq(points[:6].T, v)[0]
        return w

    assert verdict("5.1", lambda D: (D**2 / 2, -PAIR / D, -PAIR * D / 2)) == "right."
    assert verdict("5.2", lambda *x: scores(*x) * [1, -1]) == "right."
    assert verdict("5.3", FACTORS) == "right."
    assert verdict("5.6", on_six_points) == "right."


def by_library(x, M):
    return list(KernelPCA().fit(taylor_features(x, gamma=1, max_degree=M)).eigenvalues_)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("5.1", [lambda D: [D * D / 2, 0.707 * PAIR / np.sqrt(D * D / 2), PAIR * D / 2]]),
        ("5.2", [lambda x1, x2: [x2 * (1 + x1), 0.67 - 1.33 * x1 - 0.33 * x2**2]]),
        ("5.3", [FACTORS | {"u": 0.7}]),
        ("5.4", [lambda K, q: np.linalg.svd(K)[1][q:].sum() / len(K)]),
        ("5.5", [by_library]),
        ("5.6", [lambda points, v: v @ np.linalg.pinv(points)]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."


def test_what_is_filled_in_gets_a_verdict():
    assert "Right so far: the score on PC1." in verdict("5.2", lambda *x: (scores(*x)[0], ...))
    assert "Right so far: mu." in verdict("5.3", dict.fromkeys(FACTORS, ...) | {"mu": 2})
