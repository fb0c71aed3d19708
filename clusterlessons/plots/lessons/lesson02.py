"""Plots for lesson 02, k-means++."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from clusterlessons.inputs import as_data
from clusterlessons.matching import in_row_order
from clusterlessons.plots.style import ALERT, INK, look, titled


def chance_disks(X: ArrayLike, chances: ArrayLike, ax: Axes) -> Axes:
    """Each point as a small dot, in a disk whose area is in proportion to its chance."""
    chances = in_row_order(chances, X, "chances")
    x, y = as_data(X).T
    ax.scatter(x, y, s=4000 * np.asarray(chances), color=ALERT, alpha=0.4, lw=0)
    ax.scatter(x, y, s=3, color=INK, lw=0)
    return ax


def run_strips(
    runs: pd.DataFrame, column: str, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """A strip for each name in the index, with a dot for each of its runs and a bar at the median.

    The dots are spread upward in the order of the runs, so that equal values can all be seen.
    """
    ax = titled(ax, title)
    names = list(runs.index.unique())
    for place, name in enumerate(names):
        values = runs.loc[[name], column].to_numpy()
        heights = place + np.linspace(0.28, -0.28, len(values))
        ax.plot(values, heights, ls="", ms=3.5, mew=0, alpha=0.5, **look(place))
        ax.vlines(np.median(values), place - 0.4, place + 0.4, color=INK, lw=1.5, zorder=1)
    ax.set_yticks(range(len(names)), names)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel=f"{column} (bar: median)", ylim=(len(names) - 0.5, -0.5))
    return ax
