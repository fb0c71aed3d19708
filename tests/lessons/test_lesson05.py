"""Lesson 05: wrong and right answers, the widget, and the conclusions under other seeds."""

from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score
from support import accepts, agrees, feedback, pixels, pointer

import clusterlessons as cl
from clusterlessons.widgets.lessons.lesson05 import _steady_looks

measurements, species = cl.datasets.penguins()
X = cl.standardize(measurements.to_numpy())
FIVE = np.array([[0.0], [3], [7], [12], [18]])
COMPACT = ["complete", "average", "ward"]


def summaries(metric, kinds=(np.min, np.max, np.mean)):
    return lambda P, Q: [kind(cdist(P, Q, metric)) for kind in kinds]


def squares(*clusters):
    points = np.vstack(clusters)
    return ((points - points.mean(axis=0)) ** 2).sum()


def rise(P, Q):
    return squares(P, Q) - squares(P) - squares(Q)


def merging(pick=min, pairs=lambda labels: combinations(set(labels), 2), most=None, fixed=None):
    def merge_step(X, labels, linkage):
        measure = fixed or linkage
        p, q = pick(pairs(labels), key=lambda pair: measure(*(X[labels == j] for j in pair)))
        merged = labels.copy()
        merged[np.flatnonzero(labels == p)[:most]] = q
        return merged.tolist()

    return merge_step


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("ward_rise", squares, "Subtract"),
        ("merge_step", merging(pairs=lambda labels: product(set(labels), repeat=2)), "itself"),
        ("merge_step", merging(pairs=lambda j: combinations(range(max(j) + 1), 2)), "no points"),
        ("merge_step", merging(most=1), "split a cluster"),
        ("merge_step", lambda X, labels, linkage: linkage(0, 1), "points of two clusters"),
        ("merge_step", lambda X, labels, linkage: 0 * labels, "several merges"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("three_linkages", summaries("euclidean"))
    assert accepts("ward_rise", rise)
    assert accepts("merge_step", merging())
    assert accepts("k_at_widest_gap", lambda heights: np.argmax(np.diff(heights)[::-1]) + 2)


def test_the_cases_by_hand():
    assert cl.agglomerative(FIVE, "single")[:, 2].tolist() == [3, 4, 5, 6]
    assert cl.agglomerative(FIVE, "complete")[:, 2].tolist() == [3, 5, 11, 18]
    trees = [cl.agglomerative(FIVE, name) for name in ["single", *COMPACT]] + [cl.divisive(FIVE)]
    assert [cl.cut(tree, 2).sum() for tree in trees] == [1, 3, 1, 3, 2]
    assert rise(FIVE[:2], FIVE[2:4]) == 64


def test_a_ward_height_is_the_root_of_twice_the_rise_in_wcss():
    tree = cl.agglomerative(X[:40], "ward")
    costs = [cl.wcss(X[:40], cl.cut(tree, k)) for k in range(40, 0, -1)]
    assert tree[:, 2] == pytest.approx(np.sqrt(2 * np.diff(costs)))


def test_dragging_the_line_moves_the_slider_and_stops_at_its_ends():
    widget = cl.widgets.TreeCutter(X)
    assert "between 18.59 and 40.06" in widget.picture.alt
    pointer(widget, "press", (100, 17), panel=1)
    assert widget.k.value == 3 and "162, 123, 57" in widget.picture.alt
    before = pixels(widget)
    pointer(widget, "drag", (100, 14), panel=1)
    assert widget.k.value == 3 and not np.array_equal(pixels(widget), before)
    for height, k in [(-5, 12), (99, 1)]:
        pointer(widget, "drag", (100, height), panel=1)
        assert widget.k.value == k


def test_the_slider_takes_over_from_a_dragged_line():
    widget = cl.widgets.TreeCutter(X)
    before = pixels(widget)
    pointer(widget, "press", (100, 17), panel=1)
    widget.k.value = 4
    assert "between 12.24 and 12.35" in widget.picture.alt
    widget.k.value = 2
    assert np.array_equal(pixels(widget), before)


def test_lowering_the_cut_recolors_part_of_one_cluster():
    tree = cl.agglomerative(X)
    looks = [np.take(_steady_looks(tree, k), cl.cut(tree, k)) for k in range(1, 13)]
    for before, after in zip(looks, looks[1:]):
        assert len(set(zip(before[before != after], after[before != after]))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_penguins_trees_in_any_order_of_rows(seed):
    rows = np.random.default_rng(seed).permutation(len(X))
    trees = {name: cl.agglomerative(X[rows], name) for name in ["single", *COMPACT]}
    trees["divisive"], kinds = cl.divisive(X[rows]), species.to_numpy()[rows]
    smallest = {name: np.bincount(cl.cut(tree, 3)).min() for name, tree in trees.items()}
    assert smallest == {"single": 1, "complete": 54, "average": 4, "ward": 57, "divisive": 69}
    assert adjusted_rand_score(kinds == "Gentoo", cl.cut(trees["ward"], 2)) == 1
    assert pd.crosstab(kinds, cl.cut(trees["ward"], 3)).max().sum() == len(X) - 11
    assert adjusted_rand_score(kinds, cl.cut(trees["average"], 4)) > 0.9
    assert np.bincount(cl.cut(trees["single"], 12)).max() > 200
    low = cl.cut(trees["single"], 30)
    assert sorted(np.bincount(low))[-4:] == [2, 53, 116, 143]
    assert adjusted_rand_score(kinds, low) > 0.8


def test_single_linkage_traces_the_moons_and_crosses_the_bridge():
    found = []
    for seed in range(40):
        moons, moon = cl.datasets.moons(200, rng=seed)
        rounds, group = cl.datasets.blobs([[0, 0], [8, 0]], 80, rng=seed)
        bridged = np.vstack([rounds, np.linspace([1, 0], [7, 0], 25)])
        assert adjusted_rand_score(moon, cl.cut(cl.agglomerative(moons, "single"), 2)) == 1
        assert np.bincount(cl.cut(cl.agglomerative(bridged, "single"), 2)).min() <= 5
        parts = cl.cut(cl.agglomerative(bridged, "single"), 15)
        assert np.bincount(parts[:80]).argmax() == np.bincount(parts[80:160]).argmax()
        for name in COMPACT:
            assert adjusted_rand_score(moon, cl.cut(cl.agglomerative(moons, name), 2)) < 0.9
            halves = cl.cut(cl.agglomerative(bridged, name), 2)[:160]
            found.append(adjusted_rand_score(group, halves) > 0.9)
    assert np.mean(found) > 0.95


def test_noise_has_long_branches_and_a_widest_gap_at_two_to_four():
    noises = [cl.datasets.uniform_noise(342, rng=seed) for seed in range(50)]
    heights = np.array([cl.agglomerative(noise)[:, 2] for noise in noises])
    assert (heights[:, -1] > 50 * np.median(heights, axis=1)).all()
    assert np.mean(np.diff(heights)[:, ::-1].argmax(axis=1) + 2 <= 4) > 0.9


def test_the_three_blocks_of_wines():
    chemistry, cultivar = cl.datasets.wine()
    wines = cl.standardize(chemistry)
    labels = cl.cut(cl.agglomerative(wines), 3)
    means = wines.groupby(labels).mean()
    assert adjusted_rand_score(cultivar, labels) > 0.75
    blocks = [
        {*means[["flavanoids", "hue"]].idxmin()},
        {*means[["proline", "alcohol"]].idxmax()},
        {*means[["alcohol", "color_intensity"]].idxmin()},
    ]
    assert sorted(map(list, blocks)) == [[0], [1], [2]]


def test_twice_the_scatter_often_joins_the_moons():
    samples = [cl.datasets.moons(200, noise=0.1, rng=seed) for seed in range(100)]
    found = [adjusted_rand_score(y, cl.cut(cl.agglomerative(x, "single"), 2)) for x, y in samples]
    assert 0.25 < np.mean(np.array(found) < 0.9) < 0.45


def by_lists(X, linkage, first=0, size=len):
    clusters, rows = [(i, [i]) for i in range(len(X))], []
    while len(clusters) > 1:
        P, Q = min(combinations(clusters, 2), key=lambda two: linkage(X[two[0][1]], X[two[1][1]]))
        merged = len(X) + len(rows) + first, P[1] + Q[1]
        clusters = [merged, *(c for c in clusters if c not in (P, Q))]
        rows.append((P[0], Q[0], linkage(X[P[1]], X[Q[1]]), size(merged[1])))
    return rows


def test_the_whole_tree_in_other_styles():
    assert accepts("build_tree", by_lists)
    assert agrees("build_tree", lambda X, linkage: hierarchy.linkage(X, linkage.__name__))
    assert "cluster numbers" in feedback("build_tree", lambda X, f: by_lists(X, f, first=1))
    assert "Its size" in feedback("build_tree", lambda X, f: by_lists(X, f, size=lambda _: 2))
    assert "itself" in feedback(
        "build_tree", lambda X, f: [[i, i, 0, 1] for i in range(len(X))][1:]
    )
    assert "course's own" in feedback("build_tree", lambda X, f: cl.agglomerative(X, f.__name__))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_addresses_group_by_time_in_any_order_of_rows(seed):
    _, vectors, addresses = cl.datasets.state_of_the_union()
    addresses = addresses[addresses.year >= 1946].sample(frac=1, random_state=seed)
    for name in COMPACT:
        tree = cl.agglomerative(vectors.loc[addresses.index], name)
        assert abs(adjusted_rand_score(addresses.party, cl.cut(tree, 2))) < 0.02
        assert np.ptp(addresses.year.groupby(cl.cut(tree, 2)).median()) > 30
    assert accepts("president_ari", adjusted_rand_score(addresses.president, cl.cut(tree, 14)))
    assert (
        np.bincount(cl.cut(cl.agglomerative(vectors.loc[addresses.index], "single"), 2)).min() == 1
    )
    early = (addresses.year <= 1963) | addresses.year.isin([1980, 1981])
    assert adjusted_rand_score(early, cl.cut(tree, 2)) == 1
    thirds = cl.cut(tree, 3)
    with_trump = addresses[thirds == thirds[addresses.year == 2018]]
    assert set(with_trump.president) == {"George Bush", "George W Bush", "Donald J Trump"}
