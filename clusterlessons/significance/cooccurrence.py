"""A statistic for 0/1 tables that needs no clustering: columns that are often 1 together."""

from typing import Any

import numpy as np
from scipy.sparse import issparse

from clusterlessons.inputs import as_count, as_data
from clusterlessons.significance.sparse import as_sparse

PAIRS_AT_ONCE = 2**22


def frequent_pairs(A: Any, least: int = 2) -> int:
    """How many pairs of columns are both nonzero in `least` rows or more. A may be sparse.

    Taught in lesson 09.

    >>> frequent_pairs([[1, 1, 0], [1, 1, 1], [0, 0, 1]])
    1
    """
    present = ((as_sparse(A, "A") if issparse(A) else as_data(A, "A")) != 0).astype(np.float64)
    least, columns = as_count(least, "least"), present.T.tocsr() if issparse(A) else present.T
    # There can be far more pairs than ones, so count them for a few columns at a time.
    partners = np.minimum(columns @ present.sum(axis=1), present.shape[1])
    cuts = [0, *np.flatnonzero(np.diff(partners.cumsum() // PAIRS_AT_ONCE)), None]
    often = sum((columns[a:b] @ present >= least).sum() for a, b in zip(cuts, cuts[1:]))
    with_itself = (present.sum(axis=0) >= least).sum()
    return int(often - with_itself) // 2  # each pair was counted from both sides
