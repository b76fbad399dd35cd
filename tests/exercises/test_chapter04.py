"""Likely wrong answers, and right ones in another style than the worked solutions'."""

import numpy as np
import pytest

from kpca_book.checker import verdict


def flipped(position):
    return [is_kernel != (j == position) for j, is_kernel in enumerate([0, 1, 0, 1, 0])]


def over_roots(K, rows, columns):
    return K / np.sqrt(np.outer(np.diag(rows), np.diag(columns)))


def smallest(K):
    return np.linalg.eigvalsh(K).min()


def stretches(a):
    return (a[:, None] >= np.sort(a)) * np.diff(np.sort(a), prepend=0)


def apart(hours):
    return np.abs(hours[:, None] - hours)


def around(hours):
    return np.minimum(apart(hours), 24 - apart(hours))


@pytest.mark.parametrize(
    "number, answer, words",
    [
        ("4.1", flipped(0), "negative number"),
        ("4.1", flipped(1), "may take negative"),
        ("4.1", flipped(2), "two points"),
        ("4.1", flipped(3), "need not peak"),
        ("4.1", flipped(4), "Subtracting"),
        ("4.1", ["no", "yes", "no", "yes", "no"], "True or False"),
        ("4.2", lambda k, X, Y: over_roots(k(X, Y), k(X) ** 2, k(Y) ** 2), "square root"),
        ("4.2", lambda k, X, Y: over_roots(k(X, Y), k(X, Y), k(X, Y)), "X is not Y"),
        ("4.2", lambda k, X, Y: over_roots(k(X, Y), k(X), k(X)), "belong to Y"),
        ("4.2", lambda k, X, Y: k(X, Y) / np.sqrt(np.diag(k(X)) * np.diag(k(Y))), "np.outer"),
        ("4.3", lambda gamma, c: 1 - np.tanh(gamma + c), "sign"),
        ("4.3", lambda gamma, c: np.tanh(gamma + c), "twice"),
        ("4.3", lambda gamma, c: np.tanh(gamma + c) - 2, "missing"),
        ("4.4", lambda K, delta: smallest(K) < len(K) * delta, "sigmoid passes"),
        ("4.4", lambda K, delta: smallest(K) >= 0, "a little below zero"),
        ("4.4", lambda K, delta: smallest(K) >= -delta, "too strict"),
        ("4.4", lambda K, delta: smallest(K) >= -10 * len(K) * delta, "too generous"),
        ("4.5", stretches, "roots"),
        ("4.5", lambda a: np.sqrt(stretches(a)).T, "transposed"),
        ("4.5", lambda a: np.sqrt(stretches(np.sort(a))), "sorted numbers only"),
        ("4.5", np.sqrt, "a row for each"),
        ("4.6", lambda hours: np.exp(-(apart(hours) ** 2)), "midnight"),
        ("4.6", lambda hours: np.cos(2 * np.pi * apart(hours) / 12), "fall all the way"),
        ("4.6", lambda hours: np.exp(-(around(hours) ** 2) / 100), "obvious repair"),
        ("4.6", lambda hours: np.exp(-(around(hours) ** 2)), "obvious repair"),
        ("4.6", lambda hours: 144 - around(hours) ** 2, "negative eigenvalue"),
        ("4.1", [..., False, ..., ..., ...], "may take negative"),
        ("4.2", lambda k, X, Y: np.abs(over_roots(k(X, Y), k(X), k(Y))), "the matrix"),
        ("4.2", lambda k, X, Y: over_roots(X @ Y.T, X @ X.T, Y @ Y.T), "the matrix"),
        ("4.3", lambda gamma, c: np.tanh(gamma) - 1, "the limit"),
        ("4.3", lambda gamma, c: np.tanh(1 + c) - 1, "the limit"),
        ("4.3", lambda gamma, c: np.tanh(gamma + abs(c)) - 1, "the limit"),
        ("4.4", lambda K, delta: smallest(K) >= -0.05, "too generous"),
        ("4.4", lambda K, delta: smallest(K) >= -0.03, "too strict for 8 points"),
        ("4.4", lambda K, delta: smallest(K) >= -len(K) * 0.0005, "too strict"),
        ("4.4", lambda K, delta: smallest(K) >= -60 * delta, "too generous for 8 points"),
        ("4.4", lambda K, delta: smallest(K) >= -len(K) * delta * K.max(), "too generous"),
        ("4.4", lambda K, delta: abs(smallest(K)) <= len(K) * delta, "all positive"),
        ("4.5", lambda a: np.sqrt(np.diag(a)), "the dot products"),
        ("4.6", lambda hours: np.exp(-around(np.arange(len(hours)) / 2)), "two times alone"),
        ("4.6", lambda hours: np.exp(-around(np.sort(hours))), "two times alone"),
        ("4.6", lambda hours: np.exp(-around(np.floor(hours))), "equally similar"),
    ],
)
def test_a_wrong_answer_is_told_why(told, number, answer, words):
    told(number, [answer], words)


@pytest.mark.parametrize(
    "number, answer",
    [
        ("4.5", lambda a: np.linalg.cholesky(np.minimum.outer(a, a))),
        ("4.6", lambda hours: np.cos(2 * np.pi * apart(hours) / 24)),
        ("4.6", lambda hours: np.exp(-around(hours))),
        ("4.6", lambda hours: np.exp(50 * (np.cos(2 * np.pi * apart(hours) / 24) - 1))),
    ],
)
def test_other_right_answers_pass(number, answer):
    assert verdict(number, answer) == "right."


def entry_by_entry(k, X, Y):
    return [[k([x], [y])[0, 0] / np.sqrt(k([x]) * k([y]))[0, 0] for y in Y] for x in X]


def by_weights(K, delta):
    w = np.linalg.eigh(K)[1][:, 0]
    return bool(w @ K @ w >= -delta * np.abs(w).sum() ** 2)


@pytest.mark.parametrize(
    "number, answers",
    [
        ("4.1", [np.array([0, 1, 0, 1, 0])]),
        ("4.2", [entry_by_entry]),
        ("4.3", [lambda gamma, c: -2 / (1 + np.exp(2 * (gamma + c)))]),
        (
            "4.4",
            [lambda K, delta: all(np.linalg.eigvalsh(K + len(K) * delta * np.eye(len(K))) > 0)],
        ),
        ("4.4", [by_weights]),
    ],
)
def test_another_style_is_right_too(number, answers):
    assert verdict(number, *answers) == "right."


def test_what_is_filled_in_gets_a_verdict():
    said = verdict("4.1", [False, True, ..., ..., ...])
    assert said.startswith("not finished. Right so far: the first; the second.")
