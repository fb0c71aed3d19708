"""Lesson 11: wrong and right answers, the widget, and the conclusions under other seeds."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.preprocessing import minmax_scale, robust_scale
from support import accepts, agrees, feedback

import clusterlessons as cl

every_seed = pytest.mark.parametrize("seed", range(5))
RULES = (cl.standardize, minmax_scale, robust_scale)


def step(metric, summary):
    def iteration(X, centers):
        labels = cdist(X, centers, metric).argmin(1)
        return [summary(X[labels == j]) for j in range(len(centers))]

    return iteration


def medians(rows):
    return np.median(rows, 0)


def cost(distances, rows):
    return distances[:, rows].min(1).sum()


def swaps(distances, medoids):
    others = [row for row in range(len(distances)) if row not in medoids]
    return [[*(m for m in medoids if m != out), row] for out in medoids for row in others]


def best_swap(distances, medoids):
    return min([*swaps(distances, medoids)[::-1], medoids], key=lambda r: cost(distances, r))


def first_swap(distances, medoids):
    now = cost(distances, medoids)
    return next((r for r in swaps(distances, medoids) if cost(distances, r) < now), medoids)


def forced_swap(distances, medoids):
    return min(swaps(distances, medoids), key=lambda rows: cost(distances, rows))


def build(distances, k):
    medoids = []
    for _ in range(k):
        so_far = distances[:, medoids].min(1, initial=np.inf)
        medoids.append(np.minimum(distances, so_far).sum(1).argmin())
    return medoids


def pam_from(start, swaps=6):
    def pam(distances, k):
        medoids = start(distances, k)
        for _ in range(swaps):
            medoids = best_swap(distances, medoids)
        return np.sort(medoids), list(distances[np.sort(medoids)].argmin(0))

    return pam


def gower_by_pairs(X, is_category):
    ranges = np.nanmax(X, 0) - np.nanmin(X, 0)

    def between(x, y):
        cells = [cell for cell in zip(x, y, is_category, ranges) if not np.isnan(cell[0] + cell[1])]
        return np.mean([a != b if category else abs(a - b) / r for a, b, category, r in cells])

    return [[between(x, y) for y in X] for x in X]


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("swap_medoid", lambda d, m: m, "no swap"),
        ("swap_medoid", first_swap, "another helps more"),
        ("swap_medoid", forced_swap, "does not lower"),
        ("swap_medoid", lambda d, m: best_swap(d**2, m), "squared distances"),
        ("swap_medoid", lambda d, m: best_swap(d, best_swap(d, m)), "more than one swap"),
        ("swap_medoid", lambda d, m: cost(d, best_swap(d, m)), "Return a list"),
        ("pam", pam_from(build, swaps=0), "before any swap"),
        ("pam", pam_from(build, swaps=1), "Go on until no swap helps"),
        ("pam", pam_from(lambda d, k: list(range(k))), "PAM starts from"),
        ("pam", lambda d, k: pam_from(build)(d, k)[::-1], "and then the labels"),
        ("pam", lambda d, k: (m := build(d, k), np.take(m, d[m].argmin(0))), "are row numbers"),
        ("count_mismatches", cl.mismatches, "course's own"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert agrees("scale_robustly", lambda X: robust_scale(X).tolist())
    assert accepts("kmedians_step", step("cityblock", medians))
    assert accepts("swap_medoid", best_swap)
    assert accepts("swap_medoid", lambda d, m: np.array(best_swap(d, m))[::-1])
    assert accepts("pam", pam_from(build))
    assert accepts("gower", gower_by_pairs)
    assert accepts("count_mismatches", lambda X, C: [[sum(x != c) for c in C] for x in X])


@pytest.mark.parametrize(
    ("strays", "method", "weight"),
    [(1, "k-means", 14), (1, "k-medians", 58), (5, "k-means", 9), (5, "k-medians", 16)],
)
@pytest.mark.slow
def test_the_weight_at_which_strays_take_a_center(strays, method, weight):
    widget = cl.widgets.StrayParcel(cl.datasets.parcels(rng=0)[0])
    widget.count.value, widget.weight.value = strays, weight - 1
    assert f"{method} keeps" in widget.caption.value
    widget.weight.value = weight
    assert f"{method} spends" in widget.caption.value


def test_the_stray_drags_the_mean_and_not_the_median():
    widget = cl.widgets.StrayParcel(cl.datasets.parcels(rng=0)[0])

    def centers(weight):
        widget.weight.value = weight
        found = re.findall(r"the stray in a cluster centered at (\S+) kg", widget.caption.value)
        return np.array(found, dtype=float)

    assert centers(13) - centers(6) == pytest.approx([7 / 31, 0], abs=0.01)


@every_seed
def test_five_purposes_give_five_answers(seed):
    parcels, _ = cl.datasets.parcels(rng=seed)
    scales = [[100, 10], [np.inf, 1], [10, np.inf], [10, 1], [0.1, 0.01]]
    *few, many = (1 + (cl.agglomerative(parcels / s, "single")[:, 2] > 1).sum() for s in scales)
    assert few == [1, 2, 3, 4]
    assert many > 110


@every_seed
def test_any_rule_mends_clean_data_and_only_robust_scaling_survives_the_outlier(seed):
    parcels, kind = cl.datasets.parcels(rng=seed)
    mistyped = np.vstack([parcels, [70, 2000]])
    assert ari(kind, cl.kmeans(parcels, 4, rng=seed).labels) < 0.72
    assert all(ari(kind, cl.kmeans(rule(parcels), 4, rng=seed).labels) == 1 for rule in RULES)
    *spoiled, robust = (ari(kind, cl.kmeans(r(mistyped), 5, rng=seed).labels[:-1]) for r in RULES)
    assert max(spoiled) < 0.72 < 0.97 < robust
    assert np.bincount(cl.kmedians(robust_scale(mistyped), 4, rng=seed).labels).min() == 1


@every_seed
def test_any_rule_lifts_the_wines_and_none_the_irises(seed):
    wines, cultivar = cl.datasets.wine()
    assert ari(cultivar, cl.kmeans(wines, 3, rng=seed).labels) < 0.4
    assert all(ari(cultivar, cl.kmeans(r(wines), 3, rng=seed).labels) > 0.8 for r in RULES)
    irises, species = cl.datasets.iris()
    raw, *scaled = (
        ari(species, cl.kmeans(r(irises), 3, rng=seed).labels) for r in (np.array, *RULES)
    )
    assert max(scaled) < raw and scaled[0] < raw - 0.1


@every_seed
def test_medoids_or_new_columns_find_the_night_shift(seed):
    def round_the_clock(x, y):
        return 12 - abs(12 - abs(x[0] - y[0]))

    hours, shift = cl.datasets.arrival_hours(rng=seed)
    assert ari(shift, cl.kmeans(hours, 2, rng=seed).labels) < 0.5
    assert ari(shift, cl.kmedoids(hours, 2, metric=round_the_clock, rng=seed).labels) == 1
    circle = np.hstack([np.sin(hours * np.pi / 12), np.cos(hours * np.pi / 12)])
    assert ari(shift, cl.kmeans(circle, 2, rng=seed).labels) == 1


@every_seed
def test_the_two_blocs(seed):
    votes, party = cl.datasets.house_votes()
    fit = cl.kmodes(votes.fillna("?"), 2, rng=seed)
    one_hot = cl.kmeans(pd.get_dummies(votes.fillna("?"), dtype=float), 2, rng=seed)
    assert (fit.centers[0] != fit.centers[1]).sum() == 14
    assert 0.45 < ari(party, fit.labels) < ari(party, one_hot.labels)


def test_kmedoids_takes_the_jaccard_distance():
    baskets = [[1] * 10 + [0], [0] + [1] * 10]
    assert cl.kmedoids(baskets, 1, metric="jaccard", rng=0).cost == pytest.approx(2 / 11)


@pytest.mark.parametrize("first", range(3))
def test_categories_decide_the_surveys_clusters_and_age_those_of_its_numbers(first):
    survey = cl.datasets.health_survey().iloc[first::10]
    numbers = survey.select_dtypes("number")
    scaled = (numbers / (numbers.max() - numbers.min())).to_numpy()
    codes = survey.drop(columns=numbers.columns).apply(lambda c: c.factorize()[0]).to_numpy()
    gaps = np.abs(scaled[:, None] - scaled)
    differ = np.where(np.minimum(codes[:, None], codes) < 0, np.nan, codes[:, None] != codes)
    whole, part = np.nanmean(np.dstack([gaps, differ]), axis=2), np.nanmean(gaps, axis=2)
    (medoids, by_all), (_, by_numbers) = (pam_from(build)(d, 2) for d in (whole, part))
    assert first or accepts("survey_cost", cost(whole, medoids))
    assert np.nanmean(differ) > 2.5 * np.nanmean(gaps)
    assert ari(by_all, by_numbers) < 0.15
    assert np.ptp(survey["age (years)"].groupby(np.array(by_numbers)).mean()) > 20
