"""Where a match stands, for a front end to show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from host.outbox.clock import Clock
from host.session.lines.message_reading import Reading
from matches.replay.timeline import StepId
from matches.views.outbox_item import OutboxItem
from rules.game import Outcome, Prompt
from rules.seats import Pair, Seat


class Offer(NamedTuple):
    """The one thing that a single key would do now."""

    label: str
    line: str
    step: StepId | None = None
    """The step that it was offered in, if it must not be applied in another."""


class Status(NamedTuple):
    """A snapshot, which any thread may read."""

    entry: int
    step: StepId
    names: Pair[str]
    waiting: Mapping[Seat, Prompt]
    outcome: Outcome | None
    clock: Clock
    outbox: Sequence[OutboxItem]
    """The items that are waiting, the next one first."""
    proposal: str | None
    """The console line that waits for the host to confirm it."""

    first_message: Reading | None
    messages: int
    """How many wait in the inbox."""
    has_doubtful_post: bool = False
    """Whether a waiting item may have arrived already, so that no routine key may send it again."""
    has_bot: bool = False

    def offer(self, now: float) -> Offer | None:
        """A time-out is offered only where the bot would have seen a move."""
        if self.proposal:
            return Offer(self.proposal, self.proposal, self.step)
        if first := self.first_message:
            seat, more = first.message.seat, f" (and {self.messages - 1} behind it)" if self.messages > 1 else ""
            label = f"refuse {seat}'s message" if first.kind == "refusal" else f"{seat}: {first.text}"
            return Offer(label + more, f"/accept {first.message.id}", self.step)
        if self.has_bot and self.due(now):
            return None if self.has_doubtful_post else Offer("post what waits", "/send")
        late = [seat for seat, prompt in self.waiting.items() if not prompt.lateness_costs]
        if self.has_bot and late and self.clock.run_out(now):
            return Offer(f"time {late[0]} out", f"/timeout {late[0].value}", self.step)
        return None

    def due(self, now: float) -> list[OutboxItem]:
        return [item for item in self.outbox if not (item.held and self.clock.withholds_board(now))]
