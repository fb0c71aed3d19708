"""Plots for lesson 11, Distance and scaling."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, Patch
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Labels
from clusterlessons.matching import in_row_order
from clusterlessons.plots.points import clusters
from clusterlessons.plots.style import ALERT, COLORS, GRAY, titled

_VOTES = {"y": ("yes", COLORS[0]), "n": ("no", "#F3CF80"), "?": ("neither", "#222222")}


def cost_of_center(
    tried: Floats,
    costs: Floats,
    values: Floats,
    *,
    name: str,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """The cost at each center tried for some values on a line, with the cheapest marked."""
    ax, best = titled(ax, title), costs.argmin()
    ax.plot(tried, costs)
    ax.plot(tried[best], costs[best], "o", ms=8, color=ALERT)
    place = (tried[best], costs[best])
    text = f"least at {tried[best]:g}"
    ax.annotate(text, place, (0, 22), textcoords="offset points", ha="center")
    ax.set(xlabel=f"center for {', '.join(f'{value:g}' for value in values)}", ylabel=name)
    return ax


def clock(
    hours: ArrayLike,
    labels: Labels,
    centers: ArrayLike | None = None,
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Hours of the day around a 24-hour dial, staggered so that equal ones can all be seen."""
    radii = 1.1 + 0.07 * (np.arange(len(labels)) % 5)
    points = radii[:, None] * _on_dial(hours)
    marks = None if centers is None else 0.97 * _on_dial(centers)
    ax = clusters(points, in_row_order(labels, hours), marks, ax=ax, title=title)
    ax.add_patch(Circle((0, 0), 0.97, fill=False, color=GRAY))
    for hour, (x, y) in zip(range(0, 24, 3), 0.72 * _on_dial(range(0, 24, 3))):
        ax.text(x, y, f"{hour}:00", ha="center", va="center", fontsize=9)
    ax.set(xlim=(-1.45, 1.45), ylim=(-1.45, 1.45))
    ax.set_axis_off()
    return ax


def vote_table(
    votes: pd.DataFrame, labels: Labels, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Votes of "y", "n" and "?" as colored cells: a stripe for each voter, cluster by cluster."""
    ax, labels = titled(ax, title, height=4.4), np.asarray(in_row_order(labels, votes))
    cells = votes.to_numpy()[np.argsort(labels, kind="stable")].T
    colors = [[to_rgb(_VOTES[vote][1]) for vote in row] for row in cells]
    ax.imshow(colors, aspect="auto", interpolation="nearest")
    names, sizes = np.unique(labels, return_counts=True)
    ends = sizes.cumsum()
    ax.vlines(ends[:-1] - 0.5, -0.5, len(cells) - 0.5, color="white", lw=4)
    ax.set_xticks(ends - sizes / 2, [f"cluster {j}\n{n} members" for j, n in zip(names, sizes)])
    ax.set_yticks(range(len(cells)), votes.columns, fontsize=9)
    ax.tick_params(length=0)
    keys = [Patch(color=color, label=name) for name, color in _VOTES.values()]
    ax.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=3)
    return ax


def _on_dial(hours: ArrayLike) -> Floats:
    angles = np.ravel(hours) * np.pi / 12
    return np.column_stack([np.sin(angles), np.cos(angles)])
