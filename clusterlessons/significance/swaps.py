"""Swap randomization: random 0/1 tables with the same row and column sums as the real one.

A swap turns  1 0  into  0 1  in any two rows and two columns, which changes no sum.
              0 1        1 0
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_array, issparse

from clusterlessons.arrays import Labels, Seed, named_like
from clusterlessons.inputs import as_choice, as_count, as_data, as_generator, as_table
from clusterlessons.loops.swaps import EMPTY, count_vacated, hash_ones, try_swaps
from clusterlessons.significance.costs import kmeans_cost
from clusterlessons.significance.randomization import RandomizationResult, randomization_test
from clusterlessons.significance.simulation import child_seeds
from clusterlessons.significance.sparse import as_k_of_rows, as_sparse

Table: TypeAlias = np.ndarray | csr_array  # of booleans

BATCH = 2**15  # attempts drawn at a time, so that memory stays flat and an interrupt gets through


def swap_randomize(data: Any, rng: Seed = None, *, n_swaps: int | None = None) -> Any:
    """A random 0/1 table with the same row sums and column sums.

    `n_swaps` counts attempts, failed ones included: counting only successes would favor tables
    that allow many swaps. By default there are as many as this table needs to forget its start.
    A sparse table gives the same draw as a dense one, and stays sparse. Taught in lesson 09.

    >>> drawn = swap_randomize([[1, 1, 0], [0, 0, 1], [1, 0, 0]], rng=0)
    >>> drawn.sum(axis=1).tolist(), drawn.sum(axis=0).tolist()
    ([2, 1, 1], [2, 1, 1])

    A compiled loop does the work of this NumPy:

    >>> A = np.eye(6, dtype=int) + np.eye(6, k=1, dtype=int)
    >>> B, (rows, columns) = A.copy(), A.nonzero()
    >>> for two in np.random.default_rng(0).integers(len(rows), size=(50, 2)):  # two of the ones
    ...     crossed = columns[two[::-1]]
    ...     if not B[rows[two], crossed].any():
    ...         B[rows[two], columns[two]], B[rows[two], crossed], columns[two] = 0, 1, crossed
    >>> np.array_equal(swap_randomize(A, rng=0, n_swaps=50), B)
    True
    """
    table, generator = _as_zeros_and_ones(data, "data"), as_generator(rng)
    hashed = _hashed(table) if issparse(table) else None
    if n_swaps is None:
        for rows, columns in free_blocks(table):
            SwapChain(table, rows, columns, generator, hashed).mix()
    else:
        rows, columns = np.arange(table.shape[0]), np.arange(table.shape[1])
        n_swaps = as_count(n_swaps, "n_swaps", least=0)
        SwapChain(table, rows, columns, generator, hashed).attempt(n_swaps)
    if hashed is not None:
        drawn = csr_array(table, dtype=data.dtype)  # each row has as many ones as before
        drawn.indices[:] = np.sort(hashed[hashed != EMPTY]) % 2**32
        return type(data.tocsr())(drawn)  # a matrix stays one, since * means another thing to it
    kind = np.asarray(data).dtype
    return named_like(data, table.astype(np.int64 if kind.hasobject else kind))


def swap_test(
    M: Any,
    k: int,
    *,
    n_resamples: int = 99,
    n_init: int = 10,
    algorithm: str = "lloyd",
    n_swaps: int | None = None,
    rng: Seed = None,
    n_jobs: int | None = 1,
) -> RandomizationResult:
    """Do the rows of a 0/1 table have a lower k-means cost than its row and column sums explain?

    A small p means structure beyond those sums, which need not be clusters. A sparse table is
    clustered by scikit-learn. Taught in lesson 09.

    >>> two_tastes = [[1, 1, 1, 0, 0, 0]] * 8 + [[0, 0, 0, 1, 1, 1]] * 8
    >>> swap_test(two_tastes, 2, rng=0).pvalue
    0.01
    """
    table, generator = _as_zeros_and_ones(M, "M"), as_generator(rng)
    if issparse(table) and algorithm == "hartigan":
        raise ValueError('algorithm="hartigan" needs a dense table. Pass M.toarray().')
    cost = partial(
        kmeans_cost,
        k=as_k_of_rows(k, table),
        n_init=as_count(n_init, "n_init"),
        algorithm=as_choice(algorithm, "algorithm", ["lloyd", "hartigan"]),
        rng=child_seeds(generator, 1)[0],  # with one seed for all, equal tables have equal costs
    )
    null = partial(swap_randomize, n_swaps=n_swaps)
    return randomization_test(
        table, cost, null, n_resamples=n_resamples, alternative="less", rng=generator, n_jobs=n_jobs
    )


class SwapChain:
    """A random walk by swaps, made in place, within some rows and columns of a table.

    An attempt picks two marks and tries to exchange their columns. The marks are the ones or,
    where those are the majority, the zeros, since the rarer kind is less often in its own way.
    For a sparse table the swaps are made in `hashed`, a hash table of its ones.
    """

    def __init__(
        self,
        table: Table,
        rows: Labels,
        columns: Labels,
        rng: np.random.Generator,
        hashed: Any = None,
    ) -> None:
        self.table, self.rng = table if hashed is None else hashed, rng
        self.mark, down, across = _marks(table, rows, columns)
        self.rows, self.columns = rows[down], columns[across]  # where each mark is

    def attempt(self, n_attempts: int) -> int:
        """Make so many attempts, and return how many succeeded."""
        n_marks, swaps = len(self.rows), 0
        for done in range(0, n_attempts if n_marks else 0, BATCH):
            pairs = self.rng.integers(n_marks, size=(min(BATCH, n_attempts - done), 2))
            swaps += try_swaps(self.table, self.mark, self.rows, self.columns, pairs)
        return swaps

    def mix(self) -> None:
        """Walk until the start is forgotten.

        At first nearly every swap carries two marks away from the cells where they began. Later,
        as many return as leave, and the swaps pull far ahead of the number of vacated cells.
        """
        start = self.columns.copy()
        attempts = swaps = vacated = 0
        while swaps < 25 + 2.5 * vacated:
            more = max(len(start), attempts // 4, 500)
            attempts, swaps = attempts + more, swaps + self.attempt(more)
            vacated = count_vacated(self.table, self.mark, self.rows, start)
            _refuse_stuck_chain(attempts, swaps)
        # That stop depended on the swaps, so end with a stretch whose length is fixed beforehand.
        # Where few attempts succeed, some cells move far less often than others: go on longer.
        self.attempt(int(attempts * max(1, math.log(attempts / swaps))))


def free_blocks(table: Table) -> Iterator[tuple[Labels, Labels]]:
    """The rows and columns of each block in which swaps exist. The sums fix every other cell.

    The r fullest rows can take at most min(r, its sum) ones from each column. Where they take
    that many, they do so in every table with these sums, and no swap crosses below row r.

    >>> list(free_blocks(np.array([[1, 1], [1, 0]], dtype=bool)))
    []
    """
    row_sums, column_sums = table.sum(axis=1), table.sum(axis=0)
    fullest_first = np.argsort(-row_sums, kind="stable")
    with_no_more = np.bincount(column_sums, minlength=len(row_sums)).cumsum()[: len(row_sums)]
    at_most = (len(column_sums) - with_no_more).cumsum()
    cuts = [0, *(np.flatnonzero(row_sums[fullest_first].cumsum() == at_most) + 1).tolist()]
    for top, bottom in zip(cuts, cuts[1:]):
        if bottom - top > 1:
            columns = np.flatnonzero((top < column_sums) & (column_sums < bottom))
            yield fullest_first[top:bottom], columns


def _marks(table: Any, rows: Labels, columns: Labels) -> tuple[bool, Labels, Labels]:
    """Whether the ones are the marks of this block, and each mark's row and column within it."""
    if issparse(table):
        block = table[rows][:, columns].sorted_indices()
        if 2 * block.nnz <= len(rows) * len(columns):
            down, across = block.nonzero()
            return True, down, across
        block = block.toarray()  # mostly ones, so no larger this way
    else:
        block = table.take(rows, axis=0).take(columns, axis=1)
    mark = bool(2 * np.count_nonzero(block) <= block.size)
    down, across = np.divmod(np.flatnonzero(block == mark), len(columns))
    return mark, down, across


def _hashed(table: csr_array) -> Labels:
    slots = np.full(4 << (table.nnz + 1).bit_length(), EMPTY)  # mostly empty, for short searches
    hash_ones(slots, *np.array(table.nonzero(), dtype=np.int64))
    return slots


def _refuse_stuck_chain(attempts: int, swaps: int) -> None:
    if attempts > 10**7 and swaps < attempts / 10**5:
        raise ValueError(
            f"Only {swaps} of {attempts:,} attempted swaps succeeded, too few to randomize this "
            "table: its row and column sums fix nearly every cell. Test fewer rows and columns, "
            "or choose a null model that keeps less, such as shuffle_columns."
        )


def _as_zeros_and_ones(data: Any, name: str) -> Table:
    """A fresh table of booleans."""
    values: Any = as_sparse(data, name) if issparse(data) else as_table(data, name)
    if values.dtype.kind not in "biu" and not issparse(data):
        values = as_data(data, name)
    table = values.astype(np.bool_) if issparse(data) else values.astype(np.bool_, order="C")
    if (table != values).max():
        row, column = np.transpose((table != values).nonzero())[0]
        heading = repr(data.columns[column]) if hasattr(data, "columns") else column
        raise ValueError(
            f"{name} must hold only 0 and 1, but has {values[row, column]:g} in row {row}, column "
            f"{heading}. To turn counts into presence and absence, pass {name} > 0."
        )
    return table
