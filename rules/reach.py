"""What the host can overrule in a position, and what a game is handed once they have."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.cells import Cell, Grid
from rules.events import Illegal
from rules.observation import Piece
from rules.seats import Pair, Seat

OVERRULE = "common.overrule"
PLAIN = ""
"""The name of a piece that has none, such as a stone."""


@dataclass(frozen=True)
class Reach:
    """What a game adds to its observation, so that the host's commands can be read."""

    board: Grid | Mapping[str, Grid] | None = None
    """Several boards go by name, and their cells are then observed as "X:B1"."""
    pieces: Sequence[str] = (PLAIN,)
    """The names that a player's piece may have."""
    neutral: Sequence[str] = ()
    """The names that a piece of nobody's may have."""
    cards: Sequence[str] = ()
    also: Mapping[str, str] = field(default_factory=dict)
    """Other spellings, each with the name that it stands for."""
    are_face_down: bool = False
    """Whether a new piece is known only to its owner."""
    more_cells: Mapping[str, Piece] = field(default_factory=dict)
    """What can be changed and is left out of the observation, such as walls."""
    more_piles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Likewise, keyed as counters are. Only the host is told their cards, unless they are `open_piles`."""
    open_piles: bool = False
    """Whether the players know which cards are in `more_piles`, though not in what order."""


class PlacedPiece(NamedTuple):
    owner: Seat | None
    name: str
    is_face_down: bool
    came_from: Cell | None
    """Where it stood before the ruling, or None if the host has put it."""
    put: int
    """Which of the line's commands put it, from 1; or 0."""

    @property
    def player(self) -> Seat:
        """Its owner, if its name is not among the `neutral` ones."""
        assert self.owner
        return self.owner


Pieces = Mapping[Cell, PlacedPiece]


@dataclass(frozen=True)
class Overruled:
    """The host's observation after a whole line of commands."""

    boards: Mapping[str, Pieces] = field(default_factory=dict)
    """The pieces that were there come first, in their old order."""
    counters: Mapping[str, int] = field(default_factory=dict)
    piles: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The hands are among them."""
    turn: Seat | None = None
    """Set only if the host has said who is awaited."""
    touches_board: bool = False

    @property
    def pieces(self) -> Pieces:
        return self.boards.get("", {})

    def counts(self, name: str) -> Pair[int]:
        return Pair.of(lambda seat: self.counters[f"{seat} {name}"])

    def cards(self, name: str = "hand") -> Pair[tuple[str, ...]]:
        return Pair.of(lambda seat: self.piles.get(f"{seat} {name}", ()))

    def groups(self, group_of: Callable[[Cell], Hashable]) -> list[tuple[PlacedPiece, list[Cell]]]:
        """Pieces of several cells: those that `group_of` tells apart by their old cells, and one for each /put."""
        found: dict[Hashable, tuple[PlacedPiece, list[Cell]]] = {}
        for cell, piece in self.pieces.items():
            key = piece.put, piece.came_from and group_of(piece.came_from)
            found.setdefault(key, (piece, []))[1].append(cell)
        return list(found.values())


def for_each(name: str, values: Pair[int] | Pair[bool]) -> dict[str, int]:
    """One counter for each player, keyed as `Game.counters` has them."""
    return {f"{seat} {name}": int(values[seat]) for seat in Seat}


def require(condition: object, otherwise: str) -> None:
    """Refuse a ruling that leaves a position that the game cannot hold."""
    if not condition:
        raise Illegal(otherwise, OVERRULE)
