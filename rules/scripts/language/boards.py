"""Boards of squares or hexes, and the pieces on them."""

from __future__ import annotations

import copy
import re
from typing import Any

from rules.scripts.language.people import dmo, ec, listed, require_player
from rules.scripts.language.run import RUN, is_whole, quoted

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
COLOURS = ("red", "green", "blue", "gold", "orange", "purple", "pink", "white", "grey", "black")
MORE_COLOURS = {"gray": "grey", "yellow": "yellow", "cyan": "cyan", "brown": "brown"}
SHAPES = ("disc", "square", "diamond", "triangle", "hexagon", "star", "cross")
MORE_SHAPES = {"circle": "disc"}

STRAIGHT = ((0, -1), (-1, 0), (1, 0), (0, 1))
WITH_DIAGONALS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
ON_HEXES = ((0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1))
"""(0, 1) leads down and to the right."""

DRAWN: list[Board] = []
"""The boards in the picture, in the order in which they were made."""


def colour_name(value: Any) -> str:
    return _one_of(value, "colour", COLOURS, MORE_COLOURS)


def shape_name(value: Any) -> str:
    return _one_of(value, "shape", SHAPES, MORE_SHAPES)


def _one_of(value: Any, what: str, known: tuple[str, ...], more: dict[str, str]) -> str:
    if value is None or value == "":
        return ""
    name = str(value).lower()
    if name not in known and name not in more:
        raise ValueError(f"{quoted(value)} is no {what}. Choose {listed(known, 'or')}")
    return more.get(name, name)


def audience_of(seen_by: Any) -> str:
    if seen_by is None or seen_by in ("public", "host"):
        return seen_by or "public"
    if seen_by is not dmo and seen_by is not ec:
        raise ValueError(f'A board is seen_by None, a player or "host", and not {quoted(seen_by)}')
    return "dmo" if seen_by is dmo else "ec"


class Piece:
    def __init__(
        self,
        owner: Any = None,
        name: Any = "",
        colour: Any = None,
        shape: Any = None,
        note: Any = "",
        hidden: Any = False,
        unseen: Any = False,
    ) -> None:
        if owner is not None and owner is not dmo and owner is not ec:
            raise TypeError(f'A piece begins with its owner, or None, as in Piece(p, "King"), and not {quoted(owner)}')
        if colour or shape:
            colour_name(colour)
            shape_name(shape)
        self.owner = owner
        self.name = name
        self.colour = colour
        self.shape = shape
        self.note = note
        self.hidden = hidden
        self.unseen = unseen

    def __repr__(self) -> str:
        if self.name is not None and self.name != "":
            return str(self.name)
        return "a piece" if self.owner is None else f"{self.owner}'s piece"


class Hexagon:
    """In place of a number of columns, for a hexagon of hexes."""

    def __init__(self, side: int) -> None:
        self.side = side


class Geometry:
    """Which cells a board has, and where. It never changes, so copies of the board share it."""

    def __init__(self, columns: int, rows: int, side: int, without: Any) -> None:
        self.columns, self.rows, self.side = columns, rows, side
        self.points: dict[str, tuple[int, int]] = {}
        """Where each cell lies, such that a direction is the same step from any of them."""
        for row in range(1, rows + 1):
            length = columns - abs(row - side) if side else columns
            shift = max(0, side - row)
            self.points.update({f"{LETTERS[at]}{row}": (at + 1 + shift, row) for at in range(length)})
        self.missing = list(dict.fromkeys([without] if isinstance(without, str) else without or ()))
        for cell in self.missing:
            self.require(cell)
            self.points.pop(cell)
        self.cells = {point: cell for cell, point in self.points.items()}

    def __deepcopy__(self, memo: Any) -> Geometry:
        return self

    def require(self, cell: Any) -> tuple[int, int]:
        if isinstance(cell, str) and cell in self.points:
            return self.points[cell]
        if cell is None:
            raise KeyError("None is no cell. board.step() and board.at() give None for a place that is off the board")
        if isinstance(cell, str) and re.fullmatch("[A-Z][0-9]+", cell):
            raise KeyError(f"The board has no cell {cell}")
        raise KeyError(f'A cell is a text such as "C3", and not {quoted(cell)}. board.at(column, row) gives one')


class Board:
    def __init__(self, columns: Any, rows: Any, title: Any = "", seen_by: Any = None, without: Any = ()) -> None:
        side = columns.side if isinstance(columns, Hexagon) else 0
        columns = rows if side else columns
        if not (is_whole(columns) and is_whole(rows) and 1 <= columns <= 26 and 1 <= rows <= 26):
            raise ValueError(f"A board has 1 to 26 columns and rows, and not {quoted(columns)} and {quoted(rows)}")
        audience_of(seen_by)
        self._geometry = Geometry(columns, rows, side, without)
        self._pieces: dict[str, Piece] = {}
        self._paint: dict[str, tuple[str, str]] = {}
        self._line = RUN.line
        self.columns, self.rows, self.title, self.seen_by = columns, rows, title, seen_by
        self.cells = list(self._geometry.points)
        DRAWN.append(self)

    def __repr__(self) -> str:
        return str(self.title or "the board")

    def __getitem__(self, cell: Any) -> Piece | None:
        if cell not in self._geometry.points:
            self._geometry.require(cell)
        return self._pieces.get(cell)

    def __setitem__(self, cell: Any, piece: Any) -> None:
        self._geometry.require(cell)
        if piece is None:
            self._pieces.pop(cell, None)
        elif isinstance(piece, Piece):
            self._pieces[cell] = piece
        else:
            raise TypeError(f"A cell holds a piece, such as Piece(p), or None, and not {quoted(piece)}")

    def __contains__(self, cell: Any) -> bool:
        return isinstance(cell, str) and cell in self._geometry.points

    def __iter__(self) -> Any:
        return iter(list(self._geometry.points))

    def move(self, here: Any, there: Any) -> Piece | None:
        piece, replaced = self[here], self[there]
        if piece is None:
            raise ValueError(f"There is no piece on {here} to move")
        self._pieces.pop(here)
        self._pieces[there] = piece
        return None if here == there else replaced

    def owner(self, cell: Any) -> Any:
        """Nobody owns a place that is off the board."""
        piece = self._pieces.get(cell)
        if piece is not None:
            return piece.owner
        if cell is not None and type(cell) is not str:
            self._geometry.require(cell)
        return None

    def empty(self, seen_by: Any = None) -> list[str]:
        taken = self._pieces
        if seen_by is not None:
            require_player(seen_by, "seen_by")
            taken = {cell: piece for cell, piece in taken.items() if not piece.unseen or piece.owner is seen_by}
        return [cell for cell in self._geometry.points if cell not in taken]

    def of(self, p: Any) -> list[str]:
        if p is not None:
            require_player(p, "The owner in board.of()")
        pieces = self._pieces
        return [cell for cell in self._geometry.points if cell in pieces and pieces[cell].owner is p]

    def row(self, number: Any) -> list[str]:
        if not is_whole(number):
            raise TypeError(f"board.row() takes a row's number, and not {quoted(number)}")
        return [cell for cell, point in self._geometry.points.items() if point[1] == number]

    def column(self, which: Any) -> list[str]:
        if is_whole(which):
            which = LETTERS[which - 1] if 1 <= which <= 26 else "?"
        if not isinstance(which, str) or len(which) != 1:
            raise TypeError(f"board.column() takes a column's letter or number, and not {quoted(which)}")
        return [cell for cell in self._geometry.points if cell[0] == which.upper()]

    def at(self, column: Any, row: Any) -> str | None:
        if not (is_whole(column) and is_whole(row)):
            raise TypeError(f"board.at() takes two whole numbers, and not {quoted(column)} and {quoted(row)}")
        return self._geometry.cells.get((column + max(0, self._geometry.side - row), row))

    def position(self, cell: Any) -> tuple[int, int]:
        x, row = self._geometry.require(cell)
        return x - max(0, self._geometry.side - row), row

    def directions(self, diagonals: Any = False) -> list[tuple[int, int]]:
        return list(ON_HEXES if self._geometry.side else WITH_DIAGONALS if diagonals else STRAIGHT)

    def step(self, cell: Any, direction: Any, times: int = 1) -> str | None:
        try:
            x, y = self._geometry.points[cell]
        except KeyError:
            if cell is not None:
                self._geometry.require(cell)
            return None
        dx, dy = direction
        return self._geometry.cells.get((x + dx, y + dy) if times == 1 else (x + dx * times, y + dy * times))

    def ray(self, cell: Any, direction: Any) -> list[str]:
        x, y = self._geometry.require(cell)
        dx, dy = direction
        if not (dx or dy):
            raise ValueError("A ray needs a direction other than (0, 0)")
        cells, found = self._geometry.cells, []
        while (x + dx, y + dy) in cells:
            x, y = x + dx, y + dy
            found.append(cells[x, y])
        return found

    def around(self, cell: Any, diagonals: Any = False) -> list[str]:
        x, y = self._geometry.require(cell)
        cells = self._geometry.cells
        return [cells[x + dx, y + dy] for dx, dy in self.directions(diagonals) if (x + dx, y + dy) in cells]

    def lines(self, n: Any) -> list[list[str]]:
        if not is_whole(n) or n < 1:
            raise ValueError(f"board.lines() takes a length of 1 or more, and not {quoted(n)}")
        cells, found = self._geometry.cells, []
        forward = ((1, 0), (0, 1), (-1, 1)) if self._geometry.side else ((1, 0), (0, 1), (1, 1), (-1, 1))
        for x, y in cells:
            for dx, dy in forward if n > 1 else forward[:1]:
                if (x + dx * (n - 1), y + dy * (n - 1)) in cells:
                    line: Any = [cells.get((x + dx * at, y + dy * at)) for at in range(n)]
                    if None not in line:
                        found.append(line)
        return found

    def groups(self, cells: Any, diagonals: Any = False) -> list[list[str]]:
        def in_reading_order(some: Any) -> list[str]:
            return sorted(some, key=lambda cell: self._geometry.require(cell)[::-1])

        left, found = set(cells), []
        for first in in_reading_order(left):
            if first in left:
                left.remove(first)
                group = [first]
                for cell in group:
                    joined = [other for other in self.around(cell, diagonals) if other in left]
                    for other in joined:
                        left.remove(other)
                        group.append(other)
                found.append(in_reading_order(group))
        return sorted(found, key=lambda group: -len(group))

    def paint(self, cell: Any, colour: Any = None, text: Any = "") -> None:
        """It takes a list of cells too."""
        paint = colour_name(colour), "" if text is None else str(text)
        for each in cell if isinstance(cell, (list, set)) else [cell]:
            self._geometry.require(each)
            if any(paint):
                self._paint[each] = paint
            else:
                self._paint.pop(each, None)

    def clear(self) -> None:
        self._pieces, self._paint = {}, {}

    def remove(self) -> None:
        if self in DRAWN:
            DRAWN.remove(self)

    def copy(self) -> Board:
        return copy.deepcopy(self)


def HexBoard(side: Any, title: Any = "", seen_by: Any = None, without: Any = ()) -> Board:
    if not (is_whole(side) and 1 <= side <= 13):
        raise ValueError(f"A HexBoard has 1 to 13 hexes on a side, and not {quoted(side)}")
    return Board(Hexagon(side), 2 * side - 1, title, seen_by, without)
