"""Fit a submission, made from any copy of a lesson, to the cells that the course grades.

Students delete, copy, merge and move cells, and a copy from `start` bears no marks at all. So
nothing is asked of a submission's marks: the course's own checks are put among its cells.
"""

import copy
import hashlib
import re

from nbformat import NotebookNode

from clusterlessons.grading.marks import role, tagged

CALL = re.compile(r"""\b(check|hand_in)\(\s*["'](\w+)["']""")
NOT_FOUND = "*The cell for this answer is missing. Look for the answer among the cells above.*"


def match(submission: NotebookNode, source: NotebookNode) -> list[str]:
    """Rearrange a submission in place, and return remarks for the lecturer."""
    if any(cell.get("id") == "solutions-banner" for cell in submission.cells):
        raise ValueError("This is the published file of solutions.")
    cells = submission.cells
    names = {id(cell): role(cell).get("grade_id") for cell in cells}
    for cell in cells:
        cell.metadata.pop("nbgrader", None)
    wanted = [cell for cell in source.cells if role(cell).get("grade") or role(cell).get("locked")]
    prose = {cell.source for cell in source.cells}
    missing, after = [], None
    for cell in wanted:
        name, own = role(cell)["grade_id"], copy.deepcopy(cell)
        found = [c for c in cells if names.get(id(c)) == name]
        if role(cell)["solution"]:
            found = found or _same_written_cell(cell, source.cells, cells)
            _take_written(own, found, cells, prose)
        else:
            found = _last_use(cell, found, cells)
        if not found and role(cell)["grade"]:
            missing.append(name.removeprefix("check_"))
        _put(own, found[-1] if found else after, cells)
        after = own
    checks = [role(cell) for cell in wanted if role(cell)["grade"] and not role(cell)["solution"]]
    if checks and all(check["grade_id"].removeprefix("check_") in missing for check in checks):
        raise ValueError("It has none of the assignment's exercises. Is it another lesson?")
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number:03}"  # a pasted cell may repeat another's id
    submission.nbformat_minor = max(submission.nbformat_minor, 5)
    return [f"It has no cell for {', '.join(missing)}. Is it another edition?"] if missing else []


def fingerprint(notebook: NotebookNode) -> str:
    """Tells one submission from the next."""
    return hashlib.sha256(repr([cell.source for cell in notebook.cells]).encode()).hexdigest()


def _last_use(check: NotebookNode, marked: list, cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells in which the student ran a check or, failing those, gave its answer."""
    code = [cell for cell in cells if cell.cell_type == "code" and not role(cell)]
    if not (call := CALL.search(check.source)):
        return marked or [cell for cell in code if cell.source == check.source]
    answer = re.compile(rf"(?m)^(def {call[2]}\(|{call[2]}\s*=)")
    checks = [cell for cell in code if call.groups() in CALL.findall(cell.source)]
    return checks or [cell for cell in code if answer.search(cell.source)] or marked


def _same_written_cell(cell: NotebookNode, source: list, cells: list) -> list[NotebookNode]:
    """In a copy without marks, the written answers are known by their tag and their order."""
    ours, theirs = ([c for c in each if tagged(c, "written")] for each in (source, cells))
    places = [place for place, other in enumerate(ours) if other is cell]
    return [theirs[place] for place in places if place < len(theirs)]


def _take_written(own: NotebookNode, found: list, cells: list, prose: set[str]) -> None:
    """Move the student's text into the graded cell, with any that they added just beneath it."""
    texts = [cell.source for cell in found] or [NOT_FOUND]
    for cell in cells[_place(found[-1], cells) + 1 :] if found else []:
        if cell.cell_type == "code" or cell.source in prose or tagged(cell, "written"):
            break
        if "[Glossary]" not in cell.source:
            texts.append(cell.source)
            cell.source = ""
    own.source = "\n\n".join(texts)
    for cell in found:
        cell.source = own.source if cell is found[-1] else ""


def _put(own: NotebookNode, after: NotebookNode | None, cells: list[NotebookNode]) -> None:
    """Put the course's cell after one of the student's, or in its place if they say the same."""
    place = 0 if after is None else _place(after, cells)
    same = after is not None and not role(after) and after.source.strip() == own.source.strip()
    cells[place + (not same) : place + 1] = [own]


def _place(cell: NotebookNode, cells: list[NotebookNode]) -> int:
    return next(place for place, other in enumerate(cells) if other is cell)
