"""`clusterlessons grade`: run nbgrader on every submission, and list the marks."""

import argparse
from pathlib import Path
from typing import Any

from clusterlessons.commands.assignments import require_nbgrader
from clusterlessons.files import write_numbered


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "grade",
        help="grade a course's submissions, and write a table of marks",
        description="Grade what is new in DIR/submitted/STUDENT/ASSIGNMENT/, on all cores, and "
        "write the marks so far, with the cause wherever a submission could not be graded.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("assignments", metavar="ASSIGNMENT", nargs="*", help="(default: all)")
    parser.set_defaults(run=grade_all)


def grade_all(command: argparse.Namespace) -> None:
    require_nbgrader()
    from joblib import Parallel, delayed

    from clusterlessons.grading.course import open_gradebook
    from clusterlessons.grading.export import marks_file, marks_table
    from clusterlessons.grading.results import grade

    folder = command.folder.expanduser().resolve()
    with open_gradebook(folder) as book:
        known = sorted(assignment.name for assignment in book.assignments)
    if unknown := [name for name in command.assignments if name not in known]:
        raise ValueError(f"{unknown[0]} has not been released. There are: {', '.join(known)}.")
    found = [path for path in sorted(folder.glob("submitted/*/*")) if path.name[0] != "."]
    for stray in (path for path in found if path.name not in known or not path.is_dir()):
        print(f"Not graded: {stray} is no folder of a released assignment.")
    work = [
        (p.name, p.parent.name)
        for p in found
        if p.is_dir() and p.name in (command.assignments or known)
    ]
    if not work:
        raise ValueError(f"there is nothing to grade in {folder}/submitted/STUDENT/ASSIGNMENT/.")
    print(f"Grading {len(work)} submissions.", flush=True)
    results = Parallel(-1)(delayed(grade)(folder, *each) for each in work)
    with open_gradebook(folder) as book:
        names = sorted({assignment for assignment, _ in work})
        marks = marks_table(book, folder, names, dict(zip(work, results)))
    for row in marks[marks["note"] != ""].itertuples():
        print(f"{row.student_id}, {row.assignment}: {row.status}. {row.note}")
    counts = ", ".join(
        f"{count} {status}" for status, count in marks["status"].value_counts().items()
    )
    saved = write_numbered(folder / "marks.csv", marks_file(marks))
    print(f"{counts}. The marks are in {saved}")
