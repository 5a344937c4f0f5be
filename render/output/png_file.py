"""A picture with a palette, as the bytes of a PNG file. Pillow's own writer takes ten times as long."""

from __future__ import annotations

import struct
import zlib

from PIL import Image

from render.theme.palette import palette

try:
    from isal.isal_zlib import compress as quickly_compressed
except ImportError:
    # It is not built for every kind of computer.
    from zlib import compress as quickly_compressed  # type: ignore[assignment, unused-ignore]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, WITH_PALETTE = 8, 3


LARGEST_FILE = 256 * 1024


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=palette(image.info["look"]), dither=Image.Dither.NONE)


def png(image: Image.Image) -> bytes:
    """A board that is full of busy photographs loses some colours, to stay within what forums take."""
    data = png_file(flat := indexed(image))
    for colours in (None, 96, 48, 24, 12):
        if len(data) < LARGEST_FILE:
            break
        data = png_file(image.quantize(colours, Image.Quantize.FASTOCTREE) if colours else flat, is_hurried=False)
    return data


def png_file(image: Image.Image, is_hurried: bool = True) -> bytes:
    # Each row begins with a zero, which says that it is not filtered.
    rows = image.crop((-1, 0, *image.size)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">II5B", *image.size, BITS, WITH_PALETTE, 0, 0, 0),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": quickly_compressed(rows, 1) if is_hurried else zlib.compress(rows, 6),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
