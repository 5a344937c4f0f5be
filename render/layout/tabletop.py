"""The picture of a table, which may hold anything from six boards to none. Its layout is chosen to suit that."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from PIL import Image

from render.canvas import click_areas
from render.layout import panels, short_forms
from render.layout.board_rows import BoardRows
from render.layout.holdings import Spread, Thing
from render.layout.page import GAP, INNER, MARGIN, WIDTH, Page
from render.layout.panels import PADDING
from render.text.lines import text
from rules.scene import with_texts
from rules.seats import DMO, EC, SEATS, Seat, named

SIZES_BESIDE_BOARDS = {72: 1.0, 58: 0.95, 46: 0.88}
"""Each height that a card may have, with how well it reads in a chat preview."""
SIZES_ALONE = (150, 120, 96, 80, 68, 58, 46)
COLUMNS = (400, 300, 500)
WIDEST_COLUMN = 520
GOOD_UNIT = 58
"""Cells of this size read well, as those of a 10x10 board beside the usual column do."""
LEAST_FOR_BOARDS = 260
CAPTION_LINE = 26
MOST_CAPTION_LINES = 8


class _Block(NamedTuple):
    height: int
    draw: Callable[[int], Image.Image]
    """It is given the height that it may have, which is at least the one that it asked for."""
    stretch: int = 0
    """Its share of any spare height."""


class _Column(NamedTuple):
    blocks: Sequence[_Block]
    left: int
    top: int
    height: int


class _Arrangement(NamedTuple):
    columns: Sequence[_Column]
    height: int
    boards_box: tuple[int, int, int, int] = (0, 0, 0, 0)
    unit: int = 0


def paint(page: Page) -> Image.Image:
    return _TabletopPainter(page).paint()


class _TabletopPainter:
    def __init__(self, page: Page) -> None:
        scene, self.look, self.page = page.scene, page.look, page
        assert scene.tabletop
        rename = partial(named, names=page.names)
        self.shared = tuple(with_texts(each, rename) for each in scene.tabletop.shared)
        self.own = {
            seat: (*(with_texts(each, rename) for each in scene.panels[seat].holdings), *scene.panels[seat].lines)
            for seat in SEATS
        }
        self.short = {rename(words): mark for words, mark in scene.tabletop.short_forms}
        with_names = {words: rename(words) for words, _ in scene.tabletop.short_forms if rename(words) != words}
        self.boards = [short_forms.reworded(board, with_names) for board in scene.boards]
        self.key: tuple[Thing, ...] = (*scene.key, *scene.notes)
        self.rows = BoardRows(page.look, scene.boards)
        is_bare = not (scene.boards or self.shared or any(panel.holdings for panel in scene.panels))
        self.caption = scene.caption or (self._who_is_awaited() if is_bare else "")
        self.caption_width = text(page.look, self.caption).width

    def _who_is_awaited(self) -> str:
        awaited = self.page.frame.awaited
        return named(" ".join(f"{seat} is to {awaited[seat]}." for seat in SEATS if awaited[seat]), self.page.names)

    def paint(self) -> Image.Image:
        scene = self.page.scene
        arrangement, short = self._with_short_forms() if scene.boards else (self._without_boards(), {})
        image, top = self.page.backdrop(arrangement.height)
        for column in arrangement.columns:
            _paint_column(image, column, top)
        if scene.boards:
            left, down, width, height = arrangement.boards_box
            boards = [short_forms.reworded(board, short) for board in self.boards]
            self.rows.paint(image, boards, arrangement.unit, (left, top + down, width, height))
            if width < INNER:
                self.page.mark_boards(image, self.rows.size(arrangement.unit, width), (left, top + down, width, height))
        return image

    def _with_short_forms(self) -> tuple[_Arrangement, dict[str, str]]:
        """A longer key may leave smaller cells, which need more short forms, so this goes on until none is added."""
        scene = self.page.scene
        unit = self.rows.largest_unit(INNER, self.page.body - MARGIN)
        long = short_forms.too_long(self.look, self.boards, unit, self.short)
        while True:
            short = {words: mark for words, mark in self.short.items() if words in long}
            self.key = (*scene.key, *short_forms.key(short), *scene.notes)
            arrangement = self._with_boards()
            more = short_forms.too_long(self.look, self.boards, arrangement.unit, self.short) - long
            if not more:
                return arrangement, short
            long |= more

    def _with_boards(self) -> _Arrangement:
        """The usual arrangement if it is good enough, so that the board keeps its place. Otherwise the best one."""
        best, best_score = None, 0.0
        for size, card_score in SIZES_BESIDE_BOARDS.items():
            for arrangement in self._arrangements(size):
                # A taller picture is shrunk more in a preview, and all its print with it.
                shrink = self.page.body / arrangement.height
                unit_score = arrangement.unit / GOOD_UNIT
                if shrink == 1 and unit_score >= 1 and not best:
                    return arrangement
                score = shrink**3 * card_score * min(unit_score, unit_score**0.2)
                if score > best_score:
                    best, best_score = arrangement, score
        assert best
        return best

    def _arrangements(self, size: int) -> Iterator[_Arrangement]:
        for side in COLUMNS:
            for below in range(bool(self.key) + bool(self.shared) + bool(self.caption) + 1):
                yield (arrangement := self._beside(side, size, below))
                if arrangement.height == self.page.body:
                    break
        yield self._above(size)

    def _beside(self, side: int, size: int, below: int) -> _Arrangement:
        """The boards on the left, with that many of the lower blocks under them, and the rest in a column."""
        width = INNER - side - GAP
        under = self._lower(width, size)[:below]
        room = max(LEAST_FOR_BOARDS, self.page.body - MARGIN - _height(under))
        unit = self.rows.largest_unit(width, room)
        if not under:
            side = max(side, min(WIDEST_COLUMN, INNER - GAP - self.rows.size(unit, width)[0]))
        column = [
            self._heading(side),
            *(self._player(seat, side, size) for seat in SEATS),
            *self._lower(side, size)[below:],
        ]
        height = max(self.page.body, MARGIN + _height(column), MARGIN + room + _height(under))
        columns = [
            _Column(column, WIDTH - MARGIN - side, MARGIN, height - MARGIN),
            _Column(under, MARGIN, MARGIN + room, _height(under)),
        ]
        return _Arrangement(columns, height, (MARGIN // 2, MARGIN // 2, INNER - side, room), unit)

    def _above(self, size: int) -> _Arrangement:
        """The boards across the top, and the players side by side below them."""
        heading, rest = self._heading(INNER), [self._both_players(size), *self._lower(INNER, size)]
        room = max(LEAST_FOR_BOARDS, self.page.body - MARGIN - _height([heading, *rest]))
        top = MARGIN + heading.height
        columns = [
            _Column([heading], MARGIN, MARGIN, _height([heading])),
            _Column(rest, MARGIN, top + room + GAP, _height(rest)),
        ]
        height = top + room + GAP + _height(rest)
        return _Arrangement(columns, height, (MARGIN, top, INNER, room), self.rows.largest_unit(INNER, room))

    def _without_boards(self) -> _Arrangement:
        """A band for each player with what is shared between them, all as large as will fit."""
        for size in SIZES_ALONE:
            shared = self._shared(INNER, size, stretch=2)
            if any(panel.holdings for panel in self.page.scene.panels):
                middle = [self._band(DMO, size), *shared, self._band(EC, size)]
            else:
                middle = [self._both_players(size), *shared]
            blocks = [self._heading(INNER), *middle, *self._key(INNER), *self._caption(INNER)]
            if MARGIN + _height(blocks) <= self.page.body:
                break
        height = max(self.page.body, MARGIN + _height(blocks))
        return _Arrangement([_Column(blocks, MARGIN, MARGIN, height - MARGIN)], height)

    def _lower(self, width: int, size: int) -> list[_Block]:
        return [*self._key(width), *self._shared(width, size), *self._caption(width)]

    def _heading(self, width: int) -> _Block:
        return _Block(self.page.heading_height(width), lambda _: self.page.heading(width))

    def _player(self, seat: Seat, width: int, size: int) -> _Block:
        spread = Spread(self.look, self.own[seat], width - 2 * PADDING, size)
        height = panels.HEADER + 6 + (spread.height + 8 if spread.things else 0)
        return _Block(height, partial(panels.card_with, self.page.player(seat), spread, width))

    def _both_players(self, size: int) -> _Block:
        half = (INNER - GAP) // 2
        dmo, ec = (self._player(seat, half, size) for seat in SEATS)
        return _Block(
            max(dmo.height, ec.height), lambda height: panels.pair(self.look, dmo.draw(height), ec.draw(height), INNER)
        )

    def _band(self, seat: Seat, size: int) -> _Block:
        spread = Spread(self.look, self.own[seat], INNER - panels.BAND_HEADER - 2 * PADDING, size)
        height = max(panels.HEADER + 6, spread.height + 2 * PADDING - 6)
        return _Block(height, partial(panels.band_with, self.page.player(seat), spread, INNER), stretch=2)

    def _shared(self, width: int, size: int, stretch: int = 0) -> list[_Block]:
        spread = Spread(self.look, self.shared, width - 2 * PADDING, size, is_centred=width == INNER)
        return [_Block(spread.height + 16, partial(panels.mat, spread), stretch)] if self.shared else []

    def _key(self, width: int) -> list[_Block]:
        spread = Spread(self.look, self.key, width - 2 * PADDING, min(SIZES_ALONE))
        return [_Block(spread.height + 12, partial(panels.mat, spread))] if self.key else []

    def _caption(self, width: int) -> list[_Block]:
        scene = self.page.scene
        # A wrapped line is about nine tenths full.
        lines = min(MOST_CAPTION_LINES, ceil(self.caption_width / (0.9 * (width - 2 * PADDING))))
        draw = partial(panels.caption, self.look, self.caption, width, is_large=not scene.boards)
        return [_Block(lines * CAPTION_LINE + 22, draw, stretch=1)] if lines else []


def _height(blocks: Sequence[_Block]) -> int:
    return sum(block.height + GAP for block in blocks)


def _paint_column(image: Image.Image, column: _Column, top: int) -> None:
    spare, shares = column.height - _height(column.blocks), sum(block.stretch for block in column.blocks)
    top += column.top
    for block in column.blocks:
        drawn = block.draw(block.height + (spare * block.stretch // shares if shares else 0))
        click_areas.paste(image, drawn, column.left, top)
        top += drawn.height + GAP
