"""Our functions beside scikit-learn, SciPy and R: interleaved, on one thread, on the same work.

python benchmarks/peers.py [kmeans gap ...]      all races, or those named
python benchmarks/peers.py large --threads       with every library's default threads
"""

import importlib.util
import io
import os
import sys
from functools import partial
from unittest import mock

os.environ.update(TQDM_DISABLE="1")
if "--threads" not in sys.argv:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import numpy as np
import pandas as pd
from race import HEADER, Entrant, ask_r, python, r, race
from scipy import stats
from scipy.cluster import hierarchy, vq
from sklearn import cluster, metrics, preprocessing
from sklearn.datasets import make_blobs

import clusterlessons as cl
from clusterlessons.significance import costs

IRIS = cl.datasets.iris()[0].to_numpy()


def groups(n: int, d: int, k: int, sd: float = 3) -> np.ndarray:
    """k Gaussian groups, with centers between -10 and 10 in each column."""
    return make_blobs(n, d, centers=k, cluster_std=sd, random_state=1)[0]


def size(X: np.ndarray) -> str:
    return f"{X.shape[0]:,} × {X.shape[1]}"


def their_kmeans(
    X: np.ndarray, k: int, n_init: int = 10, rng: object = 0, **_: object
) -> cl.Clustering:
    """scikit-learn's KMeans with its default settings, in the shape of ours."""
    seed = int(np.random.default_rng(rng).integers(2**31))
    model = cluster.KMeans(k, n_init=n_init, random_state=seed).fit(X)
    return cl.Clustering(model.labels_, model.cluster_centers_, model.inertia_, model.n_iter_, True)


def kmeans() -> None:
    for X in IRIS, groups(300, 2, 4, sd=1.5), groups(1000, 10, 5):
        _kmeans(X, range(1, 9), "k = 1–8", with_r=True)
    _kmeans(groups(2000, 5, 15, sd=1), [15], "k = 15")
    _kmeans(groups(2000, 5, 50, sd=1), [50], "k = 50")


def large() -> None:
    for n, d, k in (100_000, 10, 10), (20_000, 200, 40), (5000, 768, 20):
        tables = {
            "separate groups": groups(n, d, k, sd=1),
            "overlapping groups": groups(n, d, k, sd=1.3 * d**0.5),
            "no groups": groups(n, d, 1),
        } | ({"like embeddings": embeddings(n, d)} if d > 10 else {})
        for what, X in tables.items():
            _kmeans(X, [k], f"k = {k}, {what}", with_faiss=d == 768, rounds=2)
    _silhouette(groups(3000, 300, 10), 10)


def embeddings(n: int, d: int) -> np.ndarray:
    """Rows of length 1 on 60 topics of unequal sizes, with most variance in a few directions."""
    rng = np.random.default_rng(1)
    topics = rng.choice(rng.normal(0, 0.7, (60, d)), n, p=rng.dirichlet(np.ones(60)))
    X = rng.normal(topics) / np.arange(1, d + 1) ** 0.5 + 0.1
    return preprocessing.normalize(X @ stats.ortho_group.rvs(d, random_state=rng))


def _faiss(X: np.ndarray, k: int) -> Entrant | None:
    if not importlib.util.find_spec("faiss"):
        return None
    import faiss

    def centers(seed: int) -> np.ndarray:
        model = faiss.Kmeans(X.shape[1], k, nredo=10, seed=seed)
        model.train(X.astype(np.float32))
        return model.centroids

    return python(centers, lambda found: ((X - found[cl.assign(X, found)]) ** 2).sum())


def _kmeans(
    X: np.ndarray,
    ks: list[int],
    what: str,
    with_r: bool = False,
    with_faiss: bool = False,
    rounds: int = 20,
) -> None:
    peers = {"scikit-learn": python(lambda s: sum(their_kmeans(X, k, rng=s).cost for k in ks))}
    if with_r:
        peers["R `kmeans`"] = r(
            "stats", X, "sum(sapply(1:8, \\(k) kmeans(X, k, 300, 10)$tot.withinss))"
        )
    if with_faiss:
        peers["faiss"] = _faiss(X, *ks)
    ours = python(lambda s: sum(cl.kmeans(X, k, rng=s).cost for k in ks))
    race(f"`kmeans`, {size(X)}, {what}", "cost", ours, peers, rounds)


def steps() -> None:
    X = groups(100_000, 10, 10)
    centers, labels = X[:10], cl.assign(X, X[:10])
    peers = {"SciPy `vq`": python(lambda _: vq.vq(X, centers)[0], np.sum)}
    race(
        f"`assign`, {size(X)}",
        "sum of labels",
        python(lambda _: cl.assign(X, centers), np.sum),
        peers,
    )
    peers = {
        "pandas `groupby`": python(
            lambda _: pd.DataFrame(X).groupby(labels).mean().to_numpy(), np.sum
        )
    }
    ours = python(lambda _: cl.update(X, labels, centers), np.sum)
    race(f"`update`, {size(X)}", "sum of centers", ours, peers)

    def cost(centers: np.ndarray) -> float:
        return (vq.vq(X, centers)[1] ** 2).sum()

    peers = {
        "scikit-learn": python(lambda s: cluster.kmeans_plusplus(X, 10, random_state=s)[0], cost)
    }
    ours = python(lambda s: cl.kmeans_plus_plus(X, 10, n_trials=4, rng=s), cost)
    race(f"`kmeans_plus_plus`, {size(X)}", "cost", ours, peers)


def scores() -> None:
    X = groups(5000, 10, 5)
    labels = cl.kmeans(X, 5, rng=0).labels
    peers = {"scikit-learn": python(lambda _: metrics.calinski_harabasz_score(X, labels))}
    race(f"`vrc`, {size(X)}", "VRC", python(lambda _: cl.vrc(X, labels)), peers)
    _silhouette(X, 5)

    def their_sweep(seed: int) -> float:
        found = [their_kmeans(X, k, rng=seed).labels for k in range(2, 11)]
        both = metrics.calinski_harabasz_score, metrics.silhouette_score
        return np.max([[score(X, labels) for score in both] for labels in found], axis=0)[1]

    ours = python(lambda s: cl.sweep_k(X, range(2, 11), rng=s)["silhouette"].max())
    peers = {"scikit-learn": python(their_sweep)}
    race(f"`sweep_k`, {size(X)}, k = 2–10", "best silhouette", ours, peers, 5)


def _silhouette(X: np.ndarray, k: int) -> None:
    labels = cl.kmeans(X, k, rng=0).labels
    peers = {"scikit-learn": python(lambda _: metrics.silhouette_score(X, labels))}
    ours = python(lambda _: cl.silhouette(X, labels).mean())
    race(f"`silhouette`, {size(X)}", "mean", ours, peers, 10)


def trees() -> None:
    X = groups(2000, 5, 5)
    peers = {"SciPy": python(lambda _: hierarchy.linkage(X, "ward")[:, 2].sum())}
    ours = python(lambda _: cl.agglomerative(X)[:, 2].sum())
    race(f"`agglomerative`, {size(X)}", "sum of heights", ours, peers)
    peers = {"R `diana`": r("cluster", X, "sum(diana(X)$height)")}
    race(
        f"`divisive`, {size(X)}",
        "sum of heights",
        python(lambda _: cl.divisive(X)[:, 2].sum()),
        peers,
        2,
    )
    tree = cl.agglomerative(X)
    peers = {
        "SciPy `fcluster`": python(
            lambda _: hierarchy.fcluster(tree, 5, "maxclust"), lambda got: cl.wcss(X, got)
        )
    }
    race(
        "`cut`, 2,000 leaves",
        "WCSS",
        python(lambda _: cl.cut(tree, 5), lambda got: cl.wcss(X, got)),
        peers,
    )


def gap() -> None:
    code = "clusGap(X, kmeans, 8, 100, d.power = 2, nstart = 10, verbose = FALSE)$Tab[3, 'gap']"
    ours = python(lambda s: cl.gap_statistic(IRIS, rng=s).table.loc[3, "gap"])
    race(
        "`gap_statistic`, iris", "gap at k = 3", ours, {"R `clusGap`": r("cluster", IRIS, code)}, 5
    )


def resampling() -> None:
    X, stays = groups(200, 2, 3, sd=1), cl.datasets.hotels(rng=0).matrix
    tests = {
        "`bootstrap_k`, 200 × 2": lambda s: (
            cl.bootstrap_k(X, stop="first", rng=s).tests[1].null_mean
        ),
        "`swap_test`, 100 × 100, k = 4": lambda s: cl.swap_test(stays, 4, rng=s).null_mean,
    }
    for work, test in tests.items():
        on_scikit_learn = mock.patch.object(costs, "kmeans", their_kmeans)(test)
        race(
            work,
            "null mean",
            python(test),
            {"the same loop on scikit-learn": python(on_scikit_learn)},
            3,
        )
    x = np.random.default_rng(0).normal(0.2, 1, 50)

    def flipped(data: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return data * (2 * rng.integers(2, size=len(data)) - 1)

    options = {"n_resamples": 999, "alternative": "greater"}
    theirs = partial(stats.permutation_test, [x], np.mean, permutation_type="samples", **options)
    peers = {
        "SciPy, a draw at a time": python(lambda s: theirs(vectorized=False, rng=s).pvalue),
        "SciPy, vectorized": python(lambda s: theirs(vectorized=True, rng=s).pvalue),
    }
    ours = python(lambda s: cl.randomization_test(x, np.mean, flipped, rng=s, **options).pvalue)
    race("`randomization_test`, mean of 50", "p", ours, peers)


def swaps() -> None:
    for shape, density in ((124, 139), 0.11), ((1000, 500), 0.05):
        rng = np.random.default_rng(0)
        chances = density * rng.gamma(4, 1 / 4, (shape[0], 1)) * rng.gamma(2, 1 / 2, shape[1])
        _swaps((rng.random(shape) < chances).astype(int))


def _swaps(A: np.ndarray) -> None:
    """Curveball gets the fewest steps, to within a fifth, that forget as much of the start."""

    def draw(seed: int) -> list[np.ndarray]:
        rng = np.random.default_rng(seed)
        return [cl.swap_randomize(A, rng) for _ in range(100)]

    ours = python(draw, lambda tables: np.mean([(A * B).sum() for B in tables]) / A.sum())
    curveball = "drawn <- simulate(nullmodel(X, 'curveball'), 100, thin = steps)"
    kept = "mean(sapply(2:100, \\(i) sum(drawn[, , i] * drawn[, , i - 1]))) / sum(X)"
    sample = r("vegan", A, f"{curveball}; 0")
    if sample:
        mixed, steps = ours(0)[1], len(A)
        while ask_r(f"steps <- {steps}; {curveball}; {kept}")[1] > mixed + 0.002:
            steps = round(1.2 * steps)
    peers = {"vegan's curveball": sample and (lambda s: (sample(s)[0], ask_r(kept)[1]))}
    race(f"`swap_randomize` 100 times, {size(A)}", "share of ones unmoved", ours, peers, 3)


def relatives() -> None:
    """One start each, as the peers make by default."""
    for X in cl.standardize(cl.datasets.wine()[0].to_numpy()), groups(2000, 10, 3):
        code = "pam(X, 3, variant = 'faster', keep.diss = FALSE)$objective[['swap']] * nrow(X)"
        ours = python(lambda s, X=X: cl.kmedoids(X, 3, n_init=1, rng=s).cost)
        race(f"`kmedoids`, {size(X)}", "cost", ours, {"R FasterPAM": r("cluster", X, code)})
        code = "cmeans(X, 3, 300)$withinerror * nrow(X)"
        ours = python(lambda s, X=X: cl.fuzzy_cmeans(X, 3, n_init=1, rng=s).cost)
        race(f"`fuzzy_cmeans`, {size(X)}", "cost", ours, {"R e1071": r("e1071", X, code)})
    votes, theirs = cl.datasets.house_votes()[0].fillna("?").to_numpy(), None
    if importlib.util.find_spec("kmodes"):
        from kmodes.kmodes import KModes

        theirs = python(lambda s: KModes(2, random_state=s).fit(votes).cost_)
    ours = python(lambda s: cl.kmodes(votes, 2, n_init=1, rng=s).cost)
    race(f"`kmodes`, {size(votes)}", "cost", ours, {"`kmodes`": theirs})


def stream() -> None:
    X, group = make_blobs(1_000_000, 5, centers=20, random_state=1)
    _stream(X, "shuffled")
    _stream(X[group.argsort()], "sorted by group")


def _stream(X: np.ndarray, order: str) -> None:
    chunks = np.split(X, 100)

    def mini_batches(seed: int) -> np.ndarray:
        model = cluster.MiniBatchKMeans(20, random_state=seed)
        return [model.partial_fit(chunk) for chunk in chunks][-1].cluster_centers_

    def cost(centers: np.ndarray) -> float:
        return (vq.vq(X, centers)[1] ** 2).mean()

    ours = python(lambda s: cl.streaming_kmeans(chunks, 20, rng=s), cost)
    peers = {"`MiniBatchKMeans`": python(mini_batches, cost)}
    race(f"`streaming_kmeans`, {size(X)}, {order}", "cost per row", ours, peers, 5)


def reading() -> None:
    data = (
        pd.DataFrame(groups(100_000, 20, 3).round(3)).add_prefix("x").to_csv(index=False).encode()
    )
    peers = {"pandas `read_csv`": python(lambda _: pd.read_csv(io.BytesIO(data))["x0"].sum())}
    ours = python(lambda _: cl.read_table(io.BytesIO(data))["x0"].sum())
    race("`read_table`, 100,000 × 20", "a column's sum", ours, peers, 2)


RACES = [kmeans, large, steps, scores, trees, gap, resampling, swaps, relatives, stream, reading]

if __name__ == "__main__":
    by_name = {run.__name__: run for run in RACES}
    names = [word for word in sys.argv[1:] if word != "--threads"]
    if unknown := set(names) - set(by_name):
        sys.exit(f"No race is called {unknown}. Choose from: {' '.join(by_name)}")
    print(HEADER)
    for name in names or by_name:
        by_name[name]()
