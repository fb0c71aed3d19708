"""A curve is one group, but its shadows have valleys, and chance leaves gaps along it.

Both show in some pair of columns, even where other columns are noise that hides them from the
Gaussian pieces.
"""

from itertools import combinations

import numpy as np
from scipy.spatial import KDTree
from scipy.special import digamma

from clusterlessons.arrays import Floats

ROWS = 400  # enough to tell a thread from a cloud
NEIGHBOR = 3
WAVES = np.arange(1, 13)[:, None]


def thinness(X: Floats) -> float:
    """How much less room the rows take up than a Gaussian, in their thinnest pair of columns.

    It is the log of a ratio of areas, so about 0 for a cloud and over 1 for a thread. The rows'
    area comes from the distances to their neighbors (Kozachenko and Leonenko, 1987).

    >>> from clusterlessons.datasets import single_group
    >>> [round(thinness(single_group(shape, 400, rng=0))) for shape in ("correlated", "ring")]
    [0, 1]
    """
    most = 0.0
    for pair in combinations(X[:ROWS].T, 2):
        rows = np.column_stack(pair)
        whitened = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)[0]
        reach = KDTree(whitened).query(whitened, [NEIGHBOR + 1])[0] * len(rows) + 1e-9
        most = max(most, np.log(2 * np.e) + digamma(NEIGHBOR) - 2 * np.log(reach).mean())
    return float(most)


def way_around(X: Floats, t: Floats, inside: np.ndarray) -> float:
    """What to multiply a valley's middle count by, if those rows keep to lanes of their own.

    The two arms of a U have few rows between them, but those few are all in the bend. Between
    two hills, they lie to the left and right of the edge just as the rows at its ends do.
    `t` is each row's position along the edge, and `inside` its three windows.
    """
    start, middle, end = inside
    if inside.sum(axis=1).min() < 2:
        return 1.0
    slopes = (X[end].mean(axis=0) - X[start].mean(axis=0)) / (t[end].mean() - t[start].mean())
    rows = inside.any(axis=0)
    aside = X[rows] - t[rows, None] * slopes
    ranks = (aside[:, aside.std(axis=0) > 1e-6].argsort(axis=0).argsort(axis=0) + 0.5) / len(aside)
    # Neyman's smooth test: if the middle's ranks are even, each cosine of them sums to about 0.
    sums = np.cos(np.pi * WAVES[:, :, None] * ranks[middle[rows]]).sum(axis=1)
    weight = max(middle.sum() * (1 - middle.sum() / len(aside)), 1)
    chi_squared = (2 * sums**2 / weight).cumsum(axis=0)
    beyond_chance = chi_squared - WAVES - 2.5 * np.sqrt(2 * WAVES)
    return float(1 + beyond_chance[[1, 3, -1]].max(initial=0) / weight)
