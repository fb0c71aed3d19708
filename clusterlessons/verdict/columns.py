"""What each column of a table holds: numbers, categories, or nothing that can be clustered."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from clusterlessons.arrays import Floats
from clusterlessons.inputs import as_table
from clusterlessons.significance.ties import FEW_VALUES
from clusterlessons.significance.views import varies
from clusterlessons.tables.numbers import is_number
from clusterlessons.verdict.suspects import DATES, as_time, missing_codes, suspicion

EMPTY, CONSTANT, CATEGORIES = "mostly empty", "constant", "categories"


@dataclass(frozen=True, repr=False, eq=False)
class Column:
    """A column as numbers, with NaN for a gap. Categories become a 0/1 column for each value.

    `doubt` is a reason to leave it out unless it is asked for. With no `numbers`, it is final.
    """

    numbers: dict[Hashable, Floats] = field(default_factory=dict)
    doubt: str | None = None
    codes: list[float] = field(default_factory=list)
    time: tuple[str, Floats] | None = None

    @property
    def known(self) -> np.ndarray:
        return np.isfinite(next(iter(self.numbers.values())))


def read_column(name: Hashable, cells: pd.Series, find_codes: bool = True) -> Column:
    """Read one column.

    >>> read_column("vote", pd.Series(["yes", None, "no", "yes"] * 2)).numbers["vote = yes"][:3]
    array([ 1., nan,  0.])
    """
    doubt = None
    if cells.dtype.kind in "mM":
        cells, doubt = (cells - cells.min()) / pd.Timedelta(days=1), DATES
    if (values := _as_numbers(cells)) is None:
        return _read_text(name, cells)
    codes = missing_codes(values[np.isfinite(values)]) if find_codes else []
    values = np.where(np.isfinite(values) & ~np.isin(values, codes), values, np.nan)
    known = values[np.isfinite(values)]
    if not len(known) or not (varies(known) or len(values) == 1):
        return Column(doubt=CONSTANT if len(known) else EMPTY)
    return Column({name: values}, doubt or suspicion(name, known), codes, as_time(values))


def _as_numbers(cells: pd.Series) -> Floats | None:
    """The cells as numbers, if nearly all are. A few words among them count as gaps."""
    if isinstance(cells.dtype, pd.CategoricalDtype) or types.is_complex_dtype(cells):
        return None
    numbers = cells if types.is_numeric_dtype(cells) else pd.to_numeric(cells, errors="coerce")
    values = numbers.to_numpy(float, na_value=np.nan)
    return values if (~np.isnan(values)).sum() >= 0.9 * cells.count() else None


def _read_text(name: Hashable, cells: pd.Series) -> Column:
    texts = cells.astype(str).str.strip().where(cells.notna())
    values = sorted(texts.dropna().unique())
    if len(values) < 2:
        return Column(doubt=CONSTANT if values else EMPTY)
    if len(values) > min(FEW_VALUES, texts.count() / 3):
        return Column(doubt=f"text, such as {min(values[:1_000], key=is_number)[:30]!r}")
    shown = values[1:] if len(values) == 2 else values
    flags = {f"{name} = {value}": np.where(texts.isna(), np.nan, texts == value) for value in shown}
    return Column(dict(flags.items()), CATEGORIES)


def as_frame(table: Any) -> pd.DataFrame:
    """A DataFrame or a two-dimensional array as a DataFrame of its own."""
    if isinstance(table, pd.Series):
        table = table.to_frame()
    if not isinstance(table, pd.DataFrame) or table.empty:
        table = pd.DataFrame(as_table(table, "table"))
    frame: pd.DataFrame = table.copy()
    if frame.columns.nlevels > 1:  # a header of several rows
        frame.columns = [" ".join(map(str, name)).strip() for name in frame.columns]
    return frame


def positions(frame: pd.DataFrame, columns: Any) -> list[int]:
    """Where the named columns stand in the table."""
    if columns is None:
        return list(range(frame.shape[1]))
    one_name = isinstance(columns, str) or not isinstance(columns, Iterable)
    wanted, present = [columns] if one_name else list(columns), frame.columns.tolist()
    unknown = [name for name in wanted if name not in present]
    if unknown or not wanted:
        found = f"names {unknown[0]!r}, which the table lacks" if unknown else "is empty"
        raise ValueError(f"columns {found}. Choose from {', '.join(map(repr, present[:30]))}.")
    return [position for position, name in enumerate(present) if name in wanted]


def distinct_names(names: Iterable[Hashable]) -> list[Hashable]:
    """The names, with a mark on any that an earlier column has too."""
    distinct: dict[Hashable, None] = {}
    for name in names:
        while name in distinct:
            name = f"{name} (again)"
        distinct[name] = None
    return list(distinct)
