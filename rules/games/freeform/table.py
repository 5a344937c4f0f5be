"""Everything that lies on the table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.games.freeform.layout import Place, Spot
from rules.scene import ColourName, Shape
from rules.seats import Seat, View

COLOURS: dict[str, ColourName] = {
    "red": "red", "orange": "orange", "yellow": "gold", "gold": "gold", "green": "green", "cyan": "water",
    "blue": "blue", "purple": "purple", "pink": "pink", "brown": "wood", "white": "white", "grey": "grey",
    "black": "black",
}  # fmt: skip
SHAPES: dict[str, Shape] = {
    "circle": "disc", "square": "square", "triangle": "triangle", "diamond": "diamond", "hexagon": "hexagon",
    "star": "star", "cross": "cross",
}  # fmt: skip


@dataclass(frozen=True)
class TablePiece:
    """With no owner it is neutral."""

    owner: Seat | None
    label: str = ""
    hidden: bool = False
    unseen: bool = False
    colour: str = ""
    shape: str = ""

    @property
    def keeper(self) -> View:
        """Who is told of it while it is hidden or unseen."""
        return self.owner.view if self.owner else View.HOST

    @property
    def layer(self) -> View:
        """Who knows where it is. A cell holds one piece of each layer, so that no clash gives an unseen one away."""
        return self.keeper if self.unseen else View.PUBLIC

    def as_known_to(self, view: View) -> TablePiece:
        return self if not self.hidden or view.hears(self.keeper) else TablePiece(self.owner, hidden=True)

    @property
    def looks(self) -> str:
        """In words, such as: red circle “King”."""
        form = self.shape or ("piece" if self.colour else "")
        return " ".join(filter(None, (self.colour, form, self.label and f"“{self.label}”")))


class Paint(NamedTuple):
    colour: str = ""
    text: str = ""


class TableCard(NamedTuple):
    name: str
    is_shown: bool = False
    """Whether the room has been shown it where it lies."""


Pieces = Mapping[tuple[Spot, View], TablePiece]
"""By cell and layer."""


@dataclass(frozen=True)
class Table:
    pieces: Pieces = field(default_factory=dict)
    paint: Mapping[Spot, Paint] = field(default_factory=dict)
    captured: tuple[TablePiece, ...] = ()
    counters: Mapping[Place, float] = field(default_factory=dict)
    piles: Mapping[Place, tuple[TableCard, ...]] = field(default_factory=dict)
    shuffles: Mapping[Place, int] = field(default_factory=dict)
    """How often each pile has been shuffled, which names its next draw."""

    def on(self, spot: Spot) -> list[TablePiece]:
        """The one that everybody sees comes first."""
        return [self.pieces[spot, layer] for layer in View if (spot, layer) in self.pieces]

    def with_piece(self, spot: Spot, piece: TablePiece) -> Table:
        return replace(self, pieces={**self.pieces, (spot, piece.layer): piece})

    def with_count(self, place: Place, count: float) -> Table:
        return replace(self, counters={**self.counters, place: whole_if_whole(count)})

    def added(self, place: Place, amount: float) -> Table:
        return self.with_count(place, self.counters[place] + amount)

    def with_cards(self, place: Place, cards: tuple[TableCard, ...]) -> Table:
        return replace(self, piles={**self.piles, place: cards})


def whole_if_whole(number: float) -> float:
    return int(number) if number == int(number) else number
