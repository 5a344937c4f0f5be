"""Keeping a match's `record.yaml`, and its mirror, equal to what the database holds.

Files are compared by their bytes, because a torn entry often still parses.
"""

from pathlib import Path

from matches.record_file import parse_record
from matches.textfiles import LARGEST_RECORD, decoded, set_aside, why, write_whole
from rules.events import Refusal


class Ahead(Refusal):
    """The file holds entries that the database lacks."""

    def __init__(self, path: Path) -> None:
        super().__init__("stale", f'{path} holds further entries. Take them in first: dmhost import "{path}"')


def require_not_ahead(path: Path, ours: bytes, last_receipt: str) -> None:
    try:
        found = _read(path)
    except OSError:
        return
    if not ours.startswith(found) and _goes_further(found, last_receipt):
        raise Ahead(path)


def mend(path: Path, ours: bytes, last_receipt: str) -> list[str]:
    """Bring the file up to date. Answers with warnings for the host."""
    try:
        if _extend(path, ours):
            return []
        require_not_ahead(path, ours, last_receipt)
        kept = set_aside(path, "edited")
        write_whole(path, ours)
    except Ahead as ahead:
        return [ahead.message]
    except OSError as error:
        return [
            f"Could not write {path} ({why(error)}). The entry is safe, and the file will be made good at the next."
        ]
    return [f"{path} had been changed, so it was written anew. The changed file is kept as {kept.name}."]


def mirror(path: Path, ours: bytes) -> list[str]:
    try:
        if not path.parent.parent.is_dir():
            return [f"The mirror folder {path.parent.parent} is not there. The record will be copied when it is back."]
        if _extend(path, ours):
            return []
    except OSError as error:
        return [f"Could not write the mirror {path} ({why(error)}). It will be made good at the next entry."]
    return [
        f"The mirror {path} differs from this record, and was left alone. "
        f'If a co-host has played on: dmhost import "{path}"'
    ]


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(LARGEST_RECORD, path.stat().st_size) + 1)
    except FileNotFoundError:
        return b""


def _extend(path: Path, ours: bytes) -> bool:
    """Append what the file lacks, if it is a prefix of ours."""
    found = _read(path)
    if not ours.startswith(found):
        return False
    if len(found) < len(ours):
        path.parent.mkdir(exist_ok=True)
        with path.open("ab") as file:
            file.write(ours[len(found) :])
    return True


def _goes_further(found: bytes, last_receipt: str) -> bool:
    try:
        entries = parse_record(decoded(found), "").entries
    except Refusal:
        return False
    return any(entry["receipt"] == last_receipt for entry in entries[:-1])
