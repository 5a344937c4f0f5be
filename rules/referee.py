"""Applies what a player or the host did to a position, under the rules common to all games."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

from rules import catalogue
from rules.events import PAST_THE_DEADLINE, Event, Illegal, OutOfTurn, Refusal
from rules.game import AnyGame, Outcome, Step
from rules.moves import exact, strict
from rules.overruling import ruling
from rules.parts.wrapper import Wrapper
from rules.reach import OVERRULE
from rules.seats import Pair, Seat, View
from rules.setup import TURN_SECONDS, announcement
from rules.timing import LONG_TURN, Timing, Took, taken_in_words
from rules.wording import counted, duration

ActKind = Literal["move", "timeout", "enforce", "award", "forfeit", "winner", "command", "overrule", "limit", "say"]

WARNING = "common.warning"
LIMIT = "common.limit"
NO_WARNINGS = Pair(0, 0)


class Act(NamedTuple):
    """An accepted line in canonical form: all that a replay needs."""

    kind: ActKind
    seat: Seat | None = None
    move: str = ""
    took: int | None = None
    reason: str = ""
    allowed: int | None = None
    is_warning: bool = False


class NeedsTime(Refusal):
    """A legal move that cannot be entered as it is. The player is not at fault, so it is not logged against them."""

    def __init__(self, seat: Seat, move: str) -> None:
        line = f"{seat} (12s): {move}"
        super().__init__("usage", f"The game counts this move's time. Give the seconds that it took, as in: {line}")


def read(
    game: AnyGame, seat: Seat, text: str, names: exact.ChatNames = exact.NO_NAMES, is_confirmed: bool = False
) -> Act:
    """A player's own words as an act. Live play applies that act just as a replay will."""
    require_in_play(game)
    with citing_bout(game):
        return Act("move", seat, str(exact.read(game.in_play.shape(seat), text, seat, names, is_confirmed)))


def read_timed(game: AnyGame, seat: Seat, text: str, timing: Timing, names: exact.ChatNames, is_confirmed: bool) -> Act:
    """A new message with its time. One that is no move stands as it was sent, if its lateness has ended the game."""
    try:
        move = read(game, seat, text, names, is_confirmed)
    except Refusal as refusal:
        if refusal.kind == "out-of-turn":
            raise
        game.in_play.play_unread(seat, refusal, Took.of(timing.took, timing.allowed))
        move = Act("move", seat, text)
    return timed(game, move, timing)


@contextmanager
def citing_bout(game: AnyGame) -> Iterator[None]:
    """Give a refusal from a series' bout the full id of its rule, since the match is not of that game."""
    try:
        yield
    except Refusal as refusal:
        if refusal.rule and (bout := game.bout()):
            refusal.rule = catalogue.qualified(bout[0], refusal.rule)
        raise


def timed(game: AnyGame, move: Act, timing: Timing) -> Act:
    """A new move with its time. If it is late, it is refused, or a warning, or left for the game to price.

    Only new lines come this way, so a late move in an older record stands as it did.
    """
    move, seat = move._replace(took=timing.took, allowed=timing.allowed), move.seat
    if seat and timing.took is None and any(prompt.needs_time for prompt in game.waiting().values()):
        _step(game, move)
        raise NeedsTime(seat, move.move)
    if seat is None or not timing.is_late:
        return move
    waiting, limit = game.really_awaited(), (timing.allowed or 0) + timing.bank
    shown_limit = limit if limit < LONG_TURN else duration(limit)
    message = f"This took {taken_in_words(timing.took or 0, limit)}, and the limit is {shown_limit}."
    if seat not in waiting:
        replaces_a_sealed_move = any(event.acknowledges for event in _step(game, move)[1])
        if replaces_a_sealed_move and lateness_refuses(game, seat.other):
            advice = "To let the replacement stand, enter it again without its time."
            raise Refusal("late", f"{message} The move that was sealed before it stands.", PAST_THE_DEADLINE, advice)
        return move
    if lateness_refuses(game, seat):
        raise Refusal("late", f"{message} The host will rule on it.", PAST_THE_DEADLINE)
    # A turn that goes on after this, as after a claim, gets its one warning when it ends.
    goes_on = any(event.continues for event in _step(game, move)[1])
    return move._replace(is_warning=not (waiting[seat].lateness_costs or goes_on))


def with_warning(game: AnyGame, act: Act) -> Act:
    """A new time-out or enforcement, as a warning if the game gives it no consequence."""
    return act._replace(is_warning=_has_no_consequence(game, act, _step(game, act)))


def lateness_refuses(game: AnyGame, seat: Seat) -> bool:
    """Whether a time-out would cost this player something, in a game with no price of its own on lateness."""
    prompt, time_out = game.really_awaited().get(seat), Act("timeout", seat)
    if prompt is None or prompt.lateness_costs:
        return False
    try:
        return not _has_no_consequence(game, time_out, _step(game, time_out))
    except Refusal as refusal:
        # A script that would fail on a time-out does make something of it.
        if refusal.kind != "fault":
            raise
        return True


def _has_no_consequence(game: AnyGame, act: Act, step: Step) -> bool:
    after, events = step
    is_only_recorded = all(event.rule.removeprefix("common.") in ("timeout", "enforce") for event in events)
    return after == game or (is_only_recorded and act.seat in after.waiting())


def apply(game: AnyGame, act: Act, warnings: Pair[int] = NO_WARNINGS) -> Step:
    """`warnings` is how many each player has had so far in the match."""
    if act.kind == "say":
        return game, [Event(act.move, "common.host", to=act.seat.view if act.seat else View.PUBLIC, quiet=True)]
    if act.kind != "winner" or (game.outcome and game.outcome.winner):
        require_in_play(game)
    if act.kind == "limit":
        return _new_limit(game, act.move)
    if act.kind == "overrule":
        return _concluded(game, ruling.apply(game, act.move, act.reason, warnings), act._replace(reason=""))
    after, events = step = _step(game, act)
    # A fix can move a time-out to a step where it does have a consequence.
    if act.is_warning and act.seat and (act.kind == "move" or _has_no_consequence(game, act, step)):
        events = _with_warning_told(act, events, warnings.add(act.seat, 1))
    return _concluded(game, (after, events), act)


def _with_warning_told(act: Act, events: Sequence[Event], warnings: Pair[int]) -> list[Event]:
    assert act.seat
    warning = f"{act.seat} is warned, and now has {counted(warnings[act.seat], 'warning')}."
    if act.kind == "move":
        took, allowed = (taken_in_words(seconds or 0, act.allowed) for seconds in (act.took, act.allowed))
        warning = f"{act.seat} took {took}, and had {allowed}. {warning}"
    elif act.kind == "enforce":
        # The game's own sentence says that there is no penalty, as was true before there were warnings.
        text = f"{act.seat}'s message was invalid, and {act.seat} is still awaited."
        events = [replace(event, text=text) for event in events[:1]]
    return [*events, Event(warning, WARNING, quiet=True, warnings=warnings)]


def _new_limit(game: AnyGame, limit: str) -> Step:
    """`/clock limit`: from now on, the game and any game inside it have that `turn_seconds`."""
    if not re.fullmatch("[1-9][0-9]{0,8}|none", limit):
        raise Illegal("A time limit is a number of seconds, or none.", LIMIT)
    seconds = None if limit == "none" else int(limit)

    def retimed(outer: AnyGame) -> AnyGame:
        if isinstance(outer, Wrapper) and outer.inner:
            outer, _ = outer.around(retimed(outer.inner), (), False)
        return replace(outer, setup=outer.setup.with_turn_seconds(seconds))

    return retimed(game), [Event(announcement(game.setup.options()[TURN_SECONDS], seconds), LIMIT, quiet=True)]


def require_in_play(game: AnyGame) -> None:
    if game.outcome and game.outcome.winner:
        raise OutOfTurn(f"The match is over: {game.outcome.winner} won.", "over")
    if game.outcome:
        raise OutOfTurn("Play has ended level, and the host has yet to name the winner.", "tie")


def require_awaited(game: AnyGame, seat: Seat, rule: str) -> None:
    require_in_play(game)
    if seat not in game.really_awaited():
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
            shape, took = game.shape(act.seat), Took.of(act.took, act.allowed)
            try:
                move = strict.parse(shape, act.move)
            except Refusal as refusal:
                return game.play_unread(act.seat, refusal, took)
            return game.play(act.seat, move, took)
        case "timeout":
            require_awaited(game, act.seat, "timeout")
            return game.miss(act.seat)
        case "enforce":
            require_awaited(game, act.seat, "enforce")
            return game.enforce(act.seat, act.move, Took.of(act.took, act.allowed))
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
        closing = [*closing, Event(f"Reason: {act.reason}", OVERRULE if act.kind == "command" else act.kind)]
    return game, (*events, *closing)
