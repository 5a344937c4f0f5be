"""The host's own pictures that a script posts by name, from the script's folder."""

from __future__ import annotations

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from host.setups import script_files
from matches.replay.timeline import Timeline
from rules.events import Refusal, addressed
from rules.seats import View

LONGEST_SIDE = 900


def names_posted(timeline: Timeline, number: int, audience: View) -> list[str]:
    position = timeline.moments[number].position
    events = addressed(position.events, audience) if position.entry == number else ()
    return [event.picture_file for event in events if event.picture_file]


def path_of(timeline: Timeline, name: str) -> Path | None:
    """None if there is no such file beside the script."""
    folder = script_files.FOLDERS.get(timeline.now.script.text) if timeline.now.script else None
    with suppress(OSError, ValueError):
        if folder and (path := (folder / name).resolve()).parent == folder.resolve() and path.is_file():
            return path
    return None


def jpeg_of(timeline: Timeline, name: str) -> bytes | None:
    """A copy of a page's size, or None if the file is missing or is no picture."""
    from render.theme import photos

    with suppress(Refusal, OSError):
        if path := path_of(timeline, name):
            picture, saved = photos.opened(photos.small_copy(path, LONGEST_SIDE)), BytesIO()
            picture.convert("RGB").save(saved, "JPEG", quality=85)
            return saved.getvalue()
    return None
