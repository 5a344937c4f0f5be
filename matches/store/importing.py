"""Adding a record's entries to an archive, and rebuilding its database from its record files."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from matches.files.text_files import rename_with_retries, set_aside, write_atomically
from matches.record.entries import Details, Stamp, opening_entry
from matches.record.names import is_id
from matches.record.record_file import Record, entry_text, read_record
from matches.replay.timeline import Timeline
from matches.store import record_copies
from matches.store.archive import DATABASE, RECORD, Archive
from matches.store.database import Damaged, StorageFault
from matches.store.match import replayed
from matches.store.match_values import MatchValues
from rules.events import Refusal


def status_of(archive: Archive, match_id: str, receipts: Sequence[str]) -> str:
    """How a record compares with ours: new, same, extended, older, diverged at N or unrelated."""
    ours = archive.receipts(match_id)
    for number, (own, other) in enumerate(zip(ours, receipts, strict=False)):
        if own != other:
            return f"diverged at {number}" if number else "unrelated"
    if len(receipts) > len(ours):
        return "extended" if ours else "new"
    return "same" if len(receipts) == len(ours) else "older"


def add_entries(archive: Archive, record: Record, match_id: str) -> None:
    """Add what the archive lacks of a record that is new or extended. Call it while `db.writing`."""
    known, entries = archive.last_receipt(match_id)[0] + 1, record.entries
    archive.insert(match_id, opening_entry(entries), Details.of(entries), entries[known:], record.texts[known:])


class SetAside(NamedTuple):
    match_id: str
    kept_id: str
    abandoned: bytes
    """The record as it was."""


def set_match_aside(archive: Archive, match_id: str, stamp: Stamp) -> SetAside:
    """Make room for the other copy of a forked match. Ours is kept under another id, and counts in no standings."""
    kept = SetAside(match_id, archive.free_id(f"{match_id[:55]}-kept"), archive.record(match_id))
    ours, texts = archive.entries(match_id)
    timeline = replayed(Timeline(), ours)
    void = timeline.complete(stamp, {"kind": "edit", "void": True}, timeline.now)
    details = timeline.details.after(void)
    archive.insert(kept.kept_id, timeline.first, details, [*ours, void], [*texts, entry_text(void)])
    archive.remove(match_id)
    MatchValues(archive.db, match_id).forget_all_but_the_record()
    return kept


def replace_abandoned(archive: Archive, kept: SetAside, mirror: Path | None) -> list[str]:
    """Write the record files, once the other copy has taken the place of one that was set aside."""
    warnings = mend_record(archive, kept.kept_id)
    for copy in filter(None, (archive.record_path(kept.match_id), mirror and mirror / kept.match_id / RECORD)):
        with suppress(OSError):
            # A file that holds nothing but the abandoned copy can be overwritten without loss.
            relation = record_copies.relation(record_copies.read(copy), kept.abandoned)
            if relation in ("behind", "resaved") and copy.parent.is_dir():
                write_atomically(copy, archive.record(kept.match_id))
    return warnings


def recover(archive: Archive, match_id: str) -> list[str]:
    """Take in a match that has a record in the archive's folder, but that the database does not know."""
    if not is_id(match_id) or archive.holds(match_id) or not archive.record_path(match_id).is_file():
        return []
    record = read_record(archive.record_path(match_id))
    with archive.db.writing():
        if not archive.holds(match_id):
            add_entries(archive, record, match_id)
    return record.warnings + mend_record(archive, match_id)


def rebuild(archive: Archive, advance: Callable[[float], None] = lambda share: None) -> list[str]:
    """Recover every match that the database lacks. Each has its own transaction, so a stopped rebuild can resume."""
    notes = []
    before, unknown = archive.count(), archive.unknown_records()
    for done, match_id in enumerate(unknown):
        advance(done / len(unknown))
        try:
            notes += recover(archive, match_id)
        except StorageFault:
            raise
        except Refusal as refusal:
            notes.append(f"{archive.record_path(match_id)} was left out. {refusal.message}")
    if recovered := archive.count() - before:
        notes.insert(0, f"The database was rebuilt from the records. Matches recovered: {recovered}.")
    return notes


def repair(folder: Path, advance: Callable[[float], None] = lambda share: None) -> list[str]:
    """Replace a damaged database, and bring it and the record files into line with each other."""
    notes = []
    try:
        with Archive(folder) as archive:
            archive.require_sound()
    except Damaged:
        kept = set_aside(folder / DATABASE, "damaged")
        with suppress(FileNotFoundError):
            rename_with_retries(folder / f"{DATABASE}-journal", Path(f"{kept}-journal"))
        notes.append(f"The damaged database is kept as {kept.name}.")
    with Archive(folder) as archive:
        notes += rebuild(archive, advance)
        for row in archive.summaries():
            notes += mend_record(archive, row["id"])
    return notes


def mend_record(archive: Archive, match_id: str) -> list[str]:
    with archive.db.writing():
        return record_copies.mend(archive.record_path(match_id), archive.record(match_id))
