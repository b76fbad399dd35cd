"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from scipy.stats import pearsonr, spearmanr

from kpca_book.checker import verdict
from kpca_lib import KernelPCA
from kpca_lib.datasets import make_rings

ROW = 2.0 ** -np.array([0, 1, 3, 4, 3, 1])
MU = np.array([21, 7, 3]) / 16


def match(describe):
    return lambda Z, other: np.corrcoef(describe(Z).ravel(), describe(other).ravel())[0, 1]


def separates(columns, gamma=1):
    def answer(points, labels):
        Z = KernelPCA(5, kernel="poly", degree=2, gamma=gamma).fit_transform(points)
        return any(np.count_nonzero(np.diff(labels[Z[:, j].argsort()])) == 2 for j in columns)

    return answer


def third(points):
    return KernelPCA(3, kernel="poly", degree=2, gamma=1).fit_transform(points)[:, 2]


def gap(points, labels, a, b):
    z = third(points)
    low, high = sorted([z[labels == a], z[labels == b]], key=np.mean)
    return high.min() - low.max()


def by_radius(points, labels):
    radius = np.hypot(*points.T)
    return separates([2])(points, 3 * radius.argsort().argsort() // len(radius))


def by_formula(points, labels):
    """(7.6), which holds only for even angles."""
    r2 = np.sum(points**2, axis=1)
    m2, m4 = r2.mean(), np.mean(r2**2)
    return m2 < (m4 - m2**2) / 2 < m4 / 4 and np.all(np.diff(labels[r2.argsort()]) >= 0)


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("7.1", [2 ** -np.sqrt([0, 1, 3, 4, 3, 1]), MU], "squared distance"),
        ("7.1", [ROW, MU / 6], "strengths"),
        ("7.1", [ROW, MU - 1], "to itself"),
        ("7.2", [0.22], "outermost"),
        ("7.2", [19.95], "R²"),
        ("7.2", [2.87], "passes the h = 1 pair"),
        ("7.2", [4], "still comes first"),
        ("7.2", [5], "smaller R"),
        ("7.3", [match(lambda Z: Z)], "coordinates"),
        ("7.3", [match(lambda Z: pdist(Z) ** 2)], "squares"),
        ("7.3", [match(lambda Z: cdist(Z, Z))], "to itself"),
        ("7.4", [[1, 2, 3, 4, 5, 6]], "pairs"),
        ("7.4", [[0, 1, 1, 2, 2, 3]], "centering"),
        ("7.4", [[2, 2, 4, 4, 6, 6]], "lobes"),
        ("7.5", [separates(range(5))], "Ask about PC3"),
        ("7.5", [separates([3])], "column 2"),
        ("7.5", [separates([2], gamma=None)], "gamma=1"),
        ("7.5", [separates([2, 4])], "PC5"),
        ("7.6", [2.63], "Divide the inner"),
        ("7.6", [0.4], "no γ"),
        ("7.6", [0.35], "larger inner ring"),
        ("7.1", [[1, 0.25, ..., ..., ..., ...], [..., ..., ...]], "the row"),
        ("7.1", [ROW, MU * [1, 1, -1]], "the eigenvalues"),
        ("7.2", [4.44], "still comes first"),
        ("7.2", [4.49], "smaller R"),
        ("7.3", [lambda Z, other: abs(match(pdist)(Z, other))], "Keep the sign"),
        ("7.3", [lambda Z, other: match(pdist)(Z, Z)], "the correlation"),
        ("7.3", [lambda Z, other: spearmanr(pdist(Z), pdist(other))[0]], "the correlation"),
        ("7.5", [lambda points, labels: gap(points, labels, 0, 1)], "True or False"),
        ("7.5", [lambda points, labels: gap(points, labels, 0, 1) > 0], "Both gaps"),
        ("7.5", [lambda points, labels: gap(points, labels, 1, 2) > 0], "Both gaps"),
        ("7.5", [by_radius], "Both gaps"),
        ("7.5", [by_formula], "random angles"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("7.1", [ROW.round(2), MU.round(2)]),
        ("7.2", [4.47]),
        ("7.2", [np.sqrt(10 + np.sqrt(99))]),
        ("7.3", [lambda Z, other: pearsonr(pdist(Z), pdist(other)).statistic]),
        ("7.5", [separates([2])]),
        ("7.5", [lambda P, labels: min(gap(P, labels, 0, 1), gap(P, labels, 1, 2)) > 0]),
        ("7.6", [0.38]),
    ],
)
def test_rounded_decimals_and_other_routes_are_right_too(number, answers):
    assert verdict(number, *answers) == "right."


def test_the_waves_of_the_full_annulus_are_right():
    points, _ = make_rings((1,), 400, noise=0.2, even=True)
    Z = KernelPCA(6, kernel="rbf", gamma=1.5).fit_transform(points)
    assert verdict("7.4", np.abs(np.fft.rfft(Z, axis=0)).argmax(axis=0)) == "right."
