"""Read a class list, as nbgrader, a learning platform or a spreadsheet saves it."""

import re
from pathlib import Path

from clusterlessons.tables.cells import Grid

ID = r"(?!lms)(.* )?id( number)?|student ?(id|number|no)|user ?name|login"
DETAILS = {  # what nbgrader keeps, and the headings that it may stand under
    "first_name": r"(first|given|fore) ?names?",
    "last_name": r"(last|family|sur) ?name|(student |full )?name|student",
    "email": r"e ?mail( address)?",
    "lms_user_id": r"lms user id",
}


def read_roster(path: Path, id_column: str | None = None) -> dict[str, dict[str, str]]:
    """Each student's details, by id. An id stays text, so that 007 is not 7."""
    if not path.is_file():
        raise ValueError(f"there is no roster at {path}.")
    grid = Grid(path, {})
    rows = [grid.row(i).cells for i in range(len(grid.lines)) if i not in grid.empty]
    wanted = re.escape(_words(id_column)) if id_column else ID
    start = next((i for i, row in enumerate(rows[:-1]) if _places(wanted, row)), None)
    if start is None:
        raise ValueError(
            f"{path} needs a column called {id_column or 'id'}, with a row for each student. "
            "If it has another heading, give that with --id."
        )
    headings, (place, *rivals) = rows[start], _places(wanted, rows[start])
    if rivals:
        choices = " or ".join(f'--id "{headings[j]}"' for j in (place, *rivals))
        raise ValueError(f"{path} has several ids. Choose one that students know: {choices}.")
    details = {key: j for key, names in DETAILS.items() for j in _places(names, headings)}
    roster: dict[str, dict[str, str]] = {}
    for row in rows[start + 1 :]:
        row += [""] * (len(headings) - len(row))
        if not (student := row[place]):
            print(f"Left out, since it has no id: {', '.join(filter(None, row))}")
        elif not re.fullmatch(r"\w([\w .@'-]*\w)?", student):
            raise ValueError(f"{path} has the id {student!r}, which cannot name a folder.")
        elif student.casefold() in map(str.casefold, roster):
            raise ValueError(f"{path} has the id {student!r} twice.")
        else:
            roster[student] = {key: row[j] for key, j in details.items() if row[j]}
    if not roster:
        raise ValueError(f"{path} has no ids under {headings[place]!r}. Choose another with --id.")
    return roster


def _places(pattern: str, headings: list[str]) -> list[int]:
    return [j for j, heading in enumerate(headings) if re.fullmatch(pattern, _words(heading))]


def _words(heading: str) -> str:
    """
    >>> _words("E-mail_Address:")
    'e mail address'
    """
    return re.sub(r"[\W_]+", " ", heading).strip().lower()
