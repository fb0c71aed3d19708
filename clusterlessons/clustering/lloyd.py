"""Lloyd's algorithm: assign the rows and update the centers, in turn, until no row moves."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.result import Clustering
from clusterlessons.inputs import as_centers, as_count, as_data, as_groups, as_k
from clusterlessons.loops.compiled import by_column
from clusterlessons.loops.lloyd import lloyd
from clusterlessons.loops.means import moved_centers
from clusterlessons.loops.nearest import nearest_centers
from clusterlessons.matching import in_row_order


def assign(X: ArrayLike, centers: ArrayLike) -> Labels:
    """For each row, the number of its nearest center. A tie goes to the lower number.

    Taught in lesson 01.

    >>> assign([[0], [2], [10]], centers=[[1], [9]])
    array([0, 0, 1])

    A compiled loop does the work of this NumPy, in less time and memory:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> centers = X[:3]
    >>> squares = ((X[:, None] - centers) ** 2).sum(axis=2)
    >>> np.array_equal(assign(X, centers), squares.argmin(axis=1))
    True
    """
    return nearest_centers(by_column(as_data(X)), as_centers(centers, X))[0]


def update(X: ArrayLike, labels: ArrayLike, centers: ArrayLike) -> Floats:
    """New centers: the mean of each cluster's rows.

    An empty cluster takes the row that lies farthest from the center it was assigned to,
    though never a cluster's only row. Taught in lesson 01.

    >>> update([[0], [2], [10]], labels=[0, 0, 1], centers=[[0], [9]]).tolist()
    [[1.0], [10.0]]

    A compiled loop does the work of this NumPy:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> labels = assign(X, X[:3])
    >>> np.allclose(update(X, labels, X[:3]), [X[labels == j].mean(axis=0) for j in range(3)])
    True
    """
    X, labels, centers = as_data(X), in_row_order(labels, X), as_centers(centers, X)
    k = as_k(len(centers), X, "The number of centers")
    return moved_centers(by_column(X), _as_center_numbers(labels, len(X), k), centers)


def _as_center_numbers(labels: ArrayLike, n_rows: int, k: int) -> Labels:
    groups, names = as_groups(labels, n_rows)  # type: ignore[arg-type]
    for name in names:
        if name not in range(k):
            raise ValueError(
                f"labels must number the centers, from 0 to {k - 1}, but holds {name!r}. "
                "Use the labels that assign returns."
            )
    return np.array(names, dtype=np.int64)[groups]


def lloyd_steps(X: ArrayLike, centers: ArrayLike, *, max_iter: int = 300) -> Iterator[Clustering]:
    """Yield the clustering after each iteration, until no row changes cluster.

    Each has the newly moved centers, with the rows assigned to them. Taught in lesson 01.

    >>> [step.cost for step in lloyd_steps([[0], [2], [4], [12]], centers=[[0], [2]])]
    [44.0, 27.0, 8.0]

    A compiled loop makes each step, which is an assign and an update:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> centers = X[:3]
    >>> for step in lloyd_steps(X, centers):
    ...     centers = update(X, assign(X, centers), centers)
    ...     assert np.allclose(step.centers, centers)
    """
    X, centers = as_data(X), as_centers(centers, X)
    as_k(len(centers), X, "The number of centers")
    return _steps(by_column(X), centers, as_count(max_iter, "max_iter"))


def _steps(columns: Floats, centers: Floats, max_iter: int) -> Iterator[Clustering]:
    for n_iter in range(1, max_iter + 1):
        labels, centers, cost, _, converged = lloyd(columns, centers, 1, None)
        yield Clustering(labels, centers.copy(), cost, n_iter, converged)
        if converged:
            return
