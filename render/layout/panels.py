"""The blocks around a board: the heading, the players' cards, the caption, keys and tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.canvas import click_areas
from render.canvas.blocks import CORNER, blank_block, overlay, rounded_block
from render.draw import sprites
from render.layout import items
from render.layout.holdings import Spread
from render.text.lines import SMALLEST, Text, text
from render.theme import photos
from render.theme.look import RGB, Look, blend, ink_on, legible
from rules.cells import Cell
from rules.scene import Item, Panel, Token
from rules.seats import Seat

PADDING = 14
LINE = 26
LOGO = 130, 66
FACE = 68
BANNER = 62
HEADER = 78
"""The height of a player's name, score and status."""
BAND_HEADER = 330
"""Their width, where they stand beside what the player holds."""


class PlayerCard(NamedTuple):
    seat: Seat
    name: str
    score: float | None
    status: str
    """Such as "TO MOVE". It is written on a tag, and a card that has one gets a frame."""


class _HeadingLines(NamedTuple):
    name: Text
    turn: Text
    is_one_line: bool
    aside: Text | None
    """The subtitle, where it fits beside the turn's label."""
    below: list[Text]

    @property
    def top(self) -> int:
        return 40 if self.is_one_line else 70


def _heading_lines(look: Look, title: str, label: str, subtitle: str, width: int, left: int) -> _HeadingLines:
    room = width - left
    name = text(look, title, 32, True).fitted(room)
    turn = text(look, label, 24, True).fitted(room, 15)
    one_line = name.width + turn.width + 24 <= room and not left
    lines = text(look, subtitle, 22).wrapped(width, 2)
    beside_label = not one_line and len(lines) == 1 and turn.width + lines[0].width + 24 <= room
    return _HeadingLines(name, turn, one_line, lines.pop() if beside_label else None, lines)


@lru_cache(maxsize=16)
def heading_height(look: Look, title: str, label: str, subtitle: str, width: int) -> int:
    if look.logo:
        return heading(look, title, label, subtitle, width).height
    lines = _heading_lines(look, title, label, subtitle, width, 0)
    return lines.top + LINE * len(lines.below)


@lru_cache(maxsize=2)
def heading(look: Look, title: str, label: str, subtitle: str, width: int) -> Image.Image:
    """The logo, the game's title, the turn's label and the subtitle: on one line if there is room."""
    logo = photos.shrunk_to_fit(look.logo, (min(LOGO[0], width // 4), LOGO[1])) if look.logo else None
    logo = logo and photos.made_visible_on(logo, look["backdrop"])
    if logo and text(look, title, bold=True).width > width - logo.width - 10:
        words = heading(replace(look, logo=None), title, label, subtitle, width)
        image = blank_block(look, width, logo.height + words.height)
        overlay(image, logo, 0, 0)
        overlay(image, words, 0, logo.height)
        return image
    left = logo.width + 10 if logo else 0
    laid_out = _heading_lines(look, title, label, subtitle, width, left)
    (name, turn, one_line, aside, lines), top = laid_out, laid_out.top
    ink, accent = look.text_on("backdrop"), legible(look["accent"], look["backdrop"])
    image = blank_block(look, width, top + LINE * len(lines))
    if logo:
        overlay(image, logo, 0, (top - logo.height) // 2)
    name.draw(image, left, 19, ink)
    if one_line:
        turn.draw(image, width, 21, accent, align=1)
    else:
        turn.draw(image, left, 54, accent)
    if aside:
        aside.draw(image, width, 54, ink, 1)
    _write(image, lines, 0, top, look.soft_text_on("backdrop"))
    return image


def banner(look: Look, words: str, winner: Seat | None, width: int) -> Image.Image:
    rgb = look[winner or "caption"]
    image = rounded_block(look, width, BANNER, look["accent"])
    image.paste(rounded_block(look, width - 8, BANNER - 8, rgb, look["accent"], CORNER - 4), (4, 4))
    line = text(look, f"★ {words} ★" if winner else words, 38, True).fitted(width - 2 * PADDING)
    line.draw(image, width / 2, BANNER / 2, ink_on(rgb), 0.5)
    return image


@lru_cache(maxsize=6)
def card(look: Look, player: PlayerCard, panel: Panel, width: int) -> Image.Image:
    """A player's name, score and status, above what they hold."""
    room = width - 2 * PADDING
    header = _Header(look, player, panel, width)
    lines = [header.role] if panel.role and not header.has_room_for_role else []
    lines += [line for words in panel.lines for line in text(look, words).wrapped(room)]
    hand = items.rows(look, panel.items, room, "card", beside=False) if panel.items else None
    top = HEADER + (hand.height if hand else 0)
    image = _card_ground(look, player, width, top + LINE * len(lines) + 6)
    header.draw(image, 0)
    if hand:
        click_areas.paste(image, hand, PADDING, HEADER)
    _write(image, lines, PADDING, top - 2, look.text_on("card"))
    return image


@lru_cache(maxsize=6)
def card_with(player: PlayerCard, spread: Spread, width: int, height: int) -> Image.Image:
    """A player's name, score and status, above their counters and piles."""
    image = _card_ground(spread.look, player, width, height)
    _Header(spread.look, player, Panel(), width).draw(image, 0)
    spread.paint(image, PADDING, HEADER + 2, "card")
    return image


@lru_cache(maxsize=4)
def band_with(player: PlayerCard, spread: Spread, width: int, height: int) -> Image.Image:
    """A player's name, score and status, to the left of their counters and piles."""
    look = spread.look
    image = _card_ground(look, player, width, height)
    _Header(look, player, Panel(), BAND_HEADER).draw(image, (height - HEADER - 6) // 2)
    image.paste(blend(look["card"], look.text_on("card"), 1 / 4), (BAND_HEADER - 2, 16, BAND_HEADER, height - 16))
    spread.paint(image, BAND_HEADER + PADDING, (height - spread.height) // 2, "card")
    return image


@lru_cache(maxsize=4)
def mat(spread: Spread, height: int) -> Image.Image:
    """What belongs to neither player: shared counters and piles, or a key."""
    image = rounded_block(spread.look, spread.width + 2 * PADDING, height, spread.look["cell"])
    spread.paint(image, PADDING, (height - spread.height) // 2, "cell")
    return image


def pair(look: Look, first: Image.Image, second: Image.Image, width: int) -> Image.Image:
    image = blank_block(look, width, first.height)
    click_areas.paste(image, first, 0, 0)
    click_areas.paste(image, second, width - second.width, 0)
    return image


def _card_ground(look: Look, player: PlayerCard, width: int, height: int) -> Image.Image:
    image = rounded_block(look, width, height, look["accent" if player.status else "card"])
    if player.status:
        image.paste(rounded_block(look, width - 10, height - 10, look["card"], look["accent"], CORNER - 4), (5, 5))
    return image


class _Header:
    """A player's stone or face, name, score, status and role."""

    def __init__(self, look: Look, player: PlayerCard, panel: Panel, width: int) -> None:
        self.look, self.player, self.panel, self.width = look, player, panel, width
        self.face = look.face_of(player.name)
        score = "" if player.score is None else str(player.score).replace("-", "−")
        self.score = text(look, score, 46, True).fitted(110)
        self.left = PADDING + (FACE + 8 if self.face else 56)
        self.room = width - PADDING - self.score.width - 8 - self.left
        self.tag = sprites.pill(text(look, player.status, bold=True), look["accent"]) if player.status else None
        self.role = text(look, panel.role or player.seat.name, bold=bool(panel.role))
        self.beside_tag = self.tag.width + 8 if self.tag else 0
        self.has_room_for_role = self.role.fits(self.room - self.beside_tag, 16)

    def draw(self, image: Image.Image, top: int) -> None:
        look, seat, ink = self.look, self.player.seat, self.look.text_on("card")
        stone = sprites.token(look, Token(Cell(0, 0), seat, self.panel.letter), 34 if self.face else 56)
        if self.face:
            overlay(image, sprites.portrait(look, self.face, seat, FACE), PADDING - 4, top + 8)
        middle = (PADDING + FACE - 14, top + 62) if self.face else (PADDING + 23, top + 41)
        overlay(image, stone, middle[0] - stone.width // 2, middle[1] - stone.height // 2)
        self.score.draw(image, self.width - PADDING - 2, top + 41, ink, 1)
        text(look, self.player.name, 30, True).fitted(self.room).draw(image, self.left, top + 27, ink)
        if self.tag:
            overlay(image, self.tag, self.left, top + 47)
        if self.has_room_for_role:
            role = self.role.fitted(self.room - self.beside_tag, 16)
            role.draw(
                image, self.left + self.beside_tag, top + 60, ink if self.panel.role else look.soft_text_on("card")
            )


@lru_cache(maxsize=2)
def caption(look: Look, words: str, width: int, room: int, is_large: bool = False) -> Image.Image:
    """What just happened, as large as the room allows. One that `is_large` fills the room."""
    for size in (40, 32, 28, 24, SMALLEST) if is_large else (24, 22, SMALLEST):
        lines = text(look, words, size).wrapped(width - 2 * PADDING)
        if len(lines) * (size + 6) + 18 <= room:
            break
    else:
        lines = text(look, words, size).wrapped(width - 2 * PADDING, max(2, (room - 18) // (size + 6)))
    needed = len(lines) * (size + 6)
    image = rounded_block(look, width, room if is_large else needed + 18, look["caption"])
    _write(image, lines, PADDING, (image.height - needed) // 2, look.text_on("caption"), size + 6)
    return image


@lru_cache(maxsize=4)
def notes(look: Look, paragraphs: tuple[str, ...], width: int) -> Image.Image:
    lines = [line for words in paragraphs for line in text(look, words).wrapped(width)]
    image = blank_block(look, width, LINE * len(lines))
    _write(image, lines, 0, 0, look.soft_text_on("backdrop"))
    return image


@lru_cache(maxsize=4)
def key(look: Look, entries: tuple[Item, ...], width: int) -> Image.Image:
    inside = items.rows(look, entries, width - 2 * PADDING, "cell", beside=True)
    image = rounded_block(look, width, inside.height + 10, look["cell"])
    image.paste(inside, (PADDING, 5))
    return image


@lru_cache(maxsize=2)
def table(look: Look, rows: tuple[tuple[str, ...], ...], width: int, pitch: int) -> Image.Image:
    """Each row is `pitch` high, and the first is the header."""
    size, ink = min(30, pitch * 3 // 5), look.text_on("card")
    count = max(map(len, rows))
    widest = (max(text(look, row[i], size, True).width for row in rows if i < len(row)) for i in range(count))
    natural = [min(width, needed) + PADDING for needed in widest]
    columns = [share * (width - 2 * PADDING) / sum(natural) for share in natural]
    image = rounded_block(look, width, pitch * len(rows) + CORNER, look["card"])
    for number, row in enumerate(rows):
        if number % 2:
            image.paste(blend(look["card"], ink, 1 / 8), (0, number * pitch, width, (number + 1) * pitch))
        for i, words in enumerate(row):
            line = text(look, words, size, number == 0).fitted(columns[i] - 8, 14)
            line.draw(image, PADDING + sum(columns[:i]), (number + 0.5) * pitch, ink)
    return image


def _write(image: Image.Image, lines: Sequence[Text], left: int, top: int, rgb: RGB, pitch: int = LINE) -> None:
    for number, line in enumerate(lines):
        line.draw(image, left, top + (number + 0.5) * pitch, rgb)
