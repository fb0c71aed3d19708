"""One pass of a sketch: each row joins a point, or opens one."""

import numpy as np

from clusterlessons.arrays import Floats
from clusterlessons.loops.compiled import compiled, compiled_if_short
from clusterlessons.loops.nearest import BLOCK, assign_steps, squared_distances


@compiled_if_short(lambda columns, _masses, _n, rows, *_: assign_steps(columns, rows))
def join_or_open(
    columns: Floats, masses: Floats, n_points: int, rows: Floats, weights: Floats, prices: Floats
) -> tuple[int, int]:
    """Each row opens a point if joining the nearest costs more than its price, until the room in
    `columns` and `masses` is used up. Returns the number of points, and of rows taken in.
    """
    for start in range(0, len(rows), BLOCK):
        block = rows[start : start + BLOCK]
        n_points, taken = take_in(columns, masses, n_points, block, weights[start:], prices[start:])
        if taken < len(block):
            return n_points, start + taken
    return n_points, len(rows)


@compiled
def take_in(
    columns: Floats, masses: Floats, n_points: int, rows: Floats, weights: Floats, prices: Floats
) -> tuple[int, int]:
    """`join_or_open` for one block of rows."""
    squares = np.empty((1, len(masses)))
    ranks = squares.view(np.int64)  # in the same order, and the least of integers is found faster
    for i in range(len(rows)):
        if n_points == len(masses):
            return n_points, i
        squared_distances(columns, np.int64(0), n_points, rows[i : i + 1], squares)  # type: ignore[arg-type]
        home, least = 0, 2**63 - 1
        for point in range(n_points):
            least = min(least, ranks[0, point])
        while home < n_points and ranks[0, home] != least:
            home += 1
        if home == n_points or weights[i] * squares[0, home] > prices[i]:
            home, n_points = n_points, n_points + 1
        masses[home] += weights[i]
        for j in range(len(columns)):
            columns[j, home] += (rows[i, j] - columns[j, home]) * (weights[i] / masses[home])
    return n_points, len(rows)
