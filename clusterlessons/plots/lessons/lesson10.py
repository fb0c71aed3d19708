"""Plots for lesson 10, Cluster distance features."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats
from clusterlessons.matching import in_column_order, in_row_order
from clusterlessons.plots.points import clusters, frame, in_plane
from clusterlessons.plots.style import ALERT, COLORS, GRAY, INK, look, titled

_BLUE_TO_ORANGE = LinearSegmentedColormap.from_list("classes", [COLORS[0], "white", COLORS[1]])
_COLUMNS = ("u", "v")  # since y stands for the classes


def covering_grid(X: ArrayLike, side: int = 120) -> Floats:
    """side x side evenly spaced points that cover two columns of data, at which to ask a model.

    >>> covering_grid([[0, 0], [20, 20]], side=2).tolist()
    [[-1.0, -1.0], [21.0, -1.0], [-1.0, 21.0], [21.0, 21.0]]
    """
    points = in_plane(X)
    pad = 0.05 * np.ptp(points, axis=0).max()
    across, up = np.linspace(points.min(axis=0) - pad, points.max(axis=0) + pad, side).T
    return np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)


def score_map(
    grid: ArrayLike, scores: ArrayLike, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """A score at each point of a covering grid: blue below zero, orange above, a line at zero."""
    scores = in_row_order(scores, grid, "scores")
    ax, points = titled(ax, title), in_plane(grid, "grid")
    side = round(len(points) ** 0.5)
    across, up, values = (np.reshape(part, (side, side)) for part in (*points.T, scores))
    top = np.quantile(np.abs(values), 0.98)  # so that one peak does not wash out the rest
    # Limits beyond the scores keep the shades pale enough for points to stand out on them.
    ax.pcolormesh(across, up, values, cmap=_BLUE_TO_ORANGE, vmin=-1.7 * top, vmax=1.7 * top)
    if values.min() < 0 < values.max():
        ax.contour(across, up, values, levels=[0], colors=INK, linewidths=1)
    ax.set(xlabel=_COLUMNS[0], ylabel=_COLUMNS[1], aspect="equal")
    ax.locator_params(nbins=5)
    return frame(points, ax, margin=0)


def center_weights(
    X: ArrayLike,
    centers: ArrayLike,
    weights: ArrayLike,
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Centers over the data: orange triangles for positive weights, blue disks for the others."""
    weights, centers = in_row_order(weights, centers, "weights"), in_column_order(centers, X)
    ax = clusters(X, ax=ax, names=_COLUMNS, title=title)
    points, values = in_plane(centers, "centers"), np.asarray(weights)
    areas = 15 + 130 * np.abs(values) / np.abs(values).max()
    for sign in (0, 1):
        chosen = (values > 0) == sign
        u, v = points[chosen].T
        ax.scatter(u, v, s=areas[chosen], edgecolors=INK, zorder=3, **look(sign))
    return ax


def rival_centers(
    X: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Two sets of centers over the same data: the first as crosses, the second as rings."""
    first, second = in_column_order(first, X, "first"), in_column_order(second, X, "second")
    ax = clusters(X, ax=ax, names=_COLUMNS, title=title)
    u, v = in_plane(first, "first").T
    ax.scatter(u, v, s=90, marker="X", color=INK, edgecolors="white", zorder=3)
    u, v = in_plane(second, "second").T
    ax.scatter(u, v, s=90, facecolors="none", edgecolors=ALERT, lw=2, zorder=4)
    return ax


def roc_curves(
    curves: Mapping[str, tuple[ArrayLike, ...]], *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Named results of scikit-learn's `roc_curve`, with the diagonal that guessing gives."""
    ax = titled(ax, title, height=4.2)
    for number, (name, (false_rate, true_rate, *_)) in enumerate(curves.items()):
        color, dashes = (INK, ALERT, COLORS[2])[number % 3], ("-", "-.")[number % 2]
        ax.plot(false_rate, true_rate, label=name, lw=2, color=color, ls=dashes)
    ax.plot([0, 1], [0, 1], color=GRAY, ls=":", label="chance")
    ax.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    ax.legend(loc="lower right")
    return ax


def digit_tiles(
    rows: ArrayLike, *, across: int = 8, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Rows of 64 pixels as 8 x 8 pictures, `across` to a line. They must fill the last line."""
    ax = titled(ax, title)
    tiles = np.pad(np.reshape(rows, (-1, across, 8, 8)), [(0, 0), (0, 0), (1, 1), (1, 1)])
    ax.imshow(tiles.swapaxes(1, 2).reshape(-1, 10 * across), cmap="gray_r")
    ax.set_axis_off()
    return ax


def accuracy_by_k(
    accuracies: Mapping[int, float],
    rivals: Mapping[str, float],
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Accuracy against k, on an axis of doublings, with a level line for each named rival."""
    ax, ks = titled(ax, title), list(accuracies)
    ax.semilogx(ks, list(accuracies.values()), **look(0))
    for name, level in rivals.items():
        ax.axhline(level, color=GRAY, ls="--", lw=1)
        ax.annotate(name, (ks[-1], level), (0, 3), textcoords="offset points", ha="right")
    ax.set_xticks(ks, map(str, ks))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set(xlabel="k", ylabel="cross-validated accuracy")
    ax.margins(y=0.12)
    return ax
