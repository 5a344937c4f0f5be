"""A run of pictures, each stored as only what changed since the one before."""

from __future__ import annotations

from typing import NamedTuple

from PIL import Image, ImageChops

from render.palette import SIZE as CLEAR
from render.picture import indexed
from render.png_file import png_file

TILE = 4
"""Whole tiles pack smaller than the scattered pixels that really differ."""
WHOLE_EVERY = 60
"""So that a page need not lay many patches to show any one picture."""

_ANY = [0, *[255] * 255]


class Patch(NamedTuple):
    png: bytes
    corner: tuple[int, int] | None
    """Where it lies on the picture before, or None for a whole picture."""


class Patcher:
    def __init__(self) -> None:
        self._last: Image.Image | None = None
        self._count = 0

    def patch(self, picture: Image.Image) -> Patch:
        flat = indexed(picture)
        last, self._last = self._last, Image.frombytes("L", flat.size, flat.tobytes())
        self._count += 1
        if last is None or last.size != flat.size or self._count % WHOLE_EVERY == 0:
            return Patch(png_file(flat, is_hurried=False), None)
        changed = ImageChops.difference(last, self._last)
        box = changed.getbbox() or (0, 0, 1, 1)
        part = flat.crop(box)
        tiles = changed.crop(box).point(_ANY).reduce(TILE).point([255, *[0] * 255])
        part.paste(CLEAR, mask=tiles.resize((tiles.width * TILE, tiles.height * TILE), 0).crop((0, 0, *part.size)))
        return Patch(png_file(part, is_hurried=False, clear=CLEAR), box[:2])
