"""Draw the groups, once the valley test has said that there are some: islands, and their hills."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.clustering.lloyd import assign
from clusterlessons.scaling import standardize
from clusterlessons.significance import views
from clusterlessons.significance.hills import survey
from clusterlessons.significance.moats import islands
from clusterlessons.significance.pieces import KS, likeliest_k
from clusterlessons.significance.separation import MAX_ROWS, THRESHOLD, ValleyTest
from clusterlessons.significance.ties import undo_rounding, without_copies
from clusterlessons.verdict.describe import between_shares

DEPTHS = (1.1, 0.7, 0.3, -0.1, -0.6)  # of a pass. The first that leaves two groups is used
HILLS, KMEANS = "hills of the density", "k-means"


@dataclass(frozen=True, repr=False, eq=False)
class Grouping:
    """`label(X)` gives any rows their groups, and `refit(X, rng)` runs the method on others."""

    method: str
    label: Callable[[Floats], Labels]
    refit: Callable[[Floats, np.random.Generator], "Grouping"]


@dataclass(frozen=True, repr=False, eq=False)
class Drawing:
    """Every row's label and place, and the columns and the sample that the groups were drawn in."""

    grouping: Grouping
    labels: Labels
    places: Floats
    columns: Labels
    sample: Floats
    sampled: Labels


def draw_groups(X: Floats, valleys: ValleyTest, k: int | None, rng: np.random.Generator) -> Drawing:
    """Groups in all the columns, unless the valley shows in a few and the others only drown it."""
    whole = _draw(X, np.flatnonzero(views.varies(X)), valleys, k, rng)
    if not valleys.column_score > max(THRESHOLD, valleys.joint_score):
        return whole
    depths = np.array(valleys.column_depths)
    telling = depths >= min(depths.max(), max(depths.max() / 2, THRESHOLD))
    shares = between_shares(views.tame(X[whole.sampled]), whole.labels[whole.sampled])
    respected, helped = shares[depths.argmax()] > 0.6, shares[~telling].max(initial=0) > 0.3
    if (respected and helped) or (X.shape[1] <= 3 and whole.grouping.method == HILLS):
        return whole
    return whole if telling.all() else _draw(X, np.flatnonzero(telling), valleys, k, rng)


def _draw(
    X: Floats, columns: Labels, valleys: ValleyTest, k: int | None, rng: np.random.Generator
) -> Drawing:
    """The hills, if there is a valley and they number k; otherwise slices by k-means."""
    Z = views.with_logs(views.tame(X[:, columns]), np.isin(columns, valleys.logged)).round(9)
    order, across = views.standard_order(Z)
    Z = Z[:, across]
    rows = _sample(Z, order[rng.permutation(without_copies(Z[order]))])
    # Smoothed, as on a coarse scale every value would be a group.
    smooth = undo_rounding(Z[rows], rng=rng) if valleys.separated else Z[rows]
    center, scale = smooth.mean(axis=0), np.where(views.varies(smooth), smooth.std(axis=0), 1)
    axes = views.main_axes(standardize(smooth), views.COMPONENTS if valleys.separated else 50)
    places, sample = ((rows - center) / scale @ axes for rows in (Z, smooth))
    grouping = by_hills(sample, rng) if valleys.separated else by_kmeans(sample, rng, k or 2)
    labels = grouping.label(places)
    if (found := len(np.unique(labels))) < 2 or found != (k or found):
        grouping = by_kmeans(places[order] if k else places[rows], rng, k or 2)
        labels = grouping.label(places)
    return Drawing(grouping, labels, places, columns, sample, rows)


def by_hills(
    X: Floats, rng: np.random.Generator, n_pieces: Callable[[Floats], int] | None = None
) -> Grouping:
    """Part the rows at every moat, and each island at its deep valleys.

    A refit is quicker: `n_pieces` tells it how many pieces an island needs, and it fits fewer.

    >>> from clusterlessons.datasets import grid_of_groups
    >>> X, _ = grid_of_groups(4, rng=0)
    >>> len(set(by_hills(X, np.random.default_rng(0)).label(X)))
    4
    """
    island = islands(X)
    parts = [X[island == i] for i in range(island.max() + 1)]
    ks = np.array([n_pieces(part) if n_pieces else _enough_pieces(part, rng) for part in parts])
    lands = [survey(part, k, rng, repeats=1 if n_pieces else 2) for part, k in zip(parts, ks)]
    for deep in DEPTHS:
        hills = [land.hills(part, deep, alone=len(parts) == 1) for land, part in zip(lands, parts)]
        if len(hills) > 1 or np.ptp(hills[0][hills[0] >= 0]):
            break

    def label(rows: Floats) -> Labels:
        labels = island[assign(rows, X)] if len(lands) > 1 else np.zeros(len(rows), np.int64)
        for i, members in enumerate([labels == i for i in range(len(lands))]):
            if hills[i].any() and members.any():
                labels[members] += len(lands) * lands[i].label(rows[members], hills[i])
        return labels

    def as_before(part: Floats) -> int:
        before = ks[np.unique(island[assign(part[::10], X)])].sum()
        return min(KS, key=lambda k: abs(k - min(before, len(part) // 5)))

    return Grouping(HILLS, label, partial(by_hills, n_pieces=as_before))


def by_kmeans(X: Floats, rng: np.random.Generator, k: int) -> Grouping:
    """k-means. A resample may have too few distinct rows for k, and then gets a center for each."""
    centers = kmeans(X, min(k, len(np.unique(X, axis=0))), rng=rng).centers
    return Grouping(KMEANS, partial(assign, centers=centers), partial(by_kmeans, k=k))


def _sample(Z: Floats, shuffled: Labels) -> Labels:
    """Random rows. A few from far out are added, or a small group there could go unsampled."""
    rest = shuffled[MAX_ROWS:]
    far = rest[np.abs(Z[rest]).max(axis=1) > 5]
    return np.r_[shuffled[:MAX_ROWS], far[:40]]


def _enough_pieces(X: Floats, rng: np.random.Generator) -> int:
    """In a few columns, spare pieces would fit chance lumps."""
    return likeliest_k(X, rng, errors=1.0 if X.shape[1] <= 3 else 0.0)
