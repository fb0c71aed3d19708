"""The assign step: give each row to its nearest center.

The compiled loops take `columns`, the data stored by column: columns[j, i] is X[i, j].
"""

from typing import Any

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.loops.compiled import compiled, compiled_if_short, inlined

BLOCK = 512  # rows measured against every center while they are still in the processor's cache


def assign_steps(columns: Floats, centers: Floats, *_: object) -> int:
    """About how many steps it takes to compare every row with every center."""
    return (len(columns) + 3) * columns.shape[1] * len(centers)


@compiled_if_short(assign_steps)
def nearest_centers(columns: Floats, centers: Floats) -> tuple[Labels, Floats, Floats]:
    """Each row's nearest center, and its squared distances to that one and to the runner-up."""
    n = columns.shape[1]
    labels, costs, runners_up = np.empty(n, np.int64), np.empty(n), np.empty(n)
    squares = np.empty((len(centers), min(n, BLOCK)))
    for start in range(0, n, BLOCK):
        stop = min(start + BLOCK, n)
        squared_distances(columns, start, stop, centers, squares)
        two_least(squares, labels[start:stop], costs[start:stop], runners_up[start:stop])
    return labels, costs, runners_up


@inlined
def two_least(squares: Floats, nearest: Labels, least: Floats, second: Floats) -> None:
    """Fill in where each column of `squares` has its least value, that value and the next."""
    for i in range(len(least)):
        nearest[i], least[i], second[i] = 0, np.inf, np.inf
    for c in range(len(squares)):
        for i in range(len(least)):
            square, best = squares[c, i], least[i]
            nearest[i] = c if square < best else nearest[i]
            least[i], second[i] = min(square, best), min(second[i], max(square, best))


@compiled
def squared_distances(columns: Floats, start: int, stop: int, points: Floats, out: Floats) -> None:
    """Set out[c, i] to the squared distance from point c to row start + i, for rows before stop.

    Subtracting first keeps the digits that |x|² - 2x·c + |c|² loses far from the origin.
    """
    # An unsigned index cannot count from the end, so the processor can take many rows at once.
    first, (k, d) = np.uint64(start), points.shape
    for done in range(0, stop - start, BLOCK):
        block = range(np.uint64(done), np.uint64(min(done + BLOCK, stop - start)))
        for c in range(k):
            for i in block:
                out[c, i] = 0.0
        # Several columns to a visit, since visiting `out` is the cost. Each point takes its turn
        # while those columns are in the nearest cache.
        for j in range(0, d - d % 4, 8):
            for c in range(k):
                if j + 8 <= d:
                    for i in block:
                        half = plus_four(out[c, i], columns, first + i, points, c, j)
                        out[c, i] = plus_four(half, columns, first + i, points, c, j + 4)
                else:
                    for i in block:
                        out[c, i] = plus_four(out[c, i], columns, first + i, points, c, j)
        for j in range(d - d % 4, d):
            for c in range(k):
                value = points[c, j]
                for i in block:
                    out[c, i] += (columns[j, first + i] - value) ** 2


@compiled
def plus_four(square: float, columns: Floats, row: Any, points: Floats, c: int, j: int) -> float:
    """Add on the squared differences in four columns, from j."""
    for step in range(4):
        square += (columns[j + step, row] - points[c, j + step]) ** 2
    return square


@inlined
def squared_distance(columns: Floats, row: int, centers: Floats, c: int) -> float:
    """From one row to one center."""
    square = 0.0
    for j in range(len(columns)):
        square += (columns[j, row] - centers[c, j]) ** 2
    return square


@inlined
def total_cost(columns: Floats, labels: Labels, centers: Floats) -> float:
    """The sum of the squared distances from the rows to their own centers."""
    squares, cost = np.zeros(len(labels)), 0.0
    for j in range(len(columns)):
        for row in range(len(labels)):
            squares[row] += (columns[j, row] - centers[np.uint64(labels[row]), j]) ** 2
    for square in squares:
        cost += square
    return cost
