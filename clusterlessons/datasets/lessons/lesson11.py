"""Data for lesson 11, Distance and scaling."""

import numpy as np
import pandas as pd

from clusterlessons.arrays import Floats, Labels, Seed
from clusterlessons.datasets.real import TABLES
from clusterlessons.inputs import as_generator


def house_votes() -> tuple[pd.DataFrame, pd.Series]:
    """How the 435 members of the US House voted on 16 questions in 1984, and their parties.

    A vote is "y", "n" or missing. From the UCI Machine Learning Repository (CC BY 4.0).
    """
    table = pd.read_csv(TABLES / "house_votes.csv", encoding="utf-8")
    return table.drop(columns="party"), table["party"]


def parcels(*, rng: Seed = None) -> tuple[pd.DataFrame, Labels]:
    """The lengths and weights of 120 parcels, and which of four kinds each is.

    The kinds come in three lengths and two weights: those of middle length are light or heavy.

    >>> table, kind = parcels(rng=0)
    >>> list(table), np.bincount(kind).tolist()
    (['length (cm)', 'weight (kg)'], [30, 30, 30, 30])
    """
    kind = np.repeat(np.arange(4), 30)
    typical = np.array([[30, 2], [70, 2], [70, 5], [110, 5]])
    values = as_generator(rng).normal(typical[kind], [4, 0.25])
    return pd.DataFrame(values, columns=["length (cm)", "weight (kg)"]), kind


def arrival_hours(*, rng: Seed = None) -> tuple[Floats, Labels]:
    """The hours, 0 to 24, at which 80 vans arrive: about midnight (group 0) or 10 (group 1).

    >>> hours, shift = arrival_hours(rng=0)
    >>> hours.shape, np.bincount(shift).tolist()
    ((80, 1), [40, 40])
    """
    shift = np.repeat([0, 1], 40)
    return as_generator(rng).normal(10 * shift, 1.3)[:, None] % 24, shift
