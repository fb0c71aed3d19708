"""Plots for lesson 01, Lloyd's algorithm."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from clusterlessons.matching import in_row_order
from clusterlessons.plots.points import in_plane, mark_centers
from clusterlessons.plots.style import INK, titled


def name_points(X: ArrayLike, names: Iterable[Any], ax: Axes) -> Axes:
    """Write a name beside each point."""
    for (x, y), name in zip(in_plane(X), in_row_order(names, X, "names"), strict=True):
        ax.annotate(str(name), (x, y), (8, 7), textcoords="offset points", parse_math=False)
    return ax


def trails(history: Sequence[ArrayLike], ax: Axes) -> Axes:
    """The path of each center through its successive positions, from a ring where it started."""
    for path in np.array([in_plane(centers) for centers in history]).transpose(1, 2, 0):
        ax.plot(*path, color=INK, lw=1.2, marker=".", zorder=3)
    return mark_centers(history[0], ax, hollow=True)


def photo(pixels: ArrayLike, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """An image of shape (height, width, 3), with values from 0 to 1."""
    ax = titled(ax, title)
    ax.imshow(np.clip(pixels, 0, 1))
    ax.set_axis_off()
    return ax


def color_cloud(
    pixels: ArrayLike, palette: ArrayLike, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Pixels as points, blue against red, each in its own color, with a palette as crosses."""
    ax, pixels, palette = titled(ax, title), np.asarray(pixels), np.asarray(palette)
    ax.scatter(pixels[:, 0], pixels[:, 2], c=pixels, s=6, linewidths=0)
    red, blue = palette[:, 0], palette[:, 2]
    for edge, width in [("white", 5), (INK, 1)]:  # the white rim sets dark crosses off dark pixels
        ax.scatter(red, blue, c=palette, s=170, marker="X", edgecolors=edge, linewidths=width)
    ax.set(xlabel="red (0 to 1)", ylabel="blue (0 to 1)", aspect="equal")
    return ax
