"""Find a table's rows in its file. Only its ends, totals and rows after gaps are looked at."""

import re
from bisect import bisect_left
from itertools import accumulate, filterfalse
from typing import Any

from pandas.api.types import is_list_like

from clusterlessons.inputs import as_count
from clusterlessons.tables import rules
from clusterlessons.tables.cells import Grid, Row
from clusterlessons.tables.numbers import MISSING_NUMBER

SAMPLE = 60  # rows that are enough to show a table's shape
SETTLE_COMMAS = {"sep", "delimiter", "decimal", "names", "usecols"}


class Layout:
    """The places of the rows that hold names (`header`) and data (`body`), and of the others."""

    def __init__(self, grid: Grid, options: dict[str, Any]) -> None:
        self.grid, skip = grid, options.get("skiprows", 0)
        end = len(grid.lines) - as_count(options.get("skipfooter", 0), "skipfooter", 0)
        if not callable(skip) and not is_list_like(skip):
            skip = range(min(as_count(skip, "skiprows", 0), end))
        gone = {i for i in grid.empty if not grid.n_seps[i]}  # pandas counts no blank lines
        gone.update(filter(skip, range(end)) if callable(skip) else skip)
        rows = _without(gone, list(range(end)))
        given, header = options.get("header", None if "names" in options else "infer"), []
        if given not in ("infer", None):
            places = [as_count(n, "header", 0) for n in listed(given)]
            header = [grid.row(rows[n]) for n in places if n < len(rows)]
            rows = rows[max(places) + 1 :]
        rows = _without(grid.empty, rows)
        usual = grid.n_seps[rows[len(rows) // 2]]  # so as to see past a long preamble
        n_top = SAMPLE + next(n for n, i in enumerate(rows) if 2 * grid.n_seps[i] >= usual)
        top, marks = list(map(grid.row, rows[:n_top])), listed(options.get("na_values", []))
        self.shape = rules.Shape(top, MISSING_NUMBER.union(map(str, marks)))
        header, first = rules.find_header(top, self.shape) if given == "infer" else (header, 0)
        self.header, self.names = [row.at for row in header], [row.cells for row in header]
        if given == "infer" and header[1:]:  # a merged cell lends its name to all that it spans
            spread = accumulate(header[0].cells, _or_last)
            self.names = [[f"{a} {b}".strip() if b else c for a, c, b in zip(spread, *self.names)]]
        start, among = bisect_left(rows, first), set()  # rows among the data that are no data
        again = grid.lines[header[-1].at] if header and self.shape.words(header[-1]) else None
        if again and grid.lines.count(again) > 1:  # files that were joined repeat their names
            among = {i for i in rows[start:] if grid.lines[i] == again}
        body = _without(among, rows[start:])
        if not options.keys() & {"nrows", "skipfooter"}:
            among |= self._subtotals(body)
            body = _without(among, body)
        if (
            not header
            and grid.sep == ","
            and not grid.is_quoted
            and not options.keys() & SETTLE_COMMAS
        ):
            rules.refuse_split_decimals(top)
        n = as_count(options.get("nrows", len(body)), "nrows")
        n = n if options.keys() & {"nrows", "skipfooter"} else self._count_above_footer(body)
        body, footer = body[:n], [] if "nrows" in options else body[n:]
        self.left_out = sorted({*rows[:start], *among, *footer} - {*self.header})
        gaps = {i for i in grid.empty if body[0] < i < body[-1]}
        self._refuse_second_table(body, gaps)
        self.body = sorted([*body, *gaps - gone])  # an empty row keeps its place
        self._even_out("index_col" in options)

    def _subtotals(self, body: list[int]) -> set[int]:
        """The rows such as "North Total", if each of them sums up the rows since the last."""
        grid, found, start = self.grid, set[int](), 0
        if not any(rules.is_subtotal(grid.row(i)) for i in body[-SAMPLE:]):
            return found
        for n, i in enumerate(body):
            if rules.is_subtotal(row := grid.row(i)):
                if above := list(map(grid.row, body[start:n])):  # a grand total has none
                    if not all(rules.adds_up(row, above, self.shape, or_mean=False) or [False]):
                        return set()
                    found.add(i)
                start = n + 1
        # One alone is a footer, and one after every row may be a category with like values.
        return found if 1 < len(found) < start // 2 else set()

    def _count_above_footer(self, body: list[int]) -> int:
        tail, n = list(map(self.grid.row, body[-SAMPLE:])), len(body)
        labels = [row.filled[0] for row in tail]
        while len(tail) > 1:
            row = tail.pop()
            # A summary's label is rare, where a category called "Average" comes again and again.
            is_total = rules.TOTAL.fullmatch(row.filled[0]) and labels.count(row.filled[0]) <= 2
            hint = re.search(r"(?i)^$|\b(?:totals?|sum|all|overall)\b", row.cells[0])
            if is_total or (hint and tail[1:] and all(other.cells[0] for other in tail)):
                above = [r for r in map(self.grid.row, body[: n - 1]) if not _is_summary(r)]
                checks = rules.adds_up(row, above, self.shape)
                if is_total and checks and not any(checks):
                    raise ValueError(
                        f"It is unclear whether {row} is data: it is labeled as a summary, but is "
                        f"not the sum or mean of the rows above. Pass nrows={row.at - body[0]} to "
                        "leave it out, or skipfooter=0 to keep it."
                    )
                if checks and (
                    is_total or (all(checks) and len(checks) > (0 in self.shape.numeric))
                ):
                    n -= 1
                    continue
            set_off = any(r.follows_gap or _is_summary(r) for r in [*tail[-4:], row])
            # Alone, a row named Max is somebody's.
            in_summary = n < len(body) or _is_summary(tail[-1]) or _is_statistic(tail[-1])
            is_statistic = set_off and in_summary and _is_statistic(row)
            if not is_statistic and not rules.is_note(row, set_off, self.shape):
                break
            n -= 1
        return n

    def _refuse_second_table(self, body: list[int], gaps: set[int]) -> None:
        places = {bisect_left(body, gap) + step for gap in gaps for step in (0, 1)} - {len(body)}
        for n in sorted(places):
            if not self.shape.numbers(row := self.grid.row(body[n])) and self.shape.is_names(row):
                raise ValueError(
                    f"A second table seems to begin at {row}. Pass skiprows={row.at} to read it, "
                    f"or nrows={min(places & {n - 1, n})} to read the first. If it is data, list "
                    "its words in na_values."
                )

    def _even_out(self, indexed: bool) -> None:
        """Give all rows one length. Cells that cannot be matched to the columns are an error."""
        grid, usual, short = self.grid, self.shape.width, []
        if self.names and grid.sep == " " and self.names[-1][0] == "#":  # as NumPy writes names
            self.names = [self.names[-1][1:]]
        width = len(self.names[-1]) if self.names else usual
        # R gives its row labels no name. Between commas, the extra cell may be half of a number.
        if usual == width + 1 and self.shape.columns[width] and (indexed or grid.sep != ","):
            self.names, width = [["", *names] for names in self.names], usual
        if self.names and len(grid.written(self.header[-1])) != width:
            grid.lines[self.header[-1]] = grid.line(self.names[-1])
        is_even = not grid.is_quoted and {*grid.n_seps[self.body[0] : self.body[-1] + 1]} == {
            width - 1
        }
        for i in [] if is_even else self.body:
            if len(cells := grid.written(i)) == width:
                continue
            if grid.sep == "\t" and len(grid.row(i).filled) == width:  # tabs doubled to line up
                cells = grid.row(i).filled
            elif "".join(cells[width:]).strip() or grid.sep == " ":
                raise ValueError(
                    f"The table has {width} columns, but {grid.row(i)} has {len(cells)} cells. Put "
                    f"quotes around cells that contain {grid.sep!r}, leave the row out with "
                    f"skiprows=[{i}], or describe the layout with sep, header or index_col."
                )
            short += [i] * (len(cells) < min(width, usual) and any(cells))
            grid.lines[i] = grid.line((cells + [""] * width)[:width])
        grid.note("Too few cells, so the last columns are taken as missing", short)


def listed(option: Any) -> list[Any]:
    """The values of an option that pandas takes singly, in a list, or in a dict of either."""
    if isinstance(option, dict):
        return [value for values in option.values() for value in listed(values)]
    return list(option) if is_list_like(option) else [option]


def _or_last(last: str, cell: str) -> str:
    return cell or last


def _is_summary(row: Row) -> bool:
    return bool(rules.TOTAL.fullmatch(row.filled[0]))


def _is_statistic(row: Row) -> bool:
    return bool(rules.STATISTIC.fullmatch(row.filled[0]))


def _without(unwanted: set[int], rows: list[int]) -> list[int]:
    if not (rows := list(filterfalse(unwanted.__contains__, rows)) if unwanted else rows):
        raise ValueError("The file is empty, or has no rows of data after any skiprows or header.")
    return rows
