"""Have nbgrader grade one submission, and say what went wrong if it cannot."""

import warnings
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import Autograde, NbGraderException

from clusterlessons.grading.course import open_course, open_gradebook
from clusterlessons.grading.marks import role
from clusterlessons.grading.matching import fingerprint
from clusterlessons.grading.steps import remarks
from clusterlessons.homework.sheets import SHEETS


class Result(NamedTuple):
    graded: bool
    notes: list[str]


def grade(folder: Path, assignment: str, student: str) -> Result:
    """Grade a submission, unless it was graded as it now stands."""
    grader = _Autograde(**open_course(folder, assignment_id=assignment, student_id=student))
    grader.force = True
    try:
        _check_spelling(folder, student)
        notes = _choose_notebook(handed_in := _path(folder, "submitted", assignment, student))
        _read(handed_in)  # for our own words on a file that is no notebook
        if not standing(folder, assignment, student).graded:
            grader.start()
    except (NbGraderException, ValueError, OSError) as error:
        return Result(False, [str(grader.cause or error)])
    graded, more = standing(folder, assignment, student)
    return Result(graded, notes + more)


def standing(folder: Path, assignment: str, student: str) -> Result:
    """Whether the gradebook's marks are those of the notebook that is now handed in."""
    warnings.filterwarnings("ignore", module="nbgrader|nbformat")  # of their own affairs
    handed_in, run = (_path(folder, at, assignment, student) for at in ("submitted", "autograded"))
    filed = handed_in.parent.is_dir()
    if run.exists() and (not filed or _is_run_of(_read(run), _read(handed_in), assignment)):
        return Result(True, remarks(_read(run)))
    waiting = "Run clusterlessons grade, which grades it or names the cause."
    return Result(False, [waiting if filed else "Nothing was handed in."])


def _is_run_of(run: NotebookNode, submission: NotebookNode, assignment: str) -> bool:
    if "grading" in run.metadata:
        return run.metadata.grading.get("submission") == fingerprint(submission)
    # nbgrader ran it without our steps. That is enough for a lesson from release/, and no other.
    ours, theirs = (
        [cell.source for cell in notebook.cells if not role(cell).get("locked")]
        for notebook in (run, submission)
    )
    return assignment not in SHEETS and any(map(role, submission.cells)) and ours == theirs


class _Autograde(Autograde):
    """Keeps the cause of a failure, which nbgrader only logs."""

    cause: Exception | None = None

    def convert_single_notebook(self, notebook_filename: str) -> None:
        try:
            super().convert_single_notebook(notebook_filename)
        except Exception as error:
            self.cause = error
            raise


def _check_spelling(folder: Path, student: str) -> None:
    """nbgrader would take ada for another student than Ada, and 71 for another than 0071."""
    with open_gradebook(folder) as book:
        ids = [each.id for each in book.students]
    alike = [other for other in ids if other.lower().lstrip("0") == student.lower().lstrip("0")]
    if alike and student not in alike:
        raise ValueError(f"The roster has {alike[0]}. Rename the folder to that.")


def _choose_notebook(wanted: Path) -> list[str]:
    """A lone notebook is graded under any name or subfolder: browsers and zip files add both."""
    inside = (path.relative_to(wanted.parent) for path in sorted(wanted.parent.rglob("*.ipynb")))
    others = [wanted.parent / p for p in inside if not any(part[0] == "." for part in p.parts)]
    others = [path for path in others if path != wanted]
    others = [path for path in others if path.name == wanted.name] or others
    if wanted.exists() and not (others and "copy_of" in _read(wanted).metadata):
        differing = [path.name for path in others if path.read_bytes() != wanted.read_bytes()]
        return [f"{wanted.name} was graded, and not {', '.join(differing)}."] if differing else []
    if len(others) != 1:
        found = ", ".join(path.name for path in others or sorted(wanted.parent.iterdir()))
        raise ValueError(f"It needs exactly one notebook. The folder holds {found or 'nothing'}.")
    notebook = _read(others[0])
    notebook.metadata["copy_of"] = others[0].name  # so that the copy follows a resubmission
    nbformat.write(notebook, wanted)
    return []


def _path(folder: Path, stage: str, assignment: str, student: str) -> Path:
    return folder / stage / student / assignment / f"{assignment}.ipynb"


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except Exception as error:  # nbformat has many ways to fail on a file that is something else
        raise ValueError(f"{path.name} cannot be read as a notebook: {str(error)[:80]}") from None
