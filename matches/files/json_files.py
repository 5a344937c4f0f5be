"""The small JSON files that stand in an archive's folder, outside any record."""

import json
from pathlib import Path
from typing import Any

from matches.files.text_files import LARGEST_SETUP, os_error_text, read_utf8, write_atomically
from rules.events import Refusal


def read_json(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        found = json.loads(read_utf8(path, LARGEST_SETUP))
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise Refusal("usage", f"{path} is damaged. Delete it, and give its settings again.")
    return found


def write_json(path: Path, data: dict[str, Any], mode: int = 0o666) -> None:
    try:
        write_atomically(path, json.dumps(data, indent=2).encode(), mode)
    except OSError as error:
        raise Refusal("storage", f"Cannot write {path}: {os_error_text(error)}.") from None
