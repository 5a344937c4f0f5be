"""A whole picture, laid out for a chat preview of 550x350."""

from __future__ import annotations

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from pathlib import Path

from PIL import Image

from render.canvas import click_areas
from render.layout import panels
from render.layout.boards import BoardLayout
from render.text import letters
from render.text.lines import text
from render.theme import photos
from render.theme.look import DEFAULT, INK, WARNING, WHITE, Look
from rules.frame import Frame, with_names
from rules.scene import Scene, Sheet
from rules.seats import SEATS, Pair, Seat, named

WIDTH = 1100
BODY = 668
FOOTER = 32
BAND = 60
MARGIN = 14
GAP = 10
INNER = WIDTH - 2 * MARGIN
NARROWEST_SIDE = 400
COMPACT_SIDE = 250
WIDEST_SIDE = 560
SHORTEST_CAPTION = 72
SHEET_ROW = 190
LONGEST_OWN_SIDE = 1600


def paint(frame: Frame, look: Look = DEFAULT) -> Image.Image:
    painter = _Painter(frame, look)
    return painter.wide() if painter.suits_wide() else painter.side_by_side()


def paint_sheet(sheet: Sheet, band: str = "", look: Look = DEFAULT) -> Image.Image:
    title = panels.heading(look, sheet.title, "", "", INNER)
    below = [panels.table(look, sheet.table, INNER, 42)] if sheet.table else []
    below += _key_and_notes(look, sheet, INNER)
    sheet_rows = ceil(len(sheet.boards) / (sheet.across or 7))
    # A sheet has no footer, so its boards may have that height too.
    room = max(BODY + FOOTER - 2 * MARGIN - _height([title, *below]), sheet_rows * SHEET_ROW) if sheet.boards else 0
    image, top = _backdrop(look, max(BODY, 2 * MARGIN + _height([title, *below]) + room), band, "")
    top = _stack(image, [title], MARGIN, top + MARGIN)
    if sheet.boards:
        boards = BoardLayout.best(sheet.boards, INNER, room - GAP, sheet.across)
        boards.paint(look, image, MARGIN, top, INNER, room - GAP)
    _stack(image, below, MARGIN, top + room)
    return image


def own_picture(path: Path, band: str) -> bytes:
    """A host's picture as a PNG, in its own colours."""
    photo = photos.opened(photos.small_copy(path, LONGEST_OWN_SIDE))
    top = BAND if band else 0
    width = max(photo.width, WIDTH // 2) if band else photo.width
    image = Image.new("RGB", (width, top + photo.height), photos.background_for(photo, WHITE))
    image.paste(photo, ((width - photo.width) // 2, top), photo)
    if band:
        _paint_band(DEFAULT, image, band)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


class _Painter:
    def __init__(self, frame: Frame, look: Look) -> None:
        self.frame, self.look = frame, look
        names = Pair.of(self._short_name)
        self.scene, self.band = with_names(frame.scene, names), named(frame.band, names)
        self.is_compact = any(board.compact for board in self.scene.boards)
        self.narrowest = COMPACT_SIDE if self.is_compact else NARROWEST_SIDE
        words = named(frame.banner, Pair(*map(letters.with_direction_mark, frame.names)))
        self.banner = [panels.banner(look, words, frame.winner or frame.scene.won_by, INNER)] if words else []
        self.body = BODY - _height(self.banner)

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
        board_height = self.body - MARGIN - _height(under)
        boards = self._boards(board_width, board_height) if scene.boards else None

        side = self._column_width(boards)
        upper = [self._heading(side), *(self._card(seat, side) for seat in SEATS)]
        lower = _key_and_notes(look, scene, side)
        for_caption = 0 if under else SHORTEST_CAPTION
        if boards and lower and _height(upper + lower) + for_caption + 2 * MARGIN > self.body:
            under += _key_and_notes(look, scene, INNER - side - GAP)
            lower = []
            boards = self._boards(INNER - side - GAP, max(400, self.body - MARGIN - _height(under)))
        if not self.is_compact:
            upper += self._caption(side, self.body - 2 * MARGIN - _height(upper + lower))

        left_height = boards.size[1] + MARGIN + _height(under) if boards else 0
        body = max(self.body, _height(upper + lower) + MARGIN, left_height)
        image, top = self._backdrop(body)
        _stack(image, upper, WIDTH - MARGIN - side, top + MARGIN)
        _stack(image, lower, WIDTH - MARGIN - side, top + body - _height(lower))
        body -= _height(under)
        _stack(image, under, MARGIN, top + body)
        if boards:
            # The board keeps its place from turn to turn, however long the column beside it grows.
            height = max(boards.size[1] + MARGIN, self.body - _height(under))
            self._paint_boards_at_left(image, boards, top, INNER - side, height)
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

    def _paint_boards_at_left(self, image: Image.Image, boards: BoardLayout, top: int, width: int, height: int) -> None:
        boards.paint(self.look, image, MARGIN // 2, top + MARGIN // 2, width, height - MARGIN)
        # A page for phones enlarges this part: its left, top, width and height, and the whole picture's width.
        part_width, part_height = boards.size[0] + MARGIN, boards.size[1] + MARGIN
        spare = width + MARGIN - part_width
        if spare >= 0:
            image.info["board"] = spare // 2, top + (height - part_height) // 2, part_width, part_height, WIDTH

    def wide(self) -> Image.Image:
        """The board across the top, and the players below it."""
        half = (INNER - GAP) // 2
        heading, cards = self._heading(INNER), [self._card(seat, half) for seat in SEATS]
        lower = self._caption(INNER, SHORTEST_CAPTION) + _key_and_notes(self.look, self.scene, INNER)
        tallest = max(cards, key=lambda card: card.height)
        room = max(370 - _height(self.banner), self.body - MARGIN - _height([heading, tallest, *lower]))
        image, top = self._backdrop(MARGIN + room + _height([heading, tallest, *lower]))
        top = _stack(image, [heading], MARGIN, top + MARGIN) - GAP
        self._boards(INNER, room).paint(self.look, image, MARGIN, top, INNER, room)
        top += room + GAP
        click_areas.paste(image, cards[0], MARGIN, top)
        click_areas.paste(image, cards[1], WIDTH - MARGIN - half, top)
        _stack(image, lower, MARGIN, top + tallest.height + GAP)
        return image

    def _backdrop(self, body: int) -> tuple[Image.Image, int]:
        image, top = _backdrop(self.look, body + _height(self.banner), self.band, self.frame.footer)
        return image, _stack(image, self.banner, MARGIN, top + GAP) - GAP

    def _heading(self, width: int) -> Image.Image:
        return panels.heading(self.look, self.scene.title, self.scene.label, self.scene.subtitle, width)

    def _card(self, seat: Seat, width: int) -> Image.Image:
        frame, scores = self.frame, self.scene.scores
        winner = frame.winner or frame.scene.won_by
        awaited = "AWAITED" if all(frame.awaited) else "TO MOVE"
        status = awaited if frame.awaited[seat] and not winner else ""
        if winner is seat:
            status = "WINNER"
        player = panels.PlayerCard(seat, frame.names[seat], scores[seat] if scores else None, status)
        return panels.card(self.look, player, self.scene.panels[seat], width)

    def _caption(self, width: int, room: int) -> list[Image.Image]:
        return [panels.caption(self.look, self.scene.caption, width, room)] if self.scene.caption else []

    def _short_name(self, seat: Seat) -> str:
        """A name cut short for use in a sentence. If both names would then be the same, it is the seat instead."""
        short = Pair.of(lambda each: text(self.look, self.frame.names[each]).fitted(190).words)
        return letters.with_direction_mark(short[seat]) if short[seat] and short.dmo != short.ec else seat.name


def _key_and_notes(look: Look, source: Scene | Sheet, width: int) -> list[Image.Image]:
    key = [panels.key(look, source.key, width)] if source.key else []
    return key + ([panels.notes(look, source.notes, width)] if source.notes else [])


def _height(blocks: Sequence[Image.Image]) -> int:
    return sum(block.height + GAP for block in blocks)


def _stack(image: Image.Image, blocks: Sequence[Image.Image], left: int, top: int) -> int:
    """Paste blocks one below another, and return where the next would go."""
    for block in blocks:
        click_areas.paste(image, block, left, top)
        top += block.height + GAP
    return top


def _backdrop(look: Look, body: int, band: str, footer: str) -> tuple[Image.Image, int]:
    """An empty picture with its band and footer, and where its body begins."""
    top = BAND if band else 0
    size = WIDTH, top + body + (FOOTER if footer else 0)
    image = photos.backdrop(look, size).copy() if look.background else Image.new("RGB", size, look["backdrop"])
    image.info["look"] = look
    if band:
        _paint_band(look, image, band)
    if footer:
        image.paste(look["caption"], (0, top + body, WIDTH, image.height))
        line = text(look, footer).fitted(INNER, 12)
        line.draw(image, MARGIN, top + body + FOOTER / 2, look.soft_text_on("caption"))
    return image, top


def _paint_band(look: Look, image: Image.Image, band: str) -> None:
    image.paste(WARNING, (0, 0, image.width, BAND))
    text(look, band, 36, True).fitted(image.width - 2 * MARGIN).draw(image, image.width / 2, BAND / 2, INK, 0.5)
