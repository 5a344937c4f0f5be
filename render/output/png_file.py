"""A picture as the bytes of a PNG file."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from render.theme.palette import palette

LARGEST_FILE = 256 * 1024
"""What forums take by default."""
FASTEST, SMALL = 1, 6
"""Levels of compression."""
DESCRIPTION = "Description"


def indexed(image: Image.Image) -> Image.Image:
    """The picture in its look's palette, which is several times quicker to save than full colour."""
    return image.quantize(palette=palette(image.info["look"]), dither=Image.Dither.NONE)


def png(image: Image.Image) -> bytes:
    """A picture that is too large, as a board full of busy photographs can be, loses colours until it fits."""
    in_palette, post = indexed(image), image.info.get("post", "")
    data = _saved(in_palette, FASTEST, post)
    if len(data) >= LARGEST_FILE:
        data = _saved(in_palette, SMALL, post)
    for colours in (96, 48, 24, 12):
        if len(data) >= LARGEST_FILE:
            data = _saved(image.quantize(colours, Image.Quantize.FASTOCTREE), SMALL, post)
    return data


def post_in(path: Path) -> str:
    """The post that a saved picture carries, if it carries one."""
    with Image.open(path, formats=["PNG"]) as image:
        return str(image.info.get(DESCRIPTION, ""))


def _saved(image: Image.Image, compression: int, post: str) -> bytes:
    file, notes = BytesIO(), PngInfo()
    if post:
        notes.add_itxt(DESCRIPTION, post)
    image.save(file, "PNG", compress_level=compression, pnginfo=notes)
    return file.getvalue()
