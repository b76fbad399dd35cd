"""The page's Python without a browser: a process that can import NumPy and no other package."""

import pickle
import subprocess
import sys
from typing import Any

from ..notebook import ROOT
from .given import packed
from .tasks import Task

_PROGRAM = """
import contextlib, importlib.metadata, io, pickle, sys
from booktools.in_page.runner import run

for name in {"kpca_lib", *importlib.metadata.packages_distributions()}:
    sys.modules.setdefault(name, None)  # which makes its import fail
results = []
for code, given in pickle.load(sys.stdin.buffer):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        results.append(run(code, given) | {"printed": printed.getvalue()})
pickle.dump(results, sys.stdout.buffer)
"""


def rehearse(programs: list[tuple[Task, str]]) -> list[dict[str, Any]]:
    """For each, what `runner.run` returns, and what it printed."""
    given = {task: packed(task) for task in {task for task, _ in programs}}
    jobs = pickle.dumps([(code, given[task]) for task, code in programs])
    command = [sys.executable, "-c", _PROGRAM]
    done = subprocess.run(command, input=jobs, stdout=subprocess.PIPE, cwd=ROOT, check=True)
    return pickle.loads(done.stdout)
