"""Where dmhost keeps a host's own files."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from host import screen
from matches.files.text_files import atomic_file, os_error_text, rename_with_retries
from matches.store.archive import DATABASE

IN_HOME = "dmhost-data"
PRIVATE_IN_HOME = ".dmhost"
TOKEN = "discord-token"
IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local/dmhost"


def data_folder() -> Path:
    """The folder that holds the archive. Hosts copy it and pass it on, so the bot's token must not be in it."""
    usual = user_data_path("dmhost", appauthor=False)
    folder = on_windows(Path.home(), usual) if sys.platform == "win32" else usual
    if os.path.isfile(folder / TOKEN):  # noqa: PTH113 (Path.is_file raises for a folder that cannot be read)
        _move_token_out_of(folder)
    return folder


def config_folder() -> Path:
    return data_folder() if sys.platform == "win32" else user_config_path("dmhost", appauthor=False)


def games_folder() -> Path:
    """Never inside the archive, which people share: nothing that comes with a record is run."""
    if folder := os.environ.get("DMHOST_GAMES"):
        return Path(folder).expanduser()
    return config_folder() / "games"


def plug_in_id(path: Path) -> str:
    return path.stem.lower().replace("_", "-").replace(" ", "-")


def private_folder() -> Path:
    """For secrets. It is never the data folder, which hosts copy and pass on."""
    config = config_folder()
    return Path.home() / PRIVATE_IN_HOME if config == data_folder() else config


def token_file() -> Path:
    """Where the bot's token is kept when the keyring cannot take it."""
    return private_folder() / TOKEN


def _move_token_out_of(folder: Path) -> None:
    """Move the file that release 0.2.0 kept there. It is deleted only once its copy is safely on the disk."""
    old, new = folder / TOKEN, Path.home() / PRIVATE_IN_HOME / TOKEN
    try:
        if not new.exists() or new.stat().st_mtime < old.stat().st_mtime:
            with atomic_file(new, mode=0o600, durable=True) as file:
                file.write(old.read_bytes())
        old.unlink(missing_ok=True)
    except OSError as error:
        cause = os_error_text(error)
        screen.warn(f"The bot's token could not be moved to {new}: {cause}. Delete {old}, and run: dmhost discord")
        return
    screen.warn(
        f"The bot's token is no longer kept in {folder}. If anyone else has a copy of that folder, "
        "reset the token in Discord, and run: dmhost discord"
    )


def on_windows(home: Path, in_app_data: Path) -> Path:
    """Choose the data folder on Windows.

    The Microsoft Store's Python hides what it writes to AppData, and deletes it when it is removed itself. So a new
    folder goes in the home folder, and one that the Store holds is copied there. One that is truly in AppData stays.
    """
    safe = home / IN_HOME
    if safe.is_dir():
        return safe
    # The Store's Python also sees its own folder at the usual place, so of two that are equal its own comes first.
    found = [*sorted(in_app_data.parent.glob(IN_THE_STORE)), *([in_app_data] if in_app_data.is_dir() else [])]
    latest = max(found, key=_last_used, default=safe)
    if latest in (safe, in_app_data):
        return latest
    rename_with_retries(shutil.copytree(latest, home / f".{IN_HOME}.part", dirs_exist_ok=True), safe)
    screen.warn(f"Your matches are now kept in {safe}, where they outlast Python. They were copied from {latest}.")
    for other in found:
        if 0 < _last_used(other) < _last_used(latest):
            screen.warn(f'There is an older archive too. To add its matches: dmhost import "{other / "archive"}"')
    return safe


def _last_used(folder: Path) -> float:
    database = folder / "archive" / DATABASE
    return database.stat().st_mtime if database.exists() else 0
