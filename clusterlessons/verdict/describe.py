"""What marks out each group, in the table's own units, and a view of the rows in the plane."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from clusterlessons.arrays import Floats, Labels
from clusterlessons.significance import views
from clusterlessons.significance.separation import MAX_ROWS, ValleyTest
from clusterlessons.significance.ties import FEW_VALUES

NOTABLE = 0.5  # a difference between medians, in the column's standard deviations


@dataclass(frozen=True)
class Mark:
    """A column in which a group's median, or its share of a flag, differs from the others'."""

    column: Hashable
    median: float
    elsewhere: float
    is_flag: bool


def marks(data: pd.DataFrame, members: np.ndarray, most: int = 3) -> list[Mark]:
    """The columns that set the members apart from the other rows, the clearest first.

    >>> marks(pd.DataFrame({"a": [1, 1, 9, 9], "b": [1, 2, 1, 2]}), np.array([1, 1, 0, 0]) == 1)
    [Mark(column='a', median=1.0, elsewhere=9.0, is_flag=False)]
    """
    flags = (data.isin([0, 1]) | data.isna()).all()
    inside, outside = (x.median().mask(flags, x.mean()) for x in (data[members], data[~members]))
    differences = ((inside - outside).abs() / data.std(ddof=0)).round(9)
    clearest = differences[differences >= NOTABLE].nlargest(most).index
    return [Mark(n, float(inside[n]), float(outside[n]), bool(flags[n])) for n in clearest]


def by_size(labels: Labels) -> Labels:
    """The same groups, numbered from the largest down; of equal ones, the first to appear.

    >>> by_size(np.array([7, 3, 3]))
    array([1, 0, 0])
    """
    _, first, groups, sizes = np.unique(labels, True, True, True)
    return np.argsort(np.lexsort((first, -sizes)))[groups]


def between_shares(Z: Floats, labels: Labels) -> Floats:
    """For each column of z-scores, the share of its variance that lies between the groups."""
    return (pd.DataFrame(Z).groupby(labels).transform("mean") ** 2).mean().to_numpy().round(9)


def gap_columns(X: Floats, labels: Labels, valleys: ValleyTest) -> Labels:
    """One or two columns that tell the groups apart, if the gap does not show in many."""
    depths = np.array(valleys.column_depths)
    deep = np.flatnonzero(depths > max(2 * valleys.threshold, depths.max() / 2))
    Z, labels = views.tame(X)[-1_000:], labels[-1_000:]
    shares = between_shares(Z, labels)
    if len(deep) > 2 or np.count_nonzero(shares > shares.max() / 2) > 4:
        return deep[:0]
    if len(deep) and _neighbors_agree(Z[:, deep], labels) >= 0.9:
        return deep
    pairs = map(np.array, combinations(np.sort(np.argsort(-shares, kind="stable")[:8]), 2))
    pair = max(pairs, key=lambda pair: _neighbors_agree(Z[:, pair], labels), default=deep[:0])
    # One of the two may add nothing, and the steps of a flag or a rating are no gaps.
    for best in (pair[shares[pair] >= shares.max() / 10], pair):
        fine = len(best) and all(len(np.unique(Z[:, j])) > FEW_VALUES for j in best)
        if fine and _neighbors_agree(Z[:, best], labels) >= 0.9:
            return best
    return deep[:0]


def _neighbors_agree(X: Floats, labels: Labels) -> float:
    """How often a row's nearest neighbor is of its own group, with all groups weighted alike."""
    agree = labels[KDTree(X).query(X, 2)[1][:, 1]] == labels
    return float(pd.Series(agree).groupby(labels).mean().mean())


def flat_view(data: pd.DataFrame, logged: np.ndarray, groups: Labels) -> pd.DataFrame:
    """One or two columns as they are; more as the two principal components that part the groups."""
    if data.shape[1] <= 2 or not views.varies(data.to_numpy()).any():
        return pd.concat(
            [_as_shown(data.iloc[:, j], logged[j]) for j in range(min(2, data.shape[1]))], axis=1
        )
    Z = views.with_logs(views.tame(data.to_numpy()), logged)
    scores = Z @ views.main_axes(Z[:: 1 + len(Z) // MAX_ROWS], views.COMPONENTS)
    shares = scores.var(axis=0) / Z.var(axis=0).sum()
    names = [f"component {i} ({share:.0%} of the variance)" for i, share in enumerate(shares, 1)]
    parting = (between_shares(views.tame(scores), groups) * shares).round(2)  # ties: the earlier
    best = np.sort(np.argsort(-parting, kind="stable")[:2])
    return pd.DataFrame(scores, columns=names).iloc[:, best]


def _as_shown(column: pd.Series, logged: bool) -> pd.Series:
    name = column.name if isinstance(column.name, str) else f"column {column.name}"
    if logged and column.min() > 0:
        return pd.Series(np.log10(column), name=f"log10 of {name}")
    return column.rename(name)
