"""Numbers that are not what they seem: IDs, group codes, dates and codes for a missing value.

Each can make groups that say more about the bookkeeping than about the rows. These are guesses,
so the report lists them, and its headline says when one of them decides the verdict.
"""

import re

import numpy as np
import pandas as pd

from clusterlessons.arrays import Floats
from clusterlessons.significance.ties import FEW_VALUES

ID, CODES, DATES = "an ID", "codes, to judge by the name", "dates or times"

SUBJECT_NAME = re.compile(r"\b(subject|patient|participant|person|animal)( (id|no|nr|number))?$")
ID_NAME = re.compile(r"^id\b|\b(id|identifier|key|serial|no|nr|number)$|^(row|index|unnamed \d+)$")
CODE_NAME = re.compile(r"(code ?\d*|\b(zip|fips|group|class|cluster|label|category|species))$")
DATE_NAME = re.compile("year|quarter|month|week|weekday|day|date")
NINES = re.compile(r"-?(9+[789]|9+\.9+|9)|-1")


def words(name: object) -> str:
    """A column's name as plain words.

    >>> words("patientID"), words("Zip_Code")
    ('patient id', 'zip code')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def suspicion(name: object, values: Floats) -> str | None:
    """What a column seems to be, if it is no measurement. `values` has no gaps.

    >>> suspicion("x", np.arange(30.0)), suspicion("height", np.linspace(1.5, 2, 30))
    ('an ID', None)
    """
    if DATE_NAME.fullmatch(title := words(name)):
        return DATES
    if (values % 1).any():
        return None
    if ID_NAME.search(title) or SUBJECT_NAME.search(title) or _counted_off(values):
        return ID
    return CODES if CODE_NAME.search(title) else None


def _counted_off(values: Floats) -> bool:
    """Do they run on, with few repeats or even ones? Measurements so close would tie at random."""
    distinct, counts = np.unique(values, return_counts=True)
    if len(steps := np.diff(distinct)) < FEW_VALUES:
        return False
    in_runs, uneven = np.sum(steps == steps.min()), np.sum(counts != np.median(counts))
    visits = in_runs > max(100, len(steps) / 2) and counts.mean() > max(2.5, 2 * counts.var())
    return bool(visits or in_runs >= min(20, np.ptp(distinct)) + 5 * uneven)


def as_time(values: Floats) -> tuple[str, Floats] | None:
    """The format and the evenly running time, if every number reads as a date or a time of day.

    >>> as_time(np.array([202311.0, 202312, 202401]))
    ('YYYYMM', array([24287., 24288., 24289.]))
    """
    known = values[np.isfinite(values)]
    if (known % 1).any() or known.min() < 0:
        return None
    (high, low), last = np.divmod(values, 100), known % 100
    if known.min() > 1800_00 and known.max() < 2200_00 and np.isin(last, range(1, 13)).all():
        return "YYYYMM", 12 * high + low
    if known.min() > 1800_00_00 and known.max() < 2200_00_00:
        dates = pd.to_datetime(
            pd.Series(values).astype("Int64").astype(str), format="%Y%m%d", errors="coerce"
        )
        days = (dates - dates.min()).dt.days.to_numpy(float, na_value=np.nan)
        return ("YYYYMMDD", days) if np.isfinite(days).sum() >= 0.98 * len(known) else None
    # Other numbers would now and then end in 60 to 99.
    hours = np.unique(known // 100)
    if (
        known.max() <= 2400
        and np.mean(last < 60) >= 0.98
        and len(hours) > 2
        and np.median(known) > 300
    ):
        return ("HHMM", 60 * high + low) if len(np.unique(known)) > FEW_VALUES else None
    return None


def missing_codes(values: Floats) -> list[float]:
    """The values, such as -999, that seem to stand for "not recorded". `values` has no gaps.

    >>> missing_codes(np.array([170, 182, -999, 165, 177.0]))
    [-999.0]
    """
    low = _codes_at_the_end(values, -1)
    return low + _codes_at_the_end(values[~np.isin(values, low)], 1)


def _codes_at_the_end(values: Floats, side: int) -> list[float]:
    """The codes among the lowest values (side -1) or the highest (side 1)."""
    outermost = np.unique(values)[::-side]
    codes: list[float] = []
    for n_codes in range(1, min(len(outermost) - 1, 5)):  # surveys have several: 97, 98, 99
        if not NINES.fullmatch(f"{outermost[n_codes - 1]:.15g}"):
            break
        if _stand_apart(outermost[:n_codes].tolist(), values):
            codes = outermost[:n_codes].tolist()
    return codes


def _stand_apart(codes: list[float], values: Floats) -> bool:
    """The more rows share the codes, the smaller the gap that gives them away."""
    rest = values[~np.isin(values, codes)]
    n_coded, gap = len(values) - len(rest), np.abs(rest - codes[-1]).min()
    if codes == [9] and rest.min() == 0 and n_coded < max(5, len(values) / 50):
        return False  # a count, in its long tail
    far = gap > np.ptp(rest) and len(values) >= 5
    impossible = max(codes) <= -99 and rest.min() >= 0
    piled = n_coded >= 3 and gap > max(rest.std() / 2, 1.5 * np.median(np.diff(np.unique(rest))))
    return bool(far or impossible or piled)
