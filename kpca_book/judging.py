"""What a trial uses to judge an answer, of which some parts may still be `...`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np


class Mistake(Exception):
    """Its message says what is wrong with an answer."""


class Unfinished(Exception):
    pass


# The parts that the running trial has judged, and whether each was filled in.
parts: dict[str, bool] = {}


def entries(value: Any) -> Iterator[Any]:
    """What lists, tuples and dictionaries hold, however deeply."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    if isinstance(value, tuple | list):
        for inner in value:
            yield from entries(inner)
    else:
        yield value


def filled(value: Any) -> Any:
    """The value, if it holds no `...`. Otherwise the rest of its `part` is skipped."""
    if any(entry is ... for entry in entries(value)):
        raise Unfinished
    return value


@contextmanager
def part(what: str) -> Iterator[None]:
    """One of several answers. While it is unfinished, the trial goes on to the next."""
    parts.setdefault(what, True)
    try:
        yield
    except Unfinished:
        parts[what] = False


def require(condition: Any, otherwise: str) -> None:
    if not condition:
        raise Mistake(otherwise)


def compare(
    what: str,
    found: Any,
    expected: Any,
    mistakes: dict[str, Any] | None = None,
    *,
    any_sign: bool = False,
    tolerance: float = 1e-6,
) -> None:
    """Require `found` to be `expected`, within `tolerance` times the largest expected entry.

    `mistakes` maps a message to the value that such a mistake gives. With `any_sign`, a vector or
    each column of a table may be flipped. It is a `part`, and judges the entries filled in so far.
    """
    numbers, is_given = _as_numbers(found)

    def equals(value: Any) -> bool:
        value = np.asarray(value, dtype=float)
        if np.squeeze(numbers).shape != np.squeeze(value).shape:
            return False
        ours = numbers.reshape(value.shape)
        if any_sign:
            ours = ours * np.where(np.atleast_1d(ours * value).sum(axis=0) < 0, -1, 1)
        is_close = np.abs(ours - value) <= tolerance * (np.abs(value).max() or 1)
        return bool(np.all(is_close | ~is_given.reshape(value.shape)))

    with part(what):
        if (is_given.any() or not numbers.size) and not equals(expected):
            for message, value in (mistakes or {}).items():
                require(not equals(value), message)
            shape = np.shape(expected)
            is_shaped = np.squeeze(numbers).shape == np.squeeze(expected).shape
            require(is_shaped, f"Expected the shape {shape} for {what}, not {numbers.shape}.")
            require(np.isfinite(numbers).all(), f"There is a NaN or an infinity in {what}.")
            raise Mistake(
                f"Something is off in {what}, and it is none of the usual slips. Try a hint."
            )
        filled(found)


def sign_along(found: Any, vector: Any) -> int:
    """+1 if `found` points the way of `vector`, −1 if against it, and 0 while it is blank.

    An axis may have either sign, but its scores must then go with it.
    """
    numbers, is_given = _as_numbers(found)
    return int(np.sign(numbers.ravel() @ np.ravel(vector))) if is_given.any() else 0


def _as_numbers(found: Any) -> tuple[Any, Any]:
    """With zero for each `...`, and a mask of the other entries."""
    if any(entry is ... for entry in entries(found)):
        cells = np.array(found, dtype=object)
        is_given = np.reshape([cell is not ... for cell in cells.flat], cells.shape)
        return np.where(is_given, cells, 0).astype(float), is_given
    numbers = np.real_if_close(found)  # np.linalg.eig may answer in complex numbers
    require(not np.iscomplexobj(numbers), "The answer holds complex numbers. It should be real.")
    return np.asarray(numbers, dtype=float), np.ones(numbers.shape, dtype=bool)
