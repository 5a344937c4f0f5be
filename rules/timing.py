"""Lengths of time: how people type them, how the host's limit scales them, and how long a message took."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Literal, NamedTuple, Self

from rules.wording import counted, duration

OWN: Literal["own"] = "own"
"""In place of a limit: every step keeps the time that its game gives it."""
TurnSeconds = int | Literal["own"] | None
"""None is no clock."""

LONG_TURN = 10 * 60
"""From here on, times are told in words, and a post gives the moment at which the turn ends."""
LONGEST_TURN = 30 * 24 * 3600
LONGEST_TIME = 10**8
EXAMPLES = "90, 90s, 1:30, 2m, 3h, 1h30m or 2d"

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})?"
_ON_A_CLOCK = re.compile(r"([0-9]{1,4})((?::[0-5][0-9]){1,2})(?:\.[0-9]+)?s?")
_WITH_UNITS = re.compile(
    rf"(?:({_NUMBER})d(?:ays?)?)?(?:({_NUMBER})h(?:(?:ou)?rs?)?)?(?:({_NUMBER})m(?:in(?:ute)?s?)?)?"
    rf"(?:({_NUMBER})s(?:ec(?:ond)?s?)?)?({_NUMBER})?"
)
_UNITS = (24 * 3600, 3600, 60, 1)


def seconds_in(text: str) -> int | None:
    """The whole seconds in a typed time, or None if it is not one."""
    if re.search(r"\d\s+\d", text):
        return None
    squashed = "".join(text.lower().split())
    if found := _ON_A_CLOCK.fullmatch(squashed):
        parts = [found[1], *found[2].split(":")[1:]]
        return sum(int(part) * unit for part, unit in zip(parts, _UNITS[-len(parts) :], strict=True))
    found = _WITH_UNITS.fullmatch(squashed)
    if not found or not squashed:
        return None
    *amounts, bare = found.groups()
    if bare:
        # A last number without a unit has the next smaller one, as in 1h30.
        last_given = max((place for place, amount in enumerate(amounts) if amount), default=2)
        if last_given == 3:
            return None
        amounts[last_given + 1] = bare
    total = sum(Decimal(amount) * unit for amount, unit in zip(amounts, _UNITS, strict=True) if amount)
    return min(LONGEST_TIME, int(total))


def means_no_clock(text: str) -> bool:
    return text.strip().lower() in ("none", "no", "off")


def scaled(seconds: int | None, usual: int | None, limit: TurnSeconds) -> int | None:
    """A game's own time for something, once its `usual` turn has been given that limit. It is rounded up.

    Where the game names no usual turn, every step gets the limit itself.
    """
    if limit == OWN:
        return seconds
    if limit is None or usual is None:
        return limit
    return seconds and -(-seconds * limit // usual)


def limit_in_words(seconds: int | None) -> str:
    return "unlimited time" if seconds is None else duration(seconds)


def taken_in_words(seconds: int, limit: int | None) -> str:
    """Beside a short limit every second counts, so the time is told in seconds."""
    return counted(seconds, "second") if (limit or 0) < LONG_TURN else duration(seconds)


def brief_duration(seconds: int) -> str:
    """104s, or 3h5m12s. It reads back as the same time."""
    if seconds < LONG_TURN:
        return f"{seconds}s"
    parts = zip((seconds // 86400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60), "dhms", strict=True)
    return "".join(f"{number}{unit}" for number, unit in parts if number)


class Timing(NamedTuple):
    """How long a message took, and how long its sender had. Either may be unknown."""

    took: int | None = None
    allowed: int | None = None
    """The time that cost nothing."""
    bank: int = 0
    """The time beyond that, up to the deadline, that the player's time bank could pay for."""

    @property
    def is_late(self) -> bool:
        return self.took is not None and self.allowed is not None and self.took > self.allowed + self.bank


class Took(int):
    """The seconds that a game is given as `took`. They carry the time allowed, for a game that prices lateness."""

    allowed: int

    @classmethod
    def of(cls, took: int | None, allowed: int | None) -> Self | int | None:
        if took is None or allowed is None:
            return took
        timed = cls(took)
        timed.allowed = allowed
        return timed


def seconds_over(took: int | None, limit: int | None) -> int:
    """How late a message was: by the time allowed that is recorded with it, or in an older record by this limit."""
    allowed = took.allowed if isinstance(took, Took) else limit
    return 0 if took is None or allowed is None else max(0, took - allowed)
