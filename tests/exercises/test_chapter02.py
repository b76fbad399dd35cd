"""Likely wrong answers, and right ones in another style than the worked solutions'."""

from math import comb

import numpy as np
import pytest

from kpca_book.checker import verdict
from kpca_lib.feature_maps import polynomial_features

ROOT = np.sqrt(2)


def powers(*weights):
    return lambda x: np.vander(x, len(weights), increasing=True) * weights


def circle(constant, linear):
    return [constant, *linear, 1, 0, 1]


def variances(*factors):
    return lambda R, c: np.multiply(factors, [(R**2 - 1) ** 2, R**4 + 1, 4 * c * (R**2 + 1)]) / 8


def cover(F):
    return lambda n: 2 * sum(comb(n - 1, m) for m in range(F))


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("2.1", [powers(1, 1, 1, 1)], "plain powers"),
        ("2.1", [powers(1, 3, 3, 1)], "square root"),
        ("2.1", [powers(1, 1, 1)], "four features"),
        ("2.1", [lambda x: powers(1, 3**0.5, 3**0.5, 1)(x).T], "one row for each"),
        ("2.2", [[0, 0, 0, 0, 1, 0]], "carries a factor"),
        ("2.2", [[0, 0, 0, 0, ROOT, 0]], "multiplied"),
        ("2.2", [[0, 0, 0, 0, -1 / ROOT, 0]], "swapped"),
        ("2.2", [[0, 0, 1]], "six weights"),
        ("2.3", [lambda a, r: circle(a @ a - r**2, -2 * a)], "divide their weights"),
        ("2.3", [lambda a, r: circle(a @ a - r**2, ROOT * a)], "mirror image"),
        ("2.3", [lambda a, r: circle(a @ a - r, -ROOT * a)], "must be squared"),
        ("2.3", [lambda a, r: circle(-(r**2), -ROOT * a)], "constant also"),
        ("2.3", [lambda a, r: np.zeros(6)], "fourth feature"),
        ("2.4", [lambda x, c: np.sqrt(8 * c * x @ x)], "its square"),
        ("2.4", [lambda x, c: 2 * (x @ x + c) ** 2 + 2 * (c - x @ x) ** 2], "not added"),
        ("2.4", [lambda x, c: 2 * (x @ x + c) ** 2 - (c - x @ x) ** 2], "factor 2"),
        ("2.4", [lambda x, c: 8 * x @ x], "only for c = 1"),
        ("2.5", [variances(2, 1, 1)], "halves"),
        ("2.5", [variances(1, 2, 1)], "averages 1/2"),
        ("2.5", [lambda R, c: ((R**4 + 1) / 4, 0, 0)], "mean square"),
        ("2.5", [lambda R, c: variances(1, 1, 1)(R, 1)], "depends on c"),
        ("2.5", [lambda R, c: np.ones(5)], "three variances"),
        ("2.6", [cover(6)], "six features"),
        ("2.6", [cover(4)], "too few"),
        ("2.6", [lambda n: cover(5)(n) / 2], "factor 2"),
        ("2.6", [lambda n: 198], "eight points"),
        ("2.1", [powers(1, ROOT, ROOT, 1)], "the dot products"),
        ("2.1", [lambda x: powers(1, 3**0.5, 3**0.5, 1)(np.abs(x))], "the dot products"),
        ("2.2", [[1, 0, 0, 0, 1 / ROOT, 0]], "the corners"),
        ("2.3", [lambda a, r: circle(a @ a - 4, -ROOT * a)], "the weights"),
        ("2.3", [lambda a, r: circle(a @ a - r**2, ROOT * np.abs(a) * [-1, 1])], "mirror image"),
        ("2.4", [lambda x, c: 8 * c], "the squared distance"),
        ("2.4", [lambda x, c: 8 * c * x[0] ** 2], "the squared distance"),
        ("2.5", [lambda R, c: (8, 41 / 4, 5 * c)], "radial variance"),
        ("2.5", [lambda R, c: (..., (R**4 + 1) / 4, ...)], "averages 1/2"),
        ("2.6", [lambda n: 2**n], "the count"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


@pytest.mark.parametrize(
    "number, answer",
    [
        ("2.1", lambda x: powers(1, -(3**0.5), 3**0.5, 1)(x)[:, ::-1]),
        ("2.2", [1, 0, 0, -1, 0.71, 0]),
        ("2.3", lambda a, r: -3 * np.array(circle(a @ a - r**2, -ROOT * a))),
    ],
)
def test_other_orders_signs_and_multiples_are_right_too(number, answer):
    assert verdict(number, answer) == "right."


@pytest.mark.parametrize(
    "number, answers",
    [
        ("2.1", [lambda x: [[1, 1.73 * t, 1.73 * t * t, t**3] for t in x]]),
        ("2.2", [np.array([0, 0, 0, 1, 0.7, -1])]),
        ("2.3", [lambda a, r: circle(a @ a - r**2, -1.41 * a)]),
        ("2.4", [lambda x, c: np.sum(np.diff(polynomial_features([x, -x], coef0=c), axis=0) ** 2)]),
        ("2.5", [variances(1, 1, 1)]),
        ("2.6", [lambda n: 2 + 2 * comb(n, 2) + 2 * comb(n, 4)]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
