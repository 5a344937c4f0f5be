"""Which font draws a letter: the theme's, then the shipped one, then any on this computer."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import category, name

from PIL import ImageFont, features

from render.theme.look import Typeface

SHIPPED = Typeface(*(str(Path(__file__).with_name("fonts") / f"DejaVuSans{cut}.ttf") for cut in ("", "-Bold")))
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
BITMAP_SIZES = (109, 96, 160, 64)
"""Noto's and Apple's colour emoji come only in fixed sizes."""
NO_LETTER = "\U0010ffff"

_EMOJI_FONTS = re.compile("coloremoji|color emoji|seguiemj|twemoji", re.IGNORECASE)
# The usual fonts of Windows, macOS and Linux, which spare a search through all the rest.
_LIKELY = re.compile(
    "^(msyh|yugoth[mb]|malgun|meiryo|msjh|segoeui|nirmala|leelawui|seguisym|ebrima"
    "|pingfang|hiragino sans|applesdgothic|geezapro|kohinoor|thonburi|arial unicode"
    "|notosanscjk|sourcehansans|wqy)",
    re.IGNORECASE,
)
_UNSUITABLE = re.compile("lastresort|italic|oblique|blank", re.IGNORECASE)
_SUGGESTIONS = {
    "HANGUL": "Noto Sans KR",
    "HIRAGANA": "Noto Sans JP",
    "KATAKANA": "Noto Sans JP",
    "CJK": "Noto Sans SC",
    "IDEOGRAPHIC": "Noto Sans SC",
    "FULLWIDTH": "Noto Sans SC",
    "MATHEMATICAL": "Noto Sans Math",
}


def font_folders() -> list[Path]:
    if (given := os.environ.get("DMHOST_FONTS")) is not None:
        return [Path(folder) for folder in given.split(os.pathsep) if folder]
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", ""), "Microsoft/Windows/Fonts")
        return [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), own]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), Path.home() / "Library/Fonts"]
    own_folders = (Path.home() / name for name in (".local/share/fonts", ".fonts"))
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), *own_folders]


@cache
def installed(bold: bool = False) -> list[str]:
    """The font files on this computer, with the likeliest to have a rare letter first."""
    paths = (Path(root, name) for folder in font_folders() for root, _, names in os.walk(folder) for name in names)
    usable = (path for path in paths if path.suffix.lower() in SUFFIXES and not _UNSUITABLE.search(path.name))

    def rank(path: Path) -> tuple[object, ...]:
        is_bold = bool(re.search("bold|bd$|b$", path.stem, re.IGNORECASE))
        is_likely = _LIKELY.match(path.name) or _EMOJI_FONTS.search(path.name)
        return not is_likely, "sans" not in path.name.lower(), is_bold != bold, len(path.name), path.name

    return list(map(str, sorted(usable, key=rank)))


@lru_cache(maxsize=20)
def font(path: str, size: int, is_fallback: bool = False) -> ImageFont.FreeTypeFont:
    """The font at that size. A bitmap font comes at one of its own fixed sizes instead."""
    # The basic engine is the one that every installation has, so Latin text is the same everywhere.
    engine = ImageFont.Layout.RAQM if is_fallback and features.check("raqm") else ImageFont.Layout.BASIC
    for tried in (size, *BITMAP_SIZES):
        try:
            return ImageFont.FreeTypeFont(path, tried, layout_engine=engine)
        except OSError as error:
            fault = error
    raise fault


def is_font(path: str) -> bool:
    try:
        return font(path, 20).size == 20
    except OSError:
        return False


def has_letter(path: str, letter: str) -> bool:
    """Whether the font draws the letter as anything but the box that it uses for every letter that it lacks."""
    try:
        found = font(path, 20)
        drawn, box = (found.getmask(each, "RGBA") for each in (letter, NO_LETTER))
        return bool(drawn.getbbox()) and (drawn.size != box.size or list(drawn) != list(box))
    except (OSError, ValueError):
        return False


def is_emoji(cluster: str) -> bool:
    return "\U0001f000" <= cluster[0] <= "\U0001faff" or "\ufe0f" in cluster


def is_colour_font(path: str) -> bool:
    return bool(_EMOJI_FONTS.search(Path(path).name))


def preferred_files(typeface: Typeface, bold: bool) -> list[str]:
    """The theme's font file, if it has one, and then the shipped one."""
    chosen = (typeface.bold if bold else "") or typeface.regular
    return [*([chosen] if chosen else []), SHIPPED.bold if bold else SHIPPED.regular]


@lru_cache(maxsize=4096)
def file_for(cluster: str, bold: bool, typeface: Typeface) -> str | None:
    """The font file that can draw a letter with its accents, or a whole emoji. None if there is no such font."""

    def candidates() -> Iterator[str]:
        if is_emoji(cluster):
            yield from filter(is_colour_font, installed())
        yield from preferred_files(typeface, bold)
        yield from installed(bold)

    return next((path for path in candidates() if has_letter(path, cluster[0])), None)


def family(called: str) -> Typeface | None:
    """An installed font, by the name that other programs show."""
    cuts: dict[str, str] = {}
    for path in installed():
        try:
            found, cut = font(path, 20).getname()
        except OSError:
            continue
        if (found or "").casefold() == called.casefold():
            cuts.setdefault((cut or "").casefold(), path)
    regular = cuts.get("regular") or cuts.get("book") or next(iter(cuts.values()), "")
    return Typeface(regular, cuts.get("bold", "")) if cuts else None


def suggested_font(letter: str) -> str:
    """The name of a free font that would draw the letter."""
    script = name(letter, "SYMBOL").split()[0]
    if is_emoji(letter):
        return "Noto Color Emoji"
    return _SUGGESTIONS.get(script) or f"Noto Sans {script.title() if category(letter)[0] in 'LMN' else 'Symbols 2'}"
