"""A whole picture, laid out for a chat preview of 550x350, and saved as PNG or GIF."""

from __future__ import annotations

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from PIL import Image

from render import panels, spots, theme
from render.boards import Arrangement
from render.text import SMALLEST, Text, drawable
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
COMPACT_SIDE = 320
WIDEST_SIDE = 560
SHORTEST_CAPTION = 72
SHEET_ROW = 190


def paint(frame: Frame) -> Image.Image:
    painter = _Painter(frame)
    return painter.wide() if painter.suits_wide() else painter.side_by_side()


def paint_sheet(sheet: Sheet, band: str = "") -> Image.Image:
    title = panels.heading(sheet.title, "", "", INNER)
    below = [panels.table(sheet.table, INNER, 42)] if sheet.table else []
    below += _reference(sheet, INNER)
    sheet_rows = ceil(len(sheet.boards) / (sheet.across or 7))
    # A sheet has no footer, so its boards may have that height too.
    room = max(BODY + FOOTER - 2 * MARGIN - _height([title, *below]), sheet_rows * SHEET_ROW) if sheet.boards else 0
    image, top = _backdrop(max(BODY, 2 * MARGIN + _height([title, *below]) + room), band, "")
    top = _stack(image, [title], MARGIN, top + MARGIN)
    if sheet.boards:
        Arrangement.best(sheet.boards, INNER, room - GAP, sheet.across).paint(image, MARGIN, top, INNER, room - GAP)
    _stack(image, below, MARGIN, top + room)
    return image


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=theme.palette(), dither=Image.Dither.NONE)


def png(image: Image.Image, effort: int = 2) -> bytes:
    """More effort, up to 9, makes a smaller file more slowly."""
    file = BytesIO()
    indexed(image).save(file, "PNG", compress_level=effort)
    return file.getvalue()


class _Painter:
    def __init__(self, frame: Frame) -> None:
        names = Pair.of(lambda seat: _short_name(frame.names, seat))
        self.frame, self.scene, self.band = frame, with_names(frame.scene, names), named(frame.band, names)
        self.narrowest = COMPACT_SIDE if any(board.compact for board in self.scene.boards) else NARROWEST_SIDE

    def suits_wide(self) -> bool:
        if not self.scene.boards:
            return False
        above = Arrangement.best(self.scene.boards, INNER, 390).unit
        return above > 1.12 * Arrangement.best(self.scene.boards, INNER - self.narrowest - GAP, BODY - MARGIN).unit

    def side_by_side(self) -> Image.Image:
        """The board on the left, and everything else in a column."""
        scene, tall = self.scene, BODY - MARGIN
        boards = Arrangement.best(scene.boards, INNER - self.narrowest - GAP, tall) if scene.boards else None
        side = min(WIDEST_SIDE, INNER - GAP - boards.size[0]) if boards else NARROWEST_SIDE if scene.table else INNER
        side = max(side, self.narrowest)
        upper, lower = [self._heading(side), *(self._card(seat, side) for seat in SEATS)], _reference(scene, side)
        upper += self._caption(side, BODY - 2 * MARGIN - _height(upper + lower))
        body = max(BODY, _height(upper + lower) + MARGIN)
        image, top = _backdrop(body, self.band, self.frame.footer)
        _stack(image, upper, WIDTH - MARGIN - side, top + MARGIN)
        _stack(image, lower, WIDTH - MARGIN - side, top + body - _height(lower))
        if boards:
            boards.paint(image, MARGIN // 2, top + MARGIN // 2, INNER - side, body - MARGIN)
            # A page for phones enlarges this part: its left, top, width and height, and the whole picture's width.
            width, height = boards.size[0] + MARGIN, boards.size[1] + MARGIN
            if width <= INNER - side + MARGIN:
                image.info["board"] = (
                    (INNER - side + MARGIN - width) // 2,
                    top + (body - height) // 2,
                    width,
                    height,
                    WIDTH,
                )
        elif scene.table:
            table = panels.table(scene.table, INNER - side - 2 * GAP, min(68, (tall - 2 * MARGIN) // len(scene.table)))
            image.paste(table, (MARGIN, top + (body - table.height) // 2))
        return image

    def wide(self) -> Image.Image:
        """The board across the top, and the players below it."""
        half = (INNER - GAP) // 2
        heading, cards = self._heading(INNER), [self._card(seat, half) for seat in SEATS]
        lower = self._caption(INNER, SHORTEST_CAPTION) + _reference(self.scene, INNER)
        tallest = max(cards, key=lambda card: card.height)
        room = max(370, BODY - MARGIN - _height([heading, tallest, *lower]))
        body = MARGIN + room + _height([heading, tallest, *lower])
        image, top = _backdrop(body, self.band, self.frame.footer)
        top = _stack(image, [heading], MARGIN, top + MARGIN) - GAP
        Arrangement.best(self.scene.boards, INNER, room).paint(image, MARGIN, top, INNER, room)
        top += room + GAP
        spots.paste(image, cards[0], MARGIN, top)
        spots.paste(image, cards[1], WIDTH - MARGIN - half, top)
        _stack(image, lower, MARGIN, top + tallest.height + GAP)
        return image

    def _heading(self, width: int) -> Image.Image:
        return panels.heading(self.scene.title, self.scene.label, self.scene.subtitle, width)

    def _card(self, seat: Seat, width: int) -> Image.Image:
        frame, scores = self.frame, self.scene.scores
        awaited = "AWAITED" if all(frame.awaited) else "TO MOVE"
        status = "WINNER" if frame.winner is seat else awaited if frame.awaited[seat] else ""
        name = drawable(frame.names[seat]) or seat.name
        return panels.card(seat, name, scores[seat] if scores else None, status, self.scene.panels[seat], width)

    def _caption(self, width: int, room: int) -> list[Image.Image]:
        return [panels.caption(self.scene.caption, width, room)] if self.scene.caption else []


def _short_name(names: Pair[str], seat: Seat) -> str:
    """A name for use in a sentence, or the seat where what the font can draw of it would not tell who is meant."""
    short = Pair.of(lambda each: Text(names[each], SMALLEST).fitted(190).words)
    return short[seat] if short[seat] and short.dmo != short.ec else seat.name


def _reference(source: Scene | Sheet, width: int) -> list[Image.Image]:
    key = [panels.key(source.key, width)] if source.key else []
    return key + ([panels.notes(source.notes, width)] if source.notes else [])


def _height(blocks: Sequence[Image.Image]) -> int:
    return sum(block.height + GAP for block in blocks)


def _stack(image: Image.Image, blocks: Sequence[Image.Image], left: int, top: int) -> int:
    for block in blocks:
        spots.paste(image, block, left, top)
        top += block.height + GAP
    return top


def _backdrop(body: int, band: str, footer: str) -> tuple[Image.Image, int]:
    """An empty picture with its band and footer, and where its body begins."""
    top = BAND if band else 0
    image = Image.new("RGB", (WIDTH, top + body + (FOOTER if footer else 0)), theme.BACKDROP)
    if band:
        image.paste(theme.GOLD, (0, 0, WIDTH, BAND))
        Text(band, 36, True).fitted(INNER).draw(image, WIDTH / 2, BAND / 2, theme.INK, 0.5)
    if footer:
        image.paste(theme.RAISED, (0, top + body, WIDTH, image.height))
        Text(footer, SMALLEST).fitted(INNER, 12).draw(image, MARGIN, top + body + FOOTER / 2, theme.PALE)
    return image, top
