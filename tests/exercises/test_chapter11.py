"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.preprocessing import KernelCenterer

from kpca_book.checker import verdict
from kpca_lib.centering import center_gram


def shares(mu):
    return np.cumsum(mu) / mu.sum()


def below(mu):
    return np.sum(shares(mu) < 0.9)


def centered(X, metric="cityblock"):
    return center_gram(cdist(X, X, metric))


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("11.1", [1370, 2 / 13], "the variance. γ"),
        ("11.1", [1 / 1712.5, 2 / 13], "n − 1"),
        ("11.1", [1 / 2, 1 / 4], "before the typing error"),
        ("11.1", [1 / 1370, 6.5], "median squared distance"),
        ("11.1", [1 / 1370, 0.4], "Square the distances"),
        ("11.1", [1 / 1370, 1 / 4], "each pair once"),
        ("11.2", [lambda mu: mu.sum() / np.sqrt(len(mu) * mu @ mu)], "not n"),
        ("11.2", [lambda mu: mu.sum() ** 2 / ((len(mu) - 1) * mu @ mu)], "square of"),
        ("11.2", [lambda mu: mu.sum() / np.linalg.norm(mu)], "length of H"),
        ("11.3", [lambda mu: (below(mu), shares(mu)[9])], "One short"),
        ("11.3", [lambda mu: (shares(mu)[9], below(mu) + 1)], "comes first"),
        ("11.3", [lambda mu: (below(mu) + 1, 100 * shares(mu)[9])], "fraction"),
        ("11.3", [lambda mu: (below(mu) + 1, shares(mu)[10])], "eleven"),
        ("11.4", [centered], "sign"),
        ("11.4", [lambda X: -centered(X) / 2], "1/2"),
        ("11.4", [lambda X: -cdist(X, X, "cityblock")], "not centered"),
        ("11.4", [lambda X: -centered(X, "euclidean")], "straight distance"),
        ("11.4", [lambda X: -centered(X, "sqeuclidean")], "RBF kernel's"),
        ("11.1", [1 / 1370, 0.16], "Square first"),
        ("11.1", [..., 6.5], "median squared distance"),
        ("11.2", [lambda mu: mu.sum() / np.sqrt(np.sum(mu > 1e-9) * mu @ mu)], "the alignment"),
        ("11.3", [lambda mu: (max(below(mu) + 1, 10), shares(mu)[9])], "the count"),
        ("11.3", [lambda mu: (below(mu) + 1, mu[:10].sum())], "the share"),
        ("11.3", [lambda mu: (below(mu), ...)], "One short"),
        ("11.4", [lambda X: -centered(X[:, :3])], "the limit"),
        ("11.4", [lambda X: -centered(X) * 3 / X.shape[1]], ""),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_rounded_decimals_are_right_too():
    assert verdict("11.1", 0.0007, 0.15) == "right."


def by_loop(mu):
    count = 0
    while sum(mu[:count]) < 0.9 * sum(mu):
        count += 1
    return [count, sum(mu[:10]) / sum(mu)]


@pytest.mark.parametrize(
    "number, answers",
    [
        ("11.1", [0.00073, 0.154]),
        ("11.2", [lambda mu: np.mean(mu[:-1]) / np.sqrt(np.mean(mu[:-1] ** 2))]),
        ("11.3", [by_loop]),
        (
            "11.4",
            [lambda X: KernelCenterer().fit_transform(laplacian_kernel(X, gamma=1e-6)) / 1e-6],
        ),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
