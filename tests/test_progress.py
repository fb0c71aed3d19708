"""The progress bar, in a terminal, a log and a real kernel."""

import io
import re

import nbformat
import pytest
from nbclient import NotebookClient

import clusterlessons as cl
from clusterlessons import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def written(monkeypatch):
    """Run something with no patience, and give what it wrote to a stream."""
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(progress_bar, "PATIENCE", 1e-6)
    monkeypatch.setattr(progress_bar, "PAUSE", 0)

    def run(work, stream=Terminal):
        monkeypatch.setattr("sys.stderr", stderr := stream())
        work()
        return stderr.getvalue()

    return run


def count_to_three():
    assert list(cl.progress(range(3))) == [0, 1, 2]


def test_a_terminal_gets_one_line_that_is_wiped(written):
    text = written(count_to_three)
    assert re.findall(r"\d/3", text) == ["1/3", "2/3", "3/3"]
    assert "\n" not in text and re.search(r"\r +\r$", text)


def test_nothing_is_written_to_a_log_or_for_quick_work_or_when_turned_off(written, monkeypatch):
    assert written(count_to_three, io.StringIO) == ""
    monkeypatch.setenv("TQDM_DISABLE", "1")
    assert written(count_to_three) == ""
    monkeypatch.delenv("TQDM_DISABLE")
    monkeypatch.setattr(progress_bar, "PATIENCE", float("inf"))
    assert written(count_to_three) == ""


def test_bootstrap_k_shows_its_total_and_its_inner_loops_share_the_bar(written):
    X = cl.datasets.uniform_noise(20, rng=0)
    text = written(lambda: cl.bootstrap_k(X, 3, n_resamples=19, stop="last", rng=0))
    assert set(re.findall(r"\d+/\d+", text)) == {"0/2", "1/2", "2/2"}


def test_steps_without_a_length_are_counted(written):
    assert "2round" in written(lambda: list(cl.progress(letter for letter in "ab")))
    assert "2/2" in written(lambda: list(cl.progress((letter for letter in "ab"), 2)))


def test_a_notebook_shows_the_bar_and_keeps_none_of_it(monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    cells = [
        "from clusterlessons import progress, progress_bar as p; p.PATIENCE, p.PAUSE = 1e-6, 0",
        "values = [1 / (2 - n) for n in progress(range(5))]",
        "for n in progress(range(3)): list(progress(range(7)))",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    seen = []

    class Watcher(NotebookClient):
        def process_message(self, message, *rest):
            seen.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *rest)

    Watcher(notebook, allow_errors=True).execute()
    assert set(re.findall(r"\d/\d", " ".join(seen))) == {"1/5", "2/5", "0/3", "1/3", "2/3", "3/3"}
    _, failed, nested = ([out.get("data", "error") for out in c.outputs] for c in notebook.cells)
    assert failed == [{}, "error"] and nested == [{}]
