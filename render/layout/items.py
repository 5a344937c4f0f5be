"""Rows of small pictures with their words: the pieces in a hand, or the lines of a key."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from PIL import Image

from render.canvas import click_areas
from render.canvas.geometry import Geometry, moved_to_origin
from render.canvas.stencil import Stencil
from render.draw import sprites
from render.text.lines import SMALLEST, Text, text
from render.theme.look import INK, Look, blend
from rules.cells import Cell, Grid
from rules.scene import Board, Group, Item, Token

ITEM = 46
SMALLEST_ITEM = 32
SMALLEST_LABEL = 14


@lru_cache(maxsize=2)
def rows(look: Look, items: tuple[Item, ...], width: int, ground: str, beside: bool) -> Image.Image:
    """Items in rows, with their words beside or below them. A spent one is faded, and its picture crossed out."""
    side = 36 if beside else ITEM
    icons = [_icon(look, item.picture, side) for item in items]
    if not beside:
        icons = _narrowed(look, items, icons, _equal_slot(len(items), width) - 3)
    if beside:
        labels = [text(look, item.text).fitted(width - side - 20, 16) for item in items]
        widths = [max(side, icon.width) + label.width + 18 for icon, label in zip(icons, labels, strict=True)]
    else:
        labels, widths = _labelled_slots(look, items, width, max(icon.width for icon in icons))
    tallest = max(icon.height for icon in icons) - (4 if isinstance(items[0].picture, Token) else -4)
    pitch = max(side, tallest) if beside else tallest + 24 * any(item.text for item in items)
    places = []
    x = y = 0
    for needed in widths:
        if x and x + needed > width:
            x, y = 0, y + pitch
        places.append((x, y))
        x += needed
    image = Image.new("RGB", (width, y + pitch), look[ground])
    faded = blend(look.text_on(ground), look[ground], 0.5)
    for item, icon, label, slot, (x, y) in zip(items, icons, labels, widths, places, strict=True):
        if beside:
            middle = x + max(side, icon.width) // 2, y + pitch // 2
            label_at = x + max(side, icon.width) + 4, middle[1]
        else:
            middle = x + slot // 2, y + tallest // 2
            label_at = middle[0] - label.width // 2, y + tallest + 11
        alpha = icon.getchannel("A").point(lambda level: level // 5) if item.spent else icon
        image.paste(icon, (middle[0] - icon.width // 2, middle[1] - icon.height // 2), alpha)
        if item.spent:
            slash = _slash(min(side, tallest) - 4)
            image.paste(faded, (middle[0] - slash.width // 2, middle[1] - slash.height // 2), slash)
        click_areas.note(image, click_areas.Placed(item, x, y, (slot, pitch)))
        label.draw(image, *label_at, faded if item.spent else look.text_on(ground))
    return image


def _narrowed(look: Look, items: Sequence[Item], icons: list[Image.Image], room: int) -> list[Image.Image]:
    """In a crowded row the tokens shrink, and their badges do not, so that no badge touches the next token."""
    widths = [icon.width for item, icon in zip(items, icons, strict=True) if getattr(item.picture, "badge", "")]
    side = max(SMALLEST_ITEM, ITEM - max(0, max(widths, default=0) - room))
    return icons if side == ITEM else [_icon(look, item.picture, side, ITEM) for item in items]


def _equal_slot(count: int, width: int) -> int:
    across = min(count, max(1, width // (ITEM + 4)))
    return min(width // across, 2 * ITEM)


@lru_cache(maxsize=4)
def _slash(side: int) -> Image.Image:
    return Stencil((side, side)).stroke([((2, side - 2), (side - 2, 2))], 3).mask()


def _icon(look: Look, picture: Token | Group, side: int, full_side: int = 0) -> Image.Image:
    if isinstance(picture, Token):
        return _token_icon(look, replace(picture, cell=Cell(0, 0)), side, (full_side or side) * 2 // 3)
    geometry = Geometry(Board(Grid.around(picture.cells)), side // 3)
    return sprites.group(look, moved_to_origin(map(geometry.polygon, picture.cells))[0], picture.colour, geometry.unit)


@lru_cache(maxsize=128)
def _token_icon(look: Look, token: Token, side: int, badge_size: int) -> Image.Image:
    """A badge that shrank with its token could not be read, so it stands at the corner in full-sized print."""
    sprite = sprites.token(look, replace(token, badge=""), side)
    if not token.badge:
        return sprite
    badge = sprites.pill(text(look, token.badge, badge_size, True), INK, 4, 2)
    icon = Image.new("RGBA", (sprite.width + badge.width * 2 // 3, max(sprite.height, badge.height)))
    icon.paste(sprite, (0, 0))
    icon.alpha_composite(badge, (max(0, icon.width - badge.width), min(3, icon.height - badge.height)))
    return icon


def _labelled_slots(look: Look, items: Sequence[Item], width: int, icon_width: int) -> tuple[list[Text], list[int]]:
    """The label below each item, and the width of its slot.

    The slots are equal if every label fits. Otherwise the labels shrink together, and each slot takes what it needs.
    """
    equal = _equal_slot(len(items), width)
    labels = [text(look, item.text, bold=True).fitted(width) for item in items]
    if all(label.width <= equal - 4 for label in labels):
        return labels, [equal] * len(items)
    for size in range(SMALLEST, SMALLEST_LABEL - 1, -1):
        labels = [label._replace(size=size, bold=False) for label in labels]
        needed = [max(min(max(ITEM + 8, icon_width), equal), label.width + size // 2) for label in labels]
        if (spare := width - sum(needed)) >= 0:
            return labels, [slot + min(spare // len(items), ITEM) for slot in needed]
    if len(items) > 6:
        return labels, needed
    return [label.fitted(equal - 4, SMALLEST_LABEL - 2) for label in labels], [equal] * len(items)
