"""The steps that measure a valley between two centers, and find the one with no way around it."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from clusterlessons.arrays import Floats
from clusterlessons.inputs import as_centers, as_data

DIP = 0.85  # a middle this high, as a share of the ends, is no valley: a bend alone makes one


def unavoidable_valley(depths: ArrayLike) -> tuple[int, int]:
    """The two pieces beside the deepest valley that has no shallower way around it.

    `depths[a, b]` is the depth of the valley between pieces a and b, and infinite if they are not
    neighbors. Start on piece 0, and always step to a new piece across the shallowest valley. The
    deepest step of that walk is one that could not be avoided. Taught in lesson 15.

    >>> unavoidable_valley([[0, 9, 1], [9, 0, 2], [1, 2, 0]])  # the 9 has a way around, by piece 2
    (1, 2)
    """
    table = _as_depths(depths)
    reached, steps = np.arange(len(table)) == 0, []
    while not reached.all():
        here, there = np.flatnonzero(reached), np.flatnonzero(~reached)
        i, j = np.unravel_index(table[np.ix_(here, there)].argmin(), (len(here), len(there)))
        steps.append((int(here[i]), int(there[j])))
        reached[there[j]] = True
    a, b = max(steps, key=lambda step: table[step])
    return min(a, b), max(a, b)


def spanning_edges(centers: ArrayLike) -> list[tuple[int, int]]:
    """The pairs of neighboring centers: the shortest set of lines that joins them all.

    Taught in lesson 15.

    >>> spanning_edges([[0], [10], [1]])
    [(0, 2), (1, 2)]
    """
    centers = as_data(centers, "centers")
    lengths = cdist(centers, centers)
    # SciPy takes a length near 0 for no line at all. Adding to every length keeps the same tree.
    starts, ends = minimum_spanning_tree(np.triu(1 + lengths / (lengths.max() or 1), 1)).nonzero()
    return sorted(zip(starts.tolist(), ends.tolist()))


def tube_positions(X: ArrayLike, centers: ArrayLike, edge: tuple[int, int] = (0, 1)) -> Floats:
    """How far along an edge the rows near it lie: 0 is at its first center and 1 at its second.

    The rows are all those in a tube around the line through the two centers, which is wide
    enough to hold 80% of the rows of their two clusters. Taught in lesson 15.

    >>> tube_positions([[0, 0], [1, 0], [2, 0], [4, 0], [3, 9]], centers=[[0, 0], [4, 0]]).tolist()
    [0.0, 0.25, 0.5, 1.0]
    """
    X, centers = as_data(X), as_centers(centers, X)
    ends = list(edge) if np.ndim(edge) == 1 else []
    known = len(ends) == 2 and all(end in range(len(centers)) for end in ends)
    if not known or np.array_equal(*centers[np.array(ends, int)]):
        raise ValueError(
            f"edge must number two different centers, from 0 to {len(centers) - 1}, but is "
            f"{edge!r}."
        )
    t, inside = in_tube(X, centers, int(ends[0]), int(ends[1]))
    return t[inside]


def valley_counts(t: ArrayLike) -> tuple[int, int, int]:
    """How many of the positions t lie within 1/6 of the start, the middle and the end of an edge.

    Taught in lesson 15.

    >>> valley_counts([-0.1, 0, 0.1, 0.25, 0.5, 0.9, 1.1, 2])
    (3, 1, 2)
    """
    start, middle, end = (int(inside.sum()) for inside in windows(np.asarray(t, np.float64)))
    return start, middle, end


def windows(t: Floats, middle: float = 0.5) -> np.ndarray:
    """Three masks: which positions lie in the window at the start, at the middle and at the end."""
    return np.array([abs(t - at) <= 1 / 6 for at in (0, middle, 1)])


def valley_z(start: int, middle: int, end: int) -> float:
    """How far the middle count lies below the smaller end count, in standard errors.

    Taught in lesson 15.

    >>> valley_z(30, 5, 20)
    3.0
    """
    smaller = min(start, end)
    return float((smaller - middle) / max(smaller + middle, 1) ** 0.5)


def depth(ends: ArrayLike, middle: ArrayLike, dip: float = DIP) -> Floats:
    """How far the middle count lies below `dip` times the smaller end's, in standard errors."""
    return (dip * np.asarray(ends) - middle) / np.sqrt(dip * np.maximum(np.add(ends, middle), 1))


def in_tube(X: Floats, centers: Floats, a: int, b: int) -> tuple[Floats, np.ndarray]:
    """Every row's position along the edge from center a to b, and whether it is in the tube."""
    squares = cdist(centers, X, "sqeuclidean")
    length = ((centers[b] - centers[a]) ** 2).sum()  # squared, as are all distances here
    t = (squares[a] - squares[b] + length) / (2 * length)  # the law of cosines
    off_line = squares[a] - t**2 * length  # Pythagoras
    nearest = squares.argmin(axis=0)
    own = np.sort(off_line[(nearest == a) | (nearest == b)])
    radius = own[(4 * len(own) - 1) // 5] if len(own) else 0.0
    # Every row in the tube counts. A third cluster that lies in between is no valley.
    return t, off_line <= radius + 1e-9 * length


def _as_depths(depths: ArrayLike) -> Floats:
    table = np.asarray(depths, dtype=np.float64)
    if table.ndim != 2 or len(table) < 2 or not np.array_equal(table, table.T):
        raise ValueError(
            "depths must be a square table for two or more pieces, without NaN, in which "
            "depths[a, b] equals depths[b, a]."
        )
    return table
