"""A word as ink, in any script: each run of letters in a font that has them."""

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
_MARK = "\U000f0000"
"""The first of some characters that mean nothing, and run from left to right."""
_JOINERS = "\u200c\u200d"


class Ink(NamedTuple):
    image: Image.Image
    """A mask, or a colour picture for an emoji."""
    left: int
    top: int
    """From the middle of the word's left edge."""


def one_line(text: str) -> str:
    """Without the invisible marks that could turn a sentence around."""
    if not text.isascii():
        kept = f"{_JOINERS}{LEFT_TO_RIGHT}"
        text = unicodedata.normalize("NFC", text)
        text = "".join(c for c in text if unicodedata.category(c) != "Cf" or c in kept or c >= "\U000e0020")
    return " ".join(text.split())


def set_apart(name: str) -> str:
    """So that a number after a right-to-left name is not taken into it."""
    return name + LEFT_TO_RIGHT if _RIGHT_TO_LEFT.search(name) else name


def as_seen(line: str) -> str:
    """The letters from left to right, with Arabic ones in their joined forms."""
    return _reordered(line) if _RIGHT_TO_LEFT.search(line) else line


@lru_cache(maxsize=256)
def _reordered(line: str) -> str:
    from arabic_reshaper import reshape
    from bidi.algorithm import get_display

    # The library would take an emoji apart, and fails on a letter that is newer than Python, so those stand aside.
    parts, aside = list(clusters(line.replace(LEFT_TO_RIGHT, _MARK))), {ord(_MARK): ""}
    for at, part in enumerate(parts):
        if _RIGHT_TO_LEFT.match(part) and unicodedata.bidirectional(part[0]):
            parts[at] = part[0]
        elif part != _MARK and (len(part) > 1 or not unicodedata.bidirectional(part)):
            parts[at], aside[ord(_MARK) + 1 + at] = chr(ord(_MARK) + 1 + at), part
    direction = "L" if re.search("[A-Za-z]", line) else None
    return str(get_display(reshape("".join(parts)), base_dir=direction)).translate(aside)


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
    return [each[0] for each in found if _is_seen(each) and not typefaces.file_for(each, True, typeface)]


def _is_seen(cluster: str) -> bool:
    return unicodedata.category(cluster[0]) != "Cf" and cluster[0] not in "\ufe0e\ufe0f\u115f\u1160\u3164\u2800"


@lru_cache(maxsize=1024)
def inked(word: str, size: int, bold: bool, typeface: Typeface) -> tuple[tuple[Ink, ...], float]:
    """The word's ink, and its width."""
    inks: list[Ink] = []
    x = 0.0
    for path, run in _runs(word, bold, typeface):
        is_fallback = path not in typefaces.own_files(typeface, bold)
        for ink, width in [_run(run, path, size, is_fallback)] if path else (_box(c, size) for c in clusters(run)):
            inks.append(ink._replace(left=ink.left + round(x)))
            x += width
    return tuple(inks), x


@lru_cache(maxsize=4096)
def width_of(word: str, size: int, bold: bool, typeface: Typeface) -> float:
    """Words are measured at many sizes and drawn at one, so this draws as little as it can."""
    if word.isascii() and not typeface.regular:
        return typefaces.font(typefaces.own_files(typeface, bold)[0], size).getlength(word)
    return inked(word, size, bold, typeface)[1]


def _runs(word: str, bold: bool, typeface: Typeface) -> Iterator[tuple[str | None, str]]:
    if word.isspace() or (word.isascii() and not typeface.regular):
        yield typefaces.own_files(typeface, bold)[0], word
        return
    seen = filter(_is_seen, clusters(word))
    for path, run in groupby(seen, lambda cluster: typefaces.file_for(cluster, bold, typeface)):
        yield path, "".join(run)


def _run(letters: str, path: str, size: int, is_fallback: bool) -> tuple[Ink, float]:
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
    return Ink(image, round(left * scale), round(top * scale + size * BASELINE)), font.getlength(letters) * scale


def _box(cluster: str, size: int) -> tuple[Ink, float]:
    """A letter that no font has is drawn as its number in a frame, so that two of them still differ."""
    digits, side = f"{ord(cluster[0]):04X}"[-4:], max(6, size)
    image = Image.new("L", (side, side))
    draw, small = ImageDraw.Draw(image), typefaces.font(typefaces.SHIPPED.bold, max(3, side * 2 // 5))
    draw.rectangle((0, 0, side - 1, side - 1), outline=255)
    for row in (0, 1):
        draw.text((side / 2, side * (0.3 + 0.42 * row)), digits[2 * row : 2 * row + 2], 255, small, anchor="mm")
    return Ink(image, 1, -side // 2), side + 2
