"""Gathering all that a match needs on another computer, and writing backups."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from host.backups import checks, contents, own_games
from host.backups.contents import STATE, Manifest, MatchState, WholeArchive
from host.backups.progress import BOARD_FOLDERS, read_progress
from host.backups.sources import LARGEST_FILE, MANIFEST, is_backup, opened_zip
from host.posts import own_pictures
from host.settings import Settings
from host.setups import kept_themes
from host.setups.looks import PICTURES
from matches.files.json_files import read_json
from matches.files.text_files import LARGEST_RECORD, atomic_path, set_aside
from matches.record.entry_types import Entry
from matches.record.names import is_id
from matches.record.record_file import Altered, parse_record
from matches.season.people import People, Person
from matches.store import record_copies
from matches.store.archive import CHANNELS, RECORD, Archive
from matches.store.database import Damaged
from matches.store.match_values import CHAT, MatchValues
from rules.events import Refusal
from rules.seats import View

LEFT_OUT = "It leaves out the bot's token and your webhook addresses."
HOLDS_SECRETS = "It holds every secret of its matches, so give it to no player."
README = f"""\
This is a backup that dmhost made. {HOLDS_SECRETS}
{LEFT_OUT}

Do not unpack it. Drop it on the first screen of `dmhost desk`, or run: dmhost import FILE
"""


class Packer:
    """Describes matches for a backup or a mirror, and collects the files that they share."""

    def __init__(self, archive: Archive) -> None:
        self.archive, self.settings = archive, Settings.load(archive.folder)
        self.shared_files: dict[str, Path] = {}
        self.warnings: list[str] = []
        self._channels = read_json(archive.folder / CHANNELS)

    def state_of(self, match_id: str, entries: Sequence[Entry]) -> MatchState:
        archive, folder, needed = self.archive, self.archive.folder / match_id, dict[str, Path]()
        [summary] = archive.summaries("id = ?", [match_id])
        places = {
            View(key): str(where) for key, where in self._channels.get(match_id, {}).items() if key in tuple(View)
        }
        progress = read_progress(archive, match_id)
        posted = [each.item.content for each in progress.outbox if each.item.kind != "text"]
        needed |= own_games.files_for(archive.folder, entries, self.warnings)
        state = MatchState(
            progress=progress,
            chat=MatchValues(archive.db, match_id).get(CHAT) or self.settings.chat,
            theme=self._theme(lambda: kept_themes.choice_for(archive.folder, folder, summary["season"]), needed),
            seasons_theme=self._seasons_theme(summary["season"], needed),
            people=self._people(People(archive.folder, folder).in_match(entries), needed),
            channels={view: int(where) for view, where in places.items() if where.isdecimal()},
            webhooks_left_out=[view for view, where in places.items() if not where.isdecimal()],
            pictures=self._pictures(folder, posted),
            shared_files=sorted(needed),
        )
        self.shared_files |= needed
        return state

    def whole_archive(self) -> WholeArchive:
        folder, needed = self.archive.folder, own_games.all_files(self.archive.folder)
        seasons = [kept_themes.NO_SEASON, *kept_themes.season_choices(folder)]
        themes = {season: self._seasons_theme(season, needed) for season in seasons}
        people = self._people(People(folder).all, needed)
        inner = {path.relative_to(folder).as_posix(): path for path in folder.glob("_*/*.json")}
        needed |= {name: path for name, path in inner.items() if contents.SAVED_SETUP.fullmatch(name)}
        self.shared_files |= needed
        posts: Literal["one", "both"] = "both" if self.settings.posts == "both" else "one"
        return WholeArchive(
            chat=self.settings.chat, posts=posts, themes=themes, people=people, shared_files=sorted(needed)
        )

    def _seasons_theme(self, season: str, needed: dict[str, Path]) -> str:
        return self._theme(lambda: kept_themes.choice_for(self.archive.folder, season=season), needed)

    def _theme(self, chosen: Callable[[], str], needed: dict[str, Path]) -> str:
        """A theme that cannot be drawn here is carried as the default, which is drawn in its place."""
        try:
            choice = chosen()
            names = [f"{kept_themes.FOLDER}/{name}" for name in kept_themes.files_of(self.archive.folder, choice)]
        except Refusal as refusal:
            self.warnings.append(f"A theme was left out. {refusal.message}")
            return "default"
        if not all(self._is_sound(self.archive.folder, name) for name in names):
            return "default"
        needed |= {name: self.archive.folder / name for name in names}
        return choice

    def _people(self, people: Iterable[Person], needed: dict[str, Path]) -> list[Person]:
        carried = []
        for person in people:
            face = f"{PICTURES}/{person.avatar}"
            has_face = bool(contents.FACE.fullmatch(face)) and self._is_sound(self.archive.folder, face)
            needed |= {face: self.archive.folder / face} if has_face else {}
            carried.append(person if has_face else replace(person, avatar=""))
        return carried

    def _pictures(self, folder: Path, posted: Iterable[str]) -> dict[str, int]:
        """The size of each board, of each of the host's own pictures, and of any other that the outbox has held."""
        names = set(posted)
        for inner in (*BOARD_FOLDERS, own_pictures.KEPT):
            with suppress(FileNotFoundError):
                names |= {f"{inner}/{found.name}" for found in os.scandir(folder / inner)}
        sizes = {}
        for name in sorted(names):
            is_own = contents.OWN_PICTURE.fullmatch(name)
            if contents.POSTED_PICTURE.fullmatch(name) or (is_own and self._is_sound(folder, name)):
                with suppress(FileNotFoundError):
                    # A plain string, since a mirror asks this of every board at every turn.
                    sizes[name] = os.stat(f"{folder}/{name}").st_size  # noqa: PTH116
        return sizes

    def _is_sound(self, folder: Path, name: str) -> bool:
        with suppress(OSError):
            found = (folder / name).stat()
            if found.st_size <= LARGEST_FILE and _fits_its_name(folder, name, found.st_size, found.st_mtime_ns):
                return True
        self.warnings.append(f"{folder / name} is missing, damaged or too large, and was left out.")
        return False


@lru_cache(maxsize=1024)
def _fits_its_name(folder: Path, name: str, size: int, changed: int) -> bool:
    """`size` and `changed` keep the cache fresh."""
    return contents.fits_its_name(name, (folder / name).read_bytes())


@dataclass
class Written:
    path: Path
    matches: Sequence[str]
    warnings: list[str] = field(default_factory=list)


def write_backup(
    archive: Archive,
    match_ids: Sequence[str] | None,
    path: Path,
    advance: Callable[[float], None] = lambda share: None,
) -> Written:
    """Write one zip with those matches, or with the whole archive. It replaces `path` only once it is whole."""
    packer, is_whole = Packer(archive), match_ids is None
    ids = [row["id"] for row in archive.summaries()[::-1]] if match_ids is None else list(dict.fromkeys(match_ids))
    for unread in archive.unknown_records() if is_whole else ():
        packer.warnings.append(f"{archive.record_path(unread)} cannot be read, and is not in the backup.")
    with atomic_path(path) as draft:
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
                packed.writestr("README.txt", README)
                for done, match_id in enumerate(ids):
                    advance(done / len(ids))
                    _pack_match(packer, match_id, packed)
                manifest = Manifest(matches=ids, archive=packer.whole_archive() if is_whole else None)
                for name, source in sorted(packer.shared_files.items()):
                    packed.write(source, name)
                packed.writestr(MANIFEST, manifest.model_dump_json(indent=1))
            file.flush()
            os.fsync(file.fileno())
        # Opening it applies a backup's limits, so that none is written which could not be restored.
        with opened_zip(draft):
            pass
        if is_backup(path) and not _is_outdone(path, archive, ids):
            kept = set_aside(path, "replaced").name
            packer.warnings.append(f"{path} held matches or entries that this backup lacks, so it is kept as {kept}.")
    return Written(path, ids, list(dict.fromkeys(packer.warnings)))


def _pack_match(packer: Packer, match_id: str, packed: ZipFile) -> None:
    archive = packer.archive
    with archive.db.reading():
        record = archive.record(match_id)
        record_copies.require_not_ahead(archive.record_path(match_id), record)
        try:
            entries = parse_record(record.decode(), match_id).entries
        except Altered:
            raise Damaged(archive.db.path) from None
        state = packer.state_of(match_id, entries)
    try:
        checks.check_state(state, entries)
    except ValueError as fault:
        raise Refusal("storage", f"No backup was written: in {match_id}, {fault} could not be restored.") from None
    packed.writestr(f"{match_id}/{RECORD}", record)
    packed.writestr(f"{match_id}/{STATE}", state.model_dump_json())
    for name in state.pictures:
        packed.write(archive.folder / match_id / name, f"{match_id}/{name}", ZIP_STORED)


def _is_outdone(path: Path, archive: Archive, ids: Sequence[str]) -> bool:
    """Whether an older backup holds no entry that the new one lacks."""
    wanted = set(ids)
    try:
        with opened_zip(path) as old:
            return all(
                is_id(key)
                and key in wanted
                and archive.record(key).startswith(old.read(f"{key}/{RECORD}", LARGEST_RECORD))
                for key in Manifest.model_validate_json(old.read(MANIFEST)).matches
            )
    except (Refusal, ValueError):
        return False
