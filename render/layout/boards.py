"""Boards: their cells and labels, and how several share a space."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from PIL import Image

from render.canvas import click_areas
from render.canvas.blocks import overlay
from render.canvas.geometry import Geometry, extent
from render.canvas.stencil import Stencil
from render.draw import sprites
from render.draw.marks import Canvas
from render.text.lines import Text, text
from render.theme import photos
from render.theme.look import Look, blend
from rules.cells import Hexes
from rules.scene import Board, Fill, Point

LABELS = 32
RIM = 6
TITLE = 34
CAPTION_LINE = 24
GAP = 14
LARGEST_UNIT = 128
LARGEST_LONE_CELL = 240


class BoardLayout(NamedTuple):
    """Boards in rows of equal slots, all at one scale."""

    boards: Sequence[Board]
    across: int
    unit: int

    @staticmethod
    def best(boards: Sequence[Board], width: int, height: int, across: int | None = None) -> BoardLayout:
        counts = [across] if across else range(len(boards), 0, -1)
        options = (BoardLayout(boards, n, _largest_unit(boards, n, width, height)) for n in counts)
        return max(options, key=lambda option: option.unit)

    @property
    def slot(self) -> tuple[int, int]:
        """The width and height that the largest board needs."""
        sizes = [(extent(board), space_around_cells(board)) for board in self.boards]
        width = max(ceil(cells[0] * self.unit) + space[0] for cells, space in sizes)
        height = max(ceil(cells[1] * self.unit) + space[1] for cells, space in sizes)
        return width, height

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.slot
        return self.across * (width + GAP) - GAP, ceil(len(self.boards) / self.across) * (height + GAP) - GAP

    def paint(self, look: Look, image: Image.Image, left: int, top: int, width: int, height: int) -> None:
        """Paint the boards in the middle of that box. Spare width goes to their titles and captions."""
        pitch = min(width // self.across, max(self.slot[0] + GAP, 300))
        left, top = left + (width - pitch * self.across) // 2, top + (height - self.size[1]) // 2
        for index, board in enumerate(self.boards):
            row, column = divmod(index, self.across)
            paint_board(look, image, board, self.unit, left + column * pitch, top + row * (self.slot[1] + GAP), pitch)


def _margins(board: Board) -> tuple[int, int]:
    """The room for labels beside the cells, and above and below them."""
    labelled = board.has_squares
    beside = LABELS + 4 if labelled and board.row_labels else RIM
    above = LABELS if labelled and board.column_labels else RIM
    return beside, above


def _both_margins(board: Board) -> tuple[int, int]:
    """The room to the left and right together, and above and below together."""
    beside, above = _margins(board)
    return (beside + RIM, above + RIM) if board.compact else (2 * beside, 2 * above)


def space_around_cells(board: Board) -> tuple[int, int]:
    across, down = _both_margins(board)
    return across, down + TITLE * bool(board.title) + CAPTION_LINE * len(board.caption)


def _largest_unit(boards: Sequence[Board], across: int, width: int, height: int) -> int:
    rooms = (width + GAP) / across - GAP, (height + GAP) / ceil(len(boards) / across) - GAP
    fits = ((rooms[i] - space_around_cells(board)[i]) / extent(board)[i] for board in boards for i in (0, 1))
    largest = LARGEST_LONE_CELL if all(extent(board) == (1, 1) for board in boards) else LARGEST_UNIT
    return max(4, int(min(largest, *fits)))


def paint_board(look: Look, image: Image.Image, board: Board, unit: int, left: int, top: int, room: int) -> None:
    geometry = Geometry.of(board, unit)
    beside, above = _margins(board)
    middle = left + room // 2
    if board.title:
        title = text(look, board.title, 24, True).fitted(room - 4, 16)
        title.draw(image, middle, top + TITLE / 2, look.text_on("backdrop"), 0.5)
        top += TITLE
    # The tinted and patterned ground that comes first seldom changes, so it is kept with the empty board.
    ground = tuple(takewhile(lambda mark: isinstance(mark, Fill) and (mark.soft or mark.texture), board.marks))
    bare = replace(board, marks=ground, lit=None, title="", caption=())
    left = middle - (geometry.size[0] + _both_margins(board)[0]) // 2
    base = _empty_board(look, geometry, bare, (image.size, left, top) if look.background else None)
    image.paste(base.image, (left, top))
    canvas = Canvas(look, image, base.geometry, left + beside, top + above, dict(base.grounds))
    click_areas.note(image, click_areas.Placed(board, canvas.left, canvas.top, unit=unit))
    canvas.draw(board.marks[len(ground) :], board.lit or ())
    if isinstance(board.grid, Hexes):
        canvas.name_cells(board.marks)
    for number, words in enumerate(board.caption):
        line = text(look, words).fitted(room - 4, 15)
        y = top + base.image.height + CAPTION_LINE * (number + 0.5)
        line.draw(image, middle, y, look.soft_text_on("backdrop"), 0.5)


@lru_cache(maxsize=6)
def _empty_board(
    look: Look, geometry: Geometry, board: Board, where: tuple[tuple[int, int], int, int] | None
) -> Canvas:
    """A board's cells, labels and tinted ground.

    `where` is the whole picture's size and the board's place in it, if a background shows around the cells.
    """
    width, height = (sum(parts) for parts in zip(geometry.size, _both_margins(board), strict=True))
    if where:
        size, left, top = where
        image = photos.backdrop(look, size).crop((left, top, left + width, top + height))
    else:
        image = Image.new("RGB", (width, height), look["backdrop"])
    _paint_cells(look, image, geometry, board)
    canvas = Canvas(look, image, geometry, *_margins(board))
    canvas.draw(board.marks)
    return canvas


def _paint_cells(look: Look, image: Image.Image, geometry: Geometry, board: Board) -> None:
    beside, above = _margins(board)
    width, height = geometry.size
    cells = [tuple((x + beside, y + above) for x, y in geometry.polygon(cell)) for cell in geometry.cells()]
    edges = [(*cell, cell[0]) for cell in cells]
    if not board.has_squares:
        image.paste(look["cell"], mask=Stencil(image.size).fill(cells).mask())
        # With no rows or columns to follow, players go by the edges, so these are darker than a square grid's.
        image.paste(blend(look["cell"], look.text_on("cell"), 1 / 2), mask=Stencil(image.size).stroke(edges, 2).mask())
        return
    for rgb, grow in ((look["grid"], 1), (look["cell"], -1)):
        for (left, top), _, (right, bottom), _ in cells:
            image.paste(rgb, (int(left) - grow, int(top) - grow, int(right) + grow, int(bottom) + grow))
    size = max(13, min(26, round(geometry.unit * 0.68)))
    sides = 1 if board.compact else 2
    for col, words in enumerate(board.column_labels):
        for y in (above / 2, height + above * 1.5)[:sides]:
            _edge_label(look, image, text(look, words, size, True), (beside + geometry.centre((col, 0))[0], y), board)
    for row, words in enumerate(board.row_labels):
        label = text(look, words, size, True).fitted(beside - 4, 13)
        for x in (beside / 2 - 1, width + beside * 1.5 + 1)[:sides]:
            _edge_label(look, image, label, (x, above + geometry.centre((0, row))[1]), board)


def _edge_label(look: Look, image: Image.Image, label: Text, at: Point, board: Board) -> None:
    if label.words in board.accented:
        boxed = sprites.pill(label._replace(size=min(label.size, 22)), look["accent"], 2)
        overlay(image, boxed, round(at[0] - boxed.width / 2), round(at[1] - boxed.height / 2))
    else:
        label.draw(image, *at, look.text_on("backdrop"), 0.5)
