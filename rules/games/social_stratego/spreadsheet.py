"""Finds the members and the categories in what a host gave: the rows of a spreadsheet, or a list in a setup."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, NamedTuple

from rules.games.social_stratego.results import is_missing, is_result, quoted, unmistakable
from rules.games.social_stratego.words import spoken

NAME = "name"
MOST_ROWS = 200
MOST_COLUMNS = 200

_NAME_HEADING = re.compile(r"(?:cast|player|member|castmember|contestant|user|nick|full)?(?:name)?s?(?<=...)")
_COUNTER_HEADINGS = ("", "#", "no", "nr", "id", "row", "index", "unnamed0")
_SUMMARY = re.compile(r"(?:grand|sub)?totals?|sum|averages?|avg|mean|median")

Cells = dict[int, str]
"""The cells of a row that are not empty, by column."""


class Column(NamedTuple):
    heading: str
    letter: str = ""

    def __str__(self) -> str:
        return f"column {self.letter} ({self.heading[:40]})" if self.letter else f"column {self.heading[:40]}"


class Row(NamedTuple):
    number: int
    name: str
    cells: Mapping[Column, str]

    def __str__(self) -> str:
        return f"row {self.number}" + (f" ({self.name[:40]})" if self.name else "")


@dataclass
class Found:
    names: Column = Column(NAME)  # noqa: RUF009
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def find_table(given: Any, wanted: Collection[str]) -> Found:
    """`wanted` holds the spoken names of the categories, if the host listed them. Then no other column matters."""
    if isinstance(given, list) and all(isinstance(row, Mapping) for row in given):
        return _in_list(given, wanted)
    if isinstance(given, list) and all(isinstance(row, list) for row in given):
        return _in_sheet(given, wanted)
    raise ValueError("it must be the path of a CSV file, or a list of rows such as {name: Ada, Lphabet: 3}")


def _text(value: Any) -> str:
    if isinstance(value, float):
        return unmistakable(repr(value))
    return "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).split())


def _require_small(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        size = f"{rows} rows" if rows > MOST_ROWS else f"{columns} columns"
        raise ValueError(f"it has {size}, far more than a cast; save the cast as a sheet of its own")


def _in_list(given: Sequence[Mapping[Any, Any]], wanted: Collection[str]) -> Found:
    _require_small(len(given), len({key for row in given for key in row}))
    found, columns = Found(), dict[str, Column]()
    for number, row in enumerate(given, 1):
        name, cells, keys = "", {}, [spoken(_text(key)) for key in row]
        for key, (typed, value) in zip(keys, row.items(), strict=True):
            if keys.count(key) > 1:
                found.faults.append(f"row {number}: {quoted(key)} is given twice")
            if key != NAME:
                cells[columns.setdefault(key, Column(_text(typed)))] = _text(value)
                continue
            name = _text(value)
            if name and not isinstance(value, str):
                found.faults.append(f"row {number}: put the name in quotes, or it is read as {name[:40]}")
        found.rows.append(Row(number, name, cells))
    for column in columns.values():
        holders = [row for row in found.rows if column in row.cells]
        if wanted or 2 * len(holders) >= len(given):
            found.columns.append(column)
        else:
            found.faults.append(f"{holders[0]}, {column}: most rows have no such key; check its spelling")
    return found


def _in_sheet(given: Sequence[Sequence[Any]], wanted: Collection[str]) -> Found:
    every = ({at: text for at, value in enumerate(row) if (text := _text(value))} for row in given)
    rows = {number: cells for number, cells in enumerate(every, 1) if cells}
    if not rows:
        return Found()
    _require_small(len(rows), len({at for cells in rows.values() for at in cells}))
    top = _header_row(rows, wanted)
    header = rows[top]
    body = {number: cells for number, cells in rows.items() if number > top and cells != header}
    name_at = _name_column(header, body, wanted)
    _drop_footer(body, name_at)
    used = sorted({at for cells in body.values() for at in cells} - {name_at})
    used = [at for at in used if not (at < name_at and _counts_rows(header, body, at, wanted))]
    kept = sorted(header.keys() - {name_at}) if wanted else [at for at in used if at in header]
    columns = {at: Column(header[at], _letter(at)) for at in kept}
    found = Found(Column(header.get(name_at, NAME), _letter(name_at)), list(columns.values()))
    counted = [at for at in kept if not wanted or spoken(header[at]) in wanted]
    for number, cells in rows.items():
        if number < top and counted and name_at in cells and all(is_result(cells.get(at, "x")) for at in counted):
            found.faults.append(f"row {number} looks like a member's, but the headings are below it, in row {top}")
    for number, cells in body.items():
        if _SUMMARY.fullmatch(spoken(cells.get(name_at, ""))):
            found.faults.append(f"row {number} ({cells[name_at]}) is a summary, not a member; delete every such row")
        # Without a name or a result, a row holds only units or remarks.
        elif name_at in cells or any(is_result(cells[at]) for at in counted if not is_missing(cells.get(at, ""))):
            found.rows.append(Row(number, cells.get(name_at, ""), {columns[at]: cells.get(at, "") for at in kept}))
    for at in (at for at in used if at not in header and not wanted):
        number = next(number for number, cells in body.items() if at in cells)
        advice = "give it one, or list the columns that count in categories"
        found.faults.append(
            f"row {number}, column {_letter(at)}: {quoted(body[number][at])} is in a column with no heading; {advice}"
        )
    return found


def _header_row(rows: Mapping[int, Cells], wanted: Collection[str]) -> int:
    """The first row that puts the most words over columns of results. A title puts none there."""
    results = {number: {at for at, text in cells.items() if is_result(text)} for number, cells in rows.items()}
    with_results = set[int]().union(*results.values())

    def merit(number: int) -> tuple[int, int, bool]:
        headings = [spoken(text) for text in rows[number].values()]
        words = len(with_results & rows[number].keys() - results[number])
        named = any(map(_NAME_HEADING.fullmatch, headings)) and len(headings) > 1
        is_heading = named or words > len(results[number])
        return len(set(headings) & set(wanted)), words if is_heading else 0, named

    top = max(rows, key=merit)
    if not any(merit(top)):
        first = next(iter(rows))
        raise ValueError(
            f"no row holds headings over columns of results: row {first} begins {quoted(min(rows[first].items())[1])}, "
            "where a row such as Name, Minus One, Lphabet, Outnumbered is needed"
        )
    return top


def _name_column(header: Cells, body: Mapping[int, Cells], wanted: Collection[str]) -> int:
    """The column that is headed as the names; or else the first that holds words."""
    headed = [at for at, text in header.items() if _NAME_HEADING.fullmatch(spoken(text)) and spoken(text) not in wanted]
    columns = sorted({at for cells in body.values() for at in cells} or header)
    worded = [at for at in columns if 2 * sum(not is_result(c.get(at, "")) for c in body.values()) > len(body)]
    if fitting := [at for at in headed if at in worded or at not in columns] or worded or headed:
        return fitting[0]
    if not body:
        return columns[0]
    raise ValueError(f"no column holds names; if those in column {_letter(columns[0])} are names, head it Name")


def _drop_footer(body: dict[int, Cells], name_at: int) -> None:
    """Totals, and remarks that stand apart from the table."""
    numbers = list(body)
    last_result = max((number for number in numbers if _has_result(body[number], name_at)), default=0)
    gap = next((n for n in numbers if n > last_result and n - 1 not in body), None)
    for number in reversed(numbers):
        text = " ".join(body[number].values())
        is_prose = len(text.split()) > 2 or ":" in text
        is_remark = 0 < last_result < number and (text[0] in "*#†" or (is_prose and gap is not None and number >= gap))
        if not is_remark and not _SUMMARY.fullmatch(spoken(min(body[number].items())[1])):
            return
        del body[number]


def _has_result(cells: Cells, name_at: int) -> bool:
    return any(is_result(text) for at, text in cells.items() if at != name_at)


def _counts_rows(header: Cells, body: Mapping[int, Cells], at: int, wanted: Collection[str]) -> bool:
    heading = spoken(header.get(at, ""))
    numbers = [cells.get(at, "").rstrip(".") for cells in body.values()]
    in_order = any(numbers == [str(n) for n in range(first, first + len(body))] for first in (0, 1))
    return heading in _COUNTER_HEADINGS and heading not in wanted and in_order


def _letter(at: int) -> str:
    return (_letter(at // 26 - 1) if at >= 26 else "") + ascii_uppercase[at % 26]
