"""The picture in an audit's report."""

import re
from io import BytesIO

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, get_font
from matplotlib.patheffects import withStroke

from clusterlessons.arrays import Floats, Labels
from clusterlessons.plots.points import clusters
from clusterlessons.plots.style import COLORS, STYLE, look, panels, side_legend, titled
from clusterlessons.plots.trees import dendrogram
from clusterlessons.verdict.findings import Findings
from clusterlessons.verdict.report import branches

MAX_POINTS = 4_000
DPI = 150  # more than a screen needs, as the report shows it 380 pixels high


def audit_picture(audit: Findings, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """The rows that an audit used, by group: a histogram of one column, or else a scatter plot."""
    if not len(audit.prepared.rows):
        raise ValueError("The audit could use no rows, so there is nothing to draw. Print it.")
    if audit.tree is not None:
        ax = dendrogram(audit.tree, branches(audit), names=audit.row_names, ax=ax)
        ax.tick_params("x", labelsize=min(9, 360 / len(audit.row_names)))
        return titled(ax, title or "The most alike rows join lowest")
    ax, points = ax or panels(), audit.view.to_numpy()
    labels = audit.labels[audit.prepared.rows] if audit.k > 1 else np.full(len(points), -1)
    names = [name if len(name) <= 50 else f"{name[:49]}…" for name in audit.view.columns]
    if len(names) == 1:
        _histogram(points[:, 0], labels, names[0], ax)
    else:
        shown = np.random.default_rng(0).permutation(len(points))[:MAX_POINTS]
        clusters(points[shown], labels[shown], ax=ax, names=names, equal=False)
        # One standard deviation is as long on either axis, as it was for the audit.
        across, up = (1, 1) if names[0].endswith("of the variance)") else points.std(axis=0)
        ax.set_aspect(across / up if across and up else 1)
        if audit.k > len(COLORS):
            _number_groups(points, labels, ax)
    if 1 < audit.k <= len(COLORS):
        side_legend(ax, "group")
    return titled(ax, title or _finding(audit))


def _finding(audit: Findings) -> str:
    if audit.k_was_given and audit.k > 1:
        return f"The {audit.k} groups that you asked for"
    if audit.valleys.too_few_rows:
        return "Too few rows to tell gaps from chance"
    if not audit.clustered:
        return "No gap was found between the rows"
    shown, d = audit.view.shape[1], len(audit.grouped_by)
    flattened = f", seen in {shown} of {d:,} dimensions" * (d > shown)
    return f"{audit.k} groups{flattened}" if audit.k > 1 else "A gap divides the rows"


def _histogram(values: Floats, labels: Labels, name: str, ax: Axes) -> None:
    groups, distinct = np.unique(labels), np.unique(values)
    edges = np.histogram_bin_edges(values, 40)
    if len(distinct) > 1 and (step := np.diff(distinct).min()) > np.ptp(values) / 400:
        width = step * np.ceil(np.ptp(values) / step / 40)  # whole steps, or the bars form a comb
        edges = np.arange(distinct[0] - step / 2, distinct[-1] + width, width)
    ax.hist(
        [values[labels == group] for group in groups],
        edges.tolist(),
        stacked=True,
        color=[look(group)["color"] for group in groups],
        label=[str(group) for group in groups],
    )
    ax.set_xlabel(name, parse_math=False)
    ax.set_ylabel("rows")


def _number_groups(points: Floats, labels: Labels, ax: Axes) -> None:
    """Colors repeat among many groups, so write each one's number on it."""
    halo = [withStroke(linewidth=2.5, foreground="white")]
    for group in np.unique(labels):
        x, y = np.median(points[labels == group], axis=0)
        ax.text(
            x, y, str(group), ha="center", va="center", size=9, weight="bold", path_effects=halo
        )


def number_foreign_names(audit: Findings, ax: Axes) -> list[str]:
    """Call a column by its number if the font cannot draw its name, and say which it is."""
    font, sentences = get_font(findfont(ax.xaxis.label.get_fontproperties())), []

    def can_draw(text: str) -> bool:
        return all(font.get_char_index(ord(letter)) for letter in text.replace("\n", ""))

    for label in (ax.xaxis.label, ax.yaxis.label):
        for number, name in enumerate(map(str, audit.table.columns), 1):
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", f"column {number}", label.get_text())
            if text != label.get_text() and not can_draw(name):
                label.set_text(text)
                sentences.append(f"Column {number} is {name}.")
        label.set_text(label.get_text() if can_draw(label.get_text()) else "")
    if not all(can_draw(tick.get_text()) for tick in ax.get_xticklabels()):
        ax.set_xticks([])
    return sentences


def as_png(audit: Findings) -> bytes:
    """The picture alone, without a trace in pyplot's figures or the user's settings."""
    with matplotlib.style.context(["default", STYLE]):
        figure, file = Figure(figsize=(6.4, 3.8), layout="constrained"), BytesIO()
        number_foreign_names(audit, audit_picture(audit, ax=figure.subplots()))
        figure.savefig(
            file, format="png", dpi=DPI, bbox_inches="tight", metadata={"Software": None}
        )
    return file.getvalue()
