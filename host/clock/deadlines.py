"""The deadlines of the step in play, as a value. Every moment in it is in seconds since 1970, by the chat's clock.

A player's time runs from when their prompt reached them, except during the preparation and in a pause. Their deadline
is when it reaches the time allowed.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from rules.seats import SEATS, Seat


class Deadline(NamedTuple):
    """One player's."""

    first_allowed: int | None
    """The seconds that they had when their time started. None is no limit."""
    changes: tuple[tuple[float, int | None], ...] = ()
    """Each moment at which the host changed that, and the seconds allowed from then on."""
    cut_to: int | None = None
    """The seconds that they will have left, at most, once the room has been told."""
    room_told: float | None = None
    started: float | None = None
    """When the room's post and all their own items had gone out."""
    is_exact: bool = False
    """Whether the chat itself gave that moment. Otherwise it is when the host copied the post."""
    is_awaited: bool = True
    """A sealed move may be replaced until the deadline, so that is kept while the other player is awaited."""

    @property
    def allowed(self) -> int | None:
        return self.changes[-1][1] if self.changes else self.first_allowed

    def allowing(self, seconds: int | None, now: float) -> Deadline:
        if self.started is None:
            return self._replace(first_allowed=seconds, changes=(), cut_to=None)
        return self._replace(changes=(*self.changes, (now, seconds)), cut_to=None)


class Preparation(NamedTuple):
    """The time before any player's own starts. It goes on into the next step, if a player chooses early."""

    seconds: float
    """From when it began to when it ends, with any pause."""
    board_for: int | None = None
    """While the board is still to be posted: for how long the players get it, at the end."""
    began: float | None = None
    is_exact: bool = False
    waits_for_board: bool = False
    """Whether the board is in the outbox. The players' time with it does not run until it is posted."""


class Deadlines(NamedTuple):
    players: Mapping[Seat, Deadline]
    preparation: Preparation | None = None
    pauses: tuple[tuple[float, float], ...] = ()
    paused_at: float | None = None
    room_knows_pause: bool = False
    resumes_when_told: bool = False
    has_news: bool = False
    """Whether the room has yet to be told of a deadline that its prompts do not give."""

    # Reading them.

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in SEATS if seat in self.players and self.players[seat].is_awaited]

    @property
    def is_running(self) -> bool:
        has_begun = self.preparation and self.preparation.began is not None
        return self.paused_at is None and bool(has_begun or any(self.players[s].started for s in self.awaited))

    def preparation_left(self, now: float) -> float:
        preparation = self.preparation
        if preparation is None or preparation.began is None:
            return preparation.seconds if preparation else 0
        left = preparation.began + preparation.seconds - (now if self.paused_at is None else min(now, self.paused_at))
        return max(min(left, preparation.seconds), (preparation.board_for or 0) if preparation.waits_for_board else 0)

    def holds_board(self, now: float) -> bool:
        board_for = self.preparation and self.preparation.board_for
        return bool(board_for) and self.preparation_left(now) > (board_for or 0)

    def taken(self, seat: Seat, moment: float) -> float:
        """How much of their time the player had used by then."""
        start = self._start_of(seat, moment)
        if start is None or moment <= start:
            return 0
        return round(moment - start - self._paused_between(start, moment), 3)

    def allowed_at(self, seat: Seat, moment: float) -> int | None:
        """The time allowed that was in force then."""
        deadline = self.players[seat]
        return next((seconds for at, seconds in reversed(deadline.changes) if at <= moment), deadline.first_allowed)

    def allowed_after(self, seat: Seat, took: int) -> int | None:
        """The time allowed that was in force once the player had taken that long."""
        deadline = self.players[seat]
        in_force = (seconds for at, seconds in reversed(deadline.changes) if int(self.taken(seat, at)) <= took)
        return next(in_force, deadline.first_allowed)

    def took(self, seat: Seat, sent: float) -> int | None:
        """The whole seconds that a message took, or None if it is no answer to this prompt.

        They are rounded down, but a message that was sent after the deadline never seems to be on time.
        """
        if seat not in self.players or self.came_early(seat, sent):
            return None
        taken, allowed = self.taken(seat, sent), self.allowed_at(seat, sent)
        return max(int(taken), allowed + 1) if allowed is not None and taken > allowed else int(taken)

    def came_early(self, seat: Seat, sent: float) -> bool:
        """Whether a message was sent before the room was told of this step, or its sender still lacks their prompt."""
        deadline = self.players.get(seat)
        room_told = (deadline or self.players.get(seat.other) or Deadline(None)).room_told
        return room_told is None or sent < room_told or (deadline is not None and deadline.started is None)

    def left(self, seat: Seat, now: float) -> float | None:
        """The player's own time that remains, which is negative once it is up."""
        allowed = self.players[seat].allowed
        return None if allowed is None else allowed - self.taken(seat, now)

    def has_run_out(self, seat: Seat, moment: float) -> bool:
        left = self.left(seat, moment) if seat in self.awaited else None
        return left is not None and left < 0

    def due_at(self, seat: Seat, now: float) -> float | None:
        """The deadline itself, unless the player's time has no limit, has not started or is paused."""
        start, allowed = self._start_of(seat, now), self.players[seat].allowed
        if start is None or allowed is None or self.paused_at is not None:
            return None
        return start + self._paused_between(start, max(now, start)) + allowed

    def _start_of(self, seat: Seat, now: float) -> float | None:
        started, preparation = self.players[seat].started, self.preparation
        if started is None or preparation is None:
            return started
        ends = (now if preparation.began is None else preparation.began) + preparation.seconds
        return max(started, ends, now + (preparation.board_for or 0) if preparation.waits_for_board else ends)

    def _paused_between(self, start: float, end: float) -> float:
        pauses = self.pauses if self.paused_at is None else (*self.pauses, (self.paused_at, end))
        return sum(max(0, min(until, end) - max(since, start)) for since, until in pauses)

    # What posts do to them.

    def after_posting(
        self, reached: Collection[Seat], at: float, is_exact: bool, was_skipped: bool = False
    ) -> Deadlines:
        """The room has had all its posts by that moment, and those players have had their own."""
        told = self.resumed(at) if self.resumes_when_told else self
        if told.preparation and told.preparation.began is None:
            told = told._replace(preparation=told.preparation._replace(began=at, is_exact=is_exact))

        def after(seat: Seat, deadline: Deadline) -> Deadline:
            if deadline.cut_to is not None:
                shorter = round(told.taken(seat, at)) + deadline.cut_to
                holds = not was_skipped and (deadline.allowed is None or shorter < deadline.allowed)
                deadline = deadline.allowing(shorter, at) if holds else deadline._replace(cut_to=None)
            room_told = deadline.room_told or at
            if deadline.started is None and seat in reached:
                deadline = deadline._replace(started=max(at, room_told), is_exact=is_exact)
            return deadline._replace(room_told=room_told)

        knows_pause = told.paused_at is not None and (told.room_knows_pause or not was_skipped)
        return told.with_each(after)._replace(room_knows_pause=knows_pause, has_news=False)

    def with_board_waiting(self, is_waiting: bool, now: float) -> Deadlines:
        """Whether a held board is in the outbox. If it goes out late, the players still get all their time with it."""
        preparation = self.preparation
        if preparation is None or not preparation.board_for or preparation.waits_for_board == is_waiting:
            return self
        after = self._replace(preparation=preparation._replace(waits_for_board=is_waiting))
        if is_waiting or preparation.began is None or self.holds_board(now):
            return after
        seconds = (self.paused_at or now) + preparation.board_for - preparation.began
        preparation = preparation._replace(seconds=max(seconds, preparation.seconds), waits_for_board=False)
        return self._replace(preparation=preparation._replace(board_for=None))

    def started_exactly(self, at: float) -> Deadlines:
        """The chat says when the prompt that the host copied was really sent."""
        preparation, copied = self.preparation, {d.room_told for d in self.players.values() if not d.is_exact}
        if preparation and not preparation.is_exact and preparation.began in copied:
            preparation = preparation._replace(began=at, is_exact=True)

        def exact(seat: Seat, deadline: Deadline) -> Deadline:
            if deadline.is_exact or deadline.started is None:
                return deadline
            return deadline._replace(room_told=min(at, deadline.room_told or at), started=at, is_exact=True)

        return self.with_each(exact)._replace(preparation=preparation)

    def shifted(self, seconds: float) -> Deadlines:
        """With each moment that came from this computer's clock moved by that much."""

        def moved(moment: float | None) -> float | None:
            return None if moment is None else moment + seconds

        def shift(seat: Seat, deadline: Deadline) -> Deadline:
            if not deadline.is_exact:
                deadline = deadline._replace(room_told=moved(deadline.room_told), started=moved(deadline.started))
            return deadline._replace(changes=tuple((at + seconds, allowed) for at, allowed in deadline.changes))

        preparation = self.preparation
        if preparation and not preparation.is_exact:
            preparation = preparation._replace(began=moved(preparation.began))
        pauses = tuple((since + seconds, until + seconds) for since, until in self.pauses)
        return self.with_each(shift)._replace(preparation=preparation, pauses=pauses, paused_at=moved(self.paused_at))

    # What the host does to them. Time that is given holds at once, and time that is taken away once the room is told.

    def paused(self, now: float) -> Deadlines:
        return self._replace(paused_at=self.paused_at or now, resumes_when_told=False)

    def resumed(self, now: float) -> Deadlines:
        since, preparation = self.paused_at, self.preparation
        if since is None:
            return self
        until = max(now, since)
        if preparation and preparation.began is not None and since < preparation.began + preparation.seconds:
            preparation = preparation._replace(seconds=preparation.seconds + until - since)
        return Deadlines(self.players, preparation, (*self.pauses, (since, until)), has_news=self.has_news)

    def with_more_time(self, seconds: int, seats: Collection[Seat], now: float) -> Deadlines:
        def longer(seat: Seat, deadline: Deadline) -> Deadline:
            if seat not in seats:
                return deadline
            cut_to = None if deadline.cut_to is None else deadline.cut_to + seconds
            allowed = None if deadline.allowed is None else deadline.allowed + seconds
            return deadline.allowing(allowed, now)._replace(cut_to=cut_to)

        return self.with_each(longer)

    def with_time_left(self, seconds: int, seats: Collection[Seat], now: float) -> Deadlines:
        """Move the deadline to that long from now. If the preparation lasts longer, it counts from the end of that."""

        def moved(seat: Seat, deadline: Deadline) -> Deadline:
            if seat not in seats:
                return deadline
            if deadline.started is None:
                return deadline.allowing(seconds, now)
            if now < deadline.started and not deadline.is_exact:
                # The computer's clock was set back.
                return deadline._replace(first_allowed=seconds, changes=(), room_told=now, started=now)
            preparing = round(self.preparation_left(now))
            own = seconds - preparing if seconds > preparing else seconds
            allowed = round(self.taken(seat, now)) + own
            if deadline.allowed is None or allowed < deadline.allowed:
                return deadline._replace(cut_to=own)
            return deadline.allowing(allowed, now)

        return self.with_each(moved)

    def without_preparation(self) -> Deadlines:
        """The players' time then starts as it does for any prompt, when they have been told."""
        ended = Preparation(0, began=0, is_exact=True)

        def waiting(seat: Seat, deadline: Deadline) -> Deadline:
            allowed = deadline.allowed if deadline.cut_to is None else deadline.cut_to
            return Deadline(allowed, room_told=deadline.room_told, is_awaited=deadline.is_awaited)

        return self.with_each(waiting)._replace(preparation=ended)

    def with_each(self, change: Callable[[Seat, Deadline], Deadline]) -> Deadlines:
        return self._replace(players={seat: change(seat, deadline) for seat, deadline in self.players.items()})

    # As JSON. It names no row of the outbox and no computer's clock, so it holds on another computer too.

    def plain(self) -> dict[str, Any]:
        players = {seat.value: deadline._asdict() for seat, deadline in self.players.items()}
        return self._asdict() | {"players": players, "preparation": self.preparation and self.preparation._asdict()}

    @staticmethod
    def from_plain(plain: Mapping[str, Any]) -> Deadlines:
        players = {
            Seat(seat): Deadline(**kept | {"changes": tuple(map(tuple, kept.get("changes", ())))})
            for seat, kept in plain["players"].items()
        }
        preparation = Preparation(**plain["preparation"]) if plain.get("preparation") else None
        pauses = tuple(map(tuple, plain.get("pauses", ())))
        return Deadlines(**{**plain, "players": players, "preparation": preparation, "pauses": pauses})
