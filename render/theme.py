"""The one theme: its colours, and the fixed palette that every picture is saved in."""

from functools import cache

from PIL import Image

from rules.scene import Colour
from rules.seats import DMO, EC

RGB = tuple[int, int, int]

# Every channel is a multiple of four, which Pillow's palette look-up keeps exact.
BACKDROP = (28, 36, 48)
RAISED = (48, 60, 76)
PALE = (176, 188, 204)
CARD = (248, 248, 244)
CELL = (244, 236, 216)
GRID = (196, 184, 156)
NAVY = (20, 60, 120)
MAROON = (88, 12, 24)

COLOURS: dict[Colour, RGB] = {
    DMO: (168, 32, 48),
    EC: (160, 208, 252),
    "ink": (32, 36, 44),
    "muted": (100, 108, 120),
    "white": (252, 252, 252),
    "grey": (156, 156, 156),
    "black": (0, 0, 0),
    "red": (220, 48, 40),
    "green": (32, 168, 80),
    "blue": (40, 100, 232),
    "gold": (252, 196, 40),
    "water": (120, 192, 204),
    "wood": (212, 168, 112),
}
INK, MUTED, WHITE, GOLD = COLOURS["ink"], COLOURS["muted"], COLOURS["white"], COLOURS["gold"]


def blend(first: RGB, second: RGB, share: float) -> RGB:
    """`first`, moved that share of the way to `second`."""
    red, green, blue = (int(a + (b - a) * share) & ~3 for a, b in zip(first, second, strict=True))
    return red, green, blue


def tint(colour: Colour) -> RGB:
    return blend(CELL, COLOURS[colour], 0.45 if colour is EC else 0.25)


def is_dark(rgb: RGB) -> bool:
    return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2] < 135


def ink_on(rgb: RGB) -> RGB:
    return WHITE if is_dark(rgb) else INK


def outline(colour: Colour) -> RGB:
    return MAROON if colour is DMO else NAVY if colour is EC else WHITE if colour == "black" else INK


@cache
def palette() -> Image.Image:
    """The flat colours, then ramps between those that meet, which keep edges and text smooth."""
    dmo, ec = COLOURS[DMO], COLOURS[EC]
    flat = [BACKDROP, RAISED, PALE, CARD, CELL, GRID, NAVY, MAROON, *COLOURS.values(), *map(tint, COLOURS)]
    fine = [(BACKDROP, WHITE), (INK, CELL), (RAISED, WHITE), (INK, GOLD), (dmo, WHITE), (INK, ec), (INK, CARD)]
    coarse = [(BACKDROP, PALE), (MAROON, CELL), (NAVY, CELL), (NAVY, ec), (MAROON, dmo), (GRID, CELL), (GOLD, CELL)]
    coarse += [(GOLD, dmo), (GOLD, ec), (GOLD, NAVY), (MUTED, CARD), (dmo, ec), (MAROON, CARD), (NAVY, CARD)]
    others: tuple[Colour, ...] = ("red", "green", "blue", "water", "wood", "grey", "black")
    coarse += [(COLOURS[colour], against) for colour in others for against in (INK, WHITE)]
    ramps = [blend(*pair, step / 12) for pair in fine for step in range(1, 12)]
    ramps += [blend(*pair, step / 6) for pair in coarse for step in range(1, 6)]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for rgb in dict.fromkeys(flat + ramps) for channel in rgb])
    return image
