"""What a table has: its boards, counters and piles, and who sees each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.cells import Cell, Grid
from rules.seats import SEATS, Seat, View

SeenBy = Literal["public", "owner", "opponent", "host"]
TIME = "time"
"""The counter that holds each player's time bank, in seconds."""


class Spot(NamedTuple):
    """A cell of one board. A table's only board has no name."""

    board: str
    cell: Cell

    def __str__(self) -> str:
        return f"{self.board} {self.cell}".lstrip()


class Place(NamedTuple):
    """A counter or a pile: one player's, or with no owner, the shared one."""

    name: str
    owner: Seat | None = None

    def __str__(self) -> str:
        return f"{self.owner}'s {self.name}" if self.owner else f"the {self.name}"

    @property
    def key(self) -> str:
        return f"{self.owner} {self.name}" if self.owner else self.name


class Stock(NamedTuple):
    """A kind of counter or pile."""

    is_pile: bool
    is_shared: bool = False
    seen_by: SeenBy = "public"
    start: float = 0
    cards: tuple[str, ...] = ()
    is_shuffled: bool = False


class Ground(NamedTuple):
    grid: Grid
    removed: frozenset[Cell] = frozenset()


@dataclass(frozen=True)
class Layout:
    boards: Mapping[str, Ground]
    stocks: Mapping[str, Stock]

    def places(self, are_piles: bool) -> Iterator[Place]:
        for name, stock in self.stocks.items():
            if stock.is_pile == are_piles:
                yield from [Place(name)] if stock.is_shared else (Place(name, seat) for seat in SEATS)

    def keeper(self, place: Place) -> View:
        """Who is told what it holds. Everything hidden on a table has one keeper, and `View.hears` does the rest."""
        match self.stocks[place.name].seen_by, place.owner:
            case "public", _:
                return View.PUBLIC
            case "owner", Seat() as owner:
                return owner.view
            case "opponent", Seat() as owner:
                return owner.other.view
        return View.HOST

    def spots(self) -> Iterator[Spot]:
        for name, (grid, removed) in self.boards.items():
            yield from (Spot(name, cell) for cell in grid if cell not in removed)

    def off_board(self, spot: Spot) -> list[str]:
        if spot.board not in self.boards:
            return ["This table has no board. To give it one: /fix setup board=6x6"]
        grid, removed = self.boards[spot.board]
        return grid.off_board([spot.cell]) or ([f"{spot} is no part of the board."] if spot.cell in removed else [])
