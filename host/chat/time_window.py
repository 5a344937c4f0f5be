"""The part of a saved channel that `--after` and `--before` pick out."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date, datetime, time
from typing import NamedTuple

from matches.season.dates import checked_date
from rules.events import Refusal

Bound = datetime | int
"""A time, or a message's id. A time without a zone is by the log's own clock."""

_MESSAGE = re.compile(r"(?:<?https://\S+/channels/[^/]+/\d+/)?([0-9]{15,20})/?>?")
_DAY_AND_TIME = re.compile(r"([^:]+?)(?:,? +(?:at +)?([0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?) *([ap]m)?)?", re.IGNORECASE)


class Window(NamedTuple):
    after: Bound | None = None
    before: Bound | None = None

    @staticmethod
    def of(after: str | None, before: str | None) -> Window:
        return Window(_bound("--after", after), _bound("--before", before))

    @property
    def is_given(self) -> bool:
        return self != Window()

    def holds(self, message_id: int, sent: datetime) -> bool:
        """A message at the very time of `after` is inside, since a date alone means the start of that day."""
        if message_id in self:
            return False
        is_too_early = self.after is not None and _comes_before(self.after, message_id, sent)
        return not is_too_early and (self.before is None or _comes_before(self.before, message_id, sent))


def _comes_before(bound: Bound, message_id: int, sent: datetime) -> bool:
    if isinstance(bound, int):
        return message_id < bound
    return (sent if bound.tzinfo else sent.replace(tzinfo=None)) < bound


def _bound(option: str, given: str | None) -> Bound | None:
    if given is None:
        return None
    text = " ".join(given.split())
    if found := _MESSAGE.fullmatch(text):
        return int(found[1])
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    fault = f"“{text[:60]}” is no time."
    if found := _DAY_AND_TIME.fullmatch(text):
        try:
            return datetime.combine(date.fromisoformat(checked_date(found[1])), _time_of_day(found[2], found[3]))
        except Refusal as refusal:
            fault = refusal.message
        except ValueError:
            pass
    raise Refusal("usage", f'{fault} {option} takes a date, a time such as "2026-11-02 20:00", or a message\'s link.')


def _time_of_day(digits: str | None, half: str | None) -> time:
    hour, minute, second, *_ = *map(int, (digits or "0:00").split(":")), 0
    if half:
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    return time(hour, minute, second)
