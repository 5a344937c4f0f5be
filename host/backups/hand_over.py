"""The file that a host sends, to hand a match over or back."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from host.backups.packing import write_backup
from matches.store.match import Match
from matches.store.match_values import WAS_HANDED_OVER, MatchValues

_NAME = "{match}-after-entry-{entry}.zip"


def file_name(match_id: str, last_entry: int) -> str:
    return _NAME.format(match=match_id, entry=last_entry)


def file_to_send_back(match: Match) -> Path | None:
    """Write a backup of a match that came from another host. The file that they sent has none of what was played."""
    archive = match.archive
    if not MatchValues(archive.db, match.id).get(WAS_HANDED_OVER):
        return None
    path = match.folder / file_name(match.id, archive.last_receipt(match.id)[0])
    write_backup(archive, [match.id], path)
    for older in set(match.folder.glob(_NAME.format(match=match.id, entry="*[0-9]"))) - {path}:
        with suppress(OSError):
            if ".replaced-" not in older.name:
                older.unlink()
    return path
