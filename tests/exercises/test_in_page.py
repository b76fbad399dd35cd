"""Exercises as the web page runs them: on what they are given, with NumPy alone."""

import pytest

from booktools.in_page.rehearsal import rehearse
from booktools.in_page.tasks import solution_of, tasks_of
from booktools.notebook import notebook_paths

CHAPTERS = [path for path in notebook_paths() if tasks_of(path)]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_stub_is_not_tried_yet_and_a_solution_is_right(path):
    programs, expected = [], []
    for task in tasks_of(path):
        programs.append((task, task.code))
        expected.append({task.name: "not tried yet."} if task.is_checked else {})
        if task.is_checked:
            programs.append((task, solution_of(task.name, path)))
            expected.append({task.name: "right."})
    results = rehearse(programs)
    assert [result.get("error", result["verdicts"]) for result in results] == expected
