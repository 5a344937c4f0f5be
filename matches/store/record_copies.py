"""Keeping a match's `record.yaml`, and its mirror, equal to what the database holds.

Files are compared by their bytes, because a torn entry often still parses.
"""

import re
from pathlib import Path
from typing import Literal

from matches.files.text_files import LARGEST_RECORD, decoded_utf8, os_error_text, set_aside, write_atomically
from matches.record.record_file import parse_record, without_trailing_spaces
from rules.events import Refusal

Relation = Literal["behind", "resaved", "ahead", "forked", "unrelated", "other"]
_RECEIPT = re.compile(r"""^  receipt: ["']?([0-9a-f]{64})""", re.MULTILINE)


class RecordAhead(Refusal):
    """The file holds entries that the database lacks."""

    def __init__(self, path: Path) -> None:
        super().__init__("stale", f'{path} holds further entries. Take them in first: dmhost import "{path}"')


def relation(found: bytes, ours: bytes) -> Relation:
    """How a file compares with our record.

    It is `behind` if it is the same or a prefix, and `resaved` if it is that apart from its encoding and spaces. It is
    `other` if it has no receipt of its own but its text was changed.
    """
    if ours.startswith(found):
        return "behind"
    text, own = without_trailing_spaces(decoded_utf8(found)), ours.decode()
    if own.startswith(text):
        return "resaved"
    theirs, mine = _RECEIPT.findall(text), _RECEIPT.findall(own)
    if not theirs or theirs == mine[: len(theirs)]:
        return "other"
    if theirs[0] != mine[0]:
        return "unrelated"
    return "ahead" if theirs[: len(mine)] == mine else "forked"


def is_ahead(path: Path, ours: bytes) -> bool:
    """Whether the file holds all of our record, and further entries whose chain holds."""
    try:
        found = read(path)
        if relation(found, ours) != "ahead":
            return False
        return len(parse_record(decoded_utf8(found), "").entries) > len(_RECEIPT.findall(ours.decode()))
    except (OSError, Refusal):
        return False


def require_not_ahead(path: Path, ours: bytes) -> None:
    if is_ahead(path, ours):
        raise RecordAhead(path)


def mend(path: Path, ours: bytes) -> list[str]:
    """Bring the file up to date. Returns warnings for the host."""
    try:
        if _extend(path, read(path), ours):
            return []
        require_not_ahead(path, ours)
        kept = set_aside(path, "edited")
        write_atomically(path, ours)
    except RecordAhead as ahead:
        return [ahead.message]
    except OSError as error:
        cause = os_error_text(error)
        return [f"Could not write {path} ({cause}). The entry is safe, and the file will be made good at the next."]
    return [f"{path} had been changed, so it was written anew. The changed file is kept as {kept.name}."]


def mirror(path: Path, ours: bytes) -> list[str]:
    """Bring the mirror's copy up to date, unless somebody else has changed it. Returns warnings for the host."""
    try:
        if not path.parent.parent.is_dir():
            return [f"The mirror folder {path.parent.parent} is not there. The record will be copied when it is back."]
        found = read(path)
        if _extend(path, found, ours):
            return []
        if (how := relation(found, ours)) == "resaved":
            write_atomically(path, ours)
            return []
    except OSError as error:
        return [f"Could not write the mirror {path} ({os_error_text(error)}). It will be made good at the next entry."]
    advice = {
        "ahead": f'It holds further entries. To take them in: dmhost import "{path}"',
        "forked": f'Another host has played on from an earlier point. To go on with theirs: dmhost import "{path}" '
        "--adopt. To go on with yours, send them a backup, to import with --adopt.",
        "unrelated": "It is another match with the same id. This match has no mirror until that folder is renamed.",
    }
    edited = "It has been edited or damaged. Rename or delete it, and it will be written anew."
    return [f"The mirror {path} differs from this record, and was left alone. {advice.get(how, edited)}"]


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(LARGEST_RECORD, path.stat().st_size) + 1)
    except FileNotFoundError:
        return b""


def _extend(path: Path, found: bytes, ours: bytes) -> bool:
    """Append what the file lacks. Returns False, and writes nothing, if it is not a prefix of ours."""
    if not ours.startswith(found):
        return False
    if len(found) < len(ours):
        path.parent.mkdir(exist_ok=True)
        with path.open("ab") as file:
            file.write(ours[len(found) :])
    return True
