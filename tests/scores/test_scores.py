"""Sums of squares, the silhouette and the sweep over k."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import calinski_harabasz_score, silhouette_samples
from wine import CULTIVARS, IN_R, WINE

import clusterlessons as cl
from clusterlessons.exercises.agreement import on_a_line as line
from clusterlessons.scores.silhouette import silhouettes

PAIRS = [0, 0, 1, 1]


def test_scores_match_r():
    scores = [score(WINE, CULTIVARS) for score in (cl.wcss, cl.bcss, cl.vrc)]
    assert scores == pytest.approx([1299.98391716839, 1014.01608283161, 68.2519268707789])
    assert cl.silhouette(WINE, CULTIVARS) == pytest.approx(IN_R["silhouette"], abs=1e-7)
    assert cl.silhouette(WINE, CULTIVARS, metric="manhattan").mean() == pytest.approx(0.30792044)


@given(st.integers(0, 10_000))
def test_scores_match_scikit_learn_and_add_up(seed):
    rng = np.random.default_rng(seed)
    X, labels = rng.normal(size=(150, 5)), rng.integers(rng.integers(2, 60), size=150)
    assert cl.wcss(X, labels) + cl.bcss(X, labels) == pytest.approx(X.var(axis=0).sum() * 150)
    assert cl.vrc(X, labels) == pytest.approx(calinski_harabasz_score(X, labels))
    assert cl.silhouette(X, labels) == pytest.approx(silhouette_samples(X, labels), abs=1e-7)


@pytest.mark.parametrize("metric", ["cosine", "chebyshev", "seuclidean", "mahalanobis"])
def test_other_metrics_do_not_depend_on_the_blocks(metric):
    expected = silhouette_samples(squareform(pdist(WINE, metric)), CULTIVARS, metric="precomputed")
    assert cl.silhouette(WINE, CULTIVARS, metric=metric) == pytest.approx(expected)


@pytest.mark.parametrize("labels", [PAIRS, ["b", "b", "a", "a"], [(1, 2), (1, 2), -1, -1]])
def test_sums_are_sums_whatever_the_labels_are(labels):
    assert [f(line(0, 2, 10, 12), labels) for f in (cl.wcss, cl.bcss, cl.vrc)] == [4, 100, 50]


def test_a_large_offset_costs_no_accuracy():
    X = line(0, 1, 10, 11) + 1.7e9
    assert (cl.wcss(X, PAIRS), cl.bcss(X, PAIRS)) == (1, 100)
    assert cl.silhouette(X, PAIRS).mean() == pytest.approx(0.899749, abs=1e-6)


@pytest.mark.parametrize("kind", ["plain", "offset", "far groups", "outlier", "repeats"])
def test_wide_silhouettes_keep_nine_digits(kind):
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(600, 40)), rng.integers(4, size=600)
    X += labels[:, None]
    X = {
        "plain": np.asfortranarray(X),
        "offset": X + 1.7e9,
        "far groups": X + 1e7 * (labels[:, None] > 1),
        "outlier": np.vstack([X[:-1], np.full(40, 1e12)]),
        "repeats": X[np.arange(600) % 7],
    }[kind]
    clusterings = [labels, np.arange(600) % 7]
    for scores, groups in zip(silhouettes(X, clusterings), clusterings, strict=True):
        expected = silhouette_samples(squareform(pdist(X)), groups, metric="precomputed")
        assert scores == pytest.approx(expected, abs=1e-10)


def test_a_cluster_of_one_and_clusters_on_one_spot_score_zero():
    assert cl.silhouette(line(0, 2, 10), [0, 0, 1]).tolist() == [0.8, 0.75, 0]
    assert cl.silhouette(line(3, 3, 3, 3), PAIRS).tolist() == [0, 0, 0, 0]


def test_vrc_is_infinite_without_spread_within():
    assert cl.vrc(line(0, 0, 5, 5), PAIRS) == np.inf
    assert cl.vrc(line(0.1, 0.1, 0.1, 0.8, 0.8, 0.8), [0, 0, 0, 1, 1, 1]) == np.inf


@pytest.mark.parametrize("score", [cl.vrc, cl.silhouette])
def test_one_cluster_has_no_score(score):
    with pytest.raises(ValueError, match="at least 2 clusters"):
        score(line(0, 1, 2), [7, 7, 7])


def test_a_sweep_goes_on_past_a_k_without_scores():
    table = cl.sweep_k(line(0, 2, 10, 12), [1, 2, 4], rng=0)
    assert table["wcss"].to_dict() == {1: 104, 2: 4, 4: 0}
    assert table[["vrc", "silhouette"]].isna().all(axis=1).tolist() == [True, False, True]


def test_a_sweep_on_iris():
    table = cl.sweep_k(cl.datasets.iris()[0], range(1, 4), n_init=30, rng=0)
    assert table["wcss"].round().tolist() == [681, 152, 79]
    assert table.loc[3, ["vrc", "silhouette"]].tolist() == pytest.approx([561.6, 0.5528], rel=1e-3)


@pytest.mark.parametrize(
    ("d", "k", "metric"), [(2, 2000, "cityblock"), (40, 2000, "euclidean"), (40, 5, "euclidean")]
)
def test_the_silhouette_holds_no_square_matrix(d, k, metric):
    X, labels = np.random.default_rng(0).random((4000, d)), np.arange(4000) % k
    cl.silhouette(X[:10, :2], labels[:10] % 2, metric=metric)
    tracemalloc.start()
    cl.silhouette(X, labels, metric=metric)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 4000**2 / 10


def test_a_constant_column_standardizes_to_zeros():
    assert cl.standardize([[0, 0.1], [1, 0.1], [10, 0.1]])[:, 1].tolist() == [0, 0, 0]
