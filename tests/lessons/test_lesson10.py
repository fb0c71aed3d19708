"""Lesson 10: wrong and right answers, the widget, and the conclusions under other seeds."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from support import accepts, feedback, pixels

import clusterlessons as cl


def seeds(count):
    return pytest.mark.parametrize("seed", range(1, count + 1))


def classifier(*steps):
    return make_pipeline(*steps, StandardScaler(), LogisticRegression(solver="newton-cg", tol=1e-6))


def with_features(k, seed):
    return classifier(cl.ClusterDistanceFeatures(k, random_state=seed))


def split(seed):
    X, y = cl.datasets.spirals(2000, rng=seed)
    return (X[:1000], y[:1000]), (X[1000:], y[1000:])


def auc(model, X, y):
    return roc_auc_score(y, model.predict_proba(X)[:, 1])


def rates(normalize="true", call=np.greater_equal):
    return lambda y, s, t: confusion_matrix(y, call(s, t), normalize=normalize)[:, 1]


def vote(summary):
    return lambda X, c, labels, y: [summary(y[labels == j]) for j in cl.assign(X, c)]


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("roc_point", lambda y, s, t: (np.mean(s[~y] >= t), np.mean(s[y] >= t)), "row numbers"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def pipeline(leak=False, score="decision_function", finish=lambda *result: result):
    def features_roc(model, k, X_train, y_train, X_test, y_test):
        fit = KMeans(k, n_init=5, random_state=1).fit(np.r_[X_train, X_test] if leak else X_train)
        h = (fit.inertia_ / len(fit.labels_)) ** 0.5
        steps = make_pipeline(FunctionTransformer(lambda X: 1 / (fit.transform(X) + h)), model)
        scores = getattr(steps.fit(X_train, y_train), score)(X_test).reshape(len(X_test), -1)[:, -1]
        points = [(0, 0)] + [rates()(y_test, scores, t) for t in sorted(scores, reverse=True)]
        false, true = np.transpose(points)
        return finish(false, true, np.sum(np.diff(false) * (true[1:] - np.diff(true) / 2)))

    return features_roc


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (pipeline(leak=True), "from X_train alone"),
        (pipeline(score="predict"), "not the predicted classes"),
        (pipeline(finish=lambda f, t, a: (t, f, a)), "come first"),
        (pipeline(finish=lambda f, t, a: (f[1:], t[1:], a)), "Begin at (0, 0)"),
        (pipeline(finish=lambda f, t, a: (f, t, np.diff(f) @ t[1:])), "A tie counts a half"),
        (pipeline(finish=lambda f, t, a: a), "two lists of rates"),
        (lambda model, *rest: pipeline()(classifier(), *rest), "the model that you are given"),
        (lambda m, k, X, y, *test: pipeline()(m, k, *test, *test), "training rows alone"),
    ],
)
def test_wrong_pipelines_are_refused(answer, message):
    assert message in feedback("features_roc", answer)


def test_other_right_answers_are_accepted():
    assert accepts("features_roc", pipeline())
    assert accepts("features_roc", pipeline(score="predict_proba"))
    assert accepts("roc_point", rates())
    assert accepts("roc_point", lambda y, s, t: pd.Series(s >= t).groupby(y).mean())
    assert accepts("auc_by_hand", 0.69)
    assert accepts("auc_by_hand", roc_auc_score([1, 1, 1, 1, 0, 0], [3, 5, 8, 9, 4, 5]))
    assert accepts("nearness", lambda X, C, h: [[1 / (math.dist(x, c) + h) for c in C] for x in X])
    assert accepts("majority_vote", vote(lambda y: np.bincount(y).argmax()))
    assert accepts("majority_vote", vote(lambda y: y.mean() > 0.5))


@seeds(5)
def test_bumps_and_plain_distances_untangle_the_spirals_and_squares_do_not(seed):
    train, test = split(seed)
    raw, forty = classifier().fit(*train), with_features(40, seed).fit(*train)
    centers = forty[0].cluster_centers_
    squares = classifier(FunctionTransformer(lambda X: cdist(X, centers) ** 2)).fit(*train)
    assert 0.6 < auc(raw, *test) < 0.75
    assert auc(forty, *test) > 0.99
    plain = classifier(FunctionTransformer(lambda X: cdist(X, centers))).fit(*train)
    assert auc(plain, *test) > 0.97
    assert auc(squares, *test) == pytest.approx(auc(raw, *test), abs=0.02)

    winners = pd.crosstab(cl.assign(train[0], centers), train[1]).to_numpy().argmax(axis=1)
    assert np.sum((forty[-1].coef_[0] > 0) != winners) <= 2
    accuracy = np.mean(winners[cl.assign(test[0], centers)] == test[1])
    assert -0.01 < forty.score(*test) - accuracy < 0.03


@seeds(5)
def test_a_fresh_sample_is_cut_in_other_places(seed):
    first, second = (cl.kmeans(X, 40, rng=seed).centers for X, _ in split(seed))
    spacing = np.median(np.sort(cdist(first, first))[:, 1])
    assert np.mean(cdist(second, first).min(axis=1) > spacing / 4) > 0.25


@seeds(2)
@pytest.mark.slow
def test_cross_validation_goes_far_past_the_elbow(seed):
    (X, y), _ = split(seed)
    ks = [2, 10, 15, 30, 40, 80]
    scores = pd.Series(
        {k: cross_val_score(with_features(k, seed), X, y, scoring="roc_auc").mean() for k in ks}
    )
    costs = [cl.kmeans(X, k, rng=seed).cost for k in range(1, 81)]
    assert cl.elbow(costs[:20]) in (4, 5) and cl.elbow(costs) in (9, 10, 11)
    assert scores[10] < cross_val_score(classifier(), X, y, scoring="roc_auc").mean() + 0.02
    assert scores.loc[:15].max() < 0.72 and scores[30] > 0.97
    assert scores.index[scores >= scores.max() - 0.005].min() in (30, 40)


@seeds(2)
@pytest.mark.filterwarnings("error")
def test_the_network_converges_and_is_nearly_perfect(seed):
    train, test = split(seed)
    network = MLPClassifier([40], activation="tanh", random_state=seed)
    network.set_params(solver="lbfgs", alpha=0.01, max_iter=5000)
    assert auc(make_pipeline(StandardScaler(), network).fit(*train), *test) > 0.995
    assert network.n_iter_ < 2000


@pytest.mark.slow
def test_on_digits_forty_features_only_match_unless_the_folds_are_unshuffled():
    def accuracy(model, cv=StratifiedKFold(shuffle=True, random_state=1)):  # noqa: B008
        return cross_val_score(model, *cl.datasets.digits(), cv=cv).mean()

    ten, forty, many = (accuracy(with_features(k, 1)) for k in (10, 40, 160))
    raw = accuracy(classifier())
    assert ten + 0.03 < raw < many < accuracy(KNeighborsClassifier(1)) and abs(forty - raw) < 0.01
    assert [round(accuracy(m, 5), 2) for m in (classifier(), with_features(40, 0))] == [0.92, 0.94]


@seeds(12)
def test_place_predicts_deep_quakes_and_neighbors_do_as_well(seed):
    quakes = cl.datasets.earthquakes().sample(frac=1, random_state=0)
    X, y = quakes.iloc[:, :2].to_numpy(), quakes["depth (km)"].to_numpy() > 70
    raw, features, neighbors = (
        auc(model.fit(X[:1000], y[:1000]), X[1000:], y[1000:])
        for model in (classifier(), with_features(80, seed), KNeighborsClassifier(15))
    )
    assert accepts("deep_quake_auc", features) and raw < 0.55 and neighbors > features


@seeds(3)
def test_scikit_learn_alone_chooses_forty(seed):
    train, test = split(seed)
    steps = KMeans(n_init=3, random_state=seed), FunctionTransformer(lambda D: 1 / (D + 0.09))
    tuned = GridSearchCV(classifier(*steps), {"kmeans__n_clusters": [20, 40]}, scoring="roc_auc")
    assert tuned.fit(*train).best_params_ == {"kmeans__n_clusters": 40}
    assert tuned.score(*test) > 0.99


def set_to(widget, **values):
    with widget.changing():
        for name, value in values.items():
            getattr(widget, name).value = value
    return widget.auc


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.slow
def test_the_widgets_tasks(seed):
    widget = cl.widgets.SpiralUntangler(rng=seed)
    for turns, too_few, enough in [(1, 6, 12), (2, 24, 36), (3, 56, 80)]:
        assert set_to(widget, turns=turns, k=too_few)["held out"] < 0.99
        assert set_to(widget, k=enough)["held out"] > 0.99
    some, many = (set_to(widget, turns=2, noise=0.5, rows=200, k=k) for k in (40, 150))
    assert some["training"] < 0.91 and many["training"] > 0.97
    assert many["held out"] == pytest.approx(some["held out"], abs=0.04)
    assert f"{many['held out']:.3f} on 1,000 held-out rows" in widget.caption.value


def test_the_widget_leaves_nothing_behind():
    widget = cl.widgets.SpiralUntangler()
    first = pixels(widget)
    set_to(widget, k=2, noise=0.5)
    assert not np.array_equal(pixels(widget), first)
    set_to(widget, k=20, noise=0.1)
    assert np.array_equal(pixels(widget), first)


def test_points_lie_on_their_arms_and_scatter_by_a_share_of_the_gap():
    X, arm = cl.datasets.spirals(turns=3, noise=0, rng=0)
    points = X @ [1, 1j]
    assert np.allclose(points, abs(points) * np.exp(6j * np.pi * abs(points)) * (-1) ** arm)
    assert (cl.datasets.spirals(turns=3, noise=0.3, rng=0)[0] - X).std() == pytest.approx(
        0.05, rel=0.06
    )
