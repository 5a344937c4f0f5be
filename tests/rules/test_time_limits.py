"""The host's own time limits, times as people type them, and warnings."""

import re

import pytest

from host.posts.rule_texts import pages_for_players
from matches.examples import example
from matches.replay.timeline import Timeline
from matches.replay.verify import replay_and_compare
from rules import catalogue
from rules.events import Refusal
from rules.timing import seconds_in
from rules.wording import duration
from tests.support import Table

HOUR = 3600
OPEN_BOARD = {"board": ".....\n" * 5}
PLAYTHINGS = ("Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep")


def limits(table):
    return [prompt.seconds for prompt in table.game.waiting().values()]


def rules_of(table):
    return "\n".join(rule.text for page in pages_for_players(table.timeline).values() for rule in page.rules)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *[("90", 90), ("90s", 90), ("1:30", 90), ("2m", 120), ("3h", 10800), ("1h30m", 5400), ("2d", 172800)],
        *[("1h30", 5400), ("1m44", 104), ("104.9s", 104), ("1.5 Hours", 5400), ("1 hour 30 mins", 5400)],
        *[("1:30:00", 5400), ("", None), ("1:75", None), ("1 30", None), ("30m1h", None), ("-5", None), ("5s3", None)],
    ],
)
def test_times_as_people_type_them(typed, seconds):
    assert seconds_in(typed) == seconds


def test_long_times_are_told_in_words():
    assert list(map(duration, (90, 120, 150, 5400, 93600))) == [
        *("90 seconds", "2 minutes", "150 seconds", "1 hour 30 minutes", "1 day 2 hours")
    ]


@pytest.mark.parametrize("game", catalogue.shipped_ids())
@pytest.mark.parametrize("limit", ["4h", "none"])
def test_every_game_takes_the_hosts_limit_from_its_setup_or_in_play(game, limit):
    shipped = example(game)
    lines = [re.sub(r" \(\d+s\):", ":", line) for line in shipped.lines[:8]]
    from_setup = Table(game, {**shipped.setup, "turn_seconds": limit}, shipped.seed)
    in_play = Table(game, shipped.setup, shipped.seed).play(f"/clock limit {limit}")
    seen = set()
    for line in lines:
        assert limits(from_setup) == limits(in_play)
        seen.update(limits(from_setup))
        from_setup.play(line), in_play.play(line)
    if "bank_seconds" not in shipped.setup:
        assert seen == {None} if limit == "none" else 4 * HOUR in seen and min(filter(None, seen)) >= HOUR
    assert rules_of(from_setup) == rules_of(in_play) and "{" not in rules_of(in_play)
    assert limits(from_setup) == [
        p.seconds for p in replay_and_compare(from_setup.timeline.entries).now.game.waiting().values()
    ]


@pytest.mark.parametrize("typed", ["soon", 0, True, "31d"])
def test_a_limit_that_is_no_time_is_refused_by_its_key(typed):
    with pytest.raises(Refusal, match=r"^turn_seconds: "):
        Table("squava", {"turn_seconds": typed})


def test_the_other_steps_and_the_price_of_lateness_scale_and_are_rounded_up():
    table = Table("maths-matters", {"turn_seconds": 125}).play("Ana: solver")
    assert limits(table) == [32] and "each 11 seconds over" in rules_of(table)
    assert table.play("Ana (43s): 7 12 30", "Ben (44s): 19").scores == (-1, -2) and limits(table) == [125]


def test_the_preparation_does_not_scale():
    [prompt] = Table("squava", {"turn_seconds": "4h"}).game.waiting().values()
    assert (prompt.prepare, prompt.seconds) == (120, 4 * HOUR)


def test_an_honest_long_time_costs_nothing_in_playthings():
    table = Table("playthings", {"turn_seconds": "4h"}).play(*PLAYTHINGS, "Ana (3h): pass")
    assert "Ben took 8 hours 1 second. That uses 2 reserves" in table.told("Ben (8h1s): pass")
    assert tuple(table.game.reserves) == (3, 1) and "3 reserves of 4 hours" in rules_of(table)


def test_a_series_passes_its_limit_to_a_bout_that_has_none_of_its_own():
    setup = {"turn_seconds": "3h", "squava": {"turn_seconds": "1h"}}
    assert limits(Table("victory-in-choice", setup)) == [4 * HOUR]
    assert limits(Table("victory-in-choice", setup).play("Ana: hap in a row", "Ana: first")) == [3 * HOUR]
    table = Table("victory-in-choice", setup).play("Ana: squava", "Ana: first")
    assert limits(table) == [HOUR] and limits(table.play("/clock limit 2h")) == [2 * HOUR]


def test_a_new_limit_prices_nothing_again_and_can_be_undone():
    table = Table("playthings").play(*PLAYTHINGS, "Ana (100s): pass")
    assert table.told("/clock limit 4h") == "From now on, each turn has 4 hours."
    assert tuple(table.game.reserves) == (2, 3) and limits(table) == [4 * HOUR]
    assert limits(table.play("/undo")) == [90]


def test_a_replay_prices_lateness_by_the_recorded_times_alone():
    *earlier, move = Table("playthings").play(*PLAYTHINGS, "Ana (100s): pass").timeline.entries
    assert (move["took"], move["allowed"]) == (100, 90)
    assert tuple(Timeline([*earlier, move | {"allowed": 100}]).now.game.reserves) == (3, 3)


def test_warnings_are_counted_for_each_player_and_an_undo_takes_one_back():
    table = Table("squava", OPEN_BOARD).play("Ana: first")
    assert table.told("/timeout Ana").endswith("still awaited. Ana is warned, and now has 1 warning.")
    late = table.told("Ana (9000s): c3")
    assert late.endswith("Ana took 9000 seconds, and had 90 seconds. Ana is warned, and now has 2 warnings.")
    assert "warn" not in table.told("Ben (90s): a1")
    assert table.play("/timeout Ana", "/undo").told("/timeout Ana").endswith("3 warnings.")


@pytest.mark.parametrize(
    ("game", "lines"),
    [("square-up", ["Ana: first", "/timeout Ana"]), ("playthings", [*PLAYTHINGS, "/timeout Ana", "Ana (200s): pass"])],
)
def test_what_has_a_price_is_no_warning(game, lines):
    assert tuple(Table(game).play(*lines).timeline.now.position.warnings) == (0, 0)


def test_an_older_record_has_no_warnings():
    entries = Table("squava", OPEN_BOARD).play("Ana: first", "/timeout Ana", "Ana (999s): c3").timeline.entries
    older = [{key: value for key, value in entry.items() if key not in ("allowed", "warning")} for entry in entries]
    assert not any("warn" in event.text for p in Timeline(older).now.position.backwards() for event in p.events)
