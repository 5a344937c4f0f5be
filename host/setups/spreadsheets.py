"""A spreadsheet saved as text, as rows of cells. What the rows mean is the game's business."""

import csv
import re
import unicodedata
from contextlib import suppress
from io import StringIO
from pathlib import Path

from matches.files.text_files import LARGEST_SETUP, read_text
from matches.record.names import one_line
from rules.events import Refusal

Rows = list[list[str]]

SEPARATORS = "\t;|,"
"""Where two fit as well the earlier wins, since names and decimals often hold commas and seldom the others."""

_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_RULED = re.compile(r":?-{3,}:?|```\w*")
"""What a table copied from a chat has besides its rows."""


def read_table(path: Path) -> Rows:
    """Every row, empty ones too, so that a fault can name the row that the host sees. No cell is ever converted."""
    text = read_text(path, LARGEST_SETUP)
    if "\0" in text.rstrip("\0"):
        raise Refusal("usage", f"{path} is not text. Save the sheet as CSV.")
    try:
        rows = _split(text)
    except csv.Error as error:
        raise Refusal("usage", f"{path} cannot be read as CSV: {error}.") from None
    return [_tidy_row(row) for row in rows]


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


def _tidy_row(row: list[str]) -> list[str]:
    cells = [_tidy_cell(cell) for cell in row]
    return [] if all(_RULED.fullmatch(cell) for cell in cells if cell) else cells


def _tidy_cell(cell: str) -> str:
    # Excel opens UTF-8 without a byte-order mark as Western text, and saves ZoÃ« for Zoë.
    with suppress(UnicodeError):
        cell = cell.encode("cp1252").decode("utf-8")
    cell = one_line(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)))
    return kept[1] if (kept := _KEPT_AS_TEXT.fullmatch(cell)) else cell
