"""The sheets of an Excel or LibreOffice workbook, with each cell as the text that it shows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from matches.files.text_files import size_text
from rules.events import Refusal

LARGEST_FILE = 4 * 1024 * 1024
LARGEST_UNPACKED = 32 * 1024 * 1024
MOST_CELLS = 2_000_000
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^>]*(?<!/)>""")


def is_workbook(path: Path) -> bool:
    with suppress(OSError, ValueError), path.open("rb") as file:
        return file.read(4) in _SIGNATURES
    return False


def read_sheets(path: Path) -> dict[str, list[list[str]]]:
    """The sheets that are neither hidden nor empty, by name. Empty rows and columns keep their places."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    if path.stat().st_size > LARGEST_FILE:
        raise Refusal("usage", f"{path} is larger than the limit of {size_text(LARGEST_FILE)} for a workbook.")
    content = path.read_bytes()
    _require_small(path, content)
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(content))
        names = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {name: workbook.get_sheet_by_name(name) for name in names}
        for sheet in sheets.values():
            last_row, last_column = sheet.end or (0, 0)
            _require_few_cells(path, last_row + 1, last_column + 1)
        cells = {name: sheet.to_python(skip_empty_area=False) for name, sheet in sheets.items() if sheet.end}
    except PasswordError:
        raise Refusal("usage", f"{path} has a password. Save a copy without one.") from None
    except (CalamineError, OverflowError, ValueError):
        raise Refusal("usage", f"{path} is damaged, or is no workbook. Save it as .xlsx, .ods or CSV.") from None
    return {name: _as_text(rows) for name, rows in cells.items()}


def _require_small(path: Path, content: bytes) -> None:
    """The library makes room for every cell up to the last, so one far cell could use up all the memory."""
    with suppress(BadZipFile), ZipFile(BytesIO(content)) as packed:
        if sum(part.file_size for part in packed.infolist()) > LARGEST_UNPACKED:
            raise Refusal("usage", f"{path} unpacks to more than {size_text(LARGEST_UNPACKED)}.")
        for name in packed.namelist():
            places = _FILLED_CELL.findall(packed.read(name)) if name.endswith(".xml") else []
            rows = max((int(row) for _, row in places), default=0)
            _require_few_cells(path, rows, max((_column_number(letters) for letters, _ in places), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _require_few_cells(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        raise Refusal("usage", f"{path} reaches row {rows} and column {columns}. Delete what lies far from the table.")


def _as_text(rows: Sequence[Sequence[object]]) -> list[list[str]]:
    # A spreadsheet takes 1:07 for an hour and seven minutes. Where no cell has seconds, that is how they were typed.
    has_seconds = [any(_seconds_in(cell) % 60 for cell in column) for column in zip(*rows, strict=True)]
    return [[_cell_text(cell, shows) for cell, shows in zip(row, has_seconds, strict=True)] for row in rows]


def _seconds_in(cell: object) -> float:
    if isinstance(cell, time):
        return cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6
    return round(cell.total_seconds(), 3) if isinstance(cell, timedelta) else 0


def _cell_text(cell: object, shows_seconds: bool) -> str:
    if isinstance(cell, time | timedelta):
        minutes, seconds = divmod(abs(_seconds_in(cell)), 60)
        clock = f"{'-' * (_seconds_in(cell) < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}"
        return f"{clock}:{seconds:06.3f}".rstrip("0").rstrip(".") if shows_seconds else clock
    if isinstance(cell, datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(cell, float):
        # Spreadsheets show 15 digits, which hides the error in a sum such as 0.1 + 0.2.
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, date) else str(cell)
