"""A picture as the bytes of a PNG file."""

from __future__ import annotations

from io import BytesIO

from PIL import Image

from render.theme.palette import palette

LARGEST_FILE = 256 * 1024
"""What forums take by default."""
FASTEST, SMALL = 1, 6
"""Levels of compression."""


def indexed(image: Image.Image) -> Image.Image:
    """The picture in its look's palette, which is several times quicker to save than full colour."""
    return image.quantize(palette=palette(image.info["look"]), dither=Image.Dither.NONE)


def png(image: Image.Image) -> bytes:
    """A picture that is too large, as a board full of busy photographs can be, loses colours until it fits."""
    in_palette = indexed(image)
    data = _saved(in_palette, FASTEST)
    if len(data) >= LARGEST_FILE:
        data = _saved(in_palette, SMALL)
    for colours in (96, 48, 24, 12):
        if len(data) >= LARGEST_FILE:
            data = _saved(image.quantize(colours, Image.Quantize.FASTOCTREE), SMALL)
    return data


def _saved(image: Image.Image, compression: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=compression)
    return file.getvalue()
