"""What `check` and `claim` do for any chapter."""

import numpy as np
import pytest

from kpca_book import check, claim
from kpca_book.checker import verdict


@pytest.mark.parametrize(
    "number, answers", [("6.1", [..., [..., ..., ...], ...]), ("6.2", [lambda K_new, K: ...])]
)
def test_a_stub_is_not_tried_yet(number, answers, capsys):
    check(number, *answers)
    assert capsys.readouterr().out.startswith(f"Exercise {number}: not tried yet.")


@pytest.mark.parametrize(
    "answers, said",
    [
        ([14, [..., ..., ...], ...], "Right so far: μ. Still to fill in: α; the score."),
        ([..., [..., ..., ...], -2], "Right so far: the score. Still to fill in: μ; α."),
        ([14, [-1 / 7, ..., ...], 2], "Right so far: μ; the score. Still to fill in: α."),
    ],
)
def test_part_of_an_answer_gets_its_verdict(answers, said):
    assert verdict("6.1", *answers) == f"not finished. {said}"


def test_a_wrong_entry_among_blanks_is_wrong(told):
    told("6.1", [..., [7, ..., ...], ...], "off in α")


def test_an_exception_names_the_readers_line_and_no_other():
    def center_new(K_new, K):
        return np.linalg.inv(K_new)

    *_, last = verdict("6.2", center_new).splitlines()
    assert last == f"Line {center_new.__code__.co_firstlineno + 1}: return np.linalg.inv(K_new)"


@pytest.mark.parametrize(
    "answer, words",
    [
        (lambda K_new, K: None, "end with return"),
        (lambda K_new, K: K_new - K_new.mean(axis=1), "raised ValueError"),
        (lambda K_new, K: K, "shape (5, 12) for the centered rows, not (12, 12)"),
        (lambda K_new, K: np.nan * K_new, "NaN"),
        (lambda K_new, K: "done", "does not have the form"),
        (lambda K_new, K: K_new**2, "none of the usual slips"),
        (lambda K_new, K: K_new * 1j, "complex"),
        (7, "does not have the form"),
    ],
)
def test_no_answer_stops_the_notebook(told, answer, words):
    told("6.2", [answer], words)


def test_an_answer_may_work_in_place():
    def in_place(K_new, K):
        K_new -= K.mean(axis=0)
        K_new -= K_new.mean(axis=1, keepdims=True)
        return K_new

    assert verdict("6.2", in_place) == "right."


def test_hints_come_one_at_a_time(capsys):
    for asked, count in enumerate([0, 1, 2, 2]):
        check("6.4", ..., hints=asked)
        assert capsys.readouterr().out.count("Hint") == count


@pytest.mark.parametrize("number", ["6.99", "99.1", 6.1, "six"])
def test_an_unknown_exercise(number):
    with pytest.raises(ValueError, match="No exercise"):
        check(number)


def test_a_claim_is_silent_while_true_and_never_raises(capsys):
    with claim("true"):
        assert len("ab") == 2
    with claim("false"):
        assert len("ab") == 3
    with claim("broken"):
        assert {}["key"]
    assert capsys.readouterr().out.splitlines() == [
        'With your values, this no longer holds: "false"',
        """With your values, this could not be checked (KeyError('key')): "broken\"""",
    ]
