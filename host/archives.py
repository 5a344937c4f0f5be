"""Finding the archive, and opening a match in it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from host import screen
from host.backups.sources import is_backup
from host.folders import data_folder
from host.setups import kept_themes
from matches.record.players import view_named
from matches.record.record_file import is_record_file
from matches.replay.labels import entry_named, step_named
from matches.replay.timeline import Timeline
from matches.store.archive import CHANNELS, DATABASE, PEOPLE, RECORD, SETTINGS, Archive
from matches.store.importing import rebuild, recover
from matches.store.match import Match
from matches.store.record_copies import RecordAhead, is_ahead
from matches.views.disclosure import Disclosure
from rules.catalogue import UnknownGame
from rules.events import Refusal
from rules.seats import View


def archive_folder(given: Path | None) -> Path:
    if folder := given or os.environ.get("DMHOST_ARCHIVE"):
        return Path(folder).expanduser().absolute()
    return data_folder() / "archive"


@contextmanager
def open_archive(given: Path | None, whole: bool = False) -> Iterator[Archive]:
    """Open the archive. With `whole`, first recover any match that the database lacks."""
    with Archive(archive_folder(given)) as archive:
        if (whole or archive.db.is_new) and archive.unknown_records():
            with screen.progress_bar("Rebuilding the database") as advance:
                notes = rebuild(archive, advance)
            screen.warn(*notes)
        yield archive


def records_ahead(archive: Archive) -> dict[str, Refusal]:
    """The matches whose record file goes further than the database, as when an older database was put back."""
    if not (longer := archive.longer_records()):
        return {}
    paths = {match_id: archive.record_path(match_id) for match_id in longer}
    return {match_id: RecordAhead(path) for match_id, path in paths.items() if is_ahead(path, archive.record(match_id))}


def require_match(archive: Archive, match_id: str) -> None:
    if not archive.holds(match_id):
        screen.warn(*recover(archive, match_id))
        archive.require(match_id)


def open_match(archive: Archive, match_id: str, allow_text_only: bool = False) -> Match:
    require_match(archive, match_id)
    try:
        return Match(archive, match_id)
    except UnknownGame as unknown:
        missing = f"{match_id} is a match of {unknown.game_id}, which is not installed here"
        if not allow_text_only:
            raise Refusal("usage", f"{missing}. It can still be listed, and replayed or exported as text.") from None
        screen.warn(f"{missing}, so only its text is shown.")
        return Match(archive, match_id, text_only=True)


def timeline_at(match: Match, at: str | None) -> Timeline:
    """`at` is an entry's number or a step's label."""
    return match.timeline if at is None else match.timeline.until(entry_named(match.timeline, at))


def seen_at(match: Match, at: str | None, word: str, live: bool) -> tuple[Timeline, View]:
    """The match as it stood after an entry or a step, as far as the viewer may know it."""
    whole, view = match.timeline, chosen_view(match.timeline, word, live)
    if at is None:
        return whole, view
    entry, lines, disclosure = entry_named(whole, at), step_named(whole, at), Disclosure(whole, view)
    if lines and lines[-1] is not whole.moments[entry].position and disclosure.shows_board(lines[-1]):
        # A correction has changed this step since, and its label means the step as it now stands.
        return whole.ending_in(whole.now.at(lines[-1])), view
    seen = disclosure.as_seen_at(entry)
    if seen.now.position.scene(view) != whole.moments[entry].position.scene(view):
        screen.warn(f"This view was never sent the position after entry {entry}, so it gets the nearest that stands.")
    return seen, view


def chosen_view(timeline: Timeline, word: str, live: bool) -> View:
    view = view_named(word, timeline.details.names)
    if view is View.SPECTATOR and not timeline.entries[-1]["over"] and not live:
        raise Refusal(
            "usage", "The match is still in play, and a spectator sees its secrets. If you mean it, add --live."
        )
    return view


def output_path(path: Path, archive: Archive, kind: Literal["record", "backup", "other"] = "other") -> Path:
    """A file to write. It is refused if it is the archive's own, or a record or backup and this is not the like."""
    path = path.absolute()
    inside = _within(archive.folder, path.resolve())
    own_files = (DATABASE, f"{DATABASE}-journal", SETTINGS, CHANNELS, PEOPLE, kept_themes.SEASONS)
    is_kept = bool(inside) and (inside[0] in own_files or inside[1:2] in ([RECORD], ["public"], ["private"]))
    if is_kept:
        raise Refusal("usage", f"{path} belongs to the archive. Write to another place.")
    found = _kind_of_file(path)
    if found not in (kind, "other"):
        how = "--format yaml --as host" if found == "record" else "`dmhost backup`"
        raise Refusal(
            "usage",
            f"{path} is a {found}, and this would replace it with something that is not. "
            f"To bring it up to date, use {how}. Otherwise, write to another place.",
        )
    if path.is_dir():
        raise Refusal("usage", f"{path} is a folder. Give a file's name.")
    return path


def _kind_of_file(path: Path) -> str:
    if not path.is_file():
        return "other"
    return "backup" if is_backup(path) else "record" if is_record_file(path) else "other"


def matches_to_back_up(archive: Archive, named: Sequence[str], season: str | None) -> list[str] | None:
    """None is the whole archive."""
    for match_id in named:
        require_match(archive, match_id)
    if season is None:
        return list(named) or None
    if not (rows := archive.summaries(*archive.filter(season=season))):
        raise Refusal("usage", f"There is no season “{season[:40]}”.")
    return [*named, *(row["id"] for row in rows[::-1])]


def _within(folder: Path, path: Path) -> list[str]:
    """The path's parts below the folder, if it is inside. They are lower-cased, as macOS and Windows ignore case."""
    if not folder.exists():
        return []
    root = next((parent for parent in path.parents if parent.exists() and parent.samefile(folder)), None)
    return [part.casefold() for part in path.relative_to(root).parts] if root else []
