"""SciPy's sparse tables, which the methods for 0/1 data take as they are."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from clusterlessons.inputs import as_k


def as_sparse(X: Any, name: str) -> csr_array:
    """A fresh copy that stores each nonzero cell once, in order, and nothing else."""
    if X.ndim != 2 or 0 in X.shape or max(X.shape) >= 2**31:
        raise ValueError(f"{name} must be a table with rows and columns, but has shape {X.shape}.")
    table = csr_array(X, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    for at in np.flatnonzero(~np.isfinite(table.data))[:1]:
        row, column = np.transpose(table.nonzero())[at]
        raise ValueError(f"{name} has {table.data[at]} in row {row}, column {column}. Correct it.")
    return table


def as_k_of_rows(k: Any, X: Any) -> int:
    """as_k for any table. A weighted sum of a sparse row is enough to tell it from the others."""
    return as_k(k, X @ np.random.default_rng(0).random((X.shape[1], 1)) if issparse(X) else X)
