"""Dates as people and their spreadsheets write them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from rules.events import Refusal

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SPREADSHEET_DAY_ZERO = date(1899, 12, 30)

_TIME = re.compile(r"[t ]+[0-9]{1,2}:[0-9]{2}.*")
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{1,2})\.?")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|[0-9]{2})")


def checked_date(text: str, others: Iterable[str] = ()) -> str:
    """The date in ISO form, or a Refusal. `others` from the same sheet may show whether the day or month is first."""
    readings = _readings(text)
    if len(set(readings.values())) > 1:
        shown = [found for other in others if len(found := _readings(other)) == 1]
        orders = {order for found in shown for order in found} & set(readings)
        if len(orders) != 1:
            both = " or ".join(day.isoformat() for day in readings.values())
            raise Refusal("usage", f"The date {text} could be {both}. Write it in that way.")
        readings = {order: readings[order] for order in orders}
    if not readings:
        raise Refusal("usage", f"“{text[:40]}” is no date. Write the year, month and day, such as 2026-11-02.")
    return next(iter(readings.values())).isoformat()


def is_date(text: str) -> bool:
    return bool(_readings(text))


def _readings(written: str) -> dict[str, date]:
    """Each date that the text could mean, by the order of day and month that gives it."""
    text = _TIME.sub("", written.strip().lower())
    tries: dict[str, Iterable[object]] = {}
    numbers, words = re.findall("[0-9]+", text), re.findall("[a-z]{3,}", text)
    months = [MONTHS.index(word[:3]) + 1 for word in words if word[:3] in MONTHS]
    if found := _YEAR_FIRST.fullmatch(text):
        tries[""] = found.groups()
    elif found := _YEAR_LAST.fullmatch(text):
        tries["day first"] = found[4], found[3], found[1]
        # Nobody writes the month first with dots.
        if found[2] != ".":
            tries["month first"] = found[4], found[1], found[3]
    elif len(months) == 1 and len(numbers) == 2:
        day, year = sorted(numbers, key=lambda number: len(number) > 2)
        tries[""] = year, months[0], day
    elif re.fullmatch("[3-6][0-9]{4}", text):
        return {"": SPREADSHEET_DAY_ZERO + timedelta(int(text))}
    readings = {}
    for order, parts in tries.items():
        with suppress(ValueError, OverflowError):
            full_year, month, day_of_month = (int(str(part)) for part in parts)
            readings[order] = date(full_year + 2000 if full_year < 100 else full_year, month, day_of_month)
    return {order: day for order, day in readings.items() if 1990 <= day.year < 2200}
