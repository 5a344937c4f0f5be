"""Boards: their cells, marks and labels, and how several share a space."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

from PIL import Image

from render import spots, sprites, theme
from render.geometry import Geometry, anchored, extent
from render.stencil import Stencil
from render.text import SMALLEST, Text
from rules.cells import Cell
from rules.scene import Board, Fill, Group, Label, Line, Mark, Token

LABELS = 32
RIM = 6
TITLE = 34
CAPTION_LINE = 24
GAP = 14
LARGEST_UNIT = 128
ORIGIN = Cell(0, 0)


@dataclass(frozen=True)
class Arrangement:
    """Boards in rows of equal slots, all at one scale."""

    boards: Sequence[Board]
    across: int
    unit: int

    @staticmethod
    def best(boards: Sequence[Board], width: int, height: int, across: int | None = None) -> Arrangement:
        counts = [across] if across else range(len(boards), 0, -1)
        options = (Arrangement(boards, n, _unit(boards, n, width, height)) for n in counts)
        return max(options, key=lambda option: option.unit)

    @property
    def slot(self) -> tuple[int, int]:
        across, down = (max(ceil(extent(b)[i] * self.unit) + _trim(b)[i] for b in self.boards) for i in (0, 1))
        return across, down

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.slot
        return self.across * (width + GAP) - GAP, ceil(len(self.boards) / self.across) * (height + GAP) - GAP

    def paint(self, image: Image.Image, left: int, top: int, width: int, height: int) -> None:
        """In the middle of that box. Spare width goes to the boards' titles and captions."""
        pitch = min(width // self.across, max(self.slot[0] + GAP, 300))
        left, top = left + (width - pitch * self.across) // 2, top + (height - self.size[1]) // 2
        for index, board in enumerate(self.boards):
            row, column = divmod(index, self.across)
            _paint_board(image, board, self.unit, left + column * pitch, top + row * (self.slot[1] + GAP), pitch)


def _margins(board: Board) -> tuple[int, int]:
    """The room for labels beside the cells, and above and below them."""
    labelled = not board.first_triangle
    return LABELS + 4 if labelled and board.row_labels else RIM, LABELS if labelled and board.column_labels else RIM


def _both_margins(board: Board) -> tuple[int, int]:
    """The room to the left and right together, and above and below together."""
    beside, above = _margins(board)
    return (beside + RIM, above + RIM) if board.compact else (2 * beside, 2 * above)


def _trim(board: Board) -> tuple[int, int]:
    across, down = _both_margins(board)
    return across, down + TITLE * bool(board.title) + CAPTION_LINE * len(board.caption)


def _unit(boards: Sequence[Board], across: int, width: int, height: int) -> int:
    rooms = (width + GAP) / across - GAP, (height + GAP) / ceil(len(boards) / across) - GAP
    fits = ((rooms[i] - _trim(board)[i]) / extent(board)[i] for board in boards for i in (0, 1))
    return max(4, int(min(LARGEST_UNIT, *fits)))


def _paint_board(image: Image.Image, board: Board, unit: int, left: int, top: int, room: int) -> None:
    geometry = Geometry.of(board, unit)
    beside, above = _margins(board)
    middle = left + room // 2
    if board.title:
        Text(board.title, 24, True).fitted(room - 4, 16).draw(image, middle, top + TITLE / 2, theme.WHITE, 0.5)
        top += TITLE
    base, geometry = _empty_board(geometry, replace(board, marks=(), lit=None, title="", caption=()))
    left = middle - base.width // 2
    image.paste(base, (left, top))
    canvas = _Canvas(image, geometry, left + beside, top + above)
    spots.note(image, spots.Placed(board, canvas.left, canvas.top, unit=unit))
    lit = canvas.on_board(board.lit or ())
    # Arrows go over the frame around the last move, which would hide their heads.
    arrows = [mark for mark in board.marks if isinstance(mark, Line) and mark.arrow and lit]
    for mark in board.marks:
        if mark not in arrows:
            canvas.mark(mark)
    if lit:
        cells, corner = anchored(map(geometry.polygon, lit), margin=6)
        canvas.put(sprites.highlight(cells, unit, 6), *corner)
    for mark in arrows:
        canvas.mark(mark)
    for number, words in enumerate(board.caption):
        line = Text(words, SMALLEST).fitted(room - 4, 15)
        line.draw(image, middle, top + base.height + CAPTION_LINE * (number + 0.5), theme.PALE, 0.5)


@lru_cache(maxsize=2)
def _empty_board(geometry: Geometry, board: Board) -> tuple[Image.Image, Geometry]:
    """The cells and labels, and the geometry that they were first drawn with, which has its edges worked out."""
    (beside, above), (width, height) = _margins(board), geometry.size
    across, down = _both_margins(board)
    image = Image.new("RGB", (width + across, height + down), theme.BACKDROP)
    cells = [tuple((x + beside, y + above) for x, y in geometry.polygon(cell)) for cell in geometry.cells()]
    edges = [(*cell, cell[0]) for cell in cells]
    if board.first_triangle:
        image.paste(theme.CELL, mask=Stencil(image.size).fill(cells).mask())
        # With no rows or columns to follow, players go by the edges, so these are darker than a square grid's.
        image.paste(theme.blend(theme.CELL, theme.INK, 1 / 2), mask=Stencil(image.size).stroke(edges, 2).mask())
        return image, geometry
    for rgb, grow in ((theme.GRID, 1), (theme.CELL, -1)):
        for (left, top), _, (right, bottom), _ in cells:
            image.paste(rgb, (int(left) - grow, int(top) - grow, int(right) + grow, int(bottom) + grow))
    size = max(13, min(26, round(geometry.unit * 0.68)))
    sides = 1 if board.compact else 2
    for col, words in enumerate(board.column_labels):
        for y in (above / 2, height + above * 1.5)[:sides]:
            _edge_label(image, Text(words, size, True), beside + geometry.centre((col, 0))[0], y, board)
    for row, words in enumerate(board.row_labels):
        for x in (beside / 2 - 1, width + beside * 1.5 + 1)[:sides]:
            _edge_label(
                image, Text(words, size, True).fitted(beside, 13), x, above + geometry.centre((0, row))[1], board
            )
    return image, geometry


def _edge_label(image: Image.Image, text: Text, x: float, y: float, board: Board) -> None:
    if text.words in board.accented:
        boxed = sprites.pill(text._replace(size=min(text.size, 22)), theme.GOLD, 2)
        image.paste(boxed, (round(x - boxed.width / 2), round(y - boxed.height / 2)), boxed)
    else:
        text.draw(image, x, y, theme.WHITE, 0.5)


@dataclass(frozen=True)
class _Canvas:
    """An image, with its origin at the corner of a board's cells."""

    image: Image.Image
    geometry: Geometry
    left: int
    top: int

    def on_board(self, cells: Sequence[Cell]) -> list[Cell]:
        return [cell for cell in dict.fromkeys(cells) if cell in self.geometry.board.grid]

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        self.image.paste(sprite, (self.left + round(x), self.top + round(y)), sprite)

    def write(self, text: Text, cell: Cell, rgb: theme.RGB) -> None:
        x, y = self.geometry.centre(cell)
        # A triangle has no name but its label, so that may shrink but is never cut short.
        smallest = 1 if self.geometry.board.first_triangle else 10
        widths = self.geometry.board.widths
        room = self.geometry.unit * 0.94 * max(1, widths[cell.col] if widths else 1)
        text.fitted(room, smallest).draw(self.image, self.left + x, self.top + y, rgb, 0.5)

    def mark(self, mark: Mark) -> None:
        geometry, unit = self.geometry, self.geometry.unit
        match mark:
            case Fill():
                rgb = theme.tint(mark.colour) if mark.soft else theme.COLOURS[mark.colour]
                for cell in self.on_board(mark.cells):
                    cells, corner = anchored([geometry.polygon(cell)])
                    self.put(sprites.ground(cells, rgb, mark.texture, unit), *corner)
            case Token():
                sprite, (x, y) = sprites.token(replace(mark, cell=ORIGIN), unit), geometry.centre(mark.cell)
                self.put(sprite, int(x) - sprite.width // 2, int(y) - sprite.height // 2)
            case Group() if covered := self.on_board(mark.cells):
                cells, corner = anchored(map(geometry.polygon, covered))
                self.put(sprites.group(cells, mark.colour, unit), *corner)
                text = Text(mark.text, max(8, unit // 2), True)
                self.write(text, sorted(covered)[len(covered) // 2], theme.ink_on(theme.COLOURS[mark.colour]))
            case Line() if mark.points:
                margin = ceil(sprites.line_width(mark, unit) * 2) + 2
                (points,), corner = anchored([tuple(map(geometry.centre, mark.points))], margin)
                self.put(sprites.line(points, replace(mark, points=()), unit, margin), *corner)
            case Label():
                text = Text(mark.text, max(8, round(unit * 0.45 * mark.size)), True)
                self.write(text, mark.cell, theme.COLOURS[mark.colour])
