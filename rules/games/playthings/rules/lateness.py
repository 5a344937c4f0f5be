"""What time costs: each further period uses a reserve or, with none left, gives the opponent a point."""

from __future__ import annotations

from typing import NamedTuple

from rules.seats import Seat
from rules.timing import seconds_over
from rules.wording import counted, listed

PERIOD = 90


class Charge(NamedTuple):
    reserves: int
    points: int

    def told(self, seat: Seat) -> str:
        """Follows “that”."""
        costs = [f"uses {counted(self.reserves, 'reserve')}"] if self.reserves else []
        return listed(costs + ([f"gives {seat.other} {counted(self.points, 'point')}"] if self.points else []))


def further_periods(took: int | None, period: int | None) -> int:
    """How many periods a turn started beyond the time that it was allowed. Without a clock there are none."""
    return -(-seconds_over(took, period) // period) if period else 0


def charge_for(periods: int, reserves: int, points_to_lose_by: int) -> Charge:
    """Periods after the one that loses the match are not charged."""
    used = min(periods, reserves)
    return Charge(used, min(periods - used, points_to_lose_by))
