"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest
from sklearn.covariance import EmpiricalCovariance

from kpca_book.checker import verdict
from kpca_lib import KernelPCA


def triples(alarm):
    return alarm[2:] & alarm[1:-1] & alarm[:-2]


def offsets(K, alpha):
    return ((K.mean(axis=0) @ alpha) ** 2).sum()


def form(X, centered, bias=True):
    return (centered @ np.linalg.inv(np.cov(X.T, bias=bias)) * centered).sum(axis=1)


def looping(alarm, start=2, short=0):
    rows = range(len(alarm))
    return [start <= i < len(alarm) - short and all(alarm[i - 2 : i + 1]) for i in rows]


def far_by_library(K, alpha):
    model = KernelPCA(alpha.shape[1], kernel="precomputed").fit(K)
    return 1 + K.mean() - np.sum(model.transform(np.zeros((1, len(K)))) ** 2)


def one_by_one(model, rows):
    return [int(np.argmax((x - model.denoise([x])[0]) ** 2)) for x in rows]


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("16.1", [36, 9, 13], "squared score"),
        ("16.1", [1, 9, 13], "divides by μ"),
        ("16.1", [3, 9, 9.75], "n − 1"),
        ("16.1", [4, 9, 9.75], "n − 1"),
        ("16.1", [2, 9, 13], "Square it"),
        ("16.1", [4, 45, 13], "from the mean"),
        ("16.1", [4, 3, 13], "its square"),
        ("16.1", [4, 9, 45], "its own variance"),
        ("16.1", [4, 9, 3.61], "Give its square"),
        ("16.2", [triples], "two rows short"),
        ("16.2", [lambda a: np.pad(triples(a), 1)], "future"),
        ("16.2", [lambda a: np.pad(triples(a), (0, 2))], "first of the three"),
        ("16.2", [lambda a: a & np.roll(a, 1) & np.roll(a, 2)], "wraps around"),
        ("16.3", [lambda K, alpha: 1 + K.mean()], "not zero"),
        ("16.3", [lambda K, alpha: K.mean() - offsets(K, alpha)], "however far"),
        ("16.3", [lambda K, alpha: 1 - offsets(K, alpha)], "grand mean"),
        ("16.4", [lambda X, R: form(X, R - X.mean(axis=0)) ** 0.5], "its square"),
        ("16.4", [lambda X, R: form(X, R - X.mean(axis=0), bias=False)], "bias=True"),
        ("16.4", [form], "Subtract the mean"),
        ("16.4", [lambda X, R: form(X, R - R.mean(axis=0))], "their own mean"),
        ("16.5", [lambda model, R: (R - model.denoise(R)).argmax(axis=1)], "too low"),
        ("16.5", [lambda model, R: abs(R).argmax(axis=1)], "largest reading"),
        ("16.5", [lambda model, R: abs(R - model.denoise(R)).argmax(axis=0)], "axis=1"),
        ("16.1", [..., 45, ...], "from the mean"),
        ("16.2", [lambda a: looping(a, start=3)], "is off"),
        ("16.2", [lambda a: looping(a, short=1)], "is off"),
        ("16.2", [lambda a: np.pad(a[2:] & a[:-2], (2, 0))], "is off"),
        ("16.3", [lambda K, alpha: 1 + K.mean() + offsets(K, alpha)], "is off"),
        ("16.3", [lambda K, alpha: 1 + K.mean() - offsets(K, alpha[:, :3])], "is off"),
        ("16.4", [lambda X, R: ((R - X.mean(axis=0)) ** 2 / X.var(axis=0)).sum(axis=1)], "is off"),
        ("16.4", [lambda X, R: form(R, R - X.mean(axis=0))], "is off"),
        ("16.5", [lambda model, R: abs(model.denoise(R)).argmax(axis=1)], "is off"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("16.1", [4.0, 9.0, 3.606**2]),
        ("16.2", [looping]),
        ("16.2", [lambda a: np.convolve(a, [1, 1, 1])[:-2] == 3]),
        ("16.3", [far_by_library]),
        ("16.4", [lambda X, R: EmpiricalCovariance().fit(X).mahalanobis(R)]),
        ("16.5", [one_by_one]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
