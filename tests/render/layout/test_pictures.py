from dataclasses import replace
from itertools import groupby

import pytest
from PIL import ImageChops, ImageOps

from host.posts import pictures
from host.session.in_memory import handouts
from matches.examples import example
from render.layout import items, picture
from render.output import png_file
from render.output.terminal import board_text
from render.theme.look import DEFAULT
from rules import catalogue
from rules.cells import Cell, Grid
from rules.scene import Board, Item, Panel, Token
from rules.seats import DMO, EC, Pair, View
from tests.support import Table


@pytest.fixture(scope="module")
def frame():
    return handouts.example_frame("square-up")


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_a_picture_has_the_size_and_shape_for_a_chat_preview(game):
    image = picture.paint(handouts.example_frame(game))
    assert image.width >= 1000 and 600 <= image.height <= 780
    assert len(png_file.png(image)) < 256 * 1024


def test_the_players_differ_without_colour():
    dark, light = (0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in (DEFAULT[DMO], DEFAULT[EC]))
    assert light - dark > 100


def test_saving_keeps_every_flat_colour_and_little_else_changes(frame):
    image = picture.paint(frame)
    error = ImageOps.grayscale(ImageChops.difference(image, png_file.indexed(image).convert("RGB")))
    assert error.histogram()[0] > 0.9 * image.width * image.height and error.getextrema()[1] < 60


@pytest.mark.parametrize("name", ["W" * 40, "🧀🧀 Ana 🏳️‍🌈", "小明", "A\u0301" * 20, "\u202eAna"])
def test_an_awkward_name_changes_nothing_but_the_side_panel(frame, name):
    usual, awkward = picture.paint(frame), picture.paint(replace(frame, names=Pair(name, "Ben")))
    assert awkward.size == usual.size
    left, _, right, _ = ImageChops.difference(usual, awkward).getbbox() or (700, 0, 700, 0)
    assert left > 660 and right <= usual.width - picture.MARGIN


def with_lines(frame, count):
    """The same picture, with so many lines in the first player's card."""
    panel = Panel(lines=tuple(f"Line {number}" for number in range(count)))
    return replace(frame, scene=replace(frame.scene, panels=Pair(panel, Panel())))


def test_the_board_stays_put_when_the_column_beside_it_grows(frame):
    short, tall = (picture.paint(with_lines(frame, count)) for count in (0, 20))
    assert tall.height > short.height and tall.info["board"] == short.info["board"]
    assert ImageChops.difference(*(each.crop((0, 0, 660, 660)) for each in (short, tall))).getbbox() is None


def frame_after(game, count):
    shipped = example(game)
    timeline = Table(game, shipped.setup, shipped.seed).play(*shipped.lines[:count]).timeline
    return pictures.full_frame(timeline, len(timeline.entries) - 1, View.PUBLIC, "m"), timeline.entries[-1]


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_the_last_picture_has_a_banner_in_the_winners_colour(game):
    frame, entry = frame_after(game, None)
    assert frame.banner == f"‹{entry['winner']}› wins"
    assert picture.paint(frame).getpixel((40, 40)) == DEFAULT[entry["winner"]]


def test_at_the_end_of_a_bout_the_frame_is_on_its_winner(monkeypatch):
    frame, _ = frame_after("victory-in-choice", example("victory-in-choice").shown)
    cards, card = [], picture.panels.card
    monkeypatch.setattr(picture.panels, "card", lambda look, who, *rest: cards.append(who) or card(look, who, *rest))
    picture.paint(frame)
    assert frame.banner == "‹dmo› wins Tetranim" and frame.awaited.ec
    assert [player.status for player in cards] == ["WINNER", ""]


@pytest.mark.parametrize("game", ["square-up", "cheese-hole", "playthings", "line-control", "doors-from-failure"])
def test_a_picture_bears_the_number_that_the_log_gives_the_turn_in_its_caption(game):
    frame, entry = frame_after(game, example(game).shown)
    assert frame.scene.label.lower() == f"after {entry['turn'].lower()}" and frame.scene.label in frame.footer


def test_a_text_board_tells_colours_apart_and_lines_up_wide_letters():
    marks = (Token(Cell(0, 0), "red"), Token(Cell(1, 0), "blue"), Token(Cell(0, 1), DMO, "王"), Token(Cell(1, 1), EC))
    assert board_text(Board(Grid(2, 2), marks)).plain.splitlines() == ["     A    B", " 1  r@   b@", " 2  王×   O"]


@pytest.mark.parametrize("count", [5, 6])
def test_no_cost_in_a_full_hand_touches_the_next_card(count):
    hand = (Item(Token(Cell(0, 0), "red", "K", "square", badge="3")),) * count
    row = items.rows(DEFAULT, hand, 378, "card", beside=False)
    is_blank = [len(row.crop((x, 0, x + 1, row.height)).getcolors()) == 1 for x in range(row.width)]
    assert sum(not blank for blank, _ in groupby(is_blank)) == count
