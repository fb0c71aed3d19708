"""What an audit found: all that its report and its picture draw on."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.hierarchy import agglomerative
from clusterlessons.inputs import as_generator
from clusterlessons.significance import views
from clusterlessons.significance.separation import MIN_ROWS, ValleyTest, judge
from clusterlessons.significance.stability import stability
from clusterlessons.tables.file import TableFile
from clusterlessons.verdict.columns import distinct_names
from clusterlessons.verdict.describe import by_size, flat_view, gap_columns
from clusterlessons.verdict.display import listed
from clusterlessons.verdict.groups import Drawing
from clusterlessons.verdict.opinions import Overlap, other_rules, overlap
from clusterlessons.verdict.prepare import Prepared, prepare

STABILITY_ROWS = 2_000
MIN_SUBJECTS = 20
SMALL = 60  # rows that a tree can name


def verdict_on(prepared: Prepared, rng: np.random.Generator) -> ValleyTest:
    """The valley test of a prepared table. Means of several rows are surer, so fewer will do."""
    if not len(prepared.rows):
        return ValleyTest.untested(0)
    repeated = prepared.subject is not None and len(prepared.rows) >= MIN_ROWS
    return judge(prepared.by_subject, MIN_SUBJECTS if repeated else MIN_ROWS, rng)


@dataclass(frozen=True, repr=False, eq=False)
class Findings:
    """What `audit` found.

    `labels` has an entry for each row of the table: 0 for the largest group, 1 for the next, and
    -1 for a row that was left out.
    """

    clustered: bool
    k: int
    labels: Labels
    valleys: ValleyTest
    prepared: Prepared
    k_was_given: bool
    table: pd.DataFrame
    file: TableFile | None
    _drawing: Drawing | None
    _seed: int  # for what is computed only when asked for

    @property
    def method(self) -> str | None:
        """The method that made the labels, if there are groups."""
        return self._drawing.grouping.method if self._drawing else None

    @property
    def columns(self) -> list[Hashable]:
        """The columns that were used."""
        return self._names(range(len(self.prepared.sources)))

    @property
    def grouped_by(self) -> list[Hashable]:
        """The columns that the groups were drawn in."""
        return self._names(self._drawing.columns) if self._drawing else self.columns

    @property
    def gap_columns(self) -> list[Hashable]:
        """The one or two columns in which the groups lie apart, if so few are enough."""
        return self._names(self._gap)

    @property
    def left_out_columns(self) -> dict[Hashable, str]:
        """Why each of the other columns was left out."""
        return self.prepared.left_out_columns

    @property
    def left_out_rows(self) -> dict[str, Labels]:
        """For each reason to leave a row out, the positions of the rows it applies to."""
        return self.prepared.left_out_rows

    @property
    def profile(self) -> pd.DataFrame:
        """Each group's median in each column, in the original units."""
        groups = self.labels[self.prepared.rows]
        return self.prepared.data.groupby(groups).median().rename_axis("group")

    @cached_property
    def view(self) -> pd.DataFrame:
        """The rows that were used, in at most two columns: what the picture shows."""
        data, numbers = self.prepared.data, self.prepared.numbers
        shown = self._drawing.columns if self._drawing else np.arange(data.shape[1])
        shown = self._gap if len(self._gap) and len(shown) > 2 else shown
        tamed = pd.DataFrame(numbers.clip(*views.fences(numbers, 1)), columns=data.columns)
        groups = self.labels[self.prepared.rows] * self.clustered
        return flat_view(tamed.iloc[:, shown], np.isin(shown, self.valleys.logged), groups)

    @cached_property
    def stability(self) -> pd.Series:
        """Each group's mean Jaccard similarity under `method`, in 10 resamples."""
        if (drawing := self._drawing) is None:
            return pd.Series(dtype=float, name="jaccard")
        labels = np.empty_like(drawing.labels)
        labels[self.prepared.subjects] = self.labels[self.prepared.rows]
        return stability(
            drawing.sample[-STABILITY_ROWS:],
            lambda X, rng: drawing.grouping.refit(np.asarray(X), rng).label(X),
            labels=labels[drawing.sampled[-STABILITY_ROWS:]],
            n_resamples=10,
            rng=self._seed,
        ).reindex(range(self.k))

    @cached_property
    def other_rules(self) -> pd.Series:
        """The k that the silhouette, the gap statistic and the parametric bootstrap would pick."""
        return other_rules(self.prepared.by_subject, as_generator(self._seed))

    @cached_property
    def overlap(self) -> Overlap | None:
        """Without evidence of a gap: would overlapping groups describe the rows better than one?"""
        if self.clustered or self.valleys.too_few_rows:
            return None
        found = overlap(self.prepared.by_subject, as_generator(self._seed))
        labels = np.full(len(self.labels), -1)
        labels[self.prepared.rows] = by_size(found.labels[self.prepared.subjects])
        return Overlap(found.k, labels)

    @cached_property
    def tree(self) -> Floats | None:
        """Ward's tree of a small table without groups, which shows more than a verdict can."""
        small = 4 <= len(self.prepared.rows) <= SMALL and views.varies(self.prepared.numbers).any()
        return agglomerative(views.tame(self.prepared.numbers)) if small and self.k == 1 else None

    @property
    def row_numbers(self) -> pd.Index:
        """Where to look for each row: its number in the file, or else the table's index."""
        return self.file.row_numbers if self.file else self.table.index

    @property
    def row_names(self) -> list[str]:
        """What to call the rows that were used: the first column of distinct text, or a number."""
        table = self.table.set_axis(self.row_numbers).iloc[self.prepared.rows]
        texts = (cells.astype(str) for _, cells in table.items() if cells.dtype.kind == "O")
        return [str(name)[:30] for name in next((t for t in texts if t.is_unique), table.index)]

    @cached_property
    def unless(self) -> list[str]:
        """The guesses without which "no evidence" would turn into evidence."""
        if self.clustered:
            return []
        prepared, rng, others = self.prepared, as_generator(self._seed), {}
        table = self.table.set_axis(distinct_names(self.table.columns), axis=1)
        if prepared.subject is not None:
            guess = f"the rows of each {prepared.subject!r} count one by one"
            others[guess] = replace(prepared, subject=None)
        if doubted := [name for name in prepared.doubted if name != prepared.subject]:
            guess = f"{listed(doubted, 4)} {'is' if len(doubted) == 1 else 'are'} used too"
            others[guess] = prepare(table, self.columns + doubted)
        if codes := prepared.missing_codes:
            values = sorted({f"{code:.15g}" for each in codes.values() for code in each})
            guess = f"{listed(values, 3, str)} in {listed(codes, 3)} is a real value"
            others[guess] = prepare(table, self.columns, find_codes=False)
        return [guess for guess, other in others.items() if verdict_on(other, rng).separated]

    @cached_property
    def _gap(self) -> Labels:
        if self._drawing is None or not self.clustered:
            return np.arange(0)
        rows = self._drawing.sampled
        return gap_columns(self.prepared.by_subject[rows], self._drawing.labels[rows], self.valleys)

    def _names(self, places: Iterable[int]) -> list[Hashable]:
        return list(dict.fromkeys(self.prepared.sources[j] for j in places))

    def labeled(self) -> pd.DataFrame:
        """The whole table, with the labels in a new column: "group", or else "group_"."""
        name = "group"
        while name in self.table.columns:
            name += "_"
        return self.table.assign(**{name: self.labels})
