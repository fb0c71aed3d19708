"""Lesson 02: wrong and right answers, the widget, and the conclusions under other seeds."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from support import accepts, feedback, pixels, pointer

import clusterlessons as cl

OUTLIERS = [[-12, 3], [8, 44], [43, 24], [27, -13]]
other_seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def cheapest_at_the_start(X, starts):
    start = min(starts, key=lambda s: (cdist(X, s).min(1) ** 2).sum())
    return cl.kmeans(X, len(start), init=start).centers


def shares(weights):
    return weights / weights.sum()


def seeding(weigh, first=lambda X, rng: rng.integers(len(X)), source=lambda rng: rng):
    def seed_centers(X, k, rng):
        rng = source(rng)
        rows = [first(X, rng)]
        while len(rows) < k:
            rows.append(rng.choice(len(X), p=shares(weigh(cdist(X, X[rows])))))
        return X[rows]

    return seed_centers


def d_squared(distances):
    return distances.min(1) ** 2


elsewhere = np.random.default_rng(5)


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("best_restart", cheapest_at_the_start, "costs at the start"),
        ("seed_centers", seeding(lambda d: d.min(1)), "weighted by distance"),
        ("seed_centers", seeding(lambda d: d.min(1) ** 4), "squared twice"),
        ("seed_centers", seeding(lambda d: d.min(1) == d.min(1).max()), "only the likeliest"),
        ("seed_centers", seeding(lambda d: d[:, -1] ** 2), "came up twice"),
        ("seed_centers", seeding(d_squared, first=lambda X, rng: 0), "begin with row 0"),
        ("seed_centers", seeding(d_squared, source=lambda _: elsewhere), "never draws"),
        ("seed_centers", seeding(d_squared, source=lambda _: np.random.default_rng(0)), "every"),
        ("seed_centers", lambda X, k, rng: rng.choice(X, k, replace=False), "equal chances"),
        ("seed_centers", lambda X, k, rng: list(range(k)), "row numbers"),
        ("seed_centers", lambda X, k, rng: X[:k] + 0.5, "one of the rows"),
        ("seed_centers", lambda X, k, rng: cl.kmeans_plus_plus(X, k, rng=rng), "course's own"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


@pytest.mark.parametrize("skipped", range(3))
def test_other_ways_to_draw_are_accepted(skipped):
    def by_running_total(X, k, rng):
        rng.random(skipped)
        centers = [rng.permutation(X)[0].tolist()]
        for _ in range(k - 1):
            running = np.cumsum(d_squared(cdist(X, centers)))
            centers.append(X[np.searchsorted(running, rng.random() * running[-1])].tolist())
        return sorted(centers)

    assert accepts("seed_centers", by_running_total)


def test_the_moves_by_hand():
    corners = [[0, 0], [10, 0], [0, 1], [10, 1]]
    assert accepts("cost_after_move", cl.wcss(corners, [1, 0, 1, 1]))
    assert cl.kmeans([[0], [6], [10]], 2, init=[[6], [10]]).cost == 18
    assert cl.kmeans([[0], [6], [10]], 2, init=[[6], [10]], algorithm="hartigan").cost == 8


def picker(seed=0):
    four, groups = cl.datasets.grid_of_groups(4, rng=0)
    return cl.widgets.CenterPicker(np.vstack([four, [-13, -13]]), [*groups, "outlier"], rng=seed)


@pytest.mark.parametrize("seed", range(4))
def test_the_widget_task_wherever_the_middles_are_clicked(seed):
    widget = picker()
    for middle in np.random.default_rng(seed).normal([[0, 10], [10, 0]], 0.4):
        pointer(widget, "press", middle)
        pointer(widget, "drag", middle + 0.1)
    chances = widget.chances()
    assert chances.argmax() == 120 and 0.08 < chances[120] < 0.12 and chances[90:120].sum() > 0.8
    widget.power.value = 0
    assert widget.chances()[90:120].sum() == pytest.approx(30 / 118)
    widget.power.value = 10
    assert widget.chances()[120] > 0.7
    wasted, used = (cl.kmeans(widget.X, 4, init=widget.X[[*widget.rows, r]]) for r in (120, 100))
    assert 2.5 < wasted.cost / used.cost < 3.5


def test_centers_come_and_go():
    widget = picker()
    first = pixels(widget)
    draw, undo, clear = widget.children[0].children[1:]
    pointer(widget, "press", (-13, -13))
    assert widget.rows == [0, 120]
    pointer(widget, "press", (-13, -13))
    assert np.array_equal(pixels(widget), first)
    for _ in range(10):
        draw.click()
    assert len(set(widget.rows)) == 9 and "no room" in widget.caption.value
    clear.click()
    assert "same chance" in widget.caption.value


def test_undo_takes_back_each_kind_of_change():
    widget = picker()
    draw, undo, clear = widget.children[0].children[1:]
    pointer(widget, "press", (-13, -13))
    pointer(widget, "press", widget.X[0])
    clear.click()
    clear.click()
    draw.click()
    for rows in ([], [120], [0, 120], [0], [0]):
        undo.click()
        assert widget.rows == rows


def race(X, k, seed, algorithm="lloyd"):
    rng = np.random.default_rng(seed)
    rules = {
        "random": lambda: rng.choice(X, k, replace=False),
        "farthest": lambda: cl.farthest_point(X, k, rng=rng),
        "plain": lambda: cl.kmeans_plus_plus(X, k, rng=rng),
        "greedy": lambda: cl.kmeans_plus_plus(X, k, n_trials=4, rng=rng),
    }
    fits = {
        name: [cl.kmeans(X, k, init=rule(), algorithm=algorithm) for _ in range(200)]
        for name, rule in rules.items()
    }
    fits = pd.DataFrame(fits)
    costs = fits.map(lambda fit: fit.cost)
    success = (costs < 1.01 * costs.min(axis=None)).mean()
    return costs.median(), success, fits.map(lambda fit: fit.n_iter).mean()


@other_seeds
def test_random_starts_fail_as_k_grows(seed):
    def success(k):
        X, groups = cl.datasets.grid_of_groups(k, rng=seed)
        costs = [cl.kmeans(X, k, init="random", n_init=1, rng=run).cost for run in range(300)]
        return np.mean(np.array(costs) < 1.01 * cl.wcss(X, groups))

    assert success(2) > 0.98 and 0.5 < success(4) < 0.8 and success(16) < 0.03


@other_seeds
@pytest.mark.slow
def test_farthest_point_wins_on_the_clean_grid_and_hartigan_hardly_helps(seed):
    X, groups = cl.datasets.grid_of_groups(16, rng=seed)
    cost, success, iterations = race(X, 16, seed)
    assert success.farthest == 1 and success.greedy > 0.9 and 0.22 < success.plain < 0.45
    assert max(iterations.farthest, iterations.greedy) < 2 and 5 < iterations.random < 7.5
    assert race(X, 16, seed, "hartigan")[0].random > 0.9 * cost.random
    theirs = KMeans(16, n_init=10, random_state=seed).fit(X).inertia_
    assert theirs == pytest.approx(cl.wcss(X, groups)) == cl.kmeans(X, 16, rng=seed).cost


@other_seeds
def test_farthest_point_comes_last_with_outliers(seed):
    X = np.vstack([cl.datasets.grid_of_groups(16, rng=seed)[0], OUTLIERS])
    cost, success, _ = race(X, 16, seed)
    assert cost.greedy < cost.plain < cost.random < cost.farthest
    assert success.farthest == 0 and success.plain < 0.25 and success.greedy > 0.75


@other_seeds
@pytest.mark.slow
def test_on_the_wines_the_moves_improve_on_every_seeding_rule(seed):
    wines = cl.standardize(cl.datasets.wine()[0]).to_numpy()
    lloyd, hartigan = (race(wines, 10, seed, algorithm)[0] for algorithm in ("lloyd", "hartigan"))
    assert lloyd.idxmin() == "farthest" and lloyd.max() < 1.04 * lloyd.min()
    assert hartigan.max() < lloyd.min()


def whole(judge=np.argmin, keep=min, candidates=lambda n: n, first=None, moved=True, power=1):
    """The whole method in another style: it keeps D² up to date, and draws by a running total."""

    def answer(X, k, n_candidates, n_restarts, rng):
        squares, starts = cdist(X, X, "sqeuclidean"), []
        for row in rng.integers(len(X), size=n_restarts):
            rows = [row if first is None else first]
            nearest = squares[rows[0]]
            for _ in range(k - 1):
                draws = rng.random(candidates(n_candidates)) * nearest.sum()
                drawn = np.searchsorted(nearest.cumsum(), draws)
                rows.append(drawn[judge((np.minimum(nearest, squares[drawn]) ** power).sum(1))])
                nearest = np.minimum(nearest, squares[rows[-1]])
            starts.append(X[rows])
        best = keep(starts, key=lambda start: cl.kmeans(X, k, init=start).cost)
        return np.array(starts), cl.kmeans(X, k, init=best).centers if moved else best

    return answer


def test_the_whole_method_in_another_style():
    assert accepts("seeded_k_means", whole())


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (whole(judge=np.argmax), "highest cost"),
        (whole(candidates=lambda n: 1), "plain k-means++"),
        (whole(candidates=lambda n: 3), "n_candidates separate draws"),
        (whole(power=0.5), "judging by distances"),
        (whole(keep=max), "cheapest run ends"),
        (whole(moved=False), "one of your starts"),
        (whole(first=0), "share a center"),
    ],
)
def test_faults_in_the_whole_method_are_named(answer, message):
    assert message in feedback("seeded_k_means", answer)


@other_seeds
def test_far_enough_outliers_are_worth_a_center_each(seed):
    X, _ = cl.datasets.grid_of_groups(16, rng=seed)
    for stretch, alone in [(1, 0), (3, 4)]:
        data = np.vstack([X, 15 + stretch * (np.array(OUTLIERS) - 15)])
        assert (np.bincount(cl.kmeans(data, 16, n_init=100, rng=seed).labels) == 1).sum() == alone


def test_on_the_wines_ten_restarts_gain_about_as_much_as_the_moves():
    wines = cl.standardize(cl.datasets.wine()[0]).to_numpy()
    once, restarted, moved, both = (
        np.median([cl.kmeans(wines, 10, n_init=n, algorithm=a, rng=s).cost for s in range(40)])
        for a in ("lloyd", "hartigan")
        for n in (1, 10)
    )
    assert 0.7 < (once - restarted) / (once - moved) < 1.4 and both < min(restarted, moved)


@other_seeds
def test_the_earthquakes_need_greedy_starts_and_more_than_ten(seed):
    east, north = np.radians(cl.datasets.earthquakes().iloc[:, :2].to_numpy().T)
    globe = 6.371 * np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    rng = np.random.default_rng(seed)
    random, greedy = (
        np.array([cl.kmeans(globe, 12, init=init, n_init=1, rng=rng).cost for _ in range(300)])
        for init in ("random", "k-means++")
    )
    assert accepts("lowest_quake_cost", greedy.min())
    assert np.median(random) > 2 * greedy.min() and random.min() > 1.01 * greedy.min()
    assert np.median(greedy) < 1.11 * greedy.min()
    assert 0.015 < np.mean(greedy < 1.01 * greedy.min()) < 0.1
