"""The keys by which a link finds its row of a replay page, after corrections and in other views.

A key is made from what the row says. A turn's name or number would not do, since a correction shifts those; nor would
an entry's number or receipt, which could tell a reader of lines that they were never sent.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256

from matches.record.entry_types import ACTS
from matches.replay.timeline import Timeline
from matches.views.story import StoryTurn, story
from rules.seats import Pair, View

KEY_DIGITS = 8
VIEWS = (View.PUBLIC, View.DMO, View.EC, View.SPECTATOR, View.HOST)
"""From the one that knows least. A row's link is made in the first that has it; it then opens in more pages."""

RowId = tuple[int, bool]
"""The entry, and whether the row is its notice of correction: a fix has that as well as its line."""


def keys_for(timeline: Timeline, view: View, turns: Sequence[StoryTurn]) -> list[list[str]]:
    """Each turn's key for links, followed by any others that it answers to."""
    unnamed = timeline.until(len(timeline.entries) - 1)
    unnamed.details = replace(timeline.details, names=Pair("dmo", "ec"))
    keys: dict[RowId, list[str]] = {_row_id(turn): [] for turn in turns}
    known_to_all: set[RowId] = set()
    for other in VIEWS:
        can_know = other in (View.PUBLIC, view) or view is View.HOST or (view.sees_both and other.seat)
        if not can_know or known_to_all >= keys.keys():
            continue
        rows = [turn for turn in story(unnamed, other) if _row_id(turn) not in known_to_all]
        for row_id, key in _keyed(rows, other):
            keys.get(row_id, []).append(key)
        if other is View.PUBLIC:
            known_to_all = {_row_id(turn) for turn in rows}
    return [keys[_row_id(turn)] for turn in turns]


def _row_id(turn: StoryTurn) -> RowId:
    return turn.number, turn.kind == "correction"


def _keyed(turns: Sequence[StoryTurn], view: View) -> Iterator[tuple[RowId, str]]:
    """Each row's key. Rows that say the same differ by a count, which a row put in by a fix does not shift."""
    counts: Counter[str] = Counter()
    for turn in turns:
        # A correction may change a line's result, but never the line.
        words = turn.move if turn.kind in (*ACTS, "sealed", "start") else turn.events[0].text
        content = f"{view.value} {turn.kind} {turn.seat and turn.seat.value} {turn.corrected} {words}"
        counts[content] += 1
        yield _row_id(turn), sha256(f"{counts[content]} {content}".encode()).hexdigest()[:KEY_DIGITS]
