"""A board's words where its cells are too small for them: a short form in their place, and a key that explains it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from render.draw import sprites
from render.draw.marks import ORIGIN, label_text
from render.text.lines import Text
from render.theme.look import Look
from rules.scene import Board, Item, Label, Mark, Shape, Token
from rules.wording import counted

SMALLEST_READABLE = 17
"""Bold print on a plain piece can be a little smaller than other text."""
MOST_IN_KEY = 24


def too_long(look: Look, boards: Sequence[Board], unit: int, short: Mapping[str, str]) -> set[str]:
    """The texts that have a short form, and could not be read in full on some mark."""
    marks = [mark for board in boards for mark in board.marks]
    pieces = [mark for mark in marks if isinstance(mark, Token)]
    labels = [mark for mark in marks if isinstance(mark, Label) and mark.text in short and not mark.in_corner]
    faces = {(piece.text, piece.shape, piece.size, bool(piece.tag)) for piece in pieces if piece.text in short}
    tags = {piece.tag for piece in pieces if piece.tag in short}
    return {
        *(face[0] for face in faces if not _fits_piece(look, unit, *face)),
        *(tag for tag in tags if sprites.tag_text(look, tag, unit).words != tag),
        *(label.text for label in labels if not _fits_cell(label_text(look, label, unit), unit)),
    }


def reworded(board: Board, short: Mapping[str, str]) -> Board:
    """The board with each of those texts replaced, on pieces, tags and cells."""

    def each(mark: Mark) -> Mark:
        if isinstance(mark, Token) and (mark.text in short or mark.tag in short):
            return replace(mark, text=short.get(mark.text, mark.text), tag=short.get(mark.tag, mark.tag))
        if isinstance(mark, Label) and mark.text in short and not mark.in_corner:
            return replace(mark, text=short[mark.text])
        return mark

    return replace(board, marks=tuple(map(each, board.marks))) if short else board


def key(short: Mapping[str, str]) -> tuple[Item | str, ...]:
    entries = [Item(Token(ORIGIN, "white", mark, "tile"), words) for words, mark in short.items()]
    left_out = len(entries) - MOST_IN_KEY
    return (*entries[:MOST_IN_KEY], *[f"The key has no room for {counted(left_out, 'more label')}."] * (left_out > 0))


def _fits_cell(words: Text, unit: int) -> bool:
    return words.fits(unit * 0.94, SMALLEST_READABLE)


@lru_cache(maxsize=256)
def _fits_piece(look: Look, unit: int, words: str, shape: Shape, size: float, has_tag: bool) -> bool:
    piece = Token(ORIGIN, "white", words, shape, size=size, tag="." * has_tag)
    lines = sprites.piece_lines(look, piece, unit)
    return " ".join(line.words for line in lines) == words and lines[0].size >= SMALLEST_READABLE
