"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest

from kpca_book.checker import verdict
from kpca_lib.kernels import RBF


def flat(A):
    return A.reshape(len(A), -1)


def slid(A, B, gamma, shifts=None):
    shifts = range(A.shape[-1]) if shifts is None else shifts
    return np.array([RBF(gamma)(flat(A), flat(np.roll(B, s, axis=-1))) for s in shifts])


def mean(A, B, gamma):
    return slid(A, B, gamma).mean(axis=0)


def both(A, B, gamma, shifts):
    return np.mean([slid(np.roll(A, r, axis=-1), B, gamma, shifts) for r in shifts], axis=(0, 1))


def one_mean(A, B):
    return A[0].size * np.outer(flat(A).mean(axis=1), flat(B).mean(axis=1))


@pytest.mark.parametrize(
    "number, answers, words",
    [
        ("17.1", [1, 1, 1 / 2, 1], "own shifts"),
        ("17.1", [5 / 2, 9 / 4, 2, 3 / 4], "Divide"),
        ("17.1", [5 / 8, 9 / 16, 1 / 2, 1], "no longer holds"),
        ("17.1", [5 / 8, 9 / 16, 1 / 2, 0.433], "its square"),
        ("17.2", [lambda A, B: A.mean(-1) @ B.mean(-1).T], "factor T"),
        ("17.2", [lambda A, B: A.sum(-1) @ B.sum(-1).T], "Divide"),
        ("17.2", [lambda A, B: flat(A) @ flat(B).T], "no shifts"),
        ("17.2", [one_mean], "Each channel"),
        ("17.3", [lambda A, B, g: slid(A, B, g).min(axis=0)], "worst shift"),
        ("17.3", [mean], "still the mean"),
        ("17.3", [lambda A, B, g: slid(A, flat(B), g).max(axis=0)], "last axis"),
        ("17.4", [lambda A, B, g: mean(A, B, g) + mean(A, B[..., ::-1], g)], "divide by 2T"),
        ("17.4", [lambda A, B, g: mean(A, B[..., ::-1], g)], "reversed copies only"),
        ("17.4", [lambda A, B, g: mean(A[..., ::-1], B[..., ::-1], g)], "only one"),
        ("17.4", [lambda A, B, g: (mean(A, B, g) + mean(A, B[:, ::-1], g)) / 2], "channels"),
        ("17.5", [lambda A, B, g, m: slid(A, B, g, range(-m, m + 1)).mean(0)], "single sum"),
        ("17.5", [lambda A, B, g, m: both(A, B, g, range(-m, m))], "range stops"),
        ("17.5", [lambda A, B, g, m: both(A, B, g, range(-m, m + 1)) * (2 * m + 1)], "divide"),
        ("17.1", [..., 1, ..., ...], "own shifts"),
        ("17.1", [5 / 8, 9 / 16, 1 / 2, -3 / 16], "squared distance"),
        ("17.2", [lambda A, B: 7 * A.mean(-1) @ B.mean(-1).T], "kernel matrix"),
        ("17.2", [lambda A, B: A.sum(-1) @ A.mean(-1).T], "shape"),
        ("17.2", [lambda A, B: np.abs(A.sum(-1) @ B.mean(-1).T)], "kernel matrix"),
        ("17.3", [lambda A, B, g: slid(A, B, 0.1).max(axis=0)], "the matrix"),
        ("17.3", [lambda A, B, g: slid(A, B, g)[1:].max(axis=0)], "the matrix"),
        ("17.3", [lambda A, B, g: slid(A, B, g)[:-1].max(axis=0)], "the matrix"),
        ("17.3", [lambda A, B, g: slid(A, B, g, range(A.shape[2])).max(axis=0)], "IndexError"),
        ("17.4", [lambda A, B, g: (mean(A, B, 0.1) + mean(A, B[..., ::-1], 0.1)) / 2], "matrix"),
        ("17.4", [lambda A, B, g: (mean(A, B, g) + mean(A, B[:, :, ::-1], g)) / 2], "IndexError"),
        ("17.5", [lambda A, B, g, m: both(A, B, 0.1, range(-m, m + 1))], "kernel matrix"),
        ("17.5", [lambda A, B, g, m: both(A, B, g, range(-1, 2))], "kernel matrix"),
        ("17.5", [lambda A, B, g, m: both(A, B, g, [-m, 0, m])], "kernel matrix"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answers, words):
    told(number, answers, words)


def pair_by_pair(A, B, gamma):
    def least(a, b):
        return min(np.sum((np.roll(a, s, axis=-1) - b) ** 2) for s in range(a.shape[-1]))

    return [[np.exp(-gamma * least(a, b)) for b in B] for a in A]


def triangle(A, B, gamma, m):
    lags = np.arange(-2 * m, 2 * m + 1)
    return np.average(slid(A, B, gamma, lags), axis=0, weights=2 * m + 1 - np.abs(lags))


@pytest.mark.parametrize(
    "number, answers",
    [
        ("17.1", [0.63, 0.56, 0.5, 0.19]),
        ("17.2", [lambda A, B: np.einsum("ics,lct->il", A, B) / A.shape[2]]),
        ("17.3", [pair_by_pair]),
        ("17.4", [lambda A, B, g: (mean(B, A, g) + mean(B, np.flip(A, -1), g)).T / 2]),
        ("17.5", [triangle]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."
