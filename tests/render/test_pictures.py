from dataclasses import replace

import pytest
from PIL import ImageChops, ImageOps

from host.session import handouts
from render import picture, theme
from render.text import drawable
from rules import catalogue
from rules.seats import DMO, EC, Pair


@pytest.fixture(scope="module")
def frame():
    return handouts.example_frame("square-up")


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_a_picture_has_the_size_and_shape_for_a_chat_preview(game):
    image = picture.paint(handouts.example_frame(game))
    assert image.width >= 1000 and 600 <= image.height <= 780
    assert len(picture.png(image)) < 256 * 1024


def test_the_players_differ_without_colour():
    dark, light = (0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in map(theme.COLOURS.get, (DMO, EC)))
    assert light - dark > 100


def test_saving_keeps_every_flat_colour_and_little_else_changes(frame):
    image = picture.paint(frame)
    error = ImageOps.grayscale(ImageChops.difference(image, picture.indexed(image).convert("RGB")))
    assert error.histogram()[0] > 0.9 * image.width * image.height and error.getextrema()[1] < 60


@pytest.mark.parametrize("name", ["Zoë Ångström", "Ξανθίππη", "Жанна"])
def test_latin_greek_and_cyrillic_names_are_drawn_whole(name):
    assert drawable(name) == name


@pytest.mark.parametrize("name", ["W" * 40, "🧀🧀 Ana 🏳️‍🌈", "小明", "A\u0301" * 20, "\u202eAna"])
def test_an_awkward_name_changes_nothing_but_the_side_panel(frame, name):
    usual, awkward = picture.paint(frame), picture.paint(replace(frame, names=Pair(name, "Ben")))
    assert awkward.size == usual.size
    left, _, right, _ = ImageChops.difference(usual, awkward).getbbox() or (700, 0, 700, 0)
    assert left > 660 and right <= usual.width - picture.MARGIN
