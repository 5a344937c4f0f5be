"""A match's look: its theme, with people's faces. If the theme is faulty, the match is drawn in the default."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from shutil import copyfile, copytree

from host.setups import themes
from matches.files.json_files import read_json, write_json
from matches.files.text_files import write_atomically
from matches.record.entry_types import Entry
from matches.season.people import People
from matches.store.archive import PEOPLE, SETTINGS
from matches.store.match import Match
from render.theme.look import DEFAULT, THEMES, Look, Photo, art_key
from rules.events import Refusal
from rules.wording import listed

PICTURES = "_pictures"
"""The archive's folder of small copies. No match's id begins with an underscore."""
OWN_THEME = "look.json"
MOST_LETTERS_NAMED = 8


def look_of(match: Match, theme: str | None = None) -> Look:
    return look_in(match.archive.folder, match.folder, theme)


def look_in(archive: Path, match: Path | None = None, theme: str | None = None) -> Look:
    """The look in that theme, which is refused if faulty. By default, it is the match's theme, or else the host's."""
    look, fault = _look_and_fault(archive, match, theme)
    if fault and theme:
        raise Refusal("usage", fault)
    return look


def keep_theme(match: Match, theme: str) -> None:
    look_of(match, theme)
    write_json(match.folder / OWN_THEME, {"theme": themes.located(theme)})


def copy_to_practice(archive: Path, match: Path, practice: Match) -> None:
    """Give a practice match, in a scratch archive, the look that a real one has."""
    scratch = practice.archive.folder
    with suppress(Refusal, OSError):
        write_json(practice.folder / OWN_THEME, {"theme": _chosen_theme(archive, match)})
        copyfile(archive / PEOPLE, scratch / PEOPLE)
        copytree(archive / PICTURES, scratch / PICTURES)


def keep_face(archive: Path, picture: Path) -> str:
    """Save a small copy of a person's picture in the archive, and return its name."""
    photo = themes.small_copy(picture, themes.SIDES[themes.ART], None)
    name = f"face-{sha256(photo).hexdigest()[:16]}.png"
    write_atomically(archive / PICTURES / name, photo)
    return name


def look_or_default(match: Match) -> tuple[Look, str]:
    """The match's look, and a warning for the host if its theme cannot be used."""
    look, fault = _look_and_fault(match.archive.folder, match.folder, None)
    return look, fault and f"The pictures have the default look. {fault}"


def missing_font_warnings_for(entry: Entry, look: Look) -> list[str]:
    shown = [entry.get("players"), entry.get("setup"), [event["text"] for event in entry.get("events", ())]]
    return missing_font_warnings(look, str(shown))


def missing_font_warnings(look: Look, words: str) -> list[str]:
    """Warnings about letters in these words that no font on this computer has."""
    if words.isascii():
        return []
    from render.text import letters, typefaces

    by_font: dict[str, list[str]] = {}
    for letter in letters.missing_from(words, look.typeface):
        by_font.setdefault(typefaces.suggested_font(letter), []).append(letter)
    return [
        f"No font on this computer has {listed(found[:MOST_LETTERS_NAMED], 'or')}, so pictures show a numbered box. "
        f"Install the free font {font}, and start dmhost again."
        for font, found in by_font.items()
    ]


def _chosen_theme(archive: Path, match: Path | None) -> str:
    own = match and read_json(match / OWN_THEME).get("theme")
    return str(own or read_json(archive / SETTINGS).get("theme") or "default")


def _look_and_fault(archive: Path, match: Path | None, theme: str | None) -> tuple[Look, str]:
    try:
        chosen, fault = themes.located(theme or _chosen_theme(archive, match)), ""
    except Refusal as refusal:
        chosen, fault = "default", refusal.message
    faces: list[tuple[str, str]] = []
    with suppress(Refusal):
        faces = [(name, p.avatar) for p in People(archive).all if p.avatar for name in (*p.aliases, p.name)]
    changed = 0 if chosen in THEMES else Path(chosen).stat().st_mtime_ns
    look, unusable = _cached_look(archive / PICTURES, chosen, changed, tuple(faces))
    return look, fault or unusable


@lru_cache(maxsize=4)
def _cached_look(copies: Path, theme: str, changed: int, faces: tuple[tuple[str, str], ...]) -> tuple[Look, str]:
    try:
        look = DEFAULT if theme == "default" else themes.read_theme(theme, copies if copies.parent.is_dir() else None)
        fault = ""
    except Refusal as refusal:
        look, fault = DEFAULT, refusal.message
    photos = {file: photo for file in {file for _, file in faces} if (photo := _face(copies / Path(file).name))}
    known = {art_key(name): photos[file] for name, file in faces if file in photos}
    return replace(look, faces=known) if known else look, fault


def _face(path: Path) -> Photo | None:
    from render.theme.photos import is_intact

    with suppress(OSError, ValueError):
        return photo if is_intact(photo := path.read_bytes()) else None
    return None
