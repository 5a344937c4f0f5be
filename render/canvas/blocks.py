"""Empty images to draw a heading, a card or a caption on.

They are transparent only when the look has a background picture, since transparency is slower to paste.
"""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from render.canvas.stencil import Stencil
from render.theme.look import RGB, Look

CORNER = 12


def blank_block(look: Look, width: int, height: int) -> Image.Image:
    if look.background:
        return Image.new("RGBA", (width, height), (*look.text_on("backdrop"), 0))
    return Image.new("RGB", (width, height), look["backdrop"])


def rounded_block(
    look: Look, width: int, height: int, rgb: RGB, on: RGB | None = None, radius: int = CORNER
) -> Image.Image:
    """A rounded rectangle. Its corners show the colour that it stands `on`, by default the backdrop."""
    ground = on or (None if look.background else look["backdrop"])
    disc = _disc(rgb, ground, radius)
    image = Image.new(disc.mode, (width, height), rgb)
    for right in (0, 1):
        for low in (0, 1):
            quarter = disc.crop((right * radius, low * radius, (right + 1) * radius, (low + 1) * radius))
            image.paste(quarter, (right * (width - radius), low * (height - radius)))
    return image


@lru_cache(maxsize=16)
def _disc(rgb: RGB, ground: RGB | None, radius: int) -> Image.Image:
    size = 2 * radius, 2 * radius
    disc = Image.new("RGB", size, ground) if ground else Image.new("RGBA", size, (*rgb, 0))
    disc.paste(rgb, mask=Stencil(size).rounded((0, 0, *size), radius).mask())
    return disc


def overlay(image: Image.Image, sprite: Image.Image, left: int, top: int) -> None:
    """Draw a sprite on an image. On a transparent image, a plain paste would erase what lies around the sprite."""
    if image.mode == sprite.mode == "RGBA":
        image.alpha_composite(sprite, (max(0, left), max(0, top)))
    else:
        image.paste(sprite, (left, top), sprite if sprite.mode == "RGBA" else None)
