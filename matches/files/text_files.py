"""Reading files as people save them, and writing files atomically: whole or not at all."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from time import sleep
from typing import BinaryIO

from rules.events import Refusal

LARGEST_SETUP = 256 * 1024
LARGEST_RECORD = 32 * 1024 * 1024
ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]
RENAME_PAUSES = (0.01, 0.03, 0.06, 0.1, 0.3, 0.5)


def size_text(size: int) -> str:
    return f"{size >> 20} MiB" if size >> 20 else f"{size >> 10} KiB"


def os_error_text(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, largest: int) -> bytes:
    """The contents of a file that should be text, or a Refusal."""
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        cause = os_error_text(error) if isinstance(error, OSError) else "that is no file name"
        raise Refusal("usage", f"Cannot read {path}: {cause}.") from None
    if len(data) > largest:
        raise Refusal("usage", f"{path} is larger than the limit of {size_text(largest)}.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refusal("usage", f"{path} is a workbook or a document, where plain text is needed. Save it as that.")
    return data


def read_text(path: Path, largest: int) -> str:
    """A file that a person saved, such as a setup or a spreadsheet."""
    return decoded(read_bytes(path, largest))


def read_utf8(path: Path, largest: int) -> str:
    """A file that a program wrote as UTF-8, such as a record."""
    return decoded_utf8(read_bytes(path, largest))


def decoded(data: bytes) -> str:
    """Text in an encoding that Notepad, Excel or a Mac saves."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, cp_isolation=ENCODINGS, threshold=inf, language_threshold=inf, preemptive_behaviour=False
    )
    # The library puts its best guess first, but a few names are little to guess from. So Unicode wins wherever it is
    # valid, and then the encoding of the system whose line ends the file has.
    own = "cp1252" if b"\r\n" in data else "mac_roman" if b"\r" in data else None
    best = max(readings, key=lambda reading: (reading.encoding.startswith("utf"), reading.encoding == own))
    return _with_plain_line_ends(str(best))


def decoded_utf8(data: bytes) -> str:
    """Text that was written as UTF-8, and still is unless an editor has saved it again.

    A power cut can end such a file in half a character or in zeros, and the rest of it must still be read as it is.
    """
    try:
        return _with_plain_line_ends(codecs.getincrementaldecoder("utf-8")().decode(data.rstrip(b"\0")))
    except UnicodeDecodeError:
        return decoded(data)


def _with_plain_line_ends(text: str) -> str:
    """The text with \\n for every line end, and without a byte order mark or DOS's end-of-file mark."""
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def rename_with_retries(path: Path, target: Path) -> Path:
    """Move a file over the target, and return the target.

    Antivirus programs hold a new file for a moment, and Windows then refuses to rename it, so this tries again.
    """
    for pause in RENAME_PAUSES:
        with suppress(PermissionError):
            return path.replace(target)
        sleep(pause)
    return path.replace(target)


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A temporary path to write, which then replaces `path`. A reader sees the old file or the new, never a part."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        rename_with_retries(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def atomic_file(path: Path, mode: int = 0o666, durable: bool = False) -> Iterator[BinaryIO]:
    """An open file that replaces `path` once it is complete.

    A `durable` one is synced to the disk first, so that a power cut leaves either the old file or the new.
    """
    with atomic_path(path) as draft, open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        yield file
        if durable:
            file.flush()
            os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes, mode: int = 0o666) -> None:
    with atomic_file(path, mode) as file:
        file.write(data)


def set_aside(path: Path, why_kept: str) -> Path:
    """Rename a file to one such as `record.edited-1.yaml`, without overwriting any other."""
    names = (path.with_name(f"{path.stem}.{why_kept}-{n}{path.suffix}") for n in range(1, 1_000_000))
    return rename_with_retries(path, next(name for name in names if not name.exists()))
