"""Each worked solution, spoiled in the same few ways. No check may let one through."""

import inspect
from functools import cache

import numpy as np
import pytest

from booktools.in_page.tasks import solution_of
from booktools.notebook import checked_exercises, notebook_paths, read_cells
from kpca_book.checker import verdict

CHECKED = {
    number: path
    for path in notebook_paths()
    if path.parent.name != "solutions"
    for cell in read_cells(path, "code")
    for number in checked_exercises(cell)
}
each_exercise = pytest.mark.parametrize("number", CHECKED)

# Their answers are features or axes, which serve as well with the other sign.
ANY_SIGN = {"1.2", "1.3", "2.1", "2.3", "4.5", "5.2", "12.3", "14.3", "18.3"}


@cache
def solved(number):
    found = []
    program = solution_of(number, CHECKED[number], alone=False)
    with np.printoptions():
        exec(program, {"check": lambda _, *answers: found.extend(answers)})
    assert verdict(number, *found) == "right."
    return found


def pieces(answers):
    """Each answer, and each member of a tuple that a function returns or of a dictionary."""
    for index, answer in enumerate(answers):
        yield from ((index, key) for key in (answer if isinstance(answer, dict) else [None]))


def changed(number, change):
    """The verdicts, with `change` applied to one piece at a time."""
    answers, widths = solved(number), {}

    def spoil(value, index, key):
        if callable(value):
            return lambda *given, **named: spoil(value(*given, **named), index, key)
        if isinstance(value, dict):
            return value | {key: change(value[key])}
        if isinstance(value, tuple):
            widths[index] = len(value)
            return tuple(change(v) if at == (key or 0) else v for at, v in enumerate(value))
        return change(value)

    def tried(index, key):
        spoiled = spoil(answers[index], index, key)
        return verdict(number, *answers[:index], spoiled, *answers[index + 1 :])

    said = {piece: tried(*piece) for piece in pieces(answers)}
    later = [(index, key) for index, width in widths.items() for key in range(1, width)]
    return said | {piece: tried(*piece) for piece in later}


@each_exercise
def test_no_argument_may_be_ignored(number):
    answers = solved(number)
    for index, function in enumerate(answers):
        names = list(inspect.signature(function).parameters) if callable(function) else []
        for name in set(names) - {"rng"}:

            def stuck(*given, function=function, name=name, first={}, **named):  # noqa: B006
                call = inspect.signature(function).bind(*given, **named)
                call.apply_defaults()
                call.arguments[name] = first.setdefault(name, call.arguments[name])
                return function(*call.args, **call.kwargs)

            said = verdict(number, *answers[:index], stuck, *answers[index + 1 :])
            assert said.startswith("not yet."), f"{name} can keep its first value"


@each_exercise
def test_no_sign_may_be_flipped(number):
    def flipped(value):
        array = np.asarray(value)
        if array.dtype.kind not in "bif":
            return "neither a number nor the answer"
        return ~array if array.dtype == bool else -array

    said = changed(number, flipped)
    passed = [piece for piece, words in said.items() if not words.startswith("not yet.")]
    assert bool(passed) == (number in ANY_SIGN), passed


@each_exercise
def test_a_blank_leaves_a_verdict_on_the_rest(number):
    said = changed(number, lambda _: ...)
    opening = "not finished. Right so far:" if len(said) > 1 else "not tried yet."
    assert {piece: words for piece, words in said.items() if not words.startswith(opening)} == {}
