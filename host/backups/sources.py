"""Reading the files of a backup, from a zip or a folder. Both may be a stranger's, so nothing is ever extracted.

A file is read only by a name that dmhost asks for, and only up to a limit.
"""

from __future__ import annotations

import stat
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Protocol
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from matches.files.text_files import os_error_text, size_text
from matches.record.names import one_line
from rules.events import Refusal

MANIFEST = "backup.json"
LARGEST_BACKUP = 16 * 1024**3
"""Unpacked."""
MOST_FILES = 500_000
LARGEST_FILE = 40 * 1024**2
ALWAYS_UNPACKED = 64 * 1024**2
MOST_EXPANSION = 50
"""Beyond ALWAYS_UNPACKED, a zip may unpack to this many times its size. A true backup reaches about 10."""

_ZIP_FAULTS = (BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)
_ENCRYPTED = 0x41


class Unusable(Refusal):
    """Why a backup cannot be opened, in words that follow its name."""

    def __init__(self, source: object, why: str) -> None:
        super().__init__("usage", f"{source} {why}.")


class Source(Protocol):
    path: Path

    def read(self, name: str, largest: int = LARGEST_FILE) -> bytes: ...


class FolderSource:
    def __init__(self, path: Path) -> None:
        self.path, self._real = path, path.resolve()

    def read(self, name: str, largest: int = LARGEST_FILE) -> bytes:
        path = self._real / name
        try:
            if path.resolve() != path:
                raise Unusable(self.path, f"has a link in place of {name}")
            if not path.is_file():
                raise Unusable(self.path, f"lacks {name}")
            if path.stat().st_size > largest:
                raise _too_large(self.path, name, largest)
            return path.read_bytes()
        except RuntimeError:
            raise Unusable(self.path, f"has a circle of links in place of {name}") from None
        except OSError as error:
            raise Unusable(self.path, f"has {name}, which cannot be read: {os_error_text(error)}") from None


class ZipSource:
    def __init__(self, path: Path, opened: ZipFile) -> None:
        self.path, self._zip = path, opened
        members = opened.infolist()
        _require_within_limits(path, members)
        for member in members:
            if fault := _fault_of(member):
                raise Unusable(path, f"is not safe to open: “{one_line(member.filename)[:80]}” {fault}")
        if len({member.filename.casefold() for member in members}) < len(members):
            raise Unusable(path, "is not safe to open: it has two files of one name")
        self._members = {member.filename: member for member in members}
        # Unpacking a backup and zipping its folder again puts everything one level down.
        manifests = [name for name in self._members if name.rpartition("/")[2] == MANIFEST and name.count("/") < 2]
        if not manifests:
            raise Unusable(path, "is a zip, but no backup. Make one with: dmhost backup -o FILE")
        self._top = min(manifests, key=len).removesuffix(MANIFEST)

    def read(self, name: str, largest: int = LARGEST_FILE) -> bytes:
        member = self._members.get(self._top + name)
        if member is None:
            raise Unusable(self.path, f"is not whole: it lacks {name}")
        if member.file_size > largest:
            raise _too_large(self.path, name, largest)
        try:
            with self._zip.open(member) as file:
                # Asking for a size keeps a member that lies about its own from being inflated whole.
                return file.read(member.file_size + 1)
        except _ZIP_FAULTS:
            raise Unusable(self.path, f"is damaged: {name} cannot be unpacked. Ask for it again") from None


@contextmanager
def opened_zip(path: Path) -> Iterator[ZipSource]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal("usage", f"Cannot read {path}: {os_error_text(error)}.") from None
    with file:
        try:
            opened = ZipFile(file)
        except _ZIP_FAULTS:
            raise Unusable(
                path, "is cut short or damaged. Wait until it has all arrived, or ask for it again"
            ) from None
        with opened:
            yield ZipSource(path, opened)


def is_zip(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(2) == b"PK"
    except (OSError, ValueError):
        return False


def is_backup(path: Path) -> bool:
    """Whether the file is a zip that is laid out as a backup. Nothing in it is verified."""
    try:
        with opened_zip(path):
            return True
    except Refusal:
        return False


def _require_within_limits(path: Path, members: list[ZipInfo]) -> None:
    unpacked = sum(member.file_size for member in members)
    if len(members) > MOST_FILES or unpacked > LARGEST_BACKUP:
        limits = f"{MOST_FILES:,} files and {LARGEST_BACKUP >> 30} GiB"
        raise Unusable(path, f"is beyond a backup's limits of {limits}. Back up a season at a time")
    if unpacked > ALWAYS_UNPACKED + MOST_EXPANSION * path.stat().st_size:
        raise Unusable(path, f"is not safe to open: it would unpack to {size_text(unpacked)}, beyond the limit")


def _fault_of(member: ZipInfo) -> str:
    # Windows' reading of a path is the widest: it has both slashes, and drives.
    path = PureWindowsPath(member.filename)
    if path.anchor or ".." in path.parts:
        return "leads out of the backup"
    if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return "is a link, or some other thing that is no file"
    if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "has a password, or is packed in an unusual way"
    return ""


def _too_large(source: Path, name: str, largest: int) -> Unusable:
    return Unusable(source, f"has {name}, which is larger than the limit of {size_text(largest)}")
