"""A question's options, from the sandbox's JSON to a shape, and a move back again."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from rules.moves import strict
from rules.moves.listing import fillings, random_filling
from rules.moves.options import CARDS, TEXT, BadOptions, Some, at_most, shape_of
from rules.moves.shapes import Text, Words
from rules.scripts.faults import printable
from rules.scripts.reports import clean_text
from rules.seats import Seat

MOST_SAMPLED = 300
MOST_TUPLES = 100_000
_CELL = re.compile("([A-Z])([1-9][0-9]?)")


class Offer:
    """What one player, or the host, may answer."""

    def __init__(self, options_json: str, is_sorted: bool, own_words: frozenset[str]) -> None:
        """It raises BadOptions. The options are sorted where their order could tell the player a secret."""
        if options_json.count('{"parts"') > MOST_TUPLES:
            raise BadOptions(f"there may be at most {MOST_TUPLES:,} tuples among the options")
        try:
            self.options = _decoded(json.loads(options_json), is_sorted)
            self.is_empty = not at_most(self.options)
        except (RecursionError, OverflowError):
            raise BadOptions("the options are nested too deeply, or a range among them is too long") from None
        self.shape = shape_of(self.options)
        self.shape.own_words = own_words
        self.takes_text = '{"text"' in options_json and any(isinstance(part, Text) for part in self.shape.walk())
        for part in self.shape.walk():
            if isinstance(part, Words):
                # Beside free text, the start of a word is a word of its own.
                part.may_be_cut &= not self.takes_text
                part.never_cut_to = own_words
        members = self.options if isinstance(self.options, list) else [self.options]
        self.is_plain = isinstance(self.options, range) or set(map(type, members)) in ({str}, {int})
        """Whether it is only texts or only numbers, so that no move can have two readings."""

    def values_of(self, text: str) -> list[Any]:
        """Each different move that has this canonical text. Free text counts only where nothing else fits."""
        offered = [filled for filled in strict.readings(self.shape, text) if not filled.faults]
        values = [filled.build().value for filled in [f for f in offered if "text" not in f.kinds] or offered[:1]]
        return list({repr(value): value for value in values}.values())

    def doubt_about(self, text: str) -> str:
        """Why this text is not one move, if it is two."""
        values = [] if self.is_plain else self.values_of(text)
        return f"“{text}” could be {_as_written(values[0])} or {_as_written(values[1])}." if len(values) > 1 else ""

    def sample(self, random: Random) -> Iterator[str]:
        """Some of the moves: all of a few, and of many, the first and some at random."""
        first = [" ".join(filled.words) for filled in islice(fillings(self.shape), MOST_SAMPLED)]
        yield from first
        for _ in range(MOST_SAMPLED // 3 if len(first) == MOST_SAMPLED else self.takes_text * 4):
            if filled := random_filling(self.shape, random):
                yield " ".join(filled.words)


@lru_cache(maxsize=8)
def offer_of(options_json: str, is_sorted: bool, own_words: frozenset[str]) -> Offer:
    """A position keeps only the JSON, which is far smaller."""
    return Offer(options_json, is_sorted, own_words)


def _decoded(plain: Any, is_sorted: bool) -> Any:
    match plain:
        case str():
            if not plain.isprintable() and printable(plain) != plain:
                raise BadOptions("an option holds a character that cannot be typed")
            return plain
        case int() | float():
            return plain
        case list() if set(map(type, plain)) == {str} and "".join(plain).isprintable():
            return sorted(plain, key=_natural_order) if is_sorted else plain
        case list():
            members = [_decoded(member, is_sorted) for member in plain]
            return sorted(members, key=_natural_order) if is_sorted else members
        case {"parts": list(parts)}:
            return tuple(_decoded(part, is_sorted) for part in parts)
        case {"player": "dmo" | "ec" as seat}:
            return Seat(seat)
        case {"range": [int(start), int(stop), int(step)]} if step:
            return range(start, stop, step)[:: -1 if is_sorted and step < 0 else 1]
        case {"several": [options, int(least), int(most)]}:
            return Some(_decoded(options, is_sorted), least, most)
        case {"text": _}:
            return TEXT
    raise BadOptions("something among the options is no text, number, cell or player")


def _natural_order(option: Any) -> tuple[int, float, str]:
    """Words, numbers, cells in reading order, playing cards by rank, and then all else."""
    if isinstance(option, int | float):
        return 1, option, ""
    if not isinstance(option, str):
        return 4, 0, repr(option)
    if cell := _CELL.fullmatch(option):
        return 2, int(cell[2]), cell[1]
    return (3, CARDS.index(option), "") if option in CARDS else (0, 0, option)


def _as_written(value: Any) -> str:
    """A move's value, much as the script would write it."""
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(_as_written, value)))
    return str(value) if isinstance(value, Seat) else repr(value)


def for_the_sandbox(value: Any) -> Any:
    """A move's value, as plain data."""
    if isinstance(value, Seat):
        return {"player": value.value}
    if isinstance(value, list | tuple):
        return type(value)(map(for_the_sandbox, value))
    return value


def in_words(value: Any) -> str:
    """A move as it is posted: like its canonical text, but with names for the players."""
    if isinstance(value, list | tuple):
        return " ".join(map(in_words, value)) or "none"
    return clean_text(str(value))
