"""Pictures as an animated GIF, written a frame at a time, so that a long match needs no more memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from PIL import GifImagePlugin, Image, ImageChops, ImageOps

from render.output.png_file import indexed


def gif(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """Each frame is a picture and its milliseconds. Only the part that changed is stored."""
    last = None
    for picture, milliseconds in frames:
        if last and picture.size != last.size:
            picture = _padded(picture, last.size)
        if last is None:
            changed = 0, 0, *picture.size
        else:
            # A frame cannot be empty, so one that changes nothing stores a pixel.
            changed = ImageChops.difference(picture, last).getbbox() or (0, 0, 1, 1)
        part = indexed(picture.crop(changed))
        if last is None:
            yield b"".join(GifImagePlugin.getheader(part, info={"loop": 0, "optimize": False})[0])
        yield b"".join(GifImagePlugin.getdata(part, changed[:2], duration=milliseconds, disposal=1))
        last = picture
    yield b";"


def _padded(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    padded = ImageOps.pad(picture, size, color=picture.info["look"]["backdrop"])
    padded.info["look"] = picture.info["look"]
    return padded
