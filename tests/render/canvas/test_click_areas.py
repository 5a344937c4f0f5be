"""A click on a picture gives the words of a move."""

import pytest

from host.posts import pictures
from host.session.previews import move_words
from matches.examples import example
from render.canvas.click_areas import click_areas_on
from render.layout import picture
from render.theme.look import DEFAULT
from rules import catalogue
from rules.seats import View
from tests.support import Table


def spots_of(table, view=View.HOST):
    image = picture.paint(pictures.bare_frame(table.timeline, table.timeline.now.position, view))
    return image, list(click_areas_on(image))


@pytest.mark.parametrize(
    "game", [game for game in catalogue.shipped_ids() if not catalogue.game_class(game).host_judges]
)
def test_the_examples_moves_can_be_clicked_together(game):
    shipped = example(game)
    table = Table(game, shipped.setup, shipped.seed)
    for number, line in enumerate(shipped.lines[: shipped.shown + 2]):
        is_checked = number < 4 or number >= shipped.shown
        waiting = table.timeline.now.game.waiting() if is_checked else {}
        offered = {seat: move_words(table.timeline, seat) for seat in waiting}
        clicks = [spot.words for spot in spots_of(table)[1]] if is_checked else []
        entry = table.play(line).timeline.entries[-1]
        if entry["kind"] == "move" and entry["seat"] in offered:
            at_hand = set(" ".join([*clicks, *offered[entry["seat"]]]).lower().replace(",", " ").split())
            needed = set(entry["move"].lower().replace(",", " ").replace(";", " ; ").split())
            is_one_of_a_hundred_bids = game == "black-and-white-2" and entry["move"].isdigit()
            assert needed <= at_hand or is_one_of_a_hundred_bids, entry["move"]


@pytest.mark.parametrize(
    ("game", "lines", "cell"),
    [("square-up", ["Ana: first", "Ana: b4"], "B4"), ("cheese-hole", ["Ana: first", "Ana: O 0 3"], "B4")],
)
def test_a_spot_lies_where_its_cell_is_drawn(game, lines, cell):
    image, spots = spots_of(Table(game).play(*lines))

    def is_bare(spot):
        x, y = (sum(point[axis] for point in spot.outline) / len(spot.outline) for axis in (0, 1))
        return DEFAULT["cell"] in [colour for _, colour in image.crop((x - 12, y - 12, x + 12, y + 12)).getcolors(9999)]

    by_name = {spot.words: spot for spot in spots if spot.is_cell}
    assert is_bare(by_name["E5"]) and not is_bare(by_name[cell])
