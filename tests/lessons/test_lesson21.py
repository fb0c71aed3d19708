"""Case study 21: wrong and right answers, and the conclusions under other seeds."""

import numpy as np
import pytest
from scipy import stats
from sklearn.decomposition import PCA
from support import accepts, feedback

import clusterlessons as cl

TABLE, CELLS = cl.datasets.blood_cells()
COUNTS, SIZES = TABLE.to_numpy(), CELLS["total counts"].to_numpy() / 10_000
RATES = COUNTS / SIZES[:, None]
BONFERRONI = 0.05 / 765
other_seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def coins(counts, rng):
    tails = np.array([rng.binomial(row, 0.5) for row in counts])
    return [counts - tails, tails]


def analysis(split=coins, cluster_on=np.log1p, test_on=lambda rates, sizes: rates, **options):
    def tests(counts, sizes, rng):
        first, second = ((part.T / sizes).T for part in split(counts, rng))
        labels = cl.kmeans(cluster_on(first), 2, rng=rng).labels
        parts = sorted((test_on(second, sizes)[labels == j] for j in (0, 1)), key=len)
        return tuple(stats.ttest_ind(*parts, **options))

    return tests


def twice(counts, rng):
    return rng.binomial(counts, 0.5), rng.binomial(counts, 0.5)


def flagged(rates, labels):
    return np.sum(stats.ttest_ind(rates[labels == 0], rates[labels == 1]).pvalue <= 0.05)


def components(n):
    return PCA(n, svd_solver="full").fit_transform(np.log1p(RATES))


def cut(rates, k, rng):
    return cl.kmeans(np.log1p(rates), k, rng=rng)


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("split_counts", twice, "only once"),
        ("split_counts", lambda c, r: (c / 2, c / 2), "whole number"),
        ("split_counts", lambda c, r: (c // 2, c - c // 2), "[0, 0, 1, 0, 0]"),
        ("split_counts", lambda c, r: (h := c * r.integers(2, size=c.shape), c - h), "fair coin"),
        ("split_tests", analysis(lambda c, r: (c, c)), "Split once"),
        ("split_tests", analysis(twice), "Split once"),
        ("split_tests", analysis(lambda c, r: (coins(c, r)[0], c)), "Split once"),
        ("split_tests", analysis(test_on=lambda rates, _: np.log1p(rates)), "Test the rates"),
        ("split_tests", analysis(test_on=lambda rates, s: rates * s[:, None]), "Test the rates"),
        ("split_tests", analysis(cluster_on=np.asarray), "log(1 + rate)"),
        ("split_tests", analysis(test_on=lambda rates, _: -rates), "smaller cluster first"),
        ("subtype_genes", ["FTL", "AIF1", "LST1", "FCGR3A", "CTSS"], "not clearly"),
        ("subtype_genes", ["CD3D"] * 5, "five different"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("split_counts", coins)
    assert accepts("split_tests", analysis())
    assert accepts("cell_labels", cl.kmeans(components(20), 4, rng=1).labels)


@other_seeds
@pytest.mark.slow
def test_only_count_splitting_is_fair_to_clones(seed):
    rng = np.random.default_rng(seed)
    clones = rng.poisson(SIZES[:, None] * RATES.mean(axis=0))
    rates = clones / SIZES[:, None]
    halves = [np.split(rng.permutation(rates), 2) for _ in range(10)]
    held_out = [flagged(b, cl.assign(np.log1p(b), cut(a, 2, rng).centers)) for a, b in halves]
    assert accepts("clone_alarms", flagged(rates, cut(rates, 2, rng).labels))
    assert accepts("held_out_alarms", np.mean(held_out))
    assert 0.04 < np.mean([analysis()(clones, SIZES, rng)[1] <= 0.05 for _ in range(5)]) < 0.06


def test_strong_overdispersion_brings_false_alarms_back():
    rng = np.random.default_rng(1)
    counts = rng.poisson(rng.exponential(RATES.mean(axis=0), RATES.shape) * SIZES[:, None])
    assert np.mean([analysis()(counts, SIZES, rng)[1] <= 0.05 for _ in range(5)]) > 0.06


@other_seeds
def test_the_monocytes_differ_in_genes_of_t_and_nk_cells(seed):
    rng = np.random.default_rng(seed)
    labels = cut(RATES, 4, rng).labels
    assert accepts("cell_labels", labels)
    monocytes, killers = (
        labels == np.bincount(labels[CELLS["inferred type"] == kind]).argmax()
        for kind in ("CD14+ Monocyte", "CD56+ NK")
    )
    rates, counts, sizes = RATES[monocytes], COUNTS[monocytes], SIZES[monocytes]
    assert accepts("subtype_count", flagged(rates, cut(rates, 2, rng).labels))
    t, p = analysis()(counts, sizes, rng)
    shuffled = analysis()(cl.shuffle_columns(counts, rng), np.ones(len(counts)), rng)[1]
    assert np.sum(shuffled <= BONFERRONI) <= 1 and 15 <= np.sum(p <= BONFERRONI) <= 35
    best = np.argsort(-t)[:5]
    assert accepts("subtype_genes", TABLE.columns[best])
    assert (RATES[killers].mean(axis=0) > 2 * rates.mean(axis=0))[best].all()


def test_the_map_has_a_gap():
    assert cl.valley_test(components(2), rng=1).separated
