"""A user's file: its table for the audit, and its own cells for the saved copy."""

import copy
import os
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any, Self

import pandas as pd

from clusterlessons.arrays import Labels
from clusterlessons.tables.read import read
from clusterlessons.tables.sources import Source


class TableFile:
    """A file read as by `read_table`, which remembers where each row stood and how it was written.

    Give it to `audit` in place of a path when the file needs options, or further columns.
    Taught in lesson 16.

    >>> import io
    >>> file = TableFile(io.BytesIO(b"id;mass\\n007;1,500\\n"), decimal=",")
    >>> file.assign({"double": 2 * file.table["mass"]}).table
        id  mass  double
    0  007   1.5     3.0
    """

    def __init__(self, path: Source, **pandas_options: Any) -> None:
        name = path if isinstance(path, str | os.PathLike) else getattr(path, "name", None)
        self.name = Path(name).name if isinstance(name, str | os.PathLike) else "an open file"
        self._table, self._layout = read(path, pandas_options)
        self.row_numbers = pd.Index(self._layout.body) + 1  # as a spreadsheet shows them
        self.notes: list[str] = self._table.attrs["notes"]

    def __repr__(self) -> str:
        return f"TableFile({self.name!r}, rows={len(self._table)})"

    @property
    def table(self) -> pd.DataFrame:
        """A copy of the table, so that its rows cannot fall out of step with the file's."""
        return self._table.copy()

    def assign(self, columns: Mapping[Hashable, Any]) -> Self:
        """The same file with further columns, which an audit may use but will not save."""
        file = copy.copy(self)
        file._table = self.table
        for name, values in columns.items():
            file._table[name] = values
        return file

    def describe(self) -> str:
        """The file's name and the notes on reading it, for a report."""
        return " ".join([f"Read from {self.name}.", *self.notes])

    def with_groups(self, labels: Labels) -> tuple[list[list[str]], str]:
        """Every row as it was written, with a group beside each row of data; and the separator."""
        grid, header, body = self._layout.grid, self._layout.header, self._layout.body
        rows = list(map(grid.written, range(len(grid.lines))))
        width, name = max(map(len, rows)), "group"
        while any(name in rows[i] for i in header):
            name += "_"
        groups = dict.fromkeys(header[:1], name) | dict(zip(body, map(str, labels), strict=True))
        return [
            [*row, *[""] * (width - len(row)), groups.get(i, "")] for i, row in enumerate(rows)
        ], grid.sep


def as_file(table: Any) -> TableFile | None:
    """The file that `table` is or names, or None if it is a table in memory."""
    if isinstance(table, str | os.PathLike) or callable(getattr(table, "read", None)):
        return TableFile(table)
    return table if isinstance(table, TableFile) else None
