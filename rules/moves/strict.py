"""The parser of canonical text, and the only one that a replay uses. It shares nothing with the readers of messages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.cells import Cell
from rules.events import Illegal, Unreadable
from rules.moves.shapes import (
    ABSENT,
    NOTHING,
    Around,
    AsChosen,
    Cells,
    Filled,
    Maybe,
    MoveShape,
    Numbers,
    OneOf,
    OwnNotation,
    Parts,
    Several,
    Text,
    Typed,
    Words,
)

_CELL = re.compile(r"[A-Z](?:0|[1-9][0-9]?)(?=[ ,]|\Z)")
_NUMBER = re.compile(r"(?:0|-?[1-9][0-9]{0,14})(?=[ ,]|\Z)")
_GAP = re.compile(r"(?:,? |\Z)")
MANY_WAYS = 16

Step = tuple[Filled, int]
"""What was found, and where the text goes on."""


def parse(shape: MoveShape, text: str) -> Any:
    """The move that has this canonical text, or a Refusal."""
    if isinstance(shape, OwnNotation):
        return shape.parse(text)
    found = readings(shape, text)
    if not found:
        raise Unreadable(f"“{text[:60]}” is not a move of this step.")
    if found[0].faults:
        raise Illegal(" ".join(dict.fromkeys(found[0].faults)), "reading")
    return found[0].build()


def readings(shape: MoveShape, text: str) -> list[Filled]:
    """Every way in which the whole text fits. Those that are offered come first, and free text comes last."""
    found = [filled for filled, end in _fill(shape, text, 0) if end == len(text) and not filled.miscounts]
    return sorted(found, key=lambda filled: (bool(filled.faults), "text" in filled.kinds)) if text else []


def _fill(shape: MoveShape, text: str, at: int) -> Iterator[Step]:
    match shape:
        case Cells() if found := _CELL.match(text, at):
            yield from _past(shape.filled(Cell.named(found[0])), text, found.end())
        case Numbers() if (found := _NUMBER.match(text, at)) and (shape.may_be_negative or found[0][0] != "-"):
            yield from _past(shape.filled(int(found[0])), text, found.end())
        case Words():
            for word in shape.values:
                if text.startswith(word, at):
                    yield from _past(shape.filled(word), text, at + len(word))
        case Text() if at < len(text):
            yield shape.filled(text[at:]), len(text)
        case OneOf():
            for option in shape.options:
                yield from _fill(option, text, at)
        case Parts():
            yield from ((shape.filled(parts), end) for parts, end in _in_turn(shape.parts, text, at))
        case Several():
            yield from _several(shape, text, at)
        case Typed():
            return
        case AsChosen():
            yield from ((shape.filled(inner), end) for inner, end in _fill(shape.inner, text, at))
        case Around():
            yield from _fill(shape.inner, text, at)
            if isinstance(shape, Maybe):
                yield ABSENT, at


def _past(filled: Filled, text: str, end: int) -> Iterator[Step]:
    if gap := _GAP.match(text, end):
        yield filled, gap.end()


def _in_turn(parts: Sequence[MoveShape], text: str, at: int) -> list[tuple[list[Filled], int]]:
    reached: list[tuple[list[Filled], int]] = [([], at)]
    for part in parts:
        reached = [([*before, filled], end) for before, start in reached for filled, end in _fill(part, text, start)]
        if len(reached) > MANY_WAYS:
            reached = _two_to_each_place(reached)
    return reached


def _two_to_each_place(ways: list[tuple[list[Filled], int]]) -> list[tuple[list[Filled], int]]:
    """Two show that a text is ambiguous, and all of them could be billions. Those that are offered are kept first."""
    by_end: dict[int, list[list[Filled]]] = {}
    for parts, end in sorted(ways, key=lambda way: any(part.faults for part in way[0])):
        by_end.setdefault(end, []).append(parts)
    return [(parts, end) for end, found in by_end.items() for parts in found[:2]]


def _several(shape: Several, text: str, at: int) -> Iterator[Step]:
    if shape.least == 0 and text.startswith(NOTHING, at):
        yield from _past(shape.filled([]), text, at + len(NOTHING))
    reached: dict[int, list[Filled]] = {at: []}
    for count in range(1, shape.most + 1):
        longer = [(end, [*got, one]) for start, got in reached.items() for one, end in _fill(shape.each, text, start)]
        # Of two ways to the same place, the one that is offered is kept.
        reached = dict(sorted(longer, key=lambda way: not any(member.faults for member in way[1])))
        if not reached:
            return
        if count >= shape.least:
            yield from ((shape.filled(members), end) for end, members in reached.items())
