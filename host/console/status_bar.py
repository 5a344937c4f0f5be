"""The lines at the foot of the console that are always in sight: the clock, who is awaited, and what Enter copies."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from host.console.prompt import Typing
from host.outbox.queue import item_name
from host.session.session import Session
from host.session.status import Offer, Status
from rules.events import Refusal
from rules.referee import verdict
from rules.seats import View, named

STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse bg:ansiblue ansiwhite",
        "bottom-toolbar late": "bg:ansired bold",
        "bottom-toolbar offer": "bg:ansigreen ansiblack bold",
        "bottom-toolbar private": "bg:ansiyellow ansiblack bold",
    }
)


class StatusBar:
    """It is redrawn several times a second, so it reads the database only when it is refreshed."""

    def __init__(self, typing: Typing) -> None:
        self.typing = typing
        self.question: str | None = None
        """The post that would answer a player's last question."""
        self.status: Status | None = None
        self.now: Callable[[], float] = time.time
        self.phase: tuple[object, ...] = ()

    def refresh(self, session: Session) -> None:
        # The line's own answer has told the host of any storage fault.
        with suppress(Refusal):
            self.status, self.now = session.status(), session.now

    def text(self, ring: Callable[[], None]) -> StyleAndTextTuples:
        status, now = self.status, self.now()
        if status is None:
            return []
        self._ring_if_due(status, now, ring)
        reading = status.clock.reading(now)
        margin = "\n" + " " * (len(reading) + 2) + "│ "
        awaited = margin.join(f"{seat} to {prompt.text}" for seat, prompt in status.waiting.items())
        clock = [("class:late" if status.clock.run_out(now) else "", f" {reading} "), ("", "│")] if awaited else []
        parts = [
            *clock,
            ("bold", f" {verdict(status.outcome) if status.outcome else awaited}\n"),
            self._next(status, now),
        ]
        if self.typing.asks_for_sender:
            parts[-1] = ("class:private", " Whose message is this? Tab puts a name before it. ")
        offer = status.offer(now) or (Offer(self.question, self.question) if self.question else None)
        if offer:
            parts.append(("class:offer", f" Ctrl-Y: {' '.join(offer.label.split())[:70]} "))
        self.typing.offer = offer
        return [(style, named(text, status.names)) for style, text in parts]

    def _ring_if_due(self, status: Status, now: float, ring: Callable[[], None]) -> None:
        """When the same clock reaches a new phase, or a new message waits for the host."""
        clock, first = status.clock, status.first_message
        phase = (
            clock,
            first and first.message.id,
            (clock.withholds_board(now), clock.elapsed(now) < 0, clock.run_out(now)),
        )
        if self.phase and (
            (phase[1] and phase[1] != self.phase[1]) or (phase[0] == self.phase[0] and phase[2] != self.phase[2])
        ):
            ring()
        self.phase = phase

    def _next(self, status: Status, now: float) -> tuple[str, str]:
        if due := status.due(now):
            more = f", then {len(due) - 1} more" if len(due) > 1 else ""
            style = "" if due[0].audience is View.PUBLIC else "class:private"
            return style, f" Enter copies: {item_name(due[0])}{more} "
        return "", " The board is held until the bell." if status.outbox else " Nothing to post. /help"
