"""A match's look: its theme, with people's faces. If the theme is faulty, the match is drawn in the default."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from shutil import copytree

from host.setups import kept_themes, themes
from matches.files.json_files import write_json
from matches.files.text_files import write_atomically
from matches.record.entry_types import Entry
from matches.replay.timeline import Timeline
from matches.season.people import People, saved
from matches.store.archive import PEOPLE, RECORD, Archive
from matches.store.match import Match
from render.theme.look import DEFAULT, THEMES, Look, Photo, art_key
from rules.events import Refusal
from rules.wording import listed

PICTURES = "_pictures"
"""The archive's folder of small copies. No match's id begins with an underscore."""
MOST_LETTERS_NAMED = 8


def look_of(match: Match, theme: str | None = None) -> Look:
    return look_in(match.archive.folder, match.folder, theme, match.timeline)


def look_in(
    archive: Path,
    match: Path | None = None,
    theme: str | None = None,
    timeline: Timeline | None = None,
    season: str = "",
) -> Look:
    """The look in a theme's file, which is refused if faulty. By default it is the match's, season's or host's."""
    if theme:
        found = themes.located(theme)
        changed = 0 if found in THEMES else Path(found).stat().st_mtime_ns
        return _with_faces(_theme_in_file(found, changed), archive, _face_files(archive, match, timeline))
    return _look_and_fault(archive, match, timeline, season)[0]


def keep_theme(match: Match, theme: str) -> None:
    kept_themes.choose_for_match(match.folder, kept_themes.keep_file(match.archive.folder, theme))


def copy_to_practice(archive: Path, match: Path, practice: Match) -> None:
    """Give a practice match, in a scratch archive, the look that a real one has."""
    scratch, season = practice.archive.folder, ""
    with suppress(Refusal, OSError):
        if (match / RECORD).is_file():
            with Archive(archive) as real:
                season = "".join(row["season"] for row in real.summaries("id = ?", [match.name]))
        choice = kept_themes.choice_for(archive, match, season)
        copied = choice if choice in THEMES else kept_themes.keep(scratch, kept_themes.read(archive, choice))
        kept_themes.choose_for_match(practice.folder, copied)
    with suppress(Refusal, OSError):
        write_json(scratch / PEOPLE, saved(People(archive, match).all))
        copytree(archive / PICTURES, scratch / PICTURES)


def keep_face(archive: Path, picture: Path) -> str:
    """Save a small copy of a person's picture in the archive, and return its name."""
    photo = themes.small_copy(picture, themes.SIDES[themes.ART])
    name = f"face-{sha256(photo).hexdigest()[:16]}.png"
    write_atomically(archive / PICTURES / name, photo)
    return name


def look_or_default(match: Match) -> tuple[Look, str]:
    """The match's look, and a warning for the host if its theme cannot be used."""
    look, fault = _look_and_fault(match.archive.folder, match.folder, match.timeline)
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


def _look_and_fault(archive: Path, match: Path | None, timeline: Timeline | None, season: str = "") -> tuple[Look, str]:
    season = timeline.details.season if timeline else season
    try:
        theme, fault = _kept_theme(archive, kept_themes.choice_for(archive, match, season)), ""
    except Refusal as refusal:
        theme, fault = DEFAULT, refusal.message
    return _with_faces(theme, archive, _face_files(archive, match, timeline)), fault


# Sprites are cached for each Look, so these three give the same one each time.
_kept_theme = lru_cache(maxsize=4)(kept_themes.read)


@lru_cache(maxsize=2)
def _theme_in_file(theme: str, changed: int) -> Look:
    return DEFAULT if theme == "default" else themes.read_theme(theme)


@lru_cache(maxsize=4)
def _with_faces(theme: Look, archive: Path, faces: tuple[tuple[str, str], ...]) -> Look:
    files = {file for _, file in faces}
    photos = {file: photo for file in files if (photo := _face(archive / PICTURES / Path(file).name))}
    known = {art_key(name): photos[file] for name, file in faces if file in photos}
    return replace(theme, faces=known) if known else theme


def _face_files(archive: Path, match: Path | None, timeline: Timeline | None) -> tuple[tuple[str, str], ...]:
    """Each name that somebody with a face goes by, and the face's file.

    Faces shape the palette. So a match has only its own people's, in an order that is the same in any archive.
    """
    try:
        people = People(archive, match)
    except Refusal:
        return ()
    shown = sorted(people.in_match(timeline.entries) if timeline else people.all, key=lambda each: each.avatar)
    return tuple((name, each.avatar) for each in shown if each.avatar for name in (*each.aliases, each.name))


def _face(path: Path) -> Photo | None:
    from render.theme.photos import is_intact

    with suppress(OSError, ValueError):
        return photo if is_intact(photo := path.read_bytes()) else None
    return None
