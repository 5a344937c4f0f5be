"""Keeps a match's deadlines in the database, and tells the time by the chat's clock."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from host.clock import steps
from host.clock.deadlines import Deadlines
from matches.record.entry_types import is_correction
from matches.replay.timeline import Timeline
from matches.store.match_values import MatchValues
from rules.seats import SEATS

EARLIER_KEPT = 12
"""For how many steps back an undo can give a deadline back."""
SLOWEST_POST = 1.0
"""The seconds that a post is taken to need at most, when only that can tell the two clocks apart."""
CLOSE_ENOUGH = 5.0

# The keys begin alike, so that `clear_outbox_and_clock` finds them all.
_DEADLINES = "clock deadlines"
_EARLIER = "clock earlier deadlines"
_CHANGED_AT = "clock changed at"
_OFFSET = "clock offset"
_IS_MEASURED = "clock offset is measured"


class HandedClock(NamedTuple):
    deadlines: Deadlines
    earlier: Sequence[tuple[int, Deadlines]]
    changed_at: float
    is_by_the_chats_clock: bool


class Timekeeper:
    def __init__(self, state: MatchValues, computer_time: Callable[[], float]) -> None:
        self._state, self.computer_time = state, computer_time

    @property
    def offset(self) -> float:
        """How far the chat's clock is ahead of this computer's."""
        return float(self._state.get(_OFFSET, 0))

    def now(self) -> float:
        return self.computer_time() + self.offset

    def stored(self) -> Deadlines | None:
        """None for a match that was imported, and has not been played on since."""
        plain = self._state.get(_DEADLINES)
        return Deadlines.from_plain(plain) if plain else None

    def save(self, deadlines: Deadlines) -> None:
        if deadlines != self.stored():
            self._state.set(_DEADLINES, deadlines.plain())
            # It only ever rises, so of two copies of a match the later clock is known, whatever their computers say.
            self._state.set(_CHANGED_AT, max(self.now(), self._state.get(_CHANGED_AT, 0) + 0.001))

    def to_hand_over(self) -> HandedClock | None:
        """All that another computer needs. The offset is this computer's own."""
        state, deadlines = self._state, self.stored()
        earlier = [(number, Deadlines.from_plain(plain)) for number, plain in state.get(_EARLIER, [])]
        return deadlines and HandedClock(deadlines, earlier, state.get(_CHANGED_AT, 0), state.get(_IS_MEASURED, False))

    def take_over(self, clock: HandedClock | None) -> None:
        self._state.set(_DEADLINES, clock and clock.deadlines.plain())
        self._state.set(_EARLIER, [(number, each.plain()) for number, each in (clock.earlier if clock else ())])
        self._state.set(_CHANGED_AT, clock.changed_at if clock else 0)
        if clock and clock.is_by_the_chats_clock:
            # Those moments must not be shifted when this computer's offset is learned.
            self._state.set(_IS_MEASURED, True)

    def note_chat_time(self, at: float, written: float | None = None) -> None:
        """Learn the offset from a message that the chat has given that time, and that has reached us by now.

        Of a post of our own, we also know when it was `written`, by this computer's clock.
        """
        offset, was_measured = self.offset, self._state.get(_IS_MEASURED, False)
        least, most = at - self.computer_time(), None if written is None else at - written
        # A chat's times are in whole milliseconds.
        is_too_high = most is not None and offset > most + 0.002
        learned = max(least, most - SLOWEST_POST if most is not None and is_too_high else offset)
        if learned != offset:
            self._state.set(_OFFSET, learned)
        if not was_measured:
            # The moments that were noted so far were this computer's own.
            if learned != offset and (deadlines := self.stored()):
                self.save(deadlines.shifted(learned - offset))
            if most is not None and most - least < CLOSE_ENOUGH:
                self._state.set(_IS_MEASURED, True)

    def after_entry(self, timeline: Timeline, is_noticed: bool) -> tuple[Deadlines, bool]:
        """The deadlines after the latest entry, and whether any of the old ones goes on.

        A correction `is_noticed` if the room had been told of what it changes. If not, it gives back the deadlines
        that the room believes in.
        """
        number, after = len(timeline.entries) - 1, timeline.now.position
        if number == 0:
            return steps.first_deadlines(after), False
        before, corrects = timeline.moments[-2].position, is_correction(timeline.entries[-1])
        deadlines = self.stored() or steps.first_deadlines(before)
        has_new_limit = before.game.setup is not after.game.setup
        if not corrects:
            going_on = steps.seats_whose_time_goes_on(before, after)
        elif is_noticed:
            going_on = steps.seats_unaffected(before, after)
        else:
            going_on = list(SEATS) if before.step == after.step else []
        is_continued = len(going_on) == len(SEATS) and not has_new_limit
        earlier = self._earlier(timeline) if corrects and not is_noticed and not is_continued else None
        if not is_continued:
            kept = [*self._state.get(_EARLIER, []), (number, deadlines.plain())]
            self._state.set(_EARLIER, kept[-EARLIER_KEPT:])
        if earlier:
            return steps.moved_on(earlier, after, after, SEATS, False, self.now()), False
        tells_room = corrects and (is_noticed or not going_on)
        return steps.moved_on(deadlines, before, after, going_on, tells_room, self.now()), bool(going_on)

    def _earlier(self, timeline: Timeline) -> Deadlines | None:
        """The deadlines as they were when the match last left the step that it is now in."""
        now = timeline.now
        for number, plain in reversed(self._state.get(_EARLIER, [])):
            then = timeline.moments[number - 1]
            if then.position.step == now.position.step and then.game.setup is now.game.setup:
                return Deadlines.from_plain(plain)
        return None
