"""The update step: move each center to the mean of its rows."""

from typing import Any

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.loops.compiled import compiled, compiled_if_short, inlined
from clusterlessons.loops.nearest import squared_distance


def moved_centers(columns: Floats, labels: Labels, centers: Floats) -> Floats:
    """`update` for input that has been checked. Relabels any row that an empty cluster takes."""
    return means(columns, labels, centers, *cluster_totals(columns, labels, len(centers)))


@inlined
def cluster_totals(columns: Floats, labels: Labels, k: int) -> tuple[Floats, Labels]:
    """The sum of each cluster's rows, and how many there are."""
    sums, sizes = np.zeros((k, len(columns))), np.zeros(k, np.int64)
    for row in range(len(labels)):
        c = labels[row]
        sizes[c] += 1
        for j in range(len(columns)):
            sums[c, j] += columns[j, row]
    return sums, sizes


def refill_steps(columns: Floats, *others: Any) -> int:
    """Each empty cluster takes a pass over the data."""
    *_, sizes = others
    return columns.size * int(len(sizes) - np.count_nonzero(sizes))


@compiled_if_short(refill_steps)
def means(columns: Floats, labels: Labels, centers: Floats, sums: Floats, sizes: Labels) -> Floats:
    """Each sum over its size, after giving each empty cluster a row."""
    for c in range(len(centers)):
        if sizes[c] == 0:
            move(columns, worst_served_row(columns, labels, centers, sizes), c, labels, sums, sizes)
    moved = np.empty(centers.shape)
    for c in range(len(centers)):
        for j in range(len(columns)):
            moved[c, j] = sums[c, j] / sizes[c]
    return moved


@compiled
def move(columns: Floats, row: int, new: int, labels: Labels, sums: Floats, sizes: Labels) -> None:
    """Put a row in another cluster, and keep the totals up to date."""
    old, labels[row] = labels[row], new
    sizes[old] -= 1
    sizes[new] += 1
    for j in range(len(columns)):
        sums[old, j] -= columns[j, row]
        sums[new, j] += columns[j, row]


@inlined
def worst_served_row(columns: Floats, labels: Labels, centers: Floats, sizes: Labels) -> int:
    """The row farthest from its own center, among the clusters that can spare one."""
    worst, farthest = 0, -1.0
    for row in range(len(labels)):
        square = squared_distance(columns, row, centers, labels[row])
        if sizes[labels[row]] > 1 and square > farthest:
            worst, farthest = row, square
    return worst
