"""The words of an audit's report. `display` sets them as text or as HTML."""

from collections.abc import Hashable

import numpy as np

from clusterlessons.arrays import Labels
from clusterlessons.clustering.hierarchy import cut
from clusterlessons.significance.separation import MAX_ROWS, MIN_ROWS
from clusterlessons.significance.ties import FEW_VALUES
from clusterlessons.significance.views import COMPONENTS
from clusterlessons.verdict import opinions
from clusterlessons.verdict.describe import Mark, by_size, marks
from clusterlessons.verdict.display import Section, listed
from clusterlessons.verdict.findings import Findings
from clusterlessons.verdict.groups import KMEANS

STABLE, DOUBTFUL = 0.75, 0.6  # Hennig's guidelines for a mean Jaccard similarity
WEAK = 2  # a valley score below this, though over the threshold, may not survive another seed
BRANCHES = 4
ROWS_SHOWN = 5
MARKS = "What marks it out (medians)"
CAVEATS = {
    opinions.SILHOUETTE: ("It can never answer 1.", "04"),
    opinions.GAP: ("It compares with an even box, so skewed data can fool it.", "08"),
    opinions.BOOTSTRAP: ("It can take one curved group for several.", "08"),
}


def sections(audit: Findings) -> list[Section]:
    """The report, from the verdict down."""
    parts = [_verdict, _groups, _branches, _next_steps, _other_rules, _used]
    return [section for part in parts if (section := part(audit))]


def headline(audit: Findings) -> str:
    """The verdict in a few words, with the columns or the guesses that it hangs on."""
    unless = f", unless {', or '.join(audit.unless)}" if audit.unless else ""
    if audit.valleys.too_few_rows:
        return f"Too few rows to tell{unless}"
    if not audit.clustered:
        return f"No evidence of separate groups{unless}"
    found = "" if audit.k_was_given else f": {audit.k} found"
    where = " and ".join(
        repr(name) if isinstance(name, str) else f"column {name}" for name in audit.gap_columns
    )
    return f"There is evidence of separate groups{found}" + f", apart in {where}" * bool(where)


def alt_text(audit: Findings) -> str:
    """The picture in words."""
    if audit.tree is not None:
        return f"Tree of the rows, in which the most alike join lowest. {headline(audit)}."
    kind = "Histogram" if audit.view.shape[1] == 1 else "Scatter plot"
    colors = f"in {audit.k} groups, each in its own color" if audit.k > 1 else "all in gray"
    axes = " and ".join(audit.view.columns)
    return f"{kind} of the rows by {axes}, {colors}. {headline(audit)}."


def _verdict(audit: Findings) -> Section:
    valleys, prepared = audit.valleys, audit.prepared
    score = (
        f"The valley score is {valleys.score:.1f}, and over {valleys.threshold} counts as a gap; "
        "it is not a p-value (lesson 15)."
    )
    if valleys.too_few_rows:
        lines = [
            f"The valley test needs {MIN_ROWS} usable rows, copies counting once, and has "
            f"{valleys.n_rows}. With so few, chance alone leaves gaps (lesson 15)."
        ]
    elif audit.clustered:
        lines = [f"The rows form hills, with a valley on every path between them. {score}"]
        if valleys.score < WEAK:
            lines.append("That is a narrow margin. See whether it holds with another seed (rng).")
        if audit.gap_columns:
            lines.append("A gap can be real and mean nothing: ask how that came to be recorded.")
    else:
        lines = [f"No valley was found that parts the rows into two hills. {score}"]
        if audit.view.nunique().min() <= FEW_VALUES:
            lines.append("The even steps of a flag, a count or a rating are not gaps.")
    if audit.k_was_given:
        slices = " Treat them as slices, not as kinds." * (audit.k > 1 and not audit.clustered)
        lines.append(f"You asked for k = {audit.k}; the verdict does not test that number.{slices}")
    if prepared.subject is not None:
        lines.append(
            f"Rows with the same {prepared.subject!r} are alike, so each of the "
            f"{prepared.subjects.max() + 1:,} counts once, by its mean, and has one label."
        )
    if wild := prepared.wild_cells:
        named = (f"{x:,.9g} in row {audit.row_numbers[i]} of column {j!r}" for i, j, x in wild)
        cells = listed(named, 3, str)
        lines.append(f"Far from the rest, and pulled in so as not to sway the verdict: {cells}.")
    for name, codes in list(prepared.missing_codes.items())[:ROWS_SHOWN]:
        values = " or ".join(f"{code:.15g}" for code in codes)
        lines.append(f"In column {name!r}, {values} seems to mean missing, not a group of its own.")
    if len(prepared.rows) < 0.8 * len(audit.labels):
        share = len(prepared.rows) / len(audit.labels)
        lines.append(f"Only {share:.0%} of the rows could be used. The last table says why.")
    if audit.file:
        lines.append(audit.file.describe())
    return Section(headline(audit), lines)


def _groups(audit: Findings) -> Section | None:
    if audit.k == 1:
        return None
    rows = _profile(audit, audit.labels[audit.prepared.rows])
    for row, jaccard in zip(rows, audit.stability):
        row.insert(2, _stable(jaccard))
    drawn = "by k-means (lesson 01)" if audit.method == KMEANS else f"as {audit.method} (lesson 15)"
    lines = [
        f"Drawn {drawn}. The number of groups is less sure than the verdict: groups that overlap "
        "may count as one. Stability is the overlap, from 0 to 1, with the best match when the "
        "same method runs on resampled rows (lesson 15)."
    ]
    if audit.clustered and not (audit.stability >= STABLE).any():
        lines.append("No group is stable, so do not rely on these borders. Look at the picture.")
    if audit.grouped_by != audit.columns:
        lines.append(
            f"The gap shows in {listed(audit.grouped_by)} alone. The other columns would drown "
            "it, so they had no part in drawing the groups (lesson 12)."
        )
    return Section("The groups", lines, ["Group", "Rows", "Stability", MARKS], rows)


def _branches(audit: Findings) -> Section | None:
    if audit.tree is None:
        return None
    labels, names = by_size(cut(audit.tree, branches(audit))), np.array(audit.row_names)
    rows = _profile(audit, labels)
    for branch, row in enumerate(rows):
        row[1] = listed(names[labels == branch], 8, str)
    lines = [
        "A small table can be read row by row. These are the main branches of Ward's tree "
        "(lesson 05). Any table has branches, so they describe the rows and prove nothing."
    ]
    return Section("The rows' tree", lines, ["Branch", "Rows", MARKS], rows)


def branches(audit: Findings) -> int:
    """Into how many branches the tree of a small table is cut."""
    return min(BRANCHES, len(audit.prepared.rows) // 2)


def _next_steps(audit: Findings) -> Section | None:
    if audit.overlap is None or audit.k_was_given:
        return None
    slices = (
        "For useful slices, run the audit again with k=2 or more, and check them against a column "
        "that had no part in making them (lesson 16)."
    )
    if audit.overlap.k == 1:
        one = "Two overlapping groups describe these rows no better than one does (BIC, lesson 13)."
        return Section("What to do next", [one, slices])
    lines = [
        "Two overlapping groups describe these rows better than one does (BIC, lesson 13); "
        ".overlap.labels has them. That shows that the rows are not one bell curve. It does not "
        "show two kinds: a single skewed or bent group gives the same result.",
        slices,
    ]
    rows = _profile(audit, audit.overlap.labels[audit.prepared.rows])
    return Section("What to do next", lines, ["Part", "Rows", MARKS], rows)


def _profile(audit: Findings, labels: Labels) -> list[list[str]]:
    """Each group's number, size and marks."""
    rows = []
    for group in range(labels.max() + 1):
        members = labels == group
        found = "\n".join(map(_mark, marks(audit.prepared.data, members)))
        size = f"{members.sum():,} ({members.mean():.{int(members.mean() < 0.01)}%})"
        rows.append([str(group), size, found or "no single column"])
    return rows


def _mark(mark: Mark) -> str:
    name = mark.column if isinstance(mark.column, str) else f"column {mark.column}"
    if mark.is_flag:
        return f"{name}: {mark.median:.0%} of its rows, against {mark.elsewhere:.0%} elsewhere"
    # Enough digits to show the difference, however far from zero both lie.
    decimals = max(0, 1 - int(np.floor(np.log10(abs(mark.median - mark.elsewhere)))))
    here, there = (f"{round(x, decimals) + 0:,.{decimals}f}" for x in (mark.median, mark.elsewhere))
    level = "high" if mark.median > mark.elsewhere else "low"
    return f"{level} {name}: {here}, against {there} elsewhere"


def _stable(jaccard: float) -> str:
    if np.isnan(jaccard):
        return "too small to tell"
    word = "stable" if jaccard >= STABLE else "doubtful" if jaccard >= DOUBTFUL else "unstable"
    return f"{jaccard:.2f} {word}"


def _other_rules(audit: Findings) -> Section | None:
    if audit.valleys.too_few_rows or audit.other_rules.empty:
        return None
    rows = [
        [str(rule), f"{k}" + " or more" * (k == opinions.K_MAX), *CAVEATS[rule]]
        for rule, k in audit.other_rules.items()
    ]
    sample = f", on a sample of {opinions.MAX_ROWS} rows" * (
        audit.valleys.n_rows > opinions.MAX_ROWS
    )
    lines = [f"Quick runs with k-means{sample}. They have no part in the verdict."]
    return Section(
        "What other rules say", lines, ["Rule", "Groups", "Bear in mind", "Lesson"], rows
    )


def _used(audit: Findings) -> Section:
    prepared = audit.prepared
    n_used, judged = len(prepared.rows), audit.valleys.n_rows
    lines = [
        f"{n_used:,} of {_count(len(audit.labels), 'row')}, and {len(audit.columns):,} of "
        f"{_count(audit.table.shape[1], 'column')}, each standardized (lesson 11): "
        f"{listed(audit.columns)}."
    ]
    if judged == MAX_ROWS < n_used:
        lines.append(f"The hills were looked for in a random sample of {judged:,} rows.")
    elif judged < n_used and prepared.subject is None:
        lines.append(f"Copies of a row count once, which leaves {_count(judged, 'row')}.")
    if logged := [prepared.sources[j] for j in audit.valleys.logged if audit.clustered]:
        lines.append(f"The gap is clearer with these on a log scale: {listed(logged, 8)}.")
    if len(prepared.sources) > COMPONENTS and not audit.valleys.too_few_rows:
        lines.append(f"Hills were looked for in the first {COMPONENTS} components (lesson 12).")
    if filled := int(prepared.data.isna().any(axis=1).sum()):
        lines.append(
            f"In {_count(filled, 'row')}, missing cells were filled from the most similar row."
        )
    lines += [
        f"Column {name!r} was read as {form}." for name, form in prepared.time_formats.items()
    ]
    if prepared.doubted:
        lines.append("To use a column below after all, add it to columns=[...] or --columns.")
    if audit.left_out_rows:
        named = "their row in the file" if audit.file else "the table's index"
        lines.append(f"Rows that were left out have the label -1, and are named below by {named}.")
    by_reason: dict[str, list[Hashable]] = {}
    for name, why in audit.left_out_columns.items():
        by_reason.setdefault(why, []).append(name)
    rows = [
        [f"column{'s' * (len(names) > 1)} {listed(names, 50)}", why]
        for why, names in by_reason.items()
    ] + [
        [f"{_count(len(at), 'row')}: {listed(audit.row_numbers[at], ROWS_SHOWN, str)}", why]
        for why, at in audit.left_out_rows.items()
    ]
    return Section("What was used", lines, ["Left out", "Why"], rows)


def _count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"
