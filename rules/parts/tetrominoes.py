"""The seven tetrominoes, which turn but never flip."""

from collections.abc import Iterable

from rules.cells import Cell, Grid, read_map
from rules.moves.shapes import (
    Joining,
    Synonyms,
    Words,
)
from rules.parts.hand import Hand
from rules.scene import Board, Group, Item, Sheet
from rules.seats import Seat

Shape = tuple[Cell, ...]

_DRAWN = {"I": "####", "O": "## ##", "T": ".#. ###", "S": ".## ##.", "Z": "##. .##", "J": "#.. ###", "L": "..# ###"}
LETTERS = tuple(_DRAWN)
ROTATIONS = (0, 90, 180, 270)
PIECES = Words(LETTERS, {"line": "I", "square": "O"}, what="piece")
PIECE_WORD = Joining("piece", "tetromino", "block", "shape")
SYNONYMS: Synonyms = {
    r"(?:backwards?|reversed?|mirror(?:ed)?) ([ljsz])": lambda found: "jlzs"["ljsz".index(found[1])],
    r"(?:(?:long|straight) )*(?:bar|stick|1 ?[x×] ?4|4 ?[x×] ?1)": "line",
    r"(?<!so )(?<!too )(?<!how )(?:long|straight)(?: one| piece| boi| boy| line)?": "line",
    r"(?:2 ?[x×] ?2 )?(?:box|cube)|2 ?[x×] ?2(?: square)?": "square",
    "tee": "t",
    "zed|zee": "z",
    "vertically|vert|upright|standing(?: up)?|on end|tall": "vertical",
    "horizontally|flat(?! side)|(?:lying|laying)(?: down)?": "horizontal",
}


def lying(cells: Iterable[Cell]) -> list[str]:
    """The word for which way a piece lies. The O has neither."""
    box = Grid.around(normalised(cells))
    return [] if box.width == box.height else ["horizontal" if box.width > box.height else "vertical"]


def normalised(cells: Iterable[Cell]) -> Shape:
    """The same shape, moved to the top left corner."""
    cells = sorted(cells)
    left, top = min(cell.col for cell in cells), min(cell.row for cell in cells)
    return tuple(Cell(cell.col - left, cell.row - top) for cell in cells)


def _turns(drawing: str) -> dict[int, Shape]:
    shape = normalised(cell for cell, mark in read_map(drawing).items() if mark == "#")
    turns = {}
    for rotation in ROTATIONS:
        turns[rotation], shape = shape, normalised(Cell(-cell.row, cell.col) for cell in shape)
    return turns


SHAPES = {letter: _turns(drawing) for letter, drawing in _DRAWN.items()}
"""Each letter's cells at each clockwise rotation, with row 0 at the top."""

FIXED = {shape: (letter, rotation) for letter in LETTERS for rotation, shape in reversed(SHAPES[letter].items())}
"""Each distinct shape's letter, and the least rotation that gives it."""


def distinct_rotations(letter: str) -> list[int]:
    return sorted(rotation for owner, rotation in FIXED.values() if owner == letter)


def hand_items(hand: Hand[str], seat: Seat) -> tuple[Item, ...]:
    return tuple(Item(Group(SHAPES[letter][0], seat), letter, letter in hand.played) for letter in hand.whole)


def rotation_sheet() -> Sheet:
    boards = tuple(
        Board(Grid(4, 4), (Group(SHAPES[letter][turn], "wood"),), title=f"{letter} {turn}", columns=(), rows=())
        for turn in ROTATIONS
        for letter in LETTERS
    )
    return Sheet(
        "Pieces and rotations", boards, notes=("Rotations are clockwise. Pieces never flip.",), across=len(LETTERS)
    )
