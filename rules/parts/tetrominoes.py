"""The seven tetrominoes, which turn but never flip."""

from collections.abc import Iterable

from rules.cells import Cell, Grid, read_map
from rules.events import Ambiguous
from rules.parts.hand import Hand
from rules.reading import Message, Names
from rules.scene import Board, Group, Item, Sheet
from rules.seats import Seat
from rules.wording import listed

Shape = tuple[Cell, ...]

_DRAWN = {"I": "####", "O": "## ##", "T": ".#. ###", "S": ".## ##.", "Z": "##. .##", "J": "#.. ###", "L": "..# ###"}
LETTERS = tuple(_DRAWN)
ROTATIONS = (0, 90, 180, 270)
_NAMES = Names.of("one piece", LETTERS)


def take_letter(message: Message) -> str | None:
    """The one piece that is named, if any is. An "I" beside another letter may be a piece too, so it is not skipped."""
    message.skip("tetromino", "shape", "shaped", "block")
    letters = list(dict.fromkeys(message.all(_NAMES)))
    if len(letters) > 1:
        raise Ambiguous(f"This names {listed(f'the {letter}' for letter in letters)}, but it needs just one piece.")
    return letters[0] if letters else None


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
