"""Finding a roster in a spreadsheet, among its titles, row numbers, totals and remarks."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from rules.rosters.placements import is_missing, is_result, quoted
from rules.rosters.roster import NAME, Column, Roster, Row, cell_text, heading_key, require_small
from rules.setup import Setup

_NAME_HEADING = re.compile(r"(?:cast|player|member|castmember|contestant|user|nick|full)?(?:name)?s?(?<=...)")
_COUNTER_HEADINGS = ("", "#", "no", "nr", "id", "row", "index", "unnamed0")
_SUMMARY = re.compile(r"(?:grand|sub)?totals?|sum|averages?|avg|mean|median")

Cells = dict[int, str]
"""The cells of a row that are not empty, by column."""


@dataclass
class SheetRoster(Roster):
    sheet: Sequence[Sequence[Any]] = ()
    """The rows that it was found in, so that it can be found again when other columns are chosen."""


def with_roster(model: type[Setup], setup: Mapping[str, Any]) -> dict[str, Any]:
    """The unchecked setup, with a roster in place of the rows of its sheet, if it has one."""
    keys = model.roster_keys
    given = setup.get(keys.roster) if keys else None
    sheet = given.sheet if isinstance(given, SheetRoster) else given
    if not (keys and isinstance(sheet, list) and all(isinstance(row, list) for row in sheet)):
        return dict(setup)
    try:
        roster = _find_roster(sheet, _named_columns(setup.get(keys.columns)))
    except ValueError as fault:
        roster = SheetRoster(unreadable=str(fault))
    roster.sheet = sheet
    return {**setup, keys.roster: roster}


def _named_columns(given: object) -> set[str]:
    """The headings that the host listed. Anything else is for the setup's own check to refuse."""
    names = given.split(",") if isinstance(given, str) else given
    return {heading_key(str(name)) for name in names} if isinstance(names, list | Mapping) else set()


def _find_roster(given: Sequence[Sequence[Any]], wanted: Collection[str]) -> SheetRoster:
    """`wanted` holds the keys of the headings that the host listed. If there are any, no other column matters."""
    every = ({at: text for at, value in enumerate(row) if (text := cell_text(value))} for row in given)
    rows = {number: cells for number, cells in enumerate(every, 1) if cells}
    if not rows:
        return SheetRoster()
    require_small(len(rows), len({at for cells in rows.values() for at in cells}))
    top = _header_row(rows, wanted)
    header = rows[top]
    body = {number: cells for number, cells in rows.items() if number > top and cells != header}
    name_at = _name_column(header, body, wanted)
    _drop_footer(body, name_at)
    used = sorted({at for cells in body.values() for at in cells} - {name_at})
    used = [at for at in used if not (at < name_at and _only_numbers_the_rows(header, body, at, wanted))]
    kept = sorted(header.keys() - {name_at}) if wanted else [at for at in used if at in header]
    columns = {at: Column(header[at], _letter(at)) for at in kept}
    roster = SheetRoster(Column(header.get(name_at, NAME), _letter(name_at)), list(columns.values()))
    counted = [at for at in kept if not wanted or heading_key(header[at]) in wanted]
    for number, cells in rows.items():
        if number < top and counted and name_at in cells and all(is_result(cells.get(at, "x")) for at in counted):
            roster.faults.append(f"row {number} looks like a member's, but the headings are below it, in row {top}")
    for number, cells in body.items():
        if _SUMMARY.fullmatch(heading_key(cells.get(name_at, ""))):
            roster.faults.append(f"row {number} ({cells[name_at]}) is a summary, not a member; delete every such row")
        # Without a name or a result, a row holds only units or remarks.
        elif name_at in cells or any(is_result(cells[at]) for at in counted if not is_missing(cells.get(at, ""))):
            roster.rows.append(Row(number, cells.get(name_at, ""), {columns[at]: cells.get(at, "") for at in kept}))
    for at in (at for at in used if at not in header and not wanted):
        number = next(number for number, cells in body.items() if at in cells)
        advice = "give it one, or list the columns that count in categories"
        roster.faults.append(
            f"row {number}, column {_letter(at)}: {quoted(body[number][at])} is in a column with no heading; {advice}"
        )
    return roster


def _header_row(rows: Mapping[int, Cells], wanted: Collection[str]) -> int:
    """The first row that puts the most words over columns of results. A title puts none there."""
    results = {number: {at for at, text in cells.items() if is_result(text)} for number, cells in rows.items()}
    with_results = set[int]().union(*results.values())

    def merit(number: int) -> tuple[int, int, bool]:
        headings = [heading_key(text) for text in rows[number].values()]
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
    headed = [
        at
        for at, text in header.items()
        if _NAME_HEADING.fullmatch(heading_key(text)) and heading_key(text) not in wanted
    ]
    columns = sorted({at for cells in body.values() for at in cells} or header)
    worded = [at for at in columns if 2 * sum(not is_result(c.get(at, "")) for c in body.values()) > len(body)]
    if fitting := [at for at in headed if at in worded or at not in columns] or worded or headed:
        return fitting[0]
    if not body:
        return columns[0]
    raise ValueError(f"no column holds names; if those in column {_letter(columns[0])} are names, head it Name")


def _drop_footer(body: dict[int, Cells], name_at: int) -> None:
    """Remove from the end of the body any totals, and remarks that stand apart from the table."""
    numbers = list(body)
    last_result = max((number for number in numbers if _has_result(body[number], name_at)), default=0)
    gap = next((n for n in numbers if n > last_result and n - 1 not in body), None)
    for number in reversed(numbers):
        text = " ".join(body[number].values())
        is_prose = len(text.split()) > 2 or ":" in text
        is_remark = 0 < last_result < number and (text[0] in "*#†" or (is_prose and gap is not None and number >= gap))
        if not is_remark and not _SUMMARY.fullmatch(heading_key(min(body[number].items())[1])):
            return
        del body[number]


def _has_result(cells: Cells, name_at: int) -> bool:
    return any(is_result(text) for at, text in cells.items() if at != name_at)


def _only_numbers_the_rows(header: Cells, body: Mapping[int, Cells], at: int, wanted: Collection[str]) -> bool:
    heading = heading_key(header.get(at, ""))
    numbers = [cells.get(at, "").rstrip(".") for cells in body.values()]
    in_order = any(numbers == [str(n) for n in range(first, first + len(body))] for first in (0, 1))
    return heading in _COUNTER_HEADINGS and heading not in wanted and in_order


def _letter(at: int) -> str:
    """A column's letters in a spreadsheet."""
    return (_letter(at // 26 - 1) if at >= 26 else "") + ascii_uppercase[at % 26]
