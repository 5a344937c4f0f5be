"""Which boards, counters and piles a table has, and who sees each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.cells import Cell, Grid
from rules.seats import Seat, View
from rules.wording import figure

MOST_BOARDS = 6
MOST_CARDS = 500
"""In one pile."""

SeenBy = Literal["public", "owner", "opponent", "host"]
StockKind = Literal["number", "seconds", "text", "pile"]


class Spot(NamedTuple):
    """A cell of one board. A table's only board needs no name."""

    board: str
    cell: Cell

    def __str__(self) -> str:
        return f"{self.board} {self.cell}".lstrip()


class Place(NamedTuple):
    """Names a counter or a pile: one player's, or with no owner, the shared one."""

    name: str
    owner: Seat | None = None

    def __str__(self) -> str:
        return f"{self.owner}'s {self.name}" if self.owner else f"the {self.name}"

    @property
    def key(self) -> str:
        """As the host types it, and as the JSON answer has it."""
        return f"{self.owner} {self.name}" if self.owner else self.name


class Stock(NamedTuple):
    """What kind of counter or pile a place is, who sees it, and what /reset puts in it."""

    kind: StockKind
    seen_by: SeenBy = "public"
    start: float | str = 0
    cards: tuple[str, ...] = ()
    is_shuffled: bool = False

    @property
    def is_pile(self) -> bool:
        return self.kind == "pile"


class TableBoard(NamedTuple):
    grid: Grid
    missing: frozenset[Cell] = frozenset()
    title: str = ""
    """What is written above it, if that is not its name."""
    seen_by: View = View.PUBLIC
    """Nobody else is told that the board is there."""


@dataclass(frozen=True)
class Layout:
    boards: Mapping[str, TableBoard] = field(default_factory=dict)
    """By the name that stands before a cell. It may have several words, and a seat may be one of them."""
    stocks: Mapping[Place, Stock] = field(default_factory=dict)

    def places(self, are_piles: bool) -> list[Place]:
        return [place for place, stock in self.stocks.items() if stock.is_pile == are_piles]

    def audience(self, place: Place) -> View:
        """Who is told what the place holds."""
        match self.stocks[place].seen_by, place.owner:
            case "public", _:
                return View.PUBLIC
            case "owner", Seat() as owner:
                return owner.view
            case "opponent", Seat() as owner:
                return owner.other.view
        return View.HOST

    def written(self, place: Place, value: float | str) -> str:
        """A counter's value, as posts and pictures write it."""
        if isinstance(value, str):
            return value
        if isinstance(value, bool):
            return "yes" if value else "no"
        if self.stocks[place].kind == "seconds" and value >= 0:
            return "{}:{:02}".format(*divmod(int(value), 60))
        return figure(round(value, 6))

    def spots(self) -> Iterator[Spot]:
        for name, board in self.boards.items():
            yield from (Spot(name, cell) for cell in board.grid if cell not in board.missing)

    def off_board(self, spot: Spot) -> list[str]:
        """A fault, if there is no such cell."""
        if spot.board not in self.boards:
            return ["This table has no board."]
        board = self.boards[spot.board]
        if spot.cell in board.missing:
            return [f"{spot} is no part of the board."]
        return board.grid.off_board([spot.cell])
