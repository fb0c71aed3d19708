"""Lesson 13: wrong and right answers, the widget, and the conclusions under other seeds."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal, norm
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture
from support import accepts, feedback, pixels, pointer

import clusterlessons as cl

penguins = cl.standardize(cl.datasets.penguins()[0][["bill length (mm)", "flipper length (mm)"]])
SEEDS = range(1, 11)


def shares(table, axis=1):
    return table / table.sum(axis, keepdims=True)


def densities(X, means, covariances):
    return np.transpose([multivariate_normal.pdf(X, *bell) for bell in zip(means, covariances)])


def refit(x, r):
    return r.mean(), np.average(x, weights=r), float(np.cov(x, aweights=r, bias=True))


def bic(count, log=np.log):
    return lambda fit, n, d, k: count(d, k) * log(n) - 2 * fit


def parameters(d, k):
    return k * (d + 1) * (d + 2) // 2 - 1


def best_k(X, seed=0, most=6):
    fits = [GaussianMixture(k + 1, tol=1e-4, max_iter=1000, random_state=seed) for k in range(most)]
    return 1 + np.argmin([fit.fit(X).bic(X) for fit in fits])


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("soft_memberships", cl.fuzzy_memberships, "course's own"),
        ("refit_component", lambda x, r: (r.mean(), (r * x).mean(), 1), "weight is right"),
        ("refit_component", lambda x, r: (*refit(x, r)[:2], x.var()), "weight and mean are right"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def em(tidy=lambda history: history, update=True):
    def em_mixture(X, u, tol):
        history = [-np.inf]
        while len(history) < 3 or abs(history[-1] - history[-2]) >= tol:
            sizes = u.sum(0)
            means = np.einsum("ij,id->jd", u, X) / sizes[:, None]
            covariances = [
                sum(share * np.outer(x - c, x - c) for share, x in zip(r, X)) / r.sum()
                for r, c in zip(u.T, means)
            ]
            heights = sizes / len(X) * densities(X, means, covariances)
            history.append(np.log(heights.sum(1)).sum())
            u = shares(heights) if update else u
        return sizes / len(X), means, covariances, tidy(history[1:])

    return em_mixture


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (em(update=False), "new responsibilities"),
        (em(lambda history: history[:-1]), "Keep both"),
        (em(np.exp), "first log-likelihood should be"),
        (lambda *case: em()(*case)[:3], "Return 4 things"),
    ],
)
def test_wrong_runs_of_em_are_refused(answer, message):
    assert message in feedback("em_mixture", answer)


def test_em_finds_the_archers_as_scikit_learn_does():
    X = cl.datasets.core_and_halo(rng=0)[0]
    history = em()(X, np.eye(2)[cl.kmeans(X, 2, rng=0).labels], 0.01)[3]
    best = len(X) * GaussianMixture(2, tol=1e-6, random_state=0).fit(X).score(X)
    assert min(np.diff(history)) >= 0 and history[-1] == pytest.approx(best, abs=0.05)


@pytest.mark.parametrize(("seed", "tol"), [*((seed, 1e-3) for seed in SEEDS), (1, 1e-8)])
def test_a_mixture_recovers_the_sexes_from_height(seed, tol):
    adults, sex = cl.datasets.heights()
    X = adults[["height (cm)"]]
    one, two = (GaussianMixture(k, tol=tol, max_iter=999, random_state=seed).fit(X) for k in (1, 2))
    assert accepts("heights_bic_drop", one.bic(X) - two.bic(X))
    assert sorted(two.means_.ravel()) == pytest.approx([159.6, 173.4], abs=1.5)
    right = np.mean((two.predict(X) == two.means_.argmax()) == (sex == "male"))
    assert 0.81 < right < 0.84 and two.predict_proba(X).max(1).mean() - right < 0.04


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_bic_prefers_one_shape_for_all_penguins(seed):
    def score(kind):
        model = GaussianMixture(3, covariance_type=kind, tol=1e-4, random_state=seed)
        return model.fit(penguins).bic(penguins)

    assert min(["spherical", "diag", "tied", "full"], key=score) == "tied"


def test_other_right_answers_are_accepted():
    assert accepts("em_mixture", em())

    def by_ratios(X, centers, m):
        return [[1 / sum((d / row) ** (2 / (m - 1))) for d in row] for row in cdist(X, centers)]

    assert accepts("soft_memberships", by_ratios)
    assert accepts("responsibilities", lambda X, w, *b: shares(w * densities(X, *b)).tolist())
    assert accepts("refit_component", lambda x, r: list(refit(x, r)))
    assert accepts("mixture_bic", bic(parameters))
    assert accepts("rare_core", 0.2 * norm.pdf(0) / (0.2 * norm.pdf(0) + 0.8 * norm.pdf(0, 0, 3)))


def test_the_learners_formulas_are_those_of_scikit_learn():
    X = penguins.to_numpy()
    fit = GaussianMixture(3, tol=1e-4, random_state=0).fit(X)
    ours = shares(fit.weights_ * densities(X, fit.means_, fit.covariances_))
    assert ours == pytest.approx(fit.predict_proba(X))
    assert round(len(X) * fit.score(X)) == -761
    assert bic(parameters)(len(X) * fit.score(X), *X.shape, 3) == pytest.approx(fit.bic(X))


@pytest.mark.slow
def test_only_the_mixture_finds_the_core_and_it_knows_how_often_it_errs():
    expected, misplaced = [], []
    for seed in SEEDS:
        X, archer = cl.datasets.core_and_halo(rng=seed)
        for method in (cl.kmeans, cl.fuzzy_cmeans):
            assert adjusted_rand_score(archer, method(X, 2, rng=seed).labels) < 0.3
        chances = GaussianMixture(2, tol=1e-6, random_state=seed).fit(X).predict_proba(X)
        assert adjusted_rand_score(archer, chances.argmax(1)) > 0.7
        assert best_k(X, seed) == 2
        expected.append((1 - chances.max(1)).sum())
        misplaced.append(min((chances.argmax(1) != truth).sum() for truth in (archer, 1 - archer)))
    assert np.mean(expected) == pytest.approx(np.mean(misplaced), rel=0.2)


@pytest.mark.slow
def test_one_run_in_twenty_misses_the_core_and_restarts_rescue_most():
    def misses(seed, n_init):
        X, archer = cl.datasets.core_and_halo(rng=seed)
        fit = GaussianMixture(2, tol=1e-4, max_iter=1000, n_init=n_init, random_state=seed)
        return adjusted_rand_score(archer, fit.fit_predict(X)) < 0.5

    stuck = [seed for seed in range(120) if misses(seed, 1)]
    assert 3 <= len(stuck) <= 10
    assert sum(misses(seed, 5) for seed in stuck) < len(stuck) / 2


def test_the_default_tolerance_can_miss_the_core():
    samples = [cl.datasets.core_and_halo(rng=seed) for seed in range(40)]
    mixture = GaussianMixture(2, random_state=0)
    assert min(adjusted_rand_score(archer, mixture.fit_predict(X)) for X, archer in samples) < 0.3


@pytest.mark.parametrize("seed", SEEDS[:5])
def test_fuzziness_sets_the_confidence_and_collapses_the_digits(seed):
    fits = [cl.fuzzy_cmeans(penguins, 3, fuzziness=m, rng=seed) for m in (1.2, 2, 4)]
    assert [fit.memberships.max(1).mean().round(2) for fit in fits] == [0.99, 0.81, 0.53]
    digits = cl.datasets.digits()[0]
    assert not cl.fuzzy_cmeans(digits, 10, fuzziness=1.1, n_init=1, rng=seed).collapsed
    with pytest.warns(UserWarning, match="collapsed"):
        cl.fuzzy_cmeans(digits, 10, fuzziness=2, n_init=1, rng=seed)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_the_penguins_need_three_components(seed):
    assert best_k(penguins, seed) == 3
    assert cl.mixture_lr_test(penguins, 2, n_resamples=19, rng=seed).z > 10
    assert cl.mixture_lr_test(penguins, 3, n_resamples=19, rng=seed).z < 3


@pytest.mark.slow
def test_bic_counts_gaussians():
    seeds = range(10, 20)
    assert (
        sum(best_k(cl.datasets.gaussian_groups(3, 100, rng=s)[0], most=4) == 3 for s in seeds) > 8
    )
    for shape, several in {"gaussian": False, "uniform": True, "exponential": True}.items():
        ks = [best_k(cl.datasets.single_group(shape, 300, rng=s), most=4) for s in seeds]
        assert sum((k > 1) == several for k in ks) > 8


@pytest.mark.parametrize("shape", ["uniform", "exponential"])
@pytest.mark.slow
def test_one_gaussian_is_rejected_and_more_rows_buy_more_components(shape):
    few, many = (cl.datasets.single_group(shape, n, rng=1) for n in (300, 2000))
    assert cl.mixture_lr_test(few, 1, n_resamples=19, rng=1).pvalue == 0.05
    assert best_k(few, most=8) < best_k(many, most=8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_widgets_task(seed):
    widget = cl.widgets.ShareProbe(rng=seed)

    def misplaced():
        return ((widget.blue_shares(widget.X) > 0.5) != (np.arange(400) < 200)).sum(axis=1)

    before = pixels(widget)
    pointer(widget, "press", (-6.5, 0), panel=1)
    assert not np.array_equal(pixels(widget), before)
    assert "responsibility of 1.00" in widget.caption.value
    near, far = widget.blue_shares([[-1.5, 0], [-6.5, 0]])[0]
    assert 0.5 < far < 0.8 < near
    widget.press(widget.axes[0], np.array([7.0, 5]))
    assert (widget.probe < [7, 5]).all()
    widget.data.value = "wide beside tight"
    assert widget.blue_shares([[6, 0]])[:, 0].round().tolist() == [0, 1]
    assert misplaced()[0] > 2 * misplaced()[1]
    widget.data.value = "one inside another"
    for m in (1.1, 4):
        widget.fuzziness.value = m
        assert misplaced()[0] > 100 > 40 > misplaced()[1]
