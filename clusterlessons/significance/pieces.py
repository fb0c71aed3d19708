"""Cover the rows with Gaussian pieces: one for a round group, and a chain for a curved one.

These are the mixtures of lesson 13, fitted roughly and quickly, since the audit needs a hundred.
"""

from dataclasses import dataclass

import numpy as np

from clusterlessons.arrays import Floats, Labels
from clusterlessons.clustering.kmeans import kmeans
from clusterlessons.scaling import standardize

KS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 28, 40, 56, 80)
FEWEST = 5  # rows for each piece, on average
ROUNDS = 12


@dataclass(frozen=True, repr=False, eq=False)
class Pieces:
    """A Gaussian mixture. `sizes` counts the rows of each component."""

    sizes: Floats
    centers: Floats
    covariances: Floats

    def log_heights(self, products: Floats) -> Floats:
        """Each piece's log density, up to a constant, at rows given by their `row_products`."""
        precisions = np.linalg.inv(self.covariances)
        pulls = np.einsum("kij,kj->ki", precisions, self.centers)
        weights = np.zeros(np.add(precisions.shape, (0, 1, 1)))
        weights[:, 1:, 1:], weights[:, 0, 1:] = -precisions / 2, pulls
        weights[:, 0, 0] = (
            np.log(self.sizes / self.sizes.sum())
            - (np.linalg.slogdet(self.covariances)[1] + (pulls * self.centers).sum(axis=1)) / 2
        )
        return weights.reshape(len(weights), -1) @ products.T

    def log_density(self, X: Floats) -> Floats:
        heights = self.log_heights(row_products(X))
        highest = heights.max(axis=0)
        return highest + np.log(_relative(heights).sum(axis=0))

    def shares(self, products: Floats) -> Floats:
        """How much of each row belongs to each piece: the E step."""
        heights = _relative(self.log_heights(products))
        return heights / heights.sum(axis=0)


def row_products(X: Floats) -> Floats:
    """For each row, 1, its values and their products. Both steps of EM are linear in these."""
    padded = np.column_stack([np.ones(len(X)), X])
    return np.einsum("ni,nj->nij", padded, padded).reshape(len(X), -1)


def fit_pieces(X: Floats, k: int, rng: np.random.Generator) -> Pieces:
    """A mixture of up to k pieces in the components X.

    A few pieces are fitted twice. The second start weighs the first three components alike, since
    the first is often mere size, and the groups differ in shape.
    """
    views, products = [X], row_products(X)
    if 1 < k < 10 and X.shape[1] > 1:
        views.append(standardize(X) * np.where(np.arange(X.shape[1]) < 3, 1, 0.6))
    starts = [kmeans(view, k, n_init=2, max_iter=10, rng=rng).labels for view in views]
    fits = [_em(products, labels) for labels in starts]
    return max(fits, key=lambda fit: fit.log_density(X).mean().round(6))


def likeliest_k(X: Floats, rng: np.random.Generator, errors: float = 0) -> int:
    """The number of pieces that, fitted to four fifths of the rows, best predicts the rest.

    With `errors`, the smallest number that comes within so many standard errors of that one.
    """
    fifths = [rng.permutation(len(X)) % 5 for _ in range(2)]
    folds = [(X[fifth != i], X[fifth == i]) for fifth in fifths for i in range(5)]
    folds = folds[: 1 + (1_500 if errors else 700) // len(X)]  # fewer rows need more tries
    scores, best = [], 0
    patience = min(len(X) // 30, 28) * (X.shape[1] <= 3)  # a spiral gains only once k is large
    for k in KS:
        if k > 1 and (k * FEWEST > len(X) // 2 or k > max(2 * KS[best] + 4, patience)):
            break
        held_out = np.concatenate([fit_pieces(a, k, rng).log_density(b) for a, b in folds])
        scores.append(held_out.clip(np.median(held_out) - 20))  # no outlier decides
        best = int(np.mean(scores, axis=1).round(9).argmax())
    losses = scores[best] - np.array(scores)
    close = losses.mean(axis=1) <= errors * losses.std(axis=1) / min(losses.shape[1], len(X)) ** 0.5
    return KS[close.argmax()]


def ks_from(k: int, count: int, n_rows: int) -> list[int]:
    """So many numbers of pieces from k up, leaving out 1 and any that the rows are too few for.

    >>> ks_from(5, 3, n_rows=30)
    [5, 6]
    """
    return [m for m in KS[KS.index(k) :][:count] if m > 1 and (m == k or m * FEWEST <= n_rows)]


def _em(products: Floats, labels: Labels) -> Pieces:
    pieces = _from_shares(products, 1.0 * (labels == np.unique(labels)[:, None]))
    for _ in range(ROUNDS if len(pieces.sizes) > 1 else 0):
        pieces = _from_shares(products, pieces.shares(products))
    return pieces


def _from_shares(products: Floats, shares: Floats) -> Pieces:
    """The M step. A piece with few rows for its columns borrows its shape from the others."""
    d = round(products.shape[1] ** 0.5) - 1
    sums = (shares @ products).reshape(-1, d + 1, d + 1)
    sums = sums[sums[:, 0, 0] >= min(2.5, sums[:, 0, 0].max())]  # two strays are no piece
    sizes, centers = sums[:, :1, :1], sums[:, :1, 1:] / sums[:, :1, :1]
    scatter = sums[:, 1:, 1:] - sizes * centers * centers.transpose(0, 2, 1)
    borrowed = d**2 / 4  # rows
    covariances = (scatter + borrowed * scatter.sum(axis=0) / sizes.sum()) / (sizes + borrowed)
    return Pieces(sizes.ravel(), centers[:, 0], covariances + 1e-6 * np.eye(d))


def _relative(log_heights: Floats) -> Floats:
    """Each height over the highest at its row. The floor avoids slow, tiny numbers."""
    return np.exp(np.maximum(log_heights - log_heights.max(axis=0), -50))
