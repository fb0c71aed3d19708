"""Checks on input. Compiled loops trust their arguments, so everything passes through here."""

from collections.abc import Collection, Hashable, Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Labels, Seed
from clusterlessons.matching import in_column_order, in_row_order

# Beyond these sizes a sum of squared distances overflows, or underflows to zero.
LARGEST, SMALLEST = 1e140, 1e-140


def as_data(X: ArrayLike, name: str = "X") -> Floats:
    """X as a table of finite floats with a row for each point. It may share memory with X."""
    table = as_table(X, name)
    try:
        if table.dtype.kind not in "biufO" or _holds_text(table):
            raise TypeError
        data = table.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        raise ValueError(_first_bad_cell(X, table, name)) from None
    largest = max(data.max(), -data.min())
    if not np.isfinite(largest):
        raise ValueError(_first_bad_cell(X, table, name))
    if largest > LARGEST or 0 < largest < SMALLEST:
        raise ValueError(
            f"{name} has values of size {largest:.0e}, too extreme to square. Change its units."
        )
    return data


def as_table(X: ArrayLike, name: str = "X") -> np.ndarray:
    """X as a two-dimensional array with at least one cell, whatever the cells hold."""
    if hasattr(X, "toarray"):
        raise ValueError(f"{name} is a sparse matrix. Pass {name}.toarray().")
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Make them all alike.") from None
    if table.dtype.kind in "US":  # NumPy has turned any numbers among the text into text too
        table = np.asarray(X, dtype=object)
    if isinstance(X, np.ma.MaskedArray):
        table = np.where(X.mask, np.nan, table)
    if table.size == 0:
        lacks = "columns" if len(table) else "rows"
        raise ValueError(f"{name} has no {lacks}. Check the step that selected them.")
    if table.ndim != 2:
        remedy = f" For a single column, pass np.reshape({name}, (-1, 1))." * (table.ndim == 1)
        found = f"has shape {table.shape}" if table.ndim else f"is a {type(X).__name__}"
        raise ValueError(f"{name} must be a table with a row for each point, but {found}.{remedy}")
    return table


def _holds_text(table: np.ndarray) -> bool:
    """Is there text in the table? astype(float) would read a postcode such as '0121' as 121."""
    return table.dtype == object and any(isinstance(cell, str | bytes) for cell in table.flat)


def _first_bad_cell(X: Any, table: np.ndarray, name: str) -> str:
    """Say where the first cell is that is no finite number, and what to do about it."""
    from pandas import isna

    if table.dtype.kind == "f":
        row, column = np.argwhere(~np.isfinite(table))[0]
    else:
        cells = np.ndenumerate(table)
        row, column = next((place for place, cell in cells if not _is_finite(cell)), (0, 0))
    cell = table[row, column]
    heading = repr(X.columns[column]) if hasattr(X, "columns") else column
    place = f"in row {row}, column {heading}"
    if isna(cell) is True:
        return f"{name} has a missing value (NaN) {place}. Drop such rows or fill them in."
    if isinstance(cell, Real):
        return f"{name} has an infinite value {place}. Drop such rows or correct them."
    found = f"the text {cell!r}" if isinstance(cell, str) else str(cell)
    return f"{name} has {found} {place}, where a number is needed. Convert or drop that column."


def _is_finite(cell: Any) -> bool:
    return isinstance(cell, Real | np.bool_) and abs(float(cell)) < np.inf


def as_groups(labels: Iterable[Hashable], n_rows: int) -> tuple[Labels, list[Any]]:
    """Labels of any kind as numbers 0, 1, ..., and the label that each number stands for.

    >>> as_groups(["b", "a", "b"], 3)
    (array([0, 1, 0]), ['b', 'a'])
    """
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        remedy = " Pass its .labels." * hasattr(labels, "labels")
        raise ValueError(f"labels must hold a label for each row, but is {labels!r}.{remedy}")
    if getattr(labels, "ndim", 1) != 1:
        raise ValueError("labels must be one-dimensional. Pass np.ravel(labels).")
    values = np.asarray(labels) if hasattr(labels, "dtype") else np.fromiter(labels, object)
    if len(values) != n_rows:
        raise ValueError(
            f"labels has {len(values)} entries but X has {n_rows} rows. "
            "Give one label for each row, and check that X is not transposed."
        )
    from pandas import factorize  # here, so that kmeans need not wait for pandas to load

    try:
        groups, names = factorize(values)
    except TypeError:
        raise ValueError("labels holds lists or arrays. Give a single label per row.") from None
    if groups.min() < 0:
        row = groups.argmin()
        raise ValueError(f"labels has a missing value in row {row}. Drop or label such rows.")
    return groups.astype(np.int64, copy=False), names.tolist()


def as_labelled(X: ArrayLike, labels: Iterable[Hashable]) -> tuple[Floats, Labels]:
    """The data, and their labels as numbers 0, 1, ..."""
    data = as_data(X)
    return data, as_groups(in_row_order(labels, X), len(data))[0]


def as_centers(centers: ArrayLike, X: ArrayLike, name: str = "centers") -> Floats:
    """A fresh copy of the centers, which must lie in the same space as the rows of X.

    Pass X as the caller gave it, once as_data has accepted it, so that its columns have names.
    """
    points, d = as_data(in_column_order(centers, X, name), name), np.shape(X)[1]
    if points.shape[1] != d:
        raise ValueError(
            f"{name} has {points.shape[1]} columns but X has {d}. "
            "Give each center as a row, with the same columns as X."
        )
    return np.array(points, order="C")


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number that is at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but is {value!r}.")
    return int(value)


def as_number(value: Any, name: str, above: float = 0, below: float = np.inf) -> float:
    """A number strictly between two bounds."""
    if not (_is_number(value) and above < value < below):
        bounds = f"above {above:g}" + f" and below {below:g}" * (below < np.inf)
        raise ValueError(f"{name} must be a finite number {bounds}, but is {value!r}.")
    return float(value)


def as_within(value: Any, name: str, least: float = 0, most: float = np.inf) -> float:
    """A number between two bounds or on one, as a chance of 0 or 1 may be."""
    if not (_is_number(value) and least <= value <= most):
        bounds = f"from {least:g} to {most:g}" if most < np.inf else f"of {least:g} or more"
        raise ValueError(f"{name} must be a finite number {bounds}, but is {value!r}.")
    return float(value)


def _is_number(value: Any) -> bool:
    return _is_finite(value) and not isinstance(value, bool | np.bool_)


def as_k(k: Any, X: np.ndarray, name: str = "k") -> int:
    """A number of clusters that X has enough distinct rows to fill."""
    k = as_count(k, name)
    distinct = set()
    for row in X:
        distinct.add(tuple(row.tolist()))
        if len(distinct) == k:
            return k
    remedy = ", and check that X is not transposed" * (len(X) < X.shape[1])
    rows = "row" if len(distinct) == 1 else "rows"
    raise ValueError(
        f"{name} is {k}, but X has only {len(distinct)} distinct {rows}. "
        f"Ask for at most {len(distinct)}{remedy}."
    )


def as_choice(value: Any, name: str, choices: Collection[str]) -> str:
    """One of a few named options."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
    return value


def as_seed(rng: Seed) -> int:
    """A whole number, for work that must make the same draws each time that it is repeated."""
    generator = as_generator(rng)
    return int(rng) if isinstance(rng, Integral) else int(generator.integers(2**32))


def as_generator(rng: Seed) -> np.random.Generator:
    """A source of random numbers. A Generator is used as it is, and so moves on."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a seed (a whole number, 0 or more), a Generator or None, not {rng!r}."
        ) from None
