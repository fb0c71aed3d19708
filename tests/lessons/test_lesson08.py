"""Lesson 08: wrong and right answers, the widget, and the conclusions under other seeds."""

import numpy as np
import pandas as pd
import pytest
from support import accepts, feedback

import clusterlessons as cl
from clusterlessons.datasets import gaussian_groups


def fits(covariance):
    def fit(X, labels):
        clusters = [X[labels == j] for j in np.unique(labels)]
        return [rows.mean(0) for rows in clusters], [covariance(rows) for rows in clusters]

    return fit


def maps(root, join=np.vstack):
    return lambda means, covariances, sizes, rng: join(
        [m + rng.normal(size=(n, len(m))) @ root(c) for m, c, n in zip(means, covariances, sizes)]
    )


def cholesky(covariance):
    return np.linalg.cholesky(covariance).T


def one_cloud(X, rng):
    return rng.multivariate_normal(X.mean(axis=0), np.cov(X.T), len(X))


def bootstrap(draw=None, extra=0, tail=np.less_equal):
    def test(X, k, cluster, B, rng):
        def ratio(data):
            return np.divide(*(cl.wcss(data, cluster(data, n)) for n in (k + 1, k)))

        labels = cluster(X, k + extra)
        means, covariances = fits(lambda rows: np.cov(rows.T, bias=True))(X, labels)
        model = means, covariances, np.bincount(labels), rng
        null = [ratio(draw(X, rng) if draw else maps(cholesky)(*model)) for _ in range(B)]
        return [ratio(X), tail([*null, ratio(X)], ratio(X)).mean()]

    return test


def last(marks):
    return max(np.flatnonzero(marks), default=-1)


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("draw_clusters", maps(cholesky, list), "np.vstack"),
        ("draw_clusters", maps(cholesky, lambda parts: np.vstack(parts[::-1])), "in order"),
        ("draw_clusters", maps(lambda c: c), "squares it"),
        ("draw_clusters", maps(lambda c: np.eye(len(c))), "round noise"),
        ("draw_clusters", maps(lambda c: np.diag(np.diag(c) ** 0.5)), "tilt is lost"),
        ("bootstrap_test", bootstrap(tail=np.greater_equal), "Low ratios"),
        ("bootstrap_test", bootstrap(lambda X, r: r.choice(X, len(X))), "repeats values"),
        ("bootstrap_test", bootstrap(one_cloud), "the k clusters"),
        ("bootstrap_test", bootstrap(lambda X, r: X + r.normal(size=X.shape)), "covariance"),
        ("bootstrap_test", bootstrap(lambda X, r: X + 1), "You clustered 1."),
        ("bootstrap_test", bootstrap(extra=1), "not k + 1"),
        ("bootstrap_test", bootstrap(cl.single_gaussian), "course's own"),
        ("bootstrap_test", lambda *case: bootstrap()(*case)[::-1], "first result"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("fit_gaussians", fits(lambda rows: pd.DataFrame(rows).cov()))
    assert accepts("draw_clusters", maps(cholesky))
    assert accepts("bootstrap_test", bootstrap())
    assert accepts("last_rejected_plus_one", lambda p, alpha: last(p <= alpha) + 2)


def test_the_worked_covariances():
    assert np.cov([0, 2, 4], [0, 1, 5]).tolist() == [[4, 5], [5, 7]]
    assert accepts("covariance_by_hand", np.cov([1, 3, 5], [5, 2, 2])[0, 1])


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_four_groups_are_found_but_in_a_row_the_search_sticks(seed):
    X, _ = gaussian_groups(rng=0)
    assert cl.bootstrap_k(X, 6, rng=seed).k == cl.gap_statistic(X, 6, rng=seed).k == 4
    row, _ = cl.datasets.blobs([[0, 0], [8, 0], [16, 0], [24, 0]], rng=seed)
    search = cl.bootstrap_k(row, 6, stop="last", rng=seed)
    assert search.table["rejected"].tolist() == [True, False, True, False, False]


def cost(X, k):
    return cl.kmeans(X, k, rng=1).cost


def test_only_the_ratio_clearly_finds_the_third_species():
    X = cl.standardize(cl.datasets.penguins()[0].to_numpy()[:, [0, 2]])
    null = cl.gaussian_clusters(X, cl.kmeans(X, 2, rng=1).labels)
    two, three = cl.simulate(X, lambda X, _: [cost(X, 2), cost(X, 3)], null, rng=1).T
    assert 0.05 < np.mean(three <= cost(X, 3)) < 0.11 and np.corrcoef(two, three)[0, 1] > 0.7
    assert np.mean(three / two <= cost(X, 3) / cost(X, 2)) < 0.005


def share_right(make, true_k, statistic, runs=20, **options):
    options = {"k_max": true_k + 1, "statistic": statistic, "n_resamples": 19} | options
    answers = [cl.bootstrap_k(make(seed), rng=seed + 999, **options).k for seed in range(runs)]
    return answers.count(true_k) / runs


@pytest.mark.parametrize(("size", "d", "separation"), [(50, 5, 4), (40, 2, 3)])
@pytest.mark.slow
def test_the_ratio_has_more_power(size, d, separation):
    def make(seed):
        return gaussian_groups(4, size, d, separation=separation, rng=seed + 50)[0]

    wcss, ratio = (share_right(make, 4, s, n_resamples=39, n_init=5) for s in ("wcss", "ratio"))
    assert wcss + 0.2 < ratio < 0.9


@pytest.mark.slow
def test_the_wcss_is_conservative_and_the_ratios_false_alarms_add_up():
    def make(seed):
        return gaussian_groups(1, 40, rng=seed)[0]

    wcss, ratio = (share_right(make, 1, name, 150, n_init=3) for name in ("wcss", "ratio"))
    assert wcss > 0.98 > ratio > 0.9
    assert share_right(make, 1, "ratio", 30, k_max=7, stop="last") == pytest.approx(0.74, abs=0.16)


def test_the_ratio_and_vrc_split_a_square():
    def square(seed):
        return cl.datasets.uniform_noise(200, rng=seed)

    assert share_right(square, 1, "wcss", n_init=5) > 0.9
    for statistic in ("ratio", "vrc"):
        assert share_right(square, 1, statistic, 40, n_init=5) == pytest.approx(0.6, abs=0.2)


@pytest.mark.slow
def test_the_ratio_sees_two_sexes_and_does_not_stop_there():
    adults, sex = cl.datasets.heights()
    heights = adults[["height (cm)"]]

    def answer(X, k_max, statistic="ratio"):
        return cl.bootstrap_k(X, k_max, statistic=statistic, n_resamples=39, n_init=2, rng=1).k

    assert accepts("height_clusters", answer(heights, 4)) and answer(heights, 4, "wcss") == 2
    assert answer(heights[sex == "female"], 2) == answer(heights[sex == "male"], 2) == 1
    assert answer(cl.gaussian_clusters(heights, sex)(heights, 5), 3) == 3


@pytest.mark.slow
def test_the_widgets_opening_data():
    widget = cl.widgets.BootstrapExplorer(rng=0)
    for name, apart, text in [
        ("WCSS", 4, "it is 2"),
        ("ratio", 4, "r is 4"),
        ("ratio", 3.5, "r is 2"),
    ]:
        with widget.changing():
            widget.statistic.value, widget.separation.value = name, apart
        assert text in widget.caption.value


def save(widget):
    widget.children[0].children[-1].click()


def test_the_widget_tests_again_only_when_it_must():
    widget = cl.widgets.BootstrapExplorer(rng=0)
    search = widget.search
    widget.shown.value = 1
    assert widget.search is search and search.k == 4
    with widget.changing():
        widget.dimension.value, widget.true_k.value = 5, 2
    assert widget.X.shape == (80, 5) and widget.search.k == 2
    widget.separation.value = 0
    assert "the answer is 1" in widget.caption.value


def test_saving_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mine = tmp_path / "gaussian_groups_1.csv"
    mine.write_text("mine")
    widget = cl.widgets.BootstrapExplorer(rng=0)
    save(widget)
    assert mine.read_text() == "mine" and "gaussian_groups_2.csv" in widget.caption.value
    saved = pd.read_csv("gaussian_groups_2.csv")
    assert list(saved) == ["x1", "x2", "group"]
    assert np.allclose(saved, np.column_stack([widget.X, widget.groups]))


def test_an_interrupted_search_is_never_saved_or_shown(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    widget = cl.widgets.BootstrapExplorer(rng=0)
    before = widget.picture.png
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("clusterlessons.widgets.lessons.lesson08.bootstrap_k", interrupt)
        widget.true_k.value = 5
    save(widget)
    assert list(tmp_path.iterdir()) == []
    widget.true_k.value = 4
    assert widget.picture.png == before
    save(widget)
    assert pd.read_csv("gaussian_groups_1.csv")["group"].nunique() == 4


def test_a_failed_save_is_reported(monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("clusterlessons.widgets.lessons.lesson08.save_table", refuse)
    save(widget := cl.widgets.BootstrapExplorer(rng=0))
    assert "Could not save in the working folder: Permission denied" in widget.caption.value
