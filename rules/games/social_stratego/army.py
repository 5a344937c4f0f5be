"""The pieces on the board, and how they may move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.cells import ORTHOGONAL, Cell
from rules.games.social_stratego.cast import BOMB, FLAG
from rules.games.social_stratego.terrain import Terrain
from rules.seats import Seat, View

REACH = (1, 2)


class Soldier(NamedTuple):
    owner: Seat
    name: str
    face_up: bool = False

    def name_for(self, view: View) -> str | None:
        """The one way by which a piece's name reaches a viewer."""
        return self.name if self.face_up or view.knows(self.owner) else None

    def __str__(self) -> str:
        return f"{self.owner}'s {self.name}"


@dataclass(frozen=True)
class March:
    start: Cell
    end: Cell

    def __str__(self) -> str:
        return f"{self.start} {self.end}"


@dataclass(frozen=True)
class Battlefield:
    """Of an enemy piece, nothing here asks more than where it stands."""

    terrain: Terrain
    cross_water: bool
    pieces: Mapping[Cell, Soldier]

    def own(self, seat: Seat) -> dict[Cell, str]:
        return {cell: piece.name for cell, piece in sorted(self.pieces.items()) if piece.owner is seat}

    def marches(self, seat: Seat) -> Iterator[March]:
        for start, name in self.own(seat).items():
            if name not in (BOMB, FLAG):
                near = (March(start, start.step(way, far)) for way in ORTHOGONAL for far in REACH)
                yield from (m for m in near if m.end in self.terrain.grid and not any(self._obstacles(seat, m)))

    def faults(self, seat: Seat, march: March) -> list[str]:
        if outside := self.terrain.grid.off_board((march.start, march.end)):
            return outside
        piece, faults = self.pieces.get(march.start), []
        if piece is None:
            faults.append(f"There is no piece on {march.start}.")
        elif piece.owner is not seat:
            faults.append(f"The piece on {march.start} is {piece.owner}'s.")
        elif piece.name in (BOMB, FLAG):
            faults.append(f"{march.start} holds your {piece.name}, which never moves.")
        return faults + list(self._obstacles(seat, march))

    def _obstacles(self, seat: Seat, march: March) -> Iterator[str]:
        start, end = march.start, march.end
        across, down = abs(end.col - start.col), abs(end.row - start.row)
        if start == end:
            yield f"A move must leave {start}."
            return
        if across and down:
            yield f"{start} to {end} is not a straight line along a row or a column."
        elif across + down not in REACH:
            yield f"{start} to {end} is {across + down} cells, and a move is one or two."
        elif across + down == 2:
            between = Cell((start.col + end.col) // 2, (start.row + end.row) // 2)
            if between in self.pieces:
                yield f"A move cannot pass over the piece on {between}."
            elif between in self.terrain.water and not self.cross_water:
                yield f"A move cannot pass over the water on {between}."
        if end in self.terrain.water:
            yield f"{end} is water."
        elif end in self.pieces and self.pieces[end].owner is seat:
            yield f"{end} holds a piece of your own."
