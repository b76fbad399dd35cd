"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.special import roots_hermitenorm
from sklearn.decomposition import KernelPCA

from kpca_book.checker import verdict
from kpca_lib.kernels import RBF


def drop(delta, gamma):
    return 1 - np.exp(-gamma * delta**2)


def standard(gamma, first=0):
    s = np.sqrt(1 + 8 * gamma)
    return 2 / (s + 1) * ((s - 1) / (s + 1)) ** np.arange(first, first + 4)


def doubled(a, b, epsilon):
    return np.arctan2(2 * epsilon, a - b)


def ascending(nu, c):
    return np.linalg.eigvalsh(np.diag(nu) - np.outer(c, c))


@pytest.mark.parametrize(
    "number, answer, words",
    [
        ("20.1", lambda d, g: 2 * drop(d, g), "Divide by its norm"),
        ("20.1", drop, "single bump"),
        ("20.1", lambda d, g: np.sqrt(2 * g) * d, "steepest slope"),
        ("20.1", lambda d, g: np.sqrt(drop(d, g) / 2), "one input"),
        ("20.2", lambda g, sd: standard(g), "sd = 1"),
        ("20.2", lambda g, sd: standard(g * sd), "squared too"),
        ("20.2", lambda g, sd: standard(g / sd**2), "larger γ"),
        ("20.2", lambda g, sd: standard(g * sd**2, first=1), "m = 0"),
        ("20.3", lambda a, b, e: np.degrees(np.arctan(2 * e / (a - b))) / 2, "least variance"),
        ("20.3", lambda a, b, e: doubled(a, b, e) / 2, "radians"),
        ("20.3", lambda a, b, e: np.degrees(doubled(a, b, e)), "Halve"),
        ("20.3", lambda a, b, e: -np.degrees(doubled(a, b, e)) / 2, "positive angle"),
        ("20.4", lambda nu, means: nu, "uncentered"),
        ("20.4", lambda nu, means: ascending(nu, np.sqrt(nu) * means), "largest first"),
        ("20.4", lambda nu, means: ascending(nu, means)[::-1], "factor √ν"),
        ("20.4", lambda nu, means: np.sort(nu - nu * means**2)[::-1], "only the diagonal"),
        ("20.1", lambda d, g: np.sqrt(2 * drop(d, 1)), "the rise"),
        ("20.1", lambda d, g: -np.sqrt(2 * drop(d, g)), "the rise"),
        ("20.2", lambda g, sd: standard(sd**2), "the eigenvalues"),
        ("20.3", lambda a, b, e: np.degrees(doubled(a, b, abs(e))) / 2, "positive angle"),
        ("20.3", lambda a, b, e: np.degrees(doubled(a, b, 0.01)) / 2, "the angle"),
        ("20.3", lambda a, b, e: np.degrees(doubled(a, b, e)) / 2 % 180, "the angle"),
        ("20.4", lambda nu, means: ascending(nu, np.sqrt(nu) * means)[:-6:-1], "shape"),
        ("20.4", lambda nu, means: -ascending(-nu, np.sqrt(nu) * means), "the variances"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answer, words):
    told(number, [answer], words)


def search(a, b, epsilon):
    theta = np.linspace(-np.pi / 2, np.pi / 2, 400_001)
    variance = a * np.cos(theta) ** 2 + b * np.sin(theta) ** 2 + epsilon * np.sin(2 * theta)
    return np.degrees(theta[variance.argmax()])


def by_scikit_learn(delta, gamma):
    return np.ptp(KernelPCA(1, kernel="rbf", gamma=gamma).fit_transform([[0], [delta]]))


def by_gauss(gamma, sd):
    nodes, weights = roots_hermitenorm(200)
    root = np.sqrt(weights / weights.sum())
    return list(np.linalg.eigvalsh(RBF(gamma)(sd * nodes[:, None]) * np.outer(root, root))[:-5:-1])


def unsymmetric(nu, means):
    values = np.linalg.eigvals(nu * (np.eye(len(nu)) - np.outer(means, means)))
    return sorted(values.real, reverse=True)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("20.1", [by_scikit_learn]),
        ("20.2", [by_gauss]),
        ("20.3", [search]),
        ("20.4", [unsymmetric]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
