"""Pictures for case study 22, the State of the Union."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from clusterlessons.matching import in_row_order
from clusterlessons.plots.style import ALERT, titled


def distances_by_year(
    distances: ArrayLike,
    years: ArrayLike,
    *,
    mark: int,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """A square table of cosine distances in order of time, dark where near, with a year marked."""
    years = in_row_order(years, distances, "years")
    ax, table = titled(ax, title, height=5), np.asarray(distances)
    image = ax.imshow(table, cmap="Blues_r", vmin=0, vmax=np.quantile(table, 0.99), origin="lower")
    ax.figure.colorbar(image, ax=ax, label="cosine distance", shrink=0.8, extend="max")
    named = [*range(1800, 2001, 50), mark]
    rows = np.searchsorted(np.asarray(years), named) - 0.5
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(rows, [str(year) for year in named])
        axis.set_label_text("year")
    ax.tick_params("x", labelrotation=90)
    ax.axhline(rows[-1], color=ALERT, lw=1, ls="--")
    ax.axvline(rows[-1], color=ALERT, lw=1, ls="--")
    return ax
