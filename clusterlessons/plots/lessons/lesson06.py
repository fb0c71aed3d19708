"""Plots for lesson 06, Clusters in noise."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse
from numpy.typing import ArrayLike

from clusterlessons.arrays import Labels
from clusterlessons.inputs import as_data
from clusterlessons.matching import in_row_order
from clusterlessons.plots.points import clusters
from clusterlessons.plots.style import ALERT, INK, look, titled
from clusterlessons.scores.scree import gaussian


def scree_plot(
    values: ArrayLike, k: int | None = None, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Singular values, largest first. With k, a line parts the first k from the rest."""
    heights, ax = np.asarray(values, dtype=float), titled(ax, title)
    ranks = np.arange(1, len(heights) + 1)
    for series, part in enumerate([slice(k), slice(k or len(heights), None)]):
        ax.plot(ranks[part], heights[part], ls="", ms=4, **look(series))
    if k:
        ax.axvline(k + 0.5, color=ALERT, lw=1.2, ls="--")
    ax.set(xlabel="place in order of size", ylabel="singular value")
    return ax


def split_bells(
    values: ArrayLike, k: int, sd: float, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """A Gaussian over the first k values and one over the rest, with its height at each value."""
    places, ax = np.asarray(values, dtype=float), titled(ax, title)
    reach = np.ptp(places) / 3
    line = np.linspace(places.min() - reach, places.max() + reach, 300)
    for series, part in enumerate([places[:k], places[k:]]):
        color, heights = look(series)["color"], np.exp(gaussian(part, part.mean(), sd))
        ax.plot(line, np.exp(gaussian(line, part.mean(), sd)), color=color)
        ax.vlines(part, 0, heights, color=color, lw=1)
        ax.plot(part, heights, ls="", mec=INK, ms=6, zorder=3, **look(series))
    ax.set_xlabel("value")
    return ax


def segment_map(
    stays: ArrayLike,
    labels: Labels,
    *,
    ax: Axes | None = None,
    title: str | None = None,
    bare: bool = False,
) -> Axes:
    """(traveler, hotel) pairs, with a shaded ellipse 1.5 standard deviations around each cluster.

    A `bare` map has no axes, for use at a small size.
    """
    labels = in_row_order(labels, stays)
    points = as_data(stays, "stays")
    ax = clusters(points, labels, ax=ax, title=title, names=("traveler", "hotel"))
    for label in np.unique(labels):
        members = points[labels == label]
        variances, directions = np.linalg.eigh(np.cov(members.T, bias=True))
        width, height = 3 * np.sqrt(variances.clip(0))
        angle = np.degrees(np.arctan2(directions[1, 0], directions[0, 0]))
        color = look(label)["color"]
        shading = {"facecolor": (color, 0.25), "edgecolor": color, "zorder": 0}
        ax.add_patch(Ellipse(tuple(members.mean(axis=0)), width, height, angle=angle, **shading))
    if bare:
        ax.set_axis_off()
        for dots in ax.lines:
            dots.set_markersize(2)
    return ax
