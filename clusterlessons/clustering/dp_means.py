"""DP-means (Kulis and Jordan 2012): k-means in which a row may pay to open a new cluster."""

import numpy as np
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.result import Clustering
from clusterlessons.inputs import as_centers, as_count, as_data, as_number
from clusterlessons.loops.compiled import by_column
from clusterlessons.loops.means import moved_centers
from clusterlessons.loops.nearest import nearest_centers, squared_distances

MAX_CLUSTERS = 10_000  # a cluster for every row would take n² steps


def dp_means(X: ArrayLike, penalty: float, *, max_iter: int = 300) -> Clustering:
    """Lower the sum of squared distances to the means plus `penalty` for each cluster.

    It starts from one cluster, and a row opens another if its squared distance from every center
    exceeds the penalty. Nothing is random, but the order of the rows can change the result.
    Taught in lesson 14.

    >>> dp_means([[0], [2], [10], [12]], penalty=9)
    Clustering(k=2, cost=22, n_iter=2, converged=True)

    It alternates `assign_or_open` with the means, until neither changes anything:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> fit = dp_means(X, penalty=2)
    >>> labels, centers = assign_or_open(X, fit.centers, penalty=2)
    >>> np.allclose(centers, [X[labels == j].mean(axis=0) for j in range(len(centers))])
    True
    """
    X, penalty = as_data(X), as_number(penalty, "penalty")
    columns, max_iter = by_column(X), as_count(max_iter, "max_iter")
    labels, centers = np.zeros(len(X), np.int64), X.mean(axis=0, keepdims=True)
    n_iter, converged = 0, False
    while n_iter < max_iter and not converged:
        before = labels
        labels, centers = _assign_or_open(columns, centers, penalty)
        in_use, labels = np.unique(labels, return_inverse=True)  # an empty cluster closes
        centers = moved_centers(columns, labels, centers.take(in_use, 0))
        n_iter, converged = n_iter + 1, np.array_equal(labels, before)
    cost = float(((X - centers[labels]) ** 2).sum()) + penalty * len(centers)
    return Clustering(labels, centers, cost, n_iter, converged)


def assign_or_open(X: ArrayLike, centers: ArrayLike, penalty: float) -> tuple[Labels, Floats]:
    """The assign step. Each row in turn joins its nearest center, or becomes a new center if the
    squared distance exceeds the penalty. Returns the labels, and the centers old and new.
    Taught in lesson 14.

    >>> labels, centers = assign_or_open([[1], [10], [12]], centers=[[0]], penalty=9)
    >>> labels.tolist(), centers.tolist()
    ([0, 1, 1], [[0.0], [10.0]])

    Compiled loops do the work of this NumPy:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> centers = [X[0]]
    >>> for row in X:
    ...     if ((row - centers) ** 2).sum(axis=1).min() > 2:
    ...         centers.append(row)
    >>> np.array_equal(assign_or_open(X, X[:1], penalty=2)[1], centers)
    True
    """
    X, centers = as_data(X), as_centers(centers, X)
    return _assign_or_open(by_column(X), centers, as_number(penalty, "penalty"))


def _assign_or_open(columns: Floats, centers: Floats, penalty: float) -> tuple[Labels, Floats]:
    labels, costs, _ = nearest_centers(columns, centers)
    opened, squares = list(centers), np.empty((1, len(labels)))
    for row in np.flatnonzero(costs > penalty).tolist():
        if costs[row] > penalty:  # unless a center has opened nearby in the meantime
            if len(opened) >= MAX_CLUSTERS:
                raise ValueError(
                    f"penalty is {penalty:g}, which opens more than {MAX_CLUSTERS:,} clusters. "
                    "Raise it to about the squared radius of a cluster."
                )
            opened.append(columns[:, row].copy())
            # Only the rows from here on are measured: the earlier ones have chosen.
            squared_distances(columns, row, len(labels), opened[-1][None], squares)
            won = np.flatnonzero(squares[0, : len(labels) - row] < costs[row:])
            labels[row + won], costs[row + won] = len(opened) - 1, squares[0, won]
    return labels, np.array(opened)
