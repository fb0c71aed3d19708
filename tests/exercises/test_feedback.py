"""How check and hint behave, whatever the exercise."""

import numpy as np
import pandas as pd
import pytest
from support import accepts, feedback

from clusterlessons.exercises import check, hint
from clusterlessons.exercises.compare import close


def test_a_blank_only_prints(capsys):
    check("assign", ...)
    assert capsys.readouterr().out.startswith("Not attempted yet")


@pytest.mark.parametrize("variable", ["NBGRADER_EXECUTION", "CLUSTERLESSONS_STRICT"])
def test_grading_raises_on_all_but_a_right_answer(variable, monkeypatch, capsys):
    monkeypatch.setenv(variable, "1")
    for answer in (..., 19.5):
        with pytest.raises(AssertionError, match="Not"):
            check("final_cost", answer)
    check("final_cost", 12)
    assert capsys.readouterr().out.startswith("Correct.")


def test_an_error_shows_the_learners_own_line():
    def squared_distance(x, y):
        return x.summ()

    text = feedback("squared_distance", squared_distance)
    assert "return x.summ()" in text and "AttributeError" in text and "x = [1, 1]" in text


def test_an_error_in_a_helper_shows_the_way_to_it():
    def squared_distance(x, y):
        return no_return(x, "y")

    text = feedback("squared_distance", squared_distance)
    assert text.index('no_return(x, "y")') < text.index("led to line") < text.index("sum(x - y)")
    text = feedback("null_values", lambda data, _, null, B, rng: null(data))
    assert "TypeError: add_noise() missing" in text


def test_an_interrupt_gets_through():
    def interrupted(x, y):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check("squared_distance", interrupted)


def half_written(x, y):
    squares = ...
    return squares.sum()


def no_return(x, y):
    sum(x - y)


def endless(x, y):
    while True:
        y = y + x


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (half_written, "Not attempted yet"),
        (no_return, "returned nothing"),
        (endless, "Can its loop end?"),
        (lambda x: 0, "Keep its def line"),
        (25.0, "with no parentheses"),
        (lambda x, y: exit(), "SystemExit"),
        (lambda x, y: not_run_yet(x), "Run All Above"),  # noqa: F821
        (lambda x, y: sum((x - y) ^ 2), "**, not ^"),
        (lambda x, y: float(x[0]) ^ 2, "**, not ^"),
        (lambda x, y: x[not x > y], "~, & and |"),
        (lambda x, y: list(x) >= 1.5, "with np.array"),
    ],
)
def test_slips_are_named(answer, message):
    assert message in feedback("squared_distance", answer)


def test_an_ellipsis_in_an_index_is_no_blank():
    assert accepts("squared_distance", lambda x, y: ((x[...] - y[..., :]) ** 2).sum())


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'assign'"):
        hint("asign")


def test_later_hints_are_folded(capsys):
    hint("assign")
    shown = capsys.readouterr().out
    assert shown.index("**Hint.**") < shown.index("<details>") < shown.index("argmin")


def test_an_empty_result_is_close_only_to_another():
    assert close([], np.empty(0)) and not close("text", []) and not close({}, {})


def test_several_results_may_come_in_any_sequence():
    for kind in (tuple, list, np.array, pd.Series):
        assert close(kind([0.5, 2.0]), (0.5, 2))
    assert not close({0.5, 2}, (0.5, 2))
