"""What holds of any function that a learner writes, without its judge seeing to it."""

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.vq import kmeans2, vq
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import calinski_harabasz_score, pairwise_distances, rand_score
from sklearn.preprocessing import robust_scale
from support import accepts, feedback

import clusterlessons as cl
from clusterlessons.exercises.exercise import function
from clusterlessons.exercises.feedback import verdict


def judged(answer, case=dict, **rules):
    """The verdict of a judge that takes any result."""
    exercise = function("any", lambda attempt: attempt(**case()), praise="", hints=[], **rules)
    return verdict(exercise, answer)[1]


def by_scikit_learn(X, centers):
    try:
        fit = KMeans(len(centers), init=centers, tol=0).fit(X)
    except Exception:
        return X, centers
    return fit.labels_, fit.cluster_centers_


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("lloyd", by_scikit_learn, "scikit-learn's KMeans"),
        ("lloyd", lambda X, c: kmeans2(X, c, 99, minit="matrix")[::-1], "SciPy's kmeans2"),
        ("assign", lambda X, c: vq(X, c)[0], "SciPy's vq"),
        ("update", lambda X, labels, c: cl.cluster_means(X, labels), "own cluster_means"),
        ("variance_ratio", calinski_harabasz_score, "scikit-learn's calinski_harabasz_score"),
        ("rand_index", lambda a, b: rand_score(a, b), "scikit-learn's rand_score"),
        ("scale_robustly", lambda X: robust_scale(X), "scikit-learn's robust_scale"),
        ("first_components", lambda X, q: PCA(q).fit_transform(X), "scikit-learn's PCA"),
    ],
)
def test_ready_made_methods_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_tools_and_permitted_methods_are_accepted():
    X = np.eye(3)
    assert accepts("assign", lambda X, centers: pairwise_distances(X, centers).argmin(axis=1))
    for allow in ("KMeans", "sklearn.cluster", "sklearn"):
        assert judged(lambda: KMeans(2).fit(X).predict(X), allow=[allow]).startswith("Correct")
    assert "own kmeans" in judged(lambda: cl.kmeans(X, 2), allow=["KMeans"])
    assert "Correct" in judged(lambda method: method(X, 2), lambda: {"method": cl.kmeans})


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda rng: rng.random(), "Correct"),
        (lambda rng: (rng.spawn(1)[0].random(2), {"k": 3}), "Correct"),
        (lambda rng: np.random.default_rng(0).random(), "never draws"),
        (lambda rng: np.random.default_rng().random(), "never draws"),
        (lambda rng: rng.random() + np.random.default_rng().random(), "same seed"),
    ],
)
def test_random_numbers_come_from_rng(answer, message):
    assert message in judged(answer, lambda: {"rng": np.random.default_rng(0)})


def test_null_values_may_not_seed_itself():
    def null_values(data, statistic, null, B, rng):
        return [statistic(null(data, np.random.default_rng(seed))) for seed in range(B)]

    assert "Pass the given rng" in feedback("null_values", null_values)


@pytest.mark.parametrize("form", [np.float32, list, pd.Series])
def test_a_result_may_take_any_form(form):
    single = np.float32
    assert accepts("silhouette_values", lambda a, b: form((b - a) / np.maximum(a, b)))
    assert accepts("gap_values", lambda c, n: form(np.log(single(n)).mean(0) - np.log(single(c))))


def test_a_difference_can_be_seen():
    def rounded(first, second):
        i, j = np.triu_indices(len(first), 1)
        return round(np.mean((first[i] == first[j]) == (second[i] == second[j])), 4)

    def one_entry_off(X):
        unit = X / np.linalg.norm(X, axis=1)[:, None]
        return 1 - unit @ unit.T + (np.arange(len(X)) == 17)

    assert "0.3333 and should be 0.3333333. Do not round" in feedback("rand_index", rounded)
    assert "Rows 1 and 2 belong in one" in feedback("merge_step", lambda X, labels, _: labels)
    assert "Entry [0, 17] is" in feedback("cosine_table", one_entry_off)


def forgets_to_move(X, centers):
    while True:
        labels = cl.assign(X, centers)
        moved = cl.update(X, labels, centers)
        if np.allclose(moved, centers):
            return labels, moved


def never_stops(X, centers):
    while True:
        labels = cl.assign(X, centers)
        moved = cl.update(X, labels, centers)
        if moved is centers:
            return labels, moved
        centers = moved


def test_an_endless_loop_is_blamed_on_an_assignment_only_if_nothing_changes(monkeypatch):
    monkeypatch.setattr("clusterlessons.exercises.watch.SECONDS", 0)
    assert "unchanged (X, centers)" in feedback("lloyd", forgets_to_move)
    text = feedback("lloyd", never_stops)
    assert "Can its loop end?" in text and "assignment" not in text


def test_only_steps_can_stop_a_run_and_one_line_counts_for_few(monkeypatch):
    def compiles():
        import numba

        compiled = numba.njit(lambda x: x + 1)
        value = compiled(1)
        return value

    def long_way():
        return sum(step for step in range(200_000))

    monkeypatch.setattr("clusterlessons.exercises.watch.SECONDS", -1)
    assert "Correct" in judged(compiles, steps=20_000)
    assert "still running" in judged(long_way, steps=100_000)
    assert "Correct" in judged(long_way, steps=1_000_000)


def returns_early(X, labels, centers):
    moved = []
    for j in range(len(centers)):
        moved.append(X[labels == j].mean(axis=0))
        return np.array(moved)


def loops_over_labels(X, labels, centers):
    return np.array([X[labels == j].mean(axis=0) for j in labels])


def sums_the_wrong_way(X, centers, h):
    return 1 / (np.sqrt(((X[:, None] - centers) ** 2).sum(1)) + h)


def stores_integers(data, statistic, null, B, rng):
    values = np.zeros(B, dtype=int)
    for b in range(B):
        values[b] = statistic(null(data, rng))
    return values


def drops_an_axis(counts):
    weights = counts * np.log(len(counts) / (counts > 0).sum(axis=0))
    return weights / np.linalg.norm(weights, axis=1)


def has_two_faults(X, labels, centers):
    return np.array([X[labels == j].sum(axis=0) for j in labels])


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("update", returns_early, "is inside the loop"),
        ("update", loops_over_labels, "Loop over np.unique(labels)"),
        ("nearness", sums_the_wrong_way, "It needs axis=2"),
        ("tf_idf", drops_an_axis, "drops an axis. Add keepdims=True"),
        ("null_values", stores_integers, "values is made an array of integers"),
        ("update", has_two_faults, "(2, 1) is needed.\nFor help"),
    ],
)
def test_a_cause_is_named_only_when_proven(name, answer, cause):
    text = feedback(name, answer)
    assert cause in text and "real data" not in text and ("axis" in text) == ("axis" in cause)


LLOYD = """
def step(X, centers):
    return update(X, cl.assign(X, centers), centers)

def lloyd(X, centers):
    for _ in range(100):
        centers = step(X, centers)
    return cl.assign(X, centers), centers

def assign(X, centers):
    return 0

def update(X, labels, centers):
    """


@pytest.mark.parametrize(
    ("body", "message"),
    [("return centers", "your update, which does not pass"), ("...", "your update, which is not")],
)
def test_a_wrong_helper_is_named(body, message):
    notebook = {"cl": cl}
    exec(LLOYD + body, notebook)
    assert message in feedback("lloyd", notebook["lloyd"])
