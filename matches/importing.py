"""Reading records into an archive, each whole or not at all."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from matches import copies
from matches.archive import DATABASE, RECORD, Archive
from matches.database import Damaged
from matches.desk_state import DeskState
from matches.entries import Details
from matches.names import checked_id, is_id
from matches.record_file import Record, header, read_record
from matches.textfiles import set_aside
from matches.verify import judged_again
from rules.catalogue import UnknownGame
from rules.events import Refusal


@dataclass
class Imported:
    match: str
    status: str
    """new, same, extended, older, or diverged at N."""
    warnings: list[str] = field(default_factory=list)

    @property
    def diverged(self) -> bool:
        return self.status.startswith("diverged")


def record_files(source: Path) -> list[Path]:
    """The file itself, or the records in a folder of backups, an archive or a mirror."""
    if not source.is_dir():
        return [source]
    found = sorted({*source.glob("*.y*ml"), *source.glob(f"*/{RECORD}")})
    if not found:
        raise Refusal("usage", f"{source} holds no record files.")
    return [path for path in found if not path.name.startswith("record.edited-")]


def import_file(archive: Archive, path: Path, match_id: str | None = None) -> Imported:
    record = read_record(path)
    match_id = checked_id(match_id or record.id)
    if path.absolute() != archive.record_path(match_id):
        with suppress(Refusal):
            recover(archive, match_id)
    try:
        judged_again(record.entries)
    except UnknownGame:
        record.warnings.append(f"Its game, {record.entries[0]['game']}, is not installed, so it opens only as text.")
    return _take(archive, record, match_id)


def recover(archive: Archive, match_id: str) -> list[str]:
    """Take in a match that has a record in the archive's folder, but that the database does not know."""
    if not is_id(match_id) or archive.holds(match_id) or not archive.record_path(match_id).is_file():
        return []
    return _take(archive, read_record(archive.record_path(match_id)), match_id).warnings


def rebuild(archive: Archive) -> list[str]:
    """Recover every such match. Answers with what the host should know."""
    notes, before = [], archive.count()
    for path in sorted(archive.folder.glob(f"*/{RECORD}")):
        try:
            notes += recover(archive, path.parent.name)
        except Refusal as refusal:
            notes.append(f"{path} was left out. {refusal.message}")
    recovered = archive.count() - before
    if recovered:
        notes.insert(0, f"The database was rebuilt from the records. Matches recovered: {recovered}.")
    return notes


def repair(folder: Path) -> list[str]:
    """Replace a damaged database, and bring it and the record files into line with each other."""
    notes = []
    try:
        with Archive(folder) as archive:
            archive.require_sound()
    except Damaged:
        kept = set_aside(folder / DATABASE, "damaged")
        with suppress(FileNotFoundError):
            (folder / f"{DATABASE}-journal").rename(f"{kept}-journal")
        notes.append(f"The damaged database is kept as {kept.name}.")
    with Archive(folder) as archive:
        notes += rebuild(archive)
        for row in archive.summaries():
            notes += _mend(archive, row["id"])
    return notes


def _take(archive: Archive, record: Record, match_id: str) -> Imported:
    with archive.db.writing():
        ours, _ = archive.entries(match_id)
        pairs = zip(ours, record.entries, strict=False)
        fork = next((own["entry"] for own, other in pairs if own["receipt"] != other["receipt"]), None)
        if fork is not None:
            return Imported(match_id, f"diverged at {fork}", record.warnings)
        if len(record.entries) <= len(ours):
            status = "same" if len(record.entries) == len(ours) else "older"
        else:
            status, known = "extended" if ours else "new", len(ours)
            details = Details.of(record.entries)
            archive.insert(match_id, record.entries[0], details, record.entries[known:], record.texts[known:])
            # Whoever played on has posted since, so what waited here is out of date.
            DeskState(archive.db, match_id).clear()
    return Imported(match_id, status, record.warnings + _mend(archive, match_id))


def _mend(archive: Archive, match_id: str) -> list[str]:
    with archive.db.writing():
        entries, texts = archive.entries(match_id)
        whole = (header(match_id) + "".join(texts)).encode()
        return copies.mend(archive.record_path(match_id), whole, entries[-1]["receipt"])
