"""Lesson 14: wrong and right answers, the widget, and the conclusions under other seeds."""

import ast

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import MiniBatchKMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import BayesianGaussianMixture
from support import accepts, agrees, defined, feedback, pixels

import clusterlessons as cl
from tools.lesson_forms import SOURCES

PENALTIES = np.geomspace(2, 1024, 19)


def one_pass(metric="sqeuclidean", opens=np.greater, shift=0):
    def step(X, centers, penalty):
        labels, centers = [], list(centers)
        for x in X:
            costs = cdist([x], centers, metric)[0]
            far = opens(costs.min(), penalty)
            labels.append(len(centers) + shift if far else costs.argmin())
            centers += [x] * int(far)
        return labels, centers

    return step


def all_at_once(X, centers, penalty):
    centers = np.vstack([centers, X[cdist(X, centers, "sqeuclidean").min(1) > penalty]])
    return cl.assign(X, centers), centers


def restaurant(opening=lambda i, alpha: alpha / (i + alpha), among=list):
    def seat(n, alpha, rng):
        seats = [1]
        for i in range(1, n):
            options, new = list(among(seats)), rng.random() < opening(i, alpha)
            seats.append(max(seats) + 1 if new else options[rng.integers(len(options))])
        return np.array(seats)

    return seat


def sizes_never_grow(n, alpha, rng):
    seats = []
    for _ in range(n):
        k = len(set(seats))
        seats.append(min(int(rng.random() * (k + alpha)), k))
    return seats


def square(seed):
    return np.random.default_rng(seed).uniform(-15, 15, (400, 2))


def components_used(X, alpha=1, width=None):
    model = BayesianGaussianMixture(
        n_components=20,
        weight_concentration_prior=alpha,
        covariance_prior=None if width is None else width**2 * np.eye(2),
        max_iter=2000,
        random_state=0,
    )
    return len(set(model.fit_predict(X)))


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("join_or_open", all_at_once, "one at a time"),
        ("join_or_open", cl.assign_or_open, "course's own"),
        ("seat_guests", restaurant(lambda i, alpha: 1 / (i + 1)), "Use the alpha"),
        ("seat_guests", restaurant(lambda i, alpha: alpha / (i + 1 + alpha)), "newcomer"),
        ("seat_guests", restaurant(among=set), "in proportion to its size"),
        ("seat_guests", sizes_never_grow, "add 1 to its size"),
        ("seat_guests", lambda n, a, rng: restaurant()(n, a, np.random.default_rng(0)), "the same"),
        ("seat_guests", lambda *case: np.bincount(restaurant()(*case))[1:], "not the sizes"),
        ("seat_guests", lambda n, a, rng: cl.chinese_restaurant(n, a, rng=rng), "course's own"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def whole(keep_empty=False, squares=np.sum):
    def dp_means(X, penalty):
        centers, groups = [X.mean(0)], None
        while True:
            labels, opened = one_pass()(X, centers, penalty)
            members = [[i for i, j in enumerate(labels) if j == c] for c in sorted(set(labels))]
            centers = [X[rows].mean(0) for rows in members]
            if members == groups:
                break
            groups = members
        centers = centers[::-1] + [X.mean(0)] * keep_empty
        costs = cdist(X, centers, "sqeuclidean")
        return costs.argmin(1), centers, squares(costs.min(1)) + penalty * len(members)

    return dp_means


def compares_unequal_tables(X, penalty):
    centers, old = X.mean(0, keepdims=True), np.nan
    while not np.allclose(centers, old):  # broadcasting saves this only while one has a single row
        labels = np.unique(one_pass()(X, centers, penalty)[0], return_inverse=True)[1]
        old, centers = centers, np.array([X[labels == j].mean(0) for j in np.unique(labels)])
    return labels, centers, cl.wcss(X, labels) + penalty * len(centers)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (whole(keep_empty=True), "Drop every center"),
        (compares_unequal_tables, "could not be broadcast"),
        (whole(squares=np.mean), "The clusters are right"),
        (lambda *case: whole()(*case)[:2], "Return 3 things"),
    ],
)
def test_wrong_runs_of_dp_means_are_refused(answer, message):
    assert message in feedback("dp_means", answer)


def test_other_right_answers_are_accepted():
    def ours(X, penalty):
        fit = cl.dp_means(X, penalty)
        return fit.labels, fit.centers, fit.cost

    assert accepts("dp_means", whole()) and agrees("dp_means", ours)
    assert accepts("join_or_open", one_pass())
    assert accepts("seat_guests", restaurant())
    assert accepts("mean_tables", lambda n, a: sum(a / (i + a) for i in range(n)))
    assert accepts("merge_points", lambda a, w, b, v: (a + (b - a) * v / (w + v), w + v))


def test_the_numbers_worked_by_hand():
    assert [cl.dp_means([[0], [2], [10], [12]], penalty).cost for penalty in (9, 20)] == [22, 62]
    for n, alpha in [(400, 0.5), (400, 8), (4000, 8), (400, 100)]:
        assert cl.expected_tables(n, alpha) == pytest.approx(alpha * np.log(1 + n / alpha), abs=0.7)


@pytest.mark.parametrize("seed", range(1, 6))
def test_any_order_of_the_quakes_keeps_the_promise_and_finds_no_plateau(seed):
    quakes = cl.datasets.earthquakes().sample(frac=1, random_state=seed)
    east, north = np.radians(quakes.iloc[:, :2].to_numpy().T)
    X = 6371 * np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    fits = [cl.dp_means(X, radius**2) for radius in (250, 350, 500, 700, 1000)]
    ks = [len(fit.centers) for fit in fits]
    assert accepts("quake_regions", ks[2]) and max(np.diff(ks)) <= -5
    ours, rival = (
        cdist(X, f.centers).min(1).max() for f in (fits[2], cl.kmeans(X, ks[2], rng=seed))
    )
    assert ours <= 500 < rival


def gibbs_tables(*case):
    tree = ast.parse(SOURCES[14].read_text(encoding="utf-8"))
    cell = [node for node in tree.body if getattr(node, "name", "") == "gibbs_tables"]
    return defined(cell, {"np": np})["gibbs_tables"](*case)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_without_the_approximation_alpha_moves_k(seed):
    X, rng = cl.datasets.late_arrivals(rng=seed)[0], np.random.default_rng(seed)
    assert gibbs_tables(X, 0.01, rng) == 5 and gibbs_tables(X, 100, rng) > 20


@pytest.mark.parametrize("seed", range(1, 21))
def test_dp_means_finds_the_late_groups_on_a_plateau_that_the_square_lacks(seed):
    X, kind = cl.datasets.late_arrivals(rng=seed)
    for n in (200, 400):
        assert adjusted_rand_score(kind[:n], cl.dp_means(X[:n], 50).labels) == 1
    assert np.array_equal(cl.dp_means(10 * X, 5000).labels, cl.dp_means(X, 50).labels)
    groups, noise = ([len(cl.dp_means(Z, p).centers) for p in PENALTIES] for Z in (X, square(seed)))
    assert groups.count(5) >= 6
    assert np.bincount(noise)[2:].max() <= 3


@pytest.mark.parametrize("seed", range(10))
def test_no_penalty_suits_tight_and_wide_groups(seed):
    X, groups = cl.datasets.tight_and_wide(rng=seed)
    assert max(adjusted_rand_score(groups, cl.dp_means(X, p).labels) for p in PENALTIES) < 0.8


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.slow
def test_the_prior_width_moves_k_and_alpha_hardly_does(seed):
    X, noise = cl.datasets.late_arrivals(rng=seed)[0], square(seed)
    assert components_used(X[:200]) == 3
    for alpha in (0.01, 100):
        assert components_used(X, alpha) == 5
        assert 4 <= components_used(noise, alpha) <= 7
    assert components_used(X, width=100) == components_used(noise, width=100) == 1


@pytest.mark.slow
def test_a_narrow_prior_gives_more_pieces_in_about_two_samples_of_three():
    samples = [X for s in range(1, 7) for X in (cl.datasets.late_arrivals(rng=s)[0], square(s))]
    assert 0.5 <= np.mean([components_used(X, width=0.1) > 5 for X in samples]) <= 0.85


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_the_sketch_comes_close_and_mini_batches_need_shuffled_rows(seed):
    chunks = list(cl.datasets.stream_of_groups(200_000, 20, 2, order="sorted", rng=seed))
    rows, sketch = np.vstack(chunks), cl.sketch_stream(chunks, 600, rng=seed)
    found = [cl.weighted_kmeans(sketch.points, sketch.weights, 20, n_init=30, rng=seed).centers]
    for table in (np.random.default_rng(seed).permutation(rows), rows):
        model = MiniBatchKMeans(20, random_state=seed)
        for chunk in np.split(table, 100):
            model.partial_fit(chunk)
        found.append(model.cluster_centers_)
    full = cl.kmeans(rows, 20, n_init=5, rng=seed).cost
    weighted, shuffled, in_order = (
        cdist(rows, c, "sqeuclidean").min(1).sum() / full for c in found
    )
    assert weighted < 1.03 and shuffled < 1.2 and in_order > 1.5


def test_the_widgets_task():
    widget = cl.widgets.PenaltyDial(rng=0)

    def counts_over_shuffles(penalty):
        counts = set()
        for _ in range(10):
            widget.shuffle()
            counts.add(len(cl.dp_means(widget.tables[widget.data.value], penalty).centers))
        return counts

    before = pixels(widget)
    for penalty, five in {12: False, 16: True, 200: True, 280: False}.items():
        widget.penalty.value = penalty
        assert ("k = 5." in widget.caption.value) == five
    assert not np.array_equal(pixels(widget), before)
    assert counts_over_shuffles(70) == {5}
    assert len(counts_over_shuffles(9)) > 1
    widget.data.value = "uniform square"
    assert len(counts_over_shuffles(70)) > 1
