"""Checking a record: its chain of receipts, then every ruling against the rules."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from matches.archive import Archive
from matches.copies import Ahead
from matches.entries import FACTS, RECEIPT_DIGITS, header
from matches.entry_types import Entry
from matches.record_file import Altered, Record, parse_record, read_record
from matches.textfiles import LARGEST_RECORD, read_text
from matches.timeline import Timeline, facts
from rules.catalogue import UnknownGame
from rules.events import Refusal

SHORTEST_RECEIPT = 12


class Disputed(Refusal):
    """The chain holds, but the rules give another result than the record does."""

    def __init__(self, entry: int, how: str) -> None:
        super().__init__("illegal", f"The rules give another result at entry {entry}: {how}")
        self.entry = entry


def stored_record(archive: Archive, match_id: str) -> Record:
    """A match as the database holds it, once its chain, its YAML texts and its file are all found to agree."""
    entries, texts = archive.entries(match_id)
    path, whole = archive.record_path(match_id), header(match_id) + "".join(texts)
    record = parse_record(whole, str(archive.db.path))
    for number, pair in enumerate(zip_longest(entries, record.entries)):
        if pair[0] != pair[1]:
            raise Altered(number, "the database's two copies of it differ")
    found = read_text(path, LARGEST_RECORD) if path.exists() else ""
    if found != whole and whole.startswith(found):
        record.warnings.append(f"{path} is missing or cut short. `dmhost repair`, or the next entry, writes it anew.")
    elif found != whole:
        record.warnings += _compared(path, entries)
    return record


def _compared(path: Path, entries: Sequence[Entry]) -> list[str]:
    mend = "The database's own copy is whole, and `dmhost repair` writes the file anew."
    try:
        filed = read_record(path).entries
    except Altered as altered:
        raise Altered(altered.entry, f"in {path}, {altered.how}. {mend[:-1]}") from None
    for ours, theirs in zip(entries, filed, strict=False):
        if ours["receipt"] != theirs["receipt"]:
            raise Altered(ours["entry"], f"{path} has another entry there, with the chain rebuilt. {mend[:-1]}")
    if len(filed) > len(entries):
        raise Ahead(path)
    return [f"{path} has been edited, but no entry in it was changed. {mend}"]


def judged_again(entries: Sequence[Entry]) -> Timeline:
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
    digits = re.sub(r"(?i)receipt|[\s:.`*-]", "", code).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_RECEIPT},64}}", digits):
        raise Refusal("usage", f"A receipt is {RECEIPT_DIGITS} characters, each 0 to 9 or a to f.")
    for entry in entries:
        if entry["receipt"].startswith(digits):
            return int(entry["entry"])
    raise Refusal(
        "illegal",
        f"No entry has the receipt {digits}. If it is copied correctly and from this match, the record was cut short "
        f"after entry {len(entries) - 1}, or altered and its chain rebuilt.",
    )
