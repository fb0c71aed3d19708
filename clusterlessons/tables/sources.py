"""From a path or an open file to its text, or to the values of a workbook's sheet."""

import io
import os
import re
import zipfile
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import python_calamine as calamine

from clusterlessons.tables.numbers import is_number

Source = str | os.PathLike[str] | IO[bytes] | IO[str]

MAX_BYTES, MAX_CELLS = 50_000_000, 5_000_000
TOO_LARGE = (
    f"The file is too large: the limits are {MAX_BYTES // 10**6} MB and {MAX_CELLS:,} cells. "
    "Save a sample of its rows, or read it with pandas."
)


def contents(source: Source) -> bytes | str:
    """All that a path or an open file holds."""
    if isinstance(source, str | os.PathLike):
        if not (path := Path(source).expanduser()).is_file() and not path.is_fifo():
            raise FileNotFoundError(f"There is no file {path.absolute()}. Give its full path.")
        with path.open("rb") as file:
            return contents(file)
    if not hasattr(source, "read"):
        raise ValueError("path must be a file's name or an open file. Wrap bytes in io.BytesIO.")
    if source.seekable():
        source.seek(0)  # a notebook cell that is run again passes the same file again
    if len(data := source.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    return data


def decode(data: bytes | str, encoding: str | None) -> str:
    """The file as text, with one kind of line end."""
    if isinstance(data, bytes) and not encoding:
        # Tables look messy beside prose, so mess neither rules an encoding out nor ranks it.
        usual = ["utf_8", "utf_16", "cp1252"]
        if not (found := charset_normalizer.from_bytes(data, cp_isolation=usual, threshold=100)):
            raise ValueError(
                "The file is neither a workbook nor text in UTF-8, UTF-16 or cp1252. "
                "Save it as CSV, or name its encoding, as in encoding='cp1250'."
            )
        data = min(map(str, found), key=len)
    text = (data if isinstance(data, str) else data.decode(str(encoding))).removeprefix("\ufeff")
    other = r'\A(?:%.*\s+)*@(?P<ARFF>relation)|\A\s*(?P<JSON>[\[\s]*{\s*")|\A<(?P<HTML>[?!]|html)'
    if kind := re.match(other, text[:100_000], re.IGNORECASE):
        raise ValueError(f"The file looks like {kind.lastgroup}. Save its table as CSV.")
    text = text.replace("\0", "") if "\0" in text else text  # the search is much the quicker
    return io.StringIO(text, None).read() if "\r" in text else text


def sheet(data: bytes, options: dict[str, Any], notes: list[str]) -> list[list[Any]]:
    """The rows of the sheet that was asked for, or of the first visible one with numbers."""
    try:
        _check_unpacked_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        load = book.get_sheet_by_name
        names, name = book.sheet_names, options.get("sheet_name")
        if name is None:
            visible = calamine.SheetVisibleEnum.Visible
            shown = [s.name for s in book.sheets_metadata if s.visible == visible] or names
            name = next((n for n in shown if _has_numbers(load(n))), shown[0])
            notes += [f"Read sheet {name!r} of {names}. Choose with sheet_name."] * (len(names) > 1)
        elif name not in [*names, *range(len(names))]:
            raise ValueError(f"sheet_name must be one of {names} or its place, not {name!r}.")
        chosen = load(names[name] if isinstance(name, int) else name)
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The file cannot be opened as a workbook ({error}). If it is a zip archive, unpack "
            "it; otherwise save it again, without a password."
        ) from None
    if (chosen.total_height + 1) * (chosen.total_width + 1) > MAX_CELLS:
        raise ValueError(TOO_LARGE)
    return chosen.to_python(skip_empty_area=False)


def _has_numbers(sheet: calamine.CalamineSheet) -> bool:
    """Do several rows hold numbers? On a cover sheet they seldom do."""
    return sum(any(is_number(str(cell)) for cell in row) for row in sheet.to_python(nrows=100)) > 1


def _check_unpacked_size(data: bytes) -> None:
    """A small workbook can fill the memory: it is packed, and a far cell makes a vast grid."""
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > 5 * MAX_BYTES:
            raise ValueError(TOO_LARGE)
        for part in map(archive.open, archive.namelist()):
            far = re.search(rb'<dimension ref="\w+:(([A-Z]+)(\d+))"', part.read(4096))
            if far and 26 ** (len(far[2]) - 1) * int(far[3]) > 10 * MAX_CELLS:
                raise ValueError(f"A sheet reaches to cell {far[1].decode()}. {TOO_LARGE}")
