"""Case study 18: answers in other styles, and the conclusions under other seeds and choices."""

import numpy as np
import pandas as pd
import pytest
from support import accepts, feedback

import clusterlessons as cl

CHILDREN, LIFE = COLUMNS = ["children per woman", "life expectancy (years)"]
rows = cl.datasets.countries().dropna(subset=COLUMNS).set_index("country")
world = dict(list(rows.groupby("year")))
other_seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def deepest(counts):
    """With arrays, and for many histograms at once."""
    left = np.maximum.accumulate(counts, axis=-1)
    walls = np.minimum(left, np.flip(np.maximum.accumulate(np.flip(counts, -1), axis=-1), -1))
    return ((walls - counts) / np.sqrt(np.maximum(walls + counts, 1))).max(axis=-1)


def flat_test(draw, rule=lambda null, real: (1 + sum(null >= real)) / (1 + len(null))):
    def answer(counts, depth, n_resamples, rng):
        return rule(np.array([depth(draw(counts, rng)) for _ in range(n_resamples)]), depth(counts))

    return answer


def multinomial(counts, rng):
    return rng.multinomial(sum(counts), np.ones(len(counts)) / len(counts))


def valley_years(seed, column=CHILDREN, bins=8, scale=np.asarray):
    rng, years = np.random.default_rng(seed), []
    for year, table in world.items():
        null = deepest(rng.multinomial(len(table), [1 / bins] * bins, size=499))
        if (1 + (null >= deepest(np.histogram(scale(table[column]), bins)[0])).sum()) / 500 <= 0.05:
            years.append(year)
    return np.array(years)


def longest_run(years):
    return max(np.split(years, np.flatnonzero(np.diff(years) > 1) + 1), key=len)


def test_answers_in_other_styles_are_accepted():
    def uniform(counts, rng):
        return np.histogram(rng.random(sum(counts)), len(counts), range=(0, 1))[0].tolist()

    def by_histogram(values, weights, low, high):
        return tuple(np.histogram(values, [0, low, high, 99], weights=weights / sum(weights))[0])

    assert accepts("deepest_dip", deepest)
    assert accepts("flat_pvalue", flat_test(multinomial))
    assert accepts("flat_pvalue", flat_test(uniform))
    assert accepts("band_shares", by_histogram)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (flat_test(multinomial, lambda null, real: np.mean(null >= real)), "add 1"),
        (flat_test(multinomial, lambda null, real: (1 + sum(null > real)) / 201), "A tie"),
        (flat_test(multinomial, lambda null, real: (1 + sum(null <= real)) / 201), "wrong tail"),
        (flat_test(lambda counts, rng: rng.poisson(counts.mean(), len(counts))), "add up to"),
        (flat_test(lambda counts, rng: rng.permutation(counts)), "Shuffling"),
        (flat_test(lambda c, rng: multinomial(c, np.random.default_rng(0))), "afresh"),
    ],
)
def test_wrong_tests_are_told_why(answer, message):
    assert message in feedback("flat_pvalue", answer)


@other_seeds
def test_the_silhouette_never_notices(seed):
    scaled = {year: cl.standardize(table[COLUMNS]) for year, table in world.items()}
    scores = pd.Series(
        {y: cl.silhouette(X, cl.kmeans(X, 2, rng=seed).labels).mean() for y, X in scaled.items()}
    )
    assert accepts("lowest_silhouette", scores.min())
    assert scores.round(2).agg(["min", "max"]).tolist() == [0.58, 0.63]
    assert scores[[1965, 2015]].round(2).tolist() == [0.61, 0.61]


@other_seeds
def test_the_valley_closes_in_the_early_1980s_with_any_bins(seed):
    years = {bins: valley_years(seed, bins=bins) for bins in (6, 8, 10)}
    for found in years.values():
        assert 1965 in longest_run(found) and 2015 not in found
        assert accepts("last_valley_year", longest_run(found)[-1])
    assert 1995 in years[8] and 1995 not in years[6]


@other_seeds
def test_it_is_weaker_on_a_log_scale_and_does_not_last_in_life_expectancy(seed):
    assert 5 < len(valley_years(seed, scale=np.log)) < 0.7 * len(valley_years(seed))
    assert len(valley_years(seed, LIFE)) <= 3


@pytest.mark.parametrize("hill", [[1, 3, 6, 8, 8, 6, 3, 1], [9, 7, 5, 4, 3, 2, 2, 1]])
def test_chance_digs_deeper_valleys_in_a_flat_histogram_than_in_a_hill(hill):
    rng = np.random.default_rng(0)
    flat, sloped = (
        deepest(rng.multinomial(185, np.divide(heights, sum(heights)), size=2000))
        for heights in ([1] * 8, hill)
    )
    assert np.mean(sloped >= np.quantile(flat, 0.95)) < 0.02


def test_people_fill_the_middle_before_countries_do_because_of_china():
    def first_year(table, weights):
        middle = table[CHILDREN].between(3, 5, inclusive="left") * weights
        shares = middle.groupby(table["year"]).sum() / weights.groupby(table["year"]).sum()
        return (shares.loc[1966:] > 0.25).idxmax()

    table = rows.reset_index()
    assert accepts("middle_fills", first_year(table, table["population"]))
    assert "for countries" in feedback("middle_fills", first_year(table, table["population"] ** 0))
    assert first_year(table, table["population"] * (table["country"] != "China")) > 1972
    assert "Tonga" in rows.index


@pytest.mark.slow
def test_the_valley_test_finds_the_early_years_and_not_the_later():
    def verdicts(*years):
        return [
            cl.valley_test(world[year][COLUMNS], rng=seed).separated
            for year in years
            for seed in (4, 5, 6)
        ]

    assert all(verdicts(1965, 1970))
    assert not any(verdicts(1995, 2015))
