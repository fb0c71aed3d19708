"""Thin a long stream to a weighted sample, on which any centers cost about what they do on all.

A row is kept with a chance that grows with how much it could matter, and then counts for 1 / chance
rows. So a row that is far from the rest, or has few like it, is kept for certain.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from clusterlessons.arrays import Floats
from clusterlessons.clustering.seeding import greedy_trials
from clusterlessons.loops.compiled import by_column
from clusterlessons.loops.nearest import nearest_centers
from clusterlessons.loops.seeding import d_squared_rows


def thinned(
    batches: Iterable[Floats], k: int, size: int, generator: np.random.Generator
) -> Iterator[tuple[Floats, Floats]]:
    """The rows kept of each batch, and their weights, for a sketch of `size` points."""
    seen = 0
    for rows in batches:
        seen += len(rows)
        # Enough for 20 rows to each point of the sketch, and for a fair picture of every batch.
        share = max(20 * size / seen, size / 2 / len(rows))
        if share > 0.5:
            yield rows, np.ones(len(rows))
        else:
            chances = np.minimum(share * _importance(rows, k, size, generator), 1)
            kept = np.flatnonzero(generator.random(len(rows)) < chances)
            yield rows[kept], 1 / chances[kept]


def _importance(rows: Floats, k: int, size: int, generator: np.random.Generator) -> Floats:
    """At least 1: how many times farther out than usual a row is, or rarer its rough cluster."""
    few = rows.take(generator.integers(len(rows), size=size), 0)
    picked = d_squared_rows(by_column(few), generator.random((1, k, greedy_trials(k))))[0]
    labels, costs, _ = nearest_centers(by_column(rows), few[picked])
    usual = max(np.sort(costs)[len(costs) // 2], 1e-300, 1e-300 * costs.max())
    rarity = len(rows) / k / np.bincount(labels).clip(1)
    return np.maximum(costs / usual, rarity.clip(1)[labels])
