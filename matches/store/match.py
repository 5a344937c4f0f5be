"""One match in an archive: its timeline, kept in step with the database and the files."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast

from matches.files.text_files import LARGEST_RECORD, size_text
from matches.record.entries import FORMAT, Details, Stamp, first_fork, header, players_data, skips_in
from matches.record.entry_types import Entry, NewFields
from matches.record.names import checked_detail, checked_names
from matches.record.record_file import entry_text
from matches.replay.timeline import Moment, Timeline
from matches.store import record_copies
from matches.store.archive import RECORD, Archive
from matches.store.database import StorageFault
from matches.store.match_values import MatchValues
from rules import catalogue
from rules.chance import Chance
from rules.events import Refusal
from rules.script_id import ScriptId
from rules.seats import Pair
from rules.setup import given_keys


def opening_fields(
    game_id: str, names: Pair[str], given: Mapping[str, Any], seed: str | None = None, **details: str
) -> NewFields:
    """What entry 0 holds: everything that a replay will ever need."""
    game, names = catalogue.game_class(game_id), checked_names(names)
    seed = checked_detail("seed", seed) if seed is not None else secrets.token_hex(16)
    if not seed:
        raise Refusal("usage", "The seed is empty. For a random one, leave --seed out.")
    setup = game.setup_model().checked(given)
    fields = {
        "kind": "new",
        "format": FORMAT,
        "game": str(game_id),
        "revision": game.latest_revision,
        "players": players_data(names),
        **{key: text for key, value in details.items() if (text := checked_detail(key, value))},
        "seed": seed,
        "key": secrets.token_hex(32),
        "setup": setup.resolved(Chance(seed)).plain(),
        "given": given_keys(setup),
    }
    if isinstance(game_id, ScriptId):
        fields |= {"script": game_id.text} | ({"script_name": game_id.name} if game_id.name != game_id else {})
    return cast(NewFields, fields)


def replayed(timeline: Timeline, entries: Sequence[Entry]) -> Timeline:
    for entry in entries:
        try:
            timeline.push(entry, timeline.after(entry))
        except catalogue.UnknownGame:
            raise
        except Refusal as fault:
            raise StorageFault(f"Entry {entry['entry']} does not replay under the rules here: {fault}") from None
    return timeline


class Match:
    def __init__(self, archive: Archive, match_id: str, text_only: bool = False) -> None:
        """A match that the archive does not hold yet has no entries."""
        self.archive, self.id = archive, match_id
        self.timeline = Timeline(text_only=text_only)
        self._texts = [header(match_id).encode()]
        self.catch_up()

    @property
    def folder(self) -> Path:
        return self.archive.folder / self.id

    @property
    def record(self) -> bytes:
        return b"".join(self._texts)

    def catch_up(self) -> list[Entry]:
        """Take in the entries that were made elsewhere."""
        self.archive.db.reopen_if_swapped()
        known = len(self.timeline.entries)
        entries, texts = self.archive.entries(self.id, max(0, known - 1))
        if known and entries and entries[0]["receipt"] == self.timeline.entries[-1]["receipt"]:
            entries, texts = entries[1:], texts[1:]
        elif known:
            # Another copy of the match has been adopted in place of this one, or the database was swapped.
            entries, texts = self.archive.entries(self.id)
            shared = first_fork(self.timeline.entries, entries)
            if shared is None:
                # It is an older database. The file may have been put back too, so what we know goes into it first.
                record_copies.mend(self.folder / RECORD, self.record)
                raise record_copies.RecordAhead(self.folder / RECORD)
            self._keep_only(shared)
            entries, texts = entries[shared:], texts[shared:]
        with self._rolled_back_on_failure():
            replayed(self.timeline, entries)
            self._texts += [text.encode() for text in texts]
        self.read_skips()
        return entries

    def read_skips(self) -> None:
        """Tell the timeline which posts were skipped: those in the record, and those since its last entry."""
        recorded = (part for entry in self.timeline.entries for part in entry.get("skipped", ()))
        self.timeline.skipped = skips_in(recorded) | MatchValues(self.archive.db, self.id).unrecorded_skips()

    @contextmanager
    def writing(self) -> Iterator[list[Entry]]:
        """One transaction, in which to judge and `append`. It begins with the entries that were made elsewhere."""
        known = None
        try:
            with self.archive.db.writing():
                unseen = self.catch_up()
                known = len(self.timeline.entries)
                if known:
                    record_copies.require_not_ahead(self.folder / RECORD, self.record)
                yield unseen
        except BaseException:
            if known is not None:
                self._keep_only(known)
            raise

    def append(self, entry: Entry, moment: Moment) -> None:
        text = entry_text(entry)
        if sum(map(len, self._texts)) + len(text.encode()) > LARGEST_RECORD:
            raise StorageFault(f"The record has reached its limit of {size_text(LARGEST_RECORD)}.")
        self.timeline.push(entry, moment)
        self._texts.append(text.encode())
        self.archive.insert(self.id, self.timeline.first, self.timeline.details, [entry], [text])

    def copy_in(self, entries: Sequence[Entry]) -> None:
        """Begin with another match's entries, under a new key, so that no receipt made here passes for one of its."""
        with self.writing():
            for entry in entries:
                if entry["kind"] == "new":
                    entry = {**entry, "key": secrets.token_hex(32)}
                moment = self.timeline.after(entry)
                self.append(self.timeline.complete(Stamp(entry["at"], entry["host"]), entry, moment), moment)

    def mend_files(self) -> list[str]:
        """Bring `record.yaml` up to date. It never fails, but returns warnings."""
        try:
            with self.archive.db.writing():
                # Entries made elsewhere belong in the file, but are left for `catch_up` to show.
                _, texts = self.archive.entries(self.id, len(self.timeline.entries))
                return record_copies.mend(self.folder / RECORD, self.record + "".join(texts).encode())
        except StorageFault as fault:
            return [f"{RECORD} was not checked, and will be at the next entry. {fault.message}"]

    @contextmanager
    def _rolled_back_on_failure(self) -> Iterator[None]:
        known = len(self.timeline.entries)
        try:
            yield
        except BaseException:
            self._keep_only(known)
            raise

    def _keep_only(self, count: int) -> None:
        if len(self.timeline.entries) > count:
            del self.timeline.entries[count:], self.timeline.moments[count:], self._texts[count + 1 :]
            self.timeline.details = Details.of(self.timeline.entries)
