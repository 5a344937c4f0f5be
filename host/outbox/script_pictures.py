"""The pictures that a script posts by name. Each is kept with the match, as any picture of the host's own is."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from host.posts import own_pictures
from host.setups import script_files
from matches.replay.timeline import Position
from matches.store.match import Match
from matches.store.match_values import MatchValues
from rules.events import Refusal

DIGESTS = "script pictures"
"""The key of a match's value that holds each kept picture's hash, by its file's name."""
MOST_KEPT_AHEAD = 200
_FOLDER = "script folder"


def keep_for(match: Match, positions: Iterable[Position], new_script: str) -> list[str]:
    """Keep the pictures that these positions post, and warn of any that is missing.

    With a new script, every picture that its text or settings name is kept too, so that a co-host will have it.
    """
    values = MatchValues(match.archive.db, match.id)
    if new_script and (folder := script_files.FOLDERS.get(new_script)):
        values.set(_FOLDER, str(folder))
        with suppress(OSError):
            mentions = f"{new_script}\n{match.timeline.now.setup}"
            named = [path.name for path in folder.iterdir() if any(f"{q}{path.name}{q}" in mentions for q in "\"'")]
            _keep(match, values, named[:MOST_KEPT_AHEAD])
    return _keep(match, values, [e.picture_file for p in positions for e in p.events if e.picture_file])


def recall_folder(match: Match) -> None:
    """So that a mended script can be named without its folder."""
    if (script := match.timeline.now.script) and (folder := MatchValues(match.archive.db, match.id).get(_FOLDER)):
        script_files.FOLDERS.setdefault(script.text, Path(folder))


def digest_of(match: Match, name: str) -> str:
    """Nothing if the picture could not be kept."""
    return str(MatchValues(match.archive.db, match.id).get(DIGESTS, {}).get(name, ""))


def _keep(match: Match, values: MatchValues, names: list[str]) -> list[str]:
    if not names:
        return []
    digests, folder, warnings = values.get(DIGESTS, {}), values.get(_FOLDER), []
    for name in dict.fromkeys(names):
        try:
            digests[name] = own_pictures.keep_file(_beside_the_script(folder, name), match.folder)
        except (Refusal, OSError, ValueError) as fault:
            why = fault.message if isinstance(fault, Refusal) else "It cannot be read."
            warnings += [] if name in digests else [f"The script posts the picture {name}. {why} Post it yourself."]
    values.set(DIGESTS, digests)
    return warnings


def _beside_the_script(folder: str | None, name: str) -> Path:
    if folder is None:
        raise Refusal("usage", "This match came without it.")
    path = (Path(folder) / name).resolve()
    if path.parent != Path(folder).resolve() or not path.is_file():
        raise Refusal("usage", f"There is no such file in {folder}.")
    return path
