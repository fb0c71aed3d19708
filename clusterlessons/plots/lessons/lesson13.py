"""Plots for lesson 13, Soft clusters."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from clusterlessons.inputs import as_data
from clusterlessons.matching import in_row_order
from clusterlessons.plots.style import look, name_axes, titled


def shared_points(
    X: ArrayLike, shares: ArrayLike, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Each point in the look of its largest share, fading to white as its shares become equal."""
    shares = in_row_order(shares, X, "shares")
    points, table, ax = as_data(X), as_data(shares, "shares"), titled(ax, title)
    k, labels = table.shape[1], table.argmax(axis=1)
    strength = np.clip((k * table.max(axis=1) - 1) / (k - 1), 0, 1) if k > 1 else table[:, 0]
    for c in range(k):
        color, marker = look(c)["color"], look(c)["marker"]
        fills = 1 - strength[labels == c, None] * (1 - np.array(to_rgb(color)))
        x, y = points[labels == c].T
        ax.scatter(x, y, s=18, facecolors=fills, marker=marker, edgecolors=color, linewidths=0.4)
    across, up = getattr(X, "columns", ("x", "y"))
    name_axes(ax, across, up)
    ax.set_aspect("equal")
    return ax
