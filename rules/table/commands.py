"""The host's commands. `str(command)` is the canonical form: it names seats, and quotes every word of the host's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules.seats import Pair, Seat, View, named
from rules.table.layout import Place, Spot
from rules.table.state import Paint, TablePiece
from rules.wording import spaced

HIDDEN, UNSEEN, BOTH, ALL = "hidden", "unseen", "both", "all"
Spots = tuple[Spot, ...]


class TableCommand:
    """One command of a line. A game may add kinds of its own."""


@dataclass(frozen=True)
class Put(TableCommand):
    spots: Spots
    piece: TablePiece

    def __str__(self) -> str:
        piece = self.piece
        parts = piece.owner and piece.owner.value, piece.label and quoted(piece.label)
        looks = piece.colour and f"colour={piece.colour}", piece.shape and f"shape={piece.shape}"
        return joined("/put", _spots(self.spots), *parts, *looks, piece.hidden and HIDDEN, piece.unseen and UNSEEN)


@dataclass(frozen=True)
class PieceCommand(TableCommand):
    """Something done to the pieces that stand on some cells."""

    verb: Literal["hide", "reveal", "clear", "move"]
    spots: Spots
    whose: Seat | None = None
    """Which piece is meant, where unseen ones share a cell."""
    unseen: bool = False

    def __str__(self) -> str:
        return joined(f"/{self.verb}", self.whose and self.whose.value, _spots(self.spots), self.unseen and UNSEEN)


@dataclass(frozen=True)
class Repaint(TableCommand):
    spots: Spots
    paint: Paint

    def __str__(self) -> str:
        colour, text = self.paint
        return joined("/paint", _spots(self.spots), colour or (not text and "none"), text and quoted(text))


@dataclass(frozen=True)
class CounterCommand(TableCommand):
    verb: Literal["add", "set"]
    place: Place
    value: float | str
    """Only /set takes a text."""

    def __str__(self) -> str:
        value = quoted(self.value) if isinstance(self.value, str) else self.value
        return f"/{self.verb} {_place(self.place)} {value}"


@dataclass(frozen=True)
class Transfer(TableCommand):
    """An amount from a counter, or some cards from a pile: a number of them, all of them, or one by its name."""

    verb: Literal["pay", "deal", "take"]
    what: float | str | None
    """None is all."""
    source: Place
    target: Place | None

    def __str__(self) -> str:
        what = ALL if self.what is None else quoted(self.what) if isinstance(self.what, str) else str(self.what)
        return joined(f"/{self.verb}", what, _place(self.source), self.target and f"to {_place(self.target)}")


@dataclass(frozen=True)
class AddCards(TableCommand):
    place: Place
    cards: tuple[str, ...]

    def __str__(self) -> str:
        return f"/add {_place(self.place)} {', '.join(map(quoted, self.cards))}"


@dataclass(frozen=True)
class PileCommand(TableCommand):
    """Something done to a whole pile. A counter too can be reset or revealed."""

    verb: Literal["mix", "reset", "reveal", "hide"]
    place: Place

    def __str__(self) -> str:
        return f"/{self.verb} {_place(self.place)}"


@dataclass(frozen=True)
class GiveTurn(TableCommand):
    """The table has no turns, so the game carries this out."""

    seat: Seat

    def __str__(self) -> str:
        return f"/turn {self.seat.value}"


@dataclass(frozen=True)
class Say(TableCommand):
    text: str
    audience: View

    def __str__(self) -> str:
        return joined("/say" if self.audience is View.PUBLIC else f"/tell {self.audience}", quoted(self.text))


@dataclass(frozen=True)
class Picture(TableCommand):
    digest: str
    audience: View

    def __str__(self) -> str:
        return f"/picture {quoted(self.digest)}{_for(self.audience)}"


@dataclass(frozen=True)
class Roll(TableCommand):
    dice: int
    sides: int
    audience: View

    def __str__(self) -> str:
        return f"/roll {self.dice}d{self.sides}{_for(self.audience)}"


@dataclass(frozen=True)
class Shuffle(TableCommand):
    items: tuple[str, ...]
    audience: View

    def __str__(self) -> str:
        return f"/shuffle {', '.join(map(quoted, self.items))}{_for(self.audience)}"


BoardCommand = Put | PieceCommand | Repaint
StockCommand = CounterCommand | Transfer | AddCards | PileCommand


def canonical(commands: Iterable[TableCommand]) -> str:
    """A line as the record keeps it."""
    return "; ".join(map(str, commands))


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def joined(*parts: object) -> str:
    """The parts that are not empty, with spaces between them."""
    return spaced(filter(None, parts))


def with_seats(text: str) -> str:
    """The text with dmo and ec in place of the players' names."""
    return named(text, Pair("dmo", "ec"))


def typed_board(name: str) -> str:
    """A board's name as a command has it: in quotes, unless it is one plain word."""
    return name if re.fullmatch(r"[\w-]*", name) else quoted(with_seats(name))


def _spots(spots: Spots) -> str:
    return spaced(joined(typed_board(spot.board), spot.cell) for spot in spots)


def _place(place: Place) -> str:
    return joined(place.owner and place.owner.value, place.name)


def _for(audience: View) -> str:
    return "" if audience is View.PUBLIC else f" for {audience}"
