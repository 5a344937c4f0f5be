"""The deadlines in words: for the host's screens, and for the posts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from host.clock.deadlines import Deadlines
from rules.seats import SEATS, Seat
from rules.timing import LONG_TURN
from rules.wording import duration

HOUR, DAY = 3600, 24 * 3600
SET_BACK_SECONDS = 30
"""A start that lies further ahead than this means that the computer's clock was set back."""
ALIKE_SECONDS = 2
"""Two deadlines that are closer than this are told as one, the earlier."""

Phase = Literal["none", "stopped", "paused", "holding", "preparing", "running", "up"]


class Face(NamedTuple):
    """What one player's clock shows. The bell rings when a running clock's phase changes."""

    phase: Phase
    seconds: float | None = None
    sentence: str = "no clock"
    """With `{}` for the seconds."""
    until: str = ""
    """The moment at which a long turn ends."""

    @property
    def digits(self) -> str:
        return "" if self.seconds is None else _digits(self.seconds)

    @property
    def words(self) -> str:
        """What stands beside the digits."""
        return self.sentence.replace(", {} over", "").replace("{}", "").lstrip(", ")

    def without_moment(self) -> str:
        return self.sentence.replace("{}", span(self.seconds or 0))

    def __str__(self) -> str:
        return self.without_moment() + (f", until {self.until}" if self.until else "")


def face_of(deadlines: Deadlines, seat: Seat, now: float) -> Face:
    deadline, preparing, left = deadlines.players[seat], deadlines.preparation_left(now), deadlines.left(seat, now)
    has_begun = deadlines.preparation.began is not None if preparing and deadlines.preparation else deadline.started
    if not preparing and left is None:
        return Face("running" if has_begun else "none")
    if not has_begun:
        return Face("stopped", preparing or left, "{}, starts when posted")
    if deadline.started and not deadline.is_exact and now < deadline.started - SET_BACK_SECONDS:
        return Face("stopped", None, "the computer's clock was set back: /clock SECONDS sets this one again")
    if preparing:
        face = Face("holding" if deadlines.holds_board(now) else "preparing", preparing, "{} to prepare")
    elif left is not None and left < 0:
        face = Face("up", -left, "TIME IS UP, {} over")
    else:
        due = deadlines.due_at(seat, now) if _is_long(deadlines, seat) else None
        face = Face("running", left, "{} left", moment_in_words(due) if due else "")
    if deadlines.paused_at is None:
        return face
    until = " until the room is told" if deadlines.resumes_when_told else ""
    return Face("paused", face.seconds, f"{face.sentence}, paused{until}")


def faces(deadlines: Deadlines, now: float) -> dict[Seat, Face]:
    """Those of the awaited players, the most pressing first."""
    found = {seat: face_of(deadlines, seat, now) for seat in deadlines.awaited}

    def urgency(seat: Seat) -> tuple[bool, float]:
        left = deadlines.left(seat, now)
        return deadlines.players[seat].started is None, float("inf") if left is None else left

    return {seat: found[seat] for seat in sorted(found, key=urgency)}


def are_alike(shown: Mapping[Seat, Face]) -> bool:
    """Whether one face will do for all who are awaited."""
    first, *others = shown.values() or [Face("none")]
    return all(
        other.phase == first.phase and abs((other.seconds or 0) - (first.seconds or 0)) < ALIKE_SECONDS
        for other in others
    )


def reading(deadlines: Deadlines, now: float) -> str:
    """For the host, without a full stop."""
    shown = faces(deadlines, now)
    if are_alike(shown):
        text = str(next(iter(shown.values()), Face("none")))
    else:
        text = "; ".join(f"{seat} {face}" for seat, face in shown.items())
    cuts = [cut for seat in deadlines.awaited if (cut := deadlines.players[seat].cut_to) is not None]
    return f"{text}; at most {span(cuts[0])} once the room is told" if cuts else text


def time_left(deadlines: Deadlines, now: float) -> str:
    """For the players, without the moment at which a long turn ends, or a word of any pause."""
    preparation, preparing = deadlines.preparation, deadlines.preparation_left(now)
    if preparing and preparation and preparation.began is not None:
        limits = {deadlines.players[seat].allowed for seat in deadlines.awaited}
        then = f" The turn then has {span(limit)}." if len(limits) == 1 and (limit := limits.pop()) else ""
        return f"{span(preparing)} of preparation remain.{then}"

    def told(seat: Seat) -> str:
        left = deadlines.left(seat, now)
        if left is None:
            return "There is no clock on this turn."
        if deadlines.players[seat].started is None:
            return f"The clock has not started. This turn has {span(left)}."
        return f"{span(left)} left." if left >= 0 else "Time is up."

    shown = faces(deadlines, now)
    if not shown:
        return "There is no clock on this turn."
    texts = [told(next(iter(shown)))] if are_alike(shown) else [f"{seat}: {told(seat)}" for seat in deadlines.awaited]
    return "\n".join(texts)


def due_lines(deadlines: Deadlines, now: float, has_timestamps: bool, worded: Callable[[str], str]) -> list[str]:
    """When each move is due. A short turn's end is told only where the platform `has_timestamps`, as Discord does.

    `worded` puts in the names, and escapes them. A timestamp must not be escaped.
    """
    due = {seat: at for seat in deadlines.awaited if (at := deadlines.due_at(seat, now)) is not None}
    is_shared = (
        len(due) == len(deadlines.awaited)
        and max(due.values(), default=0) < min(due.values(), default=0) + ALIKE_SECONDS
    )

    def lines() -> Iterator[str]:
        for seat in sorted(due, key=due.__getitem__)[: 1 if is_shared else None]:
            who = "Time is up" if is_shared else worded(f"{seat}'s time is up")
            stamp, is_long = int(due[seat]), _is_long(deadlines, seat)
            if has_timestamps:
                yield f"{who} <t:{stamp}:R>" + (f", on <t:{stamp}:F>." if is_long else ".")
            elif is_long:
                yield f"{who} on {moment_in_words(stamp)}."

    return list(lines())


def closing_lines(deadlines: Deadlines, now: float, has_timestamps: bool, worded: Callable[[str], str]) -> list[str]:
    """What follows the post that starts or moves a deadline, if it goes out now."""
    told = deadlines.after_posting(SEATS, now, is_exact=False)
    due = due_lines(told, now, has_timestamps, worded)
    # The announcement of a pause, or of its end, gives the time left itself, since that stands still.
    is_all_told = deadlines.paused_at is not None or (due and not told.preparation_left(now))
    return [worded(time_left(told, now)), *due] if deadlines.has_news and not is_all_told else due


def has_long_turn(deadlines: Deadlines) -> bool:
    return any(_is_long(deadlines, seat) for seat in deadlines.awaited)


def span(seconds: float) -> str:
    """1:30, or for a long time, 3 hours 59 minutes."""
    whole = round(seconds)
    return _digits(whole) if whole < HOUR else duration(whole - whole % 60)


def moment_in_words(moment: float) -> str:
    """Tue 3 Nov at 14:05 CET (UTC+01:00), in this computer's zone. A zone's name alone can mean several."""
    local = datetime.fromtimestamp(moment, UTC).astimezone()
    name, offset = local.tzname() or "", f"UTC{local:%z}"
    offset = f"{offset[:-2]}:{offset[-2:]}" if local.utcoffset() else "UTC"
    zone = f"{name} ({offset})" if name.isalpha() and name != offset else offset
    return f"{local:%a} {local.day} {local:%b} at {local:%H:%M} {zone}"


def _digits(seconds: float) -> str:
    whole = round(seconds)
    if whole >= DAY:
        return f"{whole // DAY}d {whole % DAY // HOUR}h"
    return f"{whole // HOUR}h {whole % HOUR // 60:02}m" if whole >= HOUR else f"{whole // 60}:{whole % 60:02}"


def _is_long(deadlines: Deadlines, seat: Seat) -> bool:
    deadline = deadlines.players[seat]
    return max(deadline.allowed or 0, deadline.cut_to or 0) >= LONG_TURN
