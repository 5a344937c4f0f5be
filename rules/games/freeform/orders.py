"""The host's commands. `str(order)` is the canonical form: it names seats, and quotes every word of the host's."""

from __future__ import annotations

from dataclasses import dataclass

from rules.cells import Cell
from rules.seats import Seat, View
from rules.wording import spaced

HIDDEN = "hidden"
BOTH = "both"


@dataclass(frozen=True)
class Counter:
    """A piece. With no owner it is neutral."""

    owner: Seat | None
    label: str = ""
    hidden: bool = False

    @property
    def keeper(self) -> View:
        """Who is told its label while it is hidden."""
        return self.owner.view if self.owner else View.HOST

    def label_for(self, view: View) -> str:
        return self.label if not self.hidden or view.hears(self.keeper) else ""


@dataclass(frozen=True)
class Put:
    cells: tuple[Cell, ...]
    counter: Counter

    def __str__(self) -> str:
        owner, label = self.counter.owner, self.counter.label
        parts = (owner and owner.value, label and _quoted(label), self.counter.hidden and HIDDEN)
        return spaced(("/put", *self.cells, *filter(None, parts)))


@dataclass(frozen=True)
class Hide:
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"/hide {spaced(self.cells)}"


@dataclass(frozen=True)
class Reveal:
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"/reveal {spaced(self.cells)}"


@dataclass(frozen=True)
class Clear:
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"/clear {spaced(self.cells)}"


@dataclass(frozen=True)
class Move:
    cells: tuple[Cell, Cell]

    def __str__(self) -> str:
        return f"/move {spaced(self.cells)}"


@dataclass(frozen=True)
class Turn:
    seat: Seat | None
    """None is both, for a sealed round."""

    def __str__(self) -> str:
        return f"/turn {self.seat.value if self.seat else BOTH}"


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
        return f"/shuffle {', '.join(map(_quoted, self.items))}{_for(self.audience)}"


BoardOrder = Put | Hide | Reveal | Clear | Move
Order = BoardOrder | Turn | Roll | Shuffle


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _for(audience: View) -> str:
    return "" if audience is View.PUBLIC else f" for {audience}"
