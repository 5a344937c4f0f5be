"""Movement patterns, and the chains of empty cells that a move needs. Row 0 is the DMO's Home Row."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.cells import ORTHOGONAL, Cell, Grid, Offset
from rules.seats import DMO, Seat

BOARD = Grid(8, 8)
PIECE, BLANK, MARKS = "@", ".", "mcxsMCXS"
ANY_WAY = (*ORTHOGONAL, (-1, -1), (1, -1), (-1, 1), (1, 1))
_HERE = (0, 0)


@dataclass(frozen=True)
class Pattern:
    marks: Mapping[Offset, str]
    links: frozenset[Offset]
    """The lower-case cells, which alone carry a chain."""
    joined: frozenset[Offset]
    """Those that orthogonal steps join to the piece. The chain to any other may take diagonal steps."""

    def chain(self, origin: Cell, goal: Offset, taken: Container[Cell]) -> list[Cell] | None:
        """The empty cells on a shortest way to the goal, if there is one."""
        steps = self._steps(goal)
        if goal in steps or goal not in self.links:
            return []
        came_from = self._open_ways(origin, goal, taken)
        if goal not in came_from:
            return None
        way, at = [], came_from[goal]
        while at != _HERE:
            way.append(origin.step(at))
            at = came_from[at]
        return way[::-1]

    def blockers(self, origin: Cell, goal: Offset, taken: Container[Cell]) -> list[Cell]:
        """The pieces that cut off a goal to which there is no chain."""
        steps, near = self._steps(goal), self._open_ways(origin, goal, taken)
        far = _spread(goal, steps, lambda at: at in self.links and at not in near and origin.step(at) in BOARD)
        return sorted(origin.step((x, y)) for x, y in far if any((x + dx, y + dy) in near for dx, dy in steps))

    def unreachable(self) -> list[Offset]:
        """The cells that no move could reach, even on an empty board."""
        chained = _spread(_HERE, ANY_WAY, self.links.__contains__)
        return [at for at in self.marks if (at in self.links and at not in chained) or not within_reach(at)]

    def _steps(self, goal: Offset) -> tuple[Offset, ...]:
        return ORTHOGONAL if goal in self.joined else ANY_WAY

    def _open_ways(self, origin: Cell, goal: Offset, taken: Container[Cell]) -> dict[Offset, Offset]:
        def is_open(at: Offset) -> bool:
            return at in self.links and (at == goal or ((cell := origin.step(at)) not in taken and cell in BOARD))

        return _spread(_HERE, self._steps(goal), is_open, goal)


def within_reach(offset: Offset) -> bool:
    return abs(offset[0]) < BOARD.width and abs(offset[1]) < BOARD.height


@lru_cache(maxsize=512)
def pattern_for(drawing: str, seat: Seat) -> Pattern:
    """A tidy drawing as that player's pieces use it: turned half a circle for the EC."""
    rows, facing = drawing.split(), 1 if seat is DMO else -1
    x0, y0 = next((row.index(PIECE), y) for y, row in enumerate(rows) if PIECE in row)
    marks = {
        ((x - x0) * facing, (y0 - y) * facing): mark
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark in MARKS
    }
    links = frozenset(at for at, mark in marks.items() if mark.islower())
    return Pattern(marks, links, frozenset(_spread(_HERE, ORTHOGONAL, links.__contains__)))


def _spread(
    start: Offset, steps: tuple[Offset, ...], is_open: Callable[[Offset], bool], goal: Offset | None = None
) -> dict[Offset, Offset]:
    """Each place that can be reached, nearest first and as far as the goal, with the place before it."""
    came_from, queue = {start: start}, [start]
    for here in queue:
        for dx, dy in steps:
            at = (here[0] + dx, here[1] + dy)
            if at not in came_from and is_open(at):
                came_from[at] = here
                if at == goal:
                    return came_from
                queue.append(at)
    return came_from
