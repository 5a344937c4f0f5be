"""One match of the computer against itself. Every move goes through the referee, as in a real match."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from host.errors import as_refusal
from host.playtest.players import Player
from matches.examples import PLAYERS
from matches.record.entry_types import NewFields
from matches.replay.timeline import Timeline
from matches.store.match import opening_fields
from rules import catalogue, referee
from rules.game import AnyGame, Prompt
from rules.moves.listing import random_filling
from rules.referee import Act
from rules.script_id import ScriptId
from rules.scripts.position import ScriptPosition
from rules.scripts.reports import Asking
from rules.seats import DMO, EC, SEATS, Pair, Seat, View

MOST_TURNS = 1000
OPEN_ENDED_TURNS = 20
"""For a game that only the host can end."""
SCORE = "score"
EFFORT_OF_A_TURN, EFFORT_OF_A_JUDGED_TURN = 1 / 1000, 1 / 150


class Plan(NamedTuple):
    """All that decides how each match goes, besides its number."""

    game: str
    setup: Mapping[str, Any]
    seed: str
    effort: float = 0
    time_outs: float = 0
    """The share of turns that are missed."""

    def opening(self, number: int) -> NewFields:
        return opening_fields(self.game, PLAYERS, self.setup, f"{self.seed}/{number}")

    def start(self, number: int) -> AnyGame:
        game_class = catalogue.game_class(self.game)
        if isinstance(self.game, ScriptId) and issubclass(game_class, ScriptPosition) and game_class.script.is_open:
            return _start_without_draws(
                self.game.text, json.dumps(game_class.setup_model().checked(self.setup).plain())
            )
        return Timeline().after(self.opening(number)).game


@lru_cache(maxsize=1)
def _start_without_draws(script: str, setup: str) -> AnyGame:
    """A script that draws nothing starts the same way on every seed, so its matches share their first position."""
    return Timeline().after(opening_fields(ScriptId("script", script), PLAYERS, json.loads(setup))).game


@dataclass
class Played:
    """How one match went."""

    number: int
    acts: Sequence[Act] = ()
    is_finished: bool = False
    winner: Seat | None = None
    cause: str = ""
    """Why it ended, or why it could not."""
    line: int = 0
    """The script's line that ended it."""
    is_fault: bool = False
    turns: int = 0
    seconds: int | None = 0
    """If every step took all its time. None if one has no limit."""
    first: Seat | None = None
    """Who was the first to be awaited alone, after any opening choice. Nobody, if a race came before that."""
    last: Seat | None = None
    """Who made the last move, unless both did at once."""
    leaders: dict[str, Seat | None] = field(default_factory=dict)
    """For the score and each counter that both players have: who had more at the end."""
    lines: set[int] = field(default_factory=set)
    """The script's lines that it reached."""
    lines_after_time_outs: set[int] = field(default_factory=set)
    """Those that it reached in a step that somebody missed."""
    searched_moves: int = 0
    effort: float = 0
    host_answers: int = 0


def play_matches(plan: Plan, numbers: Sequence[int], player: Player | None = None) -> Iterator[Played]:
    """These matches share what the search remembers."""
    player = player or Player(plan.effort)
    for number in numbers:
        played, searched, spent = Played(number), player.searched_moves, player.effort_spent
        try:
            _Match(plan, player, played).play()
        except Exception as error:
            played.is_fault, played.cause = True, as_refusal(error).message
        played.searched_moves = player.searched_moves - searched
        played.effort += player.effort_spent - spent
        yield played


class _Match:
    def __init__(self, plan: Plan, player: Player, played: Played) -> None:
        self.plan, self.player, self.played = plan, player, played
        self.random = Random(f"players of {plan.seed}/{played.number}")
        self.acts: list[Act] = []
        self.still_to_move: set[Seat] = set()
        """Those of the step in play who have not moved in it."""
        self.was_missed = self.has_raced = False
        self.banks = Pair(0, 0)
        played.acts = self.acts

    def play(self) -> None:
        played, game = self.played, self.plan.start(self.played.number)
        self._note_lines(game)
        for _ in range(OPEN_ENDED_TURNS if game.host_judges else MOST_TURNS):
            if game.outcome or (act := self._next_act(game)) is None:
                break
            self.acts.append(act)
            played.effort += _effort_of_a_turn(game)
            game, events = referee.apply(game, act)
            self._note_lines(game)
            if act.seat and not any(event.continues for event in events if not event.acknowledges):
                self.still_to_move.discard(act.seat)
        if game.outcome:
            self._note_end(game)
        elif game.host_judges:
            played.cause = "only the host can end it"
        elif len(self.acts) == MOST_TURNS:
            played.cause = f"still going after {MOST_TURNS:,} turns"
        else:
            played.cause = "the player who was awaited had no move" if game.waiting() else "nobody was awaited"

    def _next_act(self, game: AnyGame) -> Act | None:
        if not (awaited := game.really_awaited()):
            return self._hosts_answer(game)
        if not awaited.keys() <= self.still_to_move or _is_new_question(game, awaited):
            self._begin_step(game, awaited)
        seat = self.random.choice(list(awaited)) if len(awaited) > 1 else next(iter(awaited))
        self.played.turns += 1
        if self.plan.time_outs and self.random.random() < self.plan.time_outs:
            self.was_missed = True
            return Act("timeout", seat)
        return self.player.act(game, seat, self.random)

    def _begin_step(self, game: AnyGame, awaited: Mapping[Seat, Prompt]) -> None:
        played, alone = self.played, next(iter(awaited)) if len(awaited) == 1 else None
        self.still_to_move, self.was_missed, played.last = set(awaited), False, alone
        question = _question(game)
        self.has_raced |= question is not None and question.kind == "race"
        if played.first is None and not self.has_raced and not (game.inner and not game.bout()):
            played.first = alone
        if played.seconds is None or any(prompt.seconds is None for prompt in awaited.values()):
            played.seconds = None
            return
        times = (p.prepare + (p.seconds or 0) - p.bank for p in awaited.values() if not p.same_clock)
        played.seconds += max(times, default=0)
        for seat, prompt in awaited.items():
            # A reserve is spent once in a match, not once a turn.
            played.seconds += max(0, prompt.bank - self.banks[seat])
            self.banks = self.banks.set(seat, max(prompt.bank, self.banks[seat]))

    def _hosts_answer(self, game: AnyGame) -> Act | None:
        if not (isinstance(game, ScriptPosition) and game.host_question()):
            return None
        answer = random_filling(game.pause.offer("").shape, self.random)
        self.played.host_answers += 1
        return Act("command", move=f"/answer {answer.build()}") if answer else None

    def _note_lines(self, game: AnyGame) -> None:
        if isinstance(game, ScriptPosition):
            self.played.lines.update(game.pause.lines_reached())
            if self.was_missed:
                self.played.lines_after_time_outs.update(game.pause.lines_reached())

    def _note_end(self, game: AnyGame) -> None:
        assert game.outcome
        played = self.played
        played.is_finished, played.winner, played.cause = True, game.outcome.winner, game.outcome.cause
        if isinstance(game, ScriptPosition) and game.pause.ending:
            # The room is not told the cause of a tie.
            played.line, played.cause = game.pause.line, game.pause.ending[1].rstrip(".") or played.cause
        played.leaders = {name: _leader(pair) for name, pair in _holdings(game).items()}


def _question(game: AnyGame) -> Asking | None:
    return game.question if isinstance(game, ScriptPosition) else None


def _effort_of_a_turn(game: AnyGame) -> float:
    question = _question(game)
    return EFFORT_OF_A_JUDGED_TURN if question and question.judges_each_move else EFFORT_OF_A_TURN


def _is_new_question(game: AnyGame, awaited: Mapping[Seat, Prompt]) -> bool:
    """After a race, the player who did not answer is still to move, but in a new step."""
    question = _question(game)
    return question is not None and len(awaited) == len(question.options)


def _holdings(game: AnyGame) -> dict[str, Pair[float]]:
    """The score, and every number of which each player has one."""
    numbers: Mapping[str, object]
    if isinstance(game, ScriptPosition):
        # This spares building the table.
        numbers = {f"{Seat(each.holder)} {each.name}": each.value for each in game.shown.values if each.holder}
        found = {}
    else:
        seen = game.observe(View.HOST)
        numbers, found = seen.counters, {SCORE: seen.scores} if seen.scores else {}
    for name in (key.removeprefix(f"{DMO} ") for key in numbers if key.startswith(f"{DMO} ")):
        dmo, ec = (numbers.get(f"{seat} {name}") for seat in SEATS)
        if isinstance(dmo, int | float) and isinstance(ec, int | float):
            found[name] = Pair(dmo, ec)
    return found


def _leader(pair: Pair[float]) -> Seat | None:
    return None if pair.dmo == pair.ec else DMO if pair.dmo > pair.ec else EC
