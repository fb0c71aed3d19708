"""Fuzzy c-means (Dunn 1973, Bezdek 1981): each row shares itself among all the clusters."""

import warnings
from dataclasses import dataclass
from functools import partial
from typing import cast

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from clusterlessons.arrays import Floats, Seed
from clusterlessons.clustering.result import Clustering, best_of
from clusterlessons.clustering.seeding import greedy_trials
from clusterlessons.inputs import as_centers, as_count, as_data, as_generator, as_k, as_number
from clusterlessons.loops.compiled import by_column
from clusterlessons.loops.lloyd import lloyd
from clusterlessons.loops.pairs import closeness, squares_by_center
from clusterlessons.loops.seeding import d_squared_rows

SETTLED = 1e-9  # a run ends when an iteration saves less than this share of the cost
MERGED = 0.05  # centers have collapsed when this share of their clusters' radius separates them


@dataclass(frozen=True, repr=False, eq=False)
class FuzzyClustering(Clustering):
    """`memberships[i, c]` is row i's share in cluster c, and its label is its largest share.

    `collapsed` is true if some centers have come to lie on top of each other.
    """

    memberships: Floats
    fuzziness: float
    collapsed: bool


def fuzzy_cmeans(
    X: ArrayLike,
    k: int,
    *,
    fuzziness: float | None = None,
    n_init: int = 10,
    max_iter: int = 300,
    rng: Seed = None,
) -> FuzzyClustering:
    """Find k centers with a low sum of membership ** fuzziness times squared distance.

    Near a fuzziness of 1 this is k-means. Too high a fuzziness, and in many dimensions 2 is too
    high, draws centers together. By default it is 2, or else the first of 1.5, 1.25, 1.125, ...
    that keeps them apart. Taught in lesson 13.

    >>> fit = fuzzy_cmeans([[0], [0], [5], [10], [10]], 2, rng=0)
    >>> fit.memberships[2].round(2).tolist()
    [0.5, 0.5]

    It alternates `fuzzy_memberships` with weighted means, until these hold together:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> fit = fuzzy_cmeans(X, 3, rng=0)
    >>> weights = fuzzy_memberships(X, fit.centers).T ** 2
    >>> np.allclose(fit.centers, weights @ X / weights.sum(axis=1)[:, None], atol=1e-3)
    True
    """
    X = as_data(X)
    tries = 1 + 0.5 ** np.arange(8) if fuzziness is None else [_as_fuzziness(fuzziness)]
    k, max_iter, generator = as_k(k, X), as_count(max_iter, "max_iter"), as_generator(rng)
    columns = by_column(X)

    def run(fuzziness: float) -> FuzzyClustering:
        rows = d_squared_rows(columns, generator.random((1, k, greedy_trials(k))))[0]
        # A center that starts on a row owns all of it, and at a high fuzziness never gets away.
        means = lloyd(columns, X.take(rows, 0), 1, None)[1]
        return _settle(columns, means, fuzziness, max_iter)

    for fuzziness in map(float, tries):
        fit = cast(FuzzyClustering, best_of(n_init, partial(run, fuzziness)))
        if not fit.collapsed:
            return fit
    warnings.warn(
        f"Some of the {k} centers collapsed onto each other, so their clusters are one and "
        f"the same. Lower the fuzziness from {fuzziness:g} toward 1, or use fewer clusters.",
        stacklevel=2,
    )
    return fit


def fuzzy_memberships(X: ArrayLike, centers: ArrayLike, fuzziness: float = 2) -> Floats:
    """Each row's shares in the clusters: in proportion to 1 / distance ** (2 / (fuzziness - 1)).

    They are weights that sum to 1, not probabilities. A row on a center belongs to it wholly.
    Taught in lesson 13.

    >>> fuzzy_memberships([[0.1], [0]], centers=[[0], [0.4]]).round(3).tolist()
    [[0.9, 0.1], [1.0, 0.0]]

    Compiled loops do the work of this NumPy:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> centers, fuzziness = np.eye(2), 3
    >>> shares = np.linalg.norm(X[:, None] - centers, axis=2) ** (-2 / (fuzziness - 1))
    >>> np.allclose(fuzzy_memberships(X, centers, fuzziness), shares / shares.sum(axis=1)[:, None])
    True
    """
    X, centers = as_data(X), as_centers(centers, X)
    return _memberships(squares_by_center(by_column(X), centers), _as_fuzziness(fuzziness)).T


def _as_fuzziness(fuzziness: float) -> float:
    # Much higher, and membership ** fuzziness would underflow to zero.
    return as_number(fuzziness, "fuzziness", above=1, below=101)


def _settle(columns: Floats, centers: Floats, fuzziness: float, max_iter: int) -> FuzzyClustering:
    """Alternate weighted means and memberships. Tables here have a row for each center."""
    weights = _memberships(squares_by_center(columns, centers), fuzziness) ** fuzziness
    cost, n_iter, converged = np.inf, 0, False
    while n_iter < max_iter and not converged:
        totals = weights.sum(axis=1, keepdims=True)
        np.divide(weights @ columns.T, totals, out=centers, where=totals > 0)
        squares = squares_by_center(columns, centers)
        memberships = _memberships(squares, fuzziness)
        weights = memberships**fuzziness
        before, cost = cost, float(np.vdot(weights, squares))
        n_iter, converged = n_iter + 1, before - cost <= SETTLED * cost
    labels, collapsed = squares.argmin(axis=0), _collapsed(centers, weights, squares)
    return FuzzyClustering(
        labels, centers, cost, n_iter, converged, memberships.T, fuzziness, collapsed
    )


def _memberships(squares: Floats, fuzziness: float) -> Floats:
    shares = closeness(squares)
    shares **= 1 / (fuzziness - 1)
    shares /= shares.sum(axis=0)
    return shares


def _collapsed(centers: Floats, weights: Floats, squares: Floats) -> bool:
    totals = np.maximum(weights.sum(axis=1), np.finfo(float).tiny)
    radii = np.sqrt((weights * squares).sum(axis=1) / totals)
    together = cdist(centers, centers) <= MERGED * np.minimum.outer(radii, radii)
    return bool(together.sum() > len(centers))  # each center is together with itself
