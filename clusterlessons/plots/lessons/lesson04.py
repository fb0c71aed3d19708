"""Plots for lesson 04, The silhouette."""

from collections.abc import Hashable, Iterable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats
from clusterlessons.inputs import as_data, as_groups
from clusterlessons.matching import in_row_order
from clusterlessons.plots.looks import borrowed_looks, own_looks
from clusterlessons.plots.points import in_plane
from clusterlessons.plots.style import INK, look, name_axes, titled

GAPS = 0.15  # the share of a silhouette plot's height that is left between and around the clusters


def silhouette_plot(
    values: ArrayLike,
    labels: Iterable[Hashable],
    *,
    ax: Axes | None = None,
    title: str | None = None,
    like: Iterable[Hashable] | None = None,
    lowest: float = -0.2,
) -> Axes:
    """A bar for each point's silhouette, sorted within its cluster, and a dashed line at the mean.

    Each cluster has its color in `clusters`, and its mean at the right. The axis starts at
    `lowest`, or further left if a bar needs it.

    >>> [text.get_text() for text in silhouette_plot([0.8, 0.7, 0], [0, 0, 1]).texts]
    ['0.75', '0.00']
    """
    labels, like = in_row_order(labels, values), in_row_order(like, values, "like")
    s, ax = _as_silhouettes(values), titled(ax, title)
    groups, found = as_groups(labels, len(s))
    looks = own_looks(found) if like is None else borrowed_looks(groups, found, like)
    places, half = bar_places(s, groups), (1 - GAPS) / len(s) / 2
    left, right = min(lowest, s.min() - 0.05), 1.2  # the means stand clear of the longest bars
    for group, label in enumerate(found):
        members = np.flatnonzero(groups == group)
        members = members[places[members].argsort()]
        edges = np.append(places[members] - half, places[members[-1]] + half)
        color = look(looks[label])["color"]
        ax.stairs(s[members], edges, orientation="horizontal", fill=True, color=color)
        name = f"{label}\n" if isinstance(label, str) else ""
        note = f"{name}{s[members].mean():.2f}"
        ax.text(right, edges.mean(), note, ha="right", va="center", parse_math=False)
    ax.axvline(0, color=INK, lw=0.8)
    ax.axvline(s.mean(), color=INK, lw=1.2, ls="--")
    ax.set(xticks=[-1, -0.5, 0, 0.5, 1], yticks=[])
    ax.set(xlim=(left, right), ylim=(1, 0))
    ax.spines["bottom"].set_bounds(left, 1)
    ax.set(xlabel="silhouette", ylabel="points, cluster by cluster")
    ax.spines["left"].set_visible(False)
    return ax


def bar_places(values: ArrayLike, labels: Iterable[Hashable]) -> Floats:
    """How far down a silhouette plot each point's bar lies, from 0 to 1.

    >>> bar_places([0.1, 0.9, 0.5], [0, 1, 0]).argsort().tolist()
    [2, 0, 1]
    """
    s, labels = _as_silhouettes(values), in_row_order(labels, values)
    groups, found = as_groups(labels, len(s))
    ranks = np.lexsort((-s, groups)).argsort()
    return (1 - GAPS) * (ranks + 0.5) / len(s) + GAPS * (groups + 0.5) / len(found)


def silhouette_map(
    X: ArrayLike, values: ArrayLike, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Two columns as points, dark where the silhouette is low and light where it is high.

    >>> silhouette_map([[0, 0], [2, 0], [10, 1]], [0.8, 0.75, 0]).get_xlabel()
    'x'
    """
    values = in_row_order(values, X, "values")
    points, ax = in_plane(X), titled(ax, title)
    dots = ax.scatter(points[:, 0], points[:, 1], s=10, c=_as_silhouettes(values), cmap="viridis")
    ax.figure.colorbar(dots, ax=ax, label="silhouette", shrink=0.6)
    across, up = getattr(X, "columns", ("x", "y"))
    name_axes(ax, across, up)
    ax.set_aspect("equal")
    return ax


def _as_silhouettes(values: ArrayLike) -> Floats:
    if np.ndim(values) != 1:
        raise ValueError("values must hold one number for each row. Pass silhouette(X, labels).")
    return as_data(np.reshape(values, (-1, 1)), "values")[:, 0]
