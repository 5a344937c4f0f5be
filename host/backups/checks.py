"""Checking what a backup says, beyond its types. Anyone can write one, so none of it is taken on trust.

Each function raises a ValueError that names the fault.
"""

from __future__ import annotations

import struct
from collections.abc import Collection, Iterable, Iterator, Sequence
from io import BytesIO
from pathlib import PurePosixPath

from host.backups import contents, own_games
from host.backups.contents import MatchState, Progress, WholeArchive
from host.posts.dialects import DIALECTS
from host.setups import kept_themes
from host.setups.looks import PICTURES
from matches.record.entry_types import Entry
from matches.record.names import LONGEST_DETAIL, one_line
from matches.season.people import LONGEST_ALIAS, Person
from matches.views.notices import is_post
from matches.views.outbox_item import NO_ENTRY
from render.theme.look import THEMES
from rules.seats import View

LATEST_MOMENT = 10**10
"""In seconds since 1970. No moment or length of time is larger."""
LONGEST_PHOTO_SIDE = 1024
MOST_BOARD_PIXELS = 50_000_000
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def check_state(state: MatchState, entries: Sequence[Entry]) -> None:
    _check_progress(state.progress, entries)
    for name in state.pictures:
        _require(contents.POSTED_PICTURE.fullmatch(name) or contents.OWN_PICTURE.fullmatch(name), "a picture's name")
    # Only a whole archive brings scripts and saved setups.
    is_needed = (name.endswith(".py") or contents.is_named_after_contents(name) for name in state.shared_files)
    _require(all(is_needed), "a file's name")
    _check_shared(state.shared_files, state.people, [state.theme, state.seasons_theme], state.chat)
    _require(View.HOST not in state.channels, "a channel")
    _require(len(set(state.channels.values())) == len(state.channels), "a channel")


def check_archive(whole: WholeArchive) -> None:
    _check_shared(whole.shared_files, whole.people, whole.themes.values(), whole.chat)
    _require(len(whole.themes) <= 200 and all(len(key) <= 3 * LONGEST_DETAIL for key in whole.themes), "a season")


def check_shared_file(name: str, content: bytes, listed: Collection[str]) -> None:
    """A face or a theme's file is read at every turn, so it must never fail then. Any other is checked when used."""
    if not contents.is_named_after_contents(name):
        return
    _require(contents.fits_its_name(name, content), name)
    suffix = PurePosixPath(name).suffix
    if suffix == ".json":
        needed = kept_themes.checked_files(content)
        _require(all(f"{kept_themes.FOLDER}/{each}" in listed for each in needed), name)
    else:
        _require(_is_photo(content) if suffix == ".png" else _is_font(content), name)


def is_board(content: bytes) -> bool:
    """Whether it begins as a PNG of a size that can be copied and posted."""
    width, height = _png_size(content)
    return 0 < width * height <= MOST_BOARD_PIXELS


def _check_progress(progress: Progress, entries: Sequence[Entry]) -> None:
    numbers = range(progress.entry + 1)
    for item in (each.item for each in progress.outbox):
        is_text = item.kind == "text"
        _require(item.entry in numbers or item.entry == NO_ENTRY, "a post's entry")
        _require(item.audience is not View.HOST and 0 <= item.id < 2**63, "a post")
        # The outbox sends this file to a channel, so it must be none but a picture of this match.
        _require(is_text or contents.POSTED_PICTURE.fullmatch(item.content), "a post's picture")
        _require(all(line in numbers and is_post(entries[line]) for line, _ in item.tells or ()), "a correction")
    for message in (each.message for each in progress.inbox):
        is_in_range = all(0 <= number < 2**63 for number in (message.id, message.channel))
        _require(is_in_range and 0 <= message.sent < LATEST_MOMENT, "a message")
    _require(all(n in numbers for n, _ in (*progress.unrecorded_skips, *progress.unrecorded_refusals)), "a skip")
    _require(all(key.isascii() and key.isdigit() for key in (*progress.read_up_to, *progress.posted_up_to)), "an id")
    if progress.clock:
        _require(all(0 < number <= progress.entry for number, _ in progress.clock.earlier), "the clock")
        _require(all(abs(number) < LATEST_MOMENT for number in _numbers_in(progress.clock.model_dump())), "the clock")


def _check_shared(files: Sequence[str], people: Iterable[Person], themes: Iterable[str], chat: str) -> None:
    for name in files:
        is_known = any(kind.fullmatch(name) for kind in (contents.FACE, contents.THEME_FILE, contents.SAVED_SETUP))
        _require(is_known or own_games.is_game_file(name), "a file's name")
    for choice in themes:
        is_carried = kept_themes.is_choice(choice) and f"{kept_themes.FOLDER}/{choice}" in files
        _require(choice in THEMES or is_carried, "a theme")
    for person in people:
        names = (person.name, *person.aliases)
        _require(
            len(names) <= 100 and all(0 < len(n) <= 4 * LONGEST_ALIAS and n == one_line(n) for n in names), "a name"
        )
        _require(not person.avatar or f"{PICTURES}/{person.avatar}" in files, "a face")
        is_user_id = person.discord.isascii() and person.discord.isdigit() and len(person.discord) <= 20
        _require(not person.discord or is_user_id, "a Discord id")
    _require(chat in DIALECTS, "its chat platform")


def _numbers_in(value: object) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(each)


def _png_size(content: bytes) -> tuple[int, int]:
    is_png = content.startswith(_PNG) and len(content) > len(_PNG) + 8
    return struct.unpack_from(">II", content, len(_PNG)) if is_png else (0, 0)


def _is_photo(content: bytes) -> bool:
    from render.theme import photos

    try:
        return 0 < max(_png_size(content)) <= LONGEST_PHOTO_SIDE and bool(photos.opened(content))
    except (OSError, ValueError, SyntaxError):
        return False


def _is_font(content: bytes) -> bool:
    from PIL import ImageFont

    try:
        return bool(ImageFont.FreeTypeFont(BytesIO(content), 20))
    except OSError:
        return False


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)
