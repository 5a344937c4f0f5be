"""Hosts' own pictures: read as phones save them, made small, and cut to fit."""

from __future__ import annotations

import warnings
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFilter, ImageOps

from render.theme.look import FIXED, INK, RGB, WHITE, Look, Photo
from rules.events import Refusal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".avif", ".heic", ".heif")
LARGEST_FILE = 40 * 1024 * 1024
MOST_PIXELS = 52_000_000
"""A JPEG may have more, since it can be read at a smaller size."""
BACKGROUND_FADE = 0.62
"""How far a background is faded into the backdrop's colour, so that words can be read on it."""
LEAST_BRIGHTNESS_GAP = 72
"""How far a shape must be from its ground in brightness, out of 255, to be seen at preview size."""
MOST_FAINT_EDGES = 0.1
"""The share of a picture's edges that may be fainter than that."""


def small_copy(path: Path, side: int) -> Photo:
    """A picture file as a PNG: upright, in sRGB, no larger than `side`, and without EXIF, which may hold a place."""
    if not path.is_file():
        raise Refusal("usage", f"There is no picture at {path}.")
    if path.stat().st_size > LARGEST_FILE:
        raise Refusal("usage", f"{path} is larger than the limit of {LARGEST_FILE >> 20} MiB for a picture.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_formats_for(path)) as image:
            image.draft("RGB", (2 * side, 2 * side))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            small = _reduced(image, side)
    except Image.DecompressionBombError:
        raise Refusal("usage", f"{path} has over {MOST_PIXELS // 10**6} million pixels. Save a smaller copy.") from None
    except Exception:
        # Each of Pillow's decoders fails in its own ways.
        raise Refusal("usage", f"{path} is no whole picture. Save it as JPEG, PNG or WebP.") from None
    file = BytesIO()
    small.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _formats_for(path: Path) -> tuple[str, ...]:
    """The library that reads a phone's HEIC files is slow to load, so only a file of that family loads it."""
    with path.open("rb") as file:
        if file.read(8)[4:] != b"ftyp":
            return FORMATS
    from pillow_heif import register_heif_opener

    register_heif_opener()
    return (*FORMATS, "HEIF")


def _reduced(image: Image.Image, side: int) -> Image.Image:
    image.load()
    orientation, profile = _orientation(image), image.info.get("icc_profile")
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 256).convert("L")
    # A colour profile describes the picture's own channels, so those are kept until it has been applied.
    channels = "CMYK" if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA") else "RGB"
    small = image.convert("RGBA" if image.has_transparency_data else channels)
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    pixels = _in_srgb(small.convert(channels), profile)
    if small.mode == "RGBA":
        pixels.putalpha(small.getchannel("A"))
    # Turning a picture rewrites its EXIF tags, which fails on those of many cameras. So only the orientation is kept.
    pixels.info.clear()
    pixels.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(pixels, in_place=True)
    return pixels


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation, or upright if the tags cannot be read."""
    with suppress(Exception):
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Apply a colour profile. One that is broken, or is for other channels, is ignored, as in a browser."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            converted = ImageCms.profileToProfile(
                image, BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            assert converted
            return converted
    return image.convert("RGB")


def background_for(picture: Image.Image, usual: RGB) -> RGB:
    """The colour to put behind a picture's clear parts: the usual one, unless its shapes would be lost on that."""
    alpha = picture.getchannel("A")
    beside_clear = ImageChops.multiply(alpha, ImageOps.invert(alpha.filter(ImageFilter.BoxBlur(1))))
    edges = picture.convert("L").histogram(beside_clear.point(lambda level: 255 * (level > 8)))

    def lost_on(ground: RGB) -> int:
        [level] = Image.new("RGB", (1, 1), ground).convert("L").tobytes()
        return sum(edges[max(0, level - LEAST_BRIGHTNESS_GAP) : level + LEAST_BRIGHTNESS_GAP])

    grounds = (usual, WHITE, INK, FIXED["grey"])
    return next((rgb for rgb in grounds if lost_on(rgb) <= MOST_FAINT_EDGES * sum(edges)), min(grounds, key=lost_on))


def made_visible_on(picture: Image.Image, usual: RGB) -> Image.Image:
    """The picture, with a ground of its own if it would be lost on the usual one."""
    ground = background_for(picture, usual)
    return picture if ground == usual else Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture)


def is_intact(photo: Photo) -> bool:
    """Whether it is still a sound PNG. A small copy on the disk may have been cut short or overwritten."""
    try:
        Image.open(BytesIO(photo), formats=["PNG"]).verify()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False
    return True


@lru_cache(maxsize=16)
def opened(photo: Photo) -> Image.Image:
    return Image.open(BytesIO(photo), formats=["PNG"]).convert("RGBA")


def cropped_to_fill(photo: Photo, size: tuple[int, int]) -> Image.Image:
    """The photo at that size. More is cropped from the bottom, since a face is usually above the middle."""
    return ImageOps.fit(opened(photo), size, Image.Resampling.BICUBIC, centering=(0.5, 0.3))


@lru_cache(maxsize=4)
def shrunk_to_fit(photo: Photo, size: tuple[int, int]) -> Image.Image:
    return ImageOps.contain(opened(photo), size, Image.Resampling.LANCZOS)


@lru_cache(maxsize=4)
def backdrop(look: Look, size: tuple[int, int]) -> Image.Image:
    """The look's background, faded and softened: fine detail would make every picture large and slow to save."""
    plain = Image.new("RGB", (max(1, size[0] // 4), max(1, size[1] // 4)), look["backdrop"])
    assert look.background
    shown = plain.copy()
    picture = cropped_to_fill(look.background, plain.size)
    shown.paste(picture, mask=picture)
    faded = Image.blend(shown.filter(ImageFilter.GaussianBlur(1)), plain, BACKGROUND_FADE)
    return faded.resize(size, Image.Resampling.BICUBIC)
