"""Case study 20: answers in other styles, and the conclusions under other seeds."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm, rankdata
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from support import accepts, feedback

import clusterlessons as cl

spending, customers = cl.datasets.wholesale()
amounts = spending.to_numpy(float)
scaled, logs = cl.standardize(amounts), np.log(amounts)
other_seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def log_normal(amounts, rng):
    return np.exp(cl.single_gaussian(np.log(amounts), rng))


def same_tails(amounts, rng):
    """The real values of each column, in the order of one Gaussian group's."""
    drawn = cl.single_gaussian(norm.ppf(rankdata(amounts, axis=0) / (len(amounts) + 1)), rng)
    return np.take_along_axis(np.sort(amounts, axis=0), drawn.argsort(0).argsort(0), axis=0)


def border_counts(X, labels):
    to_a, to_b = (((X - X[labels == j].mean(axis=0)) ** 2).sum(axis=1) for j in (0, 1))
    length = ((X[labels == 0].mean(axis=0) - X[labels == 1].mean(axis=0)) ** 2).sum()
    return np.histogram((to_a - to_b) / (2 * length) + 0.5, np.arange(-1, 8) / 6)[0] @ WINDOWS


WINDOWS = np.eye(4)[[0, 0, 3, 1, 1, 3, 2, 2], :3]  # the sixths of the line that each one holds


def guess_error(X, y, k, rng, cluster_all=False):
    errors = []
    for train, test in PredefinedSplit(np.arange(len(X)) % 5).split():
        centers = cl.kmeans(X if cluster_all else X[train], k, rng=rng).centers
        means = pd.Series(y[train]).groupby(cl.assign(X[train], centers)).mean()
        errors.append(np.mean(abs(means.reindex(cl.assign(X[test], centers)).values - y[test])))
    return np.mean(errors)


def test_answers_in_other_styles_are_accepted():
    def by_cholesky(amounts, rng):
        table = np.log(pd.DataFrame(amounts))
        noise = rng.standard_normal(amounts.shape) @ np.linalg.cholesky(table.cov()).T
        return np.exp(pd.DataFrame(noise) + table.mean())

    assert accepts("one_kind_of_customer", log_normal)
    assert accepts("one_kind_of_customer", by_cholesky)
    assert accepts("border_counts", border_counts)
    assert accepts("guess_error", guess_error)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda X, rng: cl.single_gaussian(X, rng), "not positive"),
        (lambda X, rng: rng.lognormal(np.log(X).mean(0), np.log(X).std(0), X.shape), "correlat"),
        (lambda X, rng: rng.choice(X, len(X)), "keeps any groups"),
    ],
)
def test_wrong_null_models_are_told_why(answer, message):
    assert message in feedback("one_kind_of_customer", answer)


def test_segments_made_with_the_held_out_rows_are_refused():
    leaky = feedback("guess_error", lambda X, y, k, rng: guess_error(X, y, k, rng, True))
    assert "500" in leaky


@other_seeds
def test_the_slide_beats_a_gaussian_but_no_skewed_group(seed):
    def score(amounts):
        X = cl.standardize(amounts)
        return cl.silhouette(X, cl.kmeans(X, 2, rng=seed).labels).mean()

    sweep = cl.sweep_k(scaled, range(2, 9), rng=seed)["silhouette"]
    assert sweep.idxmax() == 2 and accepts("slide_silhouette", sweep.max())
    gaussian, skewed, matched = (
        cl.randomization_test(amounts, score, null, n_resamples=39, rng=seed)
        for null in (cl.single_gaussian, log_normal, same_tails)
    )
    assert gaussian.pvalue < 0.05 and skewed.pvalue > 0.5
    assert skewed.null_mean == pytest.approx(0.7, abs=0.06)
    assert matched.null_mean > 0.5  # so the log-normal's longer tails do not make the result


@other_seeds
@pytest.mark.slow
def test_logarithms_find_the_channel_and_neither_scale_has_a_gap(seed):
    usual, by_logs = (cl.kmeans(X, 2, rng=seed).labels for X in (scaled, logs))
    assert np.bincount(usual).min() < 60
    assert cl.silhouette(logs, by_logs).mean() == pytest.approx(0.3, abs=0.005)
    assert adjusted_rand_score(customers["channel"], usual) == pytest.approx(0.2, abs=0.05)
    assert abs(adjusted_rand_score(customers["region"], by_logs)) < 0.02
    for X, labels in [(scaled, usual), (logs, by_logs)]:
        start, middle, end = border_counts(X, labels)
        assert middle >= min(start, end)
        assert not cl.valley_test(X, rng=seed).separated
    for labels in (
        by_logs,
        KMeans(2, n_init=10, random_state=seed).fit_predict(logs / logs.std(0)),
    ):
        assert accepts("log_segments", labels)
        assert accepts("channel_agreement", adjusted_rand_score(customers["channel"], labels))


@other_seeds
def test_segments_help_but_the_channel_beats_two_and_regression_beats_all(seed):
    rng, split = np.random.default_rng(seed), PredefinedSplit(np.arange(440) % 5)
    is_shop = (customers[["channel"]] == "retail").to_numpy(float)

    def factor(error):
        return np.exp(np.mean([error(np.delete(logs, j, axis=1), logs[:, j]) for j in range(6)]))

    by_k = {k: factor(lambda X, y, k=k: guess_error(X, y, k, rng)) for k in (1, 2, 8, 32)}
    channel = factor(lambda X, y: guess_error(is_shop, y, 2, rng))
    line = factor(
        lambda X, y: abs(cross_val_predict(LinearRegression(), X, y, cv=split) - y).mean()
    )
    assert by_k[1] > by_k[2] > channel > by_k[8] > by_k[32] > line
    assert accepts("eight_segment_factor", by_k[8])
