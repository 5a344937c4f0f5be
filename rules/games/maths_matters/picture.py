"""The grid, the numbers in play, and a sheet of worked examples."""

from collections.abc import Mapping, Sequence

from rules.cells import Cell, Grid
from rules.games.maths_matters.expression import DIVIDED, MINUS, PLUS, TIMES, Expression
from rules.scene import Board, Colour, Item, Sheet, Token

GRID = Grid(6, 6)
_EXAMPLES = (
    Expression((2, 3, 4), (PLUS, TIMES)),
    Expression((7, 2, 3), (DIVIDED, TIMES)),
    Expression((7, 3, 2), (TIMES, DIVIDED)),
    Expression((9, 7, 2), (MINUS, DIVIDED)),
    Expression((25, 11, 6), (DIVIDED, PLUS)),
    Expression((5, 6, 7), (MINUS, TIMES)),
)


def grid_board(places: Mapping[Cell, int], target: int | None) -> Board:
    tiles = [Token(cell, "gold" if n == target else "white", str(n), "square") for cell, n in places.items()]
    return Board(GRID, tuple(tiles), lit=tuple(cell for cell in places if places[cell] == target), click="{text}")


def held_items(numbers: Sequence[int], face_up: bool) -> tuple[Item, ...]:
    return tuple(_tile(str(number), "white") if face_up else _tile("?", "muted") for number in numbers)


def target_item(target: int) -> Item:
    return _tile(str(target), "gold")


def _tile(text: str, colour: Colour) -> Item:
    return Item(Token(Cell(0, 0), colour, text, "square", size=1.5))


def arithmetic_sheet() -> Sheet:
    rows = [(str(example), *map(str, example.working())) for example in _EXAMPLES]
    note = "× and ÷ come first, from left to right. Every division is rounded at once, and halves round up."
    return Sheet("How an expression is worked out", table=(("Expression", "First", "Then"), *rows), notes=(note,))
