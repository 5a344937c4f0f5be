"""An outline as a board, and the key to the pieces."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.geonim.outline import KINDS, Outline, TriangleNumbers, points_up
from rules.scene import Board, Colour, Group, Label, Sheet

_DRAWN = {1: "^", 2: "^v", 3: "^v^", 6: "^v^ v^v"}


def outline_board(outline: Outline, placed: Sequence[tuple[Colour, TriangleNumbers]]) -> Board:
    places = outline.places
    pieces = [Group(tuple(places[number] for number in numbers), colour) for colour, numbers in placed]
    covered, inside = {number for _, numbers in placed for number in numbers}, set(places.values())
    return Board(
        outline.grid,
        (*pieces, *(Label(cell, str(number), size=1.12) for number, cell in places.items() if number not in covered)),
        missing=tuple(cell for cell in outline.grid if cell not in inside),
        lit=pieces[-1].cells if pieces else (),
        first_triangle="^" if points_up(outline.origin) else "v",
    )


def pieces_sheet() -> Sheet:
    def drawn(size: int) -> Board:
        board = outline_board(Outline.read(_DRAWN[size]), [("wood", tuple(range(1, size + 1)))])
        return replace(board, lit=(), title=f"{KINDS[size].title()} ({size})")

    notes = ("A piece may lie any way round. The supply is unlimited.",)
    return Sheet("Pieces", tuple(map(drawn, KINDS)), notes=notes, across=2)
