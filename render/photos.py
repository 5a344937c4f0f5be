"""Hosts' own pictures: read as phones save them, made small, and cut to fit."""

from __future__ import annotations

import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFilter, ImageOps

from render.look import Look, Photo
from rules.events import Refusal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".avif", ".heic", ".heif")
LARGEST_FILE = 40 * 1024 * 1024
MOST_PIXELS = 52_000_000
"""A JPEG may have more, since it can be read at a smaller size."""
VEIL = 0.62
"""How far a background is faded into the backdrop's colour, so that words can be read on it."""


def small_copy(path: Path, side: int) -> Photo:
    """Upright, no larger than `side`, and without the camera's notes, which may say where it was taken."""
    if not path.is_file():
        raise Refusal("usage", f"There is no picture at {path}.")
    if path.stat().st_size > LARGEST_FILE:
        raise Refusal("usage", f"{path} is larger than the limit of {LARGEST_FILE >> 20} MiB for a picture.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            image.draft("RGB", (2 * side, 2 * side))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            small = _reduced(image, side)
    except Image.DecompressionBombError:
        raise Refusal("usage", f"{path} has over {MOST_PIXELS // 10**6} million pixels. Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        cause = "is in the iPhone's own format" if path.suffix.lower() in (".heic", ".heif") else "is no whole picture"
        raise Refusal("usage", f"{path} {cause}. Save it as JPEG, PNG or WebP.") from None
    file = BytesIO()
    small.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _reduced(image: Image.Image, side: int) -> Image.Image:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256)
    small = image.convert("RGBA" if image.has_transparency_data else "RGB")
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    small.info.clear()
    return small


def is_whole(photo: Photo) -> bool:
    """A small copy on the disk may have been cut short or overwritten."""
    try:
        Image.open(BytesIO(photo), formats=["PNG"]).verify()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return True


@lru_cache(maxsize=16)
def opened(photo: Photo) -> Image.Image:
    return Image.open(BytesIO(photo), formats=["PNG"]).convert("RGBA")


def covering(photo: Photo, size: tuple[int, int]) -> Image.Image:
    """Cropped to fill the size. A face is usually above the middle."""
    return ImageOps.fit(opened(photo), size, Image.Resampling.BICUBIC, centering=(0.5, 0.3))


@lru_cache(maxsize=4)
def inside(photo: Photo, size: tuple[int, int]) -> Image.Image:
    return ImageOps.contain(opened(photo), size, Image.Resampling.LANCZOS)


@lru_cache(maxsize=2)
def backdrop(look: Look, size: tuple[int, int]) -> Image.Image:
    """The look's background, faded and softened: fine detail would make every picture large and slow to save."""
    plain = Image.new("RGB", (max(1, size[0] // 4), max(1, size[1] // 4)), look["backdrop"])
    assert look.background
    shown, picture = plain.copy(), covering(look.background, plain.size)
    shown.paste(picture, mask=picture)
    faded = Image.blend(shown.filter(ImageFilter.GaussianBlur(1)), plain, VEIL)
    return faded.resize(size, Image.Resampling.BICUBIC)
