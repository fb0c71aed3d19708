"""The valley test: are there two hills of rows, with a valley on every path between them?

This is the course's own procedure, and its score is no p-value. What chance can do was found by
simulation on one-group data of many shapes: see docs/audit.md.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from clusterlessons.arrays import Floats, Seed
from clusterlessons.inputs import as_data, as_generator
from clusterlessons.scaling import standardize
from clusterlessons.significance import views
from clusterlessons.significance.bends import thinness
from clusterlessons.significance.hills import survey
from clusterlessons.significance.moats import moat_width
from clusterlessons.significance.nominations import between_pieces, halvings, in_columns
from clusterlessons.significance.pieces import ks_from, likeliest_k
from clusterlessons.significance.ties import undo_rounding, without_copies

THRESHOLD = 1.0
# A score is in units of what one group seldom reaches by chance, which is more if it is thin.
THINNESS = (0.65, 1.25, 1.7)  # those of a thick ring, a thin one and a thread
CHANCE = {
    "joint": (0.55, 1.2, 1.7),
    "column": (0.85, 1.3, 1.8),
    "pass": (1.55, 2.2, 2.55),  # no rows are held out for it
    "moat": (0.85, 0.85, 1.4),
}
# Each round's new splits, and the looks that go on to the next. Small tables vary more.
SMALL_ROUNDS, LARGE_ROUNDS = ((2, 5), (4, 2), (10, 1)), ((1, 3), (2, 2), (4, 1))
MIN_ROWS = 50  # with fewer, the counts are too small to tell
MAX_ROWS = 4_000  # a larger table is judged on a random sample of this size,
MAX_CELLS = 1_000_000  # and its single columns on a larger one, to see small groups
MAX_COLUMNS = 25_000


@dataclass(frozen=True, repr=False)
class ValleyTest:
    """The verdict of `valley_test`.

    `score` is the best of three: `joint_score`, from Gaussian pieces in all columns at once;
    `column_score`, from one column at a time; and `moat_score`, from chains of neighboring rows.
    All are NaN if `n_rows`, the number of rows judged, is too small. `column_depths` has each
    column's own held-out z, and `logged` numbers the columns that were put on a log scale.
    """

    joint_score: float
    column_score: float
    moat_score: float
    n_rows: int
    column_depths: tuple[float, ...] = ()
    logged: tuple[int, ...] = ()
    threshold: float = THRESHOLD

    @classmethod
    def untested(cls, n_rows: int) -> "ValleyTest":
        return cls(np.nan, np.nan, np.nan, n_rows)

    @property
    def score(self) -> float:
        return max(self.joint_score, self.column_score, self.moat_score)

    @property
    def separated(self) -> bool:
        return self.score > self.threshold

    @property
    def too_few_rows(self) -> bool:
        return bool(np.isnan(self.score))

    def __repr__(self) -> str:
        if self.too_few_rows:
            return f"ValleyTest(separated=False, too few rows to tell: {self.n_rows} of {MIN_ROWS})"
        return (
            f"ValleyTest(separated={self.separated}, score={self.score:.1f}, "
            f"threshold={self.threshold})"
        )


def valley_test(X: ArrayLike, *, rng: Seed = None) -> ValleyTest:
    """Is there a valley between groups of rows that no path can go around?

    Half of the rows nominate a valley, between Gaussian pieces or in one column, and the other
    half measure it. A moat counts too: a gap that no chain of near neighbors crosses. The order
    of the rows and columns and their units play no part. Groups that overlap much are missed.
    Taught in lesson 15.

    >>> two_groups = np.random.default_rng(0).normal([[0, 0], [6, 0]] * 100)
    >>> valley_test(two_groups, rng=0).separated, valley_test(two_groups[::2], rng=0).separated
    (True, False)
    """
    X = as_data(X)
    refuse_too_many_columns(X.shape[1], "X")
    return judge(X, MIN_ROWS, as_generator(rng))


def judge(X: Floats, fewest: int, rng: np.random.Generator) -> ValleyTest:
    """The better of two looks: at the columns as recorded, and with long tails on a log scale."""
    varying = np.flatnonzero(views.varies(X))
    if not len(varying):
        return ValleyTest.untested(1)
    Z = views.tame(X[:, varying])
    order, columns = views.standard_order(Z)
    Z, columns = Z[order][:, columns], varying[columns]
    Z = Z[rng.permutation(without_copies(Z))[: max(MAX_ROWS, MAX_CELLS // Z.shape[1])]]
    if len(Z) < fewest or not (kept := views.varies(Z)).any():
        return ValleyTest.untested(len(Z) if len(Z) < fewest else 1)
    Z, columns, tests = Z[:, kept], columns[kept], []
    tails = views.long_tailed(Z)
    for logged in [tails & False, tails][: 1 + tails.any()]:
        smooth = standardize(undo_rounding(views.with_logs(Z, logged), rng=rng))
        scores, depths = _scores(smooth, rng)
        by_column = np.bincount(columns, depths, X.shape[1]).tolist()
        logs = tuple(sorted(columns[logged].tolist()))
        tests.append(ValleyTest(*scores, min(len(Z), MAX_ROWS), tuple(by_column), logs))
    return max(tests, key=lambda test: test.score)


def refuse_too_many_columns(n_columns: int, name: str) -> None:
    if n_columns > MAX_COLUMNS:
        raise ValueError(
            f"{name} has {n_columns:,} columns, and the limit is {MAX_COLUMNS:,}. Check that it is "
            "not transposed. If not, choose some columns, or reduce them with PCA."
        )


def _scores(Z: Floats, rng: np.random.Generator) -> tuple[tuple[float, float, float], Floats]:
    """The joint, column and moat scores of smoothed z-scores, and each column's depth."""
    components = Z[:MAX_ROWS] @ views.main_axes(Z[:MAX_ROWS])
    columns = Z[:MAX_ROWS] if Z.shape[1] <= views.COMPONENTS else components
    thin = thinness(columns)
    splits = 12 if len(Z) < 500 and Z.size < 20_000 else 2
    nominated, each = zip(*(in_columns(Z, halves) for halves in halvings(len(Z), splits, rng)))
    return (
        _joint_score(components, columns, thin, rng),
        float(np.mean(nominated)) / _by_chance("column", thin),
        moat_width(components) / _by_chance("moat", thin),
    ), np.mean(each, axis=0)


def _by_chance(search: str, thin: float) -> float:
    return float(np.interp(thin, THINNESS, CHANCE[search]))


def _joint_score(X: Floats, columns: Floats, thin: float, rng: np.random.Generator) -> float:
    """The best of several looks at the components X, each with its own number of pieces."""
    (n, d), chance = X.shape, _by_chance("joint", thin)
    if d == 1:
        return 0.0
    if d > 3:  # the later components may be noise, so the first few get looks of their own
        looks = [(X[:, :first], k) for first in (2, 3, 5) if first < d for k in (2, 3)]
        looks += [(X, k) for k in (2, 3, 5, 8, 15) if 10 * k <= n]
        return _best_look(looks, columns, chance, rng) / chance
    enough = likeliest_k(X, rng)  # to follow any bend. Only thick shapes may have fewer
    ks = {*ks_from(enough, 2, n // 2), *(k for k in (2, 3, 5) if thin < 1 and k < enough)}
    score = _best_look([(X, k) for k in sorted(ks)], columns, chance, rng) / chance
    if score <= THRESHOLD and enough > 3 and n >= 200:
        # One stray piece can bridge a long, winding valley, but not in an average of mixtures.
        chance = _by_chance("pass", thin)
        return max(score, survey(X, enough, rng).deepest_pass(chance) / chance)
    return score


def _best_look(
    looks: list[tuple[Floats, int]], columns: Floats, chance: float, rng: np.random.Generator
) -> float:
    """The best mean depth. While that is close to chance, the best looks get more splits."""
    depths = np.empty((len(looks), 0))
    for splits, kept in SMALL_ROUNDS if len(columns) < 500 else LARGE_ROUNDS:
        halves = halvings(len(columns), splits, rng)
        new = [[between_pieces(X, k, columns, half, rng) for half in halves] for X, k in looks]
        depths = np.hstack([depths, new])
        best = np.argsort(-depths.mean(axis=1), kind="stable")[:kept]
        looks, depths = [looks[i] for i in best], depths[best]
        if abs(depths[0].mean() - chance) > 2.5 / np.sqrt(depths.shape[1]):
            break
    return float(depths[0].mean())
