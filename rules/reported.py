"""A match that was hosted elsewhere. Its result is all that is known, so it begins at its end."""

from __future__ import annotations

from dataclasses import dataclass

from rules.game import AnyGame, Game, Prompt, Step
from rules.moves.shapes import (
    MoveShape,
    OneOf,
)
from rules.scene import Scene
from rules.seats import DMO, Pair, Seat, View
from rules.setup import Setup, option


class ReportedSetup(Setup):
    title: str = option("", "The game's name.")
    game: str = option("", "Its id, if dmhost has that game too.")
    winner: Seat = option(DMO, "dmo or ec.")
    dmo_score: int | float | None = option(None, "The DMO's score.", allow_inf_nan=False)
    ec_score: int | float | None = option(None, "The EC's score.", allow_inf_nan=False)


@dataclass(frozen=True, kw_only=True)
class Reported(Game[ReportedSetup, str]):
    page = """
        # Reported result
        This match was hosted without dmhost, and only its result was reported.
        ## Rules
        - [reported] The result is as it was reported. No move was seen or checked.
        - [result] The game was {title}, and the {winner} seat won it.
    """

    @classmethod
    def setup_model(cls) -> type[Setup]:
        """It has no turns, and so no `turn_seconds`."""
        return ReportedSetup

    def begin(self) -> AnyGame:
        return self.won_by(self.setup.winner, "as reported", "reported")

    def awaited(self) -> dict[Seat, Prompt]:
        return {}

    def shape(self, seat: Seat) -> MoveShape:
        return OneOf()

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        return self, []

    def scores(self, view: View) -> Pair[float] | None:
        dmo, ec = self.setup.dmo_score, self.setup.ec_score
        return None if dmo is None or ec is None else Pair(dmo, ec)

    def scene(self, view: View) -> Scene:
        return Scene("", title=self.setup.title, caption="Hosted without dmhost. Only the result was reported.")
