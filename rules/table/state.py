"""Everything that lies on the table."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.cells import Cell
from rules.scene import ColourName, Shape
from rules.seats import Seat, View
from rules.table.layout import Layout, Place, SeenBy, Spot, Stock, TableBoard

COLOURS: dict[str, ColourName] = {
    "red": "red", "orange": "orange", "yellow": "gold", "gold": "gold", "green": "green", "cyan": "water",
    "blue": "blue", "purple": "purple", "pink": "pink", "brown": "wood", "white": "white", "grey": "grey",
    "black": "black",
}  # fmt: skip
SHAPES: dict[str, Shape] = {
    "circle": "disc", "disc": "disc", "square": "square", "triangle": "triangle", "diamond": "diamond",
    "hexagon": "hexagon", "star": "star", "cross": "cross",
}  # fmt: skip


@dataclass(frozen=True)
class TablePiece:
    """A piece on a board. With no owner it is neutral."""

    owner: Seat | None
    label: str = ""
    hidden: bool = False
    """Others see whose it is and its note, but not its label."""
    unseen: bool = False
    """Others do not see it at all."""
    colour: str = ""
    """One of COLOURS, or none."""
    shape: str = ""
    """One of SHAPES, or none."""
    note: str = ""
    shows_looks: bool = False
    """Whether others see its colour and shape even while it is hidden."""
    origin: Hashable = None
    """Lets a game find its own piece again after the host's commands. It is None on one that the host put."""

    @property
    def audience(self) -> View:
        """Who knows all about it while it is hidden or unseen."""
        return self.owner.view if self.owner else View.HOST

    @property
    def layer(self) -> View:
        """Who knows where it is. A cell holds one piece of each layer, so that no clash gives an unseen one away."""
        return self.audience if self.unseen else View.PUBLIC

    def as_known_to(self, view: View) -> TablePiece:
        if not self.hidden or view.hears(self.audience):
            return self if self.origin is None else replace(self, origin=None)
        colour, shape = (self.colour, self.shape) if self.shows_looks else ("", "")
        return TablePiece(self.owner, "", True, False, colour, shape, self.note, self.shows_looks)

    @property
    def description(self) -> str:
        """Such as: red circle “King”."""
        form = self.shape or ("piece" if self.colour else "")
        return " ".join(filter(None, (self.colour, form, self.label and f"“{self.label}”")))


class Paint(NamedTuple):
    """A colour and a text that stay under any piece."""

    colour: str = ""
    text: str = ""


class TableCard(NamedTuple):
    name: str
    is_face_up: bool = False
    """Whether everybody sees it, even in a hidden pile."""


class LastMove(NamedTuple):
    start: Spot
    end: Spot
    audience: View = View.PUBLIC
    """Who knows of it. For an unseen piece, that is its `layer`."""


@dataclass(frozen=True)
class Table:
    """All that lies on the table, secrets included. `VisibleTable` is what one viewer may know of it."""

    layout: Layout = field(default_factory=Layout)
    pieces: Mapping[tuple[Spot, View], TablePiece] = field(default_factory=dict)
    """By cell and layer."""
    paint: Mapping[Spot, Paint] = field(default_factory=dict)
    captured: tuple[TablePiece, ...] = ()
    counters: Mapping[Place, float | str] = field(default_factory=dict)
    piles: Mapping[Place, tuple[TableCard, ...]] = field(default_factory=dict)
    last_moves: tuple[LastMove, ...] = ()
    """The picture shows each as an arrow."""
    draws_made: Mapping[str, int] = field(default_factory=dict)
    """How often each pile, die and list has been drawn, which numbers its next draw from the seed."""

    def with_value(self, place: Place, value: float | str | Sequence[str], seen_by: SeenBy = "public") -> Table:
        """The table with one more counter, for a number or a text, or one more pile, for a list of cards."""
        if isinstance(value, str | int | float):
            stock = Stock("text" if isinstance(value, str) else "number", seen_by, start=value)
            table = self.with_count(place, value)
        else:
            stock = Stock("pile", seen_by, cards=tuple(value))
            table = self.with_cards(place, tuple(map(TableCard, value)))
        return replace(table, layout=Layout(self.layout.boards, {**self.layout.stocks, place: stock}))

    def with_board(
        self,
        name: str,
        board: TableBoard,
        pieces: Mapping[Cell, TablePiece] | None = None,
        paint: Mapping[Cell, Paint] | None = None,
    ) -> Table:
        """The table with one more board."""
        placed = {(Spot(name, cell), piece.layer): piece for cell, piece in (pieces or {}).items()}
        painted = {Spot(name, cell): each for cell, each in (paint or {}).items() if any(each)}
        layout = Layout({**self.layout.boards, name: board}, self.layout.stocks)
        return replace(self, layout=layout, pieces={**self.pieces, **placed}, paint={**self.paint, **painted})

    def pieces_on(self, spot: Spot) -> list[TablePiece]:
        """The pieces on a cell. The one that everybody sees comes first."""
        return [self.pieces[spot, layer] for layer in View if (spot, layer) in self.pieces]

    def number(self, place: Place) -> float:
        """What a counter holds, if it is not a text."""
        value = self.counters[place]
        assert not isinstance(value, str)
        return value

    def written(self, place: Place) -> str:
        return self.layout.written(place, self.counters[place])

    def with_piece(self, spot: Spot, piece: TablePiece) -> Table:
        return replace(self, pieces={**self.pieces, (spot, piece.layer): piece})

    def with_count(self, place: Place, value: float | str) -> Table:
        return replace(self, counters={**self.counters, place: value if isinstance(value, str) else tidy_number(value)})

    def added(self, place: Place, amount: float) -> Table:
        return self.with_count(place, self.number(place) + amount)

    def with_cards(self, place: Place, cards: tuple[TableCard, ...]) -> Table:
        return replace(self, piles={**self.piles, place: cards})

    def after_draws(self, series: str, count: int = 1) -> tuple[Table, list[str]]:
        """The table with some more draws of one series counted, and the label of each."""
        made = self.draws_made.get(series, 0)
        # Records replay from these labels, so the first word stays, whatever game is at the table.
        labels = [f"freeform/{series}/{number}" for number in range(made + 1, made + count + 1)]
        return replace(self, draws_made={**self.draws_made, series: made + count}), labels


def tidy_number(number: float) -> float:
    """3 for 3.0, so that it is written without a point."""
    return int(number) if isinstance(number, float) and number.is_integer() else number
