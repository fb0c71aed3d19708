"""Tables with a number for each pair of a row and a point."""

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.loops.compiled import compiled, compiled_if_short
from clusterlessons.loops.nearest import assign_steps, squared_distances

LINES = 16  # of a table of distances, filled between two chances to interrupt


@compiled_if_short(assign_steps)
def euclidean(columns: Floats, points: Floats) -> Floats:
    distances = np.empty((len(points), columns.shape[1]))
    for start in range(0, len(points), LINES):
        fill_lines(columns, points[start : start + LINES], distances[start : start + LINES])
    return distances


@compiled
def fill_lines(columns: Floats, points: Floats, distances: Floats) -> None:
    """Takes each line's roots while it is still in the cache: a second pass is much slower."""
    squared_distances(columns, np.int64(0), columns.shape[1], points, distances)  # type: ignore[arg-type]
    for p in range(len(points)):
        for i in range(columns.shape[1]):
            distances[p, i] = np.sqrt(distances[p, i])


def squares_by_center(columns: Floats, centers: Floats) -> Floats:
    squares = np.empty((len(centers), columns.shape[1]))
    for start in range(0, len(centers), LINES):
        lines = slice(start, start + LINES)
        squared_distances(columns, 0, columns.shape[1], centers[lines], squares[lines])
    return squares


@compiled
def closeness(squares: Floats) -> Floats:
    """1 / squares, scaled to be 1 at each row's nearest center, so that no power overflows."""
    k, n = squares.shape
    least, shares = np.empty(n), np.empty((k, n))
    for c in range(k):
        for i in range(n):
            least[i] = min(least[i], squares[c, i]) if c else squares[c, i]
    for c in range(k):
        for i in range(n):
            shares[c, i] = least[i] / squares[c, i] if squares[c, i] > 0 else 1.0
    return shares


@compiled
def totals_by_cluster(distances: Floats, groups: Labels, k: int) -> Floats:
    """Add up the rows of `distances`, cluster by cluster."""
    totals = np.zeros((k, distances.shape[1]))
    for row in range(len(groups)):
        total, distance = totals[groups[row]], distances[row]
        for i in range(len(total)):
            total[i] += distance[i]
    return totals
