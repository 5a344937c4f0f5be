"""Opening a backup, a mirror's match or a bare record, and checking all of it before anything is taken in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from host.backups import checks, contents
from host.backups.contents import FORMAT, STATE, Manifest, MatchState, WholeArchive
from host.backups.sources import MANIFEST, FolderSource, Source, Unusable, is_backup, is_zip, opened_zip
from matches.files.text_files import LARGEST_RECORD, decoded_utf8, read_utf8
from matches.record.entries import Details, opening_entry
from matches.record.names import checked_id
from matches.record.record_file import Record, parse_record
from matches.replay.verify import Disputed, replay_and_compare
from matches.store.archive import RECORD, Archive
from rules import catalogue
from rules.events import Refusal

Model = TypeVar("Model", bound=BaseModel)
ProgressBar = Callable[[str], AbstractContextManager[Callable[[float], None]]]

HOST_FOLDERS = "host-*"
"""In a mirror, each host has a folder of their own beside a match's record, so that none overwrites another's."""
MOST_HOSTS = 20


@dataclass
class Copy:
    """What one host had of a match, beside its record."""

    state: MatchState
    source: Source
    folder: str
    """Where its pictures lie in the source, with a slash at the end."""


@dataclass
class IncomingMatch:
    id: str
    text: str
    """The record. It is parsed again when it is wanted, since a whole archive's entries would fill the memory."""
    receipts: list[str]
    details: Details
    is_in_play: bool
    copies: list[Copy] = field(default_factory=list)
    """A bare record has none, a backup's match has one, and a mirror's has one for each host."""
    warnings: list[str] = field(default_factory=list)

    def record(self) -> Record:
        return parse_record(self.text, self.id)


@dataclass
class Incoming:
    path: Path
    matches: list[IncomingMatch] = field(default_factory=list)
    archive: WholeArchive | None = None
    shared_files: dict[str, bytes] = field(default_factory=dict)
    is_complete: bool = True
    """A mirror is not, while some of its files have yet to arrive."""


def no_progress_bar(doing: str) -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda share: None)


def files_in(source: Path) -> list[Path]:
    """What there is to import: the file itself, or the backups and records in a folder, an archive or a mirror."""
    if not source.is_dir() or (source / MANIFEST).is_file():
        return [source]
    found = sorted({*source.glob("*.y*ml"), *source.glob(f"*/{RECORD}"), *filter(is_backup, source.glob("*.zip"))})
    if not found:
        raise Refusal("usage", f"{source} holds no backups and no record files.")
    return [path for path in found if not re.search(r"\.(edited|replaced)-\d+$", path.stem)]


@contextmanager
def unpacked(
    path: Path, archive: Archive, progress_bar: ProgressBar = no_progress_bar, own_folder: str = ""
) -> Iterator[Incoming]:
    """All that the file holds, or a Refusal. In a mirror, the host's `own_folder` is passed over."""
    unpacker = _Unpacker(path, archive)
    with ExitStack() as closing:
        if is_zip(path) or (path / MANIFEST).is_file():
            source = FolderSource(path) if path.is_dir() else closing.enter_context(opened_zip(path))
            # The bar is gone before any question is asked.
            with progress_bar(f"Checking {path.name}") as advance:
                unpacker.backup(source, advance)
        else:
            unpacker.record(path / RECORD if path.is_dir() else path, own_folder)
        yield unpacker.incoming


class _Unpacker:
    def __init__(self, path: Path, archive: Archive) -> None:
        self.incoming, self.archive = Incoming(path), archive

    def backup(self, source: Source, advance: Callable[[float], None]) -> None:
        manifest = _parsed(Manifest, source, MANIFEST)
        if len(set(manifest.matches)) < len(manifest.matches):
            raise Unusable(source.path, "is damaged: it lists a match twice")
        if whole := manifest.archive:
            with _faults_of(source, MANIFEST):
                checks.check_archive(whole)
                self._read_shared(source, "", whole.shared_files)
            self.incoming.archive = whole
        for done, match_id in enumerate(map(checked_id, manifest.matches)):
            advance(done / len(manifest.matches))
            name = f"{match_id}/{RECORD}"
            text = decoded_utf8(source.read(name, LARGEST_RECORD))
            try:
                record = parse_record(text, name)
                match = self._match(match_id, text, record)
            except Refusal as refusal:
                raise Refusal(refusal.kind, f"In {source.path}, {match_id}: {refusal.message}") from None
            copy = self._copy(source, f"{match_id}/", "", record)
            if copy is None or copy.state.progress.entry != len(record.entries) - 1:
                raise Unusable(source.path, f"is damaged: {name} is not the record that was backed up")
            match.copies.append(copy)

    def record(self, path: Path, own_folder: str) -> None:
        """A record file, with whatever a mirror or an unpacked backup holds beside it."""
        text = read_utf8(path, LARGEST_RECORD)
        record = parse_record(text, str(path))
        match, folder = self._match(record.id, text, record), path.absolute().parent
        places: list[tuple[Path, str]] = []
        if path.name == RECORD:
            hosts = sorted(found for found in folder.glob(HOST_FOLDERS) if (found / STATE).is_file())
            places += [(folder, f"{host.name}/") for host in hosts[:MOST_HOSTS] if host.name != own_folder]
            places += [(folder.parent, f"{folder.name}/")] if (folder / STATE).is_file() else []
        for root, inner in places:
            try:
                copy = self._copy(FolderSource(root), inner, inner if root == folder else "", record)
                match.copies += [copy] if copy else []
            except Refusal as refusal:
                match.warnings.append(f"{refusal.message} So that host's outbox, clock and look were left out.")
                self.incoming.is_complete = False

    def _match(self, match_id: str, text: str, record: Record) -> IncomingMatch:
        entries, warnings = record.entries, record.warnings
        receipts = [entry["receipt"] for entry in entries]
        game = opening_entry(entries)["game"]
        try:
            if self.archive.receipts(match_id)[: len(receipts)] != receipts:
                replay_and_compare(entries)
        except catalogue.UnknownGame:
            warnings.append(f"Its game, {game}, is not installed, so it opens only as text.")
        except Disputed as disputed:
            # A plug-in may have been edited since. That must not keep a whole archive from being restored.
            if game in catalogue.shipped_ids() or not self.incoming.archive:
                raise
            warnings.append(f"It does not replay with the {game} that is installed here. {disputed.message}")
        details = Details.of(entries)
        match = IncomingMatch(
            match_id, text, receipts, details, not (entries[-1]["over"] or details.void), [], warnings
        )
        self.incoming.matches.append(match)
        return match

    def _copy(self, source: Source, folder: str, shared_folder: str, record: Record) -> Copy | None:
        """None if it belongs to no entry of this record, as when its host has played on in another way."""
        state = _parsed(MatchState, source, folder + STATE)
        entries, last = record.entries, state.progress.entry
        if last not in range(len(entries)) or entries[last]["receipt"] != state.progress.receipt:
            return None
        with _faults_of(source, folder + STATE):
            checks.check_state(state, entries)
            self._read_shared(source, shared_folder, state.shared_files)
            for name, size in state.pictures.items():
                content = source.read(folder + name)
                if len(content) != size or not contents.fits_its_name(name, content):
                    raise ValueError(name)
        return Copy(state, source, folder)

    def _read_shared(self, source: Source, folder: str, names: Sequence[str]) -> None:
        files = {name: source.read(folder + name) for name in names if name not in self.incoming.shared_files}
        for name, content in files.items():
            checks.check_shared_file(name, content, names)
        self.incoming.shared_files |= files


def _parsed(model: type[Model], source: Source, name: str) -> Model:
    content = source.read(name, LARGEST_RECORD)
    if (found := re.match(rb'\s*\{\s*"format": *([0-9]{1,9})', content)) and int(found[1]) > FORMAT:
        raise Refusal("storage", f"{source.path} was written by a newer dmhost. Upgrade to open it.")
    with _faults_of(source, name):
        return model.model_validate_json(content)


@contextmanager
def _faults_of(source: Source, name: str) -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise Unusable(source.path, f"is damaged: {name} is not as dmhost writes it") from None
    except ValueError as fault:
        raise Unusable(source.path, f"is damaged: in {name}, {fault} is not as dmhost writes it") from None
