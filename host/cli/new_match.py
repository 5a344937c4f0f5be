"""Starting a match: a real one, a throwaway one or an example."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence
from datetime import date
from os.path import lexists
from pathlib import Path

from host import archives, screen
from host.session.in_memory.rehearsal import Rehearsal
from host.setups import setup_files
from matches.examples import PLAYERS
from matches.record.entries import game_id_in
from matches.record.entry_types import Entry, NewFields
from matches.record.names import is_id
from matches.replay.timeline import Timeline
from matches.store.archive import Archive
from matches.store.match import opening_fields
from rules import catalogue
from rules.events import Refusal
from rules.script_id import ScriptId
from rules.setup import SetupFaults

SAFE_SEED = 20


def fresh_id(archive: Archive, game_id: str) -> str:
    """An unused id. Its random letters keep two hosts who start one game on one day from sharing it."""
    letters = "".join(secrets.choice("bcdfghjkmnpqrstvwxz") for _ in range(3))
    return archive.free_id(f"{game_id[:48]}-{date.today():%m%d}-{letters}")


def setup_warnings(fields: NewFields, own_seed: bool) -> Iterable[str]:
    if own_seed and len(fields["seed"]) < SAFE_SEED:
        yield "Players can guess a short seed from the draws. For a real match, leave --seed out."
    yield from catalogue.game_class(game_id_in(fields)).setup_model().checked(fields["setup"]).doubts()


def is_game(name: str, folder: Path | None, has_setup: bool) -> bool:
    """Whether the name is a game's, and not a match's. One that is neither is refused.

    If a match has a game's id, the match is meant, unless a setup comes with the name.
    """
    is_script = isinstance(name, ScriptId)
    if (has_setup and name in catalogue.shipped_ids()) or (isinstance(name, ScriptId) and (has_setup or name.is_path)):
        return True
    root = archives.archive_folder(folder)
    # Asking for a game must not create an archive.
    if is_id(name) and lexists(root / name if name in catalogue.shipped_ids() else root):
        with archives.open_archive(folder) as archive:
            if archive.holds(name) or archive.record_path(name).is_file():
                return False
    if is_script or name in catalogue.shipped_ids() or name in catalogue.game_ids():
        return True
    raise Refusal("usage", catalogue.UnknownGame(name).message.replace("no game", "no game or match"))


def game_or_match(name: str, folder: Path | None, setup: Path | None, seed: str) -> Timeline:
    if is_game(name, folder, bool(setup)):
        given = setup_files.given_setup(catalogue.game_class(name).setup_model(), setup, warn=screen.warn)
        return Rehearsal(name, given, seed).timeline
    if setup:
        raise Refusal("usage", "A match has its own setup, so --setup goes only with a game.")
    with archives.open_archive(folder) as archive:
        return archives.open_match(archive, name).timeline


def entries_to_try(
    name: str, folder: Path | None, setup: Path | None, pairs: Sequence[str], at: str | None
) -> NewFields | list[Entry]:
    """A match's entries up to `at`; or, without it, the fields that open a match like it, on a fresh seed."""
    if is_game(name, folder, bool(setup or pairs)):
        if at is not None:
            raise Refusal("usage", f"--at goes only with a match, and {name} is a game.")
        given = setup_files.given_setup(catalogue.game_class(name).setup_model(), setup, pairs, screen.warn)
        return opening_fields(name, PLAYERS, given)
    with archives.open_archive(folder) as archive:
        timeline = archives.timeline_at(archives.open_match(archive, name), at)
    if at is not None:
        if setup or pairs:
            raise Refusal("usage", "A copy keeps the match's setup. Change it there, with /fix setup KEY=VALUE.")
        return timeline.entries
    # Practice pictures get posted, so they must not show the real match's secret boards.
    model = catalogue.game_class(timeline.game_id).setup_model()
    chosen = setup_files.under_keys(timeline.public_setup(timeline.now), timeline.now.given)
    try:
        model.checked(chosen)
    except SetupFaults:
        chosen = {}
    given = setup_files.merged(chosen, setup_files.given_setup(model, setup, pairs, screen.warn))
    chat = timeline.first.get("chat", "")
    return opening_fields(timeline.game_id, timeline.details.names, given, chat=chat)
