import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.datasets import make_moons
from sklearn.mixture import GaussianMixture

import clusterlessons as cl
from clusterlessons.datasets.one_group import one_group_shapes, single_group
from clusterlessons.significance.bends import thinness, way_around
from clusterlessons.significance.moats import islands
from clusterlessons.significance.pieces import fit_pieces
from clusterlessons.significance.separation import MAX_ROWS
from clusterlessons.significance.ties import undo_rounding, without_copies
from clusterlessons.significance.valleys import (
    spanning_edges,
    tube_positions,
    unavoidable_valley,
    valley_counts,
    valley_z,
    windows,
)


@pytest.mark.parametrize("shape", one_group_shapes())
def test_one_group_is_not_separated(shape):
    assert not cl.valley_test(single_group(shape, 400, 2, rng=0), rng=1).separated


@pytest.mark.parametrize("name", ["penguins", "iris"])
def test_real_groups_are_separated(name):
    assert cl.valley_test(getattr(cl.datasets, name)()[0], rng=0).separated


def test_one_telling_column_among_noise_is_found_alone():
    X = np.random.default_rng(0).normal(size=(300, 10))
    X[::2, 4] += 6
    result = cl.valley_test(X, rng=0)
    assert result.separated and result.score == result.column_score > result.joint_score


def test_two_humps_in_one_rounded_column():
    assert cl.valley_test(
        np.random.default_rng(0).normal([[0], [6]] * 150).round(), rng=0
    ).separated


def test_flags_and_codes_make_no_valley():
    rng = np.random.default_rng(0)
    flag, code = rng.integers(2, size=600), rng.choice([1, 2, 4], 600)
    X = np.column_stack([flag, flag, 1 - flag, code, rng.normal(size=600), np.ones(600)])
    assert not cl.valley_test(X, rng=0).separated


@pytest.mark.parametrize(
    "X", [[[1.0]], np.ones((100, 2)), cl.datasets.blobs([[0, 0], [50, 0]], 24, rng=0)[0]]
)
def test_too_few_rows(X):
    result = cl.valley_test(X, rng=0)
    assert not result.separated and np.isnan(result.score)
    assert "too few rows to tell" in repr(result)


def test_a_seed_fixes_the_score_and_units_do_not_matter():
    X = single_group("gaussian", 100, rng=0)
    before = X.copy()
    assert cl.valley_test(X, rng=3) == cl.valley_test(X, rng=3)
    assert cl.valley_test(X * [1024, 1], rng=3) == cl.valley_test(X, rng=3)
    assert np.array_equal(X, before)


def test_a_large_table_is_sampled():
    assert cl.valley_test(single_group("gaussian", 9000, 1, rng=0), rng=0).n_rows == MAX_ROWS


def test_a_sample_in_which_nothing_varies():
    assert not cl.valley_test(np.eye(400_000, 1), rng=0).separated


def test_gaps_are_refused():
    with pytest.raises(ValueError, match="missing value"):
        cl.valley_test([[1, np.nan]] * 60)


def test_the_steps_by_hand():
    t = tube_positions([[0], [1], [5], [9], [10], [11]], [[0], [10]])
    assert t == pytest.approx([0, 0.1, 0.5, 0.9, 1, 1.1])
    assert valley_counts(t) == (2, 1, 3)
    assert valley_z(2, 1, 3) == pytest.approx(1 / 3**0.5)
    assert valley_z(0, 0, 9) == 0


def test_a_third_cluster_in_between_fills_the_tube():
    X, _ = cl.datasets.blobs([[0], [10], [20]], 30, sd=0.1, rng=0)
    assert valley_counts(tube_positions(X, [[0], [10], [20]], (0, 2))) == (30, 30, 30)


@pytest.mark.parametrize("edge", [(0, 0), (0, 5), 1, (0, 1, 1)])
def test_a_bad_edge_is_refused(edge):
    with pytest.raises(ValueError, match="edge must number"):
        tube_positions([[0], [1]], [[0], [1]], edge)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.integers(-5, 5), min_size=2, max_size=8), st.sampled_from([1e-12, 1, 1e12]))
def test_a_spanning_tree_on_a_line_is_as_long_as_the_range(places, unit):
    edges = spanning_edges(unit * np.reshape(places, (-1, 1)))
    assert len(edges) == len(places) - 1
    assert sum(abs(places[a] - places[b]) for a, b in edges) == np.ptp(places)


@pytest.mark.parametrize("d", [1, 2, 6])
def test_copies_count_once_but_chance_ties_stay(d):
    assert len(without_copies(np.tile(single_group("gaussian", 80, d, rng=0), (3, 1)))) == 80
    assert len(without_copies(single_group("poisson", 2000, min(d, 3), rng=0))) == 2000


def test_unrounded_values_stay_where_they_are():
    X = single_group("gaussian", 50, rng=0)
    assert np.array_equal(undo_rounding(X, rng=0), X)


@pytest.mark.parametrize("k", [2, 3, 9])
def test_the_unavoidable_valley_is_the_last_merge_of_single_linkage(k):
    depths = np.random.default_rng(k).random(k * (k - 1) // 2)
    a, b = unavoidable_valley(squareform(depths) - 5)
    assert squareform(depths)[a, b] == linkage(depths, "single")[-1, 2]


@pytest.mark.parametrize("depths", [[[0]], [[0, 1], [2, 0]], [1, 2], [[0, np.nan], [np.nan, 0]]])
def test_bad_depths_are_refused(depths):
    with pytest.raises(ValueError, match="square table"):
        unavoidable_valley(depths)


def test_pieces_agree_with_scikit_learn_s_mixture():
    X = np.random.default_rng(0).normal([[0, 0], [6, 1]] * 500, [[1, 2], [0.5, 1]] * 500)
    ours = fit_pieces(X, 2, np.random.default_rng(0)).log_density(X) - np.log(2 * np.pi)
    theirs = GaussianMixture(2, random_state=0).fit(X).score_samples(X)
    assert np.abs(ours - theirs).mean() < 0.01


def test_a_moat_parts_two_moons_and_not_one():
    X, truth = cl.datasets.moons(400, rng=0)
    assert len(set(zip(islands(X), truth))) == 2 == len(set(islands(X)))
    assert cl.valley_test(X, rng=0).moat_score > 1 > cl.valley_test(X[truth == 0], rng=0).score


@pytest.mark.parametrize(("shape", "d"), [("ring", 10), ("wave", 3)])
def test_many_rows_do_not_turn_a_curve_s_shadow_into_a_valley(shape, d):
    assert not cl.valley_test(single_group(shape, 2000, d, rng=0), rng=0).separated


def test_thinness_is_the_entropy_below_a_gaussian_s():
    """A square has the entropy log 12 at variance 1, and a Gaussian log 2 pi e."""
    rng = np.random.default_rng(0)
    squares = [thinness(rng.random((400, 2)) @ [[1, 5], [0, 2]]) for _ in range(20)]
    assert np.mean(squares) == pytest.approx(np.log(2 * np.pi * np.e / 12), abs=0.1)
    assert (
        thinness(single_group("ring", 200, 8, rng=0)) > 1 > 2 * thinness(rng.normal(size=(200, 8)))
    )


def test_the_bend_of_a_u_is_a_way_around_and_a_slanted_gap_has_none():
    rng = np.random.default_rng(0)
    angles = rng.uniform(0, np.pi, 80)
    arms = np.column_stack([np.arange(200) % 2, rng.uniform(0, 2, 200)])
    U = np.vstack([arms, np.column_stack([1 + np.cos(angles), -np.sin(angles)]) / 2])
    U += rng.normal(0, 0.03, U.shape)
    two = rng.normal([[0, 0], [1, 0]] * 300, [0.3, 1]) @ [[1, 3], [0, 1]]
    assert way_around(U, U[:, 0], windows(U[:, 0])) > 5
    assert way_around(two, two[:, 0], windows(two[:, 0])) < 1.1


@pytest.mark.parametrize("seed", range(3))
def test_shallow_valleys_in_real_tables_are_found_with_any_seed(seed):
    durations = cl.datasets.gamma_ray_bursts()[["T90 (s)"]].dropna()
    assert cl.valley_test(durations, rng=seed).separated
    assert cl.valley_test(cl.datasets.wine()[0], rng=seed).separated


@pytest.mark.parametrize("seed", range(3))
def test_noisy_moons_that_leave_no_moat_are_separated(seed):
    assert cl.valley_test(make_moons(400, noise=0.1, random_state=seed)[0], rng=seed).separated
