"""How pictures look: a theme's colours, font and art, and people's faces. It is no part of a record."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rules.scene import Colour, Token
from rules.seats import Seat

RGB = tuple[int, int, int]
Photo = bytes
"""A small PNG."""

# Every channel is a multiple of four, which Pillow's palette look-up keeps exact.
INK, WHITE, WARNING = (32, 36, 44), (252, 252, 252), (252, 196, 40)
"""`WARNING` is the band on a private picture, which no theme may disguise."""
FIXED: dict[str, RGB] = {
    "ink": INK,
    "white": WHITE,
    "black": (0, 0, 0),
    "grey": (156, 156, 156),
    "muted": (100, 108, 120),
}
_DEFAULT: dict[str, RGB] = {
    "backdrop": (28, 36, 48),
    "caption": (48, 60, 76),
    "card": (248, 248, 244),
    "cell": (244, 236, 216),
    "grid": (196, 184, 156),
    "accent": WARNING,
    "dmo": (168, 32, 48),
    "ec": (160, 208, 252),
    "water": (120, 192, 204),
    "wood": (212, 168, 112),
    "red": (220, 48, 40),
    "green": (32, 168, 80),
    "blue": (40, 100, 232),
    "gold": WARNING,
    "orange": (244, 128, 24),
    "purple": (124, 60, 180),
    "pink": (248, 152, 200),
}
_LIGHT = {
    "backdrop": (228, 232, 240),
    "caption": (204, 212, 228),
    "card": WHITE,
    "cell": (252, 252, 244),
    "grid": (132, 140, 156),
    "accent": (236, 148, 0),
}
_HIGH_CONTRAST = {
    "backdrop": (0, 0, 0),
    "caption": (36, 36, 36),
    "card": WHITE,
    "cell": WHITE,
    "grid": (0, 0, 0),
    "accent": (252, 112, 160),
    "dmo": (0, 24, 132),
    "ec": (252, 188, 0),
    "gold": (252, 224, 0),
    "wood": (188, 172, 156),
}
THEMES: dict[str, dict[str, RGB]] = {
    "default": _DEFAULT,
    "light": _DEFAULT | _LIGHT,
    "high-contrast": _DEFAULT | _HIGH_CONTRAST,
}
READABLE = 4.5
"""The contrast that small print needs, by the web's accessibility guidelines."""


class Typeface(NamedTuple):
    """The files of a theme's font. Without them, and for any letter that they lack, the shipped font is used."""

    regular: str = ""
    bold: str = ""


@dataclass(frozen=True, eq=False)
class Look:
    """A theme, with people's faces. Sprites are cached for each instance, so make one once and keep it."""

    colours: Mapping[str, RGB]
    typeface: Typeface = Typeface()  # noqa: RUF009
    logo: Photo | None = None
    background: Photo | None = None
    art: Mapping[str, Photo] = field(default_factory=dict)
    faces: Mapping[str, Photo] = field(default_factory=dict)
    """Like `art`, it is keyed by `art_key`."""

    def __getitem__(self, colour: Colour | str) -> RGB:
        name = colour.value if isinstance(colour, Seat) else colour
        return FIXED.get(name) or self.colours[name]

    def tint(self, colour: Colour | str) -> RGB:
        """A cell's colour with a little of this one. A player's pale colour needs more to show."""
        is_pale_seat = isinstance(colour, Seat) and not is_dark(self[colour])
        return blend(self["cell"], self[colour], 0.45 if is_pale_seat else 0.25)

    def outline(self, colour: Colour | str) -> RGB:
        rgb = self[colour]
        if rgb == FIXED["black"] or (is_dark(rgb) and is_dark(self["cell"])):
            return WHITE
        if isinstance(colour, Seat):
            return blend(rgb, FIXED["black"], 0.5 if is_dark(rgb) else 0.68)
        return INK

    def text_on(self, ground: str) -> RGB:
        return ink_on(self[ground])

    def soft_text_on(self, ground: str) -> RGB:
        return legible(blend(self.text_on(ground), self[ground], 0.3), self[ground], 6)

    def face_of(self, name: str) -> Photo | None:
        return self.faces.get(art_key(name)) or self.art.get(art_key(name))

    def art_for(self, token: Token) -> Photo | None:
        if not token.name:
            return None
        return self.art.get(art_key(token.name)) or (self.face_of(token.name) if token.is_person else None)


DEFAULT = Look(_DEFAULT)


def art_key(name: str) -> str:
    """A name in the form that matches a picture's file name: the same for "Mary Kate" and `mary_kate`."""
    folded = re.sub("['’.]", "", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(re.split(r"[\s_-]+", folded)).strip()


def blend(first: RGB, second: RGB, share: float) -> RGB:
    """`first`, moved that share of the way to `second`."""
    red, green, blue = (int(a + (b - a) * share) & ~3 for a, b in zip(first, second, strict=True))
    return red, green, blue


@lru_cache(maxsize=512)
def _luminance(rgb: RGB) -> float:
    return float(sum(share * (level / 255) ** 2.2 for share, level in zip((0.2126, 0.7152, 0.0722), rgb, strict=True)))


def contrast(first: RGB, second: RGB) -> float:
    low, high = sorted((_luminance(first), _luminance(second)))
    return (high + 0.05) / (low + 0.05)


def is_dark(rgb: RGB) -> bool:
    return contrast(rgb, WHITE) > contrast(rgb, INK)


def ink_on(rgb: RGB) -> RGB:
    return WHITE if is_dark(rgb) else INK


@lru_cache(maxsize=256)
def legible(rgb: RGB, ground: RGB, least: float = READABLE) -> RGB:
    """The colour, made lighter or darker if it must be to be read on that ground."""
    shades = (blend(rgb, ink_on(ground), step / 8) for step in range(8))
    return next((shade for shade in shades if contrast(shade, ground) >= least), ink_on(ground))
