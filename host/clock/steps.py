"""What a new entry does to the deadlines: whose time goes on, whose starts anew, and whether the preparation lasts."""

from __future__ import annotations

from collections.abc import Collection

from host.clock.deadlines import Deadline, Deadlines, Preparation
from matches.replay.timeline import Position
from rules.game import Prompt
from rules.seats import SEATS, Seat


def first_deadlines(position: Position) -> Deadlines:
    """Those of a step of which nobody has been told yet."""
    players = {seat: Deadline(prompt.seconds) for seat, prompt in position.game.waiting().items()}
    return Deadlines(players, _preparation_for(position))


def seats_whose_time_goes_on(before: Position, after: Position) -> list[Seat]:
    """After a move or a ruling. One player's time-out never gives the other a new clock."""
    if before is after or after.continues_step() or _is_on_the_same_clock(before, after):
        return list(SEATS)
    act = after.line.act if after.line else None
    if act is None or act.seat is None or act.kind not in ("timeout", "enforce"):
        return []
    other = act.seat.other
    return [other] if other in before.game.waiting() and other in after.game.waiting() else []


def _is_on_the_same_clock(before: Position, after: Position) -> bool:
    """Whether a new question keeps the last one's deadline. A time-out that changes nothing starts it anew."""
    was = {prompt.number for prompt in before.game.waiting().values()}
    return any(prompt.same_clock and prompt.number not in was for prompt in after.game.waiting().values())


def seats_unaffected(before: Position, after: Position) -> list[Seat]:
    """After a correction that the room is told of: those who are asked for the same as before, and see the same."""

    def is_unaffected(seat: Seat) -> bool:
        is_asked_alike = (seat in before.game.waiting()) == (seat in after.game.waiting())
        return is_asked_alike and before.scene(seat.view) == after.scene(seat.view)

    return list(filter(is_unaffected, SEATS)) if before.step == after.step else []


def moved_on(
    deadlines: Deadlines, before: Position, after: Position, going_on: Collection[Seat], is_correction: bool, now: float
) -> Deadlines:
    """The deadlines in the new position. Those players' time goes on, and any other's waits for their prompt."""
    waiting = after.game.waiting()
    if not waiting:
        # After the host's answer, the next question may keep these deadlines.
        idle = deadlines.with_each(lambda _, deadline: deadline._replace(is_awaited=False))
        return idle if after.game.host_question() else Deadlines({})
    kept = {seat: deadline for seat, deadline in deadlines.players.items() if seat in going_on}
    players = {seat: Deadline(prompt.seconds) for seat, prompt in waiting.items()}
    has_new_limit, goes_on = False, bool(kept) and _is_on_the_same_clock(before, after)
    for seat in (seat for seat in waiting if goes_on and seat not in kept):
        players[seat] = kept[seat.other]._replace(first_allowed=waiting[seat].seconds, is_awaited=True)
    for seat, deadline in kept.items():
        old, new = before.prompt_of(seat), after.prompt_of(seat)
        if old and new and old.seconds != new.seconds:
            deadline, has_new_limit = _with_new_limit(deadline, old, new, now), True
        players[seat] = deadline._replace(is_awaited=seat in waiting)
    preparation = deadlines.preparation if kept else _next_preparation(deadlines, before, after, is_correction)
    is_still_preparing = bool(preparation and preparation is deadlines.preparation and deadlines.preparation_left(now))
    if not (kept or is_still_preparing):
        return Deadlines(players, preparation)
    # The new post will give each player's whole time, which is not what all of them have.
    is_asked_again = len(kept) < len(players) or is_correction or goes_on
    has_news = deadlines.has_news or has_new_limit or is_asked_again
    return deadlines._replace(players=players, has_news=has_news)


def _with_new_limit(deadline: Deadline, old: Prompt, new: Prompt, now: float) -> Deadline:
    """A longer limit counts from the start of the turn, and a shorter one from when the room is told."""
    if deadline.started is None or new.seconds is None:
        return deadline.allowing(new.seconds, now)
    if deadline.allowed is not None and old.seconds is not None and new.seconds > old.seconds:
        return deadline.allowing(max(deadline.allowed, new.seconds), now)
    return deadline._replace(cut_to=new.seconds)


def _next_preparation(
    deadlines: Deadlines, before: Position, after: Position, is_correction: bool
) -> Preparation | None:
    last, own = deadlines.preparation, _preparation_for(after)
    if last is None or _bout_of(before) != _bout_of(after) or (own and not is_correction):
        return own
    # If play goes on past the opening choice with nothing posted from here, the host keeps the time some other way.
    is_passed_over = last.began is None and not own and not _preparation_for(before) and not is_correction
    return None if is_passed_over else last


def _preparation_for(position: Position) -> Preparation | None:
    prompt = max(position.game.waiting().values(), key=lambda prompt: prompt.prepare, default=None)
    if prompt is None or not prompt.prepare:
        return None
    is_board_held = prompt.board_for is not None and prompt.board_for < prompt.prepare
    return Preparation(prompt.prepare, prompt.board_for if is_board_held else None)


def _bout_of(position: Position) -> str:
    bout = position.game.bout()
    return bout[0] if bout else ""
