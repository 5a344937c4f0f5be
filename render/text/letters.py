"""Drawing one word in any script, with each run of letters in a font that has them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.text import typefaces
from render.theme.look import Typeface

BASELINE = 0.346
"""How far below the middle of a line its letters stand, as a share of their size."""
LEFT_TO_RIGHT = "\u200e"

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_PLACEHOLDER = "\U000f0000"
"""The first of the private-use characters, which have no meaning and run from left to right."""
_JOINERS = "\u200c\u200d"


class Glyphs(NamedTuple):
    image: Image.Image
    """A mask, or a colour picture for an emoji."""
    left: int
    top: int
    """The image's offset from the middle of the word's left edge."""


def one_line(text: str) -> str:
    """The text on one line, without the invisible marks that could reverse its direction."""
    if not text.isascii():
        kept = f"{_JOINERS}{LEFT_TO_RIGHT}"
        text = unicodedata.normalize("NFC", text)
        text = "".join(c for c in text if unicodedata.category(c) != "Cf" or c in kept or c >= "\U000e0020")
    return " ".join(text.split())


def with_direction_mark(name: str) -> str:
    """The name, closed by a direction mark if it runs right to left, so that a number after it stays after it."""
    return name + LEFT_TO_RIGHT if _RIGHT_TO_LEFT.search(name) else name


def in_visual_order(line: str) -> str:
    """The letters from left to right, with Arabic ones in their joined forms."""
    return _reordered(line) if _RIGHT_TO_LEFT.search(line) else line


@lru_cache(maxsize=256)
def _reordered(line: str) -> str:
    from arabic_reshaper import reshape
    from bidi.algorithm import get_display

    # The library would take an emoji apart, and fails on a letter that is newer than Python. So each of those is
    # swapped for a placeholder, and swapped back afterwards.
    parts = list(clusters(line.replace(LEFT_TO_RIGHT, _PLACEHOLDER)))
    originals = {ord(_PLACEHOLDER): ""}
    for at, part in enumerate(parts):
        if _RIGHT_TO_LEFT.match(part) and unicodedata.bidirectional(part[0]):
            parts[at] = part[0]
        elif part != _PLACEHOLDER and (len(part) > 1 or not unicodedata.bidirectional(part)):
            code = ord(_PLACEHOLDER) + 1 + at
            parts[at], originals[code] = chr(code), part
    direction = "L" if re.search("[A-Za-z]", line) else None
    return str(get_display(reshape("".join(parts)), base_dir=direction)).translate(originals)


def clusters(word: str) -> Iterator[str]:
    """Each letter with its accents, and each emoji whole."""
    cluster = ""
    for letter in word:
        is_flag = len(cluster) == 1 and all("\U0001f1e6" <= each <= "\U0001f1ff" for each in (cluster, letter))
        is_added = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf") or "\U0001f3fb" <= letter <= "\U0001f3ff"
        if cluster and not (is_flag or is_added or cluster[-1] == "\u200d"):
            yield cluster
            cluster = ""
        cluster += letter
    if cluster:
        yield cluster


def missing_from(text: str, typeface: Typeface) -> list[str]:
    """The letters that no font here can draw."""
    words = (word for word in one_line(text).split() if not word.isascii())
    found = dict.fromkeys(each for word in words for each in clusters(word) if not each.isascii())
    return [each[0] for each in found if _is_visible(each) and not typefaces.file_for(each, True, typeface)]


def _is_visible(cluster: str) -> bool:
    return unicodedata.category(cluster[0]) != "Cf" and cluster[0] not in "\ufe0e\ufe0f\u115f\u1160\u3164\u2800"


@lru_cache(maxsize=1024)
def draw_word(word: str, size: int, bold: bool, typeface: Typeface) -> tuple[tuple[Glyphs, ...], float]:
    """The word's images, and its width."""
    if _is_plain(word, typeface):
        return (_draw_plain_word(word, size, bold, typeface),), width_of(word, size, bold, typeface)
    inks: list[Glyphs] = []
    x = 0.0
    for path, run in _runs_by_font(word, bold, typeface):
        is_fallback = path not in typefaces.preferred_files(typeface, bold)
        if path:
            drawn = [_draw_run(run, path, size, is_fallback)]
        else:
            drawn = [_numbered_box(cluster, size) for cluster in clusters(run)]
        for ink, width in drawn:
            inks.append(ink._replace(left=ink.left + round(x)))
            x += width
    return tuple(inks), x


@lru_cache(maxsize=4096)
def width_of(word: str, size: int, bold: bool, typeface: Typeface) -> float:
    """A word's width, found without drawing where possible: words are measured at many sizes and drawn at one."""
    if _is_plain(word, typeface):
        return typefaces.font(typefaces.preferred_files(typeface, bold)[0], size).getlength(word)
    return draw_word(word, size, bold, typeface)[1]


def _is_plain(word: str, typeface: Typeface) -> bool:
    """Whether it is ASCII in the shipped font, as nearly every word is."""
    return word.isascii() and not typeface.regular


def _draw_plain_word(word: str, size: int, bold: bool, typeface: Typeface) -> Glyphs:
    """Asking the font for a word's box costs as much as drawing it, so it is drawn with room to spare, and trimmed."""
    font = typefaces.font(typefaces.preferred_files(typeface, bold)[0], size)
    image = Image.new("L", (round(width_of(word, size, bold, typeface)) + 2 * size, 2 * size))
    baseline = size * 3 // 2
    ImageDraw.Draw(image).text((size, baseline), word, "white", font, anchor="ls")
    left, top, _, _ = box = image.getbbox() or (0, 0, 1, 1)
    return Glyphs(image.crop(box), left - size, round(top - baseline + size * BASELINE))


def _runs_by_font(word: str, bold: bool, typeface: Typeface) -> Iterator[tuple[str | None, str]]:
    if word.isspace():
        yield typefaces.preferred_files(typeface, bold)[0], word
        return
    seen = filter(_is_visible, clusters(word))
    for path, run in groupby(seen, lambda cluster: typefaces.file_for(cluster, bold, typeface)):
        yield path, "".join(run)


def _draw_run(letters: str, path: str, size: int, is_fallback: bool) -> tuple[Glyphs, float]:
    font = typefaces.font(path, size, is_fallback and not _RIGHT_TO_LEFT.search(letters))
    if font.layout_engine == font.layout_engine.BASIC:
        letters = re.sub(f"[{_JOINERS}\ufe0e\ufe0f]", "", letters)
    is_picture = is_fallback and (font.size != size or typefaces.is_colour_font(path))
    left, top, right, bottom = map(int, font.getbbox(letters, "RGBA" if is_picture else "", anchor="ls"))
    image = Image.new("RGBA" if is_picture else "L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), letters, "white", font, anchor="ls", embedded_color=is_picture)
    scale = 1 if font.size == size else 0.95 * size / font.size
    if scale != 1:
        image = image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    return Glyphs(image, round(left * scale), round(top * scale + size * BASELINE)), font.getlength(letters) * scale


def _numbered_box(cluster: str, size: int) -> tuple[Glyphs, float]:
    """A letter that no font has is drawn as its number in a frame, so that two of them still differ."""
    digits, side = f"{ord(cluster[0]):04X}"[-4:], max(6, size)
    image = Image.new("L", (side, side))
    draw, small = ImageDraw.Draw(image), typefaces.font(typefaces.SHIPPED.bold, max(3, side * 2 // 5))
    draw.rectangle((0, 0, side - 1, side - 1), outline=255)
    for row in (0, 1):
        draw.text((side / 2, side * (0.3 + 0.42 * row)), digits[2 * row : 2 * row + 2], 255, small, anchor="mm")
    return Glyphs(image, 1, -side // 2), side + 2
