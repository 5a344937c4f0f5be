"""The cast: its members, its categories and who placed where."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from rules.games.social_stratego.words import Vocabulary, spoken
from rules.moves.shapes import Words
from rules.moves.tokens import as_cell
from rules.rosters.placements import Kind, Value, is_missing, quoted, read_results
from rules.rosters.roster import NAME, Column, Roster, as_roster
from rules.wording import listed

FLAG, BOMB = "flag", "bomb"
MOST_MEMBERS = 50
MOST_CATEGORIES = 8
LONGEST_NAME = 40

Rows = list[dict[str, Value]]
"""A cast as a record keeps it."""

_EXAMPLE = {
    "Ant": (9, 4, 12),
    "Bee": (1, 8, 5),
    "Cat": (4, 2, 10),
    "Doe": (12, 6, 3),
    "Eel": (7, 13, 2),
    "Fox": (2, 5, 1),
    "Gnu": (13, 10, 7),
    "Hen": (6, 11, 9),
    "Jay": (3, 9, 13),
    "Koi": (10, 7, 4),
    "Owl": (5, 1, 8),
    "Ram": (11, 3, 11),
    "Yak": (8, 12, 6),
}
PUBLISHED_CATEGORIES = ("Minus One", "Lphabet", "Outnumbered")
EXAMPLE_CAST: Rows = [
    {NAME: name, **dict(zip(PUBLISHED_CATEGORIES, places, strict=True))} for name, places in _EXAMPLE.items()
]


class CastFaults(ValueError):
    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("; ".join(faults))
        self.faults = faults


@dataclass(frozen=True)
class Cast:
    categories: tuple[str, ...]
    results: Mapping[str, Mapping[str, Value]]
    """What each member did in each category, in the host's own order."""
    ranks: Mapping[str, Mapping[str, int]]

    @cached_property
    def members(self) -> tuple[str, ...]:
        """By the alphabet, since a host's sheet is often sorted by a result, which is secret."""
        return tuple(sorted(self.ranks, key=spoken))

    @cached_property
    def army(self) -> tuple[str, ...]:
        return (*self.members, BOMB, FLAG)

    @cached_property
    def piece_words(self) -> Vocabulary:
        return Vocabulary(self.army)

    @cached_property
    def piece_names(self) -> Words:
        return _names(self.army, "piece", after=("my", "the", "your", "their", "enemy"))

    @cached_property
    def category_names(self) -> Words:
        return _names(self.categories, "category", after=())

    def firsts(self, member: str) -> list[str]:
        return [category for category in self.categories if self.ranks[member][category] == 1]

    def rows(self) -> Rows:
        return [{NAME: name, **results} for name, results in self.results.items()]


def _names(names: Sequence[str], what: str, after: Sequence[str]) -> Words:
    return Words(names, {spoken(name): name for name in names}, what=what, kind="name", may_be_cut=True, after=after)


def titled(piece: str) -> str:
    return f"the {piece}" if piece in (FLAG, BOMB) else piece


def read_cast(given: Any, kinds: Mapping[str, Kind] | None, missing_last: bool) -> Cast:
    """Raises ValueError, with every fault by its row and column."""
    wanted = {spoken(name): kind for name, kind in (kinds or {}).items()}
    roster = as_roster(given, columns_are_named=bool(wanted))
    if not 1 <= len(roster.rows) <= MOST_MEMBERS:
        raise ValueError(f"a cast has 1 to {MOST_MEMBERS} members, and this has {len(roster.rows) or 'none'}")
    if wanted:
        columns = [column for column in roster.columns if spoken(column.heading) in wanted]
    else:
        columns = roster.likely_columns(len(PUBLISHED_CATEGORIES))
    faults = [*roster.faults, *_absent(roster, kinds or {}), *_heading_faults(columns), *_name_faults(roster)]
    if not columns and not faults:
        faults.append("it has no category; each column after the names is one")
    read = {}
    for column in columns[:MOST_CATEGORIES]:
        texts = roster.cells(column)
        read[column.heading] = results = read_results(texts, wanted.get(spoken(column.heading), "auto"))
        for index, (row, text) in enumerate(zip(roster.rows, texts, strict=True)):
            if index in results.faults:
                faults.append(f"{row}, {column}: {results.faults[index]}")
            elif is_missing(text) and not (missing_last or results.is_hopeless):
                what = f"{quoted(text)} is no result" if text else "it is empty"
                faults.append(f"{row}, {column}: {what}; give one, or set missing: last to rank it last")
    if faults:
        raise CastFaults(faults)
    return Cast(
        tuple(read),
        {row.name: {heading: read[heading].values[i] for heading in read} for i, row in enumerate(roster.rows)},
        {row.name: {heading: read[heading].ranks[i] for heading in read} for i, row in enumerate(roster.rows)},
    )


def _absent(roster: Roster, kinds: Mapping[str, Kind]) -> Iterator[str]:
    headings = {spoken(column.heading): column.heading for column in roster.columns}
    for name in (name for name in kinds if spoken(name) not in headings):
        close = get_close_matches(spoken(name), headings, 1)
        others = listed(quoted(headings[key]) for key in close or list(headings)[:12]) or "no category"
        yield f"categories names {quoted(name)}, but no column has that heading; the cast has {others}"


def _heading_faults(columns: Sequence[Column]) -> Iterator[str]:
    if len(columns) > MOST_CATEGORIES:
        advice = "list the columns that count in categories, or turn the sheet if its members run across the top"
        yield f"it has {len(columns)} categories, and the most is {MOST_CATEGORIES}; {advice}"
    seen: dict[str, Column] = {}
    for column in columns:
        first = seen.setdefault(spoken(column.heading), column)
        if first is not column:
            yield f"{column}: the heading repeats that of {first}"
        elif spoken(column.heading) == NAME:
            yield f"{column}: a category cannot be called {NAME}"
        elif fault := _unusable(column.heading):
            yield f"{column}: the heading {fault}"


def _name_faults(roster: Roster) -> Iterator[str]:
    seen: dict[str, int] = {}
    for row in roster.rows:
        where, key = f"row {row.number}, {roster.names}", spoken(row.name)
        if not row.name:
            yield f"{where}: there is no name"
        elif fault := _unusable(row.name):
            yield f"{where}: {quoted(row.name)} {fault}"
        elif key in (FLAG, BOMB):
            yield f"{where}: a member cannot be called {quoted(row.name)}, since every army has a {key}"
        elif as_cell(key):
            yield f"{where}: {quoted(row.name)} would be read as a cell; spell it out, or add a word"
        elif seen.setdefault(key, row.number) != row.number:
            yield f"{where}: {quoted(row.name)} repeats the name in row {seen[key]}"


def _unusable(name: str) -> str | None:
    if len(name) > LONGEST_NAME:
        return f"is longer than {LONGEST_NAME} characters"
    if "\ufffd" in name:
        return "has lost a letter; save the sheet as CSV UTF-8"
    if re.fullmatch(r"#(?:REF!|NAME\?|VALUE!|N/A|ERROR!)", name):
        return "is a spreadsheet's error"
    return None if spoken(name) else "has nothing that a player could type"
