"""Read a table as people save it: the right numbers, or a message that says what is unclear."""

import io
import re
import unicodedata
import warnings
from functools import partial
from inspect import signature
from typing import Any

import pandas as pd

from clusterlessons.tables import numbers
from clusterlessons.tables.cells import Grid
from clusterlessons.tables.layout import Layout, listed
from clusterlessons.tables.numbers import MISSING_NUMBER
from clusterlessons.tables.sources import Source

# These find the rows, whose places must be known for saving. All others go straight to pandas.
APPLIED = {"sep", "delimiter", "encoding", "sheet_name", "comment", "engine"}
APPLIED |= {"skiprows", "header", "nrows", "skipfooter"}
OPTIONS = APPLIED | {*signature(pd.read_csv).parameters}
OPTIONS -= {"chunksize", "iterator", "lineterminator", "skip_blank_lines"}


def read_table(path: Source, **pandas_options: Any) -> pd.DataFrame:
    """Read a CSV file, a TSV file or a workbook of up to 50 MB, from a path or an open file.

    The encoding, separator, header and decimal mark are found for you. Where the file could mean
    two things, a ValueError names the option that settles it: `skiprows`, `header`, `decimal` and
    others, as in `pandas.read_csv`. Titles, notes and totals are left out with a warning, and
    listed by row number in `.attrs["skipped"]`. Codes such as 0001 stay text. Taught in lesson 16.

    >>> read_table(io.BytesIO(b"id;price\\n007;1.234,5\\n008;n/a\\n"))
        id   price
    0  007  1234.5
    1  008     NaN
    """
    table, _ = read(path, pandas_options)
    for note in table.attrs["notes"]:
        warnings.warn(note, stacklevel=2)
    return table


def read(path: Source, options: dict[str, Any]) -> tuple[pd.DataFrame, Layout]:
    """The table, and where in the file its rows stand."""
    options = {k: value for k, value in options.items() if value is not None or k == "header"}
    if options.get("thousands") in numbers.OTHER:
        options.setdefault("decimal", numbers.OTHER[options["thousands"]])
    if options.get("decimal", ".") not in {".", ","} - {options.get("thousands")}:
        raise ValueError("decimal must be '.' or ',', and thousands must differ from it.")
    if unknown := options.keys() - OPTIONS:
        raise ValueError(f"There is no option {min(unknown)!r}. See pandas.read_csv for the names.")
    layout = Layout(grid := Grid(path, options), options)
    table = _parse(layout, options)
    first = table.iloc[:, 0].tolist() if table.shape[1] and table.dtypes.iloc[0].kind == "O" else []
    totals = [i for i, x in zip(layout.body, first) if str(x).lower().endswith("total")]
    grid.note("Left out as titles, notes or totals", layout.left_out)
    grid.note("Kept as data, but labeled as totals (see skiprows)", totals)
    skipped = {
        i + 1: grid.row(i).text for i in layout.left_out[:1000]
    }  # pandas keeps copying attrs
    table.attrs = {"skipped": skipped, "notes": grid.notes}
    return table, layout


def _parse(layout: Layout, options: dict[str, Any]) -> pd.DataFrame:
    """Give pandas the table's rows alone. It leaves as text the columns that it might misread."""
    grid, body, n_names = layout.grid, layout.body, len(layout.names)
    lines = [*map(grid.line, layout.names), *map(grid.lines.__getitem__, body)]
    blocks = ["\n".join(lines[i : i + 500]) + "\n" for i in range(0, len(lines), 500)]
    sample = list(zip(*(grid.row(i).cells for i in body[:: len(body) // 100 + 1])))
    present = [set(column) - layout.shape.missing for column in sample]
    shown = {m for c in present if not grid.is_workbook and (m := numbers.shown_mark(c, grid.sep))}
    decimal = options.get("decimal", "," if shown == {","} else ".")
    doubtful = {j for j, c in enumerate(present) if numbers.needs_care(c, decimal, shown, grid.sep)}
    if len(shown) > 1:
        grid.notes.append("Some columns have decimal points and others decimal commas. Check them.")
    whole = {j for j, cells in enumerate(present) if decimal not in "".join(cells)}
    # Between the sampled rows, whole numbers may turn out to be codes, or to reach 1.234.
    leading_zero = re.compile(rf'0(?<![^\n "{re.escape(grid.sep)}]0)\d')
    if whole and (grid.sep == ";" or any(map(leading_zero.search, blocks))):
        doubtful |= {j for j in whole if numbers.mostly_numbers(present[j])}
    padding = re.compile(rf" (?<![^\n{re.escape(grid.sep)}] )")  # to skip it slows pandas down
    padded = any(" " in block and padding.search(block) for block in blocks)
    passed = {"sep": grid.sep, "decimal": decimal, "skipinitialspace": padded}
    passed |= {name: value for name, value in options.items() if name not in APPLIED}
    passed["header"] = list(range(n_names)) if n_names > 1 else 0 if n_names else None
    marks, missing = options.get("na_values", []), MISSING_NUMBER
    if not options.get("keep_default_na", True) or not options.get("na_filter", True):
        missing = set()
    elif not isinstance(marks, dict):
        marks = listed(marks)
        passed["na_values"] = {
            j: [*marks, *numbers.missing_among(c)] for j, c in enumerate(present)
        }
        passed["keep_default_na"] = False
    names = options.get("names", layout.names[-1] if n_names else range(len(sample)))
    dtype = options.get("dtype", {})
    asked = {*options.get("converters", ()), *(dtype if isinstance(dtype, dict) else names)}
    asked |= {key for pair in enumerate(names) if asked & {*pair} for key in pair}
    if isinstance(dtype, dict):
        passed["dtype"] = dict.fromkeys(doubtful - asked, str) | dtype
    table = _read_csv(blocks, passed)

    def convert(column: pd.Series) -> pd.Series:
        if column.name in asked or pd.api.types.infer_dtype(column) != "string":
            return column
        return _from_text(column, layout, options.get("decimal"), shown, missing)

    for name in table.columns[[dtype.kind == "O" for dtype in table.dtypes]]:
        table[name] = convert(table[name])
    if table.index.nlevels == 1 and table.index.dtype.kind == "O":
        table.index = pd.Index(convert(table.index.to_series()))
    # Margins and trailing separators make columns with neither a name nor a value.
    unnamed = [n for n in table if re.match(r"Unnamed: \d", str(n)) or isinstance(names, range)]
    blank = [name for name in unnamed if table[name].isna().all()]
    return table.drop(columns=blank) if blank else table


class _Stream(io.TextIOBase):
    """Blocks of text as a file. To join and encode them would take half as long as to parse."""

    def __init__(self, blocks: list[str]) -> None:
        self.blocks = iter(blocks)

    def read(self, size: int | None = -1) -> str:
        return next(self.blocks, "")


def _read_csv(blocks: list[str], options: dict[str, Any]) -> pd.DataFrame:
    """pandas is quicker chunk by chunk, but a column's chunks may then differ in type."""
    read_csv: Any = partial(pd.read_csv, skip_blank_lines=False, **options)
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
            return read_csv(_Stream(blocks))
    except pd.errors.DtypeWarning:
        return read_csv(_Stream(blocks), low_memory=False)


def _from_text(
    column: pd.Series, layout: Layout, decimal: str | None, shown: set[str], missing: set[str]
) -> pd.Series:
    """A column of text as numbers if it can be, and otherwise without its padding."""
    grid = layout.grid
    clean = {c: unicodedata.normalize("NFC", c.strip()) for c in column.dropna().unique()}
    cells = dict.fromkeys(cell for cell in clean.values() if cell and cell not in missing).keys()

    def place(cell: str) -> str:
        row = layout.body[column.map(clean).tolist().index(cell)]
        return f"Column {str(column.name)!r} has {cell!r} in row {row + 1}"

    first = [cell for cell in column.iloc[:1000].map(clean).dropna() if cell in cells]
    if numbers.mostly_numbers(first or cells) and not numbers.is_code(cells, grid.sep, decimal):
        if odd := numbers.obstacle(cells, decimal or ".,"):
            grid.notes.append(
                f"{place(odd)}, so the column stays text. Correct the cell, or pass "
                f"na_values=[{odd!r}] if it means missing."
            )
        elif mark := decimal or numbers.decimal_mark(cells, shown, grid.sep):
            plain = {c: numbers.plain(cell, mark) for c, cell in clean.items() if cell in cells}
            return pd.to_numeric(column.map(plain))
        else:
            cell = next(filter(numbers.DOUBTFUL.fullmatch, cells))
            mark = "," if "," in cell else "."
            raise ValueError(
                f"{place(cell)}, which may mean {numbers.plain(cell, mark)} or "
                f"{numbers.plain(cell, numbers.OTHER[mark])}. Pass decimal={mark!r} for the first, "
                f"or thousands={mark!r} for the second."
            )
    gone = missing & numbers.missing_among(cells) | {""} if missing else set()
    return column.map({c: cell for c, cell in clean.items() if cell not in gone})
