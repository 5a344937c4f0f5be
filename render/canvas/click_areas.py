"""Where on a picture its cells and pieces lie, so that they can be clicked."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from render.canvas.blocks import overlay
from render.canvas.geometry import Geometry, Polygon
from rules.cells import Cell
from rules.scene import Board, Group, Item, Label, Token


class Placed(NamedTuple):
    thing: Board | Item | str
    """A text is what a click on that box adds to a move."""
    left: int
    top: int
    size: tuple[int, int] = (0, 0)
    """Of anything but a board."""
    unit: int = 0
    """A board's."""


class ClickArea(NamedTuple):
    words: str
    """What a click adds to a move."""
    outline: Polygon
    holds_piece: bool = False
    is_cell: bool = True


def note(image: Image.Image, *placed: Placed) -> None:
    image.info.setdefault("placed", []).extend(placed)


def paste(image: Image.Image, block: Image.Image, left: int, top: int) -> None:
    """Paste a block, and keep track of what is on it."""
    overlay(image, block, left, top)
    note(image, *(each._replace(left=each.left + left, top=each.top + top) for each in block.info.get("placed", ())))


def click_areas_on(image: Image.Image) -> Iterator[ClickArea]:
    for thing, left, top, (width, height), unit in image.info.get("placed", ()):
        if isinstance(thing, Board):
            yield from _cells(thing, unit, left, top)
        elif words := thing if isinstance(thing, str) else _item_words(thing):
            corners = (left, top), (left + width, top), (left + width, top + height), (left, top + height)
            yield ClickArea(words, corners, is_cell=False)


def _item_words(item: Item) -> str:
    return "" if item.spent else item.text or item.picture.text


def _cells(board: Board, unit: int, left: int, top: int) -> Iterator[ClickArea]:
    geometry, written = Geometry.of(board, unit), _written_on(board)
    pieces = {mark.cell for mark in board.marks if isinstance(mark, Token)}
    for cell in geometry.cells():
        text = written.get(cell, "")
        if words := board.click.format(cell=_name(board, cell) or text, text=text):
            yield ClickArea(words, tuple((x + left, y + top) for x, y in geometry.polygon(cell)), cell in pieces)


def _name(board: Board, cell: Cell) -> str:
    """By the labels along the edges, the letter first."""
    if board.first_triangle or cell.col >= len(board.column_labels) or cell.row >= len(board.row_labels):
        return ""
    return "".join(sorted((board.column_labels[cell.col], board.row_labels[cell.row]), key=str.isdigit))


def _written_on(board: Board) -> dict[Cell, str]:
    texts = {mark.cell: mark.text for mark in board.marks if isinstance(mark, Label | Token) and mark.text}
    for group in (mark for mark in board.marks if isinstance(mark, Group)):
        whole = group.text or next((texts[cell] for cell in group.cells if cell in texts), "")
        texts = dict.fromkeys(group.cells, whole) | texts
    return texts
