"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from sklearn.decomposition import PCA, TruncatedSVD

from kpca_book.checker import verdict

THREE = np.array([[0, 3], [9, 0], [12, 9]])
C, AXIS = np.array([[26, 8], [8, 14]]), np.array([2, 1]) / 5**0.5
SCORES = np.array([-3, 0, 3]) * 5**0.5


def axes(matrix):
    return np.linalg.eigh(matrix)[1]


def pc1(X):
    return PCA(1).fit_transform(X)[:, 0]


def arc(R):
    return np.arccos(1 / R) / np.pi


def variances(s):
    return [2.5 * s**2, 2.5 * s**2, 16 * s**4]


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("1.1", [C * 1.5, AXIS, SCORES, 10], "n − 1"),
        ("1.1", [C * 3, AXIS, SCORES, 10], "sums"),
        ("1.1", [THREE.T @ THREE / 3, AXIS, SCORES, 10], "not centered"),
        ("1.1", [C, [-0.45, 0.89], SCORES, 10], "second axis"),
        ("1.1", [C, [2, 1], SCORES, 10], "length one"),
        ("1.1", [C, AXIS, THREE @ AXIS, 10], "raw points"),
        ("1.1", [C, AXIS, [2.24, -4.47, 2.24], 10], "PC2"),
        ("1.1", [C, AXIS, SCORES, 30], "Take their mean"),
        ("1.1", [C, AXIS, SCORES, 5], "six coordinates"),
        ("1.2", [lambda X: axes(np.cov(X.T))[:, -1]], "must stay in"),
        ("1.2", [lambda X: axes(X.T @ X)[:, 0]], "smallest"),
        ("1.2", [lambda X: X.sum(axis=0) / np.linalg.norm(X.sum(axis=0))], "only close"),
        ("1.3", [lambda X, y, *two: pc1(X)[np.isin(y, two)]], "all ten"),
        ("1.3", [lambda X, y, *two: PCA(1).fit(X[np.isin(y, two)]).components_], "each pixel"),
        ("1.3", [lambda X, y, a, b: pc1(np.vstack([X[y == a], X[y == b]]))], "sorted by digit"),
        ("1.4", [arc], "outer ring alone"),
        ("1.4", [lambda R: 1 / 2 + arc(R)], "counts half"),
        ("1.4", [lambda R: 1 / 2 + arc(R) / 4], "one side"),
        ("1.4", [lambda R: 50 + 50 * arc(R)], "percentage"),
        ("1.5", [lambda s: [5 * s**2, 5 * s**2, 16 * s**4], 0.4], "half each"),
        ("1.5", [lambda s: [2.5 * s**2, 2.5 * s**2, 41 * s**4], 0.4], "mean square."),
        ("1.5", [lambda s: [2.5 * s**2, 2.5 * s**2, 16 * s**2], 0.4], "s⁴"),
        ("1.5", [variances, 5 / 32], "root"),
        ("1.6", [lambda E, V: ((E.T @ V) ** 2).sum(axis=1)], "each eigenvalue"),
        ("1.6", [lambda E, V: (E.T @ V).sum(axis=0)], "squared"),
        ("1.6", [lambda E, V: (E.T @ V).sum(axis=0) ** 2], "before you add"),
        ("1.6", [lambda E, V: ((E.T @ V) ** 2).mean(axis=0)], "not averaged"),
        ("1.1", [C, AXIS, -SCORES, 10], "your axis gives"),
        ("1.1", [C, -AXIS, SCORES, 10], "your axis gives"),
        ("1.1", [C, [-0.89, ...], [-6.7, ..., ...], ...], "your axis gives"),
        ("1.1", [C, [..., ...], SCORES, 30], "Take their mean"),
        ("1.2", [lambda X: axes(X.T @ X)[-1]], "the axis"),
        ("1.2", [lambda X: axes(X.T @ X)[:, 2]], "IndexError"),
        ("1.3", [lambda X, y, a, b: pc1(X[(y >= min(a, b)) & (y <= max(a, b))])], "shape"),
        ("1.3", [lambda X, y, a, b: pc1(X[y == a])], "shape"),
        ("1.3", [lambda X, y, *two: pc1(X[np.isin(y, [6, 7])])], "the scores"),
        ("1.4", [lambda R: 1 / 2 + arc(3) / 2], "the accuracy"),
        ("1.4", [lambda R: 3 / 4 - 1 / (2 * np.pi * R)], "the accuracy"),
        ("1.5", [lambda s: variances(1), 0.4], "the variances"),
        ("1.5", [lambda s: ..., 5 / 32], "root"),
        ("1.6", [lambda E, V: (E**2).sum(axis=1)], "the weights"),
        ("1.6", [lambda E, V: ((V @ E) ** 2).sum(axis=1)], "the weights"),
        ("1.6", [lambda E, V: ((E[:, :3].T @ V) ** 2).sum(axis=0)], "the weights"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_other_signs_other_orders_and_rounded_decimals_are_right_too():
    assert verdict("1.1", C, [-0.89, -0.45], [6.7, 0, -6.7], 10) == "right."
    assert verdict("1.2", lambda X: -axes(X.T @ X)[:, -1]) == "right."
    assert verdict("1.5", lambda s: variances(s)[::-1], 0.4) == "right."


@pytest.mark.parametrize(
    "number, answers",
    [
        ("1.1", [C.tolist(), -AXIS, -SCORES, 10.0]),
        ("1.2", [lambda X: TruncatedSVD(1, algorithm="arpack").fit(X).components_[0]]),
        ("1.3", [lambda X, y, a, b: list(-pc1(X[(y == a) | (y == b)]))]),
        ("1.4", [lambda R: 0.75 - np.arcsin(1 / R) / 6.28]),
        ("1.5", [lambda s: np.array([2.5, 2.5, 16 * s * s]) * s * s, 0.395]),
        ("1.6", [lambda E, V: [sum((e @ v) ** 2 for e in E.T) for v in V.T]]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."


def test_what_is_filled_in_gets_a_verdict():
    assert "Right so far: C; the scores." in verdict("1.1", C, [..., ...], -SCORES, ...)
    assert "Right so far: s." in verdict("1.5", lambda s: ..., 0.4)
