"""A run of pictures as tiles. Each tile is stored once, and each picture says only which places get another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from render import picture
from render.look import Look
from rules.frame import Frame

WIDTH, HEIGHT = 32, 16
MOST_IN_A_STRIP = 1000
"""A WebP file is at most 16,383 pixels high."""
_BYTES = WIDTH * HEIGHT * 4


class Packed(NamedTuple):
    size: tuple[int, int]
    strips: list[bytes]
    """Its new tiles, one below another, as WebP. Tiles are numbered on from the run's first picture."""
    changes: str
    """Stretches of places, counted down each column in turn: how many to skip, the first tile, and how many more."""
    is_first: bool
    board: tuple[int, ...] | None
    """The part that a phone enlarges."""


def packed_run(look: Look, frames: Sequence[Frame]) -> list[Packed]:
    run: list[Packed] = []
    numbers: dict[bytes, int] = {}
    last: list[bytes] = []
    for frame in frames:
        image = picture.paint(frame, look)
        columns, new, changes = _columns(image), [], []
        for place, tile in _changed(columns, last if run and run[-1].size == image.size else []):
            if (number := numbers.get(tile)) is None:
                number = numbers[tile] = len(numbers)
                new.append(tile)
            changes.append((place, number))
        strips = [_strip(look, new[start : start + MOST_IN_A_STRIP]) for start in range(0, len(new), MOST_IN_A_STRIP)]
        run.append(Packed(image.size, strips, _in_stretches(changes), not run, image.info.get("board")))
        last = columns
    return run


def _columns(image: Image.Image) -> list[bytes]:
    height = -(-image.height // HEIGHT) * HEIGHT
    return [image.crop((x, 0, x + WIDTH, height)).tobytes("raw", "RGBX") for x in range(0, image.width, WIDTH)]


def _changed(columns: Sequence[bytes], last: Sequence[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, column in enumerate(columns):
        old = last[number] if last else b""
        for start in range(0, len(column), _BYTES) if column != old else ():
            if not old.startswith(tile := column[start : start + _BYTES], start):
                yield (number * len(column) + start) // _BYTES, tile


def _in_stretches(changes: Sequence[tuple[int, int]]) -> str:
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
    """In the look's palette, and otherwise without loss."""
    image, file = Image.frombytes("RGB", (WIDTH, HEIGHT * len(tiles)), b"".join(tiles), "raw", "RGBX"), BytesIO()
    image.info["look"] = look
    picture.indexed(image).convert("RGB").save(file, "WEBP", lossless=True, method=1, quality=0)
    return file.getvalue()
