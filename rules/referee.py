"""Applies what a player or the host did to a position, under the rules common to all games."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

from rules import catalogue
from rules.events import Event, Illegal, OutOfTurn, Refusal
from rules.game import AnyGame, Outcome, Step
from rules.messages import outright
from rules.parts.wrapper import Wrapper
from rules.seats import Seat, View
from rules.wording import counted

ActKind = Literal["move", "timeout", "enforce", "award", "forfeit", "winner", "command", "say"]


class Act(NamedTuple):
    """An accepted line in canonical form: all that a replay needs."""

    kind: ActKind
    seat: Seat | None = None
    move: str = ""
    took: int | None = None
    reason: str = ""


def read(game: AnyGame, seat: Seat, text: str, took: int | None = None) -> Act:
    """A player's own words as an act. Live play applies that act just as a replay will."""
    require_in_play(game)
    with citing_bout(game):
        return _in_time(game, Act("move", seat, outright.read(game.in_play, seat, text), took))


@contextmanager
def citing_bout(game: AnyGame) -> Iterator[None]:
    """Give a refusal from a series' bout the full id of its rule, since the match is not of that game."""
    try:
        yield
    except Refusal as refusal:
        if refusal.rule and (bout := game.bout()):
            refusal.rule = catalogue.qualified(bout[0], refusal.rule)
        raise


def _in_time(game: AnyGame, act: Act) -> Act:
    """Refuse a late move. Only new lines are checked, so a late move in an older record still stands."""
    if act.took is None or act.seat is None:
        return act
    waiting = game.waiting()
    timed = act.seat if act.seat in waiting or not _replaces_a_sealed_move(game, act) else act.seat.other
    limit = waiting[timed].seconds if timed in waiting else None
    if limit is not None and act.took > limit and lateness_refuses(game, timed):
        message = f"This took {counted(act.took, 'second')}, and the limit is {limit}."
        if timed is act.seat:
            raise Refusal("late", f"{message} The host will rule on it.", "common.late")
        advice = "To let the replacement stand, enter it again without its time."
        raise Refusal("late", f"{message} The move that was sealed before it stands.", "common.late", advice)
    return act


def _replaces_a_sealed_move(game: AnyGame, act: Act) -> bool:
    return any(event.acknowledges for event in _step(game, act)[1])


def lateness_refuses(game: AnyGame, seat: Seat) -> bool:
    """Whether a time-out would cost this awaited player something, in a game with no price of its own on lateness."""
    if game.waiting()[seat].lateness_costs:
        return False
    after, events = _step(game, Act("timeout", seat))
    is_only_recorded = all(event.rule in ("timeout", "common.timeout") for event in events)
    return after != game and not (is_only_recorded and seat in after.waiting())


def apply(game: AnyGame, act: Act) -> Step:
    if act.kind == "say":
        return game, [Event(act.move, "common.host", to=act.seat.view if act.seat else View.PUBLIC, quiet=True)]
    if act.kind != "winner" or (game.outcome and game.outcome.winner):
        require_in_play(game)
    return _concluded(game, _step(game, act), act)


def require_in_play(game: AnyGame) -> None:
    if game.outcome and game.outcome.winner:
        raise OutOfTurn(f"The match is over: {game.outcome.winner} won.", "over")
    if game.outcome:
        raise OutOfTurn("Play has ended level, and the host has yet to name the winner.", "tie")


def require_awaited(game: AnyGame, seat: Seat, rule: str) -> None:
    require_in_play(game)
    if seat not in game.awaited():
        raise OutOfTurn(f"{seat} is not awaited.", rule)


def verdict(outcome: Outcome) -> str:
    if outcome.winner:
        return f"{outcome.winner} wins: {outcome.cause}."
    return f"Play has ended: {outcome.cause}. The host will name the winner."


def _step(game: AnyGame, act: Act) -> Step:
    """Take the act down to the game that it is for, and put what comes of it back in its place."""
    is_turn = act.kind in ("move", "timeout", "enforce")
    is_for_inner = act.kind in ("award", "command") or (act.kind != "winner" and game.bout())
    if isinstance(game, Wrapper) and game.inner and is_for_inner:
        with citing_bout(game):
            return game.around(*_step(game.inner, act), is_turn)
    if act.seat is None:
        return game.command(act.move)
    match act.kind:
        case "move":
            return game.play(act.seat, game.read(act.seat, act.move), act.took)
        case "timeout":
            require_awaited(game, act.seat, "timeout")
            return game.miss(act.seat)
        case "enforce":
            require_awaited(game, act.seat, "enforce")
            return game.enforce(act.seat, act.move, act.took)
        case "award":
            if not re.fullmatch("-?[0-9]{1,9}", act.move):
                raise Illegal("An award is a whole number of points.", "award")
            return game.award(act.seat, int(act.move))
        case "forfeit" if game.held_revisions:
            raise Illegal("No game has been named, so none can be forfeited. /winner ends the series.", "rulings")
        case "forfeit":
            return game.won_by(act.seat.other, f"{act.seat} forfeits", "forfeit"), []
        case "winner":
            return game.won_by(act.seat, "by the host's ruling", "winner"), []
    raise Illegal(f"A {act.kind} names no player.", "turn")


def _concluded(before: AnyGame, step: Step, act: Act) -> Step:
    game, events = step
    closing: Sequence[Event] = ()
    if game.outcome and game.outcome != before.outcome:
        closing = [Event(verdict(game.outcome), game.outcome.rule)]
    if act.reason:
        closing = [*closing, Event(f"Reason: {act.reason}", act.kind)]
    return game, (*events, *closing)
