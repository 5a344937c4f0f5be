"""The archive's own copies of themes, and which season or match has which.

A theme is copied into the archive when it is chosen, so it travels with its matches, and editing its file for the
next season repaints nothing. A *choice* is a shipped theme's name, or the name of a kept theme's file. Every kept
file is named after its contents, so two archives' themes can be put together without overwriting one.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from host.setups import themes
from matches.files.json_files import read_json, write_json
from matches.files.text_files import write_atomically
from matches.record.names import name_key, one_line
from matches.store.archive import SETTINGS, Archive
from render.theme.look import DEFAULT, RGB, THEMES, Look, Photo, Typeface
from rules.events import Refusal

FOLDER = "_themes"
"""No match's id begins with an underscore."""
SEASONS = "themes.json"
"""Each season's choice. The host's own is under NO_SEASON, and serves every season that has none."""
NO_SEASON = ""
OWN_THEME = "look.json"
"""A match's own choice, in its folder."""
KEPT_NAME = re.compile(r"[0-9a-f]{16}\.(json|png|font)")


class _Description(TypedDict):
    """A kept theme's JSON. Its pictures and fonts are files beside it, and an empty name is none."""

    colours: dict[str, RGB]
    fonts: tuple[str, str]
    logo: str
    background: str
    art: dict[str, str]


def keep_file(archive: Path, given: str) -> str:
    """Copy a theme's file into the archive, with its pictures and font, and return the choice that names it."""
    found = themes.located(given)
    return found if found in THEMES else keep(archive, themes.read_theme(found))


def keep(archive: Path, look: Look) -> str:
    """Copy a look, but for its faces, into the archive, and return the choice that names it."""

    def kept(content: bytes, suffix: str) -> str:
        name = content_name(content, suffix)
        path = archive / FOLDER / name
        if not path.is_file() or path.read_bytes() != content:
            write_atomically(path, content)
        return name

    description = {
        "colours": dict(look.colours),
        "fonts": [kept(Path(file).read_bytes(), ".font") if file else "" for file in look.typeface],
        "logo": kept(look.logo, ".png") if look.logo else "",
        "background": kept(look.background, ".png") if look.background else "",
        "art": {name: kept(photo, ".png") for name, photo in look.art.items()},
    }
    return kept(json.dumps(description, indent=1, sort_keys=True).encode(), ".json")


def content_name(content: bytes, suffix: str) -> str:
    return sha256(content).hexdigest()[:16] + suffix


def is_choice(text: str) -> bool:
    return text in THEMES or bool(KEPT_NAME.fullmatch(text) and text.endswith(".json"))


def read(archive: Path, choice: str) -> Look:
    """The look that a choice names. It is refused if one of its files is missing or damaged."""
    if choice in THEMES:
        return DEFAULT if choice == "default" else Look(THEMES[choice])

    def photo(name: str) -> Photo | None:
        return _content(archive, name) if name else None

    description = _description(archive, choice)
    fonts = [str(archive / FOLDER / name) if name and _content(archive, name) else "" for name in description["fonts"]]
    return Look(
        {name: tuple(description["colours"].get(name, rgb)) for name, rgb in THEMES["default"].items()},
        Typeface(*fonts),
        photo(description["logo"]),
        photo(description["background"]),
        {name: _content(archive, file) for name, file in description["art"].items()},
    )


def files_of(archive: Path, choice: str) -> list[str]:
    """The names of all the files in FOLDER that a choice needs."""
    if choice in THEMES:
        return []
    return [*checked_files(_content(archive, choice)), choice]


def checked_files(content: bytes) -> list[str]:
    """The files that a kept theme's description names. It raises a ValueError if dmhost would not have written it."""
    description = _schema().validate_json(content, strict=True)
    fonts, pictures = description["fonts"], [description["logo"], description["background"]]
    pictures += description["art"].values()
    is_drawable = all(level in range(0, 256, 4) for rgb in description["colours"].values() for level in rgb)
    is_named = all(name.endswith(".font") for name in fonts if name) and all(n.endswith(".png") for n in pictures if n)
    if not (is_drawable and is_named and all(description["art"].values())) or len(pictures) > themes.MOST_ART + 2:
        raise ValueError("a theme")
    return [name for name in (*fonts, *pictures) if name]


@cache
def _schema() -> TypeAdapter[_Description]:
    return TypeAdapter(_Description)


def choice_for(archive: Path, match: Path | None = None, season: str = NO_SEASON) -> str:
    """The match's own choice, or else the season's, or else the host's."""
    if match and (own := own_choice(match)):
        return own
    seasons = season_choices(archive)
    if chosen := seasons.get(season_key(season)) or seasons.get(NO_SEASON):
        return chosen
    # Release 0.2.0 kept only where the host's theme was.
    given = str(read_json(archive / SETTINGS).get("theme") or "default")
    chosen = keep_file(archive, given)
    if chosen not in THEMES:
        write_json(archive / SEASONS, seasons | {NO_SEASON: chosen})
    return chosen


def own_choice(match: Path) -> str:
    """Empty for a match that has its season's theme."""
    own = str(read_json(match / OWN_THEME).get("theme") or "")
    if own and not is_choice(own):
        # Release 0.2.0 kept only where the match's theme was.
        choose_for_match(match, own := keep_file(match.parent, own))
    return own


def season_choices(archive: Path) -> dict[str, str]:
    """The choices that have been made, by `season_key`."""
    return {key: str(choice) for key, choice in read_json(archive / SEASONS).items()}


def season_key(season: str) -> str:
    return name_key(one_line(season))


def choose_for_match(match: Path, choice: str) -> None:
    """With an empty choice, the match has its season's theme again."""
    if choice:
        write_json(match / OWN_THEME, {"theme": choice})
    else:
        (match / OWN_THEME).unlink(missing_ok=True)


def choose_for_season(archive: Archive, season: str, choice: str) -> None:
    """Give a season its theme. With NO_SEASON it is the host's, and the seasons that have begun keep the old one."""
    seasons = season_choices(archive.folder)
    if season_key(season) == NO_SEASON:
        before = "default"
        with suppress(Refusal):
            before = choice_for(archive.folder)
        seasons = dict.fromkeys(map(season_key, archive.seasons()), before) | seasons
    write_json(archive.folder / SEASONS, seasons | {season_key(season): choice})


def _description(archive: Path, choice: str) -> Any:
    return json.loads(_content(archive, choice))


def _content(archive: Path, name: str) -> bytes:
    path = archive / FOLDER / name
    with suppress(OSError):
        if KEPT_NAME.fullmatch(name) and content_name(content := path.read_bytes(), path.suffix) == name:
            return content
    raise Refusal("usage", f"The theme's file {path} is missing or damaged. Give the theme again: dmhost config theme")
