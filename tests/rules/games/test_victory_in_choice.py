from itertools import islice
from random import Random

import pytest

from host.plugins.contract import random_lines
from host.posts import texts
from host.posts.rule_texts import setup_template
from host.posts.texts import same_step
from rules import catalogue
from rules.events import Refusal
from rules.games.victory_in_choice import menu
from rules.games.victory_in_choice.series import VictoryInChoice
from rules.games.victory_in_choice.setup import SeriesSetup
from rules.seats import EC, View
from rules.setup import SetupFaults
from tests.support import Table, picture

BOARDS = {"geonim": {"board": "^v^\nv^v\n"}, "squava": {"board": "....\n"}}
ANA_WINS_GEONIM = ("Ana: geonim", "Ana: first", "Ana: 1 2 3 4 5 6")
NOT_THE_HOST = [view for view in View if view is not View.HOST]


def series(*lines, **setup):
    return Table("victory-in-choice", BOARDS | setup).play(*lines)


def clock(table):
    [step] = table.game.waiting().values()
    return step.prepare, step.board_for, step.seconds


def rules_of(table, line):
    table.enter(line)
    entry = table.timeline.entries[-1]
    return [told["rule"] for told in entry.get("events") or [entry["error"]]]


@pytest.mark.parametrize("text", ["4", "line control", "Line-Control.", "lin", "Let's play game #4", "4 Line Control"])
def test_a_game_is_named_by_number_or_name(text):
    assert series().taken(f"Ana: {text}").startswith("Ana names Line Control as game 1.")


def test_a_name_with_two_readings_or_none_is_refused():
    table = series(*ANA_WINS_GEONIM)
    assert table.refused("Ben: squa") == "ambiguous: This could be square-up or squava."
    assert table.refused("Ben: 4 squava").startswith("ambiguous: This names 4 and Squava")
    assert "Did you mean tetranim? Write a game (square-up, tetranim, " in table.refused("Ben: tetrinim")


def test_the_loser_is_the_next_challenger_and_no_game_is_played_twice():
    table = series(*ANA_WINS_GEONIM[:2])
    assert "Ana wins Geonim: the last piece is Ana's. Ben is the Challenger." in table.told(ANA_WINS_GEONIM[2])
    assert table.refused("Ana: 7").startswith("out-of-turn")
    assert table.refused("Ben: 2").startswith("illegal: Geonim has been played. Name 1 Square Up, 3 Tetranim,")


def test_a_level_bout_is_lost_by_its_own_challenger():
    table = series(*ANA_WINS_GEONIM, "Ben: squava", "Ben: first", "Ben: a1", "Ana: b1", "Ben: c1", "Ana: d1")
    assert (table.scores, table.waiting) == ((2, 0), ["Ben"])


@pytest.mark.parametrize("needed", [1, 2, 3, 4])
def test_the_series_ends_when_a_player_has_won_enough_bouts(needed):
    table = series(bouts_to_win=needed)
    for number in range(1, 2 * needed):
        assert table.winner is None
        table.play(f"{table.waiting[0]}: {number}", f"/forfeit {'Ben' if number % 2 else 'Ana'} absent")
    assert (table.winner, table.scores, table.game.bout()) == ("Ana", (needed, needed - 1), None)


@pytest.mark.parametrize("game_id", menu.GAMES)
def test_a_bout_is_the_very_game_that_runs_alone(game_id):
    alone = Table(game_id, {"challenger": "ec"})
    other = "1" if game_id != menu.GAMES[0] else "2"
    table = Table("victory-in-choice").play(f"Ana: {other}", "/forfeit Ben absent", f"Ben: {game_id}")
    for line in islice(random_lines(alone, Random(1)), 14):
        alone.enter(line), table.enter(line)
        if alone.winner:
            break
        assert table.game.bout() == (game_id, alone.game)
        for key in ("events", "error", "move", "waiting"):
            assert table.timeline.entries[-1].get(key) == alone.timeline.entries[-1].get(key)
        for view in View:
            assert table.game.scene(view).boards == alone.game.scene(view).boards
            assert table.game.observe(view).cells == alone.game.observe(view).cells
        assert table.game.observe(View.HOST).hints == alone.game.observe(View.HOST).hints


def test_events_and_refusals_name_the_page_of_their_rule():
    table = series("Ana: geonim")
    assert rules_of(table, "Ben: first") == ["common.turn"]
    assert rules_of(table, "Ana: first") == ["geonim.opening"]
    assert rules_of(table, "Ana: 1 3") == ["geonim.place"]
    assert rules_of(table, "Ana: 1 2 3 4 5 6") == ["geonim.place", "geonim.last", "victory-in-choice.challenger"]
    assert rules_of(table, "Ben: geonim") == ["victory-in-choice.menu"]


def test_enforcement_follows_the_bouts_own_rule():
    table = series("Ana: maths", "Ana: solver")
    table.refused("Ana: 1 2 99")
    table.play("/enforce Ana")
    assert tuple(table.game.bout()[1].scores(View.HOST)) == (-3, 0)
    assert clock(table) == (0, None, 15)


def test_rulings_go_to_the_bout_and_are_refused_between_bouts():
    table = series()
    assert table.refused("/award Ana 1 why").startswith("illegal: Points go to the game being played")
    assert table.refused("/forfeit Ana why").startswith("illegal: No game has been named")
    table.play("Ana: square up", "/award Ben 2 why", "Ana: first")
    assert (tuple(table.game.bout()[1].scores(View.PUBLIC)), table.scores) == ((0, 2), (0, 0))
    table.play("/forfeit Ben why", "Ben: hap")
    assert (tuple(table.game.bout()[1].scores(View.PUBLIC)), table.scores) == ((0, 0), (1, 0))


@pytest.mark.parametrize("lines", [(), ANA_WINS_GEONIM[:2], ANA_WINS_GEONIM])
def test_the_host_may_end_the_series_at_any_point(lines):
    table = series(*lines, "/winner Ben Ana withdrew")
    assert (table.winner, table.waiting, table.game.bout()) == ("Ben", [], None)
    assert "Challenger" not in str(table.game.scene(View.PUBLIC).panels)


def test_an_undo_crosses_back_into_the_last_bout():
    table = series(*ANA_WINS_GEONIM, "Ben: 7", "/undo", "/undo")
    assert (table.game.bout()[0], table.scores, table.waiting) == ("geonim", (0, 0), ["Ana"])


def test_the_clocks_are_those_of_the_page():
    table = series()
    assert clock(table) == (900, None, 120)
    assert clock(table.play("Ana: geonim")) == (300, 120, 90)
    assert clock(table.play("Ana: first")) == (0, None, 90)
    assert clock(table.play("Ana: 1 2 3 4 5 6")) == (0, None, 120)
    assert clock(table.play("Ben: square up")) == (300, None, 90)


def test_a_time_out_gives_no_second_preparation_and_an_award_does_not_cut_it_short():
    assert clock(series("/timeout Ana")) == (0, None, 120)
    assert clock(series("Ana: squava", "/timeout Ana")) == (0, None, 90)
    table = series("Ana: square up", "/award Ben 1 why")
    assert texts.same_step(table.timeline, 2)


def test_a_bouts_final_board_stays_with_the_menu_beside_it_until_the_next_is_named():
    table = series("Ana: squava", "Ana: first", "Ana: a1", "Ben: b1", "Ana: c1", "Ben: d1")
    assert table.board() == picture("""
        A B C D
        1 X O X O
    """)
    scene = table.game.scene(View.PUBLIC)
    assert [item.picture.text for item in scene.key] == list("1234568")
    assert table.named(scene.caption) == "Ben wins Squava: the board is full, so the Challenger loses."
    assert table.game.observe(View.HOST).cells == {}
    assert table.play("Ana: 1").game.scene(View.PUBLIC).title == "Square Up"


def test_every_picture_shows_the_bouts_won_and_the_challenger():
    table = series(*ANA_WINS_GEONIM)
    for line in ("/timeout Ben", "Ben: tetranim", "Ben: first", "Ben: T"):
        lines = [panel.lines[-1] for panel in table.play(line).game.scene(View.PUBLIC).panels]
        assert lines == ["Games won: 1", "Games won: 0 · Challenger"]


def test_nothing_but_the_hosts_sheets_depends_on_a_board_before_its_game_is_named():
    def seen(seed):
        table = Table("victory-in-choice", seed=seed).play("Ana: 1", "Ana: first", "Ana: c3", "/forfeit Ben why")
        games = [moment.game for moment in table.timeline.moments]
        views = [
            (game.scene(view), game.observe(view).cells, game.waiting()) for game in games for view in NOT_THE_HOST
        ]
        told = [texts.posts_for(table.timeline, number) for number in range(len(games))]
        sheets = [games[0].sheets(view) for view in NOT_THE_HOST]
        return (views, told, sheets, table.timeline.pages(table.timeline.now)), games[0].sheets(View.HOST)

    (public, host), (other_public, other_host) = seen("one"), seen("two")
    assert public == other_public
    differing = [sheet.title for sheet, other in zip(host, other_host, strict=True) if sheet != other]
    assert differing == [f"{title}: At the start" for title in ("Geonim", "Maths Matters", "Squava")]


def test_naming_a_game_with_a_secret_board_is_marked_as_bringing_it_out():
    assert [event.reveals for event in series("Ana: squava").latest() if event.reveals] == ["the board of Squava"]


def test_the_whole_series_is_set_up_at_the_start():
    setup = Table("victory-in-choice", {"Square_Up": {"tilted": False}}).timeline.now.setup
    assert setup["geonim"]["board"] and setup["squava"]["board"]
    assert setup["square-up"] == {"tilted": False, "turn_seconds": "own"}
    assert "Only upright" in str(catalogue.pages("victory-in-choice", setup)["square-up"])


def test_a_board_that_has_not_been_played_can_still_be_changed():
    table = series(*ANA_WINS_GEONIM, r"/fix setup squava.board=..#\n...", "Ben: 7", "Ben: first")
    assert len(list(table.game.in_play.moves(EC))) == 5


def test_a_setup_is_refused_with_the_faults_of_all_its_games():
    with pytest.raises(SetupFaults) as caught:
        SeriesSetup.checked({"bouts_to_win": 5, "geonim": {"board": "^^", "challenger": "ec"}, "squava": "big"})
    keys = [fault.partition(":")[0] for fault in caught.value.faults]
    assert keys == ["bouts_to_win", "geonim.board", "geonim.challenger", "squava"]
    assert "challenger:" not in setup_template("victory-in-choice")


def test_a_doubt_names_its_game():
    assert [doubt.partition(":")[0] for doubt in series().game.setup.doubts()] == ["Geonim"]


def test_the_latest_revision_of_the_series_plays_the_latest_of_each_game():
    for game_id, revisions in menu.REVISIONS.items():
        assert len(revisions) == VictoryInChoice.latest_revision
        assert revisions[-1] == catalogue.game_class(game_id).latest_revision


def test_an_old_series_keeps_the_old_rules_of_its_games(monkeypatch):
    new = series()
    monkeypatch.setattr(VictoryInChoice, "latest_revision", 1)
    bouts = [table.play("Ana: geonim", "Ana: first").game.bout()[1] for table in (series(), new)]
    assert [bout.revision for bout in bouts] == [1, 2]


def test_a_choice_of_remedy_is_refused_where_the_bout_offers_none():
    table = series("Ana: geonim", "Ana: first")
    table.refused("Ana: 9")
    with pytest.raises(Refusal, match="takes only a name"):
        table.play("/enforce Ana gently")


def test_a_time_out_does_not_restart_the_clock_that_lateness_is_measured_on():
    table = Table("victory-in-choice").play("Ana: maths", "Ana: solver", "/timeout Ana")
    assert same_step(table.timeline, 3)
