"""The grid, the numbers that the Solver holds, and the table of rounds."""

from collections.abc import Mapping, Sequence

from rules.cells import Cell, Grid
from rules.games.maths_matters.expression import DIVIDED, MINUS, PLUS, TIMES, Expression
from rules.games.maths_matters.rounds import Round
from rules.scene import Board, Item, Sheet, Token
from rules.wording import signed, spaced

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
    return Board(GRID, tuple(tiles), lit=tuple(cell for cell in places if places[cell] == target))


def held_items(numbers: Sequence[int], face_up: bool) -> tuple[Item, ...]:
    tiles = (
        Token(Cell(0, 0), "white" if face_up else "muted", str(n) if face_up else "?", "square", size=1.5)
        for n in numbers
    )
    return tuple(map(Item, tiles))


def target_item(target: int) -> Item:
    return Item(Token(Cell(0, 0), "gold", str(target), "square", size=1.5))


def rounds_table(rounds: Sequence[Round]) -> tuple[tuple[str, ...], ...]:
    rows = [(str(r.solver), spaced(r.held), r.answer.equation, str(r.target), signed(r.distance)) for r in rounds]
    return (("Solver", "Held", "Answer", "Target", "Setter"), *rows)


def arithmetic_sheet() -> Sheet:
    rows = [(str(example), *map(str, example.working())) for example in _EXAMPLES]
    note = "× and ÷ come first, from left to right. Every division is rounded at once, and halves round up."
    return Sheet("How an expression is worked out", table=(("Expression", "First", "Then"), *rows), notes=(note,))
