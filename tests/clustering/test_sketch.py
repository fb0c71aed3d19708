import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies as st
from sklearn.cluster import KMeans

import clusterlessons as cl
from clusterlessons.clustering.sketch import sketch_stream, weighted_kmeans
from clusterlessons.clustering.thinning import thinned


def cost(X, centers):
    return ((X - centers[cl.assign(X, centers)]) ** 2).sum()


@pytest.mark.parametrize("order", ["shuffled", "sorted"])
@pytest.mark.parametrize("d", [2, 10])
def test_one_pass_costs_within_five_percent_of_full_kmeans(order, d):
    chunks = list(cl.datasets.stream_of_groups(10_000, d=d, chunk_size=700, order=order, rng=d))
    X, centers = np.vstack(chunks), cl.streaming_kmeans(iter(chunks), 20, rng=0)
    assert cost(X, centers) < 1.05 * KMeans(20, n_init=5, random_state=0).fit(X).inertia_


def test_far_groups_that_take_turns_keep_their_detail():
    X = np.random.default_rng(0).normal(size=(4000, 2)) + 1e4 * (np.arange(4000) % 2)[:, None]
    assert cost(X, cl.streaming_kmeans([X], 8, rng=0)) < 1.05 * cl.kmeans(X, 8, rng=0).cost


def test_a_small_far_group_that_comes_last_gets_a_center():
    chunks = [np.random.default_rng(0).normal(size=(20_000, 1)), [[1000], [1002]]]
    assert cl.streaming_kmeans(chunks, 2, rng=0).max() == 1001


@pytest.mark.parametrize("order", ["shuffled", "sorted"])
@pytest.mark.parametrize("d", [2, 30])
def test_a_thinned_stream_costs_within_two_percent_of_full_kmeans(order, d):
    chunks = list(cl.datasets.stream_of_groups(100_000, 5, d, order=order, rng=d))
    X, centers = np.vstack(chunks), cl.streaming_kmeans(iter(chunks), 5, rng=0)
    assert cost(X, centers) < 1.02 * cl.kmeans(X, 5, n_init=3, rng=0).cost


@pytest.mark.parametrize("spread", [0, 1])
@pytest.mark.parametrize("seed", range(5))
def test_thinning_keeps_rare_far_rows_and_the_weight_of_the_rest(spread, seed):
    rng = np.random.default_rng(seed)
    rows = 1.7e9 + np.vstack([rng.normal(0, spread, (9997, 2)), [[90, 0], [91, 0], [0, 1e8]]])
    kept = list(thinned([rows] * 20, 3, 260, rng))
    assert sum(len(part) for part, _ in kept) < 40_000
    assert sum(weights.sum() for _, weights in kept) == pytest.approx(200_000, rel=0.05)
    for part, weights in kept:
        assert np.array_equal(part[-3:], rows[-3:]) and weights[-3:].tolist() == [1, 1, 1]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(-99, 99), min_size=1), min_size=1), st.integers(1, 9))
def test_a_sketch_is_small_and_keeps_the_count_and_the_sum(lists, size):
    sketch = sketch_stream((np.reshape(values, (-1, 1)) for values in lists), size, rng=0)
    assert len(sketch.points) <= size
    assert sketch.weights.sum() == sum(map(len, lists))
    assert sketch.weights @ sketch.points[:, 0] == pytest.approx(sum(map(sum, lists)), abs=1e-8)


def test_memory_does_not_grow_with_the_stream():
    def peak(n):
        tracemalloc.start()
        cl.streaming_kmeans(cl.datasets.stream_of_groups(n, 3, chunk_size=2000, rng=0), 3, rng=0)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    cl.streaming_kmeans([[[0], [1]]], 2)  # compiling takes memory of its own
    assert peak(100_000) < 1.2 * peak(10_000)


def test_weights_act_as_repeated_rows():
    X, _ = cl.datasets.blobs([[0, 0], [9, 0], [0, 9]], 10, rng=0)
    weights = np.random.default_rng(0).integers(1, 6, 30)
    repeated = KMeans(3, n_init=10, random_state=0).fit(X.repeat(weights, axis=0))
    assert weighted_kmeans(X, weights, 3, rng=0).cost == pytest.approx(repeated.inertia_)


def test_a_lone_table_and_empty_chunks_are_taken():
    X = 1.7e9 + np.array([[0], [2], [10], [12]])
    for chunks in (X, pd.DataFrame(X), [X[:0], X[:3], [], X[3:]]):
        assert sorted(cl.streaming_kmeans(chunks, 2, rng=0)[:, 0] - 1.7e9) == [1, 11]


@pytest.mark.parametrize(
    ("chunks", "message"),
    [
        (iter([]), "no rows"),
        ("points.csv", "chunksize"),
        ([[[1], [1], [1]], [[5], [5]]], "2 distinct rows"),
        ([[[0]], [[1], [np.nan]]], r"chunks\[1\] has a missing value .* row 1"),
        ([[[0]], [[1, 2]]], "same columns"),
        ([pd.DataFrame({"a": [0], "b": [1]}), pd.DataFrame({"b": [0], "a": [1]})], "same order"),
    ],
)
def test_bad_streams_are_refused(chunks, message):
    with pytest.raises(ValueError, match=message):
        cl.streaming_kmeans(chunks, 3)


@pytest.mark.parametrize("weights", [[1], [1, 0], [1, np.nan], [1, "a"], None])
def test_bad_weights_are_refused(weights):
    with pytest.raises(ValueError, match="weights"):
        weighted_kmeans([[0], [1]], weights, 1)
