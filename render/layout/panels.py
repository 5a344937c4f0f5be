"""The blocks around a board: the heading, the players' cards, the caption, keys and tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.canvas import click_areas
from render.canvas.blocks import CORNER, blank, lay, slab
from render.draw import sprites
from render.layout import items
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


class PlayerCard(NamedTuple):
    seat: Seat
    name: str
    score: float | None
    status: str
    """It stands on a tag, and gives the card a frame."""


@lru_cache(maxsize=2)
def heading(look: Look, title: str, label: str, subtitle: str, width: int) -> Image.Image:
    """On one line where there is room for that."""
    logo = photos.inside(look.logo, (min(LOGO[0], width // 4), LOGO[1])) if look.logo else None
    logo = logo and photos.shown_on(logo, look["backdrop"])
    if logo and text(look, title, bold=True).width > width - logo.width - 10:
        words = heading(replace(look, logo=None), title, label, subtitle, width)
        image = blank(look, width, logo.height + words.height)
        lay(image, logo, 0, 0)
        lay(image, words, 0, logo.height)
        return image
    left = logo.width + 10 if logo else 0
    room = width - left
    name, point = text(look, title, 32, True).fitted(room), text(look, label, 24, True).fitted(room, 15)
    one_line = name.width + point.width + 24 <= room and not logo
    lines = text(look, subtitle, 22).wrapped(width, 2)
    beside_label = not one_line and len(lines) == 1 and point.width + lines[0].width + 24 <= room
    aside = lines.pop() if beside_label else None
    top, ink = 40 if one_line else 70, look.text_on("backdrop")
    image, accent = blank(look, width, top + LINE * len(lines)), legible(look["accent"], look["backdrop"])
    if logo:
        lay(image, logo, 0, (top - logo.height) // 2)
    name.draw(image, left, 19, ink)
    point.draw(image, width if one_line else left, 21 if one_line else 54, accent, one_line)
    if aside:
        aside.draw(image, width, 54, ink, 1)
    _write(image, lines, 0, top, look.soft_text_on("backdrop"))
    return image


def banner(look: Look, words: str, winner: Seat | None, width: int) -> Image.Image:
    rgb = look[winner or "caption"]
    image = slab(look, width, BANNER, look["accent"])
    image.paste(slab(look, width - 8, BANNER - 8, rgb, look["accent"], CORNER - 4), (4, 4))
    line = text(look, f"★ {words} ★" if winner else words, 38, True).fitted(width - 2 * PADDING)
    line.draw(image, width / 2, BANNER / 2, ink_on(rgb), 0.5)
    return image


@lru_cache(maxsize=6)
def card(look: Look, player: PlayerCard, panel: Panel, width: int) -> Image.Image:
    room, ink, face = width - 2 * PADDING, look.text_on("card"), look.face_of(player.name)
    score = text(look, "" if player.score is None else str(player.score).replace("-", "−"), 46, True).fitted(110)
    left, right = PADDING + (FACE + 8 if face else 56), width - PADDING - score.width - 8
    tag = sprites.pill(text(look, player.status, bold=True), look["accent"]) if player.status else None
    role, beside_tag = text(look, panel.role or player.seat.name, bold=bool(panel.role)), tag.width + 8 if tag else 0
    has_role_below = role.fitted(right - left - beside_tag, 16).words != role.words
    lines = [role] if has_role_below and panel.role else []
    lines += [line for words in panel.lines for line in text(look, words).wrapped(room)]
    hand = items.rows(look, panel.items, room, "card", beside=False) if panel.items else None
    top = 78 + (hand.height if hand else 0)
    height = top + LINE * len(lines) + 6
    image = slab(look, width, height, look["accent" if tag else "card"])
    if tag:
        image.paste(slab(look, width - 10, height - 10, look["card"], look["accent"], CORNER - 4), (5, 5))
    stone = sprites.token(look, Token(Cell(0, 0), player.seat, panel.letter), 34 if face else 56)
    if face:
        lay(image, sprites.portrait(look, face, player.seat, FACE), PADDING - 4, 8)
    middle = (PADDING + FACE - 14, 62) if face else (PADDING + 23, 41)
    lay(image, stone, middle[0] - stone.width // 2, middle[1] - stone.height // 2)
    score.draw(image, width - PADDING - 2, 41, ink, 1)
    text(look, player.name, 30, True).fitted(right - left).draw(image, left, 27, ink)
    if tag:
        lay(image, tag, left, 47)
    if not has_role_below:
        role = role.fitted(right - left - beside_tag, 16)
        role.draw(image, left + beside_tag, 60, ink if panel.role else look.soft_text_on("card"))
    if hand:
        click_areas.paste(image, hand, PADDING, 78)
    _write(image, lines, PADDING, top - 2, ink)
    return image


@lru_cache(maxsize=2)
def caption(look: Look, words: str, width: int, room: int) -> Image.Image:
    """What just happened, as large as the room allows."""
    for size in (24, 22, SMALLEST):
        lines = text(look, words, size).wrapped(width - 2 * PADDING)
        if len(lines) * (size + 6) + 18 <= room:
            break
    else:
        lines = text(look, words, size).wrapped(width - 2 * PADDING, max(2, (room - 18) // (size + 6)))
    image = slab(look, width, len(lines) * (size + 6) + 18, look["caption"])
    _write(image, lines, PADDING, 9, look.text_on("caption"), size + 6)
    return image


@lru_cache(maxsize=4)
def notes(look: Look, paragraphs: tuple[str, ...], width: int) -> Image.Image:
    lines = [line for words in paragraphs for line in text(look, words).wrapped(width)]
    image = blank(look, width, LINE * len(lines))
    _write(image, lines, 0, 0, look.soft_text_on("backdrop"))
    return image


@lru_cache(maxsize=4)
def key(look: Look, entries: tuple[Item, ...], width: int) -> Image.Image:
    inside = items.rows(look, entries, width - 2 * PADDING, "cell", beside=True)
    image = slab(look, width, inside.height + 10, look["cell"])
    image.paste(inside, (PADDING, 5))
    return image


@lru_cache(maxsize=2)
def table(look: Look, rows: tuple[tuple[str, ...], ...], width: int, pitch: int) -> Image.Image:
    """Each row is `pitch` high, and the first is the header."""
    size, count, ink = min(30, pitch * 3 // 5), max(map(len, rows)), look.text_on("card")
    widest = (max(text(look, row[i], size, True).width for row in rows if i < len(row)) for i in range(count))
    natural = [min(width, needed) + PADDING for needed in widest]
    columns = [share * (width - 2 * PADDING) / sum(natural) for share in natural]
    image = slab(look, width, pitch * len(rows) + CORNER, look["card"])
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
