"""A line of text: measured, fitted, wrapped and drawn."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.canvas.blocks import overlay
from render.text import letters
from render.theme.look import RGB, Look, Typeface

SMALLEST = 20
"""The usual size of small print. A chat preview halves it, and anything smaller cannot be read there."""


def text(look: Look, words: str, size: int = SMALLEST, bold: bool = False) -> Text:
    return Text(letters.one_line(words[:2000]), size, bold, look.typeface)


class Text(NamedTuple):
    """A line of text. It is drawn and cached a word at a time, since words recur far more often than lines."""

    words: str
    size: int
    bold: bool
    typeface: Typeface

    @property
    def width(self) -> int:
        return _width(self)

    def _width_of(self, word: str) -> float:
        return letters.width_of(word, self.size, self.bold, self.typeface)

    def fitted(self, room: float, smallest: int = SMALLEST) -> Text:
        """The line shrunk to fit the room, down to the smallest size, and then cut short if it must be."""
        line = self._replace(words=self.words[:200])
        while (width := line.width) > room and line.size > smallest:
            line = line._replace(size=max(smallest, min(line.size - 1, int(line.size * room / width))))
        while (width := line.width) > room and len(line.words) > 2:
            keep = min(len(line.words) - 2, int(len(line.words) * room / width))
            line = line._replace(words=line.words[: max(1, keep)].rstrip() + "…")
        return line

    def fits(self, room: float, smallest: int = SMALLEST) -> bool:
        """Whether the line can be shrunk to fit without being cut short."""
        return self.fitted(room, smallest).words == self.words

    def wrapped(self, room: int, most_lines: int = 99) -> list[Text]:
        lines: list[str] = []
        for word in (part for whole in self.words.split() for part in self._broken(whole, room)):
            if lines and self._replace(words=f"{lines[-1]} {word}").width <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
        return [self._replace(words=line).fitted(room, self.size) for line in lines]

    def _broken(self, word: str, room: int) -> Iterator[str]:
        """A long word in parts that fit, since Chinese and Japanese have no spaces to break a line at."""
        if word.isascii() or self._width_of(word) <= room:
            yield word
            return
        part, used = "", 0.0
        for cluster in letters.clusters(word):
            if part and used + self._width_of(cluster) > room:
                yield part
                part, used = "", 0.0
            part, used = part + cluster, used + self._width_of(cluster)
        yield part

    def draw(self, image: Image.Image, x: float, middle: float, rgb: RGB, align: float = 0) -> None:
        """`align` is 0 if x is the left end, 0.5 if the centre, and 1 if the right end."""
        x -= self.width * align if align else 0
        colour = rgb if image.mode == "RGB" else (*rgb, 255)
        for word in letters.in_visual_order(self.words).split(" "):
            inks, width = letters.draw_word(word, self.size, self.bold, self.typeface)
            for ink, left, top in inks:
                if ink.mode == "L":
                    image.paste(colour, (round(x) + left, round(middle) + top), ink)
                else:
                    overlay(image, ink, round(x) + left, round(middle) + top)
            x += width + self._width_of(" ")


@lru_cache(maxsize=256)
def _width(line: Text) -> int:
    words = letters.in_visual_order(line.words).split(" ")
    return round(sum(map(line._width_of, words)) + line._width_of(" ") * (len(words) - 1))
