"""Runs a reader's code. This file goes into the page, so it needs NumPy alone."""

import ast
import gzip
import json
import linecache
import pickle
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from kpca_book.checker import print_hints, verdict

FILE = "your code"
MAX_CHARACTERS = 5000  # of an error or a verdict


def run(code: str, given: bytes) -> dict[str, Any]:
    """Each run starts afresh from what is given. It returns the verdicts, and any error."""
    verdicts: dict[str, str] = {}

    def check(number: str, *answers: Any, hints: int = 0) -> None:
        verdicts[number] = verdict(number, *answers)[:MAX_CHARACTERS]
        print_hints(number, hints)

    values, program = pickle.loads(gzip.decompress(given))
    names = {"np": np, "check": check} | values
    exec(program, names)
    return {"verdicts": verdicts} | _attempt(lambda: _execute(code, names))


def kernel_values(code: str, points: str, places: str, gamma: float) -> dict[str, Any]:
    """For the playground: the reader's `kernel` on the points, and from other places to them."""
    X, grid = (np.array(json.loads(pairs), dtype=float) for pairs in (points, places))

    def values() -> bytes:
        _execute(code, names := dict[str, Any](np=np))
        if not callable(kernel := names.get("kernel")):
            raise ValueError("Define a function kernel(X, Y, gamma).")
        K, rows = (_kernel_matrix(kernel, left, X, gamma) for left in (X, grid))
        if not np.allclose(K, K.T, rtol=0, atol=1e-9 * np.abs(K).max()):
            raise ValueError("A kernel is symmetric, but here k(x, y) and k(y, x) differ.")
        return np.vstack([K, rows]).tobytes()

    return _attempt(values)


def _kernel_matrix(kernel: Callable[..., Any], X: Any, Y: Any, gamma: float) -> Any:
    if (returned := kernel(X.copy(), Y.copy(), gamma)) is None:
        raise ValueError("kernel returned nothing. Its last line must start with return.")
    K = np.asarray(returned, dtype=float)
    if K.shape != (len(X), len(Y)):
        raise ValueError(
            "kernel must return a row for each row of X, and a column for each row of Y: "
            f"the shape {len(X), len(Y)}, not {K.shape}."
        )
    if not np.isfinite(K).all():
        raise ValueError("kernel returned a NaN or an infinity.")
    return K


def _execute(code: str, names: dict[str, Any]) -> None:
    """As in Jupyter, the value of the last line is shown."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(True), FILE)
    program = ast.parse(code, FILE)
    names["__name__"] = "__main__"
    last = program.body[-1] if program.body else None
    if isinstance(last, ast.Expr):
        program.body.pop()
    exec(compile(program, FILE, "exec"), names)
    if isinstance(last, ast.Expr):
        sys.displayhook(eval(compile(ast.Expression(last.value), FILE, "eval"), names))


def _attempt(work: Callable[[], Any]) -> dict[str, Any]:
    try:
        with np.printoptions(precision=4), warnings.catch_warnings():
            warnings.simplefilter("default")
            warnings.showwarning = _show_warning
            return {"value": work()}
    except BaseException as error:  # even exit() only ends this run
        return {"error": _described(error)}
    finally:
        sys.stdout.flush()


def _show_warning(
    message: Any, category: Any, filename: str, lineno: int, *_: Any, **__: Any
) -> None:
    print(f"Line {lineno}: " * (filename == FILE) + f"{category.__name__}: {message}")


def _described(error: BaseException) -> str:
    """With the reader's own lines, and none of ours."""
    if isinstance(error, SyntaxError) and error.filename == FILE:
        places = [(error.lineno, linecache.getline(FILE, error.lineno or 0).strip())]
    else:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(frame.lineno, frame.line or "") for frame in frames if frame.filename == FILE]
    lines = [f"Line {number}: {text}" for number, text in dict.fromkeys(places)]
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, ModuleNotFoundError):
        message = f"This page has NumPy and Python's own modules, but not {error.name}."
    return "\n".join([*lines, f"{type(error).__name__}: {message}"])[:MAX_CHARACTERS]
