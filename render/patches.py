"""A run of pictures, each stored as only what changed since the one before."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageChops

from render import picture
from render.look import Look
from render.palette import SIZE as CLEAR
from rules.frame import Frame

TILE = 4
"""Whole tiles pack smaller than the scattered pixels that really differ."""
_CHANGED_COLUMNS = re.compile(rb"\x01(?:\x00{0,24}\x01)*")
"""Packing takes time for every pixel, so changes that lie far apart get a patch each."""
_IF_NONE = [255, *[0] * 255]
_IF_ANY = [0, *[255] * 255]


class Patch(NamedTuple):
    left: int
    top: int
    webp: bytes


class Packed(NamedTuple):
    patches: list[Patch]
    is_whole: bool
    board: tuple[int, ...] | None
    """The part that a phone enlarges."""


def packed_run(look: Look, frames: Sequence[Frame]) -> list[Packed]:
    """The first is whole, so each run can be drawn by itself."""
    run, last = [], None
    for frame in frames:
        flat = picture.indexed(image := picture.paint(frame, look))
        numbers = Image.frombytes("L", flat.size, flat.tobytes())
        if last is None or last.size != flat.size:
            run.append(Packed([Patch(0, 0, _webp(flat))], True, image.info.get("board")))
        else:
            run.append(
                Packed(list(_patches(flat, ImageChops.difference(last, numbers))), False, image.info.get("board"))
            )
        last = numbers
    return run


def _patches(flat: Image.Image, difference: Image.Image) -> Iterator[Patch]:
    changed = difference.point(_IF_ANY).reduce(TILE)
    for columns in _CHANGED_COLUMNS.finditer(bytes(changed.getprojection()[0])):
        left, right = columns.span()
        _, top, _, bottom = changed.crop((left, 0, right, changed.height)).getbbox() or (0, 0, 0, 1)
        same = changed.crop((left, top, right, bottom)).point(_IF_NONE)
        part = flat.crop((left * TILE, top * TILE, right * TILE, bottom * TILE))
        part.paste(CLEAR, mask=same.resize(part.size, Image.Resampling.NEAREST))
        part.info["transparency"] = CLEAR
        yield Patch(left * TILE, top * TILE, _webp(part))


def _webp(image: Image.Image) -> bytes:
    """Without loss, and a third smaller than a PNG."""
    file = BytesIO()
    image.convert("RGBA").save(file, "WEBP", lossless=True, method=1, quality=0)
    return file.getvalue()
