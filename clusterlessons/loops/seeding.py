"""k-means++: draw each next center by its squared distance from those so far."""

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.loops.compiled import compiled_if_short, inlined
from clusterlessons.loops.nearest import squared_distances

LANES = 256  # subtotals, since additions to one total must wait for each other


@compiled_if_short(lambda columns, draws: (len(columns) + 3) * columns.shape[1] * draws.size)
def d_squared_rows(columns: Floats, draws: Floats) -> Labels:
    """The rows that k-means++ picks, given a uniform number for each run, center and trial.

    The runs go in step, so that they share each reading of the data.
    """
    n, (n_runs, k, most_trials) = columns.shape[1], draws.shape
    rows, tried = np.empty((n_runs, k), np.int64), np.empty(n_runs * most_trials, np.int64)
    costs, running = np.empty((n_runs, n)), np.empty((n_runs, n))
    points, squares = np.empty((len(tried), len(columns))), np.empty((len(tried), n))
    equal_chances(costs, running)
    for c in range(k):
        n_trials = most_trials if c else 1
        for t in range(n_runs * n_trials):
            run, trial = divmod(t, n_trials)
            tried[t] = draw_row(columns, running[run], draws[run, c, trial], points[t])
        squared_distances(columns, np.int64(0), n, points[: n_runs * n_trials], squares)  # type: ignore[arg-type]
        for run in range(n_runs):
            first = run * n_trials
            best = first + best_trial(squares[first : first + n_trials], costs[run])
            rows[run, c] = tried[best]
            add_center(squares[best], costs[run], running[run])
    return rows


@inlined
def equal_chances(costs: Floats, running: Floats) -> None:
    """The costs, and the running total of the rows' chances, before there is any center."""
    for run in range(len(costs)):
        for i in range(costs.shape[1]):
            costs[run, i], running[run, i] = np.inf, i + 1


@inlined
def add_center(squares: Floats, costs: Floats, running: Floats) -> None:
    """Bring the costs and their running total up to date, given the distances to a new center."""
    so_far = 0.0
    for i in range(len(costs)):
        costs[i] = min(costs[i], squares[i])
        so_far += costs[i]
        running[i] = so_far


@inlined
def best_trial(squares: Floats, costs: Floats) -> int:
    """Which tried row, as a new center, lowers the cost most, given the distances to each."""
    best, least = 0, np.inf
    for trial in range(len(squares)):
        subtotals, total = np.zeros(min(len(costs), LANES)), 0.0
        for start in range(0, len(costs), LANES):
            new, old = squares[trial][start : start + LANES], costs[start : start + LANES]
            for i in range(len(new)):
                subtotals[i] += min(new[i], old[i])
        for subtotal in subtotals:
            total += subtotal
        if total < least:
            best, least = trial, total
    return best


@inlined
def draw_row(columns: Floats, running: Floats, draw: float, point: Floats) -> int:
    """The row at which a running total passes this share of its end. Copies it into `point`."""
    low, high, target = 0, len(running) - 1, draw * running[-1]
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if running[middle] > target else (middle + 1, high)
    for j in range(len(columns)):
        point[j] = columns[j, low]
    return low
