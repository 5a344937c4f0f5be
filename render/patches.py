"""A run of pictures, each stored as only what changed since the one before."""

from __future__ import annotations

from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageChops

from render.palette import SIZE as CLEAR
from render.picture import indexed

TILE = 4
"""Whole tiles pack smaller than the scattered pixels that really differ."""
WHOLE_EVERY = 60
"""So that a page need not lay many patches to show any one picture."""

_IF_ANY = [0, *[255] * 255]
_IF_NONE = [255, *[0] * 255]


class Patch(NamedTuple):
    image: Image.Image
    corner: tuple[int, int] | None
    """Where it lies on the picture before, or None for a whole picture."""

    def webp(self) -> bytes:
        """Without loss, and a third smaller than a PNG."""
        file = BytesIO()
        self.image.convert("RGBA").save(file, "WEBP", lossless=True, method=1, quality=0)
        return file.getvalue()


class Patcher:
    def __init__(self) -> None:
        self._last: Image.Image | None = None
        self._count = 0

    def patch(self, picture: Image.Image) -> Patch:
        flat = indexed(picture)
        last, self._last = self._last, Image.frombytes("L", flat.size, flat.tobytes())
        self._count += 1
        if last is None or last.size != flat.size or self._count % WHOLE_EVERY == 0:
            return Patch(flat, None)
        changed = ImageChops.difference(last, self._last)
        box = changed.getbbox() or (0, 0, 1, 1)
        part, same = flat.crop(box), changed.crop(box).point(_IF_ANY).reduce(TILE).point(_IF_NONE)
        same = same.resize((same.width * TILE, same.height * TILE), Image.Resampling.NEAREST)
        part.paste(CLEAR, mask=same.crop((0, 0, *part.size)))
        part.info["transparency"] = CLEAR
        return Patch(part, box[:2])
