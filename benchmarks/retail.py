"""Swaps on a simulated table the size of Retail: time, memory, and whether a sample is well mixed.

python benchmarks/retail.py [N_INIT]        Linux only; with N_INIT, also a whole swap_test
"""

import resource
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array

import clusterlessons as cl

BASKETS, ITEMS, TASTES, DRAWS = 88_000, 16_000, 10, 6


def baskets(rng: np.random.Generator) -> csr_array:
    """Skewed sizes, items in up to half of the baskets, and strong tastes for swaps to destroy."""
    rows = np.repeat(np.arange(BASKETS), rng.negative_binomial(1.5, 0.127, BASKETS) + 1)
    popularity = 1 / np.arange(1, ITEMS + 1)
    items = rng.choice(ITEMS, len(rows), p=popularity / popularity.sum())
    items = np.where(items < 5 * TASTES, items, items - items % TASTES + rows % TASTES)
    return csr_array((np.ones(len(rows), bool), (rows, items)), (BASKETS, ITEMS))


def timed(name: str, work: Callable[[], Any]) -> Any:
    began, result = time.process_time(), work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(f"{name}: {time.process_time() - began:.1f} s; the process has peaked at {peak:.0f} MB")
    return result


def traces(drawn: csr_array, start: csr_array) -> list[int]:
    """Ones unmoved, the same in the commonest item, ones that fit a taste, and frequent pairs."""
    unmoved, (rows, items) = drawn * start, drawn.nonzero()
    to_taste = (rows % TASTES == items % TASTES).sum()
    return [unmoved.nnz, unmoved[:, [0]].nnz, to_taste, cl.frequent_pairs(drawn)]


if __name__ == "__main__":
    M = baskets(np.random.default_rng(0))
    print(f"{M.nnz:,} ones; the commonest item is in {M[:, [0]].nnz / BASKETS:.0%} of baskets")
    cl.swap_randomize(M[:50], 0)  # compile before timing
    timed("swap_randomize", lambda: cl.swap_randomize(M, 0))
    timed("frequent_pairs", lambda: cl.frequent_pairs(M))
    for n_init in map(int, sys.argv[1:]):
        print(timed("swap_test", lambda n=n_init: cl.swap_test(M, 10, n_init=n, rng=0)))
    print("Mean ± sd of: ones unmoved | in the commonest item | to taste | frequent pairs")
    walks = {"none": 0, "1 per one": M.nnz, "default": None, "30 per one": 30 * M.nnz}
    for name, n in walks.items():
        found = np.array([traces(cl.swap_randomize(M, s, n_swaps=n), M) for s in range(DRAWS)])
        print(name, *(f"{x.mean():,.0f} ± {x.std(ddof=1):,.0f}" for x in found.T), sep=" | ")
