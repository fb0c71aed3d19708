"""Lloyd's loop: update the centers and assign the rows, in turn, until no row moves.

Late in a run few rows move, and two shortcuts leave the rest alone without changing the result.
The clusters' sums are kept, and corrected only for rows that move. And a row whose center was
nearest by some lead is not measured again until the centers have moved far enough to use that
lead up (Hamerly 2010).
"""

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.loops.compiled import compiled, compiled_if_short, inlined
from clusterlessons.loops.means import cluster_totals, means, move
from clusterlessons.loops.nearest import assign_steps, nearest_centers, total_cost
from clusterlessons.loops.screen import ROWS, Screen


def most_steps(columns: Floats, centers: Floats, max_iter: int, screen: Screen | None) -> float:
    return np.inf if screen else assign_steps(columns, centers) * max_iter  # a screen is Python


@compiled_if_short(most_steps)
def lloyd(
    columns: Floats, centers: Floats, max_iter: int, screen: Screen | None
) -> tuple[Labels, Floats, float, int, bool]:
    """Run from the given centers. Returns the fields of a Clustering."""
    labels, costs, runners_up = nearest_centers(columns, centers)
    leads = to_leads(costs, runners_up)
    n_iter, converged, confirming = 0, False, False
    while confirming or (n_iter < max_iter and not converged):
        if confirming or n_iter == 0:
            sums, sizes = cluster_totals(columns, labels, len(centers))
        n_iter += not confirming
        before, centers = centers, means(columns, labels, centers, sums, sizes)
        rows = rows_in_doubt(leads, labels, most_lead_lost(before, centers))
        if screen is not None:
            rows = screen.in_doubt(rows, centers, labels, leads)
        converged = True
        for start in range(0, len(rows), ROWS):
            some = rows[start : start + ROWS]
            converged &= reassign(columns, some, centers, labels, leads, sums, sizes)
        # Corrected sums gather rounding error, so the last iteration is repeated on fresh ones.
        confirming = converged and n_iter > 1 and not confirming
    return labels, centers, total_cost(columns, labels, centers), n_iter, converged


@inlined
def reassign(
    columns: Floats,
    rows: Labels,
    centers: Floats,
    labels: Labels,
    leads: Floats,
    sums: Floats,
    sizes: Labels,
) -> bool:
    """Measure these rows afresh, and move them. Returns whether all kept their cluster."""
    nearest, costs, runners_up = nearest_centers(take_rows(columns, rows), centers)
    new_leads, kept = to_leads(costs, runners_up), True
    for i in range(len(rows)):
        leads[rows[i]] = new_leads[i]
        if nearest[i] != labels[rows[i]]:
            move(columns, rows[i], nearest[i], labels, sums, sizes)
            kept = False
    return kept


@compiled
def to_leads(costs: Floats, runners_up: Floats) -> Floats:
    """How much nearer each row's center is than the next, understated to allow for rounding.

    Overwrites `runners_up`.
    """
    for i in range(len(costs)):
        runners_up[i] = (1 - 1e-9) * np.sqrt(runners_up[i]) - np.sqrt(costs[i])
    return runners_up


@inlined
def most_lead_lost(before: Floats, after: Floats) -> Floats:
    """Each center's move plus the longest other: at worst it backs away as that one nears."""
    moves, longest, second = np.zeros(len(before)), 0.0, 0.0
    for c in range(len(before)):
        for j in range(before.shape[1]):
            moves[c] += (after[c, j] - before[c, j]) ** 2
        moves[c] = np.sqrt(moves[c])
        longest, second = max(longest, moves[c]), max(second, min(longest, moves[c]))
    for c in range(len(before)):
        moves[c] += second if moves[c] == longest else longest
    return moves


@inlined
def rows_in_doubt(leads: Floats, labels: Labels, lost: Floats) -> Labels:
    """Shrink the leads, and list the rows that have none left."""
    rows, count = np.empty(len(leads), np.int64), np.uint64(0)
    for row in range(len(leads)):
        leads[row] -= lost[np.uint64(labels[row])]
        rows[count] = row
        count += np.uint64(leads[row] <= 0)  # no `if`, which the processor would often misguess
    return rows[:count]


@inlined
def take_rows(columns: Floats, rows: Labels) -> Floats:
    """columns[:, rows], in a form that compiles quickly."""
    taken = np.empty((len(columns), len(rows)))
    for j in range(len(columns)):
        for i in range(len(rows)):
            taken[j, i] = columns[j, np.uint64(rows[i])]
    return taken
