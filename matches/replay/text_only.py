"""What takes the place of a game that is not installed, so that its record can still be read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rules.game import Game, Prompt, Step
from rules.moves.shapes import MoveShape, Text
from rules.scene import Scene
from rules.seats import SEATS, Seat, View
from rules.setup import Setup


@dataclass(frozen=True, kw_only=True)
class TextOnly(Game[Setup, str]):
    """It accepts every line, which is enough to tell which lines stand. Their results are read from the entries."""

    def awaited(self) -> Mapping[Seat, Prompt]:
        return dict.fromkeys(SEATS, Prompt(""))

    def shape(self, seat: Seat) -> MoveShape:
        return Text()

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        return self, ()

    def award(self, seat: Seat, points: int) -> Step:
        return self, ()

    def forfeit(self, seat: Seat) -> Step:
        return self, ()

    def command(self, text: str) -> Step:
        return self, ()

    def scene(self, view: View) -> Scene:
        return Scene("")
