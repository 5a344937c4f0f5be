"""One board: a lattice of rooms, doorways and posts, with its doors and its letter."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, NamedTuple

from rules.cells import Cell, Grid
from rules.seats import Pair, Seat

LETTERS = Pair(dmo="Y", ec="X")
"""Each player's letter, which names their board too."""
LOCK = "lock"


class Way(Enum):
    UP = (0, -1)
    DOWN = (0, 1)
    LEFT = (-1, 0)
    RIGHT = (1, 0)

    def __str__(self) -> str:
        return self.name.lower()


def part_at(cell: Cell) -> Literal["room", "doorway", "post"]:
    return "doorway" if (cell.col + cell.row) % 2 else "post" if cell.col % 2 else "room"


def doorways(grid: Grid) -> list[Cell]:
    return [cell for cell in grid if part_at(cell) == "doorway"]


@dataclass(frozen=True)
class Door:
    kind: str
    placer: Seat | None
    crossings: int | None
    """How many are left. None is any number."""

    def crossed(self) -> Door:
        if self.crossings is None:
            return self
        return replace(self, crossings=self.crossings - 1, kind=self.kind if self.crossings > 1 else LOCK)


class Stride(NamedTuple):
    """One attempt to leave a room."""

    start: Cell
    way: Way
    obstacle: str = ""
    locks: bool = False
    """Whether it used up the door that it crossed."""

    @property
    def doorway(self) -> Cell:
        return self.start.step(self.way.value)

    @property
    def end(self) -> Cell:
        return self.start if self.obstacle else self.start.step(self.way.value, 2)

    def __str__(self) -> str:
        if self.obstacle:
            return f"{self.way} from {self.start}, but {self.obstacle} is in the way"
        return f"{self.way} from {self.start} to {self.end}" + (f", and {self.doorway} locks" if self.locks else "")


@dataclass(frozen=True)
class Maze:
    grid: Grid
    walls: frozenset[Cell]
    star: Cell
    letter: Cell
    doors: Mapping[Cell, Door] = field(default_factory=dict)

    def free_doorways(self) -> list[Cell]:
        return [cell for cell in doorways(self.grid) if cell not in self.walls and cell not in self.doors]

    def with_door(self, cell: Cell, door: Door) -> Maze:
        return replace(self, doors={**self.doors, cell: door})

    def without_door(self, cell: Cell) -> Maze:
        return replace(self, doors={other: door for other, door in self.doors.items() if other != cell})

    def obstacle(self, doorway: Cell) -> str:
        """What stops a move through this doorway, if anything does."""
        if doorway not in self.grid:
            return "the edge"
        if doorway in self.walls:
            return f"the wall at {doorway}"
        return f"the locked door at {doorway}" if doorway in self.doors and self.doors[doorway].crossings == 0 else ""

    def moved(self, way: Way) -> tuple[Maze, Stride]:
        stride = Stride(self.letter, way, self.obstacle(self.letter.step(way.value)))
        maze = replace(self, letter=stride.end)
        if stride.obstacle or stride.doorway not in self.doors:
            return maze, stride
        door = self.doors[stride.doorway].crossed()
        return maze.with_door(stride.doorway, door), stride._replace(locks=door.crossings == 0)

    def walk(self, ways: Iterable[Way]) -> tuple[Stride, ...]:
        """The strides of a route on a copy of this board, as far as the star if it gets there."""
        maze, strides = self, []
        for way in ways:
            if maze.letter == self.star:
                break
            maze, stride = maze.moved(way)
            strides.append(stride)
        return tuple(strides)

    def routes(self, barred: Collection[tuple[Cell, Way]] = ()) -> dict[Cell, tuple[Way, ...]]:
        """A shortest route to each room within reach. Such a route crosses no door twice, so it can be walked."""
        found: dict[Cell, tuple[Way, ...]] = {self.letter: ()}
        edge = deque(found)
        while edge:
            room = edge.popleft()
            for way in Way:
                beyond = room.step(way.value, 2)
                if beyond not in found and (room, way) not in barred and not self.obstacle(room.step(way.value)):
                    found[beyond] = (*found[room], way)
                    edge.append(beyond)
        return found

    def route(self) -> tuple[Way, ...] | None:
        """A shortest route to the star. With none, the letter is trapped."""
        return self.routes().get(self.star)

    def has_two_routes(self) -> bool:
        """Whether two routes share no doorway. As with a flow, the second may undo steps of the first."""
        first = self.walk(self.route() or ())
        return self.star in self.routes({(stride.start, stride.way) for stride in first})

    def bottlenecks(self) -> list[Cell]:
        """The doorways that every route goes through."""
        crossed = [] if self.has_two_routes() else [stride.doorway for stride in self.walk(self.route() or ())]
        return [cell for cell in crossed if replace(self, walls=self.walls | {cell}).route() is None]

    def rooms_out_of_reach(self) -> list[Cell]:
        reached = self.routes()
        return [cell for cell in self.grid if part_at(cell) == "room" and cell not in reached]
