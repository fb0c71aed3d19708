import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

import clusterlessons as cl
from clusterlessons.clustering.fuzzy import fuzzy_memberships

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("seed", range(5))
def test_wine_matches_cmeans_in_r(seed):
    X = cl.standardize(cl.datasets.wine()[0])
    assert cl.fuzzy_cmeans(X, 3, rng=seed).cost == pytest.approx(721.21718373379, rel=1e-8)


@pytest.mark.parametrize("fuzziness", [1.001, 1.5, 2, 4])
def test_the_result_satisfies_the_definitions(fuzziness):
    X, _ = cl.datasets.blobs([[0, 0], [6, 0], [0, 6]], rng=0)
    fit = cl.fuzzy_cmeans(X, 3, fuzziness=fuzziness, rng=0)
    weights = fit.memberships**fuzziness
    assert np.allclose(fit.memberships.sum(axis=1), 1)
    assert np.allclose(fit.memberships, fuzzy_memberships(X, fit.centers, fuzziness))
    assert np.allclose(fit.centers, weights.T @ X / weights.sum(axis=0)[:, None], atol=1e-3)
    assert fit.cost == pytest.approx((weights * cdist(X, fit.centers) ** 2).sum())
    assert np.array_equal(fit.labels, fit.memberships.argmax(axis=1))


@pytest.mark.parametrize(
    ("point", "fuzziness", "shares"),
    [(0.1, 2, [0.9, 0.1]), (0.1, 3, [0.75, 0.25]), (0.1, 1.001, [1, 0]), (0, 2, [1, 0])],
)
def test_memberships_by_hand(point, fuzziness, shares):
    assert fuzzy_memberships([[point]], [[0], [0.4]], fuzziness)[0] == pytest.approx(shares)


@pytest.mark.parametrize("fuzziness", [1, 0.5, 1000, np.inf, "2"])
def test_an_unusable_fuzziness_is_refused(fuzziness):
    with pytest.raises(ValueError, match="fuzziness must"):
        cl.fuzzy_cmeans([[0], [1]], 2, fuzziness=fuzziness)


@pytest.mark.parametrize("seed", range(3))
def test_collapse_is_reported_and_the_default_avoids_it(seed):
    X, groups = cl.datasets.blobs(np.random.default_rng(seed).normal(0, 1.5, (20, 20)), 20, rng=9)
    with pytest.warns(UserWarning, match="collapsed.*Lower the fuzziness"):
        assert cl.fuzzy_cmeans(X, 20, fuzziness=2, rng=seed).collapsed
    cured = cl.fuzzy_cmeans(X, 20, rng=seed)
    assert not cured.collapsed and cured.fuzziness < 2
    assert np.allclose(cl.fuzzy_memberships(X, cured.centers, cured.fuzziness), cured.memberships)
    assert adjusted_rand_score(groups, cured.labels) > 0.9


def test_a_far_group_does_not_make_near_ones_look_collapsed():
    X, _ = cl.datasets.blobs([[0], [10], [1e6]], rng=0)
    assert not cl.fuzzy_cmeans(X, 3, rng=0).collapsed
