"""From a table as people keep it to numbers that can be clustered, with a record of each choice."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from clusterlessons.arrays import Floats, Labels
from clusterlessons.inputs import as_data
from clusterlessons.significance import views
from clusterlessons.significance.separation import refuse_too_many_columns
from clusterlessons.significance.ties import FEW_VALUES
from clusterlessons.verdict.columns import (
    CATEGORIES,
    EMPTY,
    Column,
    as_frame,
    distinct_names,
    positions,
    read_column,
)
from clusterlessons.verdict.display import listed
from clusterlessons.verdict.suspects import CODE_NAME, ID, ID_NAME, SUBJECT_NAME, words

DONORS = 1_000  # rows that lend their values to fill gaps


@dataclass(frozen=True, repr=False, eq=False)
class Prepared:
    """The usable part of a table, and what was done to get it.

    `rows` holds the positions of the usable rows. `data` has their values in the original units,
    and `numbers` the same with every gap filled and dates running evenly. `sources` names the
    table's column behind each of theirs, and `doubted` those that a guess left out. `subjects`
    numbers each row's subject, which is the row itself unless the column `subject` says otherwise.
    """

    data: pd.DataFrame
    numbers: Floats
    rows: Labels
    sources: list[Hashable]
    doubted: list[Hashable]
    left_out_columns: dict[Hashable, str]
    left_out_rows: dict[str, Labels]
    missing_codes: dict[Hashable, list[float]]
    time_formats: dict[Hashable, str]
    subject: Hashable | None
    subjects: Labels

    @property
    def by_subject(self) -> Floats:
        """What is clustered: a row for each subject, which is the mean of that subject's rows."""
        if self.subject is None:
            return self.numbers
        return pd.DataFrame(views.tame(self.numbers)).groupby(self.subjects).mean().to_numpy()

    @property
    def wild_cells(self) -> list[tuple[int, Hashable, float]]:
        """The row's position, the column and the value of each cell far from all the others."""
        low, high = views.fences(self.numbers, 1) if len(self.rows) else (0, 0)
        wild = ((self.numbers < low) | (self.numbers > high)) & self.data.notna().to_numpy()
        return [(self.rows[i], self.sources[j], self.data.iat[i, j]) for i, j in np.argwhere(wild)]

    def __repr__(self) -> str:
        return f"Prepared(rows={len(self.rows)}, columns={self.data.shape[1]})"


def prepare(
    table: Any, columns: Iterable[Hashable] | None = None, *, find_codes: bool = True
) -> Prepared:
    """Keep the columns that hold measurements, or those named, and the rows that have most of them.

    >>> table = pd.DataFrame({"name": ["a", "b", "c", "d"], "mass": [2.5, None, 3.1, 2.8]})
    >>> prepared = prepare(table)
    >>> prepared.rows, prepared.left_out_columns
    (array([0, 2, 3]), {'name': "text, such as 'a'"})
    """
    frame = as_frame(table)
    chosen, names = positions(frame, columns), distinct_names(frame.columns)
    refuse_too_many_columns(len(chosen), "table")
    frame.columns = pd.Index(names, tupleize_cols=False)
    read = {names[j]: read_column(names[j], frame.iloc[:, j], find_codes) for j in chosen}
    reasons = _reasons(read, asked=columns is not None)
    used = {name: column for name, column in read.items() if name not in reasons}
    gaps = np.array([~column.known for column in used.values()])
    usable = gaps.mean(axis=0) < 0.5
    data = pd.DataFrame({name: x[usable] for c in used.values() for name, x in c.numbers.items()})
    even = [c.time[1] if c.time else x for c in used.values() for x in c.numbers.values()]
    numbers = _fill_gaps(np.column_stack(even)[usable])
    others = [name for name in names if name not in used]
    subject, subjects = _find_subjects(frame[others], usable, numbers)
    lacking = listed([name for name, gap in zip(used, gaps) if gap[~usable].any()], 3)
    return Prepared(
        data=data,
        numbers=numbers,
        rows=np.flatnonzero(usable),
        sources=[name for name, column in used.items() for _ in column.numbers],
        doubted=[name for name, why in reasons.items() if read[name].numbers and why != EMPTY],
        left_out_columns={
            name: reasons.get(name, "not among the columns asked for") for name in others
        },
        left_out_rows={f"missing value in {lacking}": np.flatnonzero(~usable)} if lacking else {},
        missing_codes={name: column.codes for name, column in used.items() if column.codes},
        time_formats={name: column.time[0] for name, column in used.items() if column.time},
        subject=subject,
        subjects=subjects,
    )


def _reasons(read: dict[Hashable, Column], asked: bool) -> dict[Hashable, str]:
    """Why to leave out some of the columns. Those that were asked for are not doubted."""
    # Blank rows at the end of a sheet must not make every column look empty.
    fullest = max((column.known.sum() for column in read.values() if column.numbers), default=0)
    doubts = [column.doubt for column in read.values()]
    mostly_categories = doubts.count(CATEGORIES) > doubts.count(None)
    reasons = {}
    for name, column in read.items():
        if asked and str(column.doubt).startswith("text"):
            raise ValueError(
                f"The column {name!r} holds {column.doubt}. Convert it, or leave it out of columns."
            )
        trusted = column.numbers and (asked or (column.doubt == CATEGORIES and mostly_categories))
        if column.numbers and column.known.sum() < fullest / 2:
            reasons[name] = EMPTY
        elif column.doubt and not trusted:
            reasons[name] = column.doubt
    if len(reasons) == len(read):
        found = "; ".join(f"{name!r}: {why}" for name, why in list(reasons.items())[:8])
        raise ValueError(
            f"table has no column of measurements ({found}). Convert text to numbers, or name "
            "the columns to use with columns=[...]."
        )
    return reasons


def _fill_gaps(X: Floats) -> Floats:
    """Each gap takes the value of the most similar row. A mean would land between the groups."""
    gaps = np.isnan(X)
    if not gaps.any():
        return as_data(X, "table") if len(X) else X
    filled = as_data(np.where(gaps, pd.DataFrame(X).median().fillna(0), X), "table")
    Z, known = views.tame(filled) * ~gaps, 1.0 * ~gaps
    donors = views.standard_order(Z)[0][:: 1 + len(X) // DONORS]
    for rows in np.array_split(np.flatnonzero(gaps.any(axis=1)), 1 + len(X) // 5_000):
        mine, theirs, shared = Z[rows], Z[donors].T, known[rows] @ known[donors].T
        squares = mine**2 @ known[donors].T - 2 * mine @ theirs + known[rows] @ theirs**2
        apart = ((squares + 2) / (shared + 1)).round(6)  # as if one more column were unrelated
        for j in np.flatnonzero(gaps[rows].any(axis=0) & ~gaps[donors].all(axis=0)):
            lack, have = gaps[rows, j], ~gaps[donors, j]
            filled[rows[lack], j] = X[donors[have][apart[lack][:, have].argmin(axis=1)], j]
    return filled


def _find_subjects(
    unused: pd.DataFrame, usable: Labels, X: Floats
) -> tuple[Hashable | None, Labels]:
    """The column whose repeated values mark rows that are alike, and each row's subject."""
    best, likest = (None, np.arange(len(X))), 0.0
    for name in sorted(unused, key=str):
        cells, title = unused[name].astype(str).where(unused[name].notna())[usable], words(name)
        count, named = cells.nunique(), SUBJECT_NAME.search(title)
        an_id = named or ID_NAME.search(title) or read_column(name, unused[name]).doubt == ID
        text = unused[name].dtype.kind == "O" and not CODE_NAME.search(title)
        many = (an_id or text) and count > max(FEW_VALUES, len(X) / 50)
        if (named or many) and 1 < count <= 0.8 * len(X) <= cells.count():
            subjects = pd.factorize(cells)[0]
            subjects[subjects < 0] = count + np.arange(np.count_nonzero(subjects < 0))
            # Text may name a region, whose rows are only somewhat alike.
            if (likeness := _likeness(X, subjects)) > max(likest, 0.4 if an_id else 0.8):
                best, likest = (name, subjects), likeness
    return best


def _likeness(X: Floats, subjects: Labels) -> float:
    """The share of a typical column's variance that lies between the subjects."""
    Z = pd.DataFrame(views.tame(X))
    within = ((Z - Z.groupby(subjects).transform("mean")) ** 2).sum().median()
    return float(1 - within / max(len(X) - subjects.max() - 1, 1))
