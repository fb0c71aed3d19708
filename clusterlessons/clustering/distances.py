"""Distances between rows, in any of SciPy's metrics, and limits on holding all of them."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from clusterlessons.arrays import Floats
from clusterlessons.loops.compiled import LONG, by_column
from clusterlessons.loops.pairs import euclidean, squares_by_center

MAX_PAIRWISE_ROWS = 10_000  # an n x n matrix of 0.8 GB
TILE = 256  # rows whose distances to as many others stay in the processor's cache

Metric = str | Callable[[Floats, Floats], float]


def distances_to(X: Floats, metric: Metric = "euclidean") -> Callable[[Floats], Floats]:
    """A function that measures from the rows of X to some points: a column for each point."""
    if metric == "euclidean":
        rows = np.array(X, order="C")
        return lambda points: euclidean(by_column(points), rows)
    options = _spread_of(X, metric)
    name = "cityblock" if metric == "manhattan" else metric

    def measure(points: Floats) -> Floats:
        try:
            distances = cdist_in_blocks(X, points, name, **options)
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"metric {metric!r} cannot be used ({error}). Try 'euclidean', 'manhattan', "
                "'cosine' or another metric of scipy.spatial.distance.cdist."
            ) from None
        if not np.isfinite(distances).all():
            raise ValueError(
                f"metric {metric!r} is undefined for some rows of X, as the cosine is for a row "
                "of zeros. Drop such rows or choose another metric."
            )
        return distances

    return measure


def euclidean_tiles(X: Floats) -> Iterator[tuple[slice, slice, Floats]]:
    """Yield a, b and the distances from X[a] to X[b], to cover one half of the table of all pairs.

    |x|² - 2x·y + |y|² is quick on wide rows. Where it may not keep nine digits, it is not used.
    """
    rows = np.ones((len(X), X.shape[1] + 2))  # each is (x, 1, |x|²), about the mean
    centered = np.subtract(X, X.mean(axis=0), out=rows[:, :-2])
    rows[:, -1] = norms = np.vecdot(centered, centered)
    tiles = [slice(start, start + TILE) for start in range(0, len(X), TILE)]
    for i, a in enumerate(tiles):
        left = np.column_stack([-2 * centered[a], norms[a], rows[a, -2]])
        for b in tiles[i:]:
            squares = left @ rows[b].T
            itself = np.diag_indices(len(left) if a == b else 0)
            squares[itself] = np.inf
            close = squares.min(axis=1) <= 1e-6 * X.shape[1] * norms[a]
            if close.any():
                squares[close] = squares_by_center(by_column(X[b]), X[a][close].copy())
            squares[itself] = 0
            yield a, b, np.sqrt(squares, out=squares)


def cdist_in_blocks(X: Floats, points: Floats, metric: Metric, **options: Any) -> Floats:
    """SciPy's cdist, which cannot be interrupted, on so few rows at a time that Ctrl-C gets in."""
    rows = max(1, int(LONG / 4 / points.size))
    if len(X) <= rows:
        return cdist(X, points, metric, **options)
    distances = np.empty((len(X), len(points)))
    for start in range(0, len(X), rows):
        cdist(
            X[start : start + rows], points, metric, out=distances[start : start + rows], **options
        )
    return distances


def distance_matrix(X: Floats, metric: Metric = "euclidean") -> Floats:
    """All n x n distances between the rows."""
    refuse_too_many_rows(X)
    refuse_distance_matrix(X)
    return distances_to(X, metric)(X)


def refuse_too_many_rows(X: np.ndarray, name: str = "X", rows: str = "rows") -> None:
    """Stop a method that holds a number for each pair of rows before it exhausts the memory."""
    if len(X) > MAX_PAIRWISE_ROWS:
        raise ValueError(
            f"{name} has {len(X):,} {rows}, and this method holds a number for each pair of them: "
            f"about {8 * len(X) ** 2 / 1e9:,.1f} GB of memory. The limit is "
            f"{MAX_PAIRWISE_ROWS:,} {rows}. Take a random sample of them, or use kmeans."
        )


def refuse_distance_matrix(X: Floats) -> None:
    """Distances passed as data would give distances between distances, and no sign of it."""
    n, d = X.shape
    square = n == d > 2 and X.min() >= 0 and X.max() > 0
    if square and X.diagonal().max() <= 1e-7 * X.max() and np.allclose(X, X.T, atol=0):
        raise ValueError(
            "X looks like a distance matrix: it is square and symmetric, with zeros on its "
            "diagonal. Pass the data themselves, with a row for each point."
        )


def _spread_of(X: Floats, metric: Metric) -> dict[str, Floats]:
    """SciPy would estimate these from whichever rows it is given. They must come from all of X."""
    if metric in ("seuclidean", "se", "s"):
        return {"V": np.where(np.ptp(X, axis=0) > 0, X.var(axis=0, ddof=1), 1)}
    if metric in ("mahalanobis", "mahal", "mah"):
        spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
        correlations = np.atleast_2d(np.cov(X / spread, rowvar=False))
        return {"VI": np.linalg.pinv(correlations, hermitian=True) / np.outer(spread, spread)}
    return {}
