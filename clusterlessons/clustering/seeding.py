"""Where to put the first centers."""

import math

import numpy as np
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Seed
from clusterlessons.inputs import as_count, as_data, as_generator, as_k
from clusterlessons.loops.compiled import by_column
from clusterlessons.loops.nearest import nearest_centers
from clusterlessons.loops.seeding import d_squared_rows


def kmeans_plus_plus(X: ArrayLike, k: int, *, n_trials: int = 1, rng: Seed = None) -> Floats:
    """Draw k rows as centers: the first uniformly, each later one with a chance that is
    proportional to D², its squared distance from the nearest center so far.

    With n_trials above 1 (greedy k-means++), each step draws that many rows and keeps the one
    that lowers the cost most. Taught in lesson 02.

    >>> sorted(kmeans_plus_plus([[0], [0], [0], [9]], 2, rng=0).tolist())
    [[0.0], [9.0]]

    A compiled loop does the work of this NumPy:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> centers, chances = [], np.ones(len(X))
    >>> for draw in np.random.default_rng(1).random(4):
    ...     centers.append(X[np.argmax(chances.cumsum() > draw * chances.sum())])
    ...     chances = ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1)  # D²
    >>> np.array_equal(kmeans_plus_plus(X, 4, rng=1), centers)
    True
    """
    X = as_data(X)
    draws = as_generator(rng).random((1, as_k(k, X), as_count(n_trials, "n_trials")))
    return X[d_squared_rows(by_column(X), draws)[0]]


def farthest_point(X: ArrayLike, k: int, *, rng: Seed = None) -> Floats:
    """Take k rows as centers: the first at random, then always the row farthest from them all.

    Taught in lesson 02.

    >>> sorted(farthest_point([[0], [0], [4], [9]], 3, rng=0).tolist())
    [[0.0], [4.0], [9.0]]

    A compiled loop finds the squared distances. In NumPy, the third center is:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> *so_far, third = farthest_point(X, 3, rng=0)
    >>> np.array_equal(third, X[((X[:, None] - so_far) ** 2).sum(axis=2).min(axis=1).argmax()])
    True
    """
    X = as_data(X)
    k, columns = as_k(k, X), by_column(X)
    rows, costs = [int(as_generator(rng).integers(len(X)))], np.full(len(X), np.inf)
    while len(rows) < k:
        costs = np.minimum(costs, nearest_centers(columns, X[rows[-1:]])[1])
        rows.append(int(costs.argmax()))
    return X[rows]


def greedy_trials(k: int) -> int:
    """How many rows greedy k-means++ tries for each center: the customary 2 + ln k."""
    return 2 + int(math.log(k))
