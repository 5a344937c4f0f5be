"""The board: two home areas, water and open ground."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil

from rules.cells import Cell, Grid, Offset, draw_map, read_map
from rules.seats import Pair, Seat

MARKS = "rb~."
HOME_MARKS = Pair("r", "b")
COLOURS = Pair("red", "blue")
STAND_IN_SIDE = 8


@dataclass(frozen=True)
class Terrain:
    grid: Grid
    water: tuple[Cell, ...]
    homes: Pair[tuple[Cell, ...]]
    """In reading order."""

    @staticmethod
    def of(board: str) -> Terrain:
        marks = read_map(board)

        def marked(wanted: str) -> tuple[Cell, ...]:
            return tuple(cell for cell, mark in marks.items() if mark == wanted)

        return Terrain(Grid.around(marks), marked("~"), Pair.of(lambda seat: marked(HOME_MARKS[seat])))

    def forward(self, seat: Seat) -> Offset:
        """The way from this player's home area towards the other's."""
        own, enemy = self.homes[seat], self.homes[seat.other]
        across, down = (
            sum(cell[axis] for cell in enemy) / len(enemy) - sum(cell[axis] for cell in own) / len(own)
            for axis in (0, 1)
        )
        return (1 if across > 0 else -1, 0) if abs(across) > abs(down) else (0, 1 if down > 0 else -1)


def stand_in_board(army: int) -> str:
    """Two home rows a side, with a lake in every third column from each edge."""
    grid = Grid(max(STAND_IN_SIDE, ceil(army / 2)), STAND_IN_SIDE)

    def mark(cell: Cell) -> str:
        is_lake = min(cell.col, grid.width - 1 - cell.col) % 3 == 2
        return ("bb.~~.rr" if is_lake else "bb....rr")[cell.row]

    return draw_map(grid, mark)


def extent(cells: tuple[Cell, ...]) -> str:
    """A7 to H8, for an area that is a rectangle."""
    first, last = cells[0], cells[-1]
    box = [Cell(col, row) for row in range(first.row, last.row + 1) for col in range(first.col, last.col + 1)]
    return f"{first} to {last}" if list(cells) == box else "tinted in the picture"
