"""The lines at the foot of the console that are always in sight: the clock, who is awaited, and what Enter copies."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from host.clock.deadlines import Deadlines
from host.clock.wording import Face, Phase, faces
from host.console.prompt import Typing
from host.outbox.queue import item_name
from host.session.session import Session
from host.session.status import Offer, Status
from rules.events import Refusal
from rules.referee import verdict
from rules.seats import Seat, View, named

STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse bg:ansiblue ansiwhite",
        "bottom-toolbar late": "bg:ansired bold",
        "bottom-toolbar offer": "bg:ansigreen ansiblack bold",
        "bottom-toolbar private": "bg:ansiyellow ansiblack bold",
    }
)


class _Shown(NamedTuple):
    deadlines: Deadlines
    phases: Mapping[Seat, Phase]
    message: int | None


class StatusBar:
    """It is redrawn several times a second, so it reads the database only when it is refreshed."""

    def __init__(self, typing: Typing) -> None:
        self.typing = typing
        self.question: str | None = None
        """The post that would answer a player's last question."""
        self.status: Status | None = None
        self.now: Callable[[], float] = time.time
        self._last: _Shown | None = None

    def refresh(self, session: Session) -> None:
        # The line's own answer has told the host of any storage fault.
        with suppress(Refusal):
            self.status, self.now = session.status(), session.now

    def text(self, ring: Callable[[], None]) -> StyleAndTextTuples:
        status = self.status
        if status is None:
            return []
        now = self.now() + status.clock_offset
        shown = faces(status.deadlines, now)
        self._ring_if_due(status, shown, ring)
        result = [("bold", f" {verdict(status.outcome)}\n")] if status.outcome else []
        if status.host_question:
            result = [("bold", f" /answer this: {status.host_question.prompt[:100]}\n")]
        parts = [*result, *_awaited_lines(status, shown), self._next(status, now)]
        if self.typing.asks_for_sender:
            parts[-1] = ("class:private", " Whose message is this? Tab puts a name before it. ")
        offer = status.offer(now) or (Offer(self.question, self.question) if self.question else status.slot_notice)
        if offer:
            parts.append(("class:offer", f" Ctrl-Y: {' '.join(offer.label.split())[:70]} "))
        self.typing.offer = offer
        return [(style, named(text, status.names)) for style, text in parts]

    def _ring_if_due(self, status: Status, shown: Mapping[Seat, Face], ring: Callable[[], None]) -> None:
        """When the same deadlines reach a new phase, or a new message waits for the host."""
        message = status.first_message.message.id if status.first_message else None
        last, self._last = self._last, _Shown(status.deadlines, {seat: shown[seat].phase for seat in shown}, message)
        if last is None:
            return
        has_new_phase = last.deadlines == status.deadlines and last.phases != self._last.phases
        if has_new_phase or (message and message != last.message):
            ring()

    def _next(self, status: Status, now: float) -> tuple[str, str]:
        if due := status.due(now):
            more = f", then {len(due) - 1} more" if len(due) > 1 else ""
            style = "" if due[0].audience is View.PUBLIC else "class:private"
            return style, f" Enter copies: {item_name(due[0])}{more} "
        return "", " The board is held until the bell." if status.outbox else " Nothing to post. /help"


def _awaited_lines(status: Status, shown: Mapping[Seat, Face]) -> Iterator[tuple[str, str]]:
    """A line for each awaited player, with their own clock. The moment at which a long turn ends is on a line below."""
    clocks = {seat: shown.get(seat, Face("none")) for seat in status.waiting}
    width = max((len(face.without_moment()) for face in clocks.values()), default=0)
    for seat, face in clocks.items():
        yield "class:late" if face.phase == "up" else "", f" {face.without_moment():<{width}} "
        yield "", "│"
        yield "bold", f" {seat} to {status.waiting[seat].text}\n"
        if face.until:
            yield "", f" until {face.until}\n"
