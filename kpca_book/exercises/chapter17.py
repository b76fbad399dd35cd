"""Checks for chapter 17, on kernels that ignore shifts in time."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checker import exercise
from ..judging import compare
from ..reference import RBF, Linear

_WRONG_AXIS = "The channels are being shifted into each other. Roll along the last axis, time."


def _recordings(rng: Generator, *channels: int) -> tuple[Any, Any, int, float]:
    """Two sets of series, their length T, and a γ that suits them."""
    T = int(rng.integers(7, 12))
    A, B = (rng.gamma(1.0, size=(n, *channels, T)) for n in rng.permutation([3, 4, 5])[:2])
    return A, B, T, rng.uniform(0.5, 2) / A[0].size


def _with_and_without_channels(rng: Generator) -> list[tuple[Any, Any, int, float]]:
    return [_recordings(rng, 2), _recordings(rng, 3), _recordings(rng)]


def _copies(A: Any, shifts: Iterable[int]) -> Any:
    return np.array([np.roll(A, s, axis=-1) for s in shifts])


def _pairs(kernel: Any, left: Any, right: Any) -> Any:
    """Kernel values (copies, m, copies, n) between all copies of two sets of series."""
    rows = [copies.reshape(-1, copies[0, 0].size) for copies in (left, right)]
    return kernel(*rows).reshape(*left.shape[:2], *right.shape[:2])


def _mean(kernel: Any, left: Any, right: Any) -> Any:
    return _pairs(kernel, left, right).mean(axis=(0, 2))


@exercise(
    "17.1",
    "The squared distances 0, 2 and 4 give the similarities 1, 1/2 and 1/4.",
    "Write out all four shifts of each series, even where two are the same.",
    "The squared distance is k(a, a) − 2 k(a, b) + k(b, b).",
)
def two_rhythms(rng: Generator, k_aa: Any, k_bb: Any, k_ab: Any, squared_distance: Any) -> None:
    copies = _copies(np.array([[1, 0, 1, 0], [1, 1, 0, 0]]), range(4))
    K = _mean(RBF(np.log(2) / 2), copies, copies)
    values = [("k_aa", k_aa, K[0, 0]), ("k_bb", k_bb, K[1, 1]), ("k_ab", k_ab, K[0, 1])]
    for name, found, right in values:
        slips = {
            f"{name} is the sum over the shifts. Divide it by their number.": 4 * right,
            f"{name} is not 1: a series is compared with its own shifts too.": 1,
        }
        compare(name, found, right, slips, tolerance=0.01)
    right = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    slips = {
        "The formula 2 − 2k needs k(x, x) = 1, which no longer holds.": 2 - 2 * K[0, 1],
        "That is the distance. The exercise asks for its square.": np.sqrt(right),
    }
    compare("the squared distance", squared_distance, right, slips, tolerance=0.02)


@exercise(
    "17.2",
    "A dot product is linear, so the average can move inside it. What is the mean of all shifts?",
    "Every reading of the averaged series is its channel's mean, and there are T readings.",
)
def linear(rng: Generator, averaged_linear: Any) -> None:
    for channels in (2, 3, 1):
        A, B, T, _ = _recordings(rng, channels)
        A = A - 1.5  # so that some means are negative
        right = _mean(Linear(), A[None], _copies(B, range(T)))
        slips = {
            "A factor T is missing: the dot product has a term for each reading.": right / T,
            "That is the sum over the shifts. Divide it by T.": right * T,
            "That is the plain linear kernel, with no shifts.": _mean(Linear(), A[None], B[None]),
            "Each channel keeps a mean of its own. Average over time only.": (
                A[0].size * np.outer(A.mean(axis=(1, 2)), B.mean(axis=(1, 2)))
            ),
        }
        compare("the kernel matrix", averaged_linear(A, B), right, slips)


@exercise(
    "17.3",
    "Collect the T matrices of averaged_rbf in a list, and take the largest entry by entry.",
    "For the test in the notebook: np.linalg.eigvalsh returns the smallest eigenvalue first.",
)
def best_shift(rng: Generator, best_shift_rbf: Any) -> None:
    for A, B, T, gamma in _with_and_without_channels(rng):
        B[0] = np.roll(A[0], -1, axis=-1)  # only the shift 1 lines these up
        B[1], B[2] = A[1], np.roll(A[2], 1, axis=-1)  # and only 0 and T − 1 these
        values = _pairs(RBF(gamma), A[None], _copies(B, range(T)))[0]
        mixed = _pairs(RBF(gamma), A[None], _copies(B.reshape(len(B), -1), range(T)))[0]
        slips = {
            "That is the worst shift. The least distance is the largest similarity.": values.min(1),
            "That is still the mean over the shifts.": values.mean(axis=1),
            _WRONG_AXIS: mixed.max(axis=1),
        }
        compare("the matrix", best_shift_rbf(A, B, gamma), values.max(axis=1), slips)


@exercise(
    "17.4",
    "B[..., ::-1] reverses time, with or without channels.",
    "Half of the 2T copies are the shifts of B, and half are the shifts of B reversed.",
)
def either_way(rng: Generator, either_way_rbf: Any) -> None:
    for A, B, T, gamma in _with_and_without_channels(rng):
        forward, backward, swapped = (
            _mean(RBF(gamma), A[None], _copies(series, range(T)))
            for series in (B, B[..., ::-1], B[:, ::-1])
        )
        slips = {
            "There are 2T copies, so divide by 2T.": forward + backward,
            "That has the reversed copies only. Keep the others too.": backward,
            "Nothing is reversed, or both series are. Reverse only one.": forward,
            "That reverses the channels. Time is the last axis.": (forward + swapped) / 2,
        }
        compare("the kernel matrix", either_way_rbf(A, B, gamma), (forward + backward) / 2, slips)


@exercise(
    "17.5",
    "Start from the double sum (17.2). The step to a single sum needed all the shifts.",
    "Both r and s run from −m to m, which makes (2m + 1)² terms.",
)
def small_shifts(rng: Generator, nearby_rbf: Any) -> None:
    for m, (A, B, _, gamma) in zip((1, 3, 2), _with_and_without_channels(rng), strict=True):
        rbf, near, short = RBF(gamma), range(-m, m + 1), range(-m, m)
        right = _mean(rbf, _copies(A, near), _copies(B, near))
        slips = {
            "That is the shortened single sum, which is no kernel. Shift both series.": (
                _mean(rbf, A[None], _copies(B, near))
            ),
            "The shift m itself is missing: range stops before its end.": (
                _mean(rbf, _copies(A, short), _copies(B, short))
            ),
            "There are (2m + 1)² terms, so divide by that.": right * len(near),
        }
        compare("the kernel matrix", nearby_rbf(A, B, gamma, m), right, slips)
