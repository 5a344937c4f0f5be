"""Random matches of a script, with time-outs, for `check` to look at."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from matches.examples import Example
from rules import referee
from rules.chance import Chance
from rules.events import Event
from rules.moves.listing import random_filling
from rules.referee import Act
from rules.script_id import ScriptId
from rules.scripts.game import ANSWER, ScriptGame, game_of
from rules.scripts.pauses import NoLegalMove
from rules.seats import Seat

MOST_LINES = 2000
DEMO_TRIES = 6
START_COST, COPY_COST = 12, 8
"""In steps."""
_RANDOM_WORDS = re.compile(r"some words \d+\Z")


class Finding(NamedTuple):
    """One fault, with the match that shows it if there is one."""

    kind: str
    line: int
    message: str
    seed: str = ""
    match: Sequence[str] = ()


class Budget:
    """It counts steps, so that a check comes out alike on any machine. The time only stops a very slow script."""

    def __init__(self, steps: int, seconds: float) -> None:
        self.steps, self._until = steps, time.monotonic() + seconds

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() > self._until

    @property
    def is_spent(self) -> bool:
        return self.steps <= 0 or self.is_out_of_time

    def pay_for_a_step_in(self, game: ScriptGame) -> None:
        if asking := game.pause.asking:
            self.steps -= 1 + COPY_COST * asking.judges_each_move + sum(map(len, asking.options.values())) // 400


@dataclass
class Trial:
    """A match so far. It has one more position than acts."""

    text: str
    setup: Mapping[str, Any]
    chance: Chance
    acts: list[Act] = field(default_factory=list)
    positions: list[tuple[ScriptGame, Sequence[Event]]] = field(default_factory=list)

    @property
    def game(self) -> ScriptGame:
        return self.positions[-1][0]

    def begin(self, budget: Budget) -> None:
        budget.steps -= START_COST
        kind = game_of(self.text)
        game = kind(setup=kind.setup_model().checked(self.setup), chance=self.chance).begin()  # type: ignore[arg-type]
        self._keep(game, game.opening_events())

    def play(self, act: Act, budget: Budget) -> None:
        """An act on which the script fails stays among the acts, since it shows the fault."""
        budget.pay_for_a_step_in(self.game)
        self.acts.append(act)
        self._keep(*referee.apply(self.game, act))

    def _keep(self, game: object, events: Sequence[Event]) -> None:
        assert isinstance(game, ScriptGame)
        self.positions.append((game, events))

    def lines(self) -> list[str]:
        return list(map(as_a_line, self.acts))


def demo_match(game_id: ScriptId) -> Example | None:
    """A random match that somebody wins, since a script comes with no whole one."""
    for number in range(DEMO_TRIES):
        trial, budget = Trial(game_id.text, {}, Chance(f"demo-{number}")), Budget(MOST_LINES, seconds=10)
        random = Random(number)
        trial.begin(budget)
        while not (trial.game.outcome or budget.is_spent) and (act := random_act(trial.game, random, number / 20)):
            trial.play(act, budget)
        if trial.game.outcome and trial.game.outcome.winner:
            return Example(game_id, trial.chance.seed, {}, trial.lines(), 0)
    return None


def as_a_line(act: Act) -> str:
    if act.seat is None:
        return act.move
    if act.kind == "timeout":
        return f"/timeout {act.seat.value}"
    return f"{act.seat.value}{'' if act.took is None else f' ({act.took}s)'}: {act.move}"


def random_act(game: ScriptGame, random: Random, time_outs: float, seat: Seat | None = None) -> Act | None:
    """None if no legal move was found, among more options than can be tried. `time_outs` is their share."""
    question = game.question
    if question is None:
        answer = random_filling(game.pause.offer("").shape, random)
        return Act("command", move=f"{ANSWER} {answer.build()}") if answer else None
    seat = seat or random.choice(game.slots.empty)
    can_be_missed = question.has_missed or question.kind == "race"
    if can_be_missed and random.random() < time_outs:
        return Act("timeout", seat)
    move = game.improvised(seat, random)
    if move is None:
        if game.lists_all_moves(seat):
            raise NoLegalMove(game.pause, seat.value)
        return Act("timeout", seat) if can_be_missed else None
    if not question.has_check and random.random() < 0.5:
        move = _with_the_scripts_own_words(game, move, random)
    free_time = game.clock.free_time(seat, game.setup.turn_seconds)
    return Act("move", seat, move, random.randint(0, min(free_time or 60, 60)) if question.is_timed else None)


def _with_the_scripts_own_words(game: ScriptGame, move: str, random: Random) -> str:
    """Random words would never be a quiz's right answer."""
    if not _RANDOM_WORDS.search(move):
        return move
    own = sorted(text for text in game.script.texts if text.isprintable() and 0 < len(text.split()) <= 3)
    return _RANDOM_WORDS.sub(lambda _: " ".join(random.choice(own).split()), move) if own else move
