"""Files to post or to look at before a match: the rules as posts, and pictures of a setup."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from host.posts import pictures
from host.posts.dialects import Dialect
from host.posts.rule_texts import page_post
from host.session.rehearsal import Rehearsal
from matches.examples import example
from matches.textfiles import write_whole
from matches.timeline import Timeline
from render import picture
from rules import catalogue
from rules.frame import Frame
from rules.rulebook import COMMON, Page
from rules.seats import View

File = tuple[str, bytes]


def example_frame(game_id: str, view: View = View.PUBLIC) -> Frame:
    """The shipped example, well under way; or, for a game without one, its first position."""
    shipped = example(game_id)
    if shipped:
        timeline = Rehearsal(game_id, shipped.setup, shipped.seed).play(*shipped.lines[: shipped.shown]).timeline
    else:
        timeline = Rehearsal(game_id).timeline
    return pictures.bare_frame(timeline, timeline.now.position, view)


def write_rules(timeline: Timeline, pages: Mapping[str, Page], dialect: Dialect, folder: Path) -> list[Path]:
    def files() -> Iterator[File]:
        for game_id, page in {**pages, COMMON: catalogue.page(COMMON)}.items():
            yield from ((f"{game_id}.txt", f"{text}\n".encode()) for text in dialect.messages(page_post(page)))
            # Where the host makes the rules, the shipped example is of another game.
            if game_id != COMMON and not catalogue.game_class(game_id).host_judges:
                yield f"{game_id}-example.png", pictures.png_of(replace(example_frame(game_id), band=pictures.EXAMPLE))
            if game_id == timeline.game_id:
                yield from _sheets(timeline, View.PUBLIC)

    return _numbered(files(), folder)


def write_preview(timeline: Timeline, folder: Path) -> list[Path]:
    start = pictures.bare_frame(timeline, timeline.now.position, View.HOST)
    return _numbered(iter([("start.png", pictures.png_of(start)), *_sheets(timeline, View.HOST)]), folder)


def _sheets(timeline: Timeline, view: View) -> Iterator[File]:
    *_, start = timeline.now.position.backwards()
    game = start.game
    public = game.sheets(View.PUBLIC)
    for sheet in game.sheets(view):
        name = re.sub("[^a-z0-9]+", "-", sheet.title.lower()).strip("-")[:40] or "sheet"
        yield f"{name}.png", picture.png(picture.paint_sheet(sheet, "" if sheet in public else pictures.band_for(view)))


def _numbered(files: Iterator[File], folder: Path) -> list[Path]:
    paths = []
    for number, (name, data) in enumerate(files, 1):
        paths.append(folder / f"{number:02}-{name}")
        write_whole(paths[-1], data)
    return paths
