"""The checker of the exercises. What it tries for each is in the folder exercises/."""

import re
import traceback
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from .judging import Mistake, Unfinished, entries, parts, require


@dataclass(frozen=True)
class Exercise:
    trial: Callable[..., None]  # takes a random generator and the answers, and may raise Mistake
    hints: tuple[str, ...]


_exercises: dict[str, Exercise] = {}


def check(number: str, *answers: Any, hints: int = 0) -> None:
    """Say whether your answers to an exercise are right. A function is tried on fresh inputs.

    Set `hints` to 1 for the first hint, to 2 for the second as well, and so on.
    """
    said = verdict(number, *answers)
    offer = " For a hint, add hints=1 to the check." if said == "not tried yet." else ""
    print(f"Exercise {number}: {said}{offer}")
    print_hints(number, hints)


def print_hints(number: str, count: int) -> None:
    available = find(number).hints
    for position, text in enumerate(available[:count], start=1):
        print(f"Hint {position} of {len(available)}: {text}")


def verdict(number: str, *answers: Any) -> str:
    """It starts with "not tried yet", "not finished", "not yet" or "right"."""
    trial, problem = find(number).trial, ""
    seen = [answer for answer in answers if not callable(answer)]  # and what functions return
    given = [_guarded(answer, seen) if callable(answer) else answer for answer in answers]
    parts.clear()
    try:
        for seed in range(3):
            trial(np.random.default_rng(seed), *given)
    except Unfinished:
        pass
    except Mistake as mistake:
        problem = str(mistake)
    except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
        if not any(entry is ... for entry in entries(seen)):
            problem = f"The answer does not have the form that the exercise asks for: {error}"
    is_blank = [entry is ... for entry in entries(seen)]
    if is_blank and all(is_blank):
        return "not tried yet."
    if problem:
        return f"not yet. {problem}"
    return f"not finished. {_progress()}" if any(is_blank) else "right."


def exercise(number: str, *hints: str) -> Callable[[Callable[..., None]], None]:
    def register(trial: Callable[..., None]) -> None:
        _exercises[number] = Exercise(trial, hints)

    return register


def find(number: str) -> Exercise:
    if chapter := re.fullmatch(r"(\d+)\.\d+", str(number)):
        if find_spec(module := f"{__package__}.exercises.chapter{int(chapter[1]):02}"):
            import_module(module)
    if number not in _exercises:
        raise ValueError(
            f'No exercise {number!r} has a check. Give its number as text, like "6.1".'
        )
    return _exercises[number]


def _progress() -> str:
    right = "; ".join(what for what, is_done in parts.items() if is_done)
    blank = "; ".join(what for what, is_done in parts.items() if not is_done)
    rest = f"Still to fill in: {blank}." if blank else "Replace the remaining three dots too."
    return f"Right so far: {right}. {rest}" if right else rest


def _guarded(function: Callable[..., Any], seen: list[Any]) -> Callable[..., Any]:
    name = getattr(function, "__name__", "Your function")

    def call(*arguments: Any, **options: Any) -> Any:
        try:
            result = function(*deepcopy(arguments), **options)  # it may work in place
        except Exception as error:
            seen.append(error)
            raised = f"{name} raised {type(error).__name__} on the check's own input: {error}"
            raise Mistake(raised + _own_line(error)) from error
        seen.append(result)
        require(result is not None, f"{name} returned nothing. Does it end with return?")
        if (found := list(entries(result))) and all(entry is ... for entry in found):
            raise Unfinished
        return result

    return call


def _own_line(error: Exception) -> str:
    """The last line that ran in the reader's cell."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"\nLine {own[-1].lineno}: {own[-1].line}" if own else ""
