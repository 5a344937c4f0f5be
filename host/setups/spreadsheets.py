"""A spreadsheet, as rows of cells. What the rows mean is the game's business."""

import csv
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import StringIO
from itertools import dropwhile
from pathlib import Path

from host.setups import workbooks
from matches.files.text_files import LARGEST_SETUP, read_text
from matches.record.names import one_line
from rules.events import Refusal
from rules.wording import listed

Rows = list[list[str]]
Warn = Callable[[str], None]

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
LEAST_HEADINGS = 3
REMARKS = ("", "#", "description", "descriptions", "note", "notes", "comment", "comments")
"""The headings of columns that are only for people to read."""
SEPARATORS = "\t;|,"
"""Where two fit as well the earlier wins, since names and decimals often hold commas and seldom the others."""

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_RULED = re.compile(r":?-{3,}:?|```\w*")
"""What a table copied from a chat has besides its rows."""


def ignore(doubt: str) -> None: ...


def read_table(path: Path, warn: Warn = ignore, fits: Callable[[Rows], bool] = any, keeps_lines: bool = False) -> Rows:
    """Every row, empty ones too, so that a fault can name the row that the host sees. Every cell is a text.

    Of a workbook it is the first sheet that `fits`. Only with `keeps_lines` may a cell have several lines.
    """

    def tidied(rows: Rows) -> Rows:
        return [_tidy_row(row, keeps_lines) for row in rows]

    if not workbooks.is_workbook(path):
        return tidied(_read_csv(path))
    sheets = {name: tidied(rows) for name, rows in workbooks.read_sheets(path).items()}
    first, *others = [name for name, rows in sheets.items() if fits(rows)] or list(sheets)[:1] or [""]
    if others:
        warn(f"Of {path}, only the sheet “{one_line(first)}” was read. To use another, move it to the front.")
    return sheets.get(first, [])


def read_records(path: Path, warn: Warn = ignore, needed: Sequence[str] = ()) -> list[dict[str, str]]:
    """The rows below a sheet's headings, each by heading. A title, or other sheets, may come before them."""

    def is_headings(row: list[str]) -> bool:
        if needed:
            return 2 * len({cell.lower() for cell in row} & {*needed}) > len(needed)
        return sum(map(bool, row)) >= LEAST_HEADINGS

    every = read_table(path, warn, lambda rows: any(map(is_headings, rows)), keeps_lines=True)
    headings, *rows = list(dropwhile(lambda row: not is_headings(row), filter(any, every))) or [[]]
    if not rows:
        columns = f"columns headed {listed(needed)}" if needed else "a row of headings"
        raise Refusal("usage", f"{path} needs {columns}, and below that a row for each item.")
    headings = [one_line(heading) for heading in headings]
    if doubled := [heading for heading in headings if heading and headings.count(heading) > 1]:
        raise Refusal("usage", f"{path} has two columns headed {doubled[0][:40]}.")
    read = [heading for heading in headings if heading.lower() not in REMARKS]
    return [{key: cell for key, cell in zip(headings, row, strict=False) if key in read and cell} for row in rows]


def _read_csv(path: Path) -> Rows:
    text = read_text(path, LARGEST_SETUP)
    if "\0" in text.rstrip("\0"):
        raise Refusal("usage", f"{path} is no spreadsheet. Save it as .xlsx, .ods or CSV.")
    try:
        return _split(text)
    except csv.Error as error:
        raise Refusal("usage", f"{path} cannot be read as CSV: {error}.") from None


def _split(text: str) -> Rows:
    # Excel obeys this line and does not show it, so it is not counted as a row.
    if (declared := _DECLARED.match(text)) and declared[1] in SEPARATORS:
        return _checked(text[declared.end() :], declared[1])
    mark = _separator(text)
    rows = _checked(text, mark)
    # A sheet that was opened with the wrong separator is saved with each whole row in one cell.
    if not any(any(row[1:]) for row in rows):
        text = "\n".join(row[0] if row else "" for row in rows)
        return _checked(text, _separator(text))
    return rows


def _separator(text: str) -> str:
    """The separator that divides the most rows."""
    return max(SEPARATORS, key=lambda mark: sum(len(row) > 1 for row in _parsed(text, mark)))


def _parsed(text: str, mark: str, strict: bool = False) -> Rows:
    lines = StringIO(text.removesuffix("\n") + "\n")
    return list(csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=strict))


def _checked(text: str, mark: str) -> Rows:
    """The rows. A stray quotation mark is let pass, unless it swallows the rows after it."""
    with suppress(csv.Error):
        return _parsed(text, mark, strict=True)
    rows = _parsed(text, mark)
    for number, row in enumerate(rows, 1):
        for cell in row:
            if "\n" in cell and (mark in cell or cell.endswith("\n")):
                start = one_line(cell.partition("\n")[0])[:30]
                raise csv.Error(f"in row {number}, the quotation mark before “{start}” is not closed")
    return rows


def _tidy_row(row: list[str], keeps_lines: bool) -> list[str]:
    cells = ["\n".join(map(_tidy_cell, cell.splitlines())).strip() if keeps_lines else _tidy_cell(cell) for cell in row]
    return [] if all(_RULED.fullmatch(cell) for cell in cells if cell) else cells


def _tidy_cell(cell: str) -> str:
    # Excel opens UTF-8 without a byte-order mark as Western text, and saves ZoÃ« for Zoë.
    with suppress(UnicodeError):
        cell = cell.encode("cp1252").decode("utf-8")
    cell = one_line(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)))
    return kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell
