"""Run code as the page would, with NumPy alone: python -m booktools.in_page 6.4 [FILE]

Without a file, it runs the exercise's stub and then its worked solution.
"""

import sys
from pathlib import Path

from .rehearsal import rehearse
from .tasks import all_tasks, solution_of

if __name__ == "__main__":
    name, *files = sys.argv[1:]
    task = {task.name: task for task in all_tasks()}.get(name)
    if task is None:
        sys.exit(f"{name} does not run in the page.")
    programs = [Path(file).read_text("utf-8") for file in files]
    solution = [solution_of(name, task.path)] if task.is_checked else []
    for result in rehearse([(task, code) for code in programs or [task.code, *solution]]):
        print(result["printed"], result.get("error", ""), *result["verdicts"].values(), sep="")
