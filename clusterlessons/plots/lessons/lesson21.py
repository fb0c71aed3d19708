"""Pictures for case study 21, blood cells."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from clusterlessons.inputs import as_data
from clusterlessons.matching import in_row_order
from clusterlessons.plots.points import in_plane
from clusterlessons.plots.style import COLORS, INK, panels, titled

_ACTIVITY = LinearSegmentedColormap.from_list("activity", ["#DDDDDD", COLORS[0], "#001A33"])


def gene_maps(places: ArrayLike, rates: Mapping[str, ArrayLike], *, title: str) -> Any:
    """A map of the cells for each of four genes, shaded by log(1 + rate). Returns the axes."""
    points, axes = in_plane(places), panels(2, 2, title=title, height=3, sharex=True, sharey=True)
    axes[0].figure.set_layout_engine("compressed")
    logs = np.log1p(np.array([in_row_order(rates[gene], places, "rates") for gene in rates]))
    for ax, name, shades in zip(axes, rates, logs, strict=True):
        order = shades.argsort()  # so that no pale cell hides an active one
        dots = ax.scatter(*points[order].T, 12, shades[order], cmap=_ACTIVITY, vmax=logs.max())
        ax.set(title=name, xlabel="component 1", ylabel="component 2", aspect="equal")
        ax.label_outer()
    ax.figure.colorbar(dots, ax=axes, label="log(1 + rate)", shrink=0.6)
    return axes


def extra_variance(
    counts: ArrayLike, sizes: ArrayLike, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Each gene's variance over that of Poisson noise, if it has ten molecules or more."""
    sizes = in_row_order(sizes, counts, "sizes")
    table, size, ax = as_data(counts, "counts"), np.asarray(sizes)[:, None], titled(ax, title)
    rates = table[:, table.sum(axis=0) >= 10] / size
    poisson = (rates / size).mean(axis=0)  # a Poisson count's variance is its mean
    ax.loglog(rates.mean(axis=0), rates.var(axis=0, ddof=1) / poisson, ".", alpha=0.6, mew=0)
    ax.axhline(1, color=INK, lw=1)
    ax.set(xlabel="mean rate of the gene", ylabel="variance / Poisson variance")
    ax.set_yticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    ax.xaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()
    return ax
