"""Checking a record: its chain of receipts, then every ruling against the rules."""

from __future__ import annotations

import re
from collections.abc import Sequence

from matches.record.entries import FACTS, RECEIPT_DIGITS
from matches.record.entry_types import Entry
from matches.replay.timeline import Timeline, facts
from rules.catalogue import UnknownGame
from rules.events import Refusal

SHORTEST_RECEIPT = 12


class Disputed(Refusal):
    """The chain holds, but the rules give another result than the record does."""

    def __init__(self, entry: int, how: str) -> None:
        super().__init__("illegal", f"The rules give another result at entry {entry}: {how}")
        self.entry = entry


def replay_and_compare(entries: Sequence[Entry]) -> Timeline:
    """Replay the entries, comparing moves and facts but never wording."""
    timeline = Timeline()
    for number, entry in enumerate(entries):
        try:
            moment = timeline.after(entry)
        except Refusal as refusal:
            if isinstance(refusal, UnknownGame) or refusal.kind == "storage":
                raise
            raise Disputed(number, f"it would be refused. {refusal.message}") from None
        found, stored = dict(facts(moment.game)), dict(entry)
        if differing := [f"{key} is {found[key]}, not {stored[key]}" for key in FACTS if found[key] != stored[key]]:
            raise Disputed(number, f"{'; '.join(differing)}.")
        timeline.push(entry, moment)
    return timeline


def entry_with_receipt(entries: Sequence[Entry], code: str) -> int:
    """The code may come with the words before it, and with the slips of retyping it from a picture."""
    digits = re.sub(r"[\s:.`*-]", "", code.lower().rpartition("receipt")[2]).translate(str.maketrans("oil", "011"))
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_RECEIPT},64}}", digits):
        how = f"{RECEIPT_DIGITS} characters, each 0 to 9 or a to f. Its first {SHORTEST_RECEIPT} are enough"
        raise Refusal("usage", f"A receipt is {how}.")
    for entry in entries:
        if entry["receipt"].startswith(digits):
            return int(entry["entry"])
    raise Refusal(
        "illegal",
        f"No entry has the receipt {digits}. If it is copied correctly and from this match, the record was cut short "
        f"after entry {len(entries) - 1}, or altered and its chain rebuilt.",
    )
