"""Cards as cached pictures: playing cards, cards with a name, and the back of a pile."""

from __future__ import annotations

from functools import lru_cache
from math import ceil

from PIL import Image, ImageChops

from render.canvas.stencil import Stencil, layered
from render.text.lines import SMALLEST, Text, text
from render.theme import photos
from render.theme.look import FIXED, INK, RGB, WHITE, Look, blend, legible
from rules.scene import Token

RATIO = 0.7
"""A card's usual width, as a share of its height."""
WIDEST = 340
_RED_SUITS, _BLACK_SUITS = ("♥", "♦"), ("♣", "♠")


def usual_width(height: int) -> int:
    return round(height * RATIO)


@lru_cache(maxsize=512)
def width_of(look: Look, card: Token, height: int) -> int:
    """A card is made wider for a name that needs it."""
    if _is_playing_card(card):
        return usual_width(height)
    return max(usual_width(height), *(line.width + 14 for line in _name_lines(look, card.text, height)))


@lru_cache(maxsize=96)
def face(look: Look, card: Token, height: int) -> Image.Image:
    width = width_of(look, card, height)
    sprite = _blank(width, height, WHITE, INK).copy()
    if art := look.art_for(card):
        picture = photos.made_visible_on(photos.cropped_to_fill(art, sprite.size), WHITE)
        picture.putalpha(ImageChops.darker(picture.getchannel("A"), _inside(width, height).mask()))
        sprite.alpha_composite(picture)
        name = text(look, card.text, bold=True).fitted(width - 8, 14)
        sprite.paste((*WHITE, 255), (3, height - name.size - 8, width - 3, height - 4))
        name.draw(sprite, width / 2, height - name.size / 2 - 6, INK, 0.5)
    elif _is_playing_card(card):
        ink = legible(look["red"], WHITE) if card.text.endswith(_RED_SUITS) else INK
        text(look, card.text[:-1], round(height * 0.44), True).fitted(width - 5, 8).draw(
            sprite, width / 2, height * (0.25 if card.text[0] in "JQ" else 0.29), ink, 0.5
        )
        text(look, card.text[-1], round(height * 0.54)).draw(sprite, width / 2, height * 0.71, ink, 0.5)
    else:
        lines = _name_lines(look, card.text, height)
        for number, line in enumerate(lines):
            line.draw(sprite, width / 2, height / 2 + (number - (len(lines) - 1) / 2) * (line.size + 1), INK, 0.5)
    return sprite


@lru_cache(maxsize=16)
def back(look: Look, count: int, height: int) -> Image.Image:
    """Some cards that lie face down, as one stack that bears their number. With none, it is an empty place."""
    width, depth = back_width(look, count, height) - 6, min(count, 3)
    sprite = Image.new("RGBA", (width + 6, height))
    if not count:
        sprite.alpha_composite(_blank(width, height, blend(look["card"], FIXED["grey"], 1 / 8), FIXED["grey"]))
        _count(look, count, height).draw(sprite, width / 2, height / 2, FIXED["muted"], 0.5)
        return sprite
    card = _blank(width, height - 3 * (depth - 1), FIXED["muted"], INK)
    for layer in reversed(range(depth)):
        sprite.alpha_composite(card, (3 * layer, 3 * layer))
    _count(look, count, height).draw(sprite, width / 2, card.height / 2, WHITE, 0.5)
    return sprite


def back_width(look: Look, count: int, height: int) -> int:
    return max(usual_width(height), _count(look, count, height).width + 10) + 6


def _count(look: Look, count: int, height: int) -> Text:
    return text(look, f"×{count}" if count else "–", max(SMALLEST, round(height * 0.3)), True)


def _is_playing_card(card: Token) -> bool:
    return len(card.text) <= 3 and card.text.endswith(_RED_SUITS + _BLACK_SUITS) and card.text[:-1].isalnum()


@lru_cache(maxsize=512)
def _name_lines(look: Look, name: str, height: int) -> tuple[Text, ...]:
    """A short name fills the card. A longer one is in small print, on as many lines as keep the card narrow."""
    large = text(look, name, round(height * 0.52), True).fitted(usual_width(height) - 14, max(SMALLEST, height // 5))
    whole = text(look, name, large.size, True)
    if large.words == whole.words:
        return (large,)
    most_lines = min(4, (height - 6) // (whole.size + 1))
    longest_word = max(whole._replace(words=word).width for word in whole.words.split())
    narrowest = min(WIDEST, max(longest_word, ceil(whole.width / most_lines), usual_width(height) - 14))
    room = next((room for room in range(narrowest, WIDEST, 12) if len(whole.wrapped(room)) <= most_lines), WIDEST)
    return tuple(whole.wrapped(room, most_lines))


@lru_cache(maxsize=16)
def _blank(width: int, height: int, fill: RGB, outline: RGB) -> Image.Image:
    edge = Stencil((width, height)).rounded((0, 0, width, height), height / 10)
    return layered((outline, edge), (fill, _inside(width, height)))


def _inside(width: int, height: int) -> Stencil:
    return Stencil((width, height)).rounded((2, 2, width - 2, height - 2), max(1, height / 10 - 2))
