"""The colours that a look's pictures are saved in. They depend on the look alone, and so on no secret."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from render.theme import photos
from render.theme.look import FIXED, INK, RGB, WARNING, WHITE, Look, blend, ink_on, legible
from rules.seats import SEATS

SIZE = 255
FOR_PHOTOS = 112
SAMPLE = 32
MOST_SAMPLED = 48


@lru_cache(maxsize=4)
def palette(look: Look) -> Image.Image:
    """The flat colours, then those of any photographs, then ramps that keep edges and text smooth."""
    names = [*FIXED, *look.colours]
    flat = [WARNING, *(look[name] for name in names), *map(look.outline, SEATS), *map(look.tint, SEATS)]
    flat += [*map(look.soft_text_on, ("backdrop", "caption", "card")), legible(look["accent"], look["backdrop"])]
    flat += [look.tint(name) for name in ("gold", "red", "green", "blue", "grey")]
    colours = list(dict.fromkeys([*flat, *_photo_colours(look), *_ramps(look)]))[:SIZE]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for rgb in colours for channel in rgb])
    return image


def _ramps(look: Look) -> list[RGB]:
    """Shades between colours that meet at an edge. The most useful come first, since the rest may not fit."""
    grounds = [look[name] for name in ("backdrop", "card", "cell", "caption", "accent", "dmo", "ec")]
    texts = [(ground, ink_on(ground)) for ground in grounds]
    edges = [(look["backdrop"], look["accent"]), (look["grid"], look["cell"]), (look["dmo"], look["ec"])]
    edges += [(look.outline(seat), look[other]) for seat in SEATS for other in (seat, "cell", "card")]
    edges += [(look["accent"], look[other]) for other in ("cell", "dmo", "ec")]
    others = ("red", "green", "blue", "gold", "water", "wood", "orange", "purple", "pink")
    edges += [(look[name], against) for name in others for against in (INK, WHITE)] + [(FIXED["black"], WHITE)]
    rounds = [(texts, (4, 8, 12)), (edges, (8,)), (texts, (2, 6, 10, 14)), (edges, (4, 12)), (texts, range(1, 16, 2))]
    return [blend(*pair, step / 16) for pairs, steps in rounds for step in steps for pair in pairs]


def _photo_colours(look: Look) -> list[RGB]:
    pictures = list(dict.fromkeys([*look.art.values(), *look.faces.values()]))[:MOST_SAMPLED]
    samples = [photos.cropped_to_fill(photo, (SAMPLE, SAMPLE)) for photo in pictures]
    # The logo and the background are on every picture, so they are sampled several times.
    weight = max(1, len(samples) // 6)
    if look.logo:
        samples += [photos.cropped_to_fill(look.logo, (SAMPLE, SAMPLE))] * weight
    if look.background:
        samples += [photos.backdrop(look, (SAMPLE, SAMPLE))] * 2 * weight
    if not samples:
        return []
    strip = Image.new("RGB", (SAMPLE * len(samples), SAMPLE), look["card"])
    for number, sample in enumerate(samples):
        strip.paste(sample, (number * SAMPLE, 0), sample if sample.mode == "RGBA" else None)
    found = strip.quantize(FOR_PHOTOS, Image.Quantize.MEDIANCUT, kmeans=1).getpalette() or []
    return [(found[i] & ~3, found[i + 1] & ~3, found[i + 2] & ~3) for i in range(0, min(len(found), 3 * FOR_PHOTOS), 3)]
