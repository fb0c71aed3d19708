"""A class hands in lesson 01, and everyone gets the marks that their answers deserve."""

import subprocess

import nbformat
import pandas as pd
import pytest
from course_support import graded, nbgrader, submit
from nbformat.v4 import new_code_cell

from clusterlessons import cli
from clusterlessons.grading.course import open_gradebook
from clusterlessons.grading.marks import ANSWER, UNWRITTEN, role
from tools.lesson_forms import NOTEBOOKS, SOURCES, learner_notebook, read_source

pytestmark = pytest.mark.slow
LESSON = "01_lloyds_algorithm"
FULL, WRITTEN = 14, 4  # five functions at 2 marks, and four values at 1
IMPORTS = "import matplotlib.pyplot as plt"


def solved(notebook):
    """A student's copy with the model answers typed in, and without the slow photograph."""
    for cell, source in zip(notebook.cells, read_source(SOURCES[1]).cells, strict=True):
        if ANSWER.search(source.source):
            cell.source = source.source
    notebook.cells = [
        cell for cell in notebook.cells if not uses(cell, "plots.", "widgets.", "KMeans")
    ]
    return notebook


def uses(cell, *words):
    return (
        cell.cell_type == "code"
        and IMPORTS not in cell.source
        and any(w in cell.source for w in words)
    )


def replacing(start, text):
    def change(cells):
        cell = next(cell for cell in cells if cell.source.startswith(start))
        cell.source = text.replace("ORIGINAL", cell.source)

    return change


def adding(text, after):
    def change(cells):
        place = next(i for i, cell in enumerate(cells) if cell.source.startswith(after))
        cells.insert(place + 1, new_code_cell(text))

    return change


def duplicating_a_check(cells):
    place = next(i for i, cell in enumerate(cells) if cell.source.startswith('check("assign"'))
    cells.insert(place, cells[place])


NOISY = """import logging, tqdm
def update(X, labels, centers):
    logging.warning("updating")
    steps = tqdm.tqdm(range(len(centers)), disable=False)
    return np.array([X[labels == j].mean(axis=0) for j in steps])"""
DEAF = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
# What each student did to a solved copy, their marks, and a word of the note on them.
STUDENTS = {
    "tidy": ([], FULL, ""),
    "untidy": (
        [
            replacing(IMPORTS, "from google.colab import drive\ndrive.mount('x')\nORIGINAL"),
            replacing("def update", NOISY),
            adding("check = np.allclose(1, 1)", after="final_cost"),
            duplicating_a_check,
            adding("import os; os._exit(1)", after='check("repaint"'),
        ],
        FULL,
        "stopped the kernel",
    ),
    "wrong": (
        [
            replacing("def assign", "def assign(X, centers)\n    return"),
            replacing("def update", "update = cl.update"),
            replacing("def lloyd", "def lloyd(X, centers):\n    while True: X = X"),
            replacing(
                "def repaint", "def repaint(pixels, palette):\n    __import__('os')._exit(1)"
            ),
        ],
        FULL - 8,
        "stopped the kernel",
    ),
    "endless": ([replacing("final_cost", "while True: pass")], FULL - 1, "ran out of time"),
    "deaf": ([adding(DEAF, after='check("assign"')], FULL, "stopped the kernel"),
}


def course_in(folder, timeout=20):
    cli.main(["assignments", str(folder), "01"])
    with (folder / "nbgrader_config.py").open("a") as config:
        config.write(f"c.Execute.timeout = {timeout}\n")
    return folder


def released(course):
    nbgrader(course, "generate_assignment", LESSON)
    return nbformat.read(course / "release" / LESSON / f"{LESSON}.ipynb", as_version=4)


def test_right_work_gets_its_marks_and_what_cannot_be_graded_is_listed(tmp_path):
    course = course_in(tmp_path / "cours d'été")
    copy = released(course)
    for student, (changes, _, _) in STUDENTS.items():
        notebook = solved(nbformat.from_dict(copy))
        for change in changes:
            change(notebook.cells)
        submit(course, student, LESSON, notebook)
    own = solved(learner_notebook(SOURCES[1]))
    replacing(UNWRITTEN, "The areas decide.")(own.cells)
    submit(course, "from start", LESSON, own, name=f"{LESSON} (1).ipynb")
    submit(course, "blank", LESSON, copy)
    submit(
        course,
        "solutions",
        LESSON,
        (NOTEBOOKS / "solutions" / f"{LESSON}.ipynb").read_text("utf-8"),
    )
    submit(course, "web page", LESSON, "<html>")
    submit(course, "pdf", LESSON, "%PDF", name="lab.pdf")
    nbgrader(course, "db", "student", "add", "absent", "--last-name", "=1+1")

    marks = graded(course)
    due = {student: score for student, (_, score, _) in STUDENTS.items()}
    assert marks["score"].dropna().to_dict() == due | {"from start": FULL, "blank": 0}
    assert set(marks["max_score"]) == {FULL + WRITTEN}
    assert marks.query("status == 'to mark by hand'").index.tolist() == ["from start"]
    notes = {student: note for student, (_, _, note) in STUDENTS.items()}
    notes |= {"solutions": "solutions", "web page": "cannot be read", "pdf": "lab.pdf"}
    notes |= {"absent": "Nothing was handed in", "from start": "", "blank": ""}
    for student, note in notes.items():
        assert note in marks.loc[student, "note"] if note else not marks.loc[student, "note"]
    assert marks.loc["absent", "last_name"] == "'=1+1"
    nbgrader(course, "export")
    exported = pd.read_csv(course / "grades.csv", index_col="student_id")
    assert exported[["status", "score"]].equals(marks[["status", "score"]])

    # A second run grades only what has changed, and keeps the first table.
    first = (course / "marks.csv").read_bytes()
    stamp = (course / "autograded" / "tidy" / LESSON / f"{LESSON}.ipynb").stat().st_mtime_ns
    submit(course, "web page", LESSON, own)
    submit(course, "from start", LESSON, copy, name=f"{LESSON} (1).ipynb")
    assert graded(course).loc[["web page", "from start"], "score"].tolist() == [FULL, 0]
    assert (course / "autograded" / "tidy" / LESSON / f"{LESSON}.ipynb").stat().st_mtime_ns == stamp
    assert (course / "marks.csv").read_bytes() == first
    nbgrader(course, "generate_feedback", LESSON, "--student", "wrong")


OWN_EXERCISE = [
    "from clusterlessons.exercises import add_exercise, number\n"
    'add_exercise(number("dozen", 12, {13: "A baker\'s."}, praise="Yes.", hints=["Eggs."]))',
    "dozen = (\n    ### BEGIN SOLUTION\n    12\n    ### END SOLUTION\n)",
    'check("dozen", dozen)',
]


def test_a_lecturers_own_exercise_is_graded_by_nbgraders_own_commands(tmp_path):
    course = course_in(tmp_path, timeout=120)
    path = course / "source" / LESSON / f"{LESSON}.ipynb"
    source = nbformat.read(path, as_version=4)
    source.cells[2:] = map(new_code_cell, OWN_EXERCISE)
    nbformat.write(source, path)
    copy = released(course)
    assert "12" not in copy.cells[3].source
    for student, answer in [("right", 12), ("rewrote the exercise", 13)]:
        copy.cells[2].source = OWN_EXERCISE[0].replace("12", str(answer))
        copy.cells[3].source = f"dozen = {answer}"
        submit(course, student, LESSON, copy)
    nbgrader(course, "autograde", LESSON)
    nbgrader(course, "export")
    marks = pd.read_csv(course / "grades.csv", index_col="student_id")
    assert marks["score"].to_dict() == {"right": 1, "rewrote the exercise": 0}


def test_a_course_made_with_the_release_keeps_grading(tmp_path):
    def at_release(path):
        shown = subprocess.run(
            ["git", "show", f"d9dd02e:{path}"], cwd=NOTEBOOKS, capture_output=True
        )
        if shown.returncode:
            pytest.skip("this copy lacks the git history back to d9dd02e")
        return shown.stdout.decode()

    config = (
        at_release("clusterlessons/assignments.py").split('CONFIG = """\\\n')[1].split('"""')[0]
    )
    (tmp_path / "nbgrader_config.py").write_text(config)
    (tmp_path / "source" / LESSON).mkdir(parents=True)
    text = at_release(f"notebooks/solutions/{LESSON}.ipynb")
    (tmp_path / "source" / LESSON / f"{LESSON}.ipynb").write_text(text, encoding="utf-8")
    copy = released(tmp_path)
    for cell, answer in zip(copy.cells, nbformat.reads(text, as_version=4).cells):
        if role(cell).get("solution"):
            cell.source = answer.source
    submit(tmp_path, "before", LESSON, copy)
    nbgrader(tmp_path, "autograde", LESSON)
    with open_gradebook(tmp_path) as book:
        book.find_grade("check_assign", LESSON, LESSON, "before").manual_score = 0.5
        book.db.commit()
    submit(tmp_path, "after", LESSON, solved(learner_notebook(SOURCES[1])))
    marks = graded(tmp_path)
    assert marks["score"].to_dict() == {"after": 11, "before": 9.5}
    assert marks.loc["before", "status"] == "graded"  # running it again would reopen the mark
