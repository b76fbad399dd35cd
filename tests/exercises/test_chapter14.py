"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.linalg import eigvalsh
from scipy.linalg.lapack import dpstrf

from kpca_book.checker import verdict
from kpca_lib.centering import center_gram
from kpca_lib.kernels import RBF


def merger(extra, weighted=True, averaged=False):
    def merge(A, B):
        n = A[0] + B[0]
        mean = np.average([A[1], B[1]], axis=0, weights=[A[0], B[0]] if weighted else None)
        return n, mean, (A[2] + B[2] + extra(A[0] * B[0] / n, B[1] - A[1])) / (n if averaged else 1)

    return merge


def waves(frequencies, per_frequency=2, scale=2):
    def features(X, gamma, m, rng):
        angles = X @ frequencies(rng, gamma, (X.shape[1], m // per_frequency))
        return np.sqrt(scale / m) * np.hstack([np.cos(angles), np.sin(angles)])

    return features


def cauchy(rng, gamma, shape):
    return gamma * rng.standard_cauchy(shape)


def projected(K, Z):
    Q = np.linalg.qr(Z)[0]
    return Q.T @ K @ Q


def about_zero(A, B):
    n = A[0] + B[0]
    mean = (A[0] * A[1] + B[0] * B[1]) / n
    products = sum(S + count * np.outer(center, center) for count, center, S in (A, B))
    return [n, list(mean), products - n * np.outer(mean, mean)]


def by_elimination(X, kernel, m):
    E, rows = kernel(X, X), [int(kernel.diagonal(X).argmax())]
    while len(rows) < m:
        E = E - np.outer(E[rows[-1]], E[rows[-1]]) / E[rows[-1], rows[-1]]
        rows.append(int(E.diagonal().argmax()))
    return rows


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("14.1", [0.4, 1.2], "explain"),
        ("14.1", [0.5, 1], "not perpendicular"),
        ("14.1", [0.775, 1.2], "its square"),
        ("14.1", [0.6, 0.6], "south"),
        ("14.1", [0.6, 2.4], "no leftover"),
        ("14.2", [lambda A, B: (A[1], A[2])], "three things"),
        ("14.2", [merger(lambda w, d: 0, weighted=False)], "weight their means"),
        ("14.2", [merger(lambda w, d: 0)], "means differ"),
        ("14.2", [merger(lambda w, d: np.outer(d, d))], "its weight"),
        ("14.2", [merger(lambda w, d: w * d @ d.T)], "outer product"),
        ("14.2", [merger(lambda w, d: w * np.outer(d, d), averaged=True)], "covariance"),
        ("14.3", [waves(cauchy, per_frequency=1)], "2m features"),
        ("14.3", [waves(cauchy, scale=1)], "length 1"),
        ("14.3", [waves(lambda rng, g, shape: rng.normal(0, (2 * g) ** 0.5, shape))], "normal"),
        ("14.3", [waves(lambda rng, g, shape: cauchy(rng, (2 * g) ** 0.5, shape))], "Here it is"),
        ("14.3", [waves(lambda rng, g, shape: cauchy(rng, 1, shape))], "not multiplied"),
        ("14.4", [lambda X, kernel, m: X[:m]], "row numbers"),
        ("14.4", [lambda X, kernel, m: [0] * m], "repeated"),
        ("14.4", [lambda X, kernel, m: range(m)], "largest leftover"),
        ("14.5", [lambda K, Z: np.linalg.eigvalsh(projected(K, Z))], "largest first"),
        ("14.5", [lambda K, Z: np.linalg.eigvalsh(Z.T @ K @ Z)[::-1]], "length 1"),
        ("14.5", [lambda K, Z: projected(K, Z).diagonal()], "diagonal"),
        ("14.1", [..., 0.6], "south"),
        ("14.2", [lambda A, B: (A[0], ..., ...)], "the count"),
        ("14.2", [merger(lambda w, d: -w * np.outer(d, d))], "the scatter"),
        ("14.3", [waves(lambda rng, g, shape: cauchy(rng, 5, shape))], "is off"),
        ("14.3", [lambda X, g, m, rng: waves(cauchy)(X, g, 20_000, rng)], "Expected n rows"),
        ("14.4", [lambda X, kernel, m: by_elimination(X, RBF(8), m)], "largest leftover"),
        ("14.4", [lambda X, kernel, m: by_elimination(X, kernel, 8)], "the m row numbers"),
        ("14.5", [lambda K, Z: eigvalsh(center_gram(K))[::-1][: Z.shape[1]]], "is off"),
        ("14.5", [lambda K, Z: eigvalsh(projected(K, Z))[::-1][:3]], "Expected the shape"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_cosines_with_random_phases_are_right_too():
    def features(X, gamma, m, rng):
        angles = X @ cauchy(rng, gamma, (X.shape[1], m)) + rng.uniform(0, 2 * np.pi, m)
        return np.sqrt(2 / m) * np.cos(angles)

    assert verdict("14.3", features) == "right."


def test_any_first_pivot_is_right():
    assert verdict("14.4", lambda X, k, m: len(X) - dpstrf(k(X[::-1]))[1][:m]) == "right."


@pytest.mark.parametrize(
    "number, answers",
    [
        ("14.1", [0.6, 1.2]),
        ("14.2", [about_zero]),
        ("14.4", [by_elimination]),
        ("14.5", [lambda K, Z: list(eigvalsh(Z.T @ center_gram(K) @ Z, Z.T @ Z))[::-1]]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
