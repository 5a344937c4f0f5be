"""The board and the doors that a host may choose. Each key is checked apart, so that all faults show at once."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, Self

from pydantic import ValidationInfo, field_validator

from rules.cells import LARGEST_SIDE, Cell, Grid
from rules.chance import Chance
from rules.games.doors_from_failure.board_editor import BOARD_EDITOR, SIZE, USUAL_SIZE
from rules.games.doors_from_failure.maze import LOCK, Maze, Way, doorways, part_at
from rules.games.doors_from_failure.notation import BOARD_WORDS, CHALLENGE
from rules.moves.spelling import SMALL_WORDS
from rules.moves.tokens import as_cell, folded
from rules.setup import Setup, option
from rules.wording import listed

DOORWAYS_PER_WALL = 6
LARGEST_CLEAR_SIDE = 17
MOST_KINDS = 8
MOST_CROSSINGS = 99
LONGEST_NAME = 16
MOST_LISTED = 12

_NAME = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*")
_TAKEN = SMALL_WORDS | {CHALLENGE, *BOARD_WORDS, *map(str, Way)}
_WHERE = {
    "room": "a room has an odd column and an odd row, as A1 and C3 have",
    "doorway": "a doorway lies between two rooms, as B1 and A2 do",
}


class DoorsSetup(Setup):
    size: str = option(USUAL_SIZE, "Columns by rows, counting rooms and doorways alike: odd numbers from 3 to 25.")
    start: str | None = option(None, "The room where both letters start. By default, the bottom left.")
    star: str | None = option(None, "The room with the star. By default, the top right.", validate_default=True)
    walls: list[str] | None = option(
        None,
        "The doorways that are walls on both boards, such as [B1, C4], or [] for none. By default, a seeded few.",
        editor=BOARD_EDITOR,
    )
    doors: dict[str, int | Literal["unlimited"]] = option(
        {"open": "unlimited", "pass": 1, "lock": 0},
        "Each door's name, and how many crossings it allows before it locks. This replaces the default whole.",
    )
    challenge: Literal["routes", "search"] = option(
        "routes", "routes: the players show their routes, as published. search: the tool settles a challenge at once."
    )

    @property
    def kinds(self) -> dict[str, int | None]:
        """Each door's crossings, from the most open to the most shut."""
        crossings = {kind: None if allowed == "unlimited" else allowed for kind, allowed in self.doors.items()}
        return dict(sorted(crossings.items(), key=lambda item: (item[1] is not None, -(item[1] or 0), item[0])))

    def maze(self) -> Maze:
        return _maze(self.size, self.start, self.star, self.walls or [])

    @classmethod
    def page_facts(cls, public: Mapping[str, Any]) -> Mapping[str, Any]:
        sentences = (f"The “{name}” door {_crossing(count)}." for name, count in public["doors"].items())
        return {"doors": " ".join(sentences), "routes": public["challenge"] == "routes"}

    def resolved(self, chance: Chance) -> Self:
        maze = self.maze()
        walls = _seeded_walls(maze, chance) if self.walls is None else self.walls
        return self.model_copy(update={"start": str(maze.letter), "star": str(maze.star), "walls": walls})

    def doubts(self) -> list[str]:
        return [*self._board_doubts(), *self._door_doubts()]

    def _board_doubts(self) -> Iterator[str]:
        maze = self.maze()
        if max(maze.grid.width, maze.grid.height) > LARGEST_CLEAR_SIDE:
            yield "size: two boards this large are hard to read in a chat preview."
        if repeated := [wall for wall, times in Counter(self.walls or []).items() if times > 1]:
            yield f"walls: {_some(repeated)} given more than once. Was another doorway meant?"
        if narrow := maze.bottlenecks():
            yield f"walls: every route goes through {_some(narrow)}, so one locked door can trap a player."
        if shut := maze.rooms_out_of_reach():
            yield f"walls: no letter can ever reach {_some(shut)}."
        if len(maze.route() or ()) == 1:
            yield "star: it is one move from the start, so the first mover can win in round 1."

    def _door_doubts(self) -> Iterator[str]:
        kinds = self.kinds
        if len(kinds) == 1:
            yield "doors: with one kind, a player can place only on every other placing turn."
        if 0 not in kinds.values():
            yield "doors: none is locked when placed, so no placement can stop a move and no challenge should hold."
        if kinds.get(LOCK, 0) != 0:
            yield "doors: lock can be crossed, yet a used-up door is also called lock."
        for crossings in dict.fromkeys(kinds.values()):
            if len(alike := [kind for kind in kinds if kinds[kind] == crossings]) > 1:
                yield f"doors: {listed(alike)} act and look alike, so a player can place such a door on every turn."

    @field_validator("size", mode="before")
    @classmethod
    def _odd_sides(cls, size: Any) -> str:
        found = SIZE.fullmatch(size.strip().lower()) if isinstance(size, str) else None
        if not found or any(int(side) not in range(3, LARGEST_SIDE, 2) for side in found.groups()):
            raise ValueError(f"it must be columns by rows, both odd and from 3 to 25, such as 7x9, not {_shown(size)}")
        return f"{int(found[1])}x{int(found[2])}"

    @field_validator("start", "star", mode="before")
    @classmethod
    def _a_room(cls, given: Any, info: ValidationInfo) -> str | None:
        if given is not None and (fault := _misplaced(given, "room", info.data.get("size"))):
            raise ValueError(fault)
        room = None if given is None else str(_cell(given))
        if info.field_name == "star" and {"size", "start"} <= set(info.data):
            maze = _maze(info.data["size"], info.data["start"], room, [])
            if maze.letter == maze.star:
                raise ValueError(f"the letters start on the star, in {maze.star}. Move the start or the star")
        return room

    @field_validator("walls", mode="before")
    @classmethod
    def _walls_leave_a_route(cls, given: Any, info: ValidationInfo) -> list[str]:
        if isinstance(given, str):
            given = [] if given.strip().lower() == "none" else re.findall(r"[^\s,;]+", given)
        if not isinstance(given, list) or len(given) > LARGEST_SIDE**2:
            raise ValueError("it must be a list of the board's doorways, such as [B1, C4]")
        checked = [(wall, _misplaced(wall, "doorway", info.data.get("size"))) for wall in given]
        walls = [str(_cell(wall)) for wall, fault in checked if not fault]
        faults = list(dict.fromkeys(fault for _, fault in checked if fault))
        if {"size", "start", "star"} <= set(info.data):
            maze = _maze(info.data["size"], info.data["start"], info.data["star"], walls)
            if maze.route() is None:
                faults.append(f"they leave no route from {maze.letter} to the star in {maze.star}")
        if faults:
            raise ValueError("; ".join(faults))
        return walls

    @field_validator("doors", mode="before")
    @classmethod
    def _named_crossings(cls, given: Any) -> dict[str, Any]:
        if not isinstance(given, Mapping) or not 1 <= len(given) <= MOST_KINDS:
            raise ValueError(f"it must give 1 to {MOST_KINDS} doors their crossings, as in {{pass: 1, lock: 0}}")
        doors, faults, keys = {}, [], set()
        for typed, allowed in given.items():
            name = " ".join(typed.lower().split()) if isinstance(typed, str) else ""
            key = re.sub("[ -]", "", folded(name))
            if not _can_name_a_door(name):
                rule = f"use up to {LONGEST_NAME} letters, and no word that a move uses"
                faults.append(f"{_shown(typed)} cannot name a door: {rule}")
            elif key in keys:
                faults.append(f"{name} is given twice")
            keys.add(key)
            word = str(allowed).strip().lower() if isinstance(allowed, str | int) else ""
            if word != "unlimited" and not re.fullmatch("[0-9]{1,2}", word):
                rule = f"unlimited or 0 to {MOST_CROSSINGS} crossings"
                faults.append(f"{_shown(typed)} must allow {rule}, not {_shown(allowed)}")
            else:
                doors[name] = word if word == "unlimited" else int(word)
        if faults:
            raise ValueError("; ".join(faults))
        return doors


def _crossing(count: int | str) -> str:
    if count == "unlimited":
        return "can always be crossed"
    if not count:
        return "cannot be crossed"
    return f"can be crossed {'once' if count == 1 else f'{count} times'}, from either side, and then locks"


def _grid(size: str) -> Grid:
    return Grid(*map(int, size.split("x")))


def _maze(size: str, start: str | None, star: str | None, walls: list[str]) -> Maze:
    grid = _grid(size)
    return Maze(
        grid,
        frozenset(map(Cell.named, walls)),
        star=Cell.named(star) if star else Cell(grid.width - 1, 0),
        letter=Cell.named(start) if start else Cell(0, grid.height - 1),
    )


def _seeded_walls(maze: Maze, chance: Chance) -> list[str]:
    candidates = chance.shuffle(doorways(maze.grid), "doors-from-failure/walls")
    for cell in candidates:
        if len(maze.walls) == len(candidates) // DOORWAYS_PER_WALL:
            break
        walled = replace(maze, walls=maze.walls | {cell})
        if walled.has_two_routes() and not walled.rooms_out_of_reach():
            maze = walled
    return [str(cell) for cell in sorted(maze.walls)]


def _cell(given: Any) -> Cell | None:
    return as_cell(given.strip().lower()) if isinstance(given, str) else None


def _misplaced(given: Any, wanted: str, size: str | None) -> str:
    """Why this is no room, or no doorway. Without a size, which may be faulty too, the rest is still checked."""
    cell = _cell(given)
    if cell is None:
        return f"{_shown(given)} is no cell, which is a letter and a number"
    if size and (outside := _grid(size).off_board([cell])):
        return outside[0].removesuffix(".")
    return "" if part_at(cell) == wanted else f"{cell} is a {part_at(cell)}, but {_WHERE[wanted]}"


def _can_name_a_door(name: str) -> bool:
    return len(name) <= LONGEST_NAME and bool(_NAME.fullmatch(name)) and name not in _TAKEN


def _shown(given: Any) -> str:
    return f"“{str(given)[:30]}”" if isinstance(given, str | int | float) else "nothing" if given is None else "a list"


def _some(cells: list[str] | list[Cell]) -> str:
    more = len(cells) - MOST_LISTED
    return listed([*cells[:MOST_LISTED], *([f"{more} more"] if more > 0 else [])])
