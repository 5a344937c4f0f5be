"""The host's own games in a backup. A plug-in is carried, but never installed or run. A script is safe to install."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path

from host.backups.contents import GAMES
from host.backups.file_changes import FileChanges
from host.backups.sources import LARGEST_FILE
from host.folders import games_folder, plug_in_id
from host.setups.script_files import name_of
from matches.files.text_files import decoded
from matches.record.entries import opening_entry
from matches.record.entry_types import Entry
from matches.record.names import is_device_name
from rules import catalogue
from rules.script_id import SUFFIX, ScriptId

UNINSTALLED = "_uninstalled-games"
"""The archive's folder for the games that came with a backup. Nothing is ever loaded from it."""
_GAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}\.(?:py|game)")
_PICTURE = re.compile(r"[^\W_][\w ()'-]{0,80}\.(?i:png|jpe?g|jfif|webp|gif|bmp|avif|hei[cf])")


def all_files(archive: Path) -> dict[str, Path]:
    """Each game, and each picture that a script names, by its name in a backup."""
    games = _games(archive)
    texts = [decoded(path.read_bytes()) for name, path in games.items() if name.endswith(SUFFIX)]
    beside = {f"{GAMES}/{path.name}": path for path in games_folder().glob("*") if _PICTURE.fullmatch(path.name)}
    named = {name: path for name, path in beside.items() if any(path.name in text for text in texts)}
    return games | {name: path for name, path in named.items() if _can_be_carried(name, path)}


def files_for(archive: Path, entries: Sequence[Entry], warnings: list[str]) -> dict[str, Path]:
    """A match's plug-in, if it needs one. A script is in the record itself."""
    first = opening_entry(entries)
    if first["game"] in (*catalogue.shipped_ids(), catalogue.REPORTED) or "script" in first:
        return {}
    name = _name_in_backup(Path(f"{first['game']}.py"))
    if path := _games(archive).get(name):
        return {name: path}
    warnings.append(f"The game {first['game']} is not in {games_folder()}, so it must be installed separately.")
    return {}


def is_game_file(name: str) -> bool:
    folder, _, file = name.partition("/")
    is_known = _GAME.fullmatch(file) or _PICTURE.fullmatch(file)
    return folder == GAMES and bool(is_known) and not is_device_name(Path(file).stem)


def restore(archive: Path, files: dict[str, bytes], changes: FileChanges) -> Iterator[str]:
    """Install each script that the host lacks, with its pictures. Put the rest aside, and say where."""
    folder = games_folder()
    installed = {_name_in_backup(path): path for path in folder.glob("[!_.]*") if path.is_file()}
    for name, content in files.items():
        own, file = installed.get(name), Path(name).name
        if own and own.read_bytes() == content:
            continue
        is_plug_in = file.endswith(".py")
        if not (own or is_plug_in):
            changes.add(folder / file, content)
            yield from [f"The script {file} was added to your games."] if file.endswith(SUFFIX) else []
            continue
        aside = archive / UNINSTALLED / sha256(content).hexdigest()[:8] / file
        changes.add(aside, content)
        if not is_plug_in:
            yield f"The file's {file} differs from yours, which was left as it is. Theirs is {aside}"
            continue
        yield (
            f"The plug-in {file} came too{', and differs from yours' if own else ''}. It was not installed or run: "
            f"a plug-in is a program, and can do all that you can. If you trust its sender, copy {aside} to {folder}"
        )


def _games(archive: Path) -> dict[str, Path]:
    """One that came with a backup is passed on, unless the host has their own."""
    arrived = sorted((archive / UNINSTALLED).glob("*/*"), key=lambda path: path.stat().st_mtime)
    files = {_name_in_backup(path): path for path in (*arrived, *sorted(games_folder().glob("[!_.]*")))}
    return {
        name: path for name, path in files.items() if name.endswith((".py", SUFFIX)) and _can_be_carried(name, path)
    }


def _can_be_carried(name: str, path: Path) -> bool:
    return is_game_file(name) and path.is_file() and path.stat().st_size <= LARGEST_FILE


def _name_in_backup(path: Path) -> str:
    """A game is named after its id."""
    if path.suffix == ".py":
        return f"{GAMES}/{plug_in_id(path).replace('-', '_')}.py"
    if path.name.lower().endswith((SUFFIX, f"{SUFFIX}.txt")):
        return f"{GAMES}/{ScriptId(name_of(path), '')}{SUFFIX}"
    return f"{GAMES}/{path.name}"
