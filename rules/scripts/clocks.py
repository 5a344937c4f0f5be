"""The time that a script gives each question, and each player's reserve."""

from __future__ import annotations

from typing import NamedTuple

from rules import timing
from rules.scripts.reports import Asking
from rules.seats import SEATS, Pair, Seat
from rules.timing import TurnSeconds


class Clock(NamedTuple):
    seconds: int | None = None
    """As `clock` last set them."""
    usual: int | None = None
    """As `clock` first set them. This is the ordinary turn, which the host's limit replaces."""
    banks: Pair[int] = Pair(0, 0)
    has_banks: bool = False
    given: Pair[int | None] | None = None
    """Each player's own time for the latest question, before the host's limit."""
    banks_given: Pair[int] = Pair(0, 0)
    """What the banks held when that time began."""
    goes_on: bool = False
    """Whether it began at an earlier question."""

    def set_to(self, seconds: int | None, bank: int) -> Clock:
        return self._replace(seconds=seconds, usual=self.usual or seconds, banks=Pair(bank, bank), has_banks=bank > 0)

    def for_question(self, asking: Asking) -> Clock:
        if asking.same_clock and self.given:
            return self._replace(goes_on=True)
        own = {seat: asking.seconds.get(seat, self.seconds) for seat in SEATS}
        if asking.kind == "ask":
            # If the next question is the opponent's, and on the same clock, it has this deadline.
            own = dict.fromkeys(SEATS, own[Seat(next(iter(asking.options)))])
        return self._replace(given=Pair(*own.values()), banks_given=self.banks, goes_on=False)

    def free_time(self, seat: Seat, limit: TurnSeconds) -> int | None:
        """The seconds that cost the player nothing, or None if there is no clock."""
        assert self.given
        seconds = self.given[seat]
        seconds = 0 if seconds is None and self.has_banks else seconds
        return timing.scaled(seconds, self.usual or None, limit)

    def time_out_took(self, seat: Seat, limit: TurnSeconds) -> int | None:
        """The question's seconds. If the host has switched the clock off, the script may still count on its own."""
        free = self.free_time(seat, limit)
        return self.given[seat] if free is None and self.given else free

    def charged(self, seat: Seat, took: int | None, limit: TurnSeconds) -> Clock:
        """Time beyond the question's own comes out of the bank."""
        over = timing.seconds_over(took, self.free_time(seat, limit)) if self.has_banks else 0
        left = max(0, min(self.banks[seat], self.banks_given[seat] - over))
        return self._replace(banks=self.banks.set(seat, left)) if over else self

    def emptied(self, seat: Seat) -> Clock:
        return self._replace(banks=self.banks.set(seat, 0))


def on_a_clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))
