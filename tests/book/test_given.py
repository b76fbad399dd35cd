"""What an exercise is given in the page is cut from its chapter."""

import ast

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from booktools.in_page.given import computed, packed
from booktools.in_page.runner import run
from booktools.in_page.statements import needed, statements_of
from booktools.in_page.tasks import tasks_of

OPENING = "import numpy as np\nrng = np.random.default_rng(0)"


@pytest.mark.parametrize(
    "program",
    [
        "x = 1\nother = 5\nx = x + 1\nx += 3",
        "a = 1\nx = [a]\na = 2\nother = a",
        "x = [0, 0]\nx[1] = 4\nx.append(7)\nother = x[0]",
        "x = 0\nother = 1\nfor i in range(3):\n    x = i",
        "x = 1\nif x > 2:\n    x = 5\nother = 1",
        "rng.random(3)\nother = 1\nx = rng.random()",
        "a = 1\ndef f():\n    return a\na = 2\nx = f()\nother = f()",
        "a = 1\ndef f(b=a):\n    return b\na = 2\nx = f()\nother = 1",
        "other = 3\nx = [other for other in range(2)]",
    ],
)
def test_the_needed_statements_give_what_all_would_and_skip_the_rest(program):
    statements = statements_of([OPENING, program])
    part = computed(needed(["x"], statements))
    assert part["x"] == computed(statements)["x"] and "other" not in part


def task_with(tmp_path, code, given):
    text = f"### Exercise 1.9: Try\n\nNot `this`.\n\n*Given:* {given}.\n\nNor `that`."
    cells = [new_code_cell(f"{OPENING}\n{code}"), new_markdown_cell(text)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "01_chapter.ipynb")
    (task,) = tasks_of(tmp_path / "01_chapter.ipynb")
    return task


def test_a_function_brings_what_it_uses_and_a_librarys_result_comes_by_value(tmp_path, capsys):
    code = """
from scipy.special import factorial
from kpca_lib.kernels import Linear
X, hidden = factorial([[3, 4]]), 1
def gram():
    return Linear()(X)
"""
    given = packed(task_with(tmp_path, code, "`gram()`"))
    run("print([gram().item(), Linear.__module__, 'hidden' in dir()])", given)
    assert ast.literal_eval(capsys.readouterr().out) == [612, "kpca_book.reference", False]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("y = 1", "is given x, which its chapter has not defined"),
        ("from scipy.linalg import eigh as x", "cannot be imported in the page"),
        ("x = rng.random(50_000)", "over 300,000"),
    ],
)
def test_what_the_page_cannot_supply_fails_the_build(tmp_path, code, words):
    with pytest.raises(ValueError, match=words):
        packed(task_with(tmp_path, code, "`x`"))
