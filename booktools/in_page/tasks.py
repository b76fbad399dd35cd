"""The cells that a reader can run in the page, and what each is given."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from ..notebook import EXERCISE, checked_exercises, notebook_paths, read_cells, solutions_of
from .statements import bound, needed, statements_of, used

# Paragraphs of an exercise open with these words.
GIVEN, PARTLY, ELSEWHERE = "*Given:*", "*In the notebook:*", "*Needs the notebook:*"
RUN_IN_PAGE = "run-in-page"  # the tag of a cell that is no exercise


@dataclass(frozen=True)
class Task:
    name: str  # an exercise's number, or else the notebook's name
    path: Path
    code: str
    given: tuple[str, ...]
    after: int  # the last cell that belongs to it
    is_checked: bool = False

    @property
    def earlier(self) -> list[ast.stmt]:
        """What has run before it, for a reader of the notebook. Other answers do not count."""
        cells = read_cells(self.path)[: self.after]
        code = [c.source for c in cells if c.cell_type == "code" and not checked_exercises(c)]
        return statements_of(code)


def all_tasks() -> list[Task]:
    return [task for path in notebook_paths() for task in tasks_of(path)]


def tasks_of(path: Path) -> list[Task]:
    if path.suffix != ".ipynb" or path.parent.name == "solutions":
        return []
    cells, tasks = read_cells(path), []
    for index, cell in enumerate(cells):
        if RUN_IN_PAGE in cell.metadata.get("tags", []):
            program = ast.parse(cell.source)
            earlier = statements_of(c.source for c in cells[:index] if c.cell_type == "code")
            known = set[str]().union(*map(bound, earlier))
            given = tuple(sorted((used(program) - bound(program) - {"np"}) & known))
            tasks.append(Task(path.stem, path, cell.source, given, index))
        elif (heading := _heading(cell)) and ELSEWHERE not in cell.source:
            paragraph = cell.source.partition(GIVEN)[2].partition("\n\n")[0]
            given = tuple(re.findall(r"`(\w+)(?:\([^`]*\))?`", paragraph))
            stub = "".join(c.source for c in cells[index + 1 : index + 2] if checked_exercises(c))
            if stub or given:
                tasks.append(Task(heading[1], path, stub, given, index + bool(stub), bool(stub)))
    return tasks


def solution_of(number: str, path: Path, alone: bool = True) -> str:
    """The worked solution's check, and what it needs: if `alone`, from its own section only."""
    cells = read_cells(solutions_of(path))
    start = next(i for i, cell in enumerate(cells) if (h := _heading(cell)) and h[1] == number)
    statements = statements_of(c.source for c in cells[start * alone :] if c.cell_type == "code")
    call = f"check({number!r}"
    end = next(i for i, s in enumerate(statements) if ast.unparse(s).startswith(call))
    program = [*needed(used(statements[end]) - {"check"}, statements[:end]), statements[end]]
    return "\n".join(map(ast.unparse, program))


def _heading(cell: NotebookNode) -> re.Match[str] | None:
    return EXERCISE.search(cell.source) if cell.cell_type == "markdown" else None
