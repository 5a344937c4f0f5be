"""A made-up season, Tidepool, whose theme and faces are drawn here for the manual, the tests and the benchmark."""

from __future__ import annotations

from collections.abc import Iterable
from math import sin
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter

THEME = """\
colours:
  backdrop: "#06303c"
  caption: "#0c4c58"
  card: "#fff8ec"
  cell: "#f8e8c8"
  grid: "#c8a878"
  accent: "#ff8c5c"
  dmo: "#402070"
  ec: "#50c8a0"
logo: logo.png
background: sea.jpg
art: art
"""
SKINS = ("#f8d8b8", "#e8b890", "#c88c60", "#985c38", "#68402c")
HAIRS = ("#201818", "#583018", "#b87830", "#d8c078", "#983820", "#b0b0b8")


def write_theme(folder: Path, cast: Iterable[str] = ()) -> Path:
    (folder / "art").mkdir(parents=True, exist_ok=True)
    _logo().save(folder / "logo.png")
    _grainy(_sea()).save(folder / "sea.jpg")
    for name in cast:
        face(name).save(folder / "art" / f"{name}.jpg")
    (folder / "theme.yaml").write_text(THEME, encoding="utf-8")
    return folder / "theme.yaml"


def face(name: str) -> Image.Image:
    """A cartoon of nobody, with a photograph's shading and grain."""
    random = Random(name)
    wall, shirt = (f"hsl({random.randrange(360)}, 55%, {lightness}%)" for lightness in (72, 38))
    skin, hair, long = random.choice(SKINS), random.choice(HAIRS), random.randrange(200, 440)
    image = Image.new("RGB", (400, 480), wall)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((70, 30, 330, long), 120, hair)
    draw.ellipse((20, 370, 380, 640), shirt)
    draw.ellipse((92, 85, 308, 370), skin)
    draw.chord((85, 50, 315, random.randrange(170, 250)), 180, 360, hair)
    for x in (155, 245):
        draw.ellipse((x - 22, 195, x + 22, 225), "white")
        draw.ellipse((x - 11, 198, x + 11, 222), "#281c18")
    draw.arc((150, 250, 250, random.randrange(305, 335)), 20, 160, "#882828", 10)
    shade = Image.radial_gradient("L").resize(image.size).point(lambda level: level // 3)
    image.paste("#181020", mask=shade)
    return _grainy(image.filter(ImageFilter.GaussianBlur(1.5)))


def _grainy(image: Image.Image) -> Image.Image:
    size = image.width // 3, image.height // 3
    grain = Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))
    return Image.blend(image, grain.resize(image.size), 0.08)


def _sea() -> Image.Image:
    image = Image.new("RGB", (1600, 1000), "#58c8d0")
    draw = ImageDraw.Draw(image)
    for band in range(9):
        crest = [(x, 90 + 110 * band + 34 * sin(x / 110 + 2 * band)) for x in range(0, 1620, 20)]
        draw.polygon([*crest, (1600, 1000), (0, 1000)], f"hsl({184 + 4 * band}, 70%, {50 - 4 * band}%)")
    return image


def _logo() -> Image.Image:
    image = Image.new("RGBA", (400, 400))
    draw = ImageDraw.Draw(image)
    draw.ellipse((0, 0, 399, 399), "#fff8ec")
    draw.pieslice((90, 70, 310, 290), 180, 360, "#ff8c5c")
    for y in (205, 260, 315):
        reach = 150 - (y - 205) * 0.55
        waves = [(200 + x, y + 12 * sin(x / 16)) for x in range(-int(reach), int(reach), 3)]
        draw.line(waves, "#0c7c90", 24, "curve")
    return image
