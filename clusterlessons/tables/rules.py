"""Tell names, titles, notes and totals from data, by how they differ from the usual row."""

import math
import re
from itertools import pairwise, zip_longest
from statistics import median_high

from clusterlessons.tables.cells import Row
from clusterlessons.tables.numbers import is_number, mostly_numbers, values

UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?[gmslL][23²³]?|°[CF]?|[%$€£-]|years?|EUR|USD|units?|")
FLAGGED = re.compile(r"[<>]\s?[\d.,]+|[-\d.,:]+(?: [a-z]{1,2}|\*+)")  # <0.1, or Eurostat's 1.5 e
YEAR = re.compile(r"(?:18|19|20)\d\d")
NOTE = re.compile(r"(?i)#(?!\d)|[*©`(]|-{3}|(?:sources?|notes?|quelle|end of)\b|.*:(?: |$)")
TOTAL = re.compile(
    r"(?i)(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|somme|suma|gesamt|insgesamt"
    r"|gesamtergebnis|mean|average|avg|mittelwert|moyenne)(?: ?\(.*\))? ?:?"
)
SUBTOTAL = re.compile(r"(?i)^(?:sub-?)?total\b|\b(?:sub-?)?total:?$")
STATISTIC = re.compile(r"(?i)(?:median|min|max|minimum|maximum|sd|std|stdev|count|n):?")


class Shape:
    """What the first rows are usually like: how full, and with numbers in which columns."""

    def __init__(self, top: list[Row], missing: set[str]) -> None:
        self.missing = missing
        self.fullness = median_high([len(row.filled) for row in top if row.filled[1:]] or [1])
        wide = [row.cells for row in top if self.is_wide(row)]
        wide = wide if wide[1:] else [row.cells for row in top]  # only the names may be whole
        wide = wide[max(len(wide) // 3, len(wide) > 1) :]  # past any header
        self.width = median_high(map(len, wide))
        self.columns = [
            [c for c in cs if c not in missing] for cs in zip_longest(*wide, fillvalue="")
        ]
        self.numeric = [j for j, column in enumerate(self.columns) if mostly_numbers(column)]
        self.usual = [cell for j in self.numeric for cell in self.columns[j]]

    def is_wide(self, row: Row) -> bool:
        return 2 * len(row.filled) > self.fullness

    def words(self, row: Row) -> list[str]:
        """The cells that hold words where the table has numbers."""
        return [c for c in self._measured(row) if not is_number(c) and not FLAGGED.fullmatch(c)]

    def numbers(self, row: Row) -> list[str]:
        return [c for c in self._measured(row) if is_number(c) or FLAGGED.fullmatch(c)]

    def _measured(self, row: Row) -> list[str]:
        cells = (row.cells[j] for j in self.numeric if j < len(row.cells))
        return [cell for cell in cells if cell not in self.missing]

    def recurring(self, row: Row) -> int:
        """How many of a row's words come again in their columns, as categories do."""
        return sum(c in column and not is_number(c) for c, column in zip(row.cells, self.columns))

    def has_years(self, row: Row) -> bool:
        years = bool(self.numbers(row)) and all(map(YEAR.fullmatch, self.numbers(row)))
        rare = years and 2 * len(list(filter(YEAR.fullmatch, self.usual))) < len(self.usual)
        return rare and not self.recurring(row)

    def is_names(self, row: Row) -> bool:
        years = self.has_years(row) and max(len(row.filled) - 1, len(self._measured(row))) > 1
        return self.is_wide(row) and (years or len(self.words(row)) > len(self.numbers(row)))

    def is_data(self, row: Row) -> bool:
        full = self.is_wide(row) and len(row.cells) >= self.width
        return full and bool(self.numbers(row)) and not self.is_names(row)


def find_header(top: list[Row], shape: Shape) -> tuple[list[Row], int]:
    """The rows of names, if there are any, and the place where the data may begin."""
    if top[2:] and top[2].filled[0].startswith('{"ImportId"'):  # a survey from Qualtrics
        return top[:1], top[2].at + 1
    if not shape.numeric:
        row = next(r for r in top if len(r.filled) >= shape.fullness - (shape.fullness > 2))
        below = zip(
            *(other.cells for other in top if other.at > row.at and other.cells != row.cells)
        )
        is_data = 2 * sum(c in column for c, column in zip(row.cells, below) if c) > len(row.filled)
        return ([], row.at) if is_data else ([row], row.at + 1)
    data = (a.at for a, b in pairwise([*top, top[-1]]) if shape.is_data(a) and shape.is_data(b))
    start = next(data, math.inf)
    if not (names := [row for row in top if row.at < start and shape.is_names(row)]):
        return _header_of_numbers(top, shape)
    # The header has the most names. Among equals it follows a gap, since a gap ends a title.
    row = max(names, key=lambda row: (len(set(row.filled)), row.follows_gap))
    for upper, lower in pairwise(top):
        units = not shape.numbers(lower) and (shape.words(lower) or lower.cells[1:])
        if upper is row and units and any(units) and all(map(UNIT.fullmatch, units)):
            return [row], lower.at + 1
        if row in (upper, lower) and lower in names and _spans(upper, lower, shape):
            return [upper, lower], lower.at + 1
    if others := [other.at for other in names if other.at > row.at]:
        raise ValueError(
            f"The column names may be in {row} or in {names[-1]}. Pass skiprows={others} to keep "
            f"the first, or skiprows={others[-1]} to keep the second. If the second is data, pass "
            f"skiprows={row.at}, header=0."
        )
    return [row], row.at + 1


def _spans(upper: Row, lower: Row, shape: Shape) -> bool:
    """Does the upper row hold merged cells, without which the lower would not name each column?"""
    merged = bool(shape.words(upper)) and not all(upper.cells[1:]) and not lower.follows_gap
    return merged and len(upper.cells) == len(lower.cells) > len(set(lower.filled))


def _header_of_numbers(top: list[Row], shape: Shape) -> tuple[list[Row], int]:
    """With no row of words, the names are numbers that stand out, or there are none."""

    def begins(row: Row) -> bool:
        sparse = len(row.cells) == shape.width and (shape.numbers(row) or shape.recurring(row))
        return bool(sparse) or (shape.is_wide(row) and not row.filled[0].startswith("# "))

    def steps(row: Row) -> set[float]:
        return {round(b - a, 6) for a, b in pairwise(values(shape.numbers(row)))}

    row = next(filter(begins, top), top[0])
    numbers, usual = values(shape.numbers(row)), values(shape.usual)
    if usual and row is not top[-1]:
        ordered = {step > 0 for step in steps(row)} in ({True}, {False}) and 0 not in steps(row)
        whole = not any(x % 1 for x in numbers) and 2 * sum(x % 1 > 0 for x in usual) > len(usual)
        apart = whole or min(numbers, default=-math.inf) > max(usual)
        even = len(steps(row)) == 1 != len(steps(top[-1])) and (len(numbers) > 2 or numbers[0] == 0)
        no_corner = not row.cells[0] and all(other.cells[0] for other in top if other.at > row.at)
        if ordered and (shape.words(row) or no_corner or (apart and (even or numbers == [0, 1]))):
            return [row], row.at + 1
        if (
            shape.words(row)
            or shape.has_years(row)
            or (ordered and numbers[2:] and (even or apart))
        ):
            raise ValueError(
                f"It is unclear whether {row} holds column names or data. Pass "
                + f"skiprows={row.at} with " * (row.at > 0)
                + "header=0 for names, or header=None for data."
            )
    # Too few names may mean that the numbers were split at their own commas.
    above = next((r for r in top if r.at == row.at - 1 and not NOTE.match(r.text)), None)
    if above and (above.filled[1:] or shape.width <= 3):
        raise ValueError(
            f"The table has no row of names, unless it is {above}, which has too few. If that is "
            f"a title, pass skiprows={row.at}; if it is data, header=None. If it holds names, "
            "pass the right separator, as in sep=';'."
        )
    return [], row.at


def refuse_split_decimals(top: list[Row]) -> None:
    """With no names to count, one column of decimal commas looks like two of whole numbers."""
    lines = [",".join(row.cells) for row in top]
    fractions = [row.cells[1] for row in top if row.cells[1:]]
    # A program writes either no last zeros, or the same number of decimals throughout.
    possible = len(set(map(len, fractions))) == 1 or not any(f.endswith("0") for f in fractions)
    if fractions and possible and all(re.fullmatch(r"-?\d+(,\d+)?", line) for line in lines):
        raise ValueError(
            f"The file has no header, so {max(lines, key=len)} may be two numbers, or one with a "
            "decimal comma. Pass sep=',' for two, or sep=';' for one."
        )


def is_subtotal(row: Row) -> bool:
    return bool(SUBTOTAL.search(row.filled[0]))


def is_note(row: Row, set_off: bool, shape: Shape) -> bool:
    """Is this last row a remark, rather than data with most of its values missing?"""
    label, length = row.filled[0], len(row.cells)
    if is_number(label) or TOTAL.fullmatch(label):
        return False
    if set_off and label.lower().removesuffix(":") in ("rows", "records", "count"):
        return True
    if shape.numbers(row):
        return label.endswith(":") and not row.filled[2:] and (set_off or not shape.is_wide(row))
    if len(row.filled) >= shape.fullness and length == shape.width:
        return bool(shape.words(row) and NOTE.match(label))
    prose = not shape.is_wide(row) and (set_off or shape.words(row) or label.count(" ") > 3)
    return bool(NOTE.match(label) or prose or (length != shape.width and not row.filled[2:]))


def adds_up(total: Row, above: list[Row], shape: Shape, or_mean: bool = True) -> list[bool]:
    """For each of a row's numbers: is it the sum or the mean of its column, up to rounding?"""

    def agrees(j: int, mark: str) -> bool:
        parts = values([row.cells[j] for row in above if j < len(row.cells)], mark)
        pairs = zip(2 * values([total.cells[j]], mark), (1, len(parts) if or_mean else 1))
        return any(math.isclose(claim * n, sum(parts), rel_tol=0.01) for claim, n in pairs if n)

    claims = [j for j, cell in enumerate(total.cells) if j in shape.numeric and is_number(cell)]
    return [agrees(j, ".") or agrees(j, ",") for j in claims]
