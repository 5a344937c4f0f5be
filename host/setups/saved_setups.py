"""The setups and tables that the host has saved under a name, to start later matches from."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from matches.files.json_files import read_json, write_json
from matches.record.names import name_key
from rules.events import Refusal

FOLDER = "_setups"
"""No match's id begins with an underscore."""


class Saved(NamedTuple):
    game: str
    name: str
    setup: dict[str, Any]
    """Only the keys that the host chose, with the contents of any files."""


def all_in(archive: Path) -> list[Saved]:
    """A damaged file is passed over, so that it keeps no match from starting."""

    def readable() -> Iterator[Saved]:
        for path in (archive / FOLDER).glob("*.json"):
            with suppress(Refusal, KeyError, TypeError, ValueError):
                kept = read_json(path)
                yield Saved(str(kept["game"]), str(kept["name"]), dict(kept["setup"]))

    return sorted(readable(), key=lambda saved: name_key(saved.name))


def find(archive: Path, game: str, name: str) -> Saved | None:
    return next((each for each in all_in(archive) if (each.game, name_key(each.name)) == (game, name_key(name))), None)


def save(archive: Path, saved: Saved) -> None:
    write_json(_path(archive, saved.game, saved.name), saved._asdict())


def delete(archive: Path, game: str, name: str) -> None:
    _path(archive, game, name).unlink(missing_ok=True)


def _path(archive: Path, game: str, name: str) -> Path:
    return archive / FOLDER / f"{sha256(f'{game}/{name_key(name)}'.encode()).hexdigest()[:16]}.json"
