"""Warnings about a theme in which players could not tell two things apart."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from coloraide import Color
from PIL import Image, ImageChops, ImageStat

from render.theme import photos
from render.theme.look import READABLE, RGB, Look, Photo, contrast
from rules.wording import listed

FULL_COLOUR = "in full colour"
VISION_FILTERS = {
    "in grey": "grayscale",
    "to red-blind eyes": "protan",
    "to green-blind eyes": "deutan",
    "to blue-blind eyes": "tritan",
}
MUST_DIFFER = (
    ("dmo", "ec", "The two players' colours", 20),
    ("cell", "backdrop", "The cells and the backdrop around and between them", 3),
    ("cell", "grid", "The cells and the lines between them", 8),
    ("cell", "water", "The cells and water", 8),
    ("card", "accent", "The players' cards and the frame on the one who is to move", 8),
    ("cell", "dmo", "The cells and the DMO's pieces", 6),
    ("cell", "ec", "The cells and the EC's pieces", 6),
)
"""Two colours, what they are, and the least distance between them by CIEDE2000. Pieces have outlines, so need less."""
NAMED_COLOURS, NAMED_DISTANCE = ("red", "green", "blue", "gold", "orange", "purple", "pink"), 10
ALIKE_PICTURES = 6
"""The mean difference in level, of 255, below which two small pictures pass for one."""


def warnings_about(look: Look) -> Iterator[str]:
    for first, second, what, least in MUST_DIFFER:
        alike = [eyes for eyes in (FULL_COLOUR, *VISION_FILTERS) if _distance(look[first], look[second], eyes) < least]
        if alike:
            yield f"{what} ({first} and {second}) look alike {FULL_COLOUR if FULL_COLOUR in alike else listed(alike)}."
    # Where a game uses these it letters them too, so only full colour matters.
    for first, second in combinations(NAMED_COLOURS, 2):
        if _distance(look[first], look[second], FULL_COLOUR) < NAMED_DISTANCE:
            yield f"The colours {first} and {second} look alike."
    for ground in ("backdrop", "caption", "card", "cell", "accent", "dmo", "ec"):
        if contrast(look[ground], look.text_on(ground)) < READABLE:
            yield f"Words are hard to read on {ground}. Make it lighter or darker."
    yield from _alike_art(look)


def _distance(first: RGB, second: RGB, eyes: str) -> float:
    one, two = (Color("srgb", [level / 255 for level in rgb]) for rgb in (first, second))
    if eyes in VISION_FILTERS:
        one, two = (colour.filter(VISION_FILTERS[eyes]).clip() for colour in (one, two))
    return float(one.delta_e(two, method="2000"))


def _alike_art(look: Look) -> Iterator[str]:
    small = {name: _thumbnail(look, photo) for name, photo in look.art.items()}
    for (first, one), (second, two) in combinations(small.items(), 2):
        if max(ImageStat.Stat(ImageChops.difference(one, two)).mean) < ALIKE_PICTURES:
            yield f"The art for “{first}” and for “{second}” looks alike at the size of a piece."


def _thumbnail(look: Look, photo: Photo) -> Image.Image:
    picture, ground = photos.cropped_to_fill(photo, (16, 16)), Image.new("RGB", (16, 16), look["grey"])
    ground.paste(picture, mask=picture)
    return ground
