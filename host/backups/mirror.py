"""The mirror: a folder, such as a shared drive, that holds of each match all that a backup would.

ID/record.yaml          shared by the hosts, and only ever appended to
ID/host-1a2b3c4d/       one host's state.json, pictures, theme and faces. Only that host writes there.
"""

from __future__ import annotations

import platform
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from host.backups.contents import GAMES, STATE
from host.backups.packing import Packer
from host.backups.restoring import Options, restore
from host.backups.unpacking import HOST_FOLDERS, unpacked
from host.errors import as_refusal
from host.settings import Settings
from matches.files.text_files import os_error_text, write_atomically
from matches.store import record_copies
from matches.store.archive import RECORD, Archive
from matches.store.match import Match
from matches.store.match_values import MatchValues
from rules.events import Refusal

_SEEN = "mirror seen"
"""The other hosts' files, as they were when they were last taken in."""


class MatchMirror:
    """A session's way to the mirror."""

    def __init__(self, match: Match, folder: Path) -> None:
        self._match, self._folder = match, folder
        self._copied = match.archive.db.changes_made()

    def take_in(self) -> list[str]:
        return _take_in(self._match, self._folder)

    def update(self) -> list[str]:
        archive = self._match.archive
        if self._copied == archive.db.changes_made():
            return []
        self._copied = archive.db.changes_made()
        return _update(archive, self._match.id, self._folder)


def _update(archive: Archive, match_id: str, mirror: Path) -> list[str]:
    """Bring the mirror's copy of a match up to date. It never fails, but returns warnings."""
    own = mirror / match_id / _own_folder(archive)
    try:
        with archive.db.writing():
            if warnings := record_copies.mirror(mirror / match_id / RECORD, archive.record(match_id)):
                return warnings
            packer = Packer(archive)
            state = packer.state_of(match_id, archive.entries(match_id)[0])
            for name, size in state.pictures.items():
                if _size(f"{own}/{name}") != size:
                    write_atomically(own / name, (archive.folder / match_id / name).read_bytes())
            for name, path in packer.shared_files.items():
                # All but the games are named after their contents.
                if name.startswith(GAMES) or _size(f"{own}/{name}") != path.stat().st_size:
                    _write_if_changed(own / name, path.read_bytes())
            _write_if_changed(own / STATE, state.model_dump_json().encode())
    except OSError as error:
        return [f"Could not write the mirror {own} ({os_error_text(error)}). It will be made good at the next entry."]
    except Refusal as refusal:
        return [f"The mirror was not brought up to date, and will be at the next entry. {refusal.message}"]
    return []


def update_all(archive: Archive) -> list[str]:
    """Mirror each match in play, for a command that makes no entry: a new mirror, look or channel."""
    mirror = Settings.load(archive.folder).mirror_folder
    if mirror is None:
        return []
    in_play = (row["id"] for row in archive.summaries(*archive.filter(in_play=True)))
    return list(dict.fromkeys(warning for key in in_play for warning in _update(archive, key, mirror)))


def _take_in(match: Match, mirror: Path) -> list[str]:
    archive, path = match.archive, mirror / match.id / RECORD
    values, found = MatchValues(archive.db, match.id), _others_files(archive, path.parent)
    is_ahead = record_copies.is_ahead(path, match.record)
    if not is_ahead and (found == values.get(_SEEN, []) or not _is_ours(path, match)):
        return []
    try:
        with unpacked(path, archive, own_folder=_own_folder(archive)) as incoming:
            report = restore(archive, incoming, Options(match.id, is_routine=True))
    except (OSError, Refusal) as error:
        # To play on without a co-host's entries would fork the match. Anything less must not hold up a turn.
        if is_ahead:
            raise
        return [f"What a co-host has posted could not be read from the mirror. {as_refusal(error).message}"]
    if incoming.is_complete:
        values.set(_SEEN, found)
    return [*report.notes, *(warning for each in report.matches for warning in each.warnings)]


def _is_ours(path: Path, match: Match) -> bool:
    """Whether the file is our record, whole. Any other is mended or reported when the mirror is next written."""
    with suppress(OSError):
        return record_copies.read(path) == match.record
    return False


def _others_files(archive: Archive, folder: Path) -> list[list[object]]:
    found: list[list[object]] = []
    with suppress(OSError):
        for path in sorted(folder.glob(f"{HOST_FOLDERS}/{STATE}")):
            if path.parent.name != _own_folder(archive):
                stamp = path.stat()
                found.append([path.parent.name, stamp.st_size, stamp.st_mtime_ns])
    return found


def _own_folder(archive: Archive) -> str:
    """It is worked out and not stored, so that a copied archive does not share it."""
    return HOST_FOLDERS.replace("*", sha256(ascii((platform.node(), archive.folder)).encode()).hexdigest()[:8])


def _size(path: str) -> int | None:
    try:
        return Path(path).stat().st_size
    except FileNotFoundError:
        return None


def _write_if_changed(path: Path, content: bytes) -> None:
    """A file that is left alone is not synced again, and no co-host reads it again."""
    if record_copies.read(path) != content:
        write_atomically(path, content)
