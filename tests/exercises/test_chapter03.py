"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.stats import poisson
from sklearn.preprocessing import StandardScaler

from kpca_book.checker import verdict


def cutoff(rho, extra=0):
    """An answer that finds ρ/γ from the points' squared lengths, and is `extra` degrees off."""
    return lambda X, gamma, error: poisson.isf(error, gamma * rho((X**2).sum(axis=1))) + extra


by_poisson = cutoff(lambda squares: 2 * squares.max())


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("3.1", [1.39, 1 / 40_000], "squared distance"),
        ("3.1", [0.83, 1 / 40_000], "lost the 2"),
        ("3.1", [1.18, 1 / 400], "their squares"),
        ("3.1", [1.18, 2500], "smaller"),
        ("3.2", [lambda N, T: (N - N.mean(axis=0)) / N.std(axis=0)], "their own"),
        ("3.2", [lambda N, T: (N - T.mean(axis=0)) / T.var(axis=0)], "not by the variance"),
        ("3.2", [lambda N, T: N - T.mean(axis=0)], "not divided"),
        ("3.2", [lambda N, T: N / T.std(axis=0)], "not subtracted"),
        ("3.2", [lambda N, T: (N - T.mean()) / T.std()], "whole table"),
        ("3.3", [cutoff(lambda squares: 2 * squares.max(), 1)], "too many"),
        ("3.3", [cutoff(lambda squares: 2 * squares.max(), -1)], "too few"),
        ("3.3", [cutoff(lambda squares: squares.max())], "factor 2"),
        ("3.3", [cutoff(lambda squares: 2 * squares.max() ** 0.5)], "must be squared"),
        ("3.3", [cutoff(lambda squares: 2 * squares.mean())], "average one"),
        ("3.4", [0.031, 0.235], "its root"),
        ("3.4", [0.348, 0.665], "power is 3"),
        ("3.4", [0.984, 0.882], "similarity"),
        ("3.5", [lambda gamma: np.sqrt(2 * gamma)], "length 2"),
        ("3.5", [lambda gamma: 2 * np.sqrt(gamma)], "factor 2"),
        ("3.5", [lambda gamma: 4 * gamma], "its root"),
        ("3.5", [lambda gamma: np.sqrt(2 - 2 * np.exp(-4 * gamma))], "between the ends"),
        ("3.6", [lambda K, y: 1 / (np.linalg.solve(K, y) @ y)], "its root"),
        ("3.6", [lambda K, y: np.sqrt(np.linalg.solve(K, y) @ y)], "Divide by it"),
        ("3.6", [lambda K, y: 1 / np.linalg.norm(np.linalg.solve(K, y))], "not that of w"),
        ("3.1", [..., 1 / 400], "their squares"),
        ("3.2", [lambda N, T: (N - N.mean(axis=0)) / T.std(axis=0)], "the standardized rows"),
        ("3.2", [lambda N, T: (N - T.mean(axis=0)) / N.std(axis=0)], "the standardized rows"),
        ("3.3", [lambda X, *rest: by_poisson(np.abs(X).max(axis=0)[None], *rest)], "corner"),
        ("3.3", [lambda X, *rest: by_poisson(X.max(axis=0)[None], *rest)], "not yet"),
        ("3.3", [lambda X, *rest: by_poisson(X[-1:], *rest)], "not yet"),
        ("3.3", [lambda X, *rest: by_poisson(X[:, :2], *rest)], "not yet"),
        ("3.3", [lambda X, *rest: by_poisson(X - X.mean(axis=0), *rest)], "not yet"),
        ("3.3", [lambda X, gamma, error: by_poisson(X, 0.5, error)], "not yet"),
        ("3.3", [lambda X, gamma, error: by_poisson(X, gamma, 3e-4)], "not yet"),
        ("3.3", [lambda *given: max(1, by_poisson(*given))], "too many"),
        ("3.4", [0.485, 0.176], "the short distance"),
        ("3.4", [..., 0.665], "power is 3"),
        ("3.5", [lambda gamma: 8.94], "the length"),
        ("3.5", [lambda gamma: 49 * np.sqrt(2 - 2 * np.exp(-gamma * (2 / 49) ** 2))], "the length"),
        ("3.6", [lambda K, y: np.linalg.inv(K).sum() ** -0.5], "the margin"),
        ("3.6", [lambda K, y: (y @ K @ y) ** -0.5], "the margin"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_rounded_decimals_and_the_other_standard_deviation_are_right_too():
    assert verdict("3.1", 1.2, 2.5e-5) == verdict("3.4", 0.18, 0.48) == "right."
    assert verdict("3.2", lambda N, T: (N - T.mean(axis=0)) / T.std(axis=0, ddof=1)) == "right."


def nearest_image(K, y):
    images = np.linalg.cholesky(K)
    psi = np.linalg.solve(K, y) @ images
    return min(abs(image @ psi) for image in images) / np.linalg.norm(psi)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("3.2", [lambda N, T: StandardScaler().fit(T).transform(N)]),
        ("3.3", [by_poisson]),
        ("3.5", [lambda gamma: 2.82 * gamma**0.5]),
        ("3.6", [nearest_image]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
