"""The built notebooks: in step with their sources, whole, and right when solved."""

import os
import re
from itertools import groupby

import nbformat
import pytest
from nbclient import NotebookClient

from clusterlessons.plots.descriptions import UNTITLED
from tools import build_lessons
from tools.lesson_forms import (
    NOTEBOOKS,
    SOURCES,
    UNWRITTEN,
    learner_notebook,
    prose_of,
    solution_notebook,
    tagged,
)

LESSONS = [source for source in SOURCES if 1 <= int(source.stem[:2]) <= 17]
CASE_STUDIES = SOURCES[len(LESSONS) + 1 :]
every_lesson = pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)


def stored(source, folder=""):
    return nbformat.read(NOTEBOOKS / folder / f"{source.stem}.ipynb", as_version=4)


def inputs(notebook):
    return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]


def test_every_notebook_has_a_source():
    for folder in (NOTEBOOKS, NOTEBOOKS / "solutions"):
        assert sorted(path.stem for path in folder.glob("*.ipynb")) == [s.stem for s in SOURCES]


@every_lesson
def test_built_notebooks_are_in_step_with_the_source(source):
    remedy = f"run: python tools/build_lessons.py {source.stem[:2]}"
    assert inputs(stored(source)) == inputs(learner_notebook(source)), remedy
    assert stored(source, "solutions") == solution_notebook(source), remedy


@pytest.mark.slow
def test_building_twice_gives_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(build_lessons, "NOTEBOOKS", tmp_path)
    (tmp_path / "solutions").mkdir()
    builds = []
    for _ in range(2):
        build_lessons.build(SOURCES[1])
        builds.append({path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")})
    assert len(builds[0]) == 2
    assert builds[0] == builds[1]


@every_lesson
def test_stored_notebook_reads_well_without_a_kernel(source):
    notebook = stored(source)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert "SOLUTION" not in cell.source
        if cell.source.startswith("check("):
            assert cell.outputs[0].text.startswith("Not attempted yet")
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget-view" in kind for kind in data)
            assert "image/png" in data or "run this cell" not in data.get("text/plain", "")


@every_lesson
def test_each_figure_is_described_starting_from_a_title_that_says_something(source):
    outputs = [output for cell in stored(source).cells for output in cell.get("outputs", [])]
    for figure in (output for output in outputs if "image/png" in output.get("data", {})):
        alt = figure.metadata["image/png"]["alt"]
        title = re.split(" (?:Panels|Axes|Legend): ", alt)[0]
        assert len(title.split()) >= 4 and not title.startswith(UNTITLED), alt


@every_lesson
@pytest.mark.slow
def test_solutions_pass_their_checks(source, tmp_path):
    notebook = NotebookClient(
        stored(source, "solutions"), timeout=600, resources={"metadata": {"path": tmp_path}}
    ).execute(env=os.environ | {"CLUSTERLESSONS_STRICT": "1"})
    checks = [cell for cell in notebook.cells if cell.source.startswith("check(")]
    assert checks
    assert all(cell.outputs[0].text.startswith("Correct.") for cell in checks)
    assert not list(tmp_path.iterdir()), "Run All wrote a file"


@every_lesson
def test_code_comes_in_small_doses(source):
    cells = [cell for cell in stored(source).cells if not tagged(cell, "open")]
    runs = [list(run) for kind, run in groupby(cells, lambda c: c.cell_type) if kind == "code"]
    assert max(map(len, runs)) <= 2
    assert all(len(re.findall(r"(?m)^.+", cell.source)) <= 20 for run in runs for cell in run)


@every_lesson
def test_links_lead_to_the_neighbors_the_glossary_and_the_solutions(source):
    def targets(folder):
        prose = [c.source for c in stored(source, folder).cells if c.cell_type == "markdown"]
        links = re.findall(r"\]\((?!https://)([^)#\s]+)", " ".join(prose))
        return [(NOTEBOOKS / folder / link).resolve(strict=True) for link in links]

    place = SOURCES.index(source)
    neighbors = SOURCES[max(place - 1, 0) : place] + SOURCES[place + 1 : place + 2]
    wanted = [f"{n.stem}.ipynb" for n in neighbors] + ["glossary.md", f"{source.stem}.ipynb"]
    assert [path.name for path in targets("")[-len(wanted) :]] == wanted
    assert targets("")[-1].parent.name == "solutions"
    assert {path.parent for path in targets("solutions")} == {NOTEBOOKS}
    assert "These are the solutions" in stored(source, "solutions").cells[0].source


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_lessons_share_one_anatomy(source):
    text = prose_of(source)
    ending = ["What to remember", "On your own", "Going further", "Recall cards", "Sources"]
    assert re.findall(r"(?m)^## (.+)", text)[-5:] == ending
    core, _, on_your_own, further, cards, _ = re.split(f"(?m)^## (?:{'|'.join(ending)})$", text)
    assert len(core.split()) <= 2000
    assert len(further.split()) <= 1100
    assert UNWRITTEN in on_your_own
    assert cards.count("<details>") >= 5
    assert re.search(r"\*About \d+ minutes.*?\.\s+Needs\s", core, re.DOTALL)
    assert "### Try it" in text


@pytest.mark.parametrize("source", CASE_STUDIES, ids=lambda source: source.stem)
def test_case_studies_leave_the_work_to_the_learner(source):
    text = prose_of(source)
    assert len(text.partition("## Recall cards")[0].split()) <= 1500
    assert sum(cell.source.startswith("check(") for cell in stored(source).cells) >= 5
    assert UNWRITTEN in text


@every_lesson
def test_each_written_answer_has_a_rubric(source):
    written = [cell for cell in stored(source, "solutions").cells if tagged(cell, "written")]
    assert all(cell.metadata.nbgrader.get("points", 0) >= 3 for cell in written)
