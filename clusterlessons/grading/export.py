"""The table of marks, in which work that was not graded has no score, where nbgrader has a 0."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from nbgrader.api import Gradebook
from nbgrader.plugins import ExportPlugin

from clusterlessons.grading.results import Result, standing
from clusterlessons.tables.save import as_plain_text

DETAILS = ["last_name", "first_name", "email"]
COLUMNS = ["assignment", "student_id", *DETAILS, "status", "score", "max_score", "note"]
COLUMNS += ["raw_score", "late_submission_penalty", "duedate", "timestamp"]  # nbgrader's others


def marks_table(
    book: Gradebook, folder: Path, names: Iterable[str], results: Mapping[tuple[str, str], Result]
) -> pd.DataFrame:
    """A row for each student in each named assignment. `results` are those of a run just made."""
    rows, known = [], {student.id: student for student in book.students}
    for name in names:
        assignment = book.find_assignment(name)
        for student in sorted(
            {*known, *(p.parent.name for p in folder.glob(f"submitted/*/{name}"))}
        ):
            try:
                graded, notes = results.get((name, student)) or standing(folder, name, student)
            except ValueError as error:
                graded, notes = False, [str(error)]
            row = {"assignment": name, "student_id": student, "note": " ".join(notes)}
            row |= {key: getattr(known.get(student), key, None) for key in DETAILS}
            row |= {"max_score": assignment.max_score, "duedate": assignment.duedate}
            work = _marks(book.find_submission(name, student)) if graded else {}
            rows.append(row | {"status": "not graded"} | work)
    return pd.DataFrame(rows, columns=COLUMNS)


def _marks(work: Any) -> dict[str, Any]:
    return {
        "status": "to mark by hand" if work.needs_manual_grade else "graded",
        "score": max(work.score - work.late_submission_penalty, 0),
        "raw_score": work.score,
        "late_submission_penalty": work.late_submission_penalty,
        "timestamp": work.timestamp,
    }


def marks_file(marks: pd.DataFrame) -> bytes:
    """CSV for a spreadsheet: with the signature that Excel needs, and no text that could run."""
    text = marks.map(lambda cell: as_plain_text(cell) if isinstance(cell, str) else cell)
    return text.to_csv(index=False).encode("utf-8-sig")


class Export(ExportPlugin):
    """Makes `nbgrader export` write the same table as `clusterlessons grade`."""

    def export(self, gradebook: Gradebook) -> None:
        names = map(str, self.assignment or [each.name for each in gradebook.assignments])
        marks = marks_table(gradebook, Path(self.parent.coursedir.root), names, {})
        if self.student:
            marks = marks[marks["student_id"].isin(list(map(str, self.student)))]
        Path(self.to or "grades.csv").write_bytes(marks_file(marks))
