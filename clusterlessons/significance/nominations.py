"""Half of the rows nominate a valley, between pieces or in one column, and the rest measure it."""

import numpy as np
from scipy.spatial.distance import cdist

from clusterlessons.arrays import Floats, Labels
from clusterlessons.significance.bends import way_around
from clusterlessons.significance.pieces import Pieces, fit_pieces, row_products
from clusterlessons.significance.valleys import depth, unavoidable_valley, windows

Halves = tuple[Labels, Labels]  # the training rows and the test rows
ENOUGH = 80  # rows in a window. More add no weight, or a large table would make any dip count
SHALLOW = 0.6  # a ring seen from the side dips nearly this far, so above it still fewer count
NO_VALLEY = -1.0  # the least depth. That one half picked a hilltop says nothing about the others
SOME = 4_000  # rows that show a way around well enough
MIDDLES = np.linspace(1 / 3, 2 / 3, 7)
BINS = 120
# Where a column's first window may be centered, and half its width, in bins.
HALF_WIDTHS = (2, 3, 4, 5, 6, 8, 10, 13, 16, 19)
PLACES = np.array([(at, w) for w in HALF_WIDTHS for at in range(0, BINS + 1 - 6 * w, 1 + w // 5)])


def halvings(n_rows: int, splits: int, rng: np.random.Generator) -> list[Halves]:
    """Split the rows at random, so many times. Each half has each role once."""
    halves = [np.array_split(rng.permutation(n_rows), 2) for _ in range(splits)]
    return [pair for a, b in halves for pair in ((a, b), (b, a))]


def between_pieces(
    X: Floats, k: int, columns: Floats, halves: Halves, rng: np.random.Generator
) -> float:
    """The held-out depth of the unavoidable valley among k pieces. It may bend in `columns`."""
    train, test = halves
    pieces = fit_pieces(X[train], k, rng)
    if len(pieces.sizes) < 2:
        return NO_VALLEY
    own, runner_up = np.argsort(-pieces.log_heights(row_products(X)), axis=0)[:2]
    # Between pieces that do not touch, the walk takes the shortest step, and only if it must.
    depths, rows = len(X) + cdist(pieces.centers, pieces.centers), X[train]
    for a, b in set(map(tuple, np.sort([own[train], runner_up[train]], axis=0).T.tolist())):
        start, middle, end = windows(*_along_edge(rows, own[train], pieces, a, b)).sum(axis=1)
        depths[a, b] = depths[b, a] = depth(min(start, end), middle)
    return _measure(*_along_edge(X, own, pieces, *unavoidable_valley(depths)), test, columns)


def in_columns(X: Floats, halves: Halves) -> tuple[float, Floats]:
    """The held-out depth of the valley in the nominated column, and of that in every column."""
    train, test = halves
    starts, lengths, seeming = _deepest_places(X[train])
    t = (X - starts) / lengths
    start, middle, end = windows(t[test]).sum(axis=1)
    return _measure(t[:, seeming.argmax()], 0.5, test, X), depth(np.minimum(start, end), middle)


def _along_edge(X: Floats, own: Labels, pieces: Pieces, a: int, b: int) -> tuple[Floats, float]:
    """How far from piece a to b each row lies, and where between them the two are lowest.

    The units make the two pieces round. A row gets NaN unless it is theirs or lies in a tube
    around the edge. The lowest place is nearer to the smaller or tighter piece.
    """
    shapes, edge = pieces.covariances[[a, b]], pieces.centers[b] - pieces.centers[a]
    precision, offsets = np.linalg.inv(shapes.mean(axis=0)), X - pieces.centers[a]
    length = max(edge @ precision @ edge, 1e-12)
    along = precision @ edge / length
    t, variances = offsets @ along, (shapes @ along @ along)[:, None] + 1e-12
    off_line = np.einsum("ij,ij->i", offsets @ precision, offsets) - t**2 * length
    near = (own == a) | (own == b) | (off_line <= 1.5 * (X.shape[1] - 1))
    peaks = np.log(pieces.sizes[[a, b], None] / np.sqrt(variances))
    heights = np.logaddexp(*peaks - (MIDDLES - [[0], [1]]) ** 2 / (2 * variances))
    return np.where(near, t, np.nan), MIDDLES[heights.argmin()]


def _measure(t: Floats, lowest: float, test: Labels, columns: Floats) -> float:
    """The depth of a valley in the test rows, with its middle raised to the way around it."""
    inside = windows(t, lowest)
    start, middle, end = inside[:, test].sum(axis=1)
    around = way_around(columns[:SOME, :50], t[:SOME], inside[:, :SOME])
    ends, raised = min(start, end), middle * around
    shrink = min(1, (ENOUGH if raised < SHALLOW * ends else ENOUGH / 4) / max(ends, 1))
    return max(float(depth(shrink * ends, shrink * raised)), NO_VALLEY)


def _deepest_places(X: Floats) -> tuple[Floats, Floats, Floats]:
    """For each column, the start and length of the edge with the deepest valley, and its depth."""
    low, bin_width = X.min(axis=0), np.maximum(np.ptp(X, axis=0), 1e-9) / BINS
    bins = ((X - low) / bin_width).astype(int).clip(0, BINS - 1) + BINS * np.arange(X.shape[1])
    counts = np.bincount(bins.ravel(), minlength=BINS * X.shape[1]).reshape(-1, BINS)
    below, (at, half) = np.pad(counts.cumsum(axis=1), ((0, 0), (1, 0))), PLACES.T
    start, middle, end = [
        below[:, (center + half).clip(0, BINS)] - below[:, (center - half).clip(0, BINS)]
        for center in (at, at + 3 * half, at + 6 * half)
    ]
    depths = depth(np.minimum(start, end), middle)
    best = depths.argmax(axis=1)
    return low + bin_width * at[best], 6 * bin_width * half[best], depths.max(axis=1)
