"""Lesson 09: wrong and right answers, the widgets, and the conclusions under other seeds."""

from itertools import combinations

import numpy as np
import pytest
from support import accepts, feedback, pixels, pointer

import clusterlessons as cl
from clusterlessons.significance.cooccurrence import frequent_pairs

A = cl.datasets.hotels(rng=0).matrix
WOMEN = cl.datasets.southern_women().to_numpy()
SEEDS = range(1, 6)


def swapper(allowed=lambda one, other: one + other == 0, copy=np.array):
    def try_swap(A, first, second):
        A, rows, columns = copy(A), *map(list, zip(first, second))
        if allowed(*A[rows, columns[::-1]]):
            A[rows, columns], A[rows, columns[::-1]] = 0, 1
        return A

    return try_swap


def attempt(A, rng):
    return swapper()(A, *rng.choice(np.argwhere(A), 2, replace=False))


def walker(step):
    def swap_walk(A, n_attempts, rng):
        for _ in range(n_attempts):
            A = step(A, rng)
        return A

    return swap_walk


def until_it_succeeds(A, rng):
    while np.array_equal(moved := attempt(A, rng), A):
        pass
    return moved


def stale_positions(A, n_attempts, rng):
    ones = np.argwhere(A)
    for _ in range(n_attempts):
        A = swapper()(A, *rng.choice(ones, 2))
    return A


def indexes_with_arrays(A, rng):
    A, (first, second) = A.copy(), rng.choice(np.argwhere(A), 2)
    if A[first[0], second[1]] == A[second[0], first[1]] == 0:
        A[first] = A[second] = 0
        A[first[0], second[1]] = A[second[0], first[1]] = 1
    return A


def any_rectangle(A, rng):
    A, corners = A.copy(), np.ix_(*(rng.integers(n, size=2) for n in A.shape))
    if A[corners].tolist() in ([[1, 0], [0, 1]], [[0, 1], [1, 0]]):
        A[corners] = 1 - A[corners]
    return A


def pairs_by_loop(A, least):
    return sum(sum(x & y) >= least for x, y in combinations(np.transpose(A), 2))


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("try_swap", swapper(copy=np.asarray), "changed its argument A"),
        ("swap_walk", walker(until_it_succeeds), "A failed attempt is a step"),
        ("swap_walk", walker(indexes_with_arrays), "whole rows"),
        ("swap_walk", stale_positions, "afresh"),
        ("swap_walk", lambda A, n, rng: A, "no swap was ever made"),
        ("swap_walk", lambda A, n, rng: walker(attempt)(A, n + 1, rng), "more attempts"),
        ("swap_walk", lambda A, n, rng: attempt(A, rng) if n else A, "go on from the table"),
        ("swap_walk", lambda A, n, rng: rng.permuted(A, axis=0), "margins differ"),
        ("swap_walk", lambda A, n, rng: cl.swap_randomize(A, rng), "course's own swap_randomize"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def swap_tester(walk=None, chained=False, once=False, p=None):
    def whole_swap_test(A, statistic, n_attempts, B, rng):
        observed, tables = statistic(A), [A]
        for _ in range(1 if once else B):
            tables.append((walk or walker(attempt))(tables[-chained], n_attempts, rng))
        values = np.resize([statistic(table) for table in tables[1:]], B)
        return (p or np.mean)(np.append(values, observed) <= observed), values

    return whole_swap_test


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (swap_tester(walker(until_it_succeeds)), "A failed attempt is a step"),
        (swap_tester(lambda A, n, rng: rng.permuted(A, axis=0)), "margins differ"),
        (swap_tester(chained=True), "fresh copy"),
        (swap_tester(once=True), "a walk of its own"),
        (swap_tester(p=lambda low: low[:-1].mean()), "Count the real table too"),
        (swap_tester(p=lambda low: low.sum() / (len(low) - 1)), "B + 1 tables"),
        (lambda *case: swap_tester()(*case)[::-1], "Return p, and then"),
        (lambda A, f, *rest: swap_tester()(A, lambda t: -f(t), *rest), "what statistic returns"),
    ],
)
def test_wrong_swap_tests_are_refused(answer, message):
    assert message in feedback("whole_swap_test", answer)


def test_other_right_answers_are_accepted():
    assert accepts("whole_swap_test", swap_tester())
    assert accepts("try_swap", lambda *case: swapper()(*case).tolist())
    assert accepts("swap_walk", walker(attempt))
    assert accepts("swap_walk", walker(any_rectangle))
    assert accepts("frequent_pairs", pairs_by_loop)


@pytest.mark.parametrize("least", [1, 2, 5])
def test_frequent_pairs_against_a_loop(least):
    assert frequent_pairs(WOMEN, least) == pairs_by_loop(WOMEN, least)


def together(table):
    return (table[:, 0] * table[:, 1]).sum()


def test_the_two_tables_have_their_exact_p_values():
    for table, exact in zip(cl.datasets.sparse_and_dense(), [0.3432, 0.9076]):
        test = cl.randomization_test(table, together, cl.swap_randomize, n_resamples=3999, rng=1)
        assert test.pvalue == pytest.approx(exact, abs=0.025)


@pytest.mark.parametrize("seed", range(1, 4))
@pytest.mark.slow
def test_in_120_rows_only_swaps_tell_the_tables_apart(seed):
    sparse, dense = (
        [
            cl.randomization_test(np.tile(table, (10, 1)), together, null, rng=seed).pvalue
            for null in (cl.shuffle_columns, cl.swap_randomize)
        ]
        for table in cl.datasets.sparse_and_dense()
    )
    assert sparse[0] == dense[0] < 0.05 and sparse[1] < 0.05 and dense[1] > 0.9


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_groups_circles_and_a_gradient_are_rejected_and_the_hotels_are_not(seed):
    for make in (cl.datasets.binary_groups, cl.datasets.binary_gradient):
        assert cl.swap_test(make(rng=seed)[0], 4, rng=seed).z < -35
    women = cl.swap_test(WOMEN, 2, rng=seed)
    assert women.pvalue == 0.01 and women.null_mean == pytest.approx(39.7, abs=0.5)
    assert cl.swap_test(A, 24, rng=seed).pvalue > 0.05
    assert cl.randomization_test(A, frequent_pairs, cl.swap_randomize, rng=seed).pvalue > 0.5


@pytest.mark.slow
def test_shuffled_columns_reject_our_year_for_most_seeds():
    def pvalue(seed):
        cost = lambda data: cl.kmeans(data, 24, rng=seed).cost  # noqa: E731
        options = {"n_resamples": 99, "alternative": "less", "rng": seed}
        return cl.randomization_test(A, cost, cl.shuffle_columns, **options).pvalue

    assert np.median([pvalue(seed) for seed in range(1, 8)]) <= 0.05


@pytest.mark.slow
def test_shuffled_columns_reject_years_without_preferences_and_swaps_seldom_do():
    def rejects(seed, null):
        table, options = cl.datasets.hotels(rng=seed).matrix, {"n_resamples": 19, "rng": seed + 1}
        cost = lambda data: cl.kmeans(data, 24, rng=0).cost  # noqa: E731
        return (
            cl.randomization_test(table, cost, null, alternative="less", **options).pvalue <= 0.05
        )

    assert sum(rejects(seed, cl.shuffle_columns) for seed in range(500, 520)) >= 5
    assert sum(rejects(seed, cl.swap_randomize) for seed in range(500, 520)) <= 3


@pytest.mark.parametrize("seed", SEEDS)
def test_the_airports_reject_though_their_clusters_follow_the_row_sums(seed):
    struck = cl.datasets.airport_wildlife()[0]
    test = cl.swap_test(struck, 2, rng=seed)
    assert test.pvalue <= 0.05 and accepts("swapped_airports_cost", test.null_mean)
    for table in (struck, cl.swap_randomize(struck, seed)):
        few, many = sorted(table.sum(axis=1).groupby(cl.kmeans(table, 2, rng=seed).labels).mean())
        assert few < 8.5 and many > 11.5


@pytest.mark.slow
def test_a_search_among_tests_finds_one_that_rejects_the_hotels():
    tests = [cl.swap_test(A, 4, algorithm="hartigan", rng=seed) for seed in SEEDS]
    assert np.median([test.pvalue for test in tests]) <= 0.05


@pytest.mark.slow
def test_power_grows_with_the_preference_and_pairs_have_more():
    def power(preference, years):
        rng, pvalues = np.random.default_rng(100), []
        options = {"n_resamples": 19, "rng": rng}
        for _ in range(years):
            table = cl.datasets.hotels(preference=preference, rng=rng).matrix
            pairs = cl.randomization_test(table, frequent_pairs, cl.swap_randomize, **options)
            pvalues.append([pairs.pvalue, cl.swap_test(table, 4, **options).pvalue])
        return np.mean(np.array(pvalues) <= 0.05, axis=0)

    pairs, cost = power(0.6, 40)
    assert power(0.4, 20).max() < 0.35 and cost < pairs and power(0.8, 20).min() >= 0.9


def click(widget, row, column):
    pointer(widget, "press", (column, row))
    pointer(widget, "drag", (column + 0.1, row))


def test_two_clicks_make_a_swap_that_keeps_the_margins():
    widget = cl.widgets.SwapBoard(WOMEN)
    start = pixels(widget)
    click(widget, 0, 0)
    click(widget, 13, 13)
    assert np.argwhere(widget.table != WOMEN).tolist() == [[0, 0], [0, 13], [13, 0], [13, 13]]
    assert all(np.array_equal(widget.table.sum(axis), WOMEN.sum(axis)) for axis in (0, 1))
    assert "Swapped" in widget.caption.value
    widget.children[0].children[-1].click()
    assert np.array_equal(pixels(widget), start)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ((1, 1), "already holds a 1"),
        ((0, 2), "must lie in different"),
        ((17, 0), "Click two dark"),
        ((18, 14), "Click two dark"),
    ],
)
def test_clicks_that_make_no_swap_say_why(second, message):
    widget = cl.widgets.SwapBoard(WOMEN)
    click(widget, 0, 0)
    click(widget, *second)
    assert message in widget.caption.value and np.array_equal(widget.table, WOMEN)


def test_the_womens_cost_levels_off_within_100_attempts():
    def cost(n_swaps):
        tables = [cl.swap_randomize(WOMEN, seed, n_swaps=n_swaps) for seed in range(50)]
        return np.mean([cl.kmeans(table, 2, rng=0).cost for table in tables])

    assert cost(10) < 36 and cost(100) == pytest.approx(cost(1000), abs=0.6)
    widget = cl.widgets.SwapBoard(WOMEN, rng=1)
    for _ in range(10):
        widget.children[0].children[0].click()
    assert "After 100 attempts" in widget.caption.value and widget.history[-1][1] > 36


@pytest.mark.parametrize("statistic", ["frequent pairs", "cost of 4 clusters"])
def test_the_trial_rejects_strong_tastes_and_a_short_walk_understates_them(statistic):
    widget = cl.widgets.HotelTrial()
    widget.statistic.value = statistic
    assert "does not reject" in widget.caption.value
    widget.preference.value = 0.8
    assert "test rejects" in widget.caption.value and round(abs(widget.result.z)) == 9
    widget.null.value = "only 20 attempts"
    assert round(abs(widget.result.z)) == 3
