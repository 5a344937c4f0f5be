"""The lines at the foot of the console that are always in sight: the clock, who is awaited, and what Enter copies."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from host.console.prompt import Typing
from host.outbox.queue import item_name
from host.session.session import Session
from rules.events import Refusal
from rules.referee import verdict
from rules.seats import named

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

    def __init__(self, session: Session, typing: Typing) -> None:
        self.session, self.typing, self.status = session, typing, session.status()
        self.question: str | None = None
        """The post that would answer the player's last question."""
        self.phase = self._phase()

    def refresh(self) -> None:
        # The line's own answer has told the host of any storage fault.
        with suppress(Refusal):
            self.status = self.session.status()
        self.typing.offer = self.question or self.status.proposal
        self.phase = self._phase()

    def text(self, ring: Callable[[], None]) -> StyleAndTextTuples:
        if self._phase() != self.phase:
            self.phase = self._phase()
            ring()
        status, now = self.status, self.session.now()
        reading = status.clock.reading(now)
        margin = "\n" + " " * (len(reading) + 2) + "│ "
        awaited = margin.join(f"{seat} to {prompt.text}" for seat, prompt in status.waiting.items())
        clock = [("class:late" if status.clock.run_out(now) else "", f" {reading} "), ("", "│")] if awaited else []
        parts = [*clock, ("bold", f" {verdict(status.outcome) if status.outcome else awaited}\n"), self._next(now)]
        if self.typing.offer:
            parts.append(("class:offer", f" Ctrl-Y: {' '.join(self.typing.offer.split())[:60]} "))
        return [(style, named(text, status.names)) for style, text in parts]

    def _next(self, now: float) -> tuple[str, str]:
        if due := self.status.due(now):
            more = f", then {len(due) - 1} more" if len(due) > 1 else ""
            return "class:private" if due[0].audience.seat else "", f" Enter copies: {item_name(due[0])}{more} "
        return "", " The board is held until the bell." if self.status.outbox else " Nothing to post. /help"

    def _phase(self) -> tuple[bool, ...]:
        clock, now = self.status.clock, self.session.now()
        return clock.withholds_board(now), clock.elapsed(now) < 0, clock.run_out(now)
