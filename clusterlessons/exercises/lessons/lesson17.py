"""Checks for lesson 17, neighbors and density."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.datasets.shapes import rings
from clusterlessons.exercises.agreement import agrees_with, on_a_line
from clusterlessons.exercises.attempt import Attempt
from clusterlessons.exercises.compare import (
    as_floats,
    close,
    has_parts,
    same_partition,
    wrong_form,
)
from clusterlessons.exercises.exercise import choice, function, number
from clusterlessons.exercises.wording import NotYet, returned, show

_rng = np.random.default_rng(17)
_cloud = _rng.normal(size=(40, 3))
_three, _four = on_a_line(0, 2, 10), on_a_line(0, 1, 2, 6)


def _dbscan_fault(labels: Floats, X: Floats, eps: float, m: int) -> str:
    """The first rule of DBSCAN that these labels break, if any."""
    near = cdist(X, X) <= eps
    sizes = near.sum(axis=1)
    core = sizes >= m
    for row, label in enumerate(labels):
        cores = np.flatnonzero(near[row] & core)
        if core[row] and label == -1:
            return (
                f"Row {row} is a core point, so it needs a cluster. Its neighborhood holds "
                f"{sizes[row]} points, counting itself and any at a distance of exactly eps."
            )
        if not cores.size and label != -1:
            return f"Row {row} is not core, and has no core point within eps. Label it -1."
    _, pieces = connected_components(near & np.outer(core, core))
    for i, j in combinations(np.flatnonzero(core), 2):
        if pieces[i] == pieces[j] and labels[i] != labels[j]:
            return f"Steps between core points lead from row {i} to row {j}: they share a cluster."
        if pieces[i] != pieces[j] and labels[i] == labels[j]:
            return (
                f"No steps between core points lead from row {i} to row {j}, so they are in "
                "different clusters. A cluster does not spread from its border points."
            )
    for row in np.flatnonzero(~core).tolist():
        cores = np.flatnonzero(near[row] & core)
        if cores.size and labels[row] not in labels[cores]:
            return (
                f"Row {row} is a border point: the core point in row {cores[0]} lies within eps of "
                "it. It belongs in the cluster of such a point."
            )
    if set(labels) - {-1} != set(range(len(set(pieces[core])))):
        return "The clusters are right. Number them 0, 1, 2 and so on, with no gaps."
    return ""


_CROWDS = [
    (on_a_line(0, 1, 2, 6), 1, 3),
    (on_a_line(0, 1, 2, 3, 6, 9, 10, 11), 1, 3),
    (on_a_line(0, 5, 10), 2, 2),
    (on_a_line(0, 0.25, 0.5, 1, 2, 3, 3.5, 3.75, 4), 1, 4),  # a border point between two clusters
    (on_a_line(0, 0.25, 0.5, 1, 2, 3), 1, 4),  # a point that touches only a border point
    (on_a_line(0, 12, 6, 2, 10, 4, 8, 14, 30, 31, 32), 2, 3),  # a chain, out of order
    (_cloud, 0.9, 4),
    (_cloud[:, :2], 0.4, 3),
]


def _judge_dbscan(attempt: Attempt) -> None:
    for X, eps, m in _CROWDS:
        case = {"X": X, "eps": eps, "m": m}
        got = attempt(**case)
        if fault := wrong_form(got, np.zeros(len(X))) or _dbscan_fault(as_floats(got), X, eps, m):
            raise NotYet(f"{returned(case, got)}\n{fault}")


def _links(X: Floats, m: int, first: int = 1) -> Floats:
    """A 1 in each row for each of that point's m nearest, of which it is itself number 0."""
    rank = cdist(X, X).argsort(axis=1).argsort(axis=1)
    return ((first <= rank) & (rank < first + m)).astype(float)


def _either(links: Floats) -> Floats:
    return np.maximum(links, links.T)


def _laplacian(W: Floats) -> Floats:
    return np.diag(W.sum(axis=1)) - W


def _spectral(matrix: Callable[[Floats, int], Floats]) -> Callable[..., tuple[Labels, Floats]]:
    def method(X: Floats, k: int, m: int) -> tuple[Labels, Floats]:
        values, vectors = np.linalg.eigh(matrix(X, m))
        return kmeans(vectors[:, :k], k, rng=0).labels, values

    return method


_right_spectral = _spectral(lambda X, m: _laplacian(_either(_links(X, m))))


def _same_cut(got: Any, expected: Any) -> bool:
    return has_parts(got, 2) and same_partition(got[0], expected[0]) and close(got[1], expected[1])


def _cut_fault(got: Any, X: Floats, k: int, m: int) -> str:
    if close(got[1], _right_spectral(X, k, m)[1]):
        return "The eigenvalues are right. Give k-means the first k columns of the eigenvectors."
    if close(np.sort(as_floats(got[1]), axis=None), _right_spectral(X, k, m)[1]):
        return (
            "The eigenvalues are out of order. Use np.linalg.eigh, which puts the smallest first."
        )
    return f"Look at your graph first. Its degrees should be {show(_either(_links(X, m)).sum(1))}."


SPECTRAL = agrees_with(
    _right_spectral,
    [
        {"X": on_a_line(0, 1, 3, 10, 11, 13), "k": 2, "m": 2},
        {"X": on_a_line(0, 1, 3, 7, 20, 21, 23), "k": 2, "m": 1},
        {"X": on_a_line(0, 1, 2.5, 4.6, 5.7, 6.4, 7.9, 10.3, 11.6, 12.2, 13), "k": 3, "m": 3},
        {"X": rings(40, inner=0.2, noise=0.02, rng=0)[0], "k": 2, "m": 4},
    ],
    {
        _spectral(lambda X, m: _laplacian(_links(X, m))): (
            "Your links run one way. If j is among the nearest to i, set both W[i, j] and W[j, i]."
        ),
        _spectral(lambda X, m: _laplacian(_links(X, m) * _links(X, m).T)): (
            "You linked two points only if each chose the other. One of the two is enough."
        ),
        _spectral(lambda X, m: _laplacian(_links(X, m) + _links(X, m).T)): (
            "Two points that chose each other have a 2 in your W. Every link should be a 1."
        ),
        _spectral(lambda X, m: _laplacian(_either(_links(X, m, first=0)))): (
            "Each point has one neighbor too few. The nearest point to it is itself: skip that one."
        ),
        _spectral(lambda X, m: _either(_links(X, m))): (
            "Those are the eigenvalues of W. The Laplacian is the diagonal of degrees, minus W."
        ),
        _spectral(lambda X, m: -_laplacian(_either(_links(X, m)))): (
            "The signs are reversed. The Laplacian is the diagonal of degrees, minus W."
        ),
    },
    same=_same_cut,
    otherwise=_cut_fault,
)


def _core(distances: Floats, m: int) -> Floats:
    return np.sort(distances, axis=1)[:, m - 1]


def _reachability(distances: Floats, m: int) -> Floats:
    core = _core(distances, m)
    return np.maximum(distances, np.maximum.outer(core, core))


MUTUAL_REACHABILITY = agrees_with(
    _reachability,
    [
        {"distances": cdist(_four, _four), "m": 3},
        {"distances": cdist(_three, _three), "m": 2},
        {"distances": cdist(_cloud, _cloud), "m": 5},
    ],
    {
        lambda distances, m: _reachability(distances, m + 1): (
            "You went one neighbor too far. The point itself is the first, at position 0 of its "
            "sorted row, so the m-th is at position m - 1."
        ),
        lambda distances, m: np.maximum(distances, _core(distances, m)): (
            "You used only the core distance of each column's point. Use core[:, None] too."
        ),
        lambda distances, m: np.maximum(distances, _core(distances, m)[:, None]): (
            "You used only the core distance of each row's point. Use the column's too."
        ),
        lambda distances, m: np.maximum.outer(_core(distances, m), _core(distances, m)): (
            "You compared the two core distances, but left out the distance itself."
        ),
        lambda distances, m: _reachability(distances, m) * (1 - np.eye(len(distances))): (
            "Only the diagonal differs. By the formula it holds the core distances."
        ),
        _core: "Those are the core distances. Now combine them with the table.",
    },
    otherwise=lambda _, distances, m: (
        f"The core distances here are {show(_core(distances, m))}: a column of the sorted table."
    ),
)


def _choose(
    masses: list[float], children: list[list[int]], branch: int = 0, root: bool = False
) -> list[int]:
    below = [b for child in children[branch] for b in _choose(masses, children, child)]
    heavy = masses[branch] >= sum(masses[b] for b in below)
    return [branch] if heavy and (root or branch > 0) else below


def _by_children(masses: list[float], children: list[list[int]], branch: int = 0) -> list[int]:
    if branch > 0 and masses[branch] >= sum(masses[child] for child in children[branch]):
        return [branch]
    return [b for child in children[branch] for b in _by_children(masses, children, child)]


def _same_branches(got: Any, expected: Any) -> bool:
    got, expected = (as_floats(list(b) if isinstance(b, set) else b) for b in (got, expected))
    return got.ndim == expected.ndim == 1 and sorted(got) == sorted(expected)


_FORK: list[list[int]] = [[1, 2], [3, 4], [], [], []]
_DEEP: list[list[int]] = [[1, 2], [], [3, 4], [5, 6], [], [], []]

CHOOSE_BRANCHES = agrees_with(
    _choose,
    [
        {"masses": [0.9, 0.9, 1.2, 2.25, 2.25], "children": _FORK},
        {"masses": [0.9, 4.2, 1.2, 0.6, 0.6], "children": _FORK},
        {"masses": [1, 3, 1, 2, 2], "children": _FORK},
        {"masses": [1, 4, 1, 2, 2], "children": _FORK},
        {"masses": [9, 1, 1], "children": [[1, 2], [], []]},
        {"masses": [1, 2, 6, 1, 2, 3, 3], "children": _DEEP},
        {"masses": [1, 2, 9, 1, 2, 3, 3], "children": _DEEP},
    ],
    {
        lambda masses, children: _choose(masses, children, root=True): (
            "You kept the root. By default it is never kept, however heavy it is."
        ),
        lambda masses, children: [b for b in range(len(masses)) if not children[b]]: (
            "Those are the tips. A parent replaces the branches below it if it is as heavy."
        ),
        _by_children: (
            "You compared each branch with its two children. Compare it with the branches that are "
            "kept below it, which may be their children."
        ),
        lambda masses, children: _choose(
            [x - 1e-9 * len(c) for x, c in zip(masses, children)], children
        ): ("In a tie the parent is kept."),
    },
    same=_same_branches,
)

EXERCISES = [
    function(
        "dbscan",
        _judge_dbscan,
        praise="It found the number of clusters by itself. You chose ε and m in its place.",
        hints=[
            "First make a table of booleans that says which points are near which, and find the "
            "core points from it. Start with every label at -1.",
            "Go through the core points. One that has no cluster yet starts a new one, which then "
            "spreads. Keep a list of the core points whose neighborhoods you have still to visit.",
            "While the list is not empty, `pop()` a point from it. Give the cluster's label to its "
            "neighbors that are still at -1, and add those of them that are core to the list.",
        ],
    ),
    number(
        "kept_mass",
        5.4,
        {
            4.2: "That is the mass of A to F, which is kept. Add that of G to I.",
            2.4: "That keeps the two children of A to F. Is their parent heavier than both?",
            1.2: "That is the mass of G to I, or of the two children. Weigh A to F too.",
            6.6: "A kept branch replaces those below it. Do not count its children as well.",
            6.3: "Leave out the root, and subtract the level at which each branch began.",
        },
        praise="A to F now has 6 × (0.8 − 0.1) = 4.2, against 0.6 for each child. G to I adds 1.2.",
        hints=[
            "The root still splits at ε = 10. A to F now splits at ε = 1.25, which is level 0.8.",
            "Its children last from level 0.8 to level 1. G to I has the same mass as before.",
        ],
    ),
    function(
        "spectral",
        SPECTRAL,
        allow=["kmeans", "KMeans"],
        refuse=["laplacian"],
        praise="After the first line or two, it never looked at the points: any graph would do.",
        hints=[
            "There are four steps: the table W, the Laplacian, its eigenvectors, and k-means.",
            "`cdist(X, X).argsort(axis=1)[i, 1 : m + 1]` holds the neighbors of point i. In a "
            "table of zeros, set both `W[i, neighbors]` and `W[neighbors, i]` to 1.",
            "The Laplacian is `np.diag(W.sum(axis=1)) - W`. Cluster the first k columns of the "
            "eigenvectors that `np.linalg.eigh` returns.",
        ],
    ),
    number(
        "lone_quakes",
        222,
        {
            276: "That is what a flat grid of degrees gives. Measure on the globe.",
            202: "That comes from longitude first. The haversine metric wants latitude first.",
            1288: "That comes from giving the haversine metric degrees. It wants radians.",
            0: "Your radius is far too large. In units of the Earth's radius it is 100 / 6371.",
            11: "That is the number of clusters. Count the labels that are -1.",
        },
        within=2,
        praise="That is 13% of the earthquakes. Which ones are they?",
        hints=[
            'Cluster `np.radians(quakes[["latitude (deg)", "longitude (deg)"]])`.',
            'Use `DBSCAN(100 / 6371, min_samples=10, metric="haversine").fit_predict`.',
        ],
    ),
    function(
        "mutual_reachability",
        MUTUAL_REACHABILITY,
        praise="A stray can now join nothing until the cut rises to its core distance.",
        hints=[
            "The core distances are one column of the sorted table. Column 0 is all zeros.",
            "`np.maximum(core[:, None], core)` is the larger core distance of each pair. "
            "Compare that table with `distances`.",
        ],
    ),
    function(
        "choose_branches",
        CHOOSE_BRANCHES,
        praise="With mutual reachability, single linkage and the masses, that is HDBSCAN.",
        hints=[
            "Go through the branches from the highest number down, so that children come before "
            "their parents. For each, record the list of branches kept at or below it.",
            "Join the children's lists. If the branch is as heavy as all of those together, and is "
            "not the root, its list is itself alone. Return the root's list.",
        ],
    ),
    choice(
        "three_zeros",
        "a",
        {
            "a": "That is certain. A roughness of 0 means constant on each piece, and three pieces "
            "allow exactly three independent such vectors.",
            "b": "The eigenvalues describe the graph. With few neighbors, the graph of one group "
            "can fall into pieces too.",
            "c": "More neighbors add links. With enough of them, every graph is in one piece.",
            "d": "That would be needed for a claim about groups. One of these statements is about "
            "the graph alone, and can be proved.",
        },
        hints=["For which v is the sum of squared differences over all the links exactly 0?"],
    ),
]
