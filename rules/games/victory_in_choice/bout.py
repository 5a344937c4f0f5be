"""One game of a series. Whatever it says leaves with the full ids of its rules, since the match is not of that game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import catalogue
from rules.chance import Chance
from rules.events import Event
from rules.game import AnyGame
from rules.games.victory_in_choice.menu import REVISIONS, title
from rules.games.victory_in_choice.setup import SeriesSetup
from rules.seats import Seat


@dataclass(frozen=True)
class Bout:
    id: str
    challenger: Seat
    game: AnyGame

    @staticmethod
    def begun(game_id: str, challenger: Seat, setup: SeriesSetup, chance: Chance, series_revision: int) -> Bout:
        """Every game labels its draws with its own id, so they can all share the series' chance."""
        revision = REVISIONS[game_id][series_revision - 1]
        bare = catalogue.game_class(game_id)(
            setup=setup.for_bout(game_id, challenger), chance=chance, revision=revision
        )
        return Bout(game_id, challenger, bare.begin())

    @property
    def title(self) -> str:
        return title(self.id)

    @property
    def winner(self) -> Seat | None:
        """None while it is being played. The Challenger loses a level game."""
        outcome = self.game.outcome
        return (outcome.winner or self.challenger.other) if outcome else None

    @property
    def verdict(self) -> str:
        return f"{self.winner} wins {self.title}: {self.game.outcome.cause}." if self.game.outcome else ""

    def become(self, game: AnyGame, events: Sequence[Event]) -> tuple[Bout, Sequence[Event]]:
        bout = replace(self, game=game)
        if game.outcome:
            events = [*events, Event(bout.verdict, game.outcome.rule)]
        return bout, [replace(event, rule=catalogue.qualified(self.id, event.rule)) for event in events]
