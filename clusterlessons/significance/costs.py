"""The k-means cost as a test statistic, for real and simulated data alike."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from clusterlessons.arrays import Floats, Seed
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.inputs import as_k, as_seed
from clusterlessons.significance.sparse import as_k_of_rows


def kmeans_cost(X: Any, k: int, n_init: int, rng: Seed, algorithm: str = "lloyd") -> float:
    """The least WCSS found. It is exactly 0 if X has k distinct rows or, as a draw may, fewer.

    >>> kmeans_cost(np.array([[0], [0], [2]]), 3, n_init=1, rng=0)
    0.0
    """
    try:
        as_k_of_rows(k + 1, X)
    except ValueError:
        return 0.0
    restarts = n_init if k > 1 else 1  # one cluster has only one answer
    if issparse(X):  # our loops read every cell, and scikit-learn's only those that are stored
        from sklearn.cluster import KMeans

        X = csr_array((X.data, X.indices.astype(np.int32), X.indptr.astype(np.int32)), X.shape)
        return KMeans(k, n_init=restarts, tol=0, random_state=as_seed(rng) % 2**32).fit(X).inertia_
    return kmeans(X, k, n_init=restarts, algorithm=algorithm, rng=rng).cost


def as_k_max(k_max: Any, X: Floats) -> int:
    """The end of a search for k: at least 2, and short of giving every row its own cluster."""
    k_max = as_k(k_max, X, "k_max")
    if not 1 < k_max < len(X):
        raise ValueError(
            f"k_max is {k_max}, which leaves nothing to compare. "
            f"Choose at least 2, and less than the {len(X)} rows of X."
        )
    return k_max


def describe_search(result: Any) -> str:
    """The k that a search chose, with a remark if it ran out of values to try."""
    remark = "; the search ended at k_max, so there may be more" * result.reached_k_max
    return f"{type(result).__name__}(k={result.k}{remark})"
