"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import minimize_scalar

from kpca_book.checker import verdict


def counting(mu, share):
    count = 0
    while sum(mu[:count]) / sum(mu) < share:
        count += 1
    return count


def with_chords(theta):
    def weight(u):
        return 1 - (np.sin(u / 2) / np.sin(theta / 2)) ** 2

    return quad(lambda u: weight(u) * np.cos(u), 0, theta)[0] / quad(weight, 0, theta)[0]


def about(origin):
    return lambda P: ((P - origin(P)).astype(np.float32), list(origin(P)))


@pytest.mark.parametrize(
    "number, answer, words",
    [
        ("15.1", lambda mu, share: np.argmax(mu.cumsum() >= share * mu.sum()), "One short"),
        ("15.1", lambda mu, share: np.argmax(mu.cumsum() >= share) + 1, "Divide by the sum"),
        ("15.2", lambda theta: np.sin(theta) / theta, "equal weights"),
        ("15.2", lambda theta: 1 - theta**2 / 5, "1/2"),
        ("15.2", lambda theta: theta**2 / 10, "radius that is left"),
        ("15.3", lambda ratio: 1 - ratio**-2, "upside down"),
        ("15.3", lambda ratio: 1 - ratio, "square"),
        ("15.3", lambda ratio: 1 - ratio**2 / 2, "twice"),
        ("15.4", lambda P: P - P[0], "two things"),
        ("15.4", lambda P: (P[0], P - P[0]), "save first"),
        ("15.4", lambda P: (P - P.mean(), P.mean()), "each column"),
        ("15.4", lambda P: (P - P[0], -P[0]), "restore"),
        ("15.4", lambda P: (P, np.zeros(3)), "too large"),
        ("15.4", lambda P: (P.astype(np.float32) - P[0], P[0]), "Subtract first"),
        ("15.1", lambda mu, share: counting(mu, 0.95), "is off"),
        ("15.2", lambda theta: 1 + theta**2 / 10, "is off"),
        ("15.2", lambda theta: 1 - theta / 40, "is off"),
        ("15.3", lambda ratio: abs(1 - ratio**2), "negative"),
        ("15.3", lambda ratio: max(0, 1 - ratio**2), "is off"),
        ("15.4", lambda P: (P[0] - P, P[0]), "same origin"),
        ("15.4", lambda P: (P - [5e5, 5e6, 0], [5e5, 5e6, 0]), "too large"),
        ("15.4", lambda P: (P, ...), "too large"),
        ("15.4", lambda P: (..., np.zeros(3)), "too large"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answer, words):
    told(number, [answer], words)


def test_any_origin_near_the_cloud_is_right():
    assert verdict("15.4", lambda P: (P - P[0].round(), P[0].round())) == "right."


@pytest.mark.parametrize(
    "number, answers",
    [
        ("15.1", [counting]),
        ("15.2", [with_chords]),
        ("15.3", [lambda ratio: minimize_scalar(lambda a: ((1 - a) / ratio) ** 2 + 2 * a).x]),
        ("15.4", [about(lambda P: P.min(axis=0))]),
        ("15.4", [about(lambda P: P[0].round(-3))]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
