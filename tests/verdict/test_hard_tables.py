"""Kinds of table that people really have. Set AUDIT_SEEDS=10 to try each on ten seeds."""

import os

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import clusterlessons as cl
from clusterlessons.datasets import single_group
from clusterlessons.verdict.report import headline

SEEDS = range(int(os.environ.get("AUDIT_SEEDS", 1)))
TWO = np.arange(200) % 2


def beside_noise(r, **columns):
    table = pd.DataFrame(columns)
    return table.assign(height=r.normal(170, 10, len(table)))


def slipped_decimal_point(r, factor=10):
    X = r.normal([[50, 50], [60, 50]] * 100)
    X[0, 0] *= factor
    return X, TWO


def sorted_incomes(r):
    incomes = np.sort(r.normal(30_000 + 60_000 * TWO, 5_000)).round()
    return beside_noise(r, income=incomes), incomes > 60_000


def shoppers(r):
    """A tight group amid four loose ones, in whole numbers."""
    groups = np.repeat(range(5), [80, 22, 22, 38, 38])
    centers = np.array([[55, 50], [26, 20], [26, 80], [87, 18], [87, 82]])
    return r.normal(centers[groups], np.where(groups == 0, 6, 9)[:, None]).round(), groups


def piled(r, pile, mean):
    groups = np.arange(200) % 4 == 0
    return beside_noise(r, x=np.where(groups, pile, r.normal(mean, 10, 200).round())), groups


def few_far_rows(r, n, far, d):
    groups = np.arange(n) < far
    return r.normal(size=(n, d)) + 10 * groups[:, None], groups


def beside_an_even_column(r):
    groups = np.arange(600) % 3
    centers = np.array([[0, 0], [7, 0], [3, 6]])
    return np.column_stack([r.normal(centers[groups]), r.random((600, 3))]), groups


def size_and_shape(r):
    """Two species that differ in their proportions, and far more within each by age."""
    return r.normal(np.outer(TWO, [2, -2] * 3)) + r.normal(0, 8, (200, 1)), TWO


def holes(r):
    groups = np.arange(180) % 3
    X = r.normal(0, 1.5, (3, 30))[groups] + r.normal(size=(180, 30))
    return np.where(r.random(X.shape) < 0.05, np.nan, X), groups


def votes(r):
    """Two parties and 16 bills, on each of which some break ranks and a few are absent."""
    ayes = (TWO[:, None] + np.arange(16)) % 2 != (r.random((200, 16)) < r.uniform(0.02, 0.35, 16))
    return pd.DataFrame(ayes * 1.0).mask(r.random(ayes.shape) < 0.04), TWO


def categories(r):
    groups = np.arange(300) % 3
    answers = np.where(r.random((300, 8)) < 0.8, groups[:, None], r.integers(3, size=(300, 8)))
    table = pd.DataFrame(np.array(list("abc"))[answers])
    return table.assign(age=r.normal(40, 9, 300)), groups


def gene_counts(r, n, d):
    groups = np.arange(n) % 3
    rates = r.lognormal(-0.5, 1, d) * np.where(r.random((3, d)) < 0.1, 4, 1)
    return r.poisson(rates[groups] * r.lognormal(0, 0.2, (n, 1))), groups


def visits(r, shift=0):
    subjects = np.repeat(np.arange(40), 6)
    people = r.normal(size=(40, 3)) + shift * (np.arange(40) % 2)[:, None]
    table = pd.DataFrame(people[subjects] + r.normal(0, 0.05, (240, 3)), columns=list("abc"))
    return table.assign(who=[f"P{subject}" for subject in subjects]), subjects % 2


GROUPS = {
    "a cell times 10": slipped_decimal_point,
    "a cell times 100": lambda r: slipped_decimal_point(r, 100),
    "sorted incomes": sorted_incomes,
    "prices": lambda r: (beside_noise(r, price=r.normal(2e6 + 4e6 * TWO, 3e5).round()), TWO),
    "hours": lambda r: (beside_noise(r, hours=r.integers(18, 23, 200) + 20 * TWO), TWO),
    "full marks": lambda r: piled(r, 100, 55),
    "no spending": lambda r: piled(r, 0, 80),
    "shoppers": shoppers,
    "slanted strips": lambda r: (
        r.normal([[0, 0], [0, 3]] * 100, [10, 0.3]) @ [[1, 1], [-1, 1]],
        TWO,
    ),
    "10 far rows": lambda r: few_far_rows(r, 200, 10, 2),
    "200 far rows": lambda r: few_far_rows(r, 100_000, 200, 3),
    "log-normal": lambda r: (r.lognormal(3 * TWO[:, None], 0.6, (200, 2)), TWO),
    "columns of even noise": beside_an_even_column,
    "size and shape": size_and_shape,
    "missing cells": holes,
    "votes": votes,
    "votes in words": lambda r: (votes(r)[0].map({0: "nay", 1: "aye"}.get), TWO),
    "categories": categories,
    "penguins": lambda r: cl.datasets.penguins(),
    "wide counts": lambda r: gene_counts(r, 300, 400),
    "more genes than rows": lambda r: gene_counts(r, 64, 1_500),
    "subjects of two kinds": lambda r: visits(r, shift=8),
}


def dates(r, form):
    days = pd.Timestamp("2019-01-01") + pd.to_timedelta(r.uniform(0, 1_400, 400), "D")
    return beside_noise(r, when=days.strftime(form).astype(int))


def heaped_ages(r):
    ages = r.normal(45, 13, 1_000).round()
    return beside_noise(r, age=np.where(r.random(1_000) < 0.4, ages.round(-1), ages))


def filled_flag(r):
    flag = pd.Series(1.0 * (r.random(400) < 0.4)).mask(r.random(400) < 0.2)
    return beside_noise(r, a=r.normal(size=400), flag=flag.fillna(flag.mean()))


def detection_limit(r, sigma=1.0, limit=0.5):
    amounts = r.lognormal(0, sigma, (400, 2))
    return np.log(np.where(amounts < limit, limit / 2, amounts))


def shares(r):
    parts = r.dirichlet([3, 4, 5], 400)
    return np.column_stack([parts, parts.sum(axis=1)])


ONE_GROUP = {
    "ring": lambda r: single_group("ring", 400, rng=r),
    "horseshoe": lambda r: single_group("horseshoe", 400, rng=r),
    "shell": lambda r: single_group("shell", 400, 3, rng=r),
    "days": lambda r: dates(r, "%Y%m%d"),
    "months": lambda r: dates(r, "%Y%m"),
    "times": lambda r: dates(r, "%H%M"),
    "heaped ages": heaped_ages,
    "filled flag": filled_flag,
    "detection limit": detection_limit,
    "detection limit, little spread": lambda r: detection_limit(r, 0.4, 0.85),
    "shares and their total": shares,
    "subjects": lambda r: visits(r)[0],
    "coin flips": lambda r: r.random((300, 12)) < 0.5,
    "unrelated categories": lambda r: pd.DataFrame(r.choice(list("abc"), (300, 3))),
}


@pytest.mark.parametrize("kind", GROUPS)
def test_plain_groups_are_found(kind):
    def right(seed):
        table, truth = GROUPS[kind](np.random.default_rng(seed))
        result = cl.audit(table, rng=seed)
        return result.k == len(set(truth)) and adjusted_rand_score(truth, result.labels) > 0.8

    assert np.mean([right(seed) for seed in SEEDS]) >= 0.9


@pytest.mark.parametrize("kind", ONE_GROUP)
def test_one_group_is_not_called_clustered(kind):
    results = [cl.audit(ONE_GROUP[kind](np.random.default_rng(seed)), rng=seed) for seed in SEEDS]
    assert not any(result.valleys.too_few_rows for result in results)
    assert np.mean([result.clustered for result in results]) <= 0.1


@pytest.mark.parametrize("make", [shoppers, holes, votes, lambda r: visits(r, shift=8)])
def test_order_and_units_change_nothing(make):
    r = np.random.default_rng(0)
    table = pd.DataFrame(make(r)[0])
    other = table.iloc[r.permutation(len(table)), ::-1].copy()
    other.isetitem(-1, 1.8 * other.iloc[:, -1] + 32)
    first, second = cl.audit(table, rng=1), cl.audit(other, rng=1)
    assert second.valleys.score == pytest.approx(first.valleys.score)
    assert adjusted_rand_score(first.labels[other.index], second.labels) == 1


def test_the_wrong_cell_is_named_and_kept_out_of_the_picture():
    X, _ = slipped_decimal_point(np.random.default_rng(0))
    result = cl.audit(X, rng=0)
    assert f"{X[0, 0]:,.9g} in row 0 of column 0" in " ".join(str(result).split())
    assert result.view.max().max() < 100


def test_the_headline_names_the_columns_that_hold_the_gap():
    r = np.random.default_rng(0)
    survey = pd.DataFrame(r.normal(size=(200, 4))).assign(
        lat=r.normal(48 + 4 * TWO, 0.1), lon=r.normal(2 + 11 * TWO, 0.1)
    )
    result = cl.audit(survey, rng=0)
    assert headline(result).endswith("2 found, apart in 'lat' and 'lon'")
    assert list(result.view) == ["lat", "lon"]
    wind = beside_noise(r, a=r.normal(size=200), wind=r.normal(0, 40, 200) % 360)
    assert list(cl.audit(wind, rng=0).view) == ["wind"]


def test_the_headline_names_a_guess_that_decides_and_no_other():
    r = np.random.default_rng(0)
    table = beside_noise(r, a=r.normal(size=200), id=r.permutation(200))
    assert headline(cl.audit(table, rng=0)) == "No evidence of separate groups"
    apart = table.assign(id=table["id"] + 5_000 * TWO)
    assert headline(cl.audit(apart, rng=0)).endswith("unless 'id' is used too")
    coded = table.assign(a=table["a"].mask(table.index < 30, -999))
    assert headline(cl.audit(coded, rng=0)).endswith("unless -999 in 'a' is a real value")
    assert "each 'who' count one by one" in headline(cl.audit(visits(r)[0], rng=0))


def test_no_evidence_still_leads_to_the_diagnosis():
    from sklearn.datasets import load_breast_cancer

    X, malignant = load_breast_cancer(return_X_y=True)
    result = cl.audit(X, rng=0)
    assert not result.clustered and "Two overlapping groups describe these rows better" in str(
        result
    )
    assert adjusted_rand_score(malignant, result.overlap.labels) > 0.6
    assert adjusted_rand_score(malignant, cl.audit(X, k=2, rng=0).labels) > 0.6
    assert cl.audit(single_group("correlated", rng=0), rng=0).overlap.k == 1


@pytest.mark.parametrize("n", [15, 50])
def test_a_small_table_gets_a_tree_and_a_profile(n):
    table = pd.DataFrame(single_group("gaussian", n, 4, rng=0))
    result = cl.audit(table.assign(state=[f"state {i}" for i in range(n)]), rng=0)
    assert result.tree.shape == (n - 1, 4) and 'alt="Tree of the rows' in result._repr_html_()
    assert "state 0" in str(result) and "high column" in str(result)
