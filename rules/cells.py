"""Cells, the grids that they form, and maps of them in a setup."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from string import ascii_uppercase
from typing import NamedTuple

LARGEST_SIDE = 26

Offset = tuple[int, int]
ORTHOGONAL: tuple[Offset, ...] = ((0, -1), (-1, 0), (1, 0), (0, 1))
ACROSS_AND_DOWN: tuple[Offset, ...] = ((1, 0), (0, 1))
ALL_LINES: tuple[Offset, ...] = (*ACROSS_AND_DOWN, (1, 1), (1, -1))


class Cell(NamedTuple):
    """Counted from zero: Cell(2, 0) is C1."""

    col: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.col]}{self.row + 1}"

    @staticmethod
    def named(name: str) -> Cell:
        return Cell(ascii_uppercase.index(name[0].upper()), int(name[1:]) - 1)

    def step(self, offset: Offset, times: int = 1) -> Cell:
        return Cell(self.col + offset[0] * times, self.row + offset[1] * times)

    def neighbours(self) -> list[Cell]:
        return [self.step(offset) for offset in ORTHOGONAL]


@dataclass(frozen=True)
class Grid:
    width: int
    height: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.col < self.width and 0 <= cell.row < self.height

    def __iter__(self) -> Iterator[Cell]:
        return (Cell(col, row) for row in range(self.height) for col in range(self.width))

    @staticmethod
    def around(cells: Iterable[Cell]) -> Grid:
        cols, rows = zip(*cells, strict=True)
        return Grid(max(cols) + 1, max(rows) + 1)

    def off_board(self, cells: Iterable[Cell]) -> list[str]:
        """A fault for each of these cells that lies outside."""
        last = Cell(self.width - 1, self.height - 1)
        return [f"{cell} is off the board, which runs from A1 to {last}." for cell in cells if cell not in self]


@dataclass(frozen=True)
class Hexes(Grid):
    """A hexagon of hexes. Its rows are numbered from the top, and its cells lettered from A along each row."""

    @staticmethod
    def of(side: int) -> Hexes:
        return Hexes(2 * side - 1, 2 * side - 1)

    def indent(self, row: int) -> int:
        """In half cells."""
        return abs(row - self.height // 2)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.height and 0 <= cell.col < self.width - self.indent(cell.row)

    def __iter__(self) -> Iterator[Cell]:
        return (cell for cell in super().__iter__() if cell in self)

    def neighbours(self, cell: Cell) -> list[Cell]:
        across = 2 * cell.col + self.indent(cell.row)
        steps = ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))
        around = (Cell((across + x - self.indent(cell.row + y)) // 2, cell.row + y) for x, y in steps)
        return [other for other in around if other in self]

    def off_board(self, cells: Iterable[Cell]) -> list[str]:
        def fault(cell: Cell) -> str:
            if not 0 <= cell.row < self.height:
                return f"{cell} is off the board, whose rows run from 1 to {self.height}."
            last = Cell(self.width - self.indent(cell.row) - 1, cell.row)
            return f"{cell} is off the board: its row ends at {last}."

        return [fault(cell) for cell in cells if cell not in self]


class NumberedCell(Cell):
    """A place that goes by a number from 1, as a triangle of Geonim does."""

    @staticmethod
    def of(number: int) -> NumberedCell:
        return NumberedCell(number - 1, 0)

    def __str__(self) -> str:
        return str(self.col + 1)


@dataclass(frozen=True)
class Numbered(Grid):
    """A board of `width` numbered places."""

    height: int = 1

    def __iter__(self) -> Iterator[Cell]:
        return map(NumberedCell.of, range(1, self.width + 1))

    def off_board(self, cells: Iterable[Cell]) -> list[str]:
        return [f"There is no {cell}: they run from 1 to {self.width}." for cell in cells if cell not in self]


def run_through(cell: Cell, along: Offset, cells: Container[Cell]) -> tuple[Cell, ...]:
    """The unbroken run of `cells` that passes through `cell`, from end to end."""
    behind, ahead = (list(takewhile(cells.__contains__, (cell.step(along, n) for n in count(i, i)))) for i in (-1, 1))
    return (*reversed(behind), cell, *ahead)


def flood(starts: Iterable[Cell], passable: Callable[[Cell], bool]) -> set[Cell]:
    """The starts, and every passable cell that orthogonal steps join to them."""
    reached = set(starts)
    edge = list(reached)
    while edge:
        for cell in edge.pop().neighbours():
            if cell not in reached and passable(cell):
                reached.add(cell)
                edge.append(cell)
    return reached


def tidy_map(text: str, marks: str, largest: int = LARGEST_SIDE) -> str:
    """A setup's map without spaces or blank lines. Raises ValueError, naming the row, if it is faulty."""
    # Word processors turn three full stops into one character.
    rows = ["".join(line.split()).lower().replace("…", "...") for line in text.splitlines() if line.strip()]
    if not rows:
        raise ValueError("the map is empty")
    if len(rows) > largest or max(map(len, rows)) > largest:
        raise ValueError(f"a map is at most {largest} by {largest}")
    faults = []
    for number, row in enumerate(rows, 1):
        if strange := sorted(set(row) - set(marks)):
            faults.append(f"row {number} holds {' '.join(strange)}, but a map is made of {' '.join(marks)}")
        elif len(row) != len(rows[0]):
            faults.append(f"row {number} is {len(row)} wide, but row 1 is {len(rows[0])}")
    if faults:
        raise ValueError("; ".join(faults))
    return "".join(row + "\n" for row in rows)


def read_map(text: str) -> dict[Cell, str]:
    """Each mark of a tidy map, in reading order."""
    return {Cell(col, row): mark for row, line in enumerate(text.split()) for col, mark in enumerate(line)}


def draw_map(grid: Grid, mark: Callable[[Cell], str]) -> str:
    return "".join("".join(mark(Cell(col, row)) for col in range(grid.width)) + "\n" for row in range(grid.height))
