"""A roster as data: named rows and headed columns, each of which knows its place in what the host gave."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.moves.tokens import folded
from rules.rosters.placements import quoted, unmistakable

NAME = "name"
MOST_ROWS = 200
MOST_COLUMNS = 200


class RosterKeys(NamedTuple):
    """The keys of a setup that takes a roster. With them, the host's side can read a sheet and ask about it."""

    roster: str
    columns: str
    """It lists the columns that count, or maps each to its kind."""
    missing: str
    """It is `last` or `refuse`, for a cell with no result."""
    usual_columns: Sequence[str]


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
class Roster:
    names: Column = Column(NAME)  # noqa: RUF009
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    unreadable: str = ""
    """Why no table could be found at all, if none could."""

    def cells(self, column: Column) -> list[str]:
        return [row.cells.get(column, "") for row in self.rows]

    def likely_columns(self, usual_count: int) -> list[Column]:
        """The columns that count, if the host did not say. Beside a full set, one without a digit is only remarks."""
        with_digits = [column for column in self.columns if re.search(r"\d", "".join(self.cells(column)))]
        return with_digits if len(with_digits) >= usual_count else self.columns


def heading_key(text: str) -> str:
    """A heading to compare, ignoring case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, folded(text))) or text


def cell_text(value: Any) -> str:
    if isinstance(value, float):
        return unmistakable(repr(value))
    return "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).split())


def require_small(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        size = f"{rows} rows" if rows > MOST_ROWS else f"{columns} columns"
        raise ValueError(f"it has {size}, far more than a cast; save the cast as a sheet of its own")


def as_roster(given: Any, columns_are_named: bool) -> Roster:
    """The roster that a setup's key holds, whether it was found in a sheet or is a list. Raises ValueError."""
    if isinstance(given, Roster):
        if given.unreadable:
            raise ValueError(given.unreadable)
        return given
    if isinstance(given, list) and all(isinstance(row, Mapping) for row in given):
        return _in_list(given, columns_are_named)
    raise ValueError("it must be the path of a CSV file, or a list of rows such as {name: Ada, Lphabet: 3}")


def _in_list(given: Sequence[Mapping[Any, Any]], columns_are_named: bool) -> Roster:
    """The roster in a list of rows such as {name: Ada, Quiz: 3}, which is how a record keeps it."""
    require_small(len(given), len({key for row in given for key in row}))
    roster = Roster()
    columns: dict[str, Column] = {}
    for number, row in enumerate(given, 1):
        name, cells = "", {}
        keys = [heading_key(cell_text(key)) for key in row]
        for key, (typed, value) in zip(keys, row.items(), strict=True):
            if keys.count(key) > 1:
                roster.faults.append(f"row {number}: {quoted(key)} is given twice")
            if key != NAME:
                cells[columns.setdefault(key, Column(cell_text(typed)))] = cell_text(value)
                continue
            name = cell_text(value)
            if name and not isinstance(value, str):
                roster.faults.append(f"row {number}: put the name in quotes, or it is read as {name[:40]}")
        roster.rows.append(Row(number, name, cells))
    for column in columns.values():
        holders = [row for row in roster.rows if column in row.cells]
        if columns_are_named or 2 * len(holders) >= len(given):
            roster.columns.append(column)
        else:
            roster.faults.append(f"{holders[0]}, {column}: most rows have no such key; check its spelling")
    return roster
