"""Repeated rows and rounded values make lumps that are no clusters. Smooth them away."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from clusterlessons.arrays import Floats, Labels, Seed
from clusterlessons.inputs import as_data, as_generator
from clusterlessons.scaling import standardize
from clusterlessons.significance.views import main_axes

BLUR = 0.5  # a standard deviation, in steps of the scale
PILE = 5  # rows on one value
FAR, FARTHER = 3.4, 5.0  # standard deviations
FEW_VALUES = 12  # the most that a rating scale or a set of codes is taken to have


def without_copies(X: ArrayLike) -> Labels:
    """The numbers of the rows that are left when each copied row is counted once.

    On a coarse scale, rows are also equal by chance, and then all of them stay. Chance can be
    told from copying, since it also fills the cells of the grid that are a step or two away.

    >>> without_copies([[1.2, 5.0], [1.2, 5.0], [3.4, 0.7], [3.5, 0.9]])
    array([0, 2, 3])
    >>> without_copies([[1, 1], [1, 1], [1, 2], [2, 2]])
    array([0, 1, 2, 3])
    """
    X = as_data(X)
    distinct, first, counts = np.unique(X, axis=0, return_index=True, return_counts=True)
    if counts.max() == 1 or _equal_by_chance(distinct, counts):
        return np.arange(len(X))
    return np.sort(first)


def undo_rounding(X: ArrayLike, *, rng: Seed = None) -> Floats:
    """Spread each repeated value over the numbers that would be rounded to it, and blur it.

    Without the blur, two nearly equal columns would become a chain of squares that touch only at
    their corners, with a valley at each corner. So the blur is correlated as the columns are.

    >>> ratings = [[1], [2], [2], [2], [3]]
    >>> len(np.unique(undo_rounding(ratings, rng=0)))
    5
    """
    X, generator = as_data(X), as_generator(rng)
    even, blur = generator.random(X.shape), BLUR * _correlated_noise(X, generator)
    return np.column_stack([_spread(*each) for each in zip(X.T, even.T, blur.T)])


def _equal_by_chance(distinct: Floats, counts: Labels) -> bool:
    """Do most of the repeated rows have another row within two steps on the grid?"""
    grid = np.column_stack([_in_steps(column) for column in distinct.T])
    repeated = grid[counts > 1][:: 1 + np.count_nonzero(counts > 1) // 500]  # a few are enough
    apart, _ = KDTree(grid).query(repeated, k=2, p=1, distance_upper_bound=2.5)
    return bool(np.isfinite(apart[:, 1]).mean() > 0.5)


def _in_steps(column: Floats) -> Floats:
    """Places on a scale of few values, or else multiples of the smallest difference recorded."""
    values, places = np.unique(column, return_inverse=True)
    if len(values) <= FEW_VALUES:
        return places.astype(np.float64)
    return column / np.diff(values).min()


def _correlated_noise(X: Floats, rng: np.random.Generator) -> Floats:
    """Gaussian noise that is correlated as the columns are, but less where many of them agree.

    Two equal yes/no columns say one thing twice. Ten that mostly agree mark two camps.
    """
    noise, scores = rng.normal(size=X.shape), standardize(X)
    axes = main_axes(scores)
    variances = (scores @ axes).var(axis=0)
    stretch = np.sqrt(np.minimum(variances, 8 / np.maximum(variances, 1) ** 2))
    return noise + (noise @ axes * (stretch - 1)) @ axes.T


def _spread(column: Floats, even: Floats, blur: Floats) -> Floats:
    """Put each repeated value at a fraction `even` of the way through its step, and blur it."""
    values, which, counts = np.unique(column, return_inverse=True, return_counts=True)
    if len(values) in (1, len(column)):
        return column
    steps = _steps(values, counts)[which]
    spread = np.where(counts[which] > 1, column + steps * (even - 0.5 + blur), column)
    for outward, end in ((-1, 0), (1, -1)):
        pile = column == values[end]
        if counts[end] >= PILE and _is_a_limit(values[end], column[~pile]):
            # The pile gets as much room as the same number of rows take up next to it.
            inward = np.sort(spread[~pile])[::-outward]
            edge = (values[end] + values[end - outward]) / 2
            if len(values) > FEW_VALUES:
                edge = values[end - outward]
            room = abs(inward[: counts[end]][-1] - inward[0])
            spread[pile] = edge + outward * even[pile] * room + (steps * blur)[pile]
    return spread


def _steps(values: Floats, counts: Labels) -> Floats:
    """How coarsely each value was rounded: its distance to the next one that is about as common.

    So among ages in years, of which many were rounded to tens, the step of 40 is 10 and of 41 is 1.
    """
    gaps = np.diff(values)
    if len(values) > 3:  # a wide gap before the last value is no step of the scale
        gaps[[0, -1]] = np.minimum(gaps[[0, -1]], 3 * gaps[[1, -2]])
    steps = np.minimum(np.r_[np.inf, gaps], np.r_[gaps, np.inf])
    for i in np.flatnonzero(counts >= PILE):
        if len(peers := np.delete(values, i)[np.delete(counts, i) >= counts[i] / 3]):
            steps[i] = np.abs(peers - values[i]).min()
    return steps


def _is_a_limit(end: float, others: Floats) -> bool:
    """Does a pile mean "this or beyond", as at a ceiling? Far from the rest, it is a group.

    It may lie farther off if the rest look cut off: steep toward the pile, and tapering away.
    """
    quantiles = np.quantile(abs(others - end), [0, 0.1, 0.25, 0.5, 0.75, 0.9, 1])
    near, far, middle = np.ptp(quantiles[:2]), np.ptp(quantiles[-2:]), np.ptp(quantiles[2:5])
    cut_off = near < min(middle / 2, far / 2.5)
    return bool(quantiles[3] < (FARTHER if cut_off else FAR) * others.std())
