"""The blocks around a board: the heading, the players' cards, the caption, keys and tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from PIL import Image

from render import spots, sprites, theme
from render.geometry import Geometry, anchored
from render.stencil import Stencil
from render.text import SMALLEST, Text
from rules.cells import Cell, Grid
from rules.scene import Board, Group, Item, Panel, Token
from rules.seats import Seat

PADDING = 14
LINE = 26
CORNER = 12
ITEM = 46
SMALLEST_LABEL = 14


@lru_cache(maxsize=16)
def _corners(rgb: theme.RGB, ground: theme.RGB, radius: int) -> Image.Image:
    disc = Image.new("RGB", (2 * radius, 2 * radius), ground)
    disc.paste(rgb, mask=Stencil(disc.size).rounded((0, 0, *disc.size), radius).mask())
    return disc


def _slab(width: int, height: int, rgb: theme.RGB, ground: theme.RGB = theme.BACKDROP, r: int = CORNER) -> Image.Image:
    """A rounded rectangle."""
    image, disc = Image.new("RGB", (width, height), rgb), _corners(rgb, ground, r)
    for right in (0, 1):
        for low in (0, 1):
            quarter = disc.crop((right * r, low * r, right * r + r, low * r + r))
            image.paste(quarter, (right * (width - r), low * (height - r)))
    return image


def heading(title: str, label: str, subtitle: str, width: int) -> Image.Image:
    """On one line where there is room for that."""
    name, point = Text(title, 32, True).fitted(width), Text(label, 24, True).fitted(width)
    one_line = name.width + point.width + 24 <= width
    lines = Text(subtitle, 22).wrapped(width, 2)
    beside_label = not one_line and len(lines) == 1 and point.width + lines[0].width + 24 <= width
    aside = lines.pop() if beside_label else None
    top = 40 if one_line else 70
    image = Image.new("RGB", (width, top + LINE * len(lines)), theme.BACKDROP)
    name.draw(image, 0, 19, theme.WHITE)
    point.draw(image, width if one_line else 0, 21 if one_line else 54, theme.GOLD, one_line)
    if aside:
        aside.draw(image, width, 54, theme.WHITE, 1)
    _write(image, lines, 0, top, theme.PALE)
    return image


@lru_cache(maxsize=6)
def card(seat: Seat, name: str, score: int | None, status: str, panel: Panel, width: int) -> Image.Image:
    """A player. `status` is on a gold tag, and gives the card a gold rim."""
    room = width - 2 * PADDING
    items = _items(panel.items, room, theme.CARD, beside=False) if panel.items else None
    lines = [line for words in panel.lines for line in Text(words, SMALLEST).wrapped(room)]
    top = 78 + (items.height if items else 0)
    height = top + LINE * len(lines) + 6
    image = _slab(width, height, theme.GOLD if status else theme.CARD)
    if status:
        image.paste(_slab(width - 10, height - 10, theme.CARD, theme.GOLD, CORNER - 4), (5, 5))
    stone = sprites.token(Token(Cell(0, 0), seat, panel.letter), 56)
    image.paste(stone, (PADDING + 23 - stone.width // 2, 41 - stone.height // 2), stone)
    points = Text("" if score is None else str(score).replace("-", "−"), 46, True).fitted(110)
    points.draw(image, width - PADDING - 2, 41, theme.INK, 1)
    left, right = PADDING + 56, width - PADDING - points.width - 8
    Text(name, 30, True).fitted(right - left).draw(image, left, 27, theme.INK)
    if status:
        tag = sprites.pill(Text(status, SMALLEST, True), theme.GOLD)
        image.paste(tag, (left, 47), tag)
        left += tag.width + 8
    role = Text(panel.role or seat.name, SMALLEST, bool(panel.role)).fitted(right - left, 16)
    role.draw(image, left, 60, theme.INK if panel.role else theme.MUTED)
    if items:
        spots.paste(image, items, PADDING, 78)
    _write(image, lines, PADDING, top - 2, theme.INK)
    return image


def caption(words: str, width: int, room: int) -> Image.Image:
    """What just happened, as large as the room allows."""
    for size in (24, 22, SMALLEST):
        lines = Text(words, size).wrapped(width - 2 * PADDING)
        if len(lines) * (size + 6) + 18 <= room:
            break
    else:
        lines = Text(words, size).wrapped(width - 2 * PADDING, max(2, (room - 18) // (size + 6)))
    image = _slab(width, len(lines) * (size + 6) + 18, theme.RAISED)
    _write(image, lines, PADDING, 9, theme.WHITE, size + 6)
    return image


@lru_cache(maxsize=4)
def notes(paragraphs: tuple[str, ...], width: int) -> Image.Image:
    lines = [line for words in paragraphs for line in Text(words, SMALLEST).wrapped(width)]
    image = Image.new("RGB", (width, LINE * len(lines)), theme.BACKDROP)
    _write(image, lines, 0, 0, theme.PALE)
    return image


@lru_cache(maxsize=4)
def key(items: tuple[Item, ...], width: int) -> Image.Image:
    inside = _items(items, width - 2 * PADDING, theme.CELL, beside=True)
    image = _slab(width, inside.height + 10, theme.CELL)
    image.paste(inside, (PADDING, 5))
    return image


@lru_cache(maxsize=2)
def table(rows: tuple[tuple[str, ...], ...], width: int, pitch: int) -> Image.Image:
    """Each row is `pitch` high, and the first is the header."""
    size, count = min(30, pitch * 3 // 5), max(map(len, rows))
    natural = [
        min(width, max(Text(row[i], size, True).width for row in rows if i < len(row))) + PADDING for i in range(count)
    ]
    columns = [share * (width - 2 * PADDING) / sum(natural) for share in natural]
    image = _slab(width, pitch * len(rows) + CORNER, theme.CARD)
    for number, row in enumerate(rows):
        if number % 2:
            image.paste(theme.CELL, (0, number * pitch, width, (number + 1) * pitch))
        for i, words in enumerate(row):
            text = Text(words, size, number == 0).fitted(columns[i] - 8, 14)
            text.draw(image, PADDING + sum(columns[:i]), (number + 0.5) * pitch, theme.INK)
    return image


def _write(image: Image.Image, lines: Sequence[Text], left: int, top: int, rgb: theme.RGB, pitch: int = LINE) -> None:
    for number, line in enumerate(lines):
        line.draw(image, left, top + (number + 0.5) * pitch, rgb)


def _icon(picture: Token | Group, side: int) -> Image.Image:
    if isinstance(picture, Token):
        return _token_icon(replace(picture, cell=Cell(0, 0)), side)
    geometry = Geometry(Board(Grid.around(picture.cells)), side // 3)
    return sprites.group(anchored(map(geometry.polygon, picture.cells))[0], picture.colour, geometry.unit)


@lru_cache(maxsize=128)
def _token_icon(token: Token, side: int) -> Image.Image:
    """A badge that shrank with its token could not be read, so it stands at the corner in full-sized print."""
    sprite = sprites.token(replace(token, badge=""), side)
    if not token.badge:
        return sprite
    badge = sprites.pill(Text(token.badge, SMALLEST, True), theme.INK, 4)
    icon = Image.new("RGBA", (sprite.width + badge.width // 2, max(sprite.height, badge.height)))
    icon.paste(sprite, (0, 0))
    icon.alpha_composite(badge, (max(0, icon.width - badge.width), 0))
    return icon


def _labelled_slots(items: Sequence[Item], width: int) -> tuple[list[Text], list[int]]:
    """The words below some items, and each one's width: equal if the words allow, else what each needs, in one size."""
    across = min(len(items), max(1, width // (ITEM + 4)))
    equal = min(width // across, 2 * ITEM)
    texts = [Text(item.text, SMALLEST, True).fitted(width) for item in items]
    if across < len(items) or all(text.width <= equal - 4 for text in texts):
        return [text.fitted(equal - 4, SMALLEST_LABEL) for text in texts], [equal] * len(items)
    for size in range(SMALLEST, SMALLEST_LABEL - 1, -1):
        texts = [text._replace(size=size, bold=False) for text in texts]
        needed = [max(ITEM + 8, text.width + size // 2) for text in texts]
        if (spare := width - sum(needed)) >= 0:
            return texts, [slot + min(spare // len(items), ITEM) for slot in needed]
    return [text.fitted(equal - 4, SMALLEST_LABEL - 2) for text in texts], [equal] * len(items)


def _items(items: Sequence[Item], width: int, ground: theme.RGB, beside: bool) -> Image.Image:
    """Items in rows, with their words beside or below them. A spent one is faded and struck through."""
    side = 36 if beside else ITEM
    icons = [_icon(item.picture, side) for item in items]
    if beside:
        texts = [Text(item.text, SMALLEST).fitted(width - side - 20, 16) for item in items]
        widths = [max(side, icon.width) + text.width + 18 for icon, text in zip(icons, texts, strict=True)]
    else:
        texts, widths = _labelled_slots(items, width)
    tallest = max(icon.height for icon in icons) - (4 if isinstance(items[0].picture, Token) else -4)
    pitch = max(side, tallest) if beside else tallest + 24 * any(item.text for item in items)
    places, x, y = [], 0, 0
    for needed in widths:
        x, y = (0, y + pitch) if x and x + needed > width else (x, y)
        places.append((x, y))
        x += needed
    image = Image.new("RGB", (width, y + pitch), ground)
    for item, icon, text, slot, (x, y) in zip(items, icons, texts, widths, places, strict=True):
        middle = (x + max(side, icon.width) // 2, y + pitch // 2) if beside else (x + slot // 2, y + tallest // 2)
        alpha = icon.getchannel("A").point(lambda level: level // 6) if item.spent else icon
        image.paste(icon, (middle[0] - icon.width // 2, middle[1] - icon.height // 2), alpha)
        spots.note(image, spots.Placed(item, x, y, (slot, pitch)))
        ink = theme.COLOURS["grey"] if item.spent else theme.INK
        at = (x + max(side, icon.width) + 4, middle[1]) if beside else (middle[0] - text.width // 2, y + tallest + 11)
        text.draw(image, *at, ink)
        if item.spent:
            image.paste(theme.MUTED, (at[0] - 3, at[1] - 1, at[0] + text.width + 3, at[1] + 1))
    return image
