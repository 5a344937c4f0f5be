"""What every picture has, whatever its layout: the backdrop, band, banner, heading and footer."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image

from render.canvas import click_areas
from render.layout import panels, post_text
from render.text import letters
from render.text.lines import text
from render.theme import photos
from render.theme.look import INK, WARNING, Look
from rules.frame import Frame, with_names
from rules.seats import Pair, Seat, named

WIDTH = 1100
BODY = 668
FOOTER = 32
BAND = 60
MARGIN = 14
GAP = 10
INNER = WIDTH - 2 * MARGIN


class Page:
    """One frame in one look, with the players' names filled in."""

    def __init__(self, frame: Frame, look: Look) -> None:
        self.frame, self.look = frame, look
        self.names = Pair.of(self._short_name)
        self.scene, self.band = with_names(frame.scene, self.names), named(frame.band, self.names)
        words = named(frame.banner, Pair(*map(letters.with_direction_mark, frame.names)))
        self.banner = [panels.banner(look, words, frame.winner or frame.scene.won_by, INNER)] if words else []
        self.body = BODY - height_of(self.banner)
        """The height that is left below the banner, in a picture of the usual size."""
        self.unplaced_post = frame.post
        """What a layout leaves here goes across the foot of the picture, which grows by that much."""

    def backdrop(self, body: int) -> tuple[Image.Image, int]:
        """The picture with a body of that height still empty, and where the body begins."""
        post = post_text.panel(self.look, self.unplaced_post, INNER)
        below, footer = [post] if post else [], FOOTER if self.frame.footer else 0
        image, top = empty_picture(self.look, height_of([*self.banner, *below]) + body + footer, self.band)
        stack(image, below, MARGIN, image.height - footer - height_of(below))
        if post:
            self.unplaced_post = ()
        if footer:
            self._paint_footer(image)
        return image, stack(image, self.banner, MARGIN, top + GAP) - GAP

    def _paint_footer(self, image: Image.Image) -> None:
        """The time and the receipt are in large print, since the picture may be all that is posted."""
        look, frame, right = self.look, self.frame, WIDTH - MARGIN
        middle, soft = image.height - FOOTER / 2, look.soft_text_on("caption")
        image.paste(look["caption"], (0, image.height - FOOTER, WIDTH, image.height))
        for label, words in (("receipt", frame.receipt), ("time", named(frame.time_allowed, self.names))):
            if words:
                large, small = text(look, words, FOOTER - 2).fitted(INNER // 2.5), text(look, label)
                large.draw(image, right, middle + 1, look.text_on("caption"), 1)
                small.draw(image, right - large.width - 6, middle + 3, soft, 1)
                right -= large.width + small.width + 26
        text(look, frame.footer).fitted(right - MARGIN, 12).draw(image, MARGIN, middle + 3, soft)

    def heading(self, width: int) -> Image.Image:
        return panels.heading(self.look, self.scene.title, self.scene.label, self.scene.subtitle, width)

    def heading_height(self, width: int) -> int:
        return panels.heading_height(self.look, self.scene.title, self.scene.label, self.scene.subtitle, width)

    def player(self, seat: Seat) -> panels.PlayerCard:
        frame, scores = self.frame, self.scene.scores
        winner = frame.winner or frame.scene.won_by
        awaited = "AWAITED" if all(frame.awaited) else "TO MOVE"
        status = awaited if frame.awaited[seat] and not winner else ""
        if winner is seat:
            status = "WINNER"
        return panels.PlayerCard(seat, frame.names[seat], scores[seat] if scores else None, status)

    def mark_boards(self, image: Image.Image, size: tuple[int, int], box: tuple[int, int, int, int]) -> None:
        """Note the part that a page for phones enlarges: boards of that size, in the middle of a box."""
        left, top, width, height = box
        if size[0] <= width:
            corner = left + (width - size[0] - MARGIN) // 2, top + (height - size[1] - MARGIN) // 2
            image.info["board"] = *corner, size[0] + MARGIN, size[1] + MARGIN, WIDTH

    def _short_name(self, seat: Seat) -> str:
        """A name cut short for use in a sentence. If both names would then be the same, it is the seat instead."""
        short = Pair.of(lambda each: text(self.look, self.frame.names[each]).fitted(190).words)
        return letters.with_direction_mark(short[seat]) if short[seat] and short.dmo != short.ec else seat.name


def height_of(blocks: Sequence[Image.Image]) -> int:
    return sum(block.height + GAP for block in blocks)


def stack(image: Image.Image, blocks: Sequence[Image.Image], left: int, top: int) -> int:
    """Paste blocks one below another, and return where the next would go."""
    for block in blocks:
        click_areas.paste(image, block, left, top)
        top += block.height + GAP
    return top


def empty_picture(look: Look, height: int, band: str) -> tuple[Image.Image, int]:
    """An empty picture with that height below its band, and where that begins."""
    top = BAND if band else 0
    size = WIDTH, top + height
    image = photos.backdrop(look, size).copy() if look.background else Image.new("RGB", size, look["backdrop"])
    image.info["look"] = look
    if band:
        paint_band(look, image, band)
    return image, top


def paint_band(look: Look, image: Image.Image, band: str) -> None:
    image.paste(WARNING, (0, 0, image.width, BAND))
    text(look, band, 36, True).fitted(image.width - 2 * MARGIN).draw(image, image.width / 2, BAND / 2, INK, 0.5)
