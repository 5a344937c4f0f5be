"""The host's commands. `str(order)` is the canonical form: it names seats, and quotes every word of the host's."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.games.freeform.layout import Place, Spot
from rules.games.freeform.table import Paint, TablePiece
from rules.seats import Seat, View
from rules.wording import spaced

HIDDEN, UNSEEN, BOTH, ANY, ALL = "hidden", "unseen", "both", "any", "all"
Spots = tuple[Spot, ...]


@dataclass(frozen=True)
class Put:
    spots: Spots
    piece: TablePiece

    def __str__(self) -> str:
        piece = self.piece
        parts = piece.owner and piece.owner.value, piece.label and quoted(piece.label)
        looks = piece.colour and f"colour={piece.colour}", piece.shape and f"shape={piece.shape}"
        return _line("/put", *self.spots, *parts, *looks, piece.hidden and HIDDEN, piece.unseen and UNSEEN)


@dataclass(frozen=True)
class Handle:
    """Something done to the pieces that stand on some cells."""

    verb: Literal["hide", "reveal", "clear", "move"]
    spots: Spots
    whose: Seat | None = None
    """Which piece is meant, where unseen ones share a cell."""
    unseen: bool = False

    def __str__(self) -> str:
        return _line(f"/{self.verb}", self.whose and self.whose.value, *self.spots, self.unseen and UNSEEN)


@dataclass(frozen=True)
class Repaint:
    spots: Spots
    paint: Paint

    def __str__(self) -> str:
        colour, text = self.paint
        return _line("/paint", *self.spots, colour or (not text and "none"), text and quoted(text))


@dataclass(frozen=True)
class Count:
    verb: Literal["add", "set"]
    place: Place
    amount: float

    def __str__(self) -> str:
        return f"/{self.verb} {_place(self.place)} {self.amount}"


@dataclass(frozen=True)
class Transfer:
    """An amount from a counter, or some cards from a pile: a number of them, all of them, or one by its name."""

    verb: Literal["pay", "deal", "take"]
    what: float | str | None
    """None is all."""
    source: Place
    target: Place | None

    def __str__(self) -> str:
        what = ALL if self.what is None else quoted(self.what) if isinstance(self.what, str) else str(self.what)
        return _line(f"/{self.verb}", what, _place(self.source), self.target and f"to {_place(self.target)}")


@dataclass(frozen=True)
class Give:
    place: Place
    cards: tuple[str, ...]

    def __str__(self) -> str:
        return f"/add {_place(self.place)} {', '.join(map(quoted, self.cards))}"


@dataclass(frozen=True)
class PileCommand:
    """Something done to a whole pile or counter."""

    verb: Literal["mix", "reset", "reveal", "hide"]
    place: Place

    def __str__(self) -> str:
        return f"/{self.verb} {_place(self.place)}"


class Ask(NamedTuple):
    """What a submission is, and where the table takes it from and puts it."""

    kind: Literal["text", "cell", "card", "amount"] = "text"
    source: str = ""
    target: str = ""

    def __str__(self) -> str:
        return _line(self.kind, self.source and f"from {self.source}", self.target and f"to {self.target}")


@dataclass(frozen=True)
class TurnCommand:
    who: Seat | Literal["both", "any"]
    is_held: bool | None = None
    """If None, as is usual at this table; and so for `ask`."""
    ask: Ask | None = None

    def __str__(self) -> str:
        how = self.is_held is not None and ("private" if self.is_held else "open")
        return _line("/turn", self.who.value if isinstance(self.who, Seat) else self.who, how, self.ask)


@dataclass(frozen=True)
class Show:
    """A held submission: the latest, or all of them."""

    seats: tuple[Seat, ...]
    shows_all: bool = False

    def __str__(self) -> str:
        return _line("/reveal", BOTH if len(self.seats) > 1 else self.seats[0].value, self.shows_all and ALL)


@dataclass(frozen=True)
class RoundCommand:
    name: str = ""

    def __str__(self) -> str:
        return _line("/round", self.name and quoted(self.name))


@dataclass(frozen=True)
class Award:
    seat: Seat
    points: float
    reason: str = ""

    def __str__(self) -> str:
        return _line("/award", self.seat.value, str(self.points), self.reason and quoted(self.reason))


@dataclass(frozen=True)
class Say:
    text: str
    audience: View

    def __str__(self) -> str:
        return _line("/say" if self.audience is View.PUBLIC else f"/tell {self.audience}", quoted(self.text))


@dataclass(frozen=True)
class Picture:
    digest: str
    audience: View

    def __str__(self) -> str:
        return f"/picture {quoted(self.digest)}{_for(self.audience)}"


@dataclass(frozen=True)
class Roll:
    dice: int
    sides: int
    audience: View

    def __str__(self) -> str:
        return f"/roll {self.dice}d{self.sides}{_for(self.audience)}"


@dataclass(frozen=True)
class Shuffle:
    items: tuple[str, ...]
    audience: View

    def __str__(self) -> str:
        return f"/shuffle {', '.join(map(quoted, self.items))}{_for(self.audience)}"


BoardOrder = Put | Handle | Repaint
StockOrder = Count | Transfer | Give | PileCommand
Order = BoardOrder | StockOrder | TurnCommand | Show | RoundCommand | Award | Say | Picture | Roll | Shuffle


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _line(*parts: object) -> str:
    return spaced(filter(None, parts))


def _place(place: Place) -> str:
    return _line(place.owner and place.owner.value, place.name)


def _for(audience: View) -> str:
    return "" if audience is View.PUBLIC else f" for {audience}"
