"""Swaps in a 0/1 table.

A dense table is a 2-D array. A sparse one is a 1-D hash table that holds each of its ones, as the
number row << 32 | column, in the first slot that was EMPTY, counting from where its hash points.
"""

import numpy as np

from clusterlessons.arrays import Labels
from clusterlessons.loops.compiled import compiled

EMPTY, AHEAD = -1, 32


@compiled
def try_swaps(table: np.ndarray, mark: bool, rows: Labels, columns: Labels, pairs: Labels) -> int:
    """For each pair of marks, swap their columns if both of the opposite corners are free."""
    swaps = 0
    for step in range(len(pairs)):
        if table.ndim == 1 and step % AHEAD == 0:  # adds 0, so that the compiler keeps the call
            swaps += _fetch(table, rows, columns, pairs[step : step + AHEAD]) < EMPTY
        a, b = pairs[step, 0], pairs[step, 1]
        row_a, column_a, row_b, column_b = rows[a], columns[a], rows[b], columns[b]
        if (_cell(table, row_a, column_b) != mark) & (_cell(table, row_b, column_a) != mark):
            _put(table, row_a, column_a, not mark)
            _put(table, row_b, column_b, not mark)
            _put(table, row_a, column_b, mark)
            _put(table, row_b, column_a, mark)
            columns[a], columns[b] = column_b, column_a
            swaps += 1
    return swaps


@compiled
def count_vacated(table: np.ndarray, mark: bool, rows: Labels, columns: Labels) -> int:
    """How many of these cells hold no mark."""
    vacated = 0
    for at in range(len(rows)):
        vacated += _cell(table, rows[at], columns[at]) != mark
    return vacated


@compiled
def hash_ones(slots: Labels, rows: Labels, columns: Labels) -> None:
    """Fill a hash table, whose length is a power of 2 and well above the number of ones."""
    for at in range(len(rows)):
        _put(slots, rows[at], columns[at], True)


@compiled
def _cell(table: np.ndarray, row: int, column: int) -> bool:
    if table.ndim == 2:  # settled when the loop is compiled
        return table[row, column]
    return table[_slot(table, row << 32 | column)] != EMPTY


@compiled
def _put(table: np.ndarray, row: int, column: int, one: bool) -> None:
    if table.ndim == 2:
        table[row, column] = one
        return
    at = _slot(table, row << 32 | column)
    table[at] = row << 32 | column if one else EMPTY
    # A gap would hide the ones that were pushed past it, so they look for their slots again.
    while not one:
        at = (at + 1) & (len(table) - 1)
        pushed, table[at] = table[at], EMPTY
        if pushed == EMPTY:
            break
        table[_slot(table, pushed)] = pushed


@compiled
def _slot(slots: Labels, key: int) -> int:
    """The slot that holds this key, or else the empty one where it belongs."""
    at = _hash(key) & (len(slots) - 1)
    while (slots[at] != key) & (slots[at] != EMPTY):
        at = (at + 1) & (len(slots) - 1)
    return at


@compiled
def _hash(key: int) -> int:
    key *= 0x2545F4914F6CDD1D  # a large odd number, which scatters neighbors
    return (key ^ key >> 32) * 0x2545F4914F6CDD1D >> 32


@compiled
def _fetch(slots: Labels, rows: Labels, columns: Labels, pairs: Labels) -> int:
    """Read the slots that these attempts will need, so that the waits for memory overlap."""
    seen = 0
    for step in range(len(pairs)):
        for corner in range(4):
            key = rows[pairs[step, corner // 2]] << 32 | columns[pairs[step, corner % 2]]
            seen |= slots[_hash(key) & (len(slots) - 1)]
    return seen
