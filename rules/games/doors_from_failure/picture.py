"""A maze as a board, and the sheets that explain it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase

from rules.cells import Cell, Grid
from rules.games.doors_from_failure.maze import LETTERS, LOCK, Maze, Stride, Way, part_at
from rules.games.doors_from_failure.notation import Route
from rules.games.doors_from_failure.setup import DoorsSetup
from rules.scene import Board, Fill, Item, Label, Line, Mark, Point, Sheet, Token
from rules.seats import EC, Seat
from rules.wording import counted, listed

DOORWAY = 0.72
"""Its thickness, in rooms: just enough for its name."""
TALLER = 1.06
"""Two boards side by side are short of width, and have height to spare."""
MOST_NAMED = Grid(9, 17)
"""On a larger board, the names of doorways would be too small to read."""
_UPRIGHT = Cell(1, 0)
_SIGNS = {Way.UP: "↑", Way.DOWN: "↓", Way.LEFT: "←", Way.RIGHT: "→"}


def maze_board(
    maze: Maze, owner: Seat, title: str = "", strides: Sequence[Stride] = (), lit: Sequence[Cell] = ()
) -> Board:
    grid, free = maze.grid, tuple(maze.free_doorways())
    locked = tuple(cell for cell in sorted(maze.doors) if maze.obstacle(cell))
    named = free if grid.width <= MOST_NAMED.width and grid.height <= MOST_NAMED.height else ()
    drawn = dict.fromkeys(strides)
    walked = {stride.doorway: stride.way for stride in strides if not stride.obstacle and stride.end != maze.letter}
    marks: list[Mark] = [
        Fill(tuple(cell for cell in grid if part_at(cell) == "room"), "white"),
        Fill(tuple(cell for cell in grid if part_at(cell) == "post"), "black"),
        Fill(tuple(sorted(maze.walls)), "black"),
        Fill(locked, "red", soft=True),
        *(Label(cell, str(cell).lower(), "muted", 0.9) for cell in named if cell not in walked),
        # A terminal draws no lines, and shows these. In a picture the arrows cover them.
        *(Label(cell, _SIGNS[way], "gold", 0.1) for cell, way in walked.items()),
        Token(maze.star, "gold", shape="star", size=1.1),
        *(_arrow(stride, maze) for stride in drawn if not stride.obstacle),
        *(_door(cell, maze.doors[cell].crossings) for cell in sorted(maze.doors)),
        Token(maze.letter, owner, LETTERS[owner], size=1.05),
        *(_arrow(stride, maze) for stride in drawn if stride.obstacle),
    ]
    return Board(
        grid,
        tuple(marks),
        lit=tuple(lit),
        title=title,
        # A letter and a number of one colour meet in a doorway.
        accented=(*ascii_uppercase[1 : grid.width : 2], *map(str, range(1, grid.height + 1, 2))),
        widths=_sides(grid.width),
        heights=tuple(side * TALLER for side in _sides(grid.height)),
        compact=True,
        click=f"{LETTERS[owner]} {{cell}}",
    )


def door_key(kinds: Mapping[str, int | None]) -> tuple[Item, ...]:
    names: dict[int | None, list[str]] = {}
    for kind, crossings in kinds.items():
        names.setdefault(crossings, []).append(kind)
    if any(names):
        names.setdefault(0, [LOCK])
    return tuple(Item(_door(_UPRIGHT, crossings), listed(alike, "or")) for crossings, alike in names.items())


def guide(setup: DoorsSetup) -> Sheet:
    """For the players, with the rules. It has no walls, since the seed may draw others for the match."""
    key = [Item(_door(_UPRIGHT, n), f"{kind}: {_effect(n)}") for kind, n in setup.kinds.items()]
    notes = (
        "White squares are rooms. A letter and a number of one colour name a doorway.",
        "The walls are left out here. The match's opening picture shows them, in black.",
    )
    board = maze_board(replace(setup.maze(), walls=frozenset()), EC)
    return Sheet("The board and the doors", (board,), key=tuple(key), notes=notes)


def survey(setup: DoorsSetup) -> Sheet:
    """For the host: a shortest route, and what is doubtful."""
    maze = setup.maze()
    route = Route(maze.route() or ())
    board = maze_board(maze, EC, strides=maze.walk(route.ways), lit=maze.bottlenecks())
    notes = [f"A shortest route has {counted(len(route.ways), 'move')}: {route}."]
    if maze.has_two_routes():
        notes.append("At least two routes share no doorway.")
    return Sheet("A shortest route", (board,), notes=(*notes, *(f"Doubt about {doubt}" for doubt in setup.doubts())))


def _sides(count: int) -> tuple[float, ...]:
    return tuple(DOORWAY if index % 2 else 1.0 for index in range(count))


def _door(cell: Cell, crossings: int | None) -> Token:
    if crossings is None:
        return Token(cell, "green", size=0.66, letter="o")
    if crossings:
        return Token(cell, "blue", str(crossings), "diamond", size=0.9)
    return Token(cell, "red", shape="tall" if cell.col % 2 else "wide", size=1.3)


def _effect(crossings: int | None) -> str:
    if crossings is None:
        return "can always be crossed"
    return f"locks after {counted(crossings, 'crossing')}" if crossings else "cannot be crossed"


def _arrow(stride: Stride, maze: Maze) -> Line:
    if stride.obstacle:
        return Line((_along(stride, 0.3), _along(stride, 0.95)), "ink", arrow=True, weight=1.2)
    # The letter would hide the arrow's head, so that arrow stays in the room that it left.
    begin, end = (-0.3, 0.45) if stride.end == maze.letter else (0, 2)
    return Line((_along(stride, begin), _along(stride, end)), arrow=True, weight=1.3)


def _along(stride: Stride, cells: float) -> Point:
    across, down = stride.way.value
    return stride.start.col + across * cells, stride.start.row + down * cells
