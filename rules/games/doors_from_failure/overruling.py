"""The two boards, as the host has ruled them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rules.games.doors_from_failure.maze import LETTERS, LOCK, Door, Maze, part_at
from rules.observation import Piece
from rules.reach import Pieces, Reach, require
from rules.seats import Seat

WALL, STAR = "wall", "star"
Kinds = Mapping[str, int | None]


def reach_of(boards: Mapping[Seat, Maze], kinds: Kinds) -> Reach:
    fixed = {
        f"{LETTERS[seat]}:{cell}": Piece(None, WALL) for seat, maze in boards.items() for cell in sorted(maze.walls)
    }
    fixed |= {f"{LETTERS[seat]}:{maze.star}": Piece(None, STAR) for seat, maze in boards.items()}
    grids, doors = {LETTERS[seat]: maze.grid for seat, maze in boards.items()}, [*kinds, LOCK]
    return Reach(grids, [*doors, *LETTERS], [*doors, WALL, STAR], more_cells=fixed)


def overruled_maze(maze: Maze, owner: Seat, pieces: Pieces, kinds: Kinds) -> Maze:
    """A door that was there keeps the crossings that it has left."""
    letter = LETTERS[owner]
    # A host's own kind of door may be called wall or star, and then only a player can own one.
    own_doors = {cell for cell, piece in pieces.items() if piece.owner and piece.name in kinds}
    in_rooms = {
        cell: piece for cell, piece in pieces.items() if piece.name in (STAR, *LETTERS) and cell not in own_doors
    }
    for cell in pieces:
        needed = "room" if cell in in_rooms else "doorway"
        require(part_at(cell) == needed, f"{cell} is a {part_at(cell)}, and the {pieces[cell].name} needs a {needed}.")
    letters = [cell for cell, piece in in_rooms.items() if (piece.owner, piece.name) == (owner, letter)]
    stars = [cell for cell, piece in in_rooms.items() if piece.name == STAR]
    # The letter takes the star's place by reaching it.
    stars = stars or [cell for cell in letters if cell == maze.star]
    is_whole = len(letters) == len(stars) == 1 and {*letters, *stars} == set(in_rooms)
    require(is_whole, f"Board {letter} needs one star and {owner}'s one {letter}. To shift either, use /move.")
    walls = frozenset(cell for cell, piece in pieces.items() if piece.name == WALL and cell not in own_doors)
    doors = {
        cell: maze.doors[piece.came_from]
        if piece.came_from
        else Door(piece.name, piece.owner, kinds.get(piece.name, 0))
        for cell, piece in pieces.items()
        if cell not in in_rooms and cell not in walls
    }
    return replace(maze, walls=walls, star=stars[0], letter=letters[0], doors=doors)
