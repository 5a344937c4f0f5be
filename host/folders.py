"""Where dmhost keeps a host's own files."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from host import screen
from matches.archive import DATABASE
from matches.textfiles import renamed

IN_HOME = "dmhost-data"
IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local/dmhost"


def data_folder() -> Path:
    usual = user_data_path("dmhost", appauthor=False)
    return on_windows(Path.home(), usual) if sys.platform == "win32" else usual


def config_folder() -> Path:
    return data_folder() if sys.platform == "win32" else user_config_path("dmhost", appauthor=False)


def on_windows(home: Path, in_app_data: Path) -> Path:
    """The Microsoft Store's Python hides what it writes to AppData, and deletes it when it is removed itself.

    So a new folder goes in the home folder, and one that the Store holds is copied there. One that is truly in AppData
    stays where it is.
    """
    safe = home / IN_HOME
    if safe.is_dir():
        return safe
    # The Store's Python also sees its own folder at the usual place, so of two that are equal its own comes first.
    found = [*sorted(in_app_data.parent.glob(IN_THE_STORE)), *([in_app_data] if in_app_data.is_dir() else [])]
    latest = max(found, key=_last_used, default=safe)
    if latest in (safe, in_app_data):
        return latest
    renamed(shutil.copytree(latest, home / f".{IN_HOME}.part", dirs_exist_ok=True), safe)
    screen.warn(f"Your matches are now kept in {safe}, where they outlast Python. They were copied from {latest}.")
    for other in found:
        if 0 < _last_used(other) < _last_used(latest):
            screen.warn(f'There is an older archive too. To add its matches: dmhost import "{other / "archive"}"')
    return safe


def _last_used(folder: Path) -> float:
    database = folder / "archive" / DATABASE
    return database.stat().st_mtime if database.exists() else 0
