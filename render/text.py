"""Text in the shipped font: measured, fitted, wrapped and drawn."""

from __future__ import annotations

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from render.theme import RGB

SMALLEST = 20
"""Half of this is the least that reads in a chat preview."""


@lru_cache(maxsize=16)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = Path(__file__).with_name("fonts") / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    # The basic engine is the one that every installation has, so a picture is the same everywhere.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(character: str) -> bytes:
    return _mask(character, SMALLEST, True)[0].tobytes()


def drawable(text: str) -> str:
    """The text on one line, without the characters that the font would draw as empty boxes."""
    if not text.isascii():
        composed = unicodedata.normalize("NFC", text)
        text = "".join(c for c in composed if c.isascii() or c.isspace() or _glyph(c) != _glyph("\U0010ffff"))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def _length(word: str, size: int, bold: bool) -> float:
    return _font(size, bold).getlength(word)


@lru_cache(maxsize=1024)
def _mask(word: str, size: int, bold: bool) -> tuple[Image.Image, int, int]:
    """A word's ink, and where that lies from the middle of its left edge."""
    font = _font(size, bold)
    left, top, right, bottom = map(int, font.getbbox(word, anchor="lm"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), word, 255, font, anchor="lm")
    return mask, left, top


class Text(NamedTuple):
    """One line. It is drawn a word at a time, since words recur from picture to picture and lines do not."""

    words: str
    size: int
    bold: bool = False

    @property
    def width(self) -> int:
        return round(sum(_length(word + " ", self.size, self.bold) for word in self.words.split(" ")) - self._space)

    @property
    def _space(self) -> float:
        return _length(" ", self.size, self.bold)

    def fitted(self, room: float, smallest: int = SMALLEST) -> Text:
        """Made smaller until it fits, and then cut short."""
        text = self._replace(words=drawable(self.words[:200]))
        while text.width > room and text.size > smallest:
            text = text._replace(size=max(smallest, min(text.size - 1, int(text.size * room / text.width))))
        while text.width > room and len(text.words) > 2:
            keep = min(len(text.words) - 2, int(len(text.words) * room / text.width))
            text = text._replace(words=text.words[: max(1, keep)].rstrip() + "…")
        return text

    def wrapped(self, room: int, most_lines: int = 99) -> list[Text]:
        lines: list[str] = []
        for word in drawable(self.words[:2000]).split():
            if lines and self._replace(words=f"{lines[-1]} {word}").width <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
        return [self._replace(words=line).fitted(room, self.size) for line in lines]

    def draw(self, image: Image.Image, x: float, middle: float, rgb: RGB, align: float = 0) -> None:
        """`align` is 0 if x is the left end, 0.5 if the centre, and 1 if the right end."""
        x -= self.width * align
        for word in self.words.split(" "):
            mask, left, top = _mask(word, self.size, self.bold)
            image.paste(rgb if image.mode == "RGB" else (*rgb, 255), (round(x) + left, round(middle) + top), mask)
            x += _length(word + " ", self.size, self.bold)
