"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from kpca_book.checker import verdict


def nearest(Z, rank=1):
    return np.sort(cdist(Z, Z), axis=1)[:, rank]


def source(size, step):
    return np.clip(np.arange(size) - step, 0, size - 1)


@pytest.mark.parametrize(
    "number, answer, words",
    [
        ("10.1", [4, 1], "in the plane"),
        ("10.1", [1, 0.707], "kernel values"),
        ("10.1", [0, 0.765], "Square them"),
        ("10.1", [0, 0.293], "factor 2"),
        ("10.2", lambda Z: np.sqrt(100 / Z.var(axis=0).sum()), "its square"),
        ("10.2", lambda Z: Z.var(axis=0).sum() / 100, "upside down"),
        ("10.2", lambda Z: 100 / Z.var(), "not their mean"),
        ("10.3", lambda a, b, n: (a, b), "copies are missing"),
        ("10.3", lambda a, b, n: (np.r_[a, a], np.r_[b, b]), "exactly once"),
        ("10.3", lambda a, b, n: (np.r_[a, a + n, b + n], b), "leaks"),
        ("10.3", lambda a, b, n: (np.r_[b, b + n], np.r_[a, a + n]), "come first"),
        ("10.4", lambda P, step: P[:, :, source(P.shape[2], -step)], "wrong way"),
        ("10.4", lambda P, step: P[:, source(P.shape[1], step)], "up or down"),
        ("10.4", lambda P, step: np.roll(P, step, axis=2), "wraps around"),
        ("10.4", lambda P, step: np.pad(P, [(0, 0), (0, 0), (step, 0)])[:, :, :-step], "black"),
        ("10.5", nearest, "one number"),
        ("10.5", lambda Z: np.quantile(nearest(Z, 0), 0.9), "found itself"),
        ("10.5", lambda Z: np.quantile(nearest(Z) ** 2, 0.9), "squared"),
        ("10.5", lambda Z: np.quantile(nearest(Z), 0.1), "not 90"),
        ("10.1", [0.59, 0], "the squared distances"),
        ("10.1", [4, ...], "in the plane"),
        ("10.2", lambda Z: 100 / (4 * Z.var()), ""),
        ("10.2", lambda Z: 100 / Z[:, 0].var(), "in C"),
        ("10.3", lambda a, b, n: (np.r_[a, a + 400], np.r_[b, b + 400]), "0 to 2n"),
        ("10.3", lambda a, b, n: (np.r_[a, a + n] * 1.0, np.r_[b, b + n] * 1.0), "integers"),
        ("10.3", lambda a, b, n: (np.r_[a, a + n], b), "copies are missing"),
        ("10.3", lambda a, b, n: (a, ...), "copies are missing"),
        ("10.4", lambda P, step: P[:, :, source(P.shape[2], abs(step))], "wrong way"),
        ("10.4", lambda P, step: P[:, :, source(P.shape[2], max(step, -1))], "step -2"),
        ("10.4", lambda P, step: P[:, :, source(9, step)], ""),
        ("10.5", lambda Z: np.sort(nearest(Z))[90], ""),
        ("10.5", lambda Z: np.quantile(nearest(Z, 2), 0.9), "not 90"),
        ("10.5", lambda Z: np.quantile(nearest(Z[:, :2]), 0.9), "not 90"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answer, words):
    told(number, [answer], words)


def test_other_forms_of_the_answer_are_right_too():
    assert verdict("10.1", [0, 0.59]) == "right."
    assert verdict("10.3", lambda a, b, n: ([*(a + n), *a], [*(b + n), *b])) == "right."
    assert verdict("10.5", lambda Z: np.sort(nearest(Z))[int(0.9 * len(Z))]) == "right."


def by_sklearn(Z):
    return np.percentile(NearestNeighbors(n_neighbors=1).fit(Z).kneighbors()[0], 90, method="lower")


@pytest.mark.parametrize(
    "number, answer",
    [
        ("10.1", (0, 2 - 1.4)),
        ("10.2", lambda Z: 100 / PCA().fit(Z).explained_variance_.sum()),
        ("10.2", lambda Z: 100 * len(Z) / np.sum(Z**2)),
        ("10.3", lambda a, b, n: [[j for i in rows for j in (i, i + n)] for rows in (a, b)]),
        ("10.4", lambda P, step: ndimage.shift(P, (0, 0, step), order=0, mode="nearest")),
        ("10.5", by_sklearn),
    ],
)
def test_another_style_is_right_too(number, answer):
    assert verdict(number, answer) == "right."
