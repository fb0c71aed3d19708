"""k-means as it is used: good starts, several of them, and the best result kept."""

import math
from collections.abc import Iterable
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import TypeAlias

from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Labels, Seed
from clusterlessons.clustering.result import Clustering
from clusterlessons.clustering.seeding import greedy_trials
from clusterlessons.inputs import as_centers, as_choice, as_count, as_data, as_generator, as_k
from clusterlessons.loops.compiled import LONG, by_column
from clusterlessons.loops.hartigan import hartigan
from clusterlessons.loops.lloyd import lloyd
from clusterlessons.loops.screen import WIDE, Screen
from clusterlessons.loops.seeding import d_squared_rows
from clusterlessons.loops.threads import LARGE, thread_count, threads
from clusterlessons.matching import in_column_order

Run: TypeAlias = tuple[Labels, Floats, float, int, bool]  # the fields of a Clustering
COST = 2  # where a run has its cost


def kmeans(
    X: ArrayLike,
    k: int,
    *,
    init: str | ArrayLike = "k-means++",
    n_init: int = 10,
    algorithm: str = "lloyd",
    max_iter: int = 300,
    rng: Seed = None,
) -> Clustering:
    """Split the rows into k clusters with a low sum of squared distances to their means.

    `init` is "k-means++" (the greedy variant), "random" (k rows drawn uniformly) or the starting
    centers themselves, from which there is a single run. With algorithm="hartigan", each run
    goes on to move single rows for as long as that lowers the cost. `max_iter` limits Lloyd's
    iterations and Hartigan's passes, each on its own; `n_iter` counts both. On a large table
    the runs share the cores, which never changes the result. Taught in lesson 01.

    >>> kmeans([[0], [2], [10], [12]], 2, rng=0)
    Clustering(k=2, cost=4, n_iter=1, converged=True)

    A run is Lloyd's algorithm. A compiled loop does the work of this NumPy:

    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> centers, before = X[:3], None
    >>> while not np.array_equal(centers, before):
    ...     labels = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
    ...     centers, before = np.array([X[labels == j].mean(axis=0) for j in range(3)]), centers
    >>> np.allclose(kmeans(X, 3, init=X[:3]).centers, centers)
    True
    """
    X, init = as_data(X), in_column_order(init, X, "init")
    k, n_init, max_iter = as_k(k, X), as_count(n_init, "n_init"), as_count(max_iter, "max_iter")
    as_choice(algorithm, "algorithm", ["lloyd", "hartigan"])
    generator, steps = as_generator(rng), X.size * k
    screen = Screen(X) if steps >= LARGE and X.shape[1] >= max(WIDE, 1000 / k) else None
    columns = by_column(X)

    def run(centers: Floats) -> Run:
        found = lloyd(columns, centers, max_iter, screen)
        return _then_hartigan(columns, found, max_iter) if algorithm == "hartigan" else found

    if not isinstance(init, str):
        return Clustering(*run(_as_start(init, X, k)))
    n_threads = min(thread_count(steps), n_init)
    with threads(n_threads) as spread:
        starts: Iterable[Labels]
        if as_choice(init, "init", ["k-means++", "random"]) == "random":
            starts = (generator.choice(len(X), k, replace=False) for _ in range(n_init))
        else:
            draws = generator.random((n_init, k, greedy_trials(k)))
            batches = _batches(draws if k > 1 else draws[:1], X, n_threads)  # k = 1 has one answer
            starts = chain.from_iterable(spread(partial(d_squared_rows, columns), batches))
        runs = spread(run, (X.take(rows, 0) for rows in starts))
        return Clustering(*min(runs, key=itemgetter(COST)))


def _batches(draws: Floats, X: Floats, n_threads: int) -> list[Floats]:
    """Runs to seed together: a batch for each thread, or more to spare memory and let Ctrl-C in."""
    n, d = X.shape
    size = math.ceil(min(len(draws) / n_threads, d / 16 + 2000 / n, LONG / X.size))
    return [draws[start : start + size] for start in range(0, len(draws), size)]


def _then_hartigan(columns: Floats, run: Run, max_iter: int) -> Run:
    labels, centers, _, n_iter, _ = run
    labels, centers, cost, n_passes, converged = hartigan(columns, labels, centers, max_iter)
    return labels, centers, cost, n_iter + n_passes, converged


def _as_start(init: ArrayLike, X: Floats, k: int) -> Floats:
    centers = as_centers(init, X, "init")
    if len(centers) != k:
        raise ValueError(f"init holds {len(centers)} centers, but k is {k}. Make them agree.")
    return centers
