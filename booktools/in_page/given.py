"""What a task is given, cut from its own chapter: arrays by value, and functions as source."""

import ast
import builtins
import contextlib
import gzip
import io
import pickle
import sys
from typing import Any

import numpy as np

from kpca_book import reference

from .statements import bound, needed, used
from .tasks import Task

MAX_BYTES = 300_000


def packed(task: Task) -> bytes:
    """What `runner.run` unpacks."""
    statements = needed(task.given, task.earlier)
    names = computed(statements)
    values: dict[str, Any] = {}
    source: dict[int, list[str]] = {}
    wanted, done = set(task.given), {"np"}
    while wanted - done:
        done.add(name := min(wanted - done))
        places = [index for index, statement in enumerate(statements) if name in bound(statement)]
        if not places:
            if hasattr(builtins, name) and name not in task.given:
                continue
            raise ValueError(f"{task.name} is given {name}, which its chapter has not defined.")
        statement = statements[places[-1]]
        if _is_plain(names[name]):
            values[name] = names[name]
        else:
            line = _as_source(name, statement, task)
            source.setdefault(places[-1], []).append(line)
            wanted |= used(ast.parse(line))
    program = "\n".join(line for place in sorted(source) for line in source[place])
    content = gzip.compress(pickle.dumps((values, program), protocol=4), mtime=0)
    if len(content) > MAX_BYTES:
        raise ValueError(f"{task.name} is given {len(content):,} bytes, over {MAX_BYTES:,}.")
    return content


def computed(statements: list[ast.stmt]) -> dict[str, Any]:
    names: dict[str, Any] = {}
    with np.printoptions(), contextlib.redirect_stdout(io.StringIO()):
        exec(compile(ast.Module(statements, []), "<chapter>", "exec"), names)
    return names


def _is_plain(value: Any) -> bool:
    if type(value) is dict:
        return _is_plain(list(value.items()))
    if type(value) in (list, tuple):
        return all(map(_is_plain, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype != object
    return isinstance(value, int | float | str | range | None)


def _as_source(name: str, statement: ast.stmt, task: Task) -> str:
    """Of a statement that makes several names, only the part that makes this one."""
    match statement:
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            alias = next(alias for alias in aliases if name in bound(alias))
            module = getattr(statement, "module", None)
            if (module or alias.name).partition(".")[0] in {"numpy", *sys.stdlib_module_names}:
                return f"from {module} " * bool(module) + f"import {ast.unparse(alias)}"
            if hasattr(reference, alias.name):
                return f"from kpca_book.reference import {ast.unparse(alias)}"
            raise ValueError(f"{task.name} needs {name}, which cannot be imported in the page.")
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            value = next(v for t, v in zip(targets, values, strict=True) if name in bound(t))
            return f"{name} = {ast.unparse(value)}"
    return ast.unparse(statement)
