"""Reading records into an archive, each whole or not at all."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from matches.files.text_files import rename_with_retries, set_aside, write_atomically
from matches.record.entries import Details, Stamp, first_fork, opening_entry
from matches.record.names import checked_id, is_id
from matches.record.record_file import Record, entry_text, read_record
from matches.replay.timeline import Timeline
from matches.replay.verify import replay_and_compare
from matches.store import record_copies
from matches.store.archive import DATABASE, RECORD, Archive
from matches.store.database import Damaged, StorageFault
from matches.store.match import replayed
from matches.store.match_values import MatchValues
from rules.catalogue import UnknownGame
from rules.events import Refusal


@dataclass
class Imported:
    match: str
    status: str
    """new, same, extended, older, diverged at N, unrelated or adopted."""
    warnings: list[str] = field(default_factory=list)

    def conflict(self, path: Path) -> str | None:
        """Why nothing was imported, and the ways forward."""
        beside = f'dmhost import "{path}" --id NEW-ID'
        if self.status == "unrelated":
            return f"Nothing was changed: another match here has the id {self.match}. To keep both: {beside}"
        if self.status.startswith("diverged"):
            ways = (
                f'To go on with that copy, and keep yours aside: dmhost import "{path}" --adopt. To keep both: {beside}'
            )
            return f"Nothing was changed: the two copies of {self.match} have {self.status}. {ways}"
        return None


def record_files(source: Path) -> list[Path]:
    """The file itself, or the records in a folder of backups, an archive or a mirror."""
    if not source.is_dir():
        return [source]
    found = sorted({*source.glob("*.y*ml"), *source.glob(f"*/{RECORD}")})
    if not found:
        raise Refusal("usage", f"{source} holds no record files.")
    return [path for path in found if not re.search(r"\.(edited|replaced)-\d+$", path.stem)]


def import_file(archive: Archive, path: Path, match_id: str | None = None) -> Imported:
    record = _verified_record(path)
    match_id = checked_id(match_id or record.id)
    if path.absolute() != archive.record_path(match_id):
        with suppress(Refusal):
            recover(archive, match_id)
    return _merge(archive, record, match_id)


def adopt(archive: Archive, path: Path, stamp: Stamp, mirror: Path | None) -> Imported:
    """Go on with the other copy of a forked match. Ours is kept under another id, and counts in no standings."""
    imported = import_file(archive, path)
    if not imported.status.startswith("diverged"):
        return imported
    record, match_id = _verified_record(path), imported.match
    kept_id = archive.free_id(f"{match_id[:55]}-kept")
    with archive.db.writing():
        ours, texts = archive.entries(match_id)
        abandoned = archive.record(match_id)
        timeline = replayed(Timeline(), ours)
        void = timeline.complete(stamp, {"kind": "edit", "void": True}, timeline.now)
        archive.insert(kept_id, timeline.first, timeline.details.after(void), [*ours, void], [*texts, entry_text(void)])
        archive.remove(match_id)
        archive.insert(
            match_id, opening_entry(record.entries), Details.of(record.entries), record.entries, record.texts
        )
        MatchValues(archive.db, match_id).clear_outbox_and_clock()
    warnings = [*record.warnings, f"Your own copy is kept as {kept_id}, which is void.", *_mend(archive, kept_id)]
    for copy in filter(None, (archive.record_path(match_id), mirror and mirror / match_id / RECORD)):
        with suppress(OSError):
            # A file that holds nothing but the abandoned copy can be overwritten without loss.
            relation = record_copies.relation(record_copies.read(copy), abandoned)
            if relation in ("behind", "resaved") and copy.parent.is_dir():
                write_atomically(copy, archive.record(match_id))
    return Imported(match_id, "adopted", warnings + _mend(archive, match_id))


def recover(archive: Archive, match_id: str) -> list[str]:
    """Take in a match that has a record in the archive's folder, but that the database does not know."""
    if not is_id(match_id) or archive.holds(match_id) or not archive.record_path(match_id).is_file():
        return []
    return _merge(archive, read_record(archive.record_path(match_id)), match_id).warnings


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
            notes += _mend(archive, row["id"])
    return notes


def _verified_record(path: Path) -> Record:
    record = read_record(path)
    try:
        replay_and_compare(record.entries)
    except UnknownGame:
        record.warnings.append(
            f"Its game, {opening_entry(record.entries)['game']}, is not installed, so it opens only as text."
        )
    return record


def _merge(archive: Archive, record: Record, match_id: str) -> Imported:
    """Add the entries that the archive lacks, unless the two copies have forked."""
    with archive.db.writing():
        ours, _ = archive.entries(match_id)
        if (fork := first_fork(ours, record.entries)) is not None:
            return Imported(match_id, f"diverged at {fork}" if fork else "unrelated", record.warnings)
        if len(record.entries) <= len(ours):
            status = "same" if len(record.entries) == len(ours) else "older"
        else:
            status = "extended" if ours else "new"
            known = len(ours)
            details = Details.of(record.entries)
            archive.insert(
                match_id, opening_entry(record.entries), details, record.entries[known:], record.texts[known:]
            )
            # Whoever played on has posted since, so what waited here is out of date.
            MatchValues(archive.db, match_id).clear_outbox_and_clock()
    return Imported(match_id, status, record.warnings + _mend(archive, match_id))


def _mend(archive: Archive, match_id: str) -> list[str]:
    with archive.db.writing():
        return record_copies.mend(archive.record_path(match_id), archive.record(match_id))
