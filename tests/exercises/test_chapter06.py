"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest

from kpca_book.checker import verdict

ALPHA = np.array([-2, -1, 3]) / 14


def rows(K):
    return K - K.mean(axis=1, keepdims=True)


def centered(K):
    return rows(rows(K).T)


def eigenvector(K, j):
    return np.linalg.eigh(K)[1][:, -j]


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("6.1", [41, ALPHA, 2], "eigenvalue of K."),
        ("6.1", [14 / 3, ALPHA, 2], "variance"),
        ("6.1", [14, ALPHA * 14**0.5, 2], "unit eigenvector"),
        ("6.1", [14, ALPHA, 5], "not centered"),
        ("6.1", [14, ALPHA, -2], "your α gives"),
        ("6.1", [14, -ALPHA, 2], "your α gives"),
        ("6.1", [41, [..., ..., ...], ...], "eigenvalue of K."),
        ("6.2", [lambda N, K: rows(N) - N.mean(axis=0) + N.mean()], "batch's own"),
        ("6.2", [lambda N, K: rows(N) - K.mean(axis=0)], "grand mean is missing"),
        ("6.2", [lambda N, K: rows(N) - K.mean(axis=0) + N.mean()], "that of K"),
        ("6.2", [lambda N, K: N - K.mean(axis=0) + K.mean()], "row means are missing"),
        ("6.2", [lambda N, K: rows(N) + K.mean()], "column means are missing"),
        ("6.3", [lambda D2: centered(D2) / 2], "sign"),
        ("6.3", [lambda D2: -centered(D2)], "1/2"),
        ("6.3", [lambda D2: -D2 / 2], "not centered"),
        ("6.3", [lambda D2: -centered(D2**2) / 2], "squared already"),
        ("6.3", [lambda D2: -rows(D2).T / 2], "one side"),
        ("6.4", [lambda means, alpha: 0 * alpha[0]], "score of the mean"),
        ("6.4", [lambda means, alpha: means @ alpha], "subtracted"),
        ("6.5", [lambda K: abs(eigenvector(K, 1) @ eigenvector(centered(K), 1))], "throws away"),
        ("6.5", [lambda K: -abs(eigenvector(K, 2) @ eigenvector(centered(K), 1))], "absolute"),
        ("6.5", [lambda K: eigenvector(K, 2) @ eigenvector(centered(K), 1)], "absolute"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def by_svd(K, j):
    return np.linalg.svd(K)[0][:, j]


@pytest.mark.parametrize(
    "number, answers",
    [
        ("6.1", [14, [0.14, 0.07, -0.21], -2]),
        ("6.2", [lambda N, K: [list(row) for row in rows(N - K.mean(axis=1))]]),
        ("6.3", [lambda D2: (D2.mean(0) + D2.mean(1)[:, None] - D2 - D2.mean()) / 2]),
        ("6.4", [lambda means, alpha: (means.mean() - means)[None] @ alpha]),
        ("6.5", [lambda K: float(np.sqrt((by_svd(K, 1) @ by_svd(centered(K), 0)) ** 2))]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
