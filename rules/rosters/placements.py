"""One column of a roster: placements, times or scores as people write them, and the ranks that they give."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from rules.moves.tokens import folded

Kind = Literal["auto", "place", "time", "high", "low"]
Value = int | str
"""A result in the one form that a record keeps, which reads back as itself."""

NO_RESULT = "-"
WORST_PLACE = 99
SCORES_HINT = "if the column holds scores, mark it high or low in categories"

_MISSING = re.compile(r"|[-–—?]+|dn[fsp]|dsq|dq|#?n/?a|none|null|nan|absent|did not (?:finish|start|play)")
_TIED = r"(?:tied?(?: for)?|joint|t|=)"
_PLACE = re.compile(
    rf"(?:{_TIED}[-–—. ]*|#)?([0-9]{{1,9}})(?:[.,]0{{1,2}}| ?(?:st|nd|rd|th)|[.°oa])?(?: place)?(?:[- ]?\(?{_TIED}\)?)?"
)
_FRACTION = r"(?:[.,][0-9]{1,9})?"
_CLOCK = re.compile(rf"(?:([0-9]{{1,3}}):(?=[0-5]?[0-9]:))?([0-9]{{1,4}})?[:'’′]([0-5][0-9]{_FRACTION})[\"”′]*")
_HALF_DAY = re.compile(r"(1[0-2]|0?[1-9])(:[0-5][0-9])(:[0-9.,]+)? ?([ap])\.?m\.?")
_UNITS = re.compile(
    r"(?:([0-9]{1,3}) ?h(?:ours?|rs?)? ?)?(?:([0-9]{1,4}) ?m(?:in(?:ute)?s?)? ?)?"
    rf"(?:([0-9]{{1,6}}{_FRACTION}) ?s(?:ec(?:ond)?s?)?)?"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]{1,15})?e[-+][0-9]{1,2}")
_SCORE_UNITS = re.compile(r"[$€£]|(?:points?|pts?)\.?$|(?<=[0-9])[ '’](?=[0-9]{3}(?![0-9]))")


@dataclass
class Results:
    values: list[Value] = field(default_factory=list)
    ranks: list[int] = field(default_factory=list)
    faults: dict[int, str] = field(default_factory=dict)
    """By the cell's index. With any, there are no values or ranks."""
    is_hopeless: bool = False
    """Whether one fault stands for the whole column."""


def is_missing(text: str) -> bool:
    return bool(_MISSING.fullmatch(_plain(text)))


def is_result(text: str) -> bool:
    """Whether a cell that is not empty could stand under some category."""
    return is_missing(text) or any(v is not None for v in (_place(text), _time(text), _score(text), _score(text, ",")))


def unmistakable(number: str) -> str:
    """A decimal that cannot be read as thousands: 1.234 becomes 1.2340."""
    return number + "0" if re.fullmatch(r"-?[0-9]+\.[0-9]{3}", number) else number


def read_results(texts: Sequence[str], kind: Kind) -> Results:
    """A column's values and ranks, or its faults. A cell without a result ranks after every other."""
    cells = {index: text for index, text in enumerate(texts) if not is_missing(text)}
    if not cells:
        return Results(faults={0: "the column holds no result at all"}, is_hopeless=True)
    times = sum(_time(text) is not None for text in cells.values())
    places = sum(_place(text) is not None for text in cells.values())
    if kind == "auto" and 2 * (times + places) < len(cells):
        index, example = next((i, text) for i, text in cells.items() if _place(text) is None and _time(text) is None)
        advice = SCORES_HINT if is_result(example) else "to leave it out, list the columns that count in categories"
        fault = f"{quoted(example)}, like most of this column, is no placement or time; {advice}"
        return Results(faults={index: fault}, is_hopeless=True)
    if kind == "place" or (kind == "auto" and places >= times):
        return _places(cells, len(texts))
    if kind == "auto" or (kind == "time" and times):
        return _times(cells, len(texts))
    return _scores(cells, len(texts), -1 if kind == "high" else 1)


def quoted(text: str) -> str:
    return f"“{text[:30]}{'…' if len(text) > 30 else ''}”"


def _plain(text: str) -> str:
    # A spreadsheet puts an apostrophe before what it must not convert.
    text = folded(text).removeprefix("'").replace("−", "-")
    return unmistakable(f"{Decimal(text.replace(',', '.')).normalize():f}") if _SCIENTIFIC.fullmatch(text) else text


def _place(text: str) -> int | None:
    found = _PLACE.fullmatch(_plain(text))
    return int(found[1]) if found and 1 <= int(found[1]) <= WORST_PLACE else None


def _places(cells: dict[int, str], count: int) -> Results:
    places = {index: place for index, text in cells.items() if (place := _place(text))}
    faults = {}
    for index, text in cells.items():
        if _time(text) is not None:
            faults[index] = f"{quoted(text)} is a time, in a column of placements"
        elif index not in places:
            advice = f"; {SCORES_HINT}" if is_result(text) else ""
            faults[index] = (
                f"{quoted(text)} is not a placement from 1 to {WORST_PLACE}, such as 3, 3rd or T-3rd{advice}"
            )
    if faults:
        return Results(faults=faults)
    last = max(len(places), *places.values()) + 1
    return Results([places.get(i, NO_RESULT) for i in range(count)], [places.get(i, last) for i in range(count)])


def _time(text: str) -> Decimal | None:
    """The time in seconds, or None."""
    text = _plain(text)
    # Excel takes 0:01:07 for a time of day, and shows it as 12:01:07 AM.
    if day := _HALF_DAY.fullmatch(text):
        text = f"{int(day[1]) % 12 + 12 * (day[4] == 'p')}{day[2]}{day[3] or ':00'}"
    found = _CLOCK.fullmatch(text) or _UNITS.fullmatch(text)
    if not found or not text:
        return None
    hours, minutes, seconds = (Decimal(part.replace(",", ".")) for part in found.groups("0"))
    return 3600 * hours + 60 * minutes + seconds


def _times(cells: dict[int, str], count: int) -> Results:
    times = {index: time for index, text in cells.items() if (time := _time(text)) is not None}
    faults = {}
    for index, text in cells.items():
        if index not in times:
            what = "a placement or a bare number, in a column of times" if _place(text) else "not a time"
            faults[index] = f"{quoted(text)} is {what}; write a time as 0:58, 1:07 or 0:01:07"
    if faults:
        return Results(faults=faults)
    # A spreadsheet may take 1:07 for hours and minutes, and save it as 1:07:00.
    long = [index for index, text in cells.items() if text.count(":") == 2]
    if len(long) < len(cells) and all(times[index] % 60 == 0 for index in long):
        shortened = times | {index: times[index] / 60 for index in long}
        if _ranked(shortened, count) != _ranked(times, count):
            doubt = "could be hours and minutes, or minutes and seconds; write the whole column in one form"
            return Results(faults={index: f"{quoted(cells[index])} {doubt}" for index in long})
    hours = max(times.values()) >= 3600
    return Results([_clock(times[i], hours) if i in times else NO_RESULT for i in range(count)], _ranked(times, count))


def _clock(time: Decimal, with_hours: bool) -> str:
    minutes, seconds = divmod(int(time), 60)
    start = f"{minutes // 60}:{minutes % 60:02}" if with_hours else str(minutes)
    return f"{start}:{seconds:02}" + f"{(time % 1).normalize():f}"[1:]


def _score(text: str, point: str = ".") -> Decimal | None:
    text = _SCORE_UNITS.sub("", _plain(text)).replace("–", "-").strip()
    thousands = "," if point == "." else "."
    whole = rf"[0-9]{{1,15}}|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}}){{1,4}}"
    found = re.fullmatch(rf"([-+]?(?:{whole}|(?=[{point}][0-9]))(?:[{point}][0-9]{{1,20}})?) ?(%?)", text)
    if not found:
        return None
    return round(Decimal(found[1].replace(thousands, "").replace(point, ".")) / (100 if found[2] else 1), 10)


def _scores(cells: dict[int, str], count: int, sign: int) -> Results:
    """Scores, ranked. The decimal mark may be a dot or a comma; if it could be either, both must rank alike."""
    dotted, other = (
        {index: sign * score for index, text in cells.items() if (score := _score(text, point)) is not None}
        for point in ".,"
    )
    scores = max(dotted, other, key=len)
    if len(scores) < len(cells):
        fault = "is not a number written like the others in its column"
        return Results(faults={i: f"{quoted(text)} {fault}" for i, text in cells.items() if i not in scores})
    if len(dotted) == len(other) and _ranked(dotted, count) != _ranked(other, count):
        doubt = "could be thousands or a fraction; write it without the mark, or with a fourth decimal"
        return Results(faults={i: f"{quoted(text)} {doubt}" for i, text in cells.items() if dotted[i] != other[i]})
    return Results(
        [_number(sign * scores[i]) if i in scores else NO_RESULT for i in range(count)], _ranked(scores, count)
    )


def _number(score: Decimal) -> Value:
    return int(score) if score == int(score) else unmistakable(f"{score.normalize():f}")


def _ranked(results: dict[int, Decimal], count: int) -> list[int]:
    """Lowest first, with ties sharing the better place: 1, 1, 3."""
    order = sorted(results.values())
    return [1 + (order.index(results[index]) if index in results else len(order)) for index in range(count)]
