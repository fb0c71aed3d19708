"""k-means on more rows than memory holds: sketch them in one pass, then cluster the sketch.

The sketch follows Shindler, Wong and Meyerson (2011). As in DP-means, a row joins the nearest
point or opens a new one, here with the chance squared distance / penalty. Whenever there are too
many points, the penalty doubles and the points are sketched in their turn.
"""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import pdist

from clusterlessons.arrays import Floats, Labels, Seed
from clusterlessons.clustering.alternation import alternate, spread_rows
from clusterlessons.clustering.result import Clustering, best_of
from clusterlessons.clustering.thinning import thinned
from clusterlessons.inputs import as_count, as_data, as_generator, as_k
from clusterlessons.loops.compiled import by_column
from clusterlessons.loops.pairs import squares_by_center
from clusterlessons.loops.sketch import join_or_open
from clusterlessons.matching import in_row_order

BATCH = 10_000  # rows taken at a time, so that one huge chunk is never copied whole


@dataclass(frozen=True, repr=False, eq=False)
class Sketch:
    """A few points that stand for many rows: point i is the mean of `weights[i]` of them."""

    points: Floats
    weights: Floats
    penalty: float

    def __repr__(self) -> str:
        return f"Sketch({len(self.points):,} points for {self.weights.sum():,.0f} rows)"


def streaming_kmeans(
    chunks: Iterable[ArrayLike], k: int, *, n_init: int = 30, max_iter: int = 300, rng: Seed = None
) -> Floats:
    """k centers for rows that arrive in chunks. It reads each chunk once and keeps none.

    Memory holds one chunk and a sketch of at most 200 + 20 k points. Of a long stream, the
    sketch takes a weighted sample that favors unusual rows. To label the rows, go through them
    again with `assign(chunk, centers)`. Taught in lesson 14.

    >>> sorted(streaming_kmeans(iter([[[0], [10]], [[2], [12]]]), 2, rng=0).tolist())
    [[1.0], [11.0]]
    """
    k, n_init, max_iter = (
        as_count(k, "k"),
        as_count(n_init, "n_init"),
        as_count(max_iter, "max_iter"),
    )
    size, generator = 200 + 20 * k, as_generator(rng)
    sketch = _sketched(thinned(_checked(chunks), k, size, generator), size, generator)
    if len(sketch.points) < k:
        raise ValueError(
            f"k is {k}, but chunks held only {len(sketch.points)} distinct rows, or tight clumps "
            f"of rows. Ask for at most {len(sketch.points)}."
        )
    return weighted_kmeans(
        sketch.points, sketch.weights, k, n_init=n_init, max_iter=max_iter, rng=generator
    ).centers


def sketch_stream(chunks: Iterable[ArrayLike], size: int = 500, *, rng: Seed = None) -> Sketch:
    """Read the chunks once, and sum up their rows in at most `size` weighted points.

    Taught in lesson 14.

    >>> sketch = sketch_stream([[[0], [1]], [[100], [1]]], size=2, rng=0)
    >>> sketch.points.round(2).tolist(), sketch.weights.tolist()
    ([[0.67], [100.0]], [3.0, 1.0])

    A compiled loop lets each row join its nearest point, which moves to the mean of its rows, or
    open a point of its own. So the weighted points add up to the rows:

    >>> X = np.random.default_rng(0).normal(size=(30, 2))
    >>> sketch = sketch_stream([X], size=5, rng=0)
    >>> np.allclose(sketch.weights @ sketch.points, X.sum(axis=0))
    True
    """
    batches = ((rows, np.ones(len(rows))) for rows in _checked(chunks))
    return _sketched(batches, as_count(size, "size"), as_generator(rng))


def weighted_kmeans(
    X: ArrayLike,
    weights: ArrayLike,
    k: int,
    *,
    n_init: int = 10,
    max_iter: int = 300,
    rng: Seed = None,
) -> Clustering:
    """k-means in which row i counts as `weights[i]` rows, in the means and in the cost.

    Taught in lesson 14.

    >>> weighted_kmeans([[0], [4]], [3, 1], 1).centers.tolist()
    [[1.0]]
    """
    X, weights = as_data(X), in_row_order(weights, X, "weights")
    masses, columns = _as_weights(weights, len(X)), by_column(X)
    k, max_iter, generator = as_k(k, X), as_count(max_iter, "max_iter"), as_generator(rng)

    def costs_at(centers: Floats) -> Floats:
        return (masses * squares_by_center(columns, np.array(centers, order="C"))).T

    def means(labels: Labels) -> Floats:
        sums = np.column_stack([np.bincount(labels, masses * column) for column in columns])
        return sums / np.bincount(labels, masses)[:, None]

    def run() -> Clustering:
        start = spread_rows(lambda rows: costs_at(X[rows]), masses, k, generator)
        return alternate(costs_at, means, X[start], max_iter)

    return best_of(n_init, run)


def _sketched(
    batches: Iterable[tuple[Floats, Floats]], size: int, generator: np.random.Generator
) -> Sketch:
    sketch = None
    for rows, weights in batches:
        if sketch is None:
            sketch = _blank(rows.shape[1], penalty=0)
        while len(rows):
            sketch, n_taken = _extended(sketch, rows, weights, size, generator)
            rows, weights = rows[n_taken:], weights[n_taken:]
            while len(sketch.points) > size:
                sketch = _coarser(sketch, generator)
    if sketch is None:
        raise ValueError("chunks held no rows. An iterator can be read only once: make it afresh.")
    return sketch


def _blank(d: int, penalty: float) -> Sketch:
    return Sketch(np.empty((0, d)), np.empty(0), penalty)


def _coarser(sketch: Sketch, generator: np.random.Generator) -> Sketch:
    """Sketch a sketch at twice the penalty. The first penalty is a small gap between its points."""
    points, weights = sketch.points, sketch.weights
    penalty = 2 * sketch.penalty or pdist(points[:1000], "sqeuclidean").min()
    return _extended(
        _blank(points.shape[1], float(penalty)), points, weights, len(points), generator
    )[0]


def _extended(
    sketch: Sketch, rows: Floats, weights: Floats, size: int, generator: np.random.Generator
) -> tuple[Sketch, int]:
    """Take in rows until they run out or there are more than `size` points; say how many."""
    n_points, d = sketch.points.shape
    room = min(size + 1, n_points + len(rows))
    columns, masses = np.zeros((d, room)), np.zeros(room)
    columns[:, :n_points], masses[:n_points] = sketch.points.T, sketch.weights
    prices = sketch.penalty * generator.random(len(rows))
    n_points, n_taken = join_or_open(columns, masses, n_points, rows, weights, prices)
    return Sketch(columns.T[:n_points].copy(), masses[:n_points], sketch.penalty), n_taken


def _checked(chunks: Iterable[ArrayLike]) -> Iterator[Floats]:
    """The chunks that have rows, as fresh tables of numbers. A lone table is one chunk."""
    if isinstance(chunks, str) or not isinstance(chunks, Iterable):
        raise ValueError(
            f"chunks must be a list or iterator of tables, but is {chunks!r}. "
            "For a file, pass pandas.read_csv(path, chunksize=10_000)."
        )
    first = None
    for number, chunk in enumerate([chunks] if getattr(chunks, "ndim", 0) == 2 else chunks):
        if isinstance(chunk, Sized) and not hasattr(chunk, "toarray") and len(chunk) == 0:
            continue
        rows = as_data(chunk, f"chunks[{number}]")  # type: ignore[arg-type]
        headings = list(getattr(chunk, "columns", range(rows.shape[1])))
        first = first or headings
        if headings != first:
            raise ValueError(
                f"chunks[{number}] has the columns {headings}, but those before it had {first}. "
                "Give every chunk the same columns in the same order."
            )
        for start in range(0, len(rows), BATCH):
            yield np.array(rows[start : start + BATCH], order="C")


def _as_weights(weights: ArrayLike, n_rows: int) -> Floats:
    values = np.asarray(weights, dtype=object)
    if values.shape != (n_rows,):
        raise ValueError(
            f"weights has shape {values.shape} but X has {n_rows} rows. Give one for each row."
        )
    masses = as_data(values[:, None], "weights")[:, 0]
    if masses.min() <= 0:
        raise ValueError(
            f"weights must be above 0, but row {masses.argmin()} has {masses.min():g}. "
            "Drop the rows that do not count."
        )
    return masses
