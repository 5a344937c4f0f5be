"""Gyul! Hap!: its calls, its secrets and its picture."""

from itertools import combinations

import pytest

from host.posts import pictures
from render.canvas.click_areas import click_areas_on
from render.layout import picture as painter
from rules import referee
from rules.events import Refusal, preview
from rules.seats import DMO, View
from tests.support import Table, everything_seen

ONE = "RCW RCG RTW RTG BCW BCG BTW BTG YCW"  # 1 5 9 alone
FOUR = "RCW RCG RTW RTG BCW BCG BTW BTG YSB"  # 1 8 9, 2 7 9, 3 6 9 and 4 5 9
NONE = "RCW RTG RSG BCG BTB BSB YCG YTB YSB"


def opened(*layouts, **setup):
    return Table("gyul-hap", {"layouts": list(layouts), **setup}).play("Ana: first")


def previewed(game, text):
    return " ".join(preview(referee.apply(game, referee.read(game, DMO, text))[1]))


@pytest.mark.parametrize("seed", "abcde")
def test_the_haps_are_the_lines_of_three_by_three_by_three(seed):
    game = Table("gyul-hap", seed=seed).play("Ana: first").game
    points = [("RBY".index(c), "CTS".index(s), "WGB".index(b)) for c, s, b in game.symbols]
    threes = combinations(range(1, 10), 3)
    lines = [three for three in threes if not any(sum(points[n - 1][i] for n in three) % 3 for i in range(3))]
    assert len(set(points)) == 9 and game.haps_left() == lines


def test_twins_with_other_later_layouts_look_the_same_until_that_round():
    twins = [Table("gyul-hap", {"layouts": [ONE, later]}) for later in (FOUR, NONE)]
    for line in ("/timeout Ana", "Ana: first", "Ana: gyul", "Ben: 159", "Ana: pass"):
        assert len({table.told(line) for table in twins}) == 1
        assert everything_seen(twins[0].game) == everything_seen(twins[1].game)
    assert len({table.told("Ben: gyul") for table in twins}) == 2


def test_the_opening_choice_and_its_preview_show_no_symbol():
    one, other = (Table("gyul-hap", {"layouts": [layout]}).game for layout in (ONE, NONE))
    assert everything_seen(one) == everything_seen(other)
    assert previewed(one, "first") == previewed(other, "first")


@pytest.mark.parametrize("call", ["gyul", "pass"])
def test_a_preview_tells_neither_what_is_left_nor_what_comes_next(call):
    assert previewed(opened(ONE, FOUR, passes=1).game, call) == previewed(opened(NONE, ONE, passes=1).game, call)


def test_only_the_host_knows_what_is_left_until_the_round_ends():
    table = opened(FOUR, passes=2).play("Ana: 189")
    assert table.game.observe(View.HOST).hints == ["This round has 3 Haps left: 2 7 9, 3 6 9, 4 5 9."]
    assert table.told("Ben: gyul") == "Ben calls Gyul. It is wrong, which costs 1 point."
    assert "1 8 9" in str(table.game.scene(View.PUBLIC)) and "2 7 9" not in str(table.game.scene(View.PUBLIC))
    assert "Round 1 had 3 Haps left: 2 7 9, 3 6 9, 4 5 9." in table.play("Ana: pass").told("/timeout Ben")


def test_the_last_call_of_a_round_marks_none_of_the_next():
    assert not [cell for event in opened(ONE, max_turns=1).play("Ana: 159").latest() for cell in event.cells]


def test_the_setup_can_settle_a_tie():
    assert opened(rounds=1, tiebreaks=0, passes=1, tie="ec").play("Ana: pass").winner == "Ben"


@pytest.mark.parametrize("layout", [ONE[4:], ONE.replace("YCW", "RCW"), ONE.replace("YCW", "GCW"), f"{ONE} RCW"])
def test_a_faulty_layout_is_refused_by_its_number(layout):
    with pytest.raises(Refusal, match=r"layouts\.2"):
        opened(ONE.lower(), layout)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, "hap 1 5 9") for text in ("Hap! 1, 5, 9", "159")),
        *((text, "hap 1 5 9?") for text in ("hap951", "1-5-9", "1/5/9", "one five nine")),
        ("GYUL!!", "gyul"),
        ("결!", "gyul"),
        ("no more haps", "gyul?"),
        ("skip", "pass?"),
        ("hap 1 5 9 no wait 1 5 8", "hap 1 5 8?"),
        *((text, None) for text in ("no gyul", "no hap", "159 gyul", "15 9", "159 or 267")),
        *((text, "chat") for text in ("0159", "1 sec")),
    ],
)
def test_a_call_as_players_write_it(text, expected):
    assert opened(ONE).fate(text, "Ana") == expected


def test_the_text_board_numbers_each_code():
    assert opened(ONE).board()[1:] == ["1 RCW 2 RCG 3 RTW", "4 RTG 5 BCW 6 BCG", "7 BTW 8 BTG 9 YCW"]


def test_a_click_on_a_symbol_adds_its_number():
    timeline = opened(ONE).timeline
    image = painter.paint(pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC))
    assert [spot.words for spot in click_areas_on(image)] == list("123456789")
