"""Boards of different sizes in rows, all at one scale, each taking only the width that it needs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from render.canvas.geometry import extent
from render.layout.boards import GAP, LARGEST_UNIT, paint_board, space_around_cells
from render.text.lines import text
from render.theme.look import Look
from rules.scene import Board

SMALLEST_UNIT = 4
WIDEST_TITLE = 240
"""A title may widen a small board's place up to this."""


class _Needs(NamedTuple):
    cells: tuple[float, float]
    margins: tuple[int, int]
    title_width: int

    def at(self, unit: int) -> tuple[int, int]:
        width = max(ceil(self.cells[0] * unit) + self.margins[0], self.title_width)
        return width, ceil(self.cells[1] * unit) + self.margins[1]


Row = list[tuple[int, int]]
"""The width and height of each of its boards."""


class BoardRows:
    def __init__(self, look: Look, boards: Sequence[Board]) -> None:
        self._look = look
        self._needs = tuple(_Needs(extent(each), space_around_cells(each), _title_width(look, each)) for each in boards)

    def largest_unit(self, width: int, height: int) -> int:
        """The largest side of a cell at which all the boards fit in that box."""
        return _largest_unit(self._needs, width, height)

    def size(self, unit: int, width: int) -> tuple[int, int]:
        return _size(self._needs, unit, width)

    def paint(self, image: Image.Image, boards: Sequence[Board], unit: int, box: tuple[int, int, int, int]) -> None:
        """Paint the boards in the middle of a box, which is given by its left, top, width and height."""
        left, top, width, height = box
        top += (height - self.size(unit, width)[1]) // 2
        remaining = iter(boards)
        for row in _rows(self._needs, unit, width):
            # Spare width goes to the titles.
            spare = min(60, (width - _width(row)) // len(row)) if len(row) > 1 else width - _width(row)
            x = left + (width - _width(row) - spare * len(row)) // 2
            for own_width, _ in row:
                paint_board(self._look, image, next(remaining), unit, x, top, own_width + spare)
                x += own_width + spare + GAP
            top += _height(row) + GAP


def _title_width(look: Look, board: Board) -> int:
    lines = [text(look, board.title, bold=True), *(text(look, words) for words in board.caption)]
    return min(WIDEST_TITLE, max(line.width for line in lines) + 6)


@lru_cache(maxsize=128)
def _largest_unit(boards: tuple[_Needs, ...], width: int, height: int) -> int:
    def is_too_large(unit: int) -> bool:
        needed = _size(boards, unit, width)
        return needed[0] > width or needed[1] > height

    return SMALLEST_UNIT + bisect_left(range(SMALLEST_UNIT + 1, LARGEST_UNIT + 1), True, key=is_too_large)


def _size(boards: Sequence[_Needs], unit: int, width: int) -> tuple[int, int]:
    rows = _rows(boards, unit, width)
    return max(map(_width, rows)), sum(_height(row) + GAP for row in rows) - GAP


def _rows(boards: Sequence[_Needs], unit: int, width: int) -> list[Row]:
    rows: list[Row] = []
    for size in (needs.at(unit) for needs in boards):
        if rows and _width(rows[-1]) + GAP + size[0] <= width:
            rows[-1].append(size)
        else:
            rows.append([size])
    return rows


def _width(row: Row) -> int:
    return sum(width + GAP for width, _ in row) - GAP


def _height(row: Row) -> int:
    return max(height for _, height in row)
