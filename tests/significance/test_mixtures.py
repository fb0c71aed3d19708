import numpy as np
import pytest
from scipy.stats import norm

import clusterlessons as cl


def test_the_statistic_for_two_far_groups_by_hand():
    X, groups = cl.datasets.blobs([[0], [30]], rng=0)

    def log_likelihood(x):
        return norm.logpdf(x, x.mean(), x.std()).sum()

    two = sum(log_likelihood(X[groups == group]) for group in (0, 1)) + len(X) * np.log(0.5)
    test = cl.mixture_lr_test(X, 1, n_resamples=19, rng=0)
    assert test.statistic == pytest.approx(2 * (two - log_likelihood(X)), rel=1e-4)
    assert test.pvalue == 0.05 and len(set(test.null_distribution)) == 19


def test_a_group_inside_another():
    for seed in range(12):
        X = np.random.default_rng(seed).normal(0, np.repeat([[0.5], [2.5]], 150, axis=0), (300, 2))
        assert cl.mixture_lr_test(X, 1, n_resamples=1, rng=seed).statistic > 200


@pytest.mark.slow
def test_the_true_k_is_seldom_rejected():
    tables = [cl.datasets.gaussian_groups(2, rng=seed)[0] for seed in range(6)]
    assert np.mean([cl.mixture_lr_test(X, 2, n_resamples=9, rng=0).pvalue for X in tables]) > 0.25


def test_units_and_constant_columns_change_nothing():
    X = cl.datasets.gaussian_groups(2, rng=0)[0]
    other = np.column_stack([X * [1e-6, 1e3], np.full(len(X), 0.1)])
    first, second = (cl.mixture_lr_test(data, 2, n_resamples=3, rng=0) for data in (X, other))
    assert first.statistic == pytest.approx(second.statistic)
    assert first.null_distribution == pytest.approx(second.null_distribution)


def test_too_few_rows():
    with pytest.raises(ValueError, match="transposed"):
        cl.mixture_lr_test(np.eye(5, 30), 1)
    with pytest.raises(ValueError, match="2 distinct rows"):
        cl.mixture_lr_test([[1], [1], [1], [5], [5]], 2)


@pytest.mark.slow
def test_no_null_fit_stalls_on_a_group_inside_another():
    # A fit that misses the core loses hundreds in log-likelihood, which the next k then "gains".
    X = cl.datasets.core_and_halo(rng=0)[0]
    assert cl.mixture_lr_test(X, 2, rng=0).null_distribution.max() < 50


def strips(rng):
    return rng.normal([[0, 0], [0, 3]] * 100, [10, 0.3]) @ [[1, 1], [-1, 1]]


@pytest.mark.parametrize("seed", range(8))
def test_slanted_strips_are_found_from_any_seed(seed):
    rng = np.random.default_rng(seed)
    X = strips(rng)
    among_noise = np.column_stack([X, rng.normal(size=(200, 2))]) @ rng.normal(size=(4, 4))
    for table in (X, among_noise):
        assert cl.mixture_lr_test(table, 1, n_resamples=1, rng=seed).statistic > 300


TIED = {
    "ratings": lambda r: r.normal(3, 1, (150, 2)).round().clip(1, 5),
    "a ceiling": lambda r: r.normal(4.3, 1, (150, 2)).round().clip(1, 5),
    "a floor under a fine scale": lambda r: r.normal(0.7, 1, (150, 2)).clip(0),
    "a flag": lambda r: np.column_stack([r.random(150) < 0.3, r.normal(size=150)]),
}


@pytest.mark.parametrize("kind", TIED)
def test_repeated_values_are_no_component(kind):
    # A collapsed component gains several hundred; chance gives about 10.
    tables = [TIED[kind](np.random.default_rng(seed)) for seed in range(3)]
    assert max(cl.mixture_lr_test(X, 1, n_resamples=1, rng=0).statistic for X in tables) < 30


def test_ratings_are_rejected_only_if_they_hold_groups():
    rng = np.random.default_rng(0)
    one = TIED["ratings"](rng)
    two = rng.normal([[2, 2], [4, 4]] * 75, 0.6).round().clip(1, 5)
    assert cl.mixture_lr_test(one, 1, n_resamples=19, rng=0).pvalue > 0.05
    assert cl.mixture_lr_test(two, 1, n_resamples=19, rng=0).pvalue == 0.05
