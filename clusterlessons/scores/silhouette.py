"""The silhouette: is each row nearer to its own cluster than to the next best?"""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.distances import (
    Metric,
    distances_to,
    euclidean_tiles,
    refuse_distance_matrix,
)
from clusterlessons.inputs import as_labelled
from clusterlessons.loops.pairs import totals_by_cluster
from clusterlessons.loops.screen import WIDE
from clusterlessons.scores.sums_of_squares import count_clusters

BLOCK = 64  # rows whose distances are held at one time


def silhouette(X: ArrayLike, labels: Iterable[Hashable], *, metric: Metric = "euclidean") -> Floats:
    """For each row, (b - a) / max(a, b), which lies between -1 and 1.

    a is the row's mean distance to the others in its cluster, and b its mean distance to the
    nearest other cluster. A row alone in its cluster scores 0. Memory grows with n, not n².
    Taught in lesson 04.

    >>> silhouette([[0], [2], [10]], [0, 0, 1]).tolist()
    [0.8, 0.75, 0.0]

    Compiled loops do the work of this NumPy, here for row 0:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> labels, distances = np.arange(30) % 3, np.linalg.norm(X - X[0], axis=1)
    >>> a = distances[labels == 0][1:].mean()  # without the row itself
    >>> b = min(distances[labels == j].mean() for j in (1, 2))
    >>> bool(np.isclose(silhouette(X, labels)[0], (b - a) / max(a, b)))
    True
    """
    X, groups = as_labelled(X, labels)
    count_clusters(groups, "The silhouette")
    refuse_distance_matrix(X)
    return silhouettes(X, [groups], metric)[0]


def silhouettes(X: Floats, clusterings: Sequence[Labels], metric: Metric = "euclidean") -> Floats:
    """The silhouettes under several clusterings, a row for each, from one pass over distances."""
    scores = np.empty((len(clusterings), len(X)))
    sizes = [np.bincount(groups) for groups in clusterings]
    if metric == "euclidean" and X.shape[1] >= max(WIDE, sum(map(len, sizes)) / 4):
        totals = _totals_by_products(X, clusterings)
        return np.array(list(map(_from_totals, totals, clusterings, sizes)))
    measure = distances_to(X, metric)
    for start in range(0, len(X), BLOCK):
        block = slice(start, start + BLOCK)
        distances = measure(X[block])
        for score, groups, size in zip(scores, clusterings, sizes):
            sums = totals_by_cluster(distances, groups, len(size))
            score[block] = _from_totals(sums, groups[block], size)
    return scores


def _totals_by_products(X: Floats, clusterings: Sequence[Labels]) -> list[Floats]:
    """Each clustering's totals, measuring each pair once. They take room for n k numbers."""
    members = [groups == np.arange(groups.max() + 1)[:, None] for groups in clusterings]
    member = np.vstack(members, dtype=float)
    totals = np.zeros(member.shape)
    for a, b, distances in euclidean_tiles(X):
        totals[:, b] += member[:, a] @ distances
        if a != b:
            totals[:, a] += member[:, b] @ distances.T
    return np.split(totals, np.cumsum([len(m) for m in members[:-1]], dtype=int))


def _from_totals(totals: Floats, own: Labels, sizes: Labels) -> Floats:
    """Silhouettes of some rows, from totals[c, i]: the summed distance of row i to cluster c."""
    home = own, np.arange(len(own))
    a = totals[home] / np.maximum(sizes[own] - 1, 1)
    means = totals / sizes[:, None]
    means[home] = np.inf
    b = means.min(axis=0)
    defined = (sizes[own] > 1) & (np.maximum(a, b) > 0)
    return np.divide(b - a, np.maximum(a, b), out=np.zeros(len(own)), where=defined)
