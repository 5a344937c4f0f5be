"""What is posted or looked at before a match: the rules with their pictures, and the pictures of a setup."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from host.posts import pictures
from host.posts.dialects import Dialect, Post
from host.posts.rule_texts import page_post, pages_for_players
from host.session.in_memory.example_boards import example_frame
from matches.files.text_files import write_atomically
from matches.replay.timeline import Timeline
from render.theme.look import Look
from rules import catalogue
from rules.rulebook import COMMON
from rules.scene import Sheet
from rules.seats import View


def rules_in_order(timeline: Timeline, look: Look | None) -> Iterator[tuple[str, Post | bytes]]:
    """Each page and, given a look, its example and its keys as PNGs, with a name for each."""
    pages = pages_for_players(timeline)
    common = pages.pop(COMMON)
    sheets = _sheets(timeline, View.PUBLIC) if look else []
    titles = {game_id: page.title for game_id, page in pages.items() if game_id != timeline.game_id}
    for game_id, page in pages.items():
        yield game_id, page_post(page)
        # Where the host makes the rules, the shipped example is of another game.
        if look and not catalogue.game_class(game_id).host_judges:
            yield f"{game_id}-example", pictures.png_of(example_frame(game_id, timeline), look)
        for sheet in sheets:
            if (
                look
                and next((key for key in titles if sheet.title.startswith(titles[key])), timeline.game_id) == game_id
            ):
                yield _name(sheet), pictures.png_of_sheet(sheet, look=look)
    yield COMMON, page_post(common)


def write_rules(timeline: Timeline, dialect: Dialect, folder: Path, look: Look) -> list[Path]:
    def files() -> Iterator[tuple[str, bytes]]:
        for name, part in rules_in_order(timeline, look):
            if isinstance(part, bytes):
                yield f"{name}.png", part
            else:
                yield from ((f"{name}.txt", f"{text}\n".encode()) for text in dialect.messages(part))

    return _numbered(files(), folder)


def write_preview(timeline: Timeline, folder: Path, look: Look, in_play: bool = False) -> list[Path]:
    """`in_play` adds a game under way, since an empty board shows little of a theme."""
    files = [("start.png", pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.HOST), look))]
    if in_play:
        files.append(("in-play.png", pictures.png_of(example_frame(timeline.game_id, timeline), look)))
    public = _sheets(timeline, View.PUBLIC)
    for sheet in _sheets(timeline, View.HOST):
        band = "" if sheet in public else pictures.band_for(View.HOST)
        files.append((f"{_name(sheet)}.png", pictures.png_of_sheet(sheet, band, look)))
    return _numbered(files, folder)


def _sheets(timeline: Timeline, view: View) -> Sequence[Sheet]:
    return timeline.before_place((1,)).game.observe(view).sheets


def _name(sheet: Sheet) -> str:
    return re.sub("[^a-z0-9]+", "-", sheet.title.lower()).strip("-")[:40] or "sheet"


def _numbered(files: Iterable[tuple[str, bytes]], folder: Path) -> list[Path]:
    paths = []
    for number, (name, data) in enumerate(files, 1):
        paths.append(folder / f"{number:02}-{name}")
        write_atomically(paths[-1], data)
    return paths
