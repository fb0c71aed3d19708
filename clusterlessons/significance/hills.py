"""The hills of the rows' density: Gaussian pieces, joined wherever a ridge hardly dips.

The density is the average of several mixtures, so that the seams of any one of them even out.
Joining components by their ridge follows Hennig, "Methods for merging Gaussian mixture
components" (2010), and the ridge is that of Ray and Lindsay (2005).
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

from clusterlessons.arrays import Floats, Labels
from clusterlessons.significance.pieces import FEWEST, KS, Pieces, fit_pieces, ks_from, row_products
from clusterlessons.significance.valleys import depth, spanning_edges

NEIGHBORS = 12
RIPPLES = 1.0  # of depth
THIN = 3  # times as long as wide
LEAN = 0.2  # toward the higher hill's level, or a loose group would pass for a tight one's slope
STOPS = np.array([0.02, 0.08, 0.2, 0.35, 0.5, 0.65, 0.8, 0.92, 0.98])  # along a ridge


@dataclass(frozen=True, repr=False, eq=False)
class Landscape:
    """Several mixtures of the same rows, the height of every piece, and the passes between them.

    `passes` lists (height, piece, piece), the highest first. Heights are logarithms.
    """

    mixtures: list[Pieces]
    heights: Floats
    passes: list[tuple[float, int, int]]

    def hills(self, X: Floats, deep: float, alone: bool) -> Labels:
        """Each piece's hill, or -1 if that holds hardly any rows of X. Only deep passes part hills.

        Chance leaves gaps along a thin curve, so there the ridge must fall nearly to nothing. The
        pieces that tile a shape leave ripples, which need not count unless the island is `alone`.
        """
        k, d = self.mixtures[0].centers.shape
        variances = np.linalg.eigvalsh(self.mixtures[0].covariances)
        thin = d <= 3 and k > 4 and np.median(variances[:, -1] / variances[:, 0]) > THIN**2
        dip = 0.2 if thin else 0.7
        hills = self._joined(deep, dip, LEAN)[0]
        if d <= 3 and not alone and k > max(6, 2 * (hills.max() + 1)):
            hills = self._joined(deep + RIPPLES, dip, LEAN)[0]
        sizes = np.bincount(self.label(X, hills), minlength=hills.max() + 1)
        return np.where(sizes[hills] >= min(FEWEST, sizes.max()), hills, -1)

    def deepest_pass(self, chance: float) -> float:
        """The depth of the deepest pass, once hills are joined across all that chance explains."""
        return self._joined(chance, 0.5, 0.0)[1]

    def _joined(self, deep: float, dip: float, lean: float) -> tuple[Labels, float]:
        """From the highest pass down, join two hills unless the pass is deep below the lower.

        Returns each piece's hill, and the greatest depth that was met.
        """
        sizes = np.concatenate([mixture.sizes for mixture in self.mixtures])
        hill, depths = np.arange(len(sizes)), []
        for height, a, b in self.passes:
            sides = [hill == hill[a], hill == hill[b]]
            levels = [sizes[side] @ self.heights[side] / sizes[side].sum() for side in sides]
            lower, level = sides[np.argmin(levels)], min(levels) + lean * np.ptp(levels)
            # About half of a piece's rows would lie in a window at its center.
            count = sizes[lower].sum() / max(lower.sum(), len(self.mixtures)) / 2
            depths.append(float(depth(count, count * np.exp(min(height - level, 0)), dip)))
            if depths[-1] < deep:
                hill[sides[0]] = hill[b]
        return np.unique(hill, return_inverse=True)[1], max(depths, default=0.0)

    def label(self, X: Floats, hills: Labels) -> Labels:
        """The hill whose pieces hold most of each row. Pieces of the hill -1 get no rows."""
        members, labels = hills == np.arange(hills.max() + 1)[:, None], []
        for part in np.array_split(X, 1 + len(X) // 5_000):
            products = row_products(part)
            shares = np.vstack([mixture.shares(products) for mixture in self.mixtures])
            labels.append(np.log(members @ shares + 1e-300).round(9).argmax(axis=0))
        return np.concatenate(labels)


def survey(X: Floats, k: int, rng: np.random.Generator, repeats: int = 2) -> Landscape:
    """Fit mixtures of k pieces and a few more, and find the highest passes that join them all."""
    ks = ks_from(min(k, KS[-2]), 2 if X.shape[1] > 3 else 3, len(X)) * repeats if k > 1 else [1]
    mixtures = [fit_pieces(X, m, rng) for m in ks]
    centers = np.vstack([mixture.centers for mixture in mixtures])
    heights, k = _height(mixtures, centers), len(centers)
    if k == 1:
        return Landscape(mixtures, heights, [])
    near = np.argsort(cdist(centers, centers).round(9), kind="stable")[:, :NEIGHBORS]
    pairs = {(min(a, b), max(a, b)) for a in range(k) for b in near[a].tolist() if a != b}
    a, b = np.array(sorted(pairs.union(spanning_edges(centers)))).T
    precisions = np.linalg.inv(np.vstack([mixture.covariances for mixture in mixtures]))
    pulls, stop = precisions @ centers[:, :, None], STOPS[:, None, None, None]
    ridges = np.linalg.solve(*[x[a] * (1 - stop) + x[b] * stop for x in (precisions, pulls)])
    along = _height(mixtures, ridges.reshape(-1, centers.shape[1])).reshape(len(STOPS), -1)
    lowest, top = np.vstack([along, heights[a], heights[b]]).min(axis=0), heights.max() + 1
    drops = coo_array(((top - lowest).round(7), (a, b)), (k, k))
    tree = minimum_spanning_tree(drops.toarray()).tocoo()  # SciPy 1.16 refuses 64-bit indices
    passes = zip((top - tree.data).tolist(), tree.row.tolist(), tree.col.tolist())
    return Landscape(mixtures, heights, sorted(passes, reverse=True))


def _height(mixtures: list[Pieces], X: Floats) -> Floats:
    return np.logaddexp.reduce([mixture.log_density(X) for mixture in mixtures])
