"""The board as the desk lets a host click it together. It is drawn even while it is faulty, to be mended."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rules.cells import LARGEST_SIDE, Cell, Grid
from rules.editors import BoardEditor, Square
from rules.games.doors_from_failure.maze import part_at
from rules.moves.tokens import as_cell

USUAL_SIZE = "7x9"
SIZE = re.compile(r"([0-9]{1,3}) *(?:[x×*]|by) *([0-9]{1,3})")


def _grid(given: Mapping[str, Any]) -> Grid:
    found = SIZE.fullmatch(str(given.get("size")).strip().lower())
    sides = found.groups() if found else USUAL_SIZE.split("x")
    return Grid(*(max(3, min(int(side) | 1, LARGEST_SIDE - 1)) for side in sides))


def _cells(given: object) -> list[Cell]:
    return [cell for word in re.findall(r"\w+", str(given).lower()) if (cell := as_cell(word))]


def _squares(given: Mapping[str, Any]) -> list[list[Square]]:
    grid, walls = _grid(given), _cells(given.get("walls"))
    start = next(iter(_cells(given.get("start"))), Cell(0, grid.height - 1))
    star = next(iter(_cells(given.get("star"))), Cell(grid.width - 1, 0))

    def square(cell: Cell) -> Square:
        name, part = str(cell), part_at(cell)
        if part == "post":
            return Square(name, part, "fixed")
        if part == "doorway":
            return Square(name, "wall", "blocked") if cell in walls else Square(name, part, "narrow")
        if cell in (star, start):
            return Square(name, "star", "marked", "★") if cell == star else Square(name, "start", "marked", "XY")
        return Square(name, part, "plain")

    return [[square(Cell(col, row)) for col in range(grid.width)] for row in range(grid.height)]


def _clicked(given: Mapping[str, Any], tool: str, name: str) -> dict[str, Any]:
    """A doorway becomes a wall, or a doorway again, whichever the tool. Walls that a smaller size has cut off go."""
    grid = _grid(given)
    walls = {wall for wall in _cells(given.get("walls")) if wall in grid}
    changes: dict[str, Any] = {}
    for cell in _cells(name):
        if part_at(cell) == "doorway":
            walls ^= {cell}
        elif part_at(cell) == "room":
            changes["star" if tool == "star" else "start"] = str(cell)
    return changes | {"walls": ", ".join(map(str, sorted(walls))) or "none"}


BOARD_EDITOR = BoardEditor(
    ("size", "start", "star", "walls"),
    {"start": "Move the start", "star": "Move the star"},
    _squares,
    _clicked,
)
