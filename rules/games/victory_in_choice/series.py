"""The rules of the series. Once a game is named, every line goes to that game until it has ended."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import catalogue
from rules.events import Event, Illegal
from rules.game import AnyGame, Prompt, Step
from rules.games.victory_in_choice import menu, picture
from rules.games.victory_in_choice.bout import Bout
from rules.games.victory_in_choice.setup import SeriesSetup
from rules.moves.shapes import (
    MoveShape,
)
from rules.parts.wrapper import Wrapper
from rules.reach import Overruled, Reach
from rules.scene import Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.wording import duration

READING_SECONDS = 15 * 60
NAMING_SECONDS = 2 * 60
PREPARING_SECONDS = 5 * 60


@dataclass(frozen=True, kw_only=True)
class VictoryInChoice(Wrapper[SeriesSetup]):
    """`turn` is the Challenger and `points` are bouts won. A move is a game's id, or else the bout's own."""

    latest_revision = len(menu.REVISIONS[menu.GAMES[0]])
    held_revisions = menu.REVISIONS
    has_points = True
    draws_scores = False
    scores_are = "Games won"

    finished: tuple[Bout, ...] = ()
    playing: Bout | None = None
    prepare: int = READING_SECONDS
    """The time to read or prepare that comes before this step. It is given only once."""

    @property
    def _remaining(self) -> list[str]:
        return [game_id for game_id in menu.GAMES if all(bout.id != game_id for bout in self.finished)]

    @property
    def inner(self) -> AnyGame | None:
        return self.playing.game if self.playing else None

    def bout(self) -> tuple[str, AnyGame] | None:
        return (self.playing.id, self.playing.game) if self.playing and not self.outcome else None

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.playing:
            awaited = self.playing.game.awaited()
        else:
            awaited = {self.turn: Prompt("name a game", menu.title(self._remaining[0]), NAMING_SECONDS)}
        return {seat: replace(prompt, prepare=self.prepare or prompt.prepare) for seat, prompt in awaited.items()}

    def shape(self, seat: Seat) -> MoveShape:
        self.require_turn(seat)
        return menu.shape(self._remaining)

    def play(self, seat: Seat, move: Any, took: int | None) -> Step:
        if move not in self._remaining:
            raise Illegal(f"{menu.title(move)} has been played. Name {menu.offered(self._remaining)}.", "menu")
        bout = self._begun(move)
        events = [
            Event(f"{seat} names {bout.title} as game {len(self.finished) + 1}.", "challenger"),
            Event(catalogue.page(move).summary, "menu", quiet=True),
        ]
        if board_for := bout.game.awaited()[seat].board_for:
            told = f"The board will be posted when {duration(board_for)} of preparation remain."
            events.append(Event(told, "clocks", quiet=True, reveals=f"the board of {bout.title}"))
        return replace(self, playing=bout, prepare=PREPARING_SECONDS), events

    def _begun(self, game_id: str) -> Bout:
        return Bout.begun(game_id, self.turn, self.setup, self.chance, self.revision)

    def around(self, inner: AnyGame, events: Sequence[Event], is_turn: bool) -> Step:
        assert self.playing
        if is_turn and self.prepare:
            return replace(self, prepare=0).around(inner, events, is_turn)
        bout, events = self.playing.become(inner, events)
        if bout.game is self.playing.game:
            # The clock runs on while the position is the same one, as lateness in Maths Matters needs.
            return self, events
        if not (winner := bout.winner):
            return replace(self, playing=bout), events
        won, finished = self.points.add(winner, 1), (*self.finished, bout)
        series = replace(self, playing=None, finished=finished, points=won, turn=winner.other, prepare=0)
        if won[winner] == self.setup.bouts_to_win:
            return series.won_by(winner, f"the series ends {won[winner]} to {won[winner.other]}", "series"), events
        told = f"{winner.other} is the Challenger. Still to be played: {menu.offered(series._remaining, 'and')}."
        return series, [*events, Event(told, "challenger", quiet=True)]

    # The referee asks these of the series only between its games.

    def miss(self, seat: Seat) -> Step:
        return replace(self, prepare=0) if self.prepare else self, super().miss(seat)[1]

    def award(self, seat: Seat, points: int) -> Step:
        raise Illegal("Points go to the game being played, and none has been named yet.", "rulings")

    def overrulable(self) -> Reach:
        return Reach()

    def overruled(self, changed: Overruled) -> Step:
        return replace(self, turn=changed.turn or self.turn), []

    def scores(self, view: View) -> Pair[int]:
        return self.points

    def scene(self, view: View) -> Scene:
        standing = picture.Standing(self.points, self.setup.bouts_to_win, self.turn, self.outcome)
        if self.playing:
            return picture.in_play(self.playing, len(self.finished) + 1, standing, view)
        if self.finished:
            return picture.after_bouts(self.finished, self._remaining, standing, view)
        return picture.first_menu(standing)

    def sheets(self, view: View) -> Sequence[Sheet]:
        return [sheet for game_id in menu.GAMES for sheet in picture.sheets(self._begun(game_id), view)]
