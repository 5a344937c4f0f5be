"""The clock of the step in play. It only advises: no ruling ever reads it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from host.outbox.storage import OutboxStorage
from rules.events import Refusal
from rules.game import Prompt
from rules.seats import Seat

SKEW_SECONDS = 30
"""How far this computer's time may be behind the chat's."""


@dataclass(frozen=True)
class Clock:
    seconds: int | None = None
    prepare: int = 0
    board_for: int | None = None
    started: float | None = None
    paused: float | None = None
    posted: float | None = None
    """When the step's post was sent, by Discord's own clock."""
    prompted: float | None = None
    """When the room was first told of the step, likewise. A private picture may follow before the clock starts."""

    @staticmethod
    def for_step(waiting: Mapping[Seat, Prompt]) -> Clock:
        prompt = max(waiting.values(), key=lambda prompt: prompt.seconds or 0, default=Prompt(""))
        return Clock(prompt.seconds, prompt.prepare, prompt.board_for)

    @staticmethod
    def load(state: OutboxStorage, waiting: Mapping[Seat, Prompt]) -> Clock:
        kept = state.get("clock")
        return Clock(**kept) if kept else Clock.for_step(waiting)

    def save(self, state: OutboxStorage) -> None:
        state.set("clock", asdict(self))

    def elapsed(self, now: float) -> float:
        """Seconds since the preparation ended, which are negative during it."""
        # A system clock that is set back must not look like time to prepare.
        return (0 if self.started is None else max(0, (self.paused or now) - self.started)) - self.prepare

    def run_out(self, now: float) -> bool:
        return self.started is not None and self.seconds is not None and self.elapsed(now) >= self.seconds

    def withholds_board(self, now: float) -> bool:
        return self.board_for is not None and -self.elapsed(now) > self.board_for

    @property
    def deadline(self) -> float | None:
        """When time is up, while the clock runs."""
        if self.started is None or self.seconds is None or self.paused:
            return None
        return self.started + self.prepare + self.seconds

    def start(self, now: float, posted: float | None = None) -> Clock:
        return replace(self, started=posted or now, paused=None, posted=posted, prompted=self.prompted or posted)

    def set_to(self, seconds: int, now: float) -> Clock:
        return Clock(seconds, started=now, posted=self.posted and self.posted + self.prepare, prompted=self.prompted)

    def pause(self, now: float) -> Clock:
        if self.started is None or self.paused:
            raise Refusal("usage", "The clock is not running.")
        return replace(self, paused=now)

    def resume(self, now: float) -> Clock:
        if self.started is None or not self.paused:
            raise Refusal("usage", "The clock is not paused.")
        lost = max(0, now - self.paused)
        return replace(self, started=self.started + lost, paused=None, posted=self.posted and self.posted + lost)

    def came_early(self, sent: float) -> bool:
        """Whether a message that was sent then cannot be an answer to this step's post."""
        prompted = self.prompted or self.started
        return prompted is None or sent < prompted

    def time_of(self, sent: float | None) -> int | None:
        """The seconds that a message took, if the exact time of the step's post is known."""
        if sent is None or self.posted is None or self.came_early(sent):
            return None
        return self.took(max(self.posted, min(sent, self.paused or sent)))

    def took(self, sent: float) -> int:
        """Whole seconds, rounded down in the player's favour."""
        if self.posted is None:
            raise Refusal("usage", "To time a move by its link, first give your own post's: /posted LINK")
        if sent < self.posted:
            raise Refusal("usage", "That message was sent before the post given to /posted. Check both links.")
        return max(0, min(10**6, int(sent - self.posted) - self.prepare))

    def face(self, now: float) -> tuple[str, str, str]:
        """The digits, the words beside them, and the phase. The bell rings when a running clock's phase changes."""
        reading = self.reading(now)
        digits = re.search(r"\d+:\d\d", reading)
        if digits is None:
            return "", reading, "none" if self.started is None else "running"
        words = " ".join(reading.replace(digits[0], "").replace(",  over", "").split()).lstrip(", ")
        phases = {
            "stopped": self.started is None,
            "paused": self.paused,
            "holding": self.withholds_board(now),
            "preparing": self.elapsed(now) < 0,
            "up": self.run_out(now),
        }
        return digits[0], words, next((phase for phase, holds in phases.items() if holds), "running")

    def reading(self, now: float) -> str:
        if self.seconds is None and not self.prepare:
            return "no clock"
        elapsed = self.elapsed(now)
        if self.started is None:
            return f"{minutes(self.prepare or self.seconds or 0)}, starts when posted"
        if (self.paused or now) < self.started - SKEW_SECONDS:
            return "the computer's clock was set back: /clock SECONDS sets this one again"
        if elapsed < 0:
            shown = f"{minutes(-elapsed)} to prepare"
        elif self.seconds is None:
            shown = "preparation is over"
        else:
            left = self.seconds - elapsed
            shown = f"{minutes(left)} left" if left > 0 else f"TIME IS UP, {minutes(-left)} over"
        return f"{shown}, paused" if self.paused else shown


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
