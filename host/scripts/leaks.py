"""The search for a leak through a question.

A twin is a match with one secret changed: a draw, a secret move, the host's answer or a secret setting. While both look
the same to a player, they must offer and refuse that player the same moves, with the same prompts and times.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from host.scripts.trials import Budget, Finding, Trial, as_a_line, random_act
from rules.events import Event, Refusal, heard
from rules.moves.listing import random_filling
from rules.scripts.faults import quoted_line
from rules.scripts.game import ScriptGame, SwappedChance
from rules.seats import SEATS, Pair, Seat, named
from rules.table.visible import VisibleTable

MOST_STEPS_COMPARED = 60
MOVES_JUDGED = 80
HINT = (
    "Build options, checks, prompts and times only from what that player may know. "
    "If they are meant to know it, say, tell or show it first."
)


class Twin(NamedTuple):
    trial: Trial
    difference: str
    """In words."""
    knows: Seat | None = None
    """The player whose own move it is."""
    since: int = 0
    """The position from which the two may differ."""


def leak_in(base: Trial, random: Random, budget: Budget) -> Finding | None:
    """Try one twin of this match."""
    for twin, at, alike in twin_steps(base, random, budget):
        ours, theirs = base.positions[at][0], twin.trial.game
        for seat in alike:
            if how := _difference(ours, theirs, seat, random, budget):
                line = ours.pause.line
                told = f"The question on line {line} leaks a secret. Two matches look the same to {seat}, yet {how}"
                parts = (told, f"They differ only in {twin.difference}.", quoted_line(base.text, line), HINT)
                message = named("\n".join(parts), Pair("dmo", "ec"))
                return Finding("leak", line, message, base.chance.seed, base.lines()[:at])
    return None


def twin_steps(base: Trial, random: Random, budget: Budget) -> Iterator[tuple[Twin, int, list[Seat]]]:
    """A random twin at each of its positions, with the players to whom the two matches still look the same."""
    makers = list(_twin_makers(base, random, budget))
    budget.steps -= 1
    try:
        twin = random.choice(random.choice(makers))() if makers else None
        alike = [seat for seat in SEATS if twin and seat is not twin.knows]
        while twin and (at := len(twin.trial.acts)) < min(len(base.positions), twin.since + MOST_STEPS_COMPARED):
            alike = [s for s in alike if _look(base.positions[at], s) == _look(twin.trial.positions[at], s)]
            if alike:
                yield twin, at, alike
            if not alike or at >= len(base.acts) or budget.is_out_of_time:
                return
            knows = _play_along(twin.trial, base, random, budget)
            alike = [seat for seat in alike if seat is not knows]
    except Refusal:
        # The twin has gone another way. Faults are looked for in matches that could really happen.
        return


def _play_along(twin: Trial, base: Trial, random: Random, budget: Budget) -> Seat | None:
    """Play the base's next act; or if a secret one is not legal here, another. Answers with who then knows more."""
    at = len(twin.acts)
    act = base.acts[at]
    try:
        twin.play(act, budget)
    except Refusal:
        twin.acts.pop()
        other = random_act(twin.game, random, 0, act.seat) if _is_secret(base, at) and not twin.game.outcome else None
        if other is None:
            raise
        twin.play(other._replace(took=act.took), budget)
        return act.seat
    return None


def _twin_makers(base: Trial, random: Random, budget: Budget) -> Iterator[Sequence[Callable[[], Twin | None]]]:
    """For each kind of secret that the match has, a way to change each one."""
    first_at = {game.pause: at for at, (game, _) in reversed(list(enumerate(base.positions)))}
    draws = sorted(at for pause, at in first_at.items() for each, _ in pause.happened if each.kind == "draw")
    if drawn := [partial(_with_other_draw, base, n, at, random, budget) for n, at in enumerate(draws, 1)]:
        yield drawn
    played = range(len(base.positions) - 1)
    if moves := [partial(_with_other_act, base, at, random, budget) for at in played if _is_secret(base, at)]:
        yield moves
    if keys := sorted(base.game.setup.secret_keys()):
        yield [partial(_with_other_setting, base, key, random, budget) for key in keys]


def _is_secret(base: Trial, at: int) -> bool:
    asking = base.positions[at][0].pause.asking
    return asking is not None and (asking.kind == "ask_host" or asking.secrecy != "never")


def _with_other_draw(base: Trial, number: int, at: int, random: Random, budget: Budget) -> Twin:
    # Cards are dealt from one end or the other, so that is where a change is likeliest to matter.
    near_an_end = random.random() ** 3
    places = random.choice((near_an_end, 0.999999 - near_an_end)), random.random()
    trial = Trial(base.text, base.setup, SwappedChance(base.chance.seed, ((number, places),)))
    trial.begin(budget)
    for act in base.acts[:at]:
        trial.play(act, budget)
    return Twin(trial, f"the draw on line {base.game.pause.draws_so_far()[number - 1].line}", since=at)


def _with_other_act(base: Trial, at: int, random: Random, budget: Budget) -> Twin | None:
    act, trial = base.acts[at], replace(base, acts=base.acts[:at], positions=base.positions[: at + 1])
    other = random_act(trial.game, random, 0, act.seat)
    if other is None or other.move == act.move or other.kind != act.kind:
        return None
    trial.play(other := other._replace(took=act.took), budget)
    return Twin(trial, f"“{as_a_line(other)}” in place of “{as_a_line(act)}”", act.seat, at)


def _with_other_setting(base: Trial, key: str, random: Random, budget: Budget) -> Twin:
    value = _changed(base.game.setup.plain()[key], random)
    trial = Trial(base.text, {**base.setup, key: value}, base.chance)
    trial.begin(budget)
    return Twin(trial, f"the secret setting {key}")


def _changed(value: Any, random: Random) -> Any:
    """Another value of the same kind and size."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + random.choice((-1, 1, 2, 3))
    if isinstance(value, dict):
        return dict(zip(value, _changed(list(value.values()), random), strict=True))
    if isinstance(value, list) and value:
        at = random.randrange(len(value))
        return random.choice((value[::-1], [*value[:at], _changed(value[at], random), *value[at + 1 :]]))
    if isinstance(value, str) and value:
        at = random.randrange(len(value))
        others = "123456" if value[at].isdigit() else "ABCDEF" if value[at].isupper() else "aeinst"
        return value[:at] + random.choice(others) + value[at + 1 :]
    return value


def _look(position: tuple[ScriptGame, Sequence[Event]], seat: Seat) -> tuple[object, ...]:
    """All that the player is told and shown. Who is asked is part of it, and what they are asked is not."""
    game, events = position
    told = heard(events, seat.view)
    tables = (each.own_table() for each in (*(board for event in told for board in event.boards), game))
    seen = [VisibleTable.of(table, seat.view) for table in tables if table]
    return [(event.text, event.picture_file) for event in told], seen, game.label, list(game.waiting()), game.outcome


def _difference(ours: ScriptGame, theirs: ScriptGame, seat: Seat, random: Random, budget: Budget) -> str:
    """How the two treat the player differently, if they do."""
    for asked, prompt in ours.waiting().items():
        other = theirs.waiting()[asked]
        if prompt.text != other.text:
            return f"in one {asked} is to “{prompt.text}”, and in the other to “{other.text}”."
        if prompt.seconds != other.seconds:
            return f"in one {asked} has {prompt.seconds} seconds, and in the other {other.seconds}."
    if not (ours.question and theirs.question):
        return ""
    offers = [game.question and game.question.options.get(seat.value) for game in (ours, theirs)]
    if not all(offers):
        return "only one of them takes a move from that player." if any(offers) else ""
    if offers[0] != offers[1] and (move := _offered_by_only_one(ours, theirs, seat, random)):
        return f"only one of them offers “{move}”."
    if not (ours.question.has_check or theirs.question.has_check):
        return ""
    budget.pay_for_a_step_in(ours)
    budget.pay_for_a_step_in(theirs)
    shape = ours.pause.offer(seat.value).shape
    moves = list({filled.build(): None for _ in range(MOVES_JUDGED) if (filled := random_filling(shape, random))})
    verdicts = [[each.refusal for each in game.pause.judged(seat, [m.value for m in moves])] for game in (ours, theirs)]
    for move, one, other_verdict in zip(moves, *verdicts, strict=True):
        if one != other_verdict:
            return f"only one of them refuses “{move}” with “{one or other_verdict}”"
    return ""


def _offered_by_only_one(ours: ScriptGame, theirs: ScriptGame, seat: Seat, random: Random) -> str:
    offers = [game.pause.offer(seat.value) for game in (ours, theirs)]
    for one, other in (offers, offers[::-1]):
        if move := next((move for move in one.sample(random) if not other.values_of(move)), None):
            return move
    return ""
