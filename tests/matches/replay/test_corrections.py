from random import Random

import pytest

from host.settings import Settings
from matches.replay.timeline import Timeline
from matches.store.match import Match
from rules import catalogue, referee
from rules.events import Refusal
from rules.random_play import random_move
from rules.seats import View, named
from tests.support import Table, everything_seen, random_table, session_for

every_game = pytest.mark.parametrize("game", catalogue.shipped_ids())


def standing(table):
    return [position.line for position in table.timeline.now.position.backwards() if position.line][::-1]


@every_game
@pytest.mark.parametrize("seed", [1, 2])
def test_undoing_walks_back_through_every_earlier_position(game, seed):
    table = random_table(game, seed, 90)
    earlier = [everything_seen(position.game) for position in table.timeline.now.position.backwards()]
    for expected in earlier[1:]:
        assert everything_seen(table.play("/undo").game) == expected
    assert table.refused("/undo") == "illegal: There is nothing to undo."


@every_game
def test_a_fixed_match_equals_a_fresh_match_of_the_corrected_lines(game):
    table, random, fixed = random_table(game, 3, 30), Random(3), 0
    for _ in range(40):
        lines = standing(table)
        at = max(random.randrange(len(lines)), random.randrange(len(lines)))
        how, acts = random.choice(["replace", "replace", "replace", "after", "drop"]), [line.act for line in lines]
        before = fresh(table, acts[: at + (how == "after")])
        if not before.waiting() or any(line.enforces == lines[at].entry for line in lines):
            continue
        seat = random.choice(list(before.waiting()))
        text = random_move(before, seat, random).strip()
        new = [] if how == "drop" else [referee.read(before, seat, text)]
        corrected = acts[: at + (how == "after")] + new + acts[at + 1 :]
        target = f"{'after ' * (how == 'after')}{lines[at].entry}"
        command = f"/fix {target} " + ("drop" if how == "drop" else f"{seat.value}: {text}")
        try:
            expected = fresh(table, corrected)
        except Refusal:
            assert "would no longer be accepted" in table.refused(command)
            continue
        assert everything_seen(table.play(command).game) == everything_seen(expected)
        assert [line.act for line in standing(table)] == corrected
        fixed += 1
    assert fixed
    assert everything_seen(Timeline(table.timeline.entries).now.game) == everything_seen(table.game)


def fresh(table, acts):
    game = Table(table.timeline.game_id, seed=table.timeline.entries[0]["seed"]).game
    for act in acts:
        game, _ = referee.apply(game, act)
    return game


def squares():
    return Table("square-up").play("Ana: first", "Ana: a1", "Ben: e5", "Ana: a2", "Ben: e4", "Ana: b1", "Ben: d4")


def test_a_fix_says_which_later_results_changed():
    table = squares().play("Ana: c2 square a1 a2 b1 c2", "Ben: d5 square d4 d5 e4 e5")
    host = table.told("/fix 5 Ben: e3 -- misread", View.HOST)
    assert "Correction by the host: misread" in host and "With another result: entry 9." in host
    assert "Now: Ben places D5. Ben claims the square D4 D5 E4 E5, wrongly" in host
    assert table.scores == (-1, -1)


def test_a_fix_that_breaks_a_later_line_names_it_and_changes_nothing():
    refusal = squares().refused("/fix 2 Ana: d4")
    assert refusal.startswith("illegal: Entry 7 would no longer be accepted: D4 already holds Ana's stone. ")
    assert "/undo" in refusal


def test_a_refusal_can_be_fixed_and_any_other_stays_a_refusal():
    table = Table("line-control").play("Ana: placer")
    table.enter("Ana: a1 b2 c33"), table.enter("Ben: h9")
    assert table.play("/fix 2 Ana: a1 b2 c3").waiting == ["Ben"]


def test_a_fix_can_itself_be_fixed_and_undone():
    table = squares().play("/fix 2 Ana: c1", "/fix 8 Ana: c2")
    assert {"C2"} == {"A1", "C1", "C2"} & set(table.game.observe(View.PUBLIC).cells)
    assert {"A1"} == {"A1", "C1", "C2"} & set(table.play("/undo", "/undo").game.observe(View.PUBLIC).cells)


def test_a_ruling_can_be_put_in_earlier():
    assert squares().play("/fix after 3 /award Ben 2 forgotten").scores == (0, 2)


def test_a_fix_of_the_setup_replays_the_whole_match():
    table = Table("square-up").play("Ana: first", "Ana: b1", "Ben: e5", "Ana: a2", "Ben: e3", "Ana: c2", "Ben: a5")
    assert table.play("Ana: b3 square b1 a2 c2 b3", "/fix setup tilted=false").scores == (-1, 0)
    assert table.play("/undo").scores == (1, 0)
    assert "there is no such key" in table.refused("/fix setup tilt=false")


@pytest.mark.parametrize(
    "line", ["/fix 0 Ana: first", "/fix 99 drop", "/fix 2", "/fix 2 /undo", "/fix 2 /note x", "/fix x y"]
)
def test_a_fix_that_makes_no_sense_is_refused(line):
    assert squares().refused(line).startswith(("usage", "illegal"))


def test_undoing_a_resolution_leaves_the_other_slot_and_warns_of_what_was_shown():
    table = Table("line-control").play("Ana: placer", "Ana: a1 b2 c3", "Ana: a1 b2 c4", "Ben: g7")
    told = table.told("/undo", View.HOST)
    assert "Secrets in what was not copied or sent from here: the sealed moves." in told
    assert "B2" not in told and table.waiting == ["Ben"]
    assert table.told("/undo") == ""
    assert "A1 B2 C3" in table.told("Ben: g7")


def test_a_take_back_removes_the_lateness_penalty():
    table = Table("maths-matters").play("Ana: solver")
    lines = ("Ana: 7 12 30", "Ben: 19", "Ana: 7+12")
    on_time = Table("maths-matters").play("Ana: solver", *lines).scores
    assert table.play("Ana (500s): 7 12 30", *lines[1:]).scores != on_time
    assert table.play("/undo", "/undo", "/undo", *lines).scores == on_time


def test_a_restart_keeps_a_sealed_move_that_is_waiting(new_session, archive):
    new_session("line-control", "Ana: placer", "Ana: a1 b2 c3")
    session = session_for(Match(archive, "m"), Settings())
    assert "Ana names A1 B2 C3" in named(session.answer("Ben: g7").posts[View.PUBLIC], session.timeline.details.names)


def test_an_earlier_position_is_shown_as_it_stood_at_the_time(new_session, dmhost):
    new_session("square-up", "Ana: first", "Ana: a1", "Ben: b2", "/posted", "/fix 2 Ana: c3")
    assert list(dmhost("show", "m", "--at", "3", "--json").json["cells"]) == ["A1", "B2"]
    assert list(dmhost("show", "m", "--json").json["cells"]) == ["B2", "C3"]
