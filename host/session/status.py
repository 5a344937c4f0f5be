"""Where a match stands, for a front end to show."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from host.clock.deadlines import Deadlines
from host.session.lines.message_reading import WAIT_FOR_THE_SCRIPT, Reading
from matches.replay.timeline import StepId
from matches.views.outbox_item import OutboxItem
from rules.game import HostQuestion, Outcome, Prompt
from rules.seats import Pair, Seat, View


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
    deadlines: Deadlines
    outbox: Sequence[OutboxItem]
    """The first item of each paste that is waiting, the next one first."""
    proposal: str | None
    """The console line that waits for the host to confirm it."""

    first_message: Reading | None
    messages: int
    """How many wait in the inbox."""
    has_doubtful_post: bool = False
    """Whether a waiting item may have arrived already, so that no routine key may send it again."""
    has_bot: bool = False
    slot_notice: Offer | None = None
    """Telling the room that a sealed move is in, where that was not queued."""
    read_until: float | None = None
    """The bot has read every message that was sent before this. It is None while the bot is away or catching up."""
    clock_offset: float = 0
    """What to add to this computer's time to get the chat's, which is the `now` of the methods here."""
    host_question: HostQuestion | None = None

    def offer(self, now: float) -> Offer | None:
        if self.proposal:
            return Offer(self.proposal, self.proposal, self.step)
        if first := self.first_message:
            if first.doubt in WAIT_FOR_THE_SCRIPT:
                return None
            seat, more = first.message.seat, f" (and {self.messages - 1} behind it)" if self.messages > 1 else ""
            label = f"refuse {seat}'s message" if first.kind == "refusal" else f"{seat}: {first.text}"
            return Offer(label + more, f"/accept {first.message.id}", self.step)
        due = self.due(now)
        for seat in self.timed_out():
            if not any(item.audience in (View.PUBLIC, seat.view) for item in due):
                return Offer(f"time {seat} out", f"/timeout {seat.value}", self.step)
        return Offer("post what waits", "/send") if self.has_bot and due and not self.has_doubtful_post else None

    def timed_out(self) -> list[Seat]:
        """Those who are known to have sent nothing by their deadline, where the game does not price lateness itself."""
        if self.read_until is None or self.deadlines.paused_at is not None:
            return []
        unpriced = (seat for seat, prompt in self.waiting.items() if not (prompt.lateness_costs or prompt.is_pretence))
        return [seat for seat in unpriced if self.deadlines.has_run_out(seat, self.read_until)]

    def due(self, now: float) -> list[OutboxItem]:
        return [item for item in self.outbox if not (item.held and self.deadlines.holds_board(now))]
