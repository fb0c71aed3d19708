"""`clusterlessons assignments`: write a course, which nbgrader then hands out and grades."""

import argparse
import importlib.util
import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat

from clusterlessons.commands.handout import NOTEBOOKS, report_added
from clusterlessons.files import write_missing

NO_NBGRADER = 'nbgrader is not installed. In the checkout, run: pip install -e ".[teach]"'
CONFIG = """\
# Settings for nbgrader. Run its commands in this folder.
from clusterlessons.grading.steps import configure

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "clusterlessons"
c.ClearSolutions.code_stub = {"python": "..."}
# A cell that runs for longer than this many seconds is interrupted, and grading goes on.
c.Execute.timeout = 120
c.Execute.interrupt_on_timeout = True
c.GenerateFeedback.force = True  # or a page made earlier would keep its old marks

configure(c)  # marks homework, and any copy of a lesson. Keep it below your own settings.
"""


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "assignments",
        help="write an nbgrader course",
        description="Write an nbgrader course with one assignment for each lesson. "
        "No file is replaced, so run it again to add lessons.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "lessons", metavar="LESSON", nargs="*", help="such as 01 04 (default: all but 00)"
    )
    add_roster_options(parser, required=False)
    parser.set_defaults(run=assignments)


def add_roster_options(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument(
        "--students", metavar="ROSTER", type=Path, required=required, help="a CSV file or workbook"
    )
    parser.add_argument("--id", metavar="COLUMN", help="the roster's column of student ids")


def assignments(command: argparse.Namespace) -> None:
    folder = command.folder.expanduser().resolve()
    report_added(write_course(folder, command.lessons), folder)
    if command.students:
        require_nbgrader()
        from clusterlessons.grading.course import enroll
        from clusterlessons.grading.roster import read_roster

        enroll(folder, read_roster(command.students, command.id))
    elif not importlib.util.find_spec("nbgrader"):
        print(NO_NBGRADER)
    print('Next, in that folder, make the student copies: nbgrader generate_assignment "*"')


def require_nbgrader() -> None:
    if not importlib.util.find_spec("nbgrader"):
        raise ValueError(NO_NBGRADER)
    # It calls alembic by name, which is found only if this environment has been activated.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )


def write_course(folder: Path, lessons: Sequence[str] = ()) -> list[Path]:
    """Add an assignment for each chosen lesson, replacing nothing. Returns the files added."""
    files = {folder / "nbgrader_config.py": CONFIG}
    for path in _solutions(lessons):
        files[folder / "source" / path.stem / path.name] = _for_nbgrader(path)
    return write_missing(files)


def _for_nbgrader(solution: Path) -> str:
    """A solved notebook as the source of students' copies, which go beside their other lessons."""
    notebook = nbformat.read(solution, as_version=4)
    del notebook.cells[0]  # the banner that says that these are the solutions
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace("](../", "](")
    return nbformat.writes(notebook) + "\n"


def _solutions(lessons: Sequence[str]) -> list[Path]:
    """The solutions of lessons given as 1, 01 or 01_lloyds_algorithm. By default, all but 00."""
    paths = sorted((NOTEBOOKS / "solutions").glob("*.ipynb"))
    named = {name: path for path in paths for name in (path.name[:2], path.stem, path.name)}
    for lesson in lessons:
        if lesson.zfill(2) not in named:
            last = paths[-1].name[:2]
            raise ValueError(f"there is no lesson {lesson!r}. Give numbers from 00 to {last}.")
    return [named[lesson.zfill(2)] for lesson in lessons] or paths[1:]
