"""The well: where a piece lands, what it shuts in, and which rows go. Row 0 is the floor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import NamedTuple

from rules.cells import Cell, Grid, flood
from rules.parts.tetrominoes import SHAPES
from rules.seats import Seat


class Drop(NamedTuple):
    letter: str
    rotation: int
    column: int
    """The leftmost column that the piece covers, from 1."""

    def __str__(self) -> str:
        return f"{self.letter} {self.rotation} {self.column}"

    @property
    def width(self) -> int:
        return Grid.around(SHAPES[self.letter][self.rotation]).width


class LandedPiece(NamedTuple):
    """One cell of a piece. `number` tells the pieces of a round apart."""

    owner: Seat
    letter: str
    number: int


def names(cells: Iterable[Cell]) -> list[str]:
    """Rows are letters here, and columns numbers."""
    return [str(cell) for cell in sorted(Cell(cell.row, cell.col) for cell in cells)]


def row_letters(rows: Iterable[int]) -> list[str]:
    return [ascii_uppercase[row] for row in rows]


@dataclass(frozen=True)
class Well:
    width: int
    ceiling: int
    blocks: Mapping[Cell, LandedPiece] = field(default_factory=dict)
    open_at_ceiling: bool = True
    """Whether the ceiling row is always open. If not, only the space above every piece is."""

    def landing(self, drop: Drop) -> tuple[Cell, ...]:
        shape = SHAPES[drop.letter][drop.rotation]
        depth = max(cell.row for cell in shape)
        piece = [Cell(cell.col + drop.column - 1, depth - cell.row) for cell in shape]
        rise = max(self._top(cell.col) - cell.row for cell in piece)
        return tuple(sorted(Cell(cell.col, cell.row + rise) for cell in piece))

    def holding(self, cells: Iterable[Cell], block: LandedPiece) -> Well:
        return replace(self, blocks={**self.blocks, **dict.fromkeys(cells, block)})

    def holes(self) -> set[Cell]:
        """The empty cells that no empty cells join to the open top."""
        # Every cell above the highest piece is open, so the search can start just there.
        top = max((cell.row + 1 for cell in self.blocks), default=0)
        below = Grid(self.width, min(self.ceiling, top) if self.open_at_ceiling else top)
        sky = [Cell(col, below.height) for col in range(self.width)]
        reached = flood(sky, lambda cell: cell in below and cell not in self.blocks)
        return {cell for cell in below if cell not in reached and cell not in self.blocks}

    def full_rows(self, among: Iterable[int]) -> list[int]:
        return [row for row in sorted(set(among)) if all((col, row) in self.blocks for col in range(self.width))]

    def without(self, rows: list[int]) -> Well:
        return replace(self, blocks={lowered(c, rows): block for c, block in self.blocks.items() if c.row not in rows})

    def _top(self, col: int) -> int:
        return next((row + 1 for row in reversed(range(self.ceiling)) if (col, row) in self.blocks), 0)


def lowered(cell: Cell, removed_rows: list[int]) -> Cell:
    return Cell(cell.col, cell.row - sum(row < cell.row for row in removed_rows))
