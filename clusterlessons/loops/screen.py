"""On a wide table, a rough matrix product shows that most rows keep their cluster.

Its rounding error differs between processors, so it spares only a row whose lead is larger than
that error can be. The others are measured exactly, and the results are the same without it.
"""

import numpy as np

from clusterlessons.arrays import Floats, Labels

WIDE = 32  # columns, from which a matrix product can beat the exact loop
ROWS = 2048  # measured at a time


class Screen:
    """Each row x as (x, |x|, 1) in single precision, centered and scaled to save its digits."""

    def __init__(self, X: Floats) -> None:
        self.middle = np.median(X[:: len(X) // 100 + 1], axis=0)  # an outlier would drag a mean
        centered = X - self.middle
        lengths = np.sqrt(np.vecdot(centered, centered))
        self.unit = lengths.max() or 1.0
        self.lengths, self.rows = lengths / self.unit, np.ones((len(X), X.shape[1] + 2), np.float32)
        np.divide(centered, self.unit, out=self.rows[:, :-2])
        self.rows[:, -2] = self.lengths

    def in_doubt(self, rows: Labels, centers: Floats, labels: Labels, leads: Floats) -> Labels:
        """Renew the leads of these rows, and list those that still have none."""
        centers = (centers - self.middle) / self.unit
        radii = np.linalg.norm(centers, axis=1)
        # Rounding moves |c|² - 2x·c by less than slack (|x| + |c|), which the product subtracts.
        slack = (centers.shape[1] + 8) * float(np.finfo(np.float32).eps) * radii
        factors = np.vstack([-2 * centers.T, -slack, radii * (radii - slack)], dtype=np.float32)
        for start in range(0, len(rows), ROWS):
            some = rows[start : start + ROWS]
            own, lengths = labels[some], self.lengths[some]
            floors, home = (self.rows.take(some, 0) @ factors).T.copy(), (own, np.arange(len(own)))
            at_most = floors[home] + lengths**2 + 2 * slack[own] * (lengths + radii[own])
            floors[home] = np.inf
            others = np.maximum(floors.min(axis=0) + lengths**2, 0)
            # The small numbers allow for the exact loop's own rounding, and for underflow.
            leads[some] = self.unit * ((1 - 1e-9) * np.sqrt(others) - np.sqrt(at_most + 1e-30))
        return rows[leads[rows] <= 0]
