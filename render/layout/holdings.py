"""Counters, piles, lines of text and a key, flowing in rows. They can be measured without being painted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.canvas import click_areas
from render.canvas.blocks import overlay
from render.draw import cards, sprites
from render.text.lines import SMALLEST, Text, text
from render.theme.look import Look
from rules.scene import CardRow, CounterTile, Holding, Item, Token

LINE = 26
GAP_ACROSS, GAP_DOWN, CARD_GAP = 22, 6, 4
LARGEST_INLINE = 60
"""Up to this size, a name stands before its value or its cards, and not above them."""
MOST_CARDS = 60
MOST_LINES = 6
KEY_ICON = 32

Thing = Holding | Item | str
"""A text is a paragraph, on lines of its own."""


class _Words(NamedTuple):
    line: Text
    is_soft: bool = False


class _Back(NamedTuple):
    cards: int


class _Part(NamedTuple):
    """Something in a tile, with the box that it takes there."""

    what: _Words | _Back | Token
    left: int
    top: int
    width: int
    height: int
    click: str = ""


class _Tile(NamedTuple):
    parts: tuple[_Part, ...]
    width: int
    height: int


class Spread(NamedTuple):
    """Some things, laid out in a given width."""

    look: Look
    things: tuple[Thing, ...]
    width: int
    size: int
    """The height of a card. Counters grow with it."""
    is_centred: bool = False
    """Whether a single row stands in the middle."""

    @property
    def height(self) -> int:
        return _rows(self)[1]

    def paint(self, image: Image.Image, left: int, top: int, ground: str) -> None:
        look = self.look
        for tile, x, y in _rows(self)[0]:
            for what, across, down, width, height, click in tile.parts:
                at = left + x + across, top + y + down
                if isinstance(what, _Words):
                    ink = look.soft_text_on(ground) if what.is_soft else look.text_on(ground)
                    what.line.draw(image, at[0], at[1] + height / 2, ink)
                elif isinstance(what, _Back):
                    overlay(image, cards.back(look, what.cards, height), *at)
                else:
                    sprite = (
                        cards.face(look, what, height) if what.shape == "card" else sprites.token(look, what, height)
                    )
                    overlay(image, sprite, at[0] + (width - sprite.width) // 2, at[1] + (height - sprite.height) // 2)
                if click:
                    click_areas.note(image, click_areas.Placed(click, *at, (width, height)))


@lru_cache(maxsize=128)
def _rows(spread: Spread) -> tuple[tuple[tuple[_Tile, int, int], ...], int]:
    """Each tile with its left and top, and the height of them all."""
    rows: list[list[_Tile]] = []
    used = spread.width
    for thing in spread.things:
        tile = _tile(spread.look, thing, spread.width, spread.size)
        if not rows or used + tile.width > spread.width:
            rows.append([])
            used = 0
        rows[-1].append(tile)
        used += tile.width + GAP_ACROSS
    placed, top = [], 0
    for row in rows:
        height = max(tile.height for tile in row)
        spare = spread.width - sum(tile.width + GAP_ACROSS for tile in row) + GAP_ACROSS
        gap = GAP_ACROSS + (min(spare // len(row), spread.size // 3) if spread.size > LARGEST_INLINE else 0)
        left = (spare - (gap - GAP_ACROSS) * (len(row) - 1)) // 2 if spread.is_centred and len(rows) == 1 else 0
        for tile in row:
            placed.append((tile, left, top + ((height - tile.height) // 2 if spread.size <= LARGEST_INLINE else 0)))
            left += tile.width + gap
        top += height + GAP_DOWN
    return tuple(placed), max(0, top - GAP_DOWN)


@lru_cache(maxsize=256)
def _tile(look: Look, thing: Thing, room: int, size: int) -> _Tile:
    if isinstance(thing, str):
        return _around(_paragraph(text(look, thing).wrapped(room), 0))._replace(width=room)
    if isinstance(thing, Item):
        assert isinstance(thing.picture, Token)
        icon = _Part(replace(thing.picture, size=1.1), 0, 0, KEY_ICON, KEY_ICON)
        return _around(
            [icon, _words(text(look, thing.text).fitted(room - KEY_ICON - 6, 16), KEY_ICON + 6, 0, KEY_ICON)]
        )
    return _around(
        _counter(look, thing, room, size) if isinstance(thing, CounterTile) else _pile(look, thing, room, size)
    )


def _counter(look: Look, counter: CounterTile, room: int, size: int) -> list[_Part]:
    name = text(look, counter.name, _name_size(size)).fitted(room, 16)
    if counter.is_words:
        value = text(look, counter.text or "–", max(SMALLEST + 2, min(38, round(size * 0.44))), True)
    else:
        value = text(look, counter.text, round(size * 0.66) if size > LARGEST_INLINE else size // 2 + 2, True).fitted(
            room
        )
    if size <= LARGEST_INLINE and name.width + 8 + value.width <= room:
        height = value.size + 4
        return [_words(name, 0, 0, height, counter.click, is_soft=True), _words(value, name.width + 8, 0, height)]
    top = name.size + 6
    title = _words(name, 0, 0, top, counter.click, is_soft=True)
    if counter.is_words:
        return [title, *_paragraph(value.wrapped(room, MOST_LINES), top)]
    return [title, _words(value, 0, top, value.size + 4, counter.click)]


def _pile(look: Look, pile: CardRow, room: int, size: int) -> list[_Part]:
    shown = pile.cards[:MOST_CARDS]
    faces: list[tuple[_Words | _Back | Token, int, str]] = [
        (card, cards.width_of(look, card, size), card.name) for card in shown
    ]
    if left_out := len(pile.cards) - len(shown):
        more = text(look, f"and {left_out} more", bold=True)
        faces.append((_Words(more), more.width, ""))
    if pile.face_down or not shown:
        faces.append((_Back(pile.face_down), cards.back_width(look, pile.face_down, size), pile.click))
    count = f" ({len(pile.cards) + pile.face_down})" if len(pile.cards) > 5 else ""
    name = text(look, pile.name + count, _name_size(size)).fitted(room, 16)
    is_inline = size <= LARGEST_INLINE and name.width + 8 + sum(width + CARD_GAP for _, width, _ in faces) <= room
    parts = [_words(name, 0, 0, size if is_inline else name.size + 6, pile.click, is_soft=True)]
    left, top = (name.width + 8, 0) if is_inline else (0, name.size + 6)
    for what, width, click in faces:
        if left and left + width > room:
            left, top = 0, top + size + CARD_GAP
        parts.append(_Part(what, left, top, width, size, click))
        left += width + CARD_GAP
    return parts


def _name_size(size: int) -> int:
    return max(SMALLEST, min(26, size // 4))


def _words(line: Text, left: int, top: int, height: int, click: str = "", is_soft: bool = False) -> _Part:
    return _Part(_Words(line, is_soft), left, top, line.width, height, click)


def _paragraph(lines: Sequence[Text], top: int) -> list[_Part]:
    return [_words(line, 0, top + number * (line.size + 5), line.size + 5) for number, line in enumerate(lines)]


def _around(parts: Sequence[_Part]) -> _Tile:
    width = max((part.left + part.width for part in parts), default=0)
    return _Tile(tuple(parts), width, max((part.top + part.height for part in parts), default=0))
