"""Points in the plane, with their clusters and centers."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from numpy.typing import ArrayLike
from scipy.spatial import Voronoi

from clusterlessons.arrays import Floats
from clusterlessons.inputs import as_data, as_groups
from clusterlessons.matching import in_column_order, in_row_order
from clusterlessons.plots.looks import borrowed_looks, own_looks
from clusterlessons.plots.style import GRAY, INK, look, name_axes, side_legend, titled


def clusters(
    X: ArrayLike,
    labels: Iterable[Hashable] | None = None,
    centers: ArrayLike | None = None,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    names: Sequence[str] | None = None,
    legend: bool = False,
    equal: bool | None = None,
    like: Iterable[Hashable] | None = None,
) -> Axes:
    """Two columns as points: gray without labels, else with a color and marker for each cluster.

    The axes take `names`, or a DataFrame's column names, or x and y. They have equal scales,
    so that distances can be read off, unless `equal` is False or a figure of its own would come out
    as a thin strip. With `like`, other labels for the same rows, each cluster borrows the look of
    the one there that it overlaps most.
    """
    labels, like = in_row_order(labels, X), in_row_order(like, X, "like")
    points, centers = in_plane(X), in_column_order(centers, X)
    narrow, wide = np.sort(np.ptp(points, axis=0))
    strip, ax = ax is None and 0 < 20 * narrow < wide, titled(ax, title)
    groups, found = as_groups([-1] * len(points) if labels is None else labels, len(points))
    size = float(np.clip(60 / np.sqrt(len(points)), 1.5, 9)) + 1
    size *= 0.75 if ax.get_position(original=True).width < 0.3 else 1  # one of several in a row
    looks = own_looks(found) if like is None else borrowed_looks(groups, found, like)
    for label, number in looks.items():
        members = points[groups == found.index(label)].T
        ax.plot(*members, ls="", ms=size, mew=0, alpha=0.85, label=str(label), **look(number))
    if centers is not None:
        mark_centers(centers, ax, looks=looks)
    across, up = getattr(X, "columns", ("x", "y")) if names is None else names
    name_axes(ax, across, up)
    if equal or (equal is None and not strip):
        ax.set_aspect("equal")
    return side_legend(ax) if legend else ax


def mark_centers(
    centers: ArrayLike, ax: Axes, *, hollow: bool = False, looks: dict[Any, int] | None = None
) -> Axes:
    """Centers as large crosses in their clusters' colors, or as rings, for where they started."""
    points = in_plane(centers, "centers")
    colors = [look((looks or {}).get(c, c))["color"] for c in range(len(points))]
    x, y = points.T
    if hollow:
        ax.scatter(x, y, s=190, facecolors="none", edgecolors=INK, linewidths=4, zorder=4)
        ax.scatter(x, y, s=190, facecolors="none", edgecolors=colors, linewidths=2, zorder=4)
    else:
        size = 150 if len(points) <= 10 else 70
        ax.scatter(x, y, s=size, c=colors, marker="X", edgecolors=INK, linewidths=1.3, zorder=5)
    return ax


def spokes(starts: ArrayLike, ends: ArrayLike, ax: Axes, **line: Any) -> Axes:
    """A thin line from each start to its end, such as from each point to its center."""
    ends = in_column_order(ends, starts, "ends")
    pairs = np.stack(np.broadcast_arrays(in_plane(starts), in_plane(ends)), axis=1)
    thin: dict[str, Any] = {"color": GRAY, "lw": 0.8, "zorder": 1}
    ax.add_collection(LineCollection(list(pairs), **thin | line))
    return ax


def voronoi(centers: ArrayLike, ax: Axes, *, shade: bool = True) -> Axes:
    """Outline, for each center, the part of the plot that is nearer to it than to any other."""
    points = in_plane(centers, "centers")
    corners = np.transpose([ax.get_xlim(), ax.get_ylim()])
    middle = corners.mean(axis=0)
    reach = np.abs(np.vstack([points, corners]) - middle).max()
    # Four distant points close the outer cells, which would otherwise run to infinity.
    distant = 10 * np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
    diagram = Voronoi(np.vstack([(points - middle) / reach, distant]))
    regions = [diagram.regions[region] for region in diagram.point_region[: len(points)]]
    cells = [middle + reach * diagram.vertices[region] for region in regions]
    tints = [(look(c)["color"], 0.12 * shade) for c in range(len(points))]
    shading = PolyCollection(cells, facecolors=tints, edgecolors=GRAY, linewidths=0.8, zorder=0)
    ax.add_collection(shading, autolim=False)
    return ax


def frame(X: ArrayLike, ax: Axes, margin: float = 0.08) -> Axes:
    """Fix the limits around these points, so that nothing drawn later moves them."""
    points = in_plane(X)
    pad = margin * (np.ptp(points, axis=0).max() or 1)
    low, high = points.min(axis=0) - pad, points.max(axis=0) + pad
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    return ax


def in_plane(X: ArrayLike, name: str = "X") -> Floats:
    points = as_data(X, name)
    if points.shape[1] != 2:
        raise ValueError(f"{name} has {points.shape[1]} columns, and a plot needs 2. Choose two.")
    return points


def component_outlines(means: ArrayLike, covariances: ArrayLike, ax: Axes) -> Axes:
    """An ellipse about each Gaussian, two standard deviations from its mean."""
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = 2 * np.array([np.cos(angles), np.sin(angles)])
    for mean, covariance in zip(as_data(means, "means"), np.asarray(covariances), strict=True):
        ax.plot(*(mean[:, None] + np.linalg.cholesky(covariance) @ circle), color=INK, lw=1.2)
    return ax
