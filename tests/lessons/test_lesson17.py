"""Lesson 17: wrong and right answers, the widget, and the conclusions under other seeds."""

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.sparse.csgraph import laplacian
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, HDBSCAN, KMeans, SpectralClustering
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.neighbors import kneighbors_graph
from support import accepts, agrees, feedback, pixels, pointer

import clusterlessons as cl

pytestmark = pytest.mark.filterwarnings("ignore:Graph is not fully")
every_seed = pytest.mark.parametrize("seed", range(1, 7))


def hdbscan(X, **options):
    return HDBSCAN(min_cluster_size=20, min_samples=10, copy=True, **options).fit_predict(X)


def cut_graph(X, k, seed):
    options = {"affinity": "nearest_neighbors", "n_neighbors": 11, "random_state": seed}
    return SpectralClustering(k, **options).fit_predict(X)


def by_spreading(within=np.less_equal, itself=0, borders=True, through_borders=False):
    """The highest row number spreads, so a shared border point joins the later cluster."""

    def dbscan(X, eps, m):
        near = within(cdist(X, X), eps)
        core = near.sum(1) - itself >= m
        labels = np.where(core, np.arange(len(X)), -1)
        for _ in X:
            labels = np.where(near & (core | through_borders), labels, -1).max(1)
        labels = np.where(core | borders, labels, -1)
        return (np.unique([-1, *labels], return_inverse=True)[1][1:] - 1).tolist()

    return dbscan


def by_libraries(columns=lambda k: slice(k)):
    def spectral(X, k, m):
        links = kneighbors_graph(X, m).toarray()
        values, vectors = np.linalg.eigh(laplacian(np.maximum(links, links.T)))
        return KMeans(k, n_init=10, random_state=1).fit_predict(vectors[:, columns(k)]), values

    return spectral


def test_unsorted_eigenvalues_are_not_blamed_on_the_graph():
    def spectral(X, k, m):
        links = kneighbors_graph(X, m).toarray()
        W = np.maximum(links, links.T)
        values, vectors = np.linalg.eigh(np.diag(W.sum(axis=1)) - W)
        return cl.kmeans(vectors[:, -k:], k, rng=0).labels, values[::-1]

    assert "out of order" in feedback("spectral", spectral)


def by_trying_all(masses, children):
    """The heaviest set of branches of which none lies inside another, and the smallest in a tie."""

    def below(branch):
        return {b for child in children[branch] for b in {child} | below(child)}

    sets = [set(s) for size in range(5) for s in combinations(range(1, len(masses)), size)]
    allowed = [s for s in sets if not any(below(branch) & s for branch in s)]
    return max(allowed, key=lambda s: sum(masses[branch] for branch in s))


def core(distances, m):
    return np.array([sorted(row)[m - 1] for row in distances])


def reach(distances, m):
    c, rows = core(distances, m), range(len(distances))
    return [[max(c[i], c[j], distances[i, j]) for j in rows] for i in rows]


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("dbscan", by_spreading(within=np.less), "exactly eps"),
        ("dbscan", by_spreading(itself=1), "counting itself"),
        ("dbscan", by_spreading(borders=False), "is a border point"),
        ("dbscan", by_spreading(through_borders=True), "does not spread from its border"),
        ("dbscan", lambda *a: [2 * j + 1 for j in by_spreading()(*a)], "with no gaps"),
        ("dbscan", lambda X, eps, m: DBSCAN(eps, min_samples=m).fit_predict(X), "scikit-learn's"),
        ("mutual_reachability", lambda d, m: np.maximum(d, np.sort(d)[m - 1]), "[2, 1, 2, 5]: a"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("dbscan", by_spreading())
    assert agrees("dbscan", lambda X, eps, m: DBSCAN(eps, min_samples=m).fit_predict(X))
    assert agrees("spectral", by_libraries())
    assert accepts("mutual_reachability", reach)
    assert accepts("choose_branches", by_trying_all)


def test_the_wrong_eigenvectors_are_refused(monkeypatch):
    monkeypatch.setattr("sys.settrace", lambda _: None)
    for columns in (lambda k: slice(1, k + 1), lambda k: slice(-k, None), lambda k: slice(None)):
        assert "The eigenvalues are right" in feedback("spectral", by_libraries(columns))


@pytest.mark.parametrize(
    ("points", "masses", "sizes"),
    [
        ([0, 1, 2, 6, 7, 8, 18, 20, 22], [0.9, 0.9, 1.2, 2.25, 2.25], [3, 3, 3]),
        ([0, 1, 2, 3.25, 4.25, 5.25, 15.25, 17.25, 19.25], [0.6, 0.6, 0.9, 1.2, 4.2], [6, 3]),
    ],
)
def test_the_masses_worked_by_hand(points, masses, sizes):
    X = np.array(points, dtype=float)[:, None]
    labels = HDBSCAN(min_cluster_size=3, min_samples=2, copy=True).fit_predict(X)
    ax = cl.plots.branch_tree(X, labels, 2, 3)
    assert sorted(float(text.get_text()) for text in ax.texts) == masses
    assert sorted(np.bincount(labels), reverse=True) == sizes
    plt.close(ax.figure)


def test_the_widget_shows_what_the_lesson_says_it_will():
    makers = {"moons": cl.datasets.littered_moons, "uneven": cl.datasets.uneven_groups}
    widget = cl.widgets.EpsilonDial({name: make(rng=0)[0] for name, make in makers.items()})

    def caption(eps):
        widget.eps.value = eps
        return widget.caption.value

    before = pixels(widget)
    pointer(widget, "press", (1, -0.5))
    assert not np.array_equal(pixels(widget), before)
    for eps, count in {0.02: 0, 0.14: 4, 0.15: 2, 0.29: 2, 0.3: 1}.items():
        assert f"Clusters: {count}" in caption(eps)
    widget.data.value = "uneven"
    assert "(sizes 101, 98)" in caption(0.1)
    assert "(sizes 200)" in caption(0.11)
    assert "(sizes 201, 81)" in caption(0.31)


@pytest.mark.parametrize("seed", range(3))
def test_no_radius_holds_the_uneven_groups(seed):
    X, groups = cl.datasets.uneven_groups(rng=seed)
    distances = cdist(X, X)
    for m in (2, 3, 5, 10, 20, 30):
        for eps in np.arange(0.04, 0.6, 0.02):
            labels = DBSCAN(eps, min_samples=m, metric="precomputed").fit_predict(distances)
            held = [np.bincount(labels[groups == j] + 1, minlength=2)[1:] for j in range(3)]
            assert min(map(max, held)) < 80 or len(set(map(np.argmax, held))) < 3


@every_seed
def test_hdbscan_finds_the_groups_and_never_one_cluster(seed):
    littered, moon = cl.datasets.littered_moons(rng=seed)
    uneven, groups = cl.datasets.uneven_groups(rng=seed)
    square = cl.datasets.uniform_noise(360, rng=100 + seed)
    assert np.bincount(cl.cut(cl.agglomerative(littered, "single"), 2)).min() <= 4
    assert ari(moon[:300], hdbscan(littered)[:300]) > 0.95
    assert ari(groups, hdbscan(uneven)) > 0.9
    assert hdbscan(square).max() != 0 == hdbscan(square, allow_single_cluster=True).max()


def test_allowing_the_root_joins_most_moons():
    samples = [cl.datasets.littered_moons(rng=seed)[0] for seed in range(100, 140)]
    assert np.mean([hdbscan(X, allow_single_cluster=True).max() == 0 for X in samples]) > 0.5


@every_seed
def test_strays_spoil_the_cut_until_they_are_removed(seed):
    littered, moon = cl.datasets.littered_moons(rng=seed)
    uneven, groups = cl.datasets.uneven_groups(rng=seed)

    def score(rows):
        sound = moon[rows] >= 0
        return ari(moon[rows][sound], cut_graph(littered[rows], 2, seed)[sound])

    assert ari(groups, cut_graph(uneven, 3, seed)) > 0.95
    assert score(slice(None)) < 0.5
    assert score(moon >= 0) == score(DBSCAN(0.15, min_samples=10).fit_predict(littered) >= 0) == 1


@every_seed
def test_the_spectral_start_leaves_the_kernel_nothing_to_do(seed):
    for X, groups in (cl.datasets.moons(rng=seed), cl.datasets.rings(rng=seed)):
        fit = cl.kernel_kmeans(X, 2, rng=seed)
        assert (ari(groups, fit.labels), fit.n_iter) == (1, 1)


def test_the_real_tables():
    measurements, species = cl.datasets.penguins()
    assert ari(species == "Gentoo", hdbscan(cl.standardize(measurements))) > 0.95
    images, digit = cl.datasets.digits()
    assert ari(digit, cut_graph(images, 10, 1)) > ari(digit, cl.kmeans(images, 10, rng=1).labels)


def test_straight_lines_through_the_globe_find_the_same_lone_quakes():
    quakes = cl.datasets.earthquakes()
    east, north = np.radians(quakes[["longitude (deg)", "latitude (deg)"]].to_numpy().T)
    places = np.c_[np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    lone = DBSCAN(100, min_samples=10).fit_predict(6371 * places) == -1
    assert accepts("lone_quakes", lone.sum())
    assert np.bincount(lone[quakes["magnitude"] >= 4.5]).tolist() == [21, 64]
