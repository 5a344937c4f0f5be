"""What a picture shows. A game describes it for one viewer, and never draws it.

Everything is hashable, so sequences are tuples. Put marks in an order that depends on nothing hidden.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Literal, get_args

from rules.cells import Cell, Grid, Hexes
from rules.seats import Pair, Seat

ColourName = Literal[
    "ink", "muted", "white", "grey", "black", "water", "wood",
    "red", "green", "blue", "gold", "orange", "purple", "pink",
]  # fmt: skip
Colour = Seat | ColourName
Shape = Literal["disc", "square", "diamond", "triangle", "hexagon", "star", "cross", "tall", "wide", "tile", "card"]
"""A tile is a square with very round corners. A card whose text ends in a suit, such as Q♠, is a playing card."""
ARROWS = "↑↗→↘↓↙←↖"
"""A token whose whole text is one of these bears a bold arrow."""
Texture = Literal["hatch", "dots", "waves"]
Point = tuple[float, float]
"""A column and a row. Whole numbers are the centres of cells."""
_WORDS = {"colour": (*Seat, *get_args(ColourName)), "shape": get_args(Shape), "texture": (None, *get_args(Texture))}


class _Checked:
    """A wrong word is refused where the mark is made, so that the error names the game's own line."""

    def __post_init__(self) -> None:
        for kind, words in _WORDS.items():
            word = getattr(self, kind, words[0])
            if word not in words:
                choices = ", ".join(each.name if isinstance(each, Seat) else str(each) for each in words)
                raise ValueError(f"{word!r} is no {kind}. Choose from {choices}")


@dataclass(frozen=True)
class Fill(_Checked):
    """The ground of some cells. `soft` makes it a tint."""

    cells: tuple[Cell, ...]
    colour: Colour
    texture: Texture | None = None
    soft: bool = False


@dataclass(frozen=True)
class Token(_Checked):
    """A piece on one cell, with a glyph or short text, a `note` in small print below it, and a corner `badge`."""

    cell: Cell
    colour: Colour
    text: str = ""
    shape: Shape = "disc"
    note: str = ""
    badge: str = ""
    size: float = 1.0
    letter: str = ""
    """A few characters that stand for it in a terminal, if `text` will not do."""
    name: str = ""
    """What a theme's art for it is called. Leave it out wherever the viewer may not know what the piece is."""
    is_person: bool = False
    """Whether it is somebody, and so may wear their face."""
    nudge: Point = (0, 0)
    """How far it stands from the middle of its cell, in cells."""
    tag: str = ""
    """A word on a dark strip across its foot, which does not shrink with it."""


@dataclass(frozen=True)
class Group(_Checked):
    """A piece that covers several cells, drawn as one outlined shape."""

    cells: tuple[Cell, ...]
    colour: Colour
    text: str = ""


@dataclass(frozen=True)
class Line(_Checked):
    """A stroke through some points: an edge, a route, an arrow or a closed figure."""

    points: tuple[Point, ...]
    colour: Colour = "gold"
    arrow: bool = False
    closed: bool = False
    dashed: bool = False
    weight: float = 1.0
    stops_short: bool = False
    """Whether it ends at the edge of a piece on its last point, and so does not hide it."""


@dataclass(frozen=True)
class Label(_Checked):
    cell: Cell
    text: str
    colour: Colour = "ink"
    size: float = 1.0
    is_high: bool = False
    """Whether it stands at the top of its cell, clear of a piece."""
    in_corner: bool = False
    """Whether it is small print in the corner of its cell, on a tag of its colour."""
    letter: str = ""
    """A few characters that stand for it in a terminal, if `text` will not do."""


Mark = Fill | Token | Group | Line | Label


@dataclass(frozen=True)
class Board:
    grid: Grid
    marks: tuple[Mark, ...] = ()
    """Drawn in order."""
    missing: tuple[Cell, ...] = ()
    """Cells of the grid that are no part of the board."""
    lit: tuple[Cell, ...] | None = None
    """The cells of the last move. By default, those that the viewer's latest events touched."""
    title: str = ""
    caption: tuple[str, ...] = ()
    columns: tuple[str, ...] | None = None
    """The labels along the edges: letters and numbers by default, and none if empty."""
    rows: tuple[str, ...] | None = None
    accented: tuple[str, ...] = ()
    """Edge labels drawn in the second colour and boxed."""
    upward: bool = False
    """Whether the first row is at the bottom."""
    widths: tuple[float, ...] = ()
    """Each column's width and each row's height in cells, where they are uneven."""
    heights: tuple[float, ...] = ()
    first_triangle: Literal["^", "v"] | None = None
    """On a triangular grid, which way Cell(0, 0) points."""
    compact: bool = False
    """For boards that share a picture: labels only above and on the left, and a narrower column beside them."""
    name: str = ""
    """What stands before a cell's name in events, where several boards have the same cells."""
    click: str = "{cell}"
    """What a click on a cell adds to a move. `{text}` is what is written on it, which also names an unlabelled cell."""

    def points_up(self, cell: Cell) -> bool:
        """Which way a cell of a triangular grid points."""
        return (cell.col + cell.row) % 2 == (self.first_triangle == "v")

    @property
    def has_squares(self) -> bool:
        return not (self.first_triangle or isinstance(self.grid, Hexes))

    @property
    def column_labels(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: self.grid.width]) if self.columns is None else self.columns

    @property
    def row_labels(self) -> tuple[str, ...]:
        return tuple(str(row + 1) for row in range(self.grid.height)) if self.rows is None else self.rows


@dataclass(frozen=True)
class Item:
    """A small picture with a few words: a piece in hand, or a line of a key. Its token's cell is ignored."""

    picture: Token | Group
    text: str = ""
    spent: bool = False


@dataclass(frozen=True)
class CounterTile:
    name: str
    text: str
    is_words: bool = False
    """Whether the text is no number, and may run over several lines."""
    click: str = ""
    """What a click on it adds to a line."""


@dataclass(frozen=True)
class CardRow:
    """A pile: the cards that the viewer sees, as tokens of the shape "card", and how many more it holds."""

    name: str
    cards: tuple[Token, ...] = ()
    face_down: int = 0
    click: str = ""
    """What a click on its name adds to a line. A click on a card adds the card's name."""


Holding = CounterTile | CardRow


def with_texts(holding: Holding, change: Callable[[str], str]) -> Holding:
    """The same, with its value or each card's text changed, as when the players' names are filled in."""
    if isinstance(holding, CounterTile):
        return replace(holding, text=change(holding.text)) if holding.is_words else holding
    cards = (
        card if change(card.text) == card.text else replace(card, text=change(card.text)) for card in holding.cards
    )
    return replace(holding, cards=tuple(cards))


@dataclass(frozen=True)
class Tabletop:
    """What a scene of the table has beyond other scenes. Its picture is laid out to suit whatever it holds."""

    shared: tuple[Holding, ...] = ()
    short_forms: tuple[tuple[str, str], ...] = ()
    """Texts on the boards, each with a mark that takes its place, and goes in the key, if it does not fit."""


@dataclass(frozen=True)
class Panel:
    """What stands beside one player's name."""

    role: str = ""
    items: tuple[Item, ...] = ()
    lines: tuple[str, ...] = ()
    letter: str = ""
    """What marks this player on the board, where that is not the usual stone."""
    holdings: tuple[Holding, ...] = ()
    """In a scene with a tabletop, these take the place of `items`."""


@dataclass(frozen=True)
class Scene:
    label: str
    """The game's own name for this point, such as "Round 3 of 16"."""
    boards: tuple[Board, ...] = ()
    scores: Pair[float] | None = None
    panels: Pair[Panel] = Pair(Panel(), Panel())  # noqa: RUF009
    key: tuple[Item, ...] = ()
    notes: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """Shown in place of boards. Its first row is the header."""
    title: str = ""
    """In place of the game's title."""
    subtitle: str = ""
    caption: str = ""
    """In place of the viewer's latest events."""
    across: int | None = None
    """How many boards stand in a row, where that matters."""
    won_by: Seat | None = None
    """Who has just won the game that is shown, where the match goes on to another."""
    tabletop: Tabletop | None = None
    keeps_label: bool = False
    """Whether the picture bears `label` itself, and not "After" and the label of the turn that was last played."""


@dataclass(frozen=True)
class Sheet:
    """A reference picture that belongs to no turn: cards, rotations, symbols or a table."""

    title: str
    boards: tuple[Board, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    key: tuple[Item, ...] = ()
    notes: tuple[str, ...] = ()
    across: int | None = None
    """How many boards stand in a row, where that matters."""
