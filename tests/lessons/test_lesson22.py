"""Case study 22: other right answers, and the conclusions under other seeds."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize
from support import accepts, feedback

import clusterlessons as cl

TABLE, EMBEDDED, ADDRESSES = cl.datasets.state_of_the_union()
YEARS, SPOKEN = ADDRESSES["year"].to_numpy(), (ADDRESSES["delivery"] == "spoken").to_numpy()
other_seeds = pytest.mark.parametrize("seed", [1, 2, 3])


def tf_idf(counts):
    return normalize(counts * -np.log2((counts > 0).mean(axis=0)))


def telling_words(weights, inside, n):
    excess = weights[inside].mean(axis=0) - weights.mean(axis=0)  # the same order, at another scale
    return sorted(range(len(excess)), key=excess.__getitem__, reverse=True)[:n]


def break_scores(X):
    """The BCSS of every cut, from running sums."""
    centered, n, earlier = X - X.mean(axis=0), len(X), np.arange(1, len(X))
    between = (centered.cumsum(axis=0)[:-1] ** 2).sum(axis=1) * n / earlier / (n - earlier)
    return between / (centered**2).sum()


def modern(X, seed):
    labels = cl.kmeans(X, 2, rng=seed).labels
    return labels == labels[-1]


def middle_third(X, seed):
    values, late = PCA(1, random_state=seed).fit_transform(X)[:, 0], modern(X, seed)
    way = (values - values[~late].mean()) / (values[late].mean() - values[~late].mean())
    return (way > 1 / 3) & (way < 2 / 3)


WEIGHTS, VECTORS = tf_idf(TABLE.to_numpy()), EMBEDDED.to_numpy()


def test_other_right_answers_are_accepted():
    assert accepts("tf_idf", tf_idf)
    assert accepts("telling_words", telling_words)
    assert accepts("break_scores", break_scores)


def test_sums_in_place_of_means_are_refused():
    assert feedback("telling_words", lambda w, i, n: np.argsort(w[~i].sum(0) - w[i].sum(0))[:n])


def test_the_worked_weights():
    assert (TABLE[["nuclear", "the"]] > 0).sum().tolist() == [60, 233]


@other_seeds
def test_the_words_sort_by_time_at_a_poor_silhouette(seed):
    late = modern(WEIGHTS, seed)
    assert accepts("era_labels", late) and (late == (YEARS >= 1934)).all()
    assert cl.silhouette(WEIGHTS, late).mean() == pytest.approx(0.08, abs=0.005)
    old, new = (set(TABLE.columns[telling_words(WEIGHTS, rows, 12)]) for rows in (~late, late))
    assert {"vessels", "treaty", "territory"} < old and {"jobs", "budget", "tonight"} < new


def test_the_best_break_is_in_the_1930s_and_1917_is_close_behind():
    scores = np.array([break_scores(X) for X in (WEIGHTS, VECTORS)])
    by_words, by_meaning = YEARS[1:][scores.argmax(axis=1)]
    assert by_words == 1934 and accepts("break_year", by_meaning)
    assert scores[:, YEARS[1:] == 1917].ravel() / scores.max(axis=1) == pytest.approx(
        0.95, abs=0.01
    )


@other_seeds
@pytest.mark.slow
def test_the_middle_is_thinner_than_a_drifts_and_takes_decades(seed):
    between = middle_third(WEIGHTS, seed)
    assert accepts("in_between", between.sum())
    assert YEARS[between][[0, -1]].tolist() == [1913, 1947]
    for drift in np.random.default_rng(seed + 10).normal(size=(7, *VECTORS.shape)).cumsum(axis=1):
        assert between.sum() < middle_third(drift, seed).sum() < 40
        late = modern(drift, seed)
        assert np.count_nonzero(np.diff(late)) == 1 and 1885 < YEARS[late].min() < 1925


@other_seeds
def test_the_exceptions_go_with_their_time(seed):
    exceptions = np.where(SPOKEN, YEARS < 1801, YEARS > 1940)
    for X in (WEIGHTS, VECTORS):
        with_their_time = (modern(X, seed) == (YEARS > 1940))[exceptions]
        assert with_their_time.all() and accepts("true_to_time", with_their_time.sum())
