"""Lesson 06: wrong and right answers, the widget, and the conclusions under other seeds."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import adjusted_rand_score
from support import accepts, feedback, pixels

import clusterlessons as cl

SEEDS = range(20, 30)


def scree(A):
    return np.linalg.svd(A @ A.T, compute_uv=False)


def gamma(values, mean, sd):
    return stats.gamma(a=mean**2 / sd**2, scale=sd**2 / mean).logpdf(values)


def counted(stays, n, d):
    return np.histogram2d(*stays.T, bins=[np.arange(n + 1), np.arange(d + 1)])[0]


def beta(values, mean, sd):
    a = mean**2 * (1 - mean) / sd**2 - mean
    return stats.beta(a, a / mean - a).logpdf(values) if a > 0 else [-np.inf for _ in values]


def campaign(stays, labels, later, n_travelers, n_hotels):
    labeled = list(zip(stays, labels))
    offers = {(a[0], b[1]) for a, i in labeled for b, j in labeled if i == j}
    by_chance = [(a[0], b[1]) in offers for a in later for b in later]
    return [np.mean([tuple(stay) in offers for stay in later]), np.mean(by_chance)]


def splitter(lost=2, power=0.5, pick=np.argmax, offset=1):
    def likeliest_split(values):
        n, scores = len(values), []
        for k in range(1, n):
            means = np.repeat([values[:k].mean(), values[k:].mean()], [k, n - k])
            sd = (((values - means) ** 2).sum() / (n - lost)) ** power
            scores.append(stats.norm.logpdf(values, means, sd).sum())
        return pick(scores) + offset, scores[pick(scores)]

    return likeliest_split


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("stay_matrix", counted, "counted the stays"),
        ("likeliest_split", lambda v: splitter()(v)[0], "Return 2 things"),
        ("likeliest_split", lambda v: (splitter()(v)[0], 0), "Your k is right"),
        ("likeliest_split", lambda v: cl.zhu_ghodsi(v).k, "course's own zhu_ghodsi"),
        ("campaign_check", lambda *case: cl.datasets.hotel_campaign(*case[:3]), "course's own"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("stay_matrix", lambda *case: (counted(*case) > 0).tolist())
    assert accepts("likeliest_split", lambda values: list(splitter()(values)))
    assert accepts("hit_rate", lambda offers, stays: offers[*stays.T].mean())
    assert accepts("gamma_log_density", gamma)
    assert accepts("beta_log_density", beta)
    assert accepts("campaign_check", campaign)


def test_a_campaign_needs_pairs():
    with pytest.raises(ValueError, match="two columns"):
        cl.datasets.hotel_campaign([[0, 1]], [0], np.eye(3))


def test_the_beta_cuts_where_the_gamma_does():
    values = scree(cl.datasets.hotels(rng=0).matrix)
    positive = values[values > 1e-8]
    assert cl.zhu_ghodsi(positive / positive.sum(), model=beta).k == 22


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_patients_segments_predict_no_better_than_those_of_shuffled_columns(seed):
    survey = cl.datasets.health_survey().filter(regex="^(age|height|weight|systolic)").dropna()
    X, y = cl.standardize(survey.iloc[:, :3]).to_numpy(), survey.iloc[:, 3].to_numpy()

    def removed(labels):
        guesses = pd.Series(y[::2]).groupby(labels[::2]).mean()[labels[1::2]]
        return 1 - np.mean((y[1::2] - guesses) ** 2) / np.mean((y[1::2] - y[::2].mean()) ** 2)

    tables = [X[::2], *(cl.shuffle_columns(X[::2], 100 * seed + j) for j in range(20))]
    real, *shuffled = (removed(cl.assign(X, cl.kmeans(t, 4, rng=seed).centers)) for t in tables)
    by_age = removed(pd.qcut(X[:, 0], 4, labels=False))
    assert accepts("pressure_share", real) and min(shuffled) < real < max(shuffled) < by_age


def test_the_singular_values_worked_by_hand():
    A = np.repeat([[1, 1, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1]], [3, 2, 4], axis=0)
    assert scree(A)[:4] == pytest.approx([12, 6, 2, 0], abs=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_rule_finds_planted_groups_and_about_two_dozen_in_noise(seed):
    assert cl.zhu_ghodsi(scree(cl.datasets.binary_groups(d=100, rng=seed)[0])).k == 4
    values = scree(cl.datasets.hotels(rng=seed).matrix)
    flips = np.random.default_rng(seed).random((100, 100)) < 0.049
    assert 17 <= cl.zhu_ghodsi(values).k <= 28
    assert 17 <= cl.zhu_ghodsi(values[values > 1e-8], model=gamma).k <= 28
    assert 17 <= cl.zhu_ghodsi(scree(1.0 * flips)).k <= 28


@pytest.mark.parametrize("seed", SEEDS)
def test_the_split_is_two_means_on_the_singular_values(seed):
    values = scree(cl.datasets.hotels(rng=seed).matrix)
    costs = [cl.wcss(values[:, None], np.arange(100) < k) for k in range(1, 100)]
    assert cl.zhu_ghodsi(values).k == np.argmin(costs) + 1


@pytest.mark.parametrize("seed", SEEDS)
def test_new_ids_give_unrelated_segments_that_score_like_a_square(seed):
    stays, rng = cl.datasets.hotels(rng=seed).stays.to_numpy(), np.random.default_rng(seed)
    renumbered = np.column_stack([rng.permutation(100)[ids] for ids in stays.T])
    versions = [stays, renumbered, rng.random(stays.shape)]
    found = [cl.kmeans(X, 24, rng=rng).labels for X in versions]
    assert abs(adjusted_rand_score(*found[:2])) < 0.05
    assert all(0.34 < cl.silhouette(X, labels).mean() < 0.41 for X, labels in zip(versions, found))
    assert all(
        0.95 < 1 - cl.wcss(X, labels) / (len(X) * X.var(0).sum()) < 0.975
        for X, labels in zip(versions, found)
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_staircase_is_gone_in_a_year(seed):
    A, later = (cl.datasets.hotels(rng=seed + ahead).matrix for ahead in (0, 100))
    fit = cl.kmeans(A, 24, algorithm="hartigan", rng=seed)
    steps = fit.labels[:, None] == fit.centers.argmax(axis=0)
    assert A[steps].mean() > 4 * A.mean()
    assert later[steps].mean() < 2 * later.mean()


def reports(widget, preference, ids):
    """k, and the percentage of stays caught by the offers and by chance, in each year."""
    rows = []
    for year in range(11):
        with widget.changing():
            widget.preference.value, widget.ids.value, widget.year.value = preference, ids, year
        rows.append([int(n) for n in re.findall(r"\d+", widget.picture.alt)])
    return pd.DataFrame(rows, columns=["k", "caught", "chance"])


@pytest.mark.slow
def test_the_offers_beat_chance_only_when_ids_mean_something():
    widget = cl.widgets.SegmentFinder()
    none, half, full = (reports(widget, p, "as issued") for p in (0, 0.5, 1))
    assert all(abs((each.caught - each.chance).mean()) < 3 for each in (none, half, full))
    assert abs(half.k.median() - none.k.median()) <= 2 and (full.k == 4).mean() > 0.7
    by_taste = reports(widget, 1, "sorted by taste")
    assert by_taste.k.equals(full.k) and by_taste.chance.max() < 30 < 85 < by_taste.caught.min()


def test_shuffling_the_ids_changes_the_map_and_not_the_scree():
    widget = cl.widgets.SegmentFinder()
    before = pixels(widget)
    widget.ids.value = "shuffled"
    changed = (pixels(widget) != before).any(axis=(0, 2))
    assert not changed[:400].any() and changed[500:].any()
