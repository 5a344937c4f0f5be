"""The host's own pictures. A record holds only a picture's hash, and the file is kept beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from matches.files.text_files import write_atomically
from matches.record.players import seat_named
from rules.events import Refusal
from rules.seats import Pair

KEPT = "pictures"
POSTED = "posts/picture-"
"""How the path of a host's picture begins, in the outbox."""

_COMMAND = re.compile(r"""(?<![^\s;])/picture +(?P<rest>"[^"\n]+"[^;\n]*|[^;\n]+)""", re.IGNORECASE)
_DIGEST = re.compile('"?[0-9a-f]{64}"?')


def with_digests(line: str, names: Pair[str]) -> str:
    """The line with each picture's hash in place of its file."""
    for found, path, audience in reversed(list(_named_in(line, names))):
        line = f'{line[: found.start()]}/picture "{_digest(path)}"{audience}{line[found.end() :]}'
    return line


def keep(line: str, names: Pair[str], folder: Path) -> None:
    """Copy each picture that the line names into the match's folder."""
    for _, path, _ in _named_in(line, names):
        keep_file(path, folder)


def keep_file(path: Path, folder: Path) -> str:
    """Copy one picture there, and give its hash. A file that is no picture is refused."""
    digest = _digest(path)
    write_atomically(folder / KEPT / f"{digest}{path.suffix.lower()[:6]}", path.read_bytes())
    return digest


def path_to_post(digest: str, audience: str) -> str:
    return f"{POSTED}{audience}-{digest[:16]}.png"


def draw(path: Path, folder: Path, band: str) -> None:
    """Write the picture that is posted: upright, of a size for chat, and with a band if it is private."""
    from render.layout import picture

    kept = sorted((folder / KEPT).glob(f"{path.stem[-16:]}*"))
    if not kept:
        raise Refusal("storage", f"Your picture is no longer in {folder / KEPT}. /skip it, and give it again.")
    write_atomically(path, picture.own_picture(kept[0], band))


def _named_in(line: str, names: Pair[str]) -> Iterator[tuple[re.Match[str], Path, str]]:
    """Each /picture in the line that names a file: the command, the file, and any " for NAME" after it."""
    for found in _COMMAND.finditer(line):
        rest = found["rest"].split(" -- ")[0].strip()
        ends = (end.start() for end in re.finditer(" +for +", rest))
        end = next((at for at in ends if seat_named(rest[at:].split(None, 1)[1], names)), len(rest))
        if not _DIGEST.fullmatch(file := rest[:end]):
            yield found, Path(file.removeprefix("& ").strip("\"'“”")).expanduser(), rest[end:]


def _digest(path: Path) -> str:
    try:
        stamp = path.stat()
    except (OSError, ValueError):
        raise Refusal("usage", f"There is no picture at {path}. For one player, end with: for NAME") from None
    return _checked_digest(path.absolute(), stamp.st_size, stamp.st_mtime_ns)


@lru_cache(maxsize=4)
def _checked_digest(path: Path, size: int, changed: int) -> str:
    """The file's hash, or a Refusal if it is no picture. `size` and `changed` keep the cache fresh."""
    from render.theme import photos

    photos.small_copy(path, 8)
    return sha256(path.read_bytes()).hexdigest()
