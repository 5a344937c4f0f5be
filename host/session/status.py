"""Where a match stands, for a front end to show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from host.outbox.clock import Clock
from matches.host_state import Item
from matches.timeline import StepId
from rules.game import Outcome, Prompt
from rules.seats import Pair, Seat


@dataclass(frozen=True)
class Status:
    """A snapshot, which any thread may read."""

    entry: int
    step: StepId
    names: Pair[str]
    waiting: Mapping[Seat, Prompt]
    outcome: Outcome | None
    clock: Clock
    outbox: Sequence[Item]
    """The items that are waiting, the next one first."""
    proposal: str | None
    """The console line that waits for the host to confirm it."""

    def due(self, now: float) -> list[Item]:
        return [item for item in self.outbox if not (item.held and self.clock.withholds_board(now))]
