"""The host's own games in a backup. A plug-in is carried, but never installed or run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from host.backups.contents import GAME_FILE, GAMES
from host.backups.file_changes import FileChanges
from host.folders import games_folder, plug_in_id
from matches.record.entries import opening_entry
from matches.record.entry_types import Entry
from matches.record.names import is_id
from rules import catalogue
from rules.script_id import SUFFIX

UNINSTALLED = "_uninstalled-games"
"""The archive's folder for the games that came with a backup. Nothing is ever loaded from it."""


def all_files(archive: Path) -> dict[str, Path]:
    """Each game by its name in a backup. One that came with a backup is passed on, unless the host has their own."""
    arrived = sorted((archive / UNINSTALLED).glob("*/*"), key=lambda path: path.stat().st_mtime)
    files = {_name_in_backup(path): path for path in (*arrived, *sorted(games_folder().glob("[!_.]*")))}
    return {name: path for name, path in files.items() if is_game_file(name) and path.is_file()}


def files_for(archive: Path, entries: Sequence[Entry], warnings: list[str]) -> dict[str, Path]:
    game_id = opening_entry(entries)["game"]
    # A script is in the record itself.
    if game_id in (*catalogue.shipped_ids(), catalogue.REPORTED) or "script" in opening_entry(entries):
        return {}
    files = {name: path for name, path in all_files(archive).items() if plug_in_id(path) == game_id}
    if not files:
        warnings.append(f"The game {game_id} is not in {games_folder()}, so it must be installed separately.")
    return files


def is_game_file(name: str) -> bool:
    return bool(GAME_FILE.fullmatch(name)) and is_id(Path(name).stem)


def restore(archive: Path, files: dict[str, bytes], changes: FileChanges) -> Iterator[str]:
    """Put each game that the host lacks aside, and say how to install it."""
    installed = {_name_in_backup(path): path for path in games_folder().glob("[!_.]*")}
    for name, content in files.items():
        own = installed.get(name)
        if own and own.read_bytes() == content:
            continue
        aside = archive / UNINSTALLED / sha256(content).hexdigest()[:8] / Path(name).name
        changes.add(aside, content)
        differs = ", and differs from yours" if own else ""
        if aside.suffix == SUFFIX:
            yield f"The script {aside.name} came too{differs}. To list it, copy {aside} to {games_folder()}"
            continue
        yield (
            f"The plug-in {aside.name} came too{differs}. It was not installed or run: a plug-in is a program, and "
            f"can do all that you can. If you trust its sender, copy {aside} to {games_folder()}"
        )


def _name_in_backup(path: Path) -> str:
    stem = plug_in_id(path)
    return f"{GAMES}/{stem.replace('-', '_') if path.suffix == '.py' else stem}{path.suffix}"
