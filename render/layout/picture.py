"""A whole picture, laid out for a chat preview of 550x350."""

from __future__ import annotations

from dataclasses import replace
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image

from render.canvas import click_areas
from render.layout import panels, post_text, tabletop
from render.layout.boards import BoardLayout
from render.layout.page import (
    BAND,
    BODY,
    FOOTER,
    GAP,
    INNER,
    MARGIN,
    WIDTH,
    Page,
    empty_picture,
    height_of,
    paint_band,
    stack,
)
from render.theme import photos
from render.theme.look import DEFAULT, WHITE, Look
from rules.frame import Frame
from rules.scene import Scene, Sheet
from rules.seats import SEATS, Seat

NARROWEST_SIDE = 400
COMPACT_SIDE = 250
WIDEST_SIDE = 560
SHORTEST_CAPTION = 72
SHEET_ROW = 190
LONGEST_OWN_SIDE = 1600


def paint(frame: Frame, look: Look = DEFAULT) -> Image.Image:
    """If the picture carries the frame's whole post, its `info` has that as "post"."""
    if frame.post and post_text.can_draw(look, frame.post):
        painter = _Painter(replace(frame, scene=replace(frame.scene, caption="")), look)
        image = painter.paint()
        if not painter.unplaced_post and image.height <= post_text.TALLEST_PICTURE:
            image.info["post"] = "\n".join(frame.post)
            return image
    return _Painter(replace(frame, post=()), look).paint()


def paint_sheet(sheet: Sheet, band: str = "", look: Look = DEFAULT) -> Image.Image:
    title = panels.heading(look, sheet.title, "", "", INNER)
    below = [panels.table(look, sheet.table, INNER, 42)] if sheet.table else []
    below += _key_and_notes(look, sheet, INNER)
    sheet_rows = ceil(len(sheet.boards) / (sheet.across or 7))
    # A sheet has no footer, so its boards may have that height too.
    room = max(BODY + FOOTER - 2 * MARGIN - height_of([title, *below]), sheet_rows * SHEET_ROW) if sheet.boards else 0
    image, top = empty_picture(look, max(BODY, 2 * MARGIN + height_of([title, *below]) + room), band)
    top = stack(image, [title], MARGIN, top + MARGIN)
    if sheet.boards:
        boards = BoardLayout.best(sheet.boards, INNER, room - GAP, sheet.across)
        boards.paint(look, image, MARGIN, top, INNER, room - GAP)
    stack(image, below, MARGIN, top + room)
    return image


def own_picture(path: Path, band: str) -> bytes:
    """A host's picture as a PNG, in its own colours."""
    photo = photos.opened(photos.small_copy(path, LONGEST_OWN_SIDE))
    top = BAND if band else 0
    width = max(photo.width, WIDTH // 2) if band else photo.width
    image = Image.new("RGB", (width, top + photo.height), photos.background_for(photo, WHITE))
    image.paste(photo, ((width - photo.width) // 2, top), photo)
    if band:
        paint_band(DEFAULT, image, band)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


class _Painter(Page):
    def __init__(self, frame: Frame, look: Look) -> None:
        super().__init__(frame, look)
        self.is_compact = any(board.compact for board in self.scene.boards)
        self.narrowest = COMPACT_SIDE if self.is_compact else NARROWEST_SIDE

    def paint(self) -> Image.Image:
        if self.scene.tabletop:
            return tabletop.paint(self)
        return self.wide() if self.suits_wide() else self.side_by_side()

    def suits_wide(self) -> bool:
        """Whether the board's cells would be clearly larger across the top than beside the column."""
        if not self.scene.boards:
            return False
        across_top = self._boards(INNER, 390)
        beside_column = self._boards(INNER - self.narrowest - GAP, BODY - MARGIN)
        return across_top.unit > 1.12 * beside_column.unit

    def _boards(self, width: int, height: int) -> BoardLayout:
        return BoardLayout.best(self.scene.boards, width, height, self.scene.across)

    def side_by_side(self) -> Image.Image:
        """The board on the left, and the rest in a column. What the column has no room for goes below the board."""
        scene, look = self.scene, self.look
        board_width = INNER - self.narrowest - GAP
        under = self._caption(board_width, SHORTEST_CAPTION + 30) if self.is_compact else []
        board_height = self.body - MARGIN - height_of(under)
        boards = self._boards(board_width, board_height) if scene.boards else None

        side = self._column_width(boards)
        upper = [self.heading(side), *(self._card(seat, side) for seat in SEATS)]
        lower = _key_and_notes(look, scene, side)
        for_caption = 0 if under else SHORTEST_CAPTION
        if boards and lower and height_of(upper + lower) + for_caption + 2 * MARGIN > self.body:
            under += _key_and_notes(look, scene, INNER - side - GAP)
            lower = []
            boards = self._boards(INNER - side - GAP, max(400, self.body - MARGIN - height_of(under)))
        if not self.is_compact:
            upper += self._caption(side, room := self.body - 2 * MARGIN - height_of(upper + lower))
            if post := post_text.panel(look, self.unplaced_post, side, room):
                upper, self.unplaced_post = [*upper, post], ()

        left_height = boards.size[1] + MARGIN + height_of(under) if boards else 0
        body = max(self.body, height_of(upper + lower) + MARGIN, left_height)
        image, top = self.backdrop(body)
        stack(image, upper, WIDTH - MARGIN - side, top + MARGIN)
        stack(image, lower, WIDTH - MARGIN - side, top + body - height_of(lower))
        body -= height_of(under)
        stack(image, under, MARGIN, top + body)
        if boards:
            # The board keeps its place from turn to turn, however long the column beside it grows.
            height = max(boards.size[1] + MARGIN, self.body - height_of(under))
            box = MARGIN // 2, top + MARGIN // 2, INNER - side, height - MARGIN
            boards.paint(look, image, *box)
            self.mark_boards(image, boards.size, box)
        elif scene.table:
            pitch = min(68, (board_height - 2 * MARGIN) // len(scene.table))
            table = panels.table(look, scene.table, INNER - side - 2 * GAP, pitch)
            click_areas.paste(image, table, MARGIN, top + (body - table.height) // 2)
        return image

    def _column_width(self, boards: BoardLayout | None) -> int:
        if self.is_compact:
            return COMPACT_SIDE
        if boards:
            return max(NARROWEST_SIDE, min(WIDEST_SIDE, INNER - GAP - boards.size[0]))
        return NARROWEST_SIDE if self.scene.table else INNER

    def wide(self) -> Image.Image:
        """The board across the top, and the players below it."""
        half = (INNER - GAP) // 2
        heading, cards = self.heading(INNER), [self._card(seat, half) for seat in SEATS]
        lower = self._caption(INNER, SHORTEST_CAPTION) + _key_and_notes(self.look, self.scene, INNER)
        tallest = max(cards, key=lambda card: card.height)
        room = max(370 - height_of(self.banner), self.body - MARGIN - height_of([heading, tallest, *lower]))
        image, top = self.backdrop(MARGIN + room + height_of([heading, tallest, *lower]))
        top = stack(image, [heading], MARGIN, top + MARGIN) - GAP
        self._boards(INNER, room).paint(self.look, image, MARGIN, top, INNER, room)
        top += room + GAP
        click_areas.paste(image, cards[0], MARGIN, top)
        click_areas.paste(image, cards[1], WIDTH - MARGIN - half, top)
        stack(image, lower, MARGIN, top + tallest.height + GAP)
        return image

    def _card(self, seat: Seat, width: int) -> Image.Image:
        return panels.card(self.look, self.player(seat), self.scene.panels[seat], width)

    def _caption(self, width: int, room: int) -> list[Image.Image]:
        return [panels.caption(self.look, self.scene.caption, width, room)] if self.scene.caption else []


def _key_and_notes(look: Look, source: Scene | Sheet, width: int) -> list[Image.Image]:
    key = [panels.key(look, source.key, width)] if source.key else []
    return key + ([panels.notes(look, source.notes, width)] if source.notes else [])
