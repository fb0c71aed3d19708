"""From a file to its rows. A row is split into cells only when someone asks for it."""

import csv
import re
import warnings
from collections import Counter
from itertools import pairwise, repeat
from typing import Any, NamedTuple

from clusterlessons.tables.numbers import DOUBTFUL, is_number
from clusterlessons.tables.sources import MAX_CELLS, TOO_LARGE, Source, contents, decode, sheet

WHITESPACE = "".join(filter(str.isspace, map(chr, range(0x3001))))
QUOTING = {"quotechar", "quoting", "escapechar", "doublequote"}


class Row(NamedTuple):
    at: int  # counted from 0, though messages count from 1, as a spreadsheet does
    cells: list[str]
    filled: list[str]
    follows_gap: bool

    @property
    def text(self) -> str:
        return " | ".join(self.filled)

    def __str__(self) -> str:
        return f"row {self.at + 1} ({self.text[:50] + '...' * (len(self.text) > 50)!r})"


class Grid:
    """A file's rows. A workbook's sheet becomes the rows of a CSV file."""

    def __init__(self, source: Source, options: dict[str, Any]) -> None:
        data, self.notes = contents(source), list[str]()
        self.sep: str = options.get("sep") or options.get("delimiter") or ""
        self.dialect = {name: options[name] for name in QUOTING & options.keys()}
        self.quote = "" if options.get("quoting") == 3 else options.get("quotechar", '"')
        self.is_workbook = self.is_quoted = data[:4] in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
        if isinstance(data, bytes) and self.is_workbook:
            # Newer calamines warn that they will stop listing merged cells, which are not used.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                rows = sheet(data, options, self.notes)
            self.lines = self._from_sheet(rows, options.get("decimal"))
        else:
            self.lines = self._from_text(decode(data, options.get("encoding")), options)
        self.n_seps = list(map(str.count, self.lines, repeat(self.sep)))  # those in quotes too
        if sum(self.n_seps, len(self.lines)) > MAX_CELLS * (4 if self.sep == " " else 1):
            raise ValueError(TOO_LARGE)
        bare = map(str.lstrip, self.lines, repeat(self.sep + self.quote + WHITESPACE))
        self.empty = {i for i, rest in enumerate(bare) if not rest}

    def written(self, i: int) -> list[str]:
        """A row's cells, padding and all."""
        return next(self._reader([self.lines[i]]), [])

    def row(self, i: int) -> Row:
        cells = list(map(str.strip, self.written(i)))
        return Row(i, cells, list(filter(None, cells)), i - 1 in self.empty)

    def line(self, cells: list[str]) -> str:
        q = self.quote
        return self.sep.join(q + cell.replace(q, q + q) + q for cell in cells)

    def note(self, what: str, rows: list[int]) -> None:
        more = f" and {len(rows) - 3} more" * (len(rows) > 3)
        self.notes += [f"{what}: {', '.join(str(self.row(i)) for i in rows[:3])}{more}."] * bool(
            rows
        )

    def _reader(self, lines: list[str]) -> Any:
        return csv.reader(lines, delimiter=self.sep, skipinitialspace=True, **self.dialect)

    def _from_sheet(self, rows: list[list[Any]], decimal: str | None) -> list[str]:
        # A stored 1.234 is beyond doubt, as between commas. One that was typed as text is not.
        typed = (cell for row in rows for cell in row if isinstance(cell, str))
        self.sep = ";" if any(map(DOUBTFUL.fullmatch, typed)) else ","

        def text(cell: Any) -> str:
            if not isinstance(cell, float):
                return str(cell)
            number = str(cell).removesuffix(".0").replace(".", decimal or ".")
            # Beside doubtful text, a fourth decimal shows that the mark is not for thousands.
            return number + "0" if self.sep == ";" and DOUBTFUL.fullmatch(number) else number

        return [self.line(list(map(text, row))) for row in rows]

    def _from_text(self, text: str, options: dict[str, Any]) -> list[str]:
        if declared := re.match(r"sep=(.).*\n", text):
            text, self.sep = text[declared.end() :], self.sep or declared[1]
        if comment := options.get("comment"):
            text = re.sub(rf'("[^"]*")|{re.escape(comment)}.*', r"\1", text)
        self.sep = {r"\s+": " "}.get(self.sep, self.sep) or find_separator(text)
        lines = text.split("\n", MAX_CELLS)
        del lines[len(lines) - text.endswith("\n") :]
        if self.sep == " ":
            lines = [line.replace("\t", " ").strip() for line in lines]
        elif len(self.sep) > 1:  # to pandas, a longer separator is a regular expression
            lines, self.sep = [re.sub(self.sep, "\t", line.strip()) for line in lines], "\t"
        self.is_quoted = bool(self.quote) and self.quote in text
        if not self.is_quoted:
            return lines
        ends, self.dialect["strict"] = [0], True
        try:  # a quoted cell may run over several lines
            ends.extend(reader.line_num for reader in [self._reader(lines)] for _ in reader)
        except csv.Error as error:
            raise ValueError(
                f"Row {len(ends)} has a stray quotation mark or an overlong cell ({error}). "
                "Correct it, or pass quoting=3 to read quotation marks as ordinary text."
            ) from None
        return ["\n".join(lines[start:end]) for start, end in pairwise(ends)]


def find_separator(text: str) -> str:
    """The mark that splits the most lines, and splits them alike. A tie goes to the rarer mark."""
    lines = [line.strip(" ") for line in text[:100_000].split("\n")[:100] if line[:1] not in "#"]

    def score(sep: str) -> int:
        rows = [row for row in csv.reader(lines, delimiter=sep, skipinitialspace=True) if row[1:]]
        if sep == " ":  # which also stands between words
            rows = rows if 2 * sum(any(map(is_number, row)) for row in rows) > len(lines) else []
        alike = max(Counter(map(len, rows)).values(), default=0)
        return len(rows) + alike if 3 * len(rows) > len(lines) else int(sep == ",")

    return max("\t;|, ", key=score)
