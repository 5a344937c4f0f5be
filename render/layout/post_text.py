"""A post's own words on its picture, large enough to read on a phone, so that the picture can be posted alone."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from render.canvas.blocks import rounded_block
from render.text import letters
from render.text.lines import Text, text
from render.theme.look import Look

SIZE = 31
"""In a picture that is shown 360 pixels wide, this is 10 pixels."""
PITCH = 37
PADDING = 12
TALLEST_PICTURE = 1069
"""A chat preview is at most 350 pixels high, so a taller picture would be shown less than 360 wide."""
MOST_LETTERS = 600


def can_draw(look: Look, paragraphs: tuple[str, ...]) -> bool:
    whole = " ".join(paragraphs)
    return len(whole) <= MOST_LETTERS and (whole.isascii() or not letters.missing_from(whole, look.typeface))


def panel(look: Look, paragraphs: tuple[str, ...], width: int, room: int = TALLEST_PICTURE) -> Image.Image | None:
    """None if the words need more than that room, or if one would be cut short."""
    lines = _lines(look, paragraphs, width - 2 * PADDING)
    height = len(lines) * PITCH + PADDING
    if not lines or height > room:
        return None
    image = rounded_block(look, width, height, look["caption"])
    for number, line in enumerate(lines):
        line.draw(image, PADDING, PADDING / 2 + (number + 0.5) * PITCH, look.text_on("caption"))
    return image


@lru_cache(maxsize=4)
def _lines(look: Look, paragraphs: tuple[str, ...], width: int) -> list[Text]:
    lines = [line for words in paragraphs for line in text(look, words, SIZE).wrapped(width)]
    drawn, wanted = "".join(line.words for line in lines), "".join(map(letters.one_line, paragraphs))
    return lines if drawn.replace(" ", "") == "".join(wanted.split()) else []
