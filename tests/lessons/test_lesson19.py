"""Case study 19: wrong and right answers, and the conclusions under other seeds."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.mixture import GaussianMixture
from support import accepts, feedback

import clusterlessons as cl

NEEDED = ["T90 (s)", "fluence 3 (erg/cm2)", "fluence 2 (erg/cm2)"]
BURSTS = cl.datasets.gamma_ray_bursts().loc[lambda table: (table[NEEDED] > 0).all(axis=1)]
DURATION, HIGH, LOW = BURSTS[NEEDED].to_numpy().T
LOGS = np.log10(np.c_[DURATION, HIGH / LOW])
EARLY = (BURSTS["date"] <= "1994-09-19").to_numpy()
VIEWS = [LOGS[:, :1], LOGS]


def mixture(X, k, seed, n_init=10):
    starts = [{"n_init": n_init, "tol": 1e-5}, {"init_params": "random", "tol": 1e-6}]
    fits = [GaussianMixture(k, max_iter=5000, random_state=seed, **s).fit(X) for s in starts]
    return min(fits, key=lambda fit: fit.bic(X))


def log_likelihood(X, classes):
    parts = [
        np.log(c[0]) + stats.skewnorm.logpdf(X[:, 0], *c[1:4]) + stats.t.logpdf(X[:, 1], *c[4:])
        for c in classes
    ]
    return special.logsumexp(parts, axis=0).sum()


def drawer(choose=lambda weights, n, rng: rng.choice(len(weights), n, p=weights), again=False):
    def draw(classes, n, rng):
        first = classes[choose(classes[:, 0], n, rng)].T
        second = classes[choose(classes[:, 0], n, rng)].T if again else first
        durations = stats.skewnorm.rvs(*first[1:4], random_state=rng)
        return np.c_[durations, second[5] + second[6] * rng.standard_t(second[4])]

    return draw


def in_fixed_shares(weights, n, rng):
    return np.searchsorted(weights.cumsum(), (np.arange(n) + 0.5) / n)


@pytest.fixture(scope="module")
def rival():
    """From other guesses than the lesson has, and with the weights on another scale."""

    def table(free):
        return np.c_[special.softmax([free[0], 0]), free[1:].reshape(2, 6)]

    start = [-1, 0.5, -0.3, 0.6, 8, 0.8, 0.25, -0.5, 1.6, 0.6, 8, 0.5, 0.25]
    bounds = [(-5, 5)] + [(-5, 5), (-5, 5), (0.1, 5), (1, 50), (0, 1), (0.1, 1)] * 2
    return table(
        optimize.minimize(lambda f: -log_likelihood(LOGS, table(f)), start, bounds=bounds).x
    )


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("burst_components", [3, 2], "duration alone it is not 3"),
        ("burst_components", [2, 2], "both columns it is not 2"),
        ("later_gains", [10, -22], "reversed"),
        ("later_gains", [-0.009, 0.019], "means"),
        ("later_gains", [10.8, 31], "score X[~early]"),
        ("draw_bursts", drawer(lambda w, n, rng: rng.choice(len(w), n)), "Its weight is 20%"),
        ("draw_bursts", drawer(again=True), "its own class"),
        ("draw_bursts", drawer(in_fixed_shares), "to chance"),
        ("draw_bursts", lambda *case: drawer()(*case).T, "shape (5, 2)"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("rival_log_likelihood", log_likelihood)
    assert accepts("draw_bursts", drawer())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_silhouette_prefers_the_raw_values(seed):
    raw, logs = (cl.kmeans(X, 2, rng=seed).labels for X in (10**LOGS, LOGS))
    assert accepts("burst_labels", logs)
    assert cl.silhouette(10**LOGS, raw).mean() > cl.silhouette(LOGS, logs).mean() + 0.1


@pytest.mark.slow
def test_the_count_depends_on_the_columns():
    bics = [[mixture(X, k, 1, n_init=2).bic(X) for k in range(1, 5)] for X in VIEWS]
    assert accepts("burst_components", np.argmin(bics, axis=1) + 1)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_the_early_bump_does_not_come_back(seed):
    fits = [[mixture(X[EARLY], k, seed) for k in (2, 3)] for X in VIEWS]
    two, three = fits[0]
    assert 0 < two.bic(LOGS[EARLY, :1]) - three.bic(LOGS[EARLY, :1]) < 3
    assert 10 ** np.median(three.means_) == pytest.approx(4, abs=0.3)
    scores = [[f.score_samples(X[~EARLY]).sum() for f in pair] for pair, X in zip(fits, VIEWS)]
    assert accepts("later_gains", np.diff(scores).ravel())


@pytest.mark.slow
def test_two_classes_beat_three_gaussians_and_pass_for_them(rival):
    bic = -2 * log_likelihood(LOGS, rival) + 13 * np.log(len(LOGS))
    assert accepts("rival_bic", bic) and bic < mixture(LOGS, 3, 1, n_init=1).bic(LOGS) - 10
    rng = np.random.default_rng(1)
    skies = [drawer()(rival, len(LOGS), rng) for _ in range(20)]
    leads = np.array([mixture(X, 2, 1, 1).bic(X) - mixture(X, 3, 1, 1).bic(X) for X in skies])
    assert accepts("false_thirds", np.sum(leads > 0))
    assert np.mean(leads > 0) > 0.5 > 0.3 > np.mean(leads > 67)


def test_faint_long_bursts_scatter_more_in_hardness():
    flux, hardness = BURSTS["peak flux (photons/cm2/s)"][DURATION > 10], LOGS[DURATION > 10, 1]
    assert hardness[flux < flux.median()].std() > 1.25 * hardness[flux > flux.median()].std()
