"""The small JSON files that stand in an archive's folder, outside any record."""

import json
from pathlib import Path
from typing import Any

from matches.files.text_files import os_error_text, read_utf8, size_text, write_atomically
from rules.events import Refusal

LARGEST_JSON = 4 * 1024 * 1024


def read_json(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        found = json.loads(read_utf8(path, LARGEST_JSON))
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise Refusal("usage", f"{path} is damaged. Delete it, and give its settings again.")
    return found


def write_json(path: Path, data: dict[str, Any], mode: int = 0o666) -> None:
    content = json.dumps(data, indent=2).encode()
    if len(content) > LARGEST_JSON:
        raise Refusal("storage", f"{path} would be larger than the limit of {size_text(LARGEST_JSON)}.")
    try:
        write_atomically(path, content, mode)
    except OSError as error:
        raise Refusal("storage", f"Cannot write {path}: {os_error_text(error)}.") from None
