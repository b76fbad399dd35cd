"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import rbf_kernel

from kpca_book.checker import verdict
from kpca_lib.kernels import RBF


def reading(**changes):
    options = dict(sep=";", decimal=",", encoding="cp1252", skiprows=1, na_values=["n.d."])
    return lambda path: pd.read_csv(path, **(options | changes))


def times(factor):
    return lambda X, c, gamma: RBF(gamma)(X) * np.where(c[:, None] == c, 1, factor(gamma))


def numbered(X, category, gamma):
    return RBF(gamma)(np.column_stack([X, np.unique(category, return_inverse=True)[1]]))


def by_formula(X, v):
    return 2 * v**2 * X.var(axis=0) / (X @ v).var()


def first_axis(X):
    return np.linalg.eigh(np.cov(X.T))[1][:, -1]


def by_every_shuffle(X, v):
    changes = [np.subtract.outer(column, column) * v_a for column, v_a in zip(X.T, v, strict=True)]
    return [np.mean(change**2) / np.var(X @ v, ddof=1) for change in changes]


def with_dummies(X, category, gamma):
    return rbf_kernel(np.hstack([X, pd.get_dummies(category)]), gamma=gamma)


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("13.1", [reading(skiprows=0)], "title was taken"),
        ("13.1", [reading(skiprows=2)], "names was lost"),
        ("13.1", [reading(sep="\t")], "not split"),
        ("13.1", [reading(encoding="utf-8")], "UnicodeDecodeError"),
        ("13.1", [reading(encoding="cp437")], "garbled"),
        ("13.1", [reading(decimal=".")], "which decimal mark"),
        ("13.1", [reading(decimal=".", thousands=",")], "not a thousands"),
        ("13.1", [reading(na_values=[])], "marks a gap"),
        ("13.1", [lambda path: reading()(path).dropna()], "every row"),
        ("13.2", [lambda X, v: v**2 * X.var(axis=0) / (X @ v).var()], "factor 2"),
        ("13.2", [lambda X, v: 2 * v**2 * X.var(axis=0)], "variance of the scores"),
        ("13.2", [lambda X, v: 2 * v**2 / (X @ v).var()], "not standardized"),
        ("13.2", [lambda X, v: 2 * v * X.var(axis=0) / (X @ v).var()], "so is the loading"),
        ("13.3", [1], "other copy"),
        ("13.3", [0.5], "so is the variance"),
        ("13.3", [0.71], "mean square"),
        ("13.4", [times(lambda gamma: 1)], "no effect"),
        ("13.4", [times(lambda gamma: np.exp(-gamma))], "not in one"),
        ("13.4", [times(lambda gamma: 0)], "factor of zero"),
        ("13.4", [numbered], "invents an order"),
        ("13.2", [lambda X, v: by_formula(X, first_axis(X))], "is off"),
        ("13.3", [-0.25], "is off"),
        ("13.4", [times(lambda gamma: np.exp(2 * gamma))], "is off"),
        ("13.4", [lambda X, c, gamma: with_dummies(X, c, 0.5)], "is off"),
        ("13.4", [lambda X, c, gamma: with_dummies(X, c == "clear", gamma)], "is off"),
        ("13.4", [lambda X, c, gamma: with_dummies(X[:, :2], c, gamma)], "is off"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def test_other_right_answers():
    assert verdict("13.1", reading(skiprows=0, header=1, encoding="latin-1")) == "right."
    assert (
        verdict("13.2", lambda X, v: 2 * v**2 * X.var(axis=0, ddof=1) / (X @ v).var()) == "right."
    )


@pytest.mark.parametrize(
    "number, answers",
    [
        ("13.2", [by_every_shuffle]),
        ("13.3", [0.71**4]),
        ("13.4", [with_dummies]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
