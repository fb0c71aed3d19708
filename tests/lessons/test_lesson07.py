"""Lesson 07: wrong and right answers, the widget, and the conclusions under other seeds."""

import numpy as np
import pytest
from scipy import stats
from support import accepts, feedback

import clusterlessons as cl

measurements, species = cl.datasets.penguins()
SKY = cl.datasets.gamma_ray_bursts().filter(like="galactic").to_numpy()
NULLS = [cl.uniform_box, cl.single_gaussian, cl.shuffle_columns]


def feeds_draws_back(data, statistic, null, B, rng):
    return [statistic(data := null(data, rng)) for _ in range(B)]


def p(observed, values):
    return (1 + sum(value >= observed for value in values)) / (1 + len(values))


def stretched(X, shares):
    return X.min(0) + np.ptp(X, axis=0) * shares


def whole(draw=lambda X, r: r.permuted(X, axis=0), null_ks=list, p=p, ddof=1):
    def test(X, score, ks, B, rng):
        real = np.max([score(X, k) for k in ks])
        tables = [draw(X, rng) for _ in range(B)]
        null = np.array([[score(table, k) for table in tables] for k in null_ks(ks)]).max(axis=0)
        return [p(real, null), (real - null.mean()) / null.std(ddof=ddof)]

    return test


def a_draw_for_each_k(X, score, ks, B, rng):
    null = [max(score(rng.permuted(X, axis=0), k) for k in ks) for _ in range(B)]
    return p(max(score(X, k) for k in ks), null), 0.0


def all_but_the_first_column(X, rng):
    return np.column_stack([X[:, 0], rng.permuted(X[:, 1:], axis=0)])


def dealer(size=np.abs):
    def test(first, second, B, rng):
        rows = rng.permuted(np.tile(np.r_[first, second], (B, 1)), axis=1)
        gaps = rows[:, : len(first)].mean(1) - rows[:, len(first) :].mean(1)
        return p(size(first.mean() - second.mean()), size(gaps))

    return test


def on_the_globe(points):
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def directions(sky):
    around, up = np.radians(sky).T
    return np.c_[np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)]


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("null_values", lambda d, s, null, B, r: [s(d)] * B, "never called null"),
        ("null_values", lambda d, s, null, B, r: [s(null(d, r))] * B, "one draw"),
        ("null_values", lambda d, s, null, B, r: [s(null(d, 0)) for _ in range(B)], "one draw"),
        ("null_values", lambda d, s, null, B, r: [null(d, r) for _ in range(B)], "data sets."),
        ("null_values", lambda d, s, null, B, r: s(null(d, r)), "B = 3 values"),
        ("null_values", lambda d, s, null, B, r: [null(d, r)[0] for _ in range(B)], "given stat"),
        ("null_values", feeds_draws_back, "not an earlier draw"),
        ("box_null", lambda X, r: r.random(X.shape), "between 0 and 1"),
        ("box_null", lambda X, r: r.uniform(X.min(), X.max(), X.shape), "axis=0"),
        ("box_null", lambda X, r: r.uniform(X.min(0), X.max(0)), "size=X.shape"),
        ("box_null", lambda X, r: r.permuted(X, axis=0), "reused"),
        ("box_null", lambda X, r: stretched(X, r.random((len(X), 1))), "together"),
        ("box_null", lambda X, r: stretched(X, r.beta(2, 2, X.shape)), "evenly"),
        ("box_null", lambda X, r: stretched(X, np.random.default_rng().random(X.shape)), "seed"),
        ("box_null", cl.uniform_box, "course's own"),
        ("whole_test", whole(lambda X, r: r.permutation(X)), "stayed together"),
        ("whole_test", whole(lambda X, r: r.permuted(X, axis=1)), "other values"),
        ("whole_test", whole(lambda X, r: stretched(X, r.random(X.shape))), "other values"),
        ("whole_test", whole(lambda X, r: X[::-1]), "You had 1."),
        ("whole_test", whole(cl.shuffle_columns), "course's own"),
        ("whole_test", whole(null_ks=lambda ks: ks[:1]), "every k"),
        ("whole_test", whole(p=lambda t, values: np.mean(values >= t)), "p should be"),
        ("whole_test", whole(p=lambda t, values: p(t + 1e-9, values)), "p should be"),
        ("whole_test", a_draw_for_each_k, "for each k"),
        ("whole_test", whole(ddof=5), "z should be"),
        ("whole_test", lambda *case: whole()(*case)[::-1], "p first"),
        ("two_sided_test", dealer(np.positive), "-4.5 count"),
        ("null_sky", cl.uniform_box(SKY, 0), "shrink toward the poles"),
        ("null_sky", cl.shuffle_columns(SKY, 0), "real latitudes"),
        ("null_sky", np.radians(SKY), "in degrees"),
        ("null_sky", cl.uniform_box(directions(SKY), 0), "distance 1"),
        ("null_sky", on_the_globe(cl.uniform_box(directions(SKY), 0)), "prefer some"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("null_values", lambda d, s, null, B, r: [s(null(d, c)) for c in r.spawn(B)])
    assert accepts("p_value", p)
    assert accepts("box_null", lambda X, r: stretched(X, r.random(X.shape)).tolist())
    assert accepts("best_k_p_value", lambda real, null: p(max(real), list(map(max, null))))
    assert accepts("whole_test", whole())
    assert accepts("whole_test", whole(all_but_the_first_column, ddof=0))
    assert accepts("two_sided_test", dealer())
    for rng in map(np.random.default_rng, range(20)):
        assert accepts("null_sky", on_the_globe(rng.normal(size=(2702, 3))))
        up = np.degrees(np.arccos(rng.uniform(-1, 1, 2702))) - 90
        assert accepts("null_sky", np.c_[rng.uniform(-180, 180, 2702), up])


def score(X, k):
    return cl.silhouette(X, cl.kmeans(X, k, rng=0).labels).mean()


def rejects(X, statistic, null, seed):
    return cl.randomization_test(X, statistic, null, n_resamples=19, rng=seed).pvalue <= 0.05


def test_the_worked_t_statistic_and_its_shuffled_twin():
    a, c = (measurements["body mass (g)"][species == name] for name in ("Adelie", "Chinstrap"))
    s = np.sqrt((150 * a.var() + 67 * c.var()) / 217)
    assert (len(c), len(a), round(s), round(c.mean() - a.mean(), 1)) == (68, 151, 437, 32.4)
    for seed in (1, 2, 3):  # t rises with the Chinstraps' total, so both give the same p
        test = cl.randomization_test(
            np.r_[c, a], lambda m: m[:68].sum(), lambda m, rng: rng.permutation(m), rng=seed
        )
        assert test.pvalue == pytest.approx(0.31, abs=0.05)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_chi_square_formula_fits_the_large_table_better(seed):
    def misfit(n):
        x, y = np.random.default_rng(seed).random((2, 5000, n)) < 3 / 11
        spread = x.var(1) * y.var(1)
        chi = n * ((x & y).mean(1) - x.mean(1) * y.mean(1)) ** 2 / np.where(spread, spread, 1)
        return stats.kstest(chi, stats.chi2(1).cdf).statistic

    assert misfit(440) < 0.03 < 0.06 < misfit(11)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shuffled_labels_make_noise_look_clustered(seed):
    X = cl.datasets.uniform_noise(300, rng=seed)
    labels, shuffle = cl.kmeans(X, 3, rng=0).labels, lambda labels, rng: rng.permutation(labels)
    assert rejects(labels, lambda labels: cl.silhouette(X, labels).mean(), shuffle, seed)


@pytest.mark.slow
def test_the_bursts_split_in_two_along_the_earths_axis():
    def pvalue(k):
        return cl.randomization_test(
            directions(SKY),
            lambda X: cl.kmeans(X, k, rng=1).cost,
            lambda X, rng: on_the_globe(rng.normal(size=X.shape)),
            n_resamples=99,
            alternative="less",
            rng=1,
        ).pvalue

    assert [pvalue(k) <= 0.01 for k in range(2, 6)] == [True, False, False, False]
    centers = on_the_globe(cl.kmeans(directions(SKY), 2, rng=1).centers)
    assert (abs(centers @ directions([[122.9, 27.1]]).T) > np.cos(np.radians(5))).all()


def test_the_first_year_rejects_whatever_the_null_draws():
    X = cl.datasets.hotels(rng=0).stays.to_numpy()
    test = cl.randomization_test(X, lambda X: score(X, 24), cl.uniform_box, n_resamples=99, rng=1)
    assert test.pvalue <= 0.05 and round(test.null_mean, 2) == 0.37


def test_most_other_years_are_like_a_box():
    years = [cl.datasets.hotels(rng=seed).stays.to_numpy() for seed in range(11, 19)]
    assert sum(rejects(X, lambda X: score(X, 24), cl.uniform_box, 0) for X in years) <= 2


@pytest.mark.slow
def test_choosing_k_raises_false_alarms_and_best_against_best_does_not():
    rng = np.random.default_rng(1)
    scores = np.array([[score(X, k) for k in range(2, 9)] for X in rng.random((1600, 50, 2))])
    null, studies = scores[:800], scores[800:]
    best, bars = studies.max(1), np.quantile(null, 0.95, axis=0)
    assert 0.13 < np.mean(best > bars[studies.argmax(1)]) < 0.25
    assert 0.02 < np.mean(best > np.quantile(null.max(1), 0.95)) < 0.08


@pytest.mark.parametrize(
    ("shape", "verdicts"),
    [("penguins", [1, 1, 1]), ("uniform", [0, 1, 0]), ("correlated", [1, 0, 1])],
)
@pytest.mark.slow
def test_the_nine_verdicts(shape, verdicts):
    def run(seed):
        X = cl.standardize(measurements.to_numpy()[:, [0, 2]])
        X = X if shape == "penguins" else cl.datasets.single_group(shape, 300, rng=seed)
        return [rejects(X, lambda X: max(score(X, k) for k in range(2, 6)), n, seed) for n in NULLS]

    assert np.mean([run(seed) for seed in range(1, 7)], axis=0) == pytest.approx(verdicts, abs=0.2)


@pytest.mark.parametrize(
    ("null", "separation", "angle", "draws", "low", "high"),
    [
        ("one Gaussian", 2, 45, 39, 0, 0.45),
        ("uniform box", 2, 45, 39, 0, 0.45),
        ("shuffled columns", 2, 45, 39, 0.7, 1),
        ("one Gaussian", 3, 45, 39, 0.7, 1),
        ("shuffled columns", 8, 0, 39, 0, 0.2),
        ("one Gaussian", 8, 0, 9, 0, 0),
    ],
)
@pytest.mark.slow
def test_the_widgets_tasks(null, separation, angle, draws, low, high):
    widget, rejections = cl.widgets.NullExplorer(rng=1), []
    with widget.changing():
        widget.null.value, widget.separation.value = null, separation
        widget.angle.value, widget.draws.value = angle, draws
    for _ in range(10):
        widget.children[0].children[-1].click()
        rejections.append("is rejected" in widget.caption.value)
    assert len(widget.test.null_distribution) == draws
    assert low <= np.mean(rejections) <= high
