"""Checks for lesson 01, Lloyd's algorithm."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.clustering.lloyd import assign, lloyd_steps, update
from clusterlessons.exercises.agreement import agrees_with, on_a_line
from clusterlessons.exercises.attempt import Attempt
from clusterlessons.exercises.compare import as_floats, close, has_parts
from clusterlessons.exercises.exercise import choice, function, labeling, number
from clusterlessons.exercises.wording import NotYet, returned
from clusterlessons.scaling import standardize

_rng = np.random.default_rng(1)
_cloud = _rng.normal(size=(40, 3))
_labels = assign(_cloud, _cloud[:5])


def _squares(X: Floats, centers: Floats) -> Floats:
    return (X[:, None] - centers) ** 2


ASSIGN = agrees_with(
    assign,
    [
        {"X": on_a_line(0, 2, 10), "centers": on_a_line(1, 9)},
        {"X": np.array([[0.0, 0], [5, 1]]), "centers": np.array([[3.0, 0], [2, 2], [5, 9]])},
        {"X": _cloud, "centers": _cloud[:5] / 2},
    ],
    {
        lambda X, centers: _squares(X, centers).sum(2).argmax(1): (
            "You chose the farthest center. argmin gives the position of the smallest value."
        ),
        lambda X, centers: _squares(X, centers).sum(2).argmin(0): (
            "You found the nearest point to each center. Find the nearest center to each point: "
            "take argmin along the other axis."
        ),
        lambda X, centers: _squares(X, centers).sum(2).min(1): (
            "Those are the smallest squared distances. A label says which center is nearest: "
            "use argmin in place of min."
        ),
        lambda X, centers: np.abs(X[:, None] - centers).sum(2).argmin(1): (
            "You added up the sizes of the differences. k-means adds up their squares."
        ),
        lambda X, centers: ((X[:, None] - centers).sum(2) ** 2).argmin(1): (
            "You added the differences and then squared, so they can cancel. Square first."
        ),
        lambda X, centers: (X[:, None] - centers).sum(2).argmin(1): (
            "The differences still have their signs, so a very negative one wins. Square them."
        ),
        lambda X, centers: _squares(X, centers)[..., :2].sum(2).argmin(1): (
            "You used two columns only. Add up the squares over all of them."
        ),
    },
)


def _each_cluster(summary: Callable[[Floats], Any]) -> Callable[..., Floats]:
    return lambda X, labels, centers: np.array(
        [summary(X[labels == c]) for c in range(len(centers))]
    )


UPDATE = agrees_with(
    update,
    [
        {"X": on_a_line(0, 1, 5, 9), "labels": np.array([0, 0, 0, 1]), "centers": on_a_line(0, 8)},
        {
            "X": np.array([[8.0, 1], [0, 2], [1, 6]]),
            "labels": np.array([1, 0, 0]),
            "centers": np.array([[0.0, 0], [9, 0]]),
        },
        {"X": _cloud, "labels": _labels, "centers": _cloud[:5]},
    ],
    {
        _each_cluster(lambda rows: rows.sum(0)): "Those are sums. A center is its points' mean.",
        _each_cluster(np.mean): (
            "You averaged across the columns too. A center has a mean for each column: use axis=0."
        ),
        _each_cluster(lambda rows: np.full(rows.shape[1], rows.mean())): (
            "Each center has the same value in every column. Give mean the argument axis=0."
        ),
        _each_cluster(lambda rows: np.median(rows, 0)): (
            "Those are medians. Squared distances are smallest about the mean."
        ),
        lambda X, labels, centers: np.tile(X.mean(0), (len(centers), 1)): (
            "Every center is the mean of all points. Average only X[labels == j] for center j."
        ),
        lambda X, labels, centers: centers: "Those are the old centers. Return the new ones.",
    },
)


def _run(X: Floats, centers: Floats) -> tuple[Labels, Floats]:
    fit = kmeans(X, len(centers), init=centers)
    return fit.labels, fit.centers


def _unfinished(got: Any, X: Floats, centers: Floats) -> str:
    """Recognize centers that lie on the right path, but not at its end."""
    path = [centers, *(step.centers for step in lloyd_steps(X, centers))]
    reached = [n for n, visited in enumerate(path) if close(got[1], visited)]
    if not reached:
        return ""
    if reached[0] == len(path) - 1:
        return "The centers are right, but the labels are out of date. Return the last ones."
    if reached[0] == 0:
        return (
            "The centers never moved. Keep what update returns, and use it in the next iteration."
        )
    return (
        f"You stopped after iteration {reached[0]}, while centers were still moving. "
        "Go on until an update leaves all of them where they were."
    )


LLOYD = agrees_with(
    _run,
    [
        {"X": on_a_line(0, 2, 4, 12), "centers": on_a_line(0, 2)},
        {"X": on_a_line(0, 2, 4, 12, 100), "centers": on_a_line(0, 2, 100)},
        {"X": _cloud, "centers": _cloud[:5]},
        {"X": on_a_line(*np.arange(30) ** 0.9), "centers": on_a_line(0, 1, 2, 3, 4)},
    ],
    {lambda X, centers: _run(X, centers)[::-1]: "Return the labels first, then the centers."},
    otherwise=_unfinished,
)


def _whole_run(X: Floats, centers: Floats) -> tuple[Labels, Floats, list[float], list[float]]:
    """The labels and centers at the end, and the costs after each update and before it."""
    after, before = [], []
    while True:
        labels = _squares(X, centers).sum(2).argmin(1)
        moved = np.array(
            [X[labels == j].mean(0) if j in labels else c for j, c in enumerate(centers)]
        )
        before.append(((X - centers[labels]) ** 2).sum())
        after.append(((X - moved[labels]) ** 2).sum())
        if np.allclose(moved, centers):
            return labels, moved, after, before
        centers = moved


def _fault_in_run(got: Any, X: Floats, k: int, runs: dict[tuple[int, ...], Any]) -> str:
    """Compare a result with the run from every possible start. Nothing, if it is one of them."""
    if not has_parts(got, 3):
        return "Return three things: the labels, the centers and the list of costs."
    labels, centers, costs = got
    if np.isnan(as_floats(centers)).any() and as_floats(centers).shape == (k, X.shape[1]):
        return "A center is nan, which is the mean of no points. Leave such a center where it is."
    ends = {rows: run for rows, run in runs.items() if close((labels, centers), run[:2])}
    proper = [run for rows, run in ends.items() if len(set(rows)) == k]
    if any(close(costs, run[2]) for run in proper):
        return ""
    if any(close(costs, run[2]) for run in ends.values()):
        return "That is the run from a start that takes one row twice. Draw with replace=False."
    if not proper:
        return "Lloyd's algorithm does not end with these labels and centers, from any k rows."
    for wrong, cause in [
        (
            lambda run: run[3],
            "Those are the costs before each update. Measure to the moved centers.",
        ),
        (
            lambda run: run[2][:-1],
            "The cost after the last update is missing. If your loop stops too soon, see whether "
            "you compare with a copy of the old centers: `old = centers` makes none.",
        ),
        (lambda run: run[2][-1], "That is the last cost. Keep each one, in a list."),
    ]:
        if any(close(costs, wrong(run)) for run in proper):
            return f"The labels and centers are right. {cause}"
    return "The labels and centers are right, but no run that ends so has these costs."


def _judge_k_means(attempt: Attempt) -> None:
    cases: list[dict[str, Any]] = [
        {"X": on_a_line(0, 3, 7, 20), "k": 2},
        {"X": _cloud[:6], "k": 3},
        {"X": on_a_line(4, 4, 4, 9, 21), "k": 3},  # two centers on one spot leave a cluster empty
    ]
    for case in cases:
        X, k = case["X"], case["k"]
        runs = {rows: _whole_run(X, X[list(rows)]) for rows in product(range(len(X)), repeat=k)}
        results = [attempt(**case, rng=np.random.default_rng(seed)) for seed in range(40)]
        for got in results:
            if fault := _fault_in_run(got, X, k, runs):
                raise NotYet(f"{returned(case, got)}\n{fault}")
        if all(close(got[2], results[0][2]) for got in results):
            raise NotYet("Forty seeds gave the same run. Let rng choose the starting rows.")


def _tumor_clusters(scale: Callable[[Any], Any]) -> Labels:
    from clusterlessons.datasets.lessons.lesson01 import breast_cancer

    return kmeans(scale(breast_cancer()[0]), 2, rng=0).labels


REPAINT = agrees_with(
    lambda pixels, palette: palette[assign(pixels, palette)],
    [
        {
            "pixels": np.array([[0.9, 0.1, 0], [0, 0.2, 0.8], [0.7, 0, 0.1]]),
            "palette": np.array([[0.0, 0, 1], [1, 0, 0]]),
        },
        {"pixels": _rng.random((30, 3)), "palette": _rng.random((4, 3))},
    ],
    {
        assign: "Those are the numbers of the colors. Use them to pick rows of the palette.",
        lambda pixels, palette: pixels[assign(pixels, palette)]: (
            "You picked rows of pixels. The labels number the rows of the palette."
        ),
        lambda pixels, palette: palette[assign(palette, pixels)]: (
            "The arguments of cl.assign have changed places. The points come first: the pixels."
        ),
        lambda pixels, palette: update(pixels, assign(pixels, palette), palette)[
            assign(pixels, palette)
        ]: "You moved the palette's colors. Use them as they are: no update is needed.",
    },
)

EXERCISES = [
    number(
        "final_cost",
        12,
        {
            19.5: "That was the cost before C changed cluster. Move the centers once more.",
            18.375: "C is in the right cluster now, but the centers have still to follow it.",
            8.243: "You added distances. The cost adds squared distances.",
            2: "That is the mean per point. The cost is the sum over all six.",
            8: "That is the part from A, B and C. Add the part from D, E and F.",
            4: "That is the part from D, E and F. Add the part from A, B and C.",
        },
        within=0.05,
        praise="The centers are (2, 2) and (7, 5), and the points add 2 + 2 + 4 + 1 + 2 + 1.",
        hints=[
            "The clusters are now A, B, C and D, E, F. Find the mean of each.",
            "The first center is (2, 2), so A adds (1 − 2)² + (1 − 2)² = 2. Five points remain.",
        ],
    ),
    function(
        "assign",
        ASSIGN,
        refuse=["pairwise_distances_argmin", "pairwise_distances_argmin_min"],
        praise="That is one half of k-means, in any number of dimensions.",
        hints=[
            "Build a table of squared distances with a row per point and a column per center.",
            "`X[:, None, :] - centers` has shape (n, k, d). Square it, and sum over `axis=2`.",
            "In the (n, k) table, `.argmin(axis=1)` finds the smallest entry of each row.",
        ],
    ),
    function(
        "update",
        UPDATE,
        refuse=["cluster_means"],
        praise="That is the other half, and the one that gives k-means its name.",
        hints=[
            "Handle one cluster at a time: `for j in range(len(centers))`.",
            "`X[labels == j].mean(axis=0)` is one center. Collect them, and call `np.array`.",
        ],
    ),
    function(
        "lloyd",
        LLOYD,
        praise="That is Lloyd's algorithm.",
        hints=[
            "Use `while True:` and `return` from inside the loop. Give the moved centers a new "
            "name, so that you can compare them with the old ones.",
            "Each time: assign; update into `moved`; return if `np.allclose(moved, centers)`; "
            "otherwise set `centers = moved`.",
        ],
    ),
    choice(
        "new_units",
        "b",
        {
            "a": "The birds are the same, but k-means sees only numbers, and every difference in "
            "flipper length has just become 1,000 times smaller.",
            "b": "Flippers now differ by about 0.01 and bills by about 5, so the bills decide.",
            "c": "A meter is the larger unit, so the numbers shrink: 200 mm becomes 0.2 m. "
            "Small differences add little to a distance.",
        },
        hints=["Two birds differ by 5 mm of bill and 0.014 m of flipper. Square both numbers."],
    ),
    choice(
        "when_it_stops",
        "c",
        {
            "a": "The rectangle stopped at a cost of 100, and a cost of 1 was possible.",
            "b": "Both runs on the rectangle had stopped, with different clusters.",
            "c": "That is all that stopping shows: neither step, alone, can lower the cost.",
            "d": "The algorithm stops on any data, with groups or without. Stopping is no "
            "evidence about the data.",
        },
        hints=["Try each statement on the rectangle. One counterexample rules it out."],
    ),
    function(
        "k_means",
        _judge_k_means,
        refuse=["assign", "update"],
        praise="That is the whole of k-means. Your list of costs never rises, whatever the start.",
        hints=[
            "It is your `lloyd` with three additions: the start, the list, and the empty cluster.",
            "Begin each update with `moved = centers.copy()`, and overwrite row `j` only if some "
            "point has label `j`.",
            "`moved[labels]` is each point's own center. Add the cost to the list before you test "
            "whether to stop.",
        ],
    ),
    labeling(
        "tumor_labels",
        lambda: _tumor_clusters(standardize),
        {
            lambda: _tumor_clusters(lambda X: X): "Those are the clusters of the raw measurements. "
            "Count how many tumors each clustering puts with their own diagnosis.",
        },
        praise="Those are the clusters of the standardized columns. Now say why they are better.",
        hints=[
            "`pd.crosstab(diagnosis, labels)` compares a clustering with the diagnosis.",
            "`tumors.var()` shows which columns can make distances large. For the figure, take one "
            "that can and one that cannot, and give `plots.clusters` the option `equal=False`.",
        ],
    ),
    function(
        "repaint",
        REPAINT,
        praise="Replacing each point by its center is called vector quantization.",
        hints=[
            "The palette plays the part of the centers. Which is nearest to each pixel?",
            "`palette[labels]` has one row of the palette for each entry of `labels`.",
        ],
    ),
]
