"""Pictures cut into tiles, to keep an exported page small.

Each distinct tile is stored once, and each picture lists only the places that differ from the picture before it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import chain, compress, repeat
from math import ceil
from operator import ne
from struct import unpack
from typing import NamedTuple

from PIL import Image

from render.layout import picture
from render.output import png_file
from render.theme.look import Look
from rules.frame import Frame

WIDTH, HEIGHT = 32, 16
MOST_IN_A_STRIP = 1000
"""A WebP file is at most 16,383 pixels high."""
_TILE_BYTES = WIDTH * HEIGHT * 4


class TiledPicture(NamedTuple):
    size: tuple[int, int]
    strips: list[bytes]
    """Its new tiles, one below another, as WebP. Tiles are numbered on from the run's first picture."""
    changes: str
    """Runs of changed places, counted down each column in turn. A run is three hexadecimal numbers: the places to
    skip, the first tile's number, and how many more follow it."""
    is_first: bool
    board: tuple[int, ...] | None
    """The part that a phone enlarges."""


def tile_frames(look: Look, frames: Sequence[Frame]) -> list[TiledPicture]:
    run: list[TiledPicture] = []
    numbers: dict[bytes, int] = {}
    last: list[tuple[bytes, ...]] = []
    for frame in frames:
        image = picture.paint(frame, look)
        new, changes = [], []
        columns = list(_columns(image))
        for place, tile in _changed(columns, last):
            if (number := numbers.get(tile)) is None:
                number = numbers[tile] = len(numbers)
                new.append(tile)
            changes.append((place, number))
        last = columns
        strips = [_strip(look, new[start : start + MOST_IN_A_STRIP]) for start in range(0, len(new), MOST_IN_A_STRIP)]
        run.append(TiledPicture(image.size, strips, _run_length_text(changes), not run, image.info.get("board")))
    return run


def _columns(image: Image.Image) -> Iterator[tuple[bytes, ...]]:
    rows = ceil(image.height / HEIGHT)
    for x in range(0, image.width, WIDTH):
        yield unpack(f"{_TILE_BYTES}s" * rows, image.crop((x, 0, x + WIDTH, rows * HEIGHT)).tobytes("raw", "RGBX"))


def _changed(columns: Sequence[Sequence[bytes]], last: Sequence[Sequence[bytes]]) -> Iterator[tuple[int, bytes]]:
    """Each tile that differs from the last picture's, or lies beyond it, with its place."""
    for column, (tiles, old) in enumerate(zip(columns, chain(last, repeat(())), strict=False)):
        differs = map(ne, tiles, chain(old, repeat(b"")))
        yield from compress(enumerate(tiles, column * len(tiles)), differs)


def _run_length_text(changes: Sequence[tuple[int, int]]) -> str:
    stretches: list[list[int]] = []
    next_place = 0
    for place, tile in changes:
        if stretches and place == next_place and tile == stretches[-1][1] + stretches[-1][2] + 1:
            stretches[-1][2] += 1
        else:
            stretches.append([place - next_place, tile, 0])
        next_place = place + 1
    return " ".join(",".join(f"{number:x}" if number else "" for number in stretch) for stretch in stretches)


def _strip(look: Look, tiles: Sequence[bytes]) -> bytes:
    """Tiles one below another, as a lossless WebP in the look's palette."""
    image = Image.frombytes("RGB", (WIDTH, HEIGHT * len(tiles)), b"".join(tiles), "raw", "RGBX")
    image.info["look"] = look
    file = BytesIO()
    png_file.indexed(image).convert("RGB").save(file, "WEBP", lossless=True, method=1, quality=0, exact=True)
    return file.getvalue()
