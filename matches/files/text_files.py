"""Reading files as people save them, and writing files whole or not at all."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import BinaryIO

from rules.events import Refusal

LARGEST_SETUP = 256 * 1024
LARGEST_RECORD = 32 * 1024 * 1024
RENAME_PAUSES = (0.01, 0.03, 0.06, 0.1, 0.3, 0.5)


def size_text(size: int) -> str:
    return f"{size >> 20} MiB" if size >> 20 else f"{size >> 10} KiB"


def why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError) as error:
        cause = why(error) if isinstance(error, OSError) else "that is no file name"
        raise Refusal("usage", f"Cannot read {path}: {cause}.") from None
    if len(data) > largest:
        raise Refusal("usage", f"{path} is larger than the limit of {size_text(largest)}.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refusal("usage", f"{path} is a workbook or a document. Save it as CSV or as plain text.")
    return decoded(data)


def decoded(data: bytes) -> str:
    """Text in any encoding that Notepad, Excel or a Mac gives, with its line ends made alike."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    else:
        # A power cut can leave zeros in place of a file's last part.
        data = data.rstrip(b"\0")
        try:
            # A file that was cut short may end in half a character.
            text = codecs.getincrementaldecoder("utf-8")().decode(data, final=data[:-1].isascii())
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def renamed(path: Path, target: Path) -> Path:
    """Antivirus programs hold a new file for a moment, and Windows then refuses to rename it."""
    for pause in RENAME_PAUSES:
        with suppress(PermissionError):
            return path.replace(target)
        sleep(pause)
    return path.replace(target)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the path's place: a reader sees the old file or the new, never a part."""
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        renamed(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def whole_file(path: Path, mode: int = 0o666, durable: bool = False) -> Iterator[BinaryIO]:
    """A `durable` file is on the disk before it replaces the old one, so a power cut leaves one of the two."""
    with draft_of(path) as draft, open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        yield file
        if durable:
            file.flush()
            os.fsync(file.fileno())


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    with whole_file(path, mode) as file:
        file.write(data)


def set_aside(path: Path, why_kept: str) -> Path:
    """Rename a file, without overwriting any other."""
    names = (path.with_name(f"{path.stem}.{why_kept}-{n}{path.suffix}") for n in range(1, 1_000_000))
    return renamed(path, next(name for name in names if not name.exists()))
