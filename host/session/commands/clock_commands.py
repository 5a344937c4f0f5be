"""`/posted` and `/clock`, and what a time-out must first be checked against."""

from __future__ import annotations

import re

from host.clock import wording
from host.clock.deadlines import Deadlines
from host.outbox.queue import Outbox
from host.posts.dialects import Block
from host.session.answer import Answer
from host.session.commands.queries import QueryContext
from host.session.lines import message_reading
from host.session.lines.parse import Misuse, link_time
from matches.record.players import no_such_player, seat_named
from rules import timing
from rules.events import Refusal
from rules.seats import SEATS, Seat, View, named
from rules.wording import duration

PASTING_SECONDS = 30
"""A link is to the prompt, and to no later post, if it was sent this soon after the prompt was copied."""
UNNOTICED_PAUSE = 5
"""A pause that is shorter, and that the room never heard of, is not worth a post."""
MOST_MESSAGES_CHECKED = 200

_DOUBTED_TIME_OUT = "clock time-out refused"


def posted(context: QueryContext, link: str, answer: Answer) -> None:
    outbox, timekeeper = context.outbox, context.outbox.timekeeper
    sent = link_time(link) if link else None
    with outbox.match.archive.db.writing():
        if sent is not None:
            timekeeper.note_chat_time(sent)
        deadlines = outbox.deadlines()
        copied = [d.started for d in deadlines.players.values() if d.started is not None and not d.is_exact]
        if sent is not None and copied and (sent <= max(copied) + PASTING_SECONDS or _is_prompt_latest(outbox)):
            timekeeper.save(deadlines.started_exactly(sent))
        elif sent is not None and deadlines.is_running and not outbox.due():
            answer.tell("The time has already started, and a later post does not start it again.")
        outbox.finish_all(sent)
    _tell_reading(outbox, answer)


def _is_prompt_latest(outbox: Outbox) -> bool:
    """Whether there has been nothing to post since the prompt."""
    timeline, deadlines = outbox.match.timeline, outbox.deadlines()
    was_changed = deadlines.pauses or deadlines.paused_at or any(d.changes for d in deadlines.players.values())
    return timeline.now.position.step == len(timeline.entries) - 1 and not (was_changed or outbox.due())


def clock(context: QueryContext, rest: str, answer: Answer) -> None:
    outbox = context.outbox
    if rest:
        with outbox.match.archive.db.writing():
            _change_and_announce(outbox, rest, answer)
    _tell_reading(outbox, answer)


def _change_and_announce(outbox: Outbox, rest: str, answer: Answer) -> None:
    """The announcement takes the place of any that still waits, since it gives the time left as it now is."""
    before, now = outbox.deadlines(), outbox.timekeeper.now()
    if not before.awaited:
        raise Refusal("usage", "Nobody is awaited, so there is no clock to change.")
    change = {"pause": _pause, "resume": _resume, "ready": _end_preparation}.get(rest.lower())
    after, news = change(outbox, before, now) if change else _move_deadline(outbox, before, now, rest)
    if after.paused_at is not None:
        state = "running again" if after.resumes_when_told else "paused"
        left = wording.time_left(after.after_posting(SEATS, now, is_exact=False), now)
        news = f"{news} The clock is {state}: {left}".lstrip()
    outbox.state.withdraw(outbox.clock_items())
    outbox.timekeeper.save(after._replace(has_news=bool(news)))
    if news:
        answer.add_post(outbox, View.PUBLIC, "clock", [[Block(named(news, outbox.match.timeline.details.names))]])
        answer.end_room_post_with(outbox.closing_text())


# Each change answers with the new deadlines, and with what the room is told beside the state of the clock.


def _pause(outbox: Outbox, deadlines: Deadlines, now: float) -> tuple[Deadlines, str]:
    if not (deadlines.is_running or deadlines.resumes_when_told):
        raise Refusal("usage", "The clock is not running.")
    return deadlines.paused(now), ""


def _resume(outbox: Outbox, deadlines: Deadlines, now: float) -> tuple[Deadlines, str]:
    if deadlines.paused_at is None:
        raise Refusal("usage", "The clock is not paused.")
    if deadlines.room_knows_pause or any(map(outbox.is_claimed, outbox.clock_items())):
        return deadlines._replace(resumes_when_told=True), ""
    was_moved = any(d.changes or d.cut_to is not None or d.started is None for d in deadlines.players.values())
    is_unnoticed = now - deadlines.paused_at < UNNOTICED_PAUSE and not (was_moved or deadlines.pauses)
    return deadlines.resumed(now), "" if is_unnoticed else "The clock was paused, and is running again."


def _end_preparation(outbox: Outbox, deadlines: Deadlines, now: float) -> tuple[Deadlines, str]:
    if not deadlines.preparation_left(now):
        raise Refusal("usage", "The players are not preparing.")
    return deadlines.without_preparation(), "Both players are ready, so the preparation is over."


def _move_deadline(outbox: Outbox, deadlines: Deadlines, now: float, rest: str) -> tuple[Deadlines, str]:
    time, *name = re.split(r"\s+for\s+", rest, maxsplit=1, flags=re.IGNORECASE)
    seconds, names = timing.seconds_in(time.removeprefix("+")), outbox.match.timeline.details.names
    if not seconds or seconds > timing.LONGEST_TURN:
        raise Misuse(f"Give a time such as {timing.EXAMPLES}, of at most {duration(timing.LONGEST_TURN)}.")
    seat = seat_named(name[0], names) if name else None
    if name and seat is None:
        raise no_such_player(name[0], names)
    if seat and seat not in deadlines.players:
        raise Refusal("usage", f"{seat} is not awaited.")
    seats, whose = ([seat], f"{seat}'s clock") if seat else (list(deadlines.players), "the clock")
    if not time.startswith("+"):
        return deadlines.with_time_left(seconds, seats, now), f"The host sets {whose} to {duration(seconds)}."
    if all(deadlines.players[each].allowed is None and deadlines.players[each].cut_to is None for each in seats):
        raise Refusal("usage", f"This turn has no clock. To give it one: /clock {time[1:].strip()}")
    return deadlines.with_more_time(seconds, seats, now), f"The host adds {duration(seconds)} to {whose}."


def _tell_reading(outbox: Outbox, answer: Answer) -> None:
    answer.tell(f"Clock: {wording.reading(outbox.deadlines(), outbox.timekeeper.now())}.", kind="clock")


def require_no_timely_message(context: QueryContext, seat: Seat) -> None:
    """Refuse a time-out once, if a message that the player sent in time waits in the inbox."""
    timeline, state, deadlines = context.timeline, context.outbox.state, context.outbox.deadlines()
    own = (message for message in context.inbox.having("waiting", MOST_MESSAGES_CHECKED) if message.seat is seat)
    for message in own if seat in deadlines.awaited else ():
        allowed = deadlines.allowed_at(seat, message.sent)
        if allowed is not None and deadlines.taken(seat, message.sent) > allowed:
            continue
        if message_reading.read(timeline, message, deadlines).kind == "chat":
            continue
        refused_for = state.get(_DOUBTED_TIME_OUT, {})
        if refused_for.get(seat.value) == (this := [timeline.now.position.step, message.id]):
            return
        state.set(_DOUBTED_TIME_OUT, refused_for | {seat.value: this})
        raise Refusal(
            "stale",
            f"{seat} sent a message in time, and it waits in the inbox. See /inbox. "
            f"To time {seat} out all the same, give this again.",
        )
