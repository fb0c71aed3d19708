"""Lesson 12: wrong and right answers, the widget, and the conclusions under other seeds."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import adjusted_rand_score as ari
from support import accepts, agrees, feedback, pixels, pointer

import clusterlessons as cl

every_seed = pytest.mark.parametrize("seed", range(8))
measurements, species = cl.datasets.penguins()
birds = cl.standardize(measurements[["bill length (mm)", "flipper length (mm)"]].to_numpy())
images, digit = cl.datasets.digits()


def kmeans_ari(X, groups, seed):
    return ari(groups, cl.kmeans(X, len(set(groups)), rng=seed).labels)


def by_kernel(own=1, middle=-2, last=lambda K, s: K[np.ix_(s, s)].mean()):
    return lambda K, s: own * np.diag(K) + middle * K[:, s].mean(1) + last(K, s)


def with_sums(K, s):
    return np.diag(K) - 2 * K[:, s].sum(1) + K[s][:, s].sum()


def by_features(X, gamma, starts):
    """Ordinary k-means, in columns whose dot products are the kernel."""
    values, vectors = np.linalg.eigh(np.exp(-gamma * ((X[:, None] - X) ** 2).sum(2)))
    features, runs = vectors * np.sqrt(values.clip(0)), []
    for labels in starts:
        for _ in range(20):
            centers = np.array([features[labels == j].mean(0) for j in set(labels)])
            labels = ((features[:, None] - centers) ** 2).sum(2).argmin(1)
        runs.append((((features - centers[labels]) ** 2).sum(), list(labels.max() - labels)))
    return min(runs)[::-1]


def by_svd(X, q):
    left, sizes, _ = np.linalg.svd(X - X.mean(0), full_matrices=False)
    return (left * sizes)[:, :q]


def over(lengths):
    return lambda X: 1 - X @ X.T / np.outer(lengths(X), lengths(X))


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("distances_to_mean", with_sums, "You used sums"),
        ("kernel_k_means", lambda *a: (by_features(*a)[0], 7), "The labels are right"),
        ("kernel_k_means", lambda *a: by_features(*a)[0], "Return 2 things"),
        ("kernel_k_means", lambda X, *_: (np.arange(len(X)) % 2, 7), "one more iteration"),
        ("kernel_k_means", lambda X, *_: (np.arange(len(X)), 7), "The starts have 2 clusters"),
    ],
)
def test_unlisted_wrong_answers_are_refused(name, answer, message):
    assert message in feedback(name, answer)


def test_other_right_answers_are_accepted():
    assert accepts("distances_to_mean", by_kernel())
    assert accepts("kernel_k_means", by_features)
    assert accepts("first_components", by_svd)
    assert agrees("first_components", lambda X, q: PCA(q).fit_transform(X) * [-1, 1, -1][:q])
    assert accepts("cosine_table", over(lambda X: np.linalg.norm(X, axis=1)))


def test_the_widget_shows_what_the_lesson_says_it_will():
    cases = {"rings": cl.datasets.rings(rng=0), "moons": cl.datasets.moons(rng=0)}
    widget = cl.widgets.KernelTuner(cases)

    def captions(*gammas):
        for widget.gamma.value in gammas:
            yield widget.caption.value

    before = pixels(widget)
    pointer(widget, "press", (-1, 0))
    assert not np.array_equal(pixels(widget), before)
    assert all("are the true groups" in text for text in captions(2, 4, 8))
    assert all("cost more" in text for text in captions(0.25, 0.5, 1))
    assert all("cost less" in text for text in captions(64))
    widget.data.value = "moons"
    for widget.start.value, right in {"k-means++": [8], "spectral": [8, 16, 32, 64]}.items():
        gammas = widget.gamma.options
        assert [g for g, text in zip(gammas, captions(*gammas)) if "are the true" in text] == right


def test_how_often_scattered_starts_find_the_shapes():
    def share(shape, gamma):
        samples = [shape(rng=seed) for seed in range(10)]
        fits = [cl.kernel_kmeans(X, 2, gamma=gamma, init="k-means++", rng=1) for X, _ in samples]
        return np.mean([ari(y, fit.labels) == 1 for fit, (_, y) in zip(fits, samples)])

    assert [share(cl.datasets.rings, gamma) for gamma in (1, 4, 64)] == [0, 1, 0]
    assert max(share(cl.datasets.moons, gamma) for gamma in (2, 8, 32)) < 0.5


@every_seed
def test_straight_borders_fail_until_the_rings_are_lifted(seed):
    for X, groups in (cl.datasets.moons(rng=seed), cl.datasets.rings(rng=seed)):
        assert kmeans_ari(X, groups, seed) < 0.3
    assert kmeans_ari(np.column_stack([X[:, 0], 3 * (X**2).sum(1)]), groups, seed) == 1


@every_seed
def test_both_distances_concentrate(seed):
    for metric in ("euclidean", "cosine"):
        few, many = (
            pdist(np.random.default_rng(seed).normal(size=(200, d)), metric) for d in (2, 1000)
        )
        assert many.std() / many.mean() < 0.035 < 0.45 < few.std() / few.mean()


@every_seed
def test_pca_mends_repeats_once_standardized_and_does_not_mend_noise(seed):
    def scores(extra):
        wide = np.hstack([birds, extra])
        two = PCA(2).fit_transform(wide)
        return [kmeans_ari(X, species, seed) for X in (wide, two, cl.standardize(two))]

    noise = np.random.default_rng(seed).normal(size=(len(birds), 30))
    assert max(scores(noise)) < 0.55
    *outvoted, mended = scores(birds[:, [1]] + 0.1 * noise)
    assert max(outvoted) < 0.65 < 0.85 < mended


def test_the_chinstraps_stand_out_on_a_component_of_small_variance():
    second = PCA().fit_transform(birds)[:, 1]
    assert second.var() == pytest.approx(0.34, abs=0.01)
    chinstrap = np.asarray(species == "Chinstrap")
    assert abs(second[chinstrap].mean() - second[~chinstrap].mean()) > 2 * second[~chinstrap].std()


@every_seed
def test_the_cosine_finds_the_topics(seed):
    counts, topic = cl.datasets.word_counts(rng=seed)
    assert kmeans_ari(counts, topic, seed) < 0.1
    assert ari(topic, cl.kmedoids(counts, 2, metric="cosine", rng=seed).labels) > 0.9


@pytest.mark.parametrize("first", [5, 10, 15])
@pytest.mark.slow
def test_five_components_suit_the_blood_cells(first):
    counts, cells = cl.datasets.blood_cells()
    genes = np.log1p(10_000 * counts.div(cells["total counts"], axis=0))
    components, seeds = PCA().fit_transform(genes), range(first, first + 5)
    two, five, *more = (
        np.mean([kmeans_ari(X, cells["inferred type"], seed) for seed in seeds])
        for X in (*(components[:, :q] for q in (2, 5, 20, 200)), genes)
    )
    assert accepts("best_cell_ari", five)
    assert two < 0.45 and max(more) < five - 0.03


@pytest.mark.slow
def test_the_maps_help_the_digits_and_tear_noise_under_another_seed():
    import umap

    def by_umap(X, neighbors=15):
        mapper = umap.UMAP(n_neighbors=neighbors, random_state=1, n_jobs=1)
        mapper.compatibility_layout = True
        return mapper.fit_transform(X)

    def by_tsne(X, neighbors=30):
        return TSNE(perplexity=neighbors, max_iter=500, random_state=1).fit_transform(X)

    def silhouette(X, k=10):
        return cl.silhouette(X, cl.kmeans(X, k, rng=1).labels).mean()

    rng = np.random.default_rng(1)
    flat, null = rng.normal(size=(600, 2)), cl.single_gaussian(images, rng)
    raw = kmeans_ari(images, digit, 1)
    assert kmeans_ari(PCA(20).fit_transform(images), digit, 1) == pytest.approx(raw, abs=0.05)
    for mapped in (by_tsne, by_umap):
        assert kmeans_ari(mapped(images), digit, 1) > 0.75 > raw
        assert silhouette(mapped(flat, 5), 30) > silhouette(flat, 30) + 0.1
    assert silhouette(null) < 0.1 < 0.3 < silhouette(by_umap(null))
