"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.neighbors import NearestNeighbors

from kpca_book.checker import verdict


def radii(points):
    return np.linalg.norm(points, axis=1)


def numerator(x, gamma):
    return (np.exp(-gamma * (x - 1) ** 2) - np.exp(-gamma * (x + 1) ** 2)) / 2


def wiener(y, X, count, noise_variance, bias=True, with_mean=True):
    near = X[radii(X - y).argsort()[:count]]
    variance, V = np.linalg.eigh(np.cov(near.T, bias=bias))
    scores = (y - near.mean(axis=0)) @ V * variance / (variance + noise_variance)
    return with_mean * near.mean(axis=0) + V @ scores


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("9.1", [lambda Z, alpha, X: Z @ alpha.T @ X], "centering term"),
        ("9.1", [lambda Z, alpha, X: (1 / len(Z) + Z @ alpha.T) @ X], "training points"),
        ("9.2", [lambda x, gamma: np.tanh(gamma * x)], "cross term"),
        ("9.2", [lambda x, gamma: -np.tanh(2 * gamma * x)], "sign"),
        ("9.2", [numerator], "numerator"),
        ("9.3", [lambda P: np.abs(radii(P) - 1).mean()], "Square each"),
        ("9.3", [lambda P: np.sum((radii(P) - 1) ** 2)], "the sum"),
        ("9.3", [lambda P: np.mean((radii(P) ** 2 - 1) ** 2)], "not its square"),
        ("9.3", [lambda P: 1000 * np.mean((radii(P) - 1) ** 2)], "1000"),
        ("9.4", [lambda y, X, m, s: wiener(y, X, len(X), s**2)], "all the rows"),
        ("9.4", [lambda y, X, m, s: wiener(y, X, m, s)], "not s."),
        ("9.4", [lambda y, X, m, s: wiener(y, X, m, s**2 / m)], "that factor"),
        ("9.4", [lambda y, X, m, s: wiener(y, X, m, s**2, bias=False)], "bias=True"),
        ("9.4", [lambda y, X, m, s: wiener(y, X, m, s**2, with_mean=False)], "mean back"),
        ("9.5", [0.477], "negative"),
        ("9.5", [-0.96], "numerator"),
        ("9.5", [-0.16], "where the library ends up"),
        ("9.1", [lambda Z, alpha, X: (1 / 12 + Z @ alpha.T) @ X], "the pre-images"),
        ("9.1", [lambda Z, alpha, X: (1 / len(X) + Z[:, :1] @ alpha.T[:1]) @ X], "the pre-images"),
        ("9.2", [lambda x, gamma: np.tanh(2 * gamma * abs(x))], "sign"),
        ("9.2", [lambda x, gamma: np.tanh(2 * x)], "the next x"),
        ("9.3", [lambda P: np.var(radii(P))], "the mean squared distance"),
        ("9.3", [lambda P: np.mean((radii(P) - 1).clip(0) ** 2)], "the mean squared distance"),
        ("9.3", [lambda P: np.sum((radii(P) - 1) ** 2) / 20], "the mean squared distance"),
        ("9.4", [lambda y, X, m, s: wiener(y, X, 9, s**2)], "the filtered point"),
        ("9.4", [lambda y, X, m, s: wiener(y, X, m, 0.36)], "the filtered point"),
        ("9.5", [10.2], "the next x"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_the_filter_may_be_written_with_eigenvectors():
    assert verdict("9.4", lambda y, X, m, s: wiener(y, X, m, s**2)) == "right."


def test_a_rounded_step_is_right_too():
    assert verdict("9.5", -10) == "right."


def by_axes(Z, alpha, X):
    mean = X.mean(axis=0)
    return [mean + sum(z * a @ (X - mean) for z, a in zip(row, alpha.T, strict=True)) for row in Z]


def by_pulls(x, gamma):
    return np.average([-1, 1], weights=np.exp(-gamma * (x - np.array([-1, 1])) ** 2))


def by_ridge(y, X, count, s):
    near = X[NearestNeighbors(n_neighbors=count).fit(X).kneighbors([y])[1][0]]
    A, mean = near - near.mean(axis=0), near.mean(axis=0)
    return mean + Ridge(count * s**2, fit_intercept=False).fit(A.T, y - mean).predict(A.T)


def by_gram(y, X, count, s):
    near = X[radii(X - y).argsort()[:count]]
    A, mean = near - near.mean(axis=0), near.mean(axis=0)
    mu, U = np.linalg.eigh(A @ A.T)
    mu, U = mu[mu > 1e-9], U[:, mu > 1e-9]
    V = A.T @ U / np.sqrt(mu)
    return mean + V @ ((y - mean) @ V * mu / (mu + count * s**2))


@pytest.mark.parametrize(
    "number, answer",
    [
        ("9.1", by_axes),
        ("9.2", by_pulls),
        ("9.3", lambda P: sum(sum((p - p / np.hypot(*p)) ** 2) for p in P) / len(P)),
        ("9.4", by_ridge),
        ("9.4", by_gram),
        ("9.5", -0.961 / (1.055 - 0.961)),
    ],
)
def test_another_style_is_right_too(number, answer):
    assert verdict(number, answer) == "right."
