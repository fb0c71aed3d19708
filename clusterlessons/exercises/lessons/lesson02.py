"""Checks for lesson 02, k-means++."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from clusterlessons.arrays import Floats
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.clustering.result import Clustering
from clusterlessons.exercises.agreement import Case, agrees_with, on_a_line
from clusterlessons.exercises.attempt import Attempt
from clusterlessons.exercises.compare import as_floats, close, has_parts
from clusterlessons.exercises.exercise import choice, function, number
from clusterlessons.exercises.wording import NotYet, describe, returned, show

Rule: TypeAlias = Callable[[Floats, Floats], Floats]  # from X and the centers so far to chances

_rng = np.random.default_rng(2)
_cloud = _rng.normal(size=(40, 3))


def _squares(X: Floats, centers: Floats) -> Floats:
    """Squared distances, with a row for each point and a column for each center."""
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def _cost(X: Floats, centers: Floats) -> float:
    return float(_squares(X, centers).min(axis=1).sum())


def _run(X: Floats, start: Floats) -> Clustering:
    return kmeans(X, len(start), init=start)


def _best_start(X: Floats, starts: list[Floats], pick: Callable[..., Any] = min) -> Floats:
    return pick(starts, key=lambda start: _run(X, start).cost)


RESTARTS = agrees_with(
    lambda X, starts: _run(X, _best_start(X, starts)).centers,
    [
        {
            "X": on_a_line(0, 2, 10, 12, 30, 32),
            "starts": [on_a_line(0, 2, 21), on_a_line(0, 10, 45), on_a_line(6, 30, 32)],
        },
        {"X": _cloud, "starts": [_cloud[row : row + 5] for row in range(0, 35, 5)]},
        {"X": 1000 * _cloud[:9], "starts": [1000 * _cloud[:2]]},
    ],
    {
        lambda X, starts: _run(X, starts[0]): "That is a run's whole result. Return its .centers.",
        _best_start: "That is the best run's start. Return the centers at which it ends.",
        lambda X, starts: _run(X, _best_start(X, starts, max)).centers: (
            "You kept the run with the highest cost. Keep the lowest."
        ),
        lambda X, starts: _run(X, _best_start(X, starts)).cost: (
            "That is the lowest cost. Return the centers of the run that reached it."
        ),
        lambda X, starts: _run(X, starts[0]).centers: (
            "That is the first run. Go through all the starts before you return."
        ),
        lambda X, starts: _run(X, starts[-1]).centers: (
            "That is the last run. Replace the best so far only when a run is cheaper."
        ),
        lambda X, starts: _run(X, min(starts, key=lambda start: _cost(X, start))).centers: (
            "You compared the costs at the start. Compare them after Lloyd's algorithm has run."
        ),
    },
    same=lambda got, other: close(got, other) or type(got) is type(other) is Clustering,
)


def _shares(weights: Floats) -> Floats:
    return weights / weights.sum()


def _by_power(power: float) -> Rule:
    """Chances in proportion to a power of D. A center's own is 0."""

    def chances(X: Floats, centers: Floats) -> Floats:
        squares = _squares(X, centers).min(axis=1)
        return _shares((squares > 0) * squares ** (power / 2))

    return chances


def _farthest(X: Floats, centers: Floats) -> Floats:
    return np.eye(len(X))[_squares(X, centers).min(axis=1).argmax()]


WRONG_RULES: dict[Rule, str] = {
    _farthest: "You always take the farthest point. In k-means++ it is only the likeliest.",
    _by_power(1): "You weighted by distance. k-means++ weights by its square.",
    _by_power(4): "You squared twice. A sum of squared differences is already D².",
    _by_power(0): "You gave all the other points equal chances. Weight each by its D².",
}

CHANCES = agrees_with(
    _by_power(2),
    [
        {"X": on_a_line(0, 1, 3), "centers": on_a_line(0)},
        {"X": on_a_line(0, 1, 7, 10), "centers": on_a_line(0, 10)},
        {"X": _cloud, "centers": _cloud[:4]},
    ],
    WRONG_RULES
    | {
        lambda X, centers: _squares(X, centers).min(1): (
            "Those are the values of D². Divide them by their sum, so that they add up to 1."
        ),
        lambda X, centers: _squares(X, centers).min(1) / _squares(X, centers).min(1).max(): (
            "You divided by the largest D². Chances add up to 1: divide by the sum."
        ),
        lambda X, centers: _shares(_squares(X, centers).argmin(1) ** 2): (
            "cl.assign gives the number of each point's nearest center, not the distance to it."
        ),
        lambda X, centers: _shares(_squares(X, centers).sum(1)): (
            "You combined the distances to all the centers. Only the nearest one counts."
        ),
        lambda X, centers: _shares(_squares(X, centers).max(1)): (
            "You measured to the farthest center. D is the distance to the nearest."
        ),
        lambda X, centers: _shares(_squares(X, centers)[:, -1]): (
            "You measured to the newest center only. D is the distance to the nearest of them all."
        ),
        lambda X, centers: _shares(_squares(X, centers)[:, 0]): (
            "You measured to the first center only. D is the distance to the nearest of them all."
        ),
    },
)

CALLS = 1000
SEEDING_CASES = [(on_a_line(0, 1, 3), 2), (np.array([[0.0, 0], [0, 2], [3, 3], [1, 7]]), 3)]
Outcome: TypeAlias = frozenset[int]  # the rows that were picked, in any order


def _outcomes(X: Floats, k: int, rule: Rule, firsts: int | None = None) -> dict[Outcome, float]:
    """The exact chance of each set of k rows, when the first is one of the first `firsts` rows."""
    firsts = firsts or len(X)
    chances = {frozenset([row]): 1 / firsts for row in range(firsts)}
    for _ in range(k - 1):
        before, chances = chances, {}
        for rows, so_far in before.items():
            for row, chance in enumerate(rule(X, X[list(rows)])):
                if chance:
                    chances[rows | {row}] = chances.get(rows | {row}, 0) + so_far * chance
    return chances


def _rows(got: Any, case: Case, told: str = "your function returned") -> Outcome:
    """Which rows of the case's X these starting centers are."""
    centers, X, k = as_floats(got), case["X"], case["k"]
    if centers.shape != (k, X.shape[1]):
        cause = f"A start is k rows of X, in an array of shape {(k, X.shape[1])}."
        if centers.shape == (k,):
            cause += " If those are row numbers, X[rows] gives the points."
    elif not ((squares := _squares(centers, X)).min(axis=1) < 1e-12).all():
        cause = "Each center must be one of the rows of X."
    elif len(rows := frozenset(squares.argmin(axis=1).tolist())) < k:
        cause = (
            "A point came up twice, but a center has D = 0 and so no chance. Before each draw, "
            "measure D again, to the nearest of all the centers so far, and pass the chances as p=."
        )
    else:
        return rows
    raise NotYet(f"For\n{describe(case)}\n{told}\n    {show(got)}\n{cause}")


def _fits(counts: Counter[Outcome], chances: dict[Outcome, float]) -> bool:
    """Is each count within five standard deviations? A right answer all but never fails this."""
    return counts.keys() <= chances.keys() and all(
        abs(counts[rows] - CALLS * p) <= 5 * np.sqrt(CALLS * p * abs(1 - p)) + 1
        for rows, p in chances.items()
    )


def _tally(case: Case, counts: Counter[Outcome], right: dict[Outcome, float]) -> str:
    """The sets of rows whose counts are farthest from what they should be."""
    worst = sorted(right, key=lambda rows: -abs(counts[rows] / CALLS - right[rows]))[:4]
    lines = "".join(
        f"    {show(case['X'][sorted(rows)])}: {counts[rows] / CALLS:.0%}, "
        f"expected {right[rows]:.0%}\n"
        for rows in worst
    )
    return f"For\n{describe(case)}\nthese centers came up this often in {CALLS} starts:\n{lines}"


def _why_not(counts: Counter[Outcome], X: Floats, k: int) -> str:
    if len(counts) == 1:
        return "It picks the same points every time. Draw each center with the rng that is given."
    if _fits(counts, _outcomes(X, k, _by_power(2), firsts=1)):
        return "You always begin with row 0. The first center is random too."
    causes = (why for rule, why in WRONG_RULES.items() if _fits(counts, _outcomes(X, k, rule)))
    return next(causes, "Draw the first center with equal chances, and each later one by D².")


def _judge_seeding(attempt: Attempt) -> None:
    """However the function uses its random numbers, each set of rows must come up as it should."""
    rng = np.random.default_rng(0)
    for X, k in SEEDING_CASES:
        case = {"X": X, "k": k, "rng": rng}
        counts = Counter(_rows(attempt(**case), case) for _ in range(CALLS))
        if not _fits(counts, right := _outcomes(X, k, _by_power(2))):
            raise NotYet(_tally(case, counts, right) + _why_not(counts, X, k))


def _costs_with(X: Floats, centers: Floats, candidates: Floats) -> Floats:
    return np.array([_cost(X, np.vstack([centers, candidate])) for candidate in candidates])


def _distances_with(X: Floats, centers: Floats, candidates: Floats) -> Floats:
    return np.array([sum(_squares(X, np.vstack([centers, c])).min(1) ** 0.5) for c in candidates])


GREEDY = agrees_with(
    _costs_with,
    [
        {"X": on_a_line(0, 4, 5, 6, -7), "centers": on_a_line(0), "candidates": on_a_line(5, -7)},
        {"X": _cloud, "centers": _cloud[:3], "candidates": _cloud[3:7]},
    ],
    {
        lambda X, centers, candidates: _squares(X, candidates).sum(0): (
            "You sent every point to the candidate. A point that is nearer to an old center stays."
        ),
        lambda X, centers, candidates: _cost(X, centers) - _costs_with(X, centers, candidates): (
            "Those are the savings. Return the cost that remains."
        ),
        lambda X, centers, candidates: [
            _cost(X, np.vstack([centers, candidates[: last + 1]]))
            for last in range(len(candidates))
        ]: "Each candidate stayed for the next one's turn. Add one at a time to the old centers.",
        _distances_with: "You added distances. The cost adds their squares.",
        lambda X, centers, candidates: [
            _run(X, np.vstack([centers, c])).cost for c in candidates
        ]: "You ran Lloyd's algorithm. Leave the centers where they are.",
        lambda X, centers, candidates: _costs_with(X, centers, candidates).min(): (
            "That is the winner's cost. Return one cost for each candidate."
        ),
    },
)


def _greedy(n_candidates: int, score: Callable[..., Floats] = _costs_with) -> Rule:
    """Each point's chance of having the lowest score among candidates that are drawn by D²."""

    def chances(X: Floats, centers: Floats) -> Floats:
        drawn, scores, wins = _by_power(2)(X, centers), score(X, centers, X), np.zeros(len(X))
        for candidates in product(range(len(X)), repeat=n_candidates):
            wins[min(candidates, key=scores.__getitem__)] += drawn[list(candidates)].prod()
        return wins

    return chances


WRONG_GREEDY_RULES: dict[Rule, str] = {
    _by_power(2): "That fits plain k-means++. Draw n_candidates points, and keep the best of them.",
    _greedy(3, lambda *given: -_costs_with(*given)): (
        "That fits keeping the candidate with the highest cost. Keep the lowest."
    ),
    _greedy(3, lambda X, centers, _: -_squares(X, centers).min(1)): (
        "That fits keeping the farthest candidate. Keep the one that leaves the lowest cost."
    ),
    _greedy(3, lambda X, _, candidates: _squares(X, candidates).sum(0)): (
        "That fits judging a candidate as the only center. The earlier centers stay beside it."
    ),
    _greedy(3, _distances_with): "That fits judging by distances. The cost adds their squares.",
}
GREEDY_CASES = [
    (SEEDING_CASES[1][0], 3, 1),
    (np.array([[-7.0, 0], [0, 1], [4, 0], [5, 2], [7, -1], [3, 9]]), 3, 3),
    (on_a_line(0, 3, 4.1, 6.4, 7.9, 19), 2, 3),  # distances and their squares pick differently
]


def _starts(attempt: Attempt, **case: Any) -> list[Outcome]:
    """Call the whole method once, see that it kept its best run, and give each start's rows."""
    got, X, k = attempt(**case), case["X"], case["k"]
    if not has_parts(got, 2) or not has_parts(got[0], case["n_restarts"]):
        raise NotYet(
            f"{returned(case, got)}\nReturn two things: a list of n_restarts starts, and then the "
            "final centers of the cheapest run."
        )
    starts = [_rows(start, case, "one of your starts was") for start in got[0]]
    ends = {rows: _run(X, X[list(rows)]).cost for rows in set(starts)}
    centers = as_floats(got[1])
    if centers.shape != (k, X.shape[1]):
        raise NotYet(f"{returned(case, got)}\nThe second result should be a run's .centers.")
    if not close(_cost(X, centers), min(ends.values())):
        unmoved = any(close(centers, start) for start in got[0])
        raise NotYet(
            f"For\n{describe(case)}\nthe runs from your starts end at the costs "
            f"{show([ends[rows] for rows in starts])}, but the centers that you returned cost "
            f"{show(_cost(X, centers))}. {'They are one of your starts. ' * unmoved}"
            "Return the centers at which the cheapest run ends."
        )
    return starts


def _judge_whole(attempt: Attempt) -> None:
    rng = np.random.default_rng(0)
    for _ in range(3):
        starts = _starts(attempt, X=_cloud, k=5, n_candidates=2, n_restarts=12, rng=rng)
        if frozenset.intersection(*starts):
            raise NotYet(
                "All 12 of your starts among 40 points share a center. Each restart needs new "
                "draws from rng for every center, the first one included."
            )
    for X, k, n_candidates in GREEDY_CASES:
        case = {"X": X, "k": k, "n_candidates": n_candidates, "n_restarts": 20, "rng": rng}
        counts = Counter(rows for _ in range(CALLS // 20) for rows in _starts(attempt, **case))
        if not _fits(counts, right := _outcomes(X, k, _greedy(n_candidates))):
            rules = WRONG_RULES if n_candidates == 1 else WRONG_GREEDY_RULES
            causes = (why for rule, why in rules.items() if _fits(counts, _outcomes(X, k, rule)))
            raise NotYet(
                f"{_tally(case, counts, right)}{next(causes, '')}".rstrip(),
                "For each center after the first, make n_candidates separate draws by D² (no "
                "replace=False), and keep the one that leaves the lowest cost.",
            )


EXERCISES = [
    function(
        "best_restart",
        RESTARTS,
        allow=["kmeans", "lloyd_steps"],
        praise="The cost can pick the winner without knowing the true groups.",
        hints=[
            "Make a list of results, one for each start, and then a list of their costs.",
            "`fits = [cl.kmeans(X, len(start), init=start) for start in starts]`. "
            "`np.argmin` of their costs says which fit's `.centers` to return.",
        ],
    ),
    function(
        "next_chances",
        CHANCES,
        praise="Each point's chance is its share of the present cost.",
        hints=[
            "First find D² for every point: one number per row of `X`. Then divide by their sum.",
            "`X - centers[cl.assign(X, centers)]` holds each point's difference from its nearest "
            "center. Square it, and sum over `axis=1`.",
        ],
    ),
    function(
        "seed_centers",
        _judge_seeding,
        praise=f"Over {CALLS} calls your centers came up as often as k-means++ says they should.",
        hints=[
            "Keep a list of row numbers, starting with `[rng.choice(len(X))]`. "
            "The centers so far are then `X[rows]`.",
            "While there are fewer than `k` rows: work out the chances for the centers `X[rows]`, "
            "and append `rng.choice(len(X), p=chances)`. Return `X[rows]`.",
        ],
    ),
    choice(
        "what_is_random",
        "a",
        {
            "a": "Each center is a fresh draw. The earlier ones only set its chances.",
            "b": "That is the farthest-point rule. In k-means++ the farthest point is the "
            "likeliest, but every point that is not yet a center has a chance.",
            "c": "The second is not fixed by the first: with a center at 0, both 1 and 3 could "
            "come next. The same goes for every later one.",
            "d": "The second center is random too: with a center at 0, both 1 and 3 could come "
            "next.",
        },
        hints=["Go back to the points 0, 1 and 3. Once 0 is a center, what can come next?"],
    ),
    function(
        "candidate_costs",
        GREEDY,
        praise="Greedy k-means++ keeps the candidate with the lowest of these.",
        hints=[
            "First find each point's D² to the old centers. Then take one candidate at a time.",
            "Its cost is `np.minimum(d_squared, ((X - candidate) ** 2).sum(axis=1)).sum()`.",
        ],
    ),
    number(
        "cost_after_move",
        202 / 3,
        {
            98 / 3: "That is how much the cost falls. Take it from 100.",
            50: "That counts only what leaving saves. Joining the other cluster adds something.",
            52 / 3: "That is what joining adds. Start from 100, and subtract what leaving saves.",
            67: "That is close. Give one decimal place.",
            101: "That is Lloyd's view, with the centers held still. Use the two factors.",
            126.5: "The factors are upside down. Leaving saves more than the squared distance, "
            "and joining adds less.",
            200 / 3: "From (0, 0) to the other center, at (5, 1), the squared distance is 26.",
            76: "The saving is right. Joining adds only m/(m + 1) of the squared distance.",
            277 / 3: "The price of joining is right. Leaving saves m/(m − 1) times 25.",
            69.5: "In m/(m + 1), m is the cluster's size before the point joins: 2.",
            63: "The cluster that it joins has m = 2 points, so the factor is 2/3.",
            1: "That is where further moves lead. Give the cost after this one move.",
        },
        within=0.05,
        praise="Leaving saves 2 × 25 = 50, and joining adds 2/3 × 26 = 17.3.",
        hints=[
            "The corner is 25 from its own center and 26 from the other, in squared distance.",
            "Both clusters have m = 2. Start from 100, subtract 2/1 × 25, and add 2/3 × 26.",
        ],
    ),
    choice(
        "ten_runs",
        "d",
        {
            "a": "How often a cost comes up says only how easy it is to "
            "reach. A run at 410 beats any number of runs at 455.",
            "b": "410 is the lowest that was found. An eleventh run might go lower.",
            "c": "Cluster 0 of one run need not be cluster 0 of another, so such an average can "
            "put a center far from every group.",
            "d": "One cheaper run proves that 455 is not the lowest cost, however often it comes "
            "up. More restarts might do better still.",
            "e": "A cost is computed, not estimated. Those centers do cost 410, whatever the "
            "other runs did.",
        },
        hints=["What does k-means try to make small, and what can ten tries prove about it?"],
    ),
    function(
        "seeded_k_means",
        _judge_whole,
        allow=["kmeans", "lloyd_steps"],
        praise="That is all of cl.kmeans, apart from its speed.",
        hints=[
            "You need three loops, one inside another: over the restarts, over the centers of one "
            "start, and over the candidates for one center. The middle one is your `seed_centers`.",
            "Write a helper that gives every point's D² for a list of row numbers. Divided by "
            "their sum, they are the chances. Added up, they are the cost.",
            "`rng.choice(len(X), n_candidates, p=chances)` draws the candidates. Find the cost of "
            "`rows + [candidate]` for each, and append the one at `np.argmin`. When there are `k` "
            "rows, save `X[rows]`. Then choose among the starts as in Exercise 1.",
        ],
    ),
    number(
        "lowest_quake_cost",
        678.1,
        {},
        within=7,
        praise="The lowest that we know is 678.1, and nobody has proved that it is the best.",
        hints=[
            '`cl.kmeans(globe, 12, init="random", n_init=1, rng=rng).cost` is one run from a '
            'random start. With `init="k-means++"` it is a greedy one. Make `rng` once, before '
            "the loop.",
            "Ten runs are often too few here. Take the lowest cost of all your hundreds of runs, "
            "on `globe` as it is.",
            "If a share q of the runs succeed, try r = 1, 2, ... until 1 − (1 − q)ʳ reaches 0.95.",
        ],
    ),
]
