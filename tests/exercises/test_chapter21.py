"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from scipy.stats import f_oneway

from kpca_book.checker import verdict


def distances(K, groups, own=None, middle=2, last=1):
    weights = np.eye(groups.max() + 1)[groups] / np.bincount(groups)
    own = K.diagonal()[:, None] if own is None else own
    return own - middle * K @ weights + last * (weights.T @ K @ weights).diagonal()


def averaged(K_new, F):
    return K_new @ F / K_new.sum(axis=1, keepdims=True)


def means(values, groups):
    return np.bincount(groups, values) / np.bincount(groups)


def within(values, groups):
    return np.sum((values - means(values, groups)[groups]) ** 2)


def between(values, groups):
    return len(values) * values.var() - within(values, groups)


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("21.1", [[7, 2], [9, 1.7]], "diagonal"),
        ("21.1", [[2, 9], [1.73, 11]], "come first"),
        ("21.1", [[9, 0], [11, 0.27]], "normalized cut"),
        ("21.2", [lambda K, g: distances(K, g, last=0)], "group's mean is missing"),
        ("21.2", [lambda K, g: distances(K, g, own=0)], "own term"),
        ("21.2", [lambda K, g: distances(K, g, own=1)], "RBF kernel only"),
        ("21.2", [lambda K, g: distances(K, g, middle=1)], "factor 2"),
        ("21.2", [lambda K, g: np.sqrt(distances(K, g))], "squared"),
        ("21.4", [lambda K, nu, F: averaged(K, F)], "shrinks"),
        ("21.4", [lambda K, nu, F: averaged(K, F) * nu], "multiplied"),
        ("21.4", [lambda K, nu, F: K @ F / nu], "own sum"),
        ("21.5", [lambda v, g: between(v, g) / (len(v) * v.var())], "over the total"),
        ("21.5", [lambda v, g: within(v, g) / between(v, g)], "Turn it over"),
        ("21.5", [lambda v, g: np.sum(means(v, g)[g] ** 2) / within(v, g)], "overall mean"),
        ("21.5", [lambda v, g: np.sum((means(v, g) - v.mean()) ** 2) / within(v, g)], "members"),
        ("21.1", [..., [9, ...]], "diagonal"),
        ("21.1", [[9, 2], [11, 30 / 36 + 32 / 38]], "shares with a clump"),
        ("21.2", [lambda K, g: distances(K, g)[:, :2]], "shape"),
        ("21.2", [lambda K, g: distances(K, g)[:, :3]], "shape"),
        ("21.2", [lambda K, g: distances(K, g, last=-1)], "squared distances"),
        ("21.4", [lambda K, nu, F: F[K.argmax(axis=1)]], "nearest training point"),
        ("21.4", [lambda K, nu, F: averaged(K, F) / nu[1]], "coordinates"),
        ("21.4", [lambda K, nu, F: np.abs(averaged(K, F)) / nu], "coordinates"),
        ("21.5", [lambda v, g: between(v[g < 3], g[g < 3]) / within(v[g < 3], g[g < 3])], "ratio"),
        ("21.5", [lambda v, g: between(v, g.clip(0, 1)) / within(v, g.clip(0, 1))], "ratio"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def from_f_statistic(values, groups):
    c = groups.max() + 1
    statistic = f_oneway(*(values[groups == g] for g in range(c))).statistic
    return statistic * (c - 1) / (len(values) - c)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("21.1", [[9, 2], [11, 1.73]]),
        ("21.1", [(9, 2), np.array([11, 1.7])]),
        ("21.2", [distances]),
        ("21.4", [lambda K, nu, F: [row / sum(row) @ F @ np.diag(1 / nu) for row in K]]),
        ("21.5", [from_f_statistic]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
