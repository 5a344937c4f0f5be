"""A well as a board."""

from rules.cells import Cell, Grid
from rules.games.cheese_hole.well import LandedPiece, Well, row_letters
from rules.scene import Board, Fill, Group, Label, Mark

WIDEST_CELL = 1.6
"""A well is tall and a picture wide, so a well that has the picture to itself is stretched."""


def well_board(well: Well, last: tuple[Cell, ...], scored: tuple[Cell, ...], title: str = "") -> Board:
    height = max(well.ceiling, *(cell.row for cell in well.blocks), 0) + 1
    grid = Grid(well.width, height)
    pieces: dict[LandedPiece, list[Cell]] = {}
    for cell, block in well.blocks.items():
        pieces.setdefault(block, []).append(cell)
    marks: list[Mark] = [
        Fill(tuple(cell for cell in grid if cell.row >= well.ceiling), "muted", "hatch"),
        Fill(tuple(sorted(well.holes())), "ink", "dots"),
        Fill(scored, "gold"),
        *(Label(cell, "+1", size=1.2) for cell in scored),
        *(Group(tuple(cells), block.owner) for block, cells in pieces.items()),
    ]
    columns = tuple(str(col + 1) for col in range(well.width))
    rows = tuple(row_letters(range(height)))
    widths = (1 if title else max(1, min(WIDEST_CELL, height / well.width)),) * well.width
    return Board(grid, tuple(marks), lit=last, title=title, columns=columns, rows=rows, upward=True, widths=widths)
