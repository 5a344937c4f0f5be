"""Finding an entry by its number, or by the label that the players saw, such as "turn 7"."""

from __future__ import annotations

import re
from itertools import groupby

from matches.replay.timeline import Position, Timeline
from rules.events import Refusal
from rules.seats import View, named
from rules.wording import listed

MOST_LISTED = 6
_NUMBER = re.compile(r"#?(-?[0-9]{1,9})")


def entry_named(timeline: Timeline, text: str) -> int:
    """Of a step with several lines, it is the players' last, which settled it."""
    if lines := step_named(timeline, text):
        return lines[-1].entry
    number, last = int(text.strip().lstrip("#")), len(timeline.entries) - 1
    if not 0 <= number <= last:
        raise Refusal("usage", f"There is no entry {number}. The entries run from 0 to {last}.")
    return number


def first_entry_named(timeline: Timeline, text: str) -> int:
    lines = step_named(timeline, text)
    return lines[0].place[0] if lines else entry_named(timeline, text)


def step_named(timeline: Timeline, text: str) -> list[Position]:
    """The position after each player's line in the step with this label. An entry's number gives none."""
    if _NUMBER.fullmatch(text.strip()):
        return []
    standing = list(timeline.now.position.backwards())[::-1]
    turns = [p for p in standing if p.line and p.line.act.kind in ("move", "timeout", "enforce")]
    labels = {position: named(_label(timeline, position), timeline.details.names) for position in turns}
    wanted = _parts(text)
    for fits in (_begins_with, _holds, _has_that_number):
        runs = [list(run) for is_fit, run in groupby(turns, lambda p: fits(_parts(labels[p]), wanted)) if is_fit]  # noqa: B023
        if len(runs) == 1 and wanted:
            return runs[0]
        if runs and wanted:
            each = (f"“{labels[run[-1]]}” (entry {run[-1].entry})" for run in runs[:MOST_LISTED])
            raise Refusal("usage", f"“{text[:40]}” could be {listed(each, 'or')}. Give the entry's number.")
    latest = f" The latest is “{labels[turns[-1]]}”." if turns else ""
    raise Refusal("usage", f"No step that has been played is called “{text[:40]}”.{latest}")


def _label(timeline: Timeline, position: Position) -> str:
    if timeline.text_only or not position.before:
        return timeline.entries[position.place[0]].get("turn", "")
    return position.before.scene(View.PUBLIC).label


def _parts(label: str) -> list[tuple[str, str]]:
    """Each word, with the number that follows it. "Of 24" is no part of a name."""
    return re.findall(r"([^\W\d_]+)[ #]*([0-9]*)", re.sub(r"(?<=\d) of \d+", "", label.lower()))


def _begins_with(label: list[tuple[str, str]], wanted: list[tuple[str, str]]) -> bool:
    return label[: len(wanted)] == wanted


def _holds(label: list[tuple[str, str]], wanted: list[tuple[str, str]]) -> bool:
    return all(part in label for part in wanted)


def _has_that_number(label: list[tuple[str, str]], wanted: list[tuple[str, str]]) -> bool:
    """A player may say "turn 7" of what the game calls move 7 or stone 7."""
    numbers = [number for _, number in label if number]
    return len(wanted) == 1 and wanted[0][0] in ("turn", "move") and numbers[-1:] == [wanted[0][1]]
