"""A move that took longer than the limit."""

import pytest

from matches.examples import example
from matches.replay.timeline import Timeline
from rules.seats import named
from tests.support import Table

PLAYTHINGS = ("Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep")


def doors_before_the_winning_move():
    shipped = example("doors-from-failure")
    table = Table("doors-from-failure", shipped.setup, shipped.seed)
    at = max(n for n, line in enumerate(shipped.lines) if line.endswith(("up", "down", "left", "right")))
    return table.play(*shipped.lines[:at]), *shipped.lines[at].split(": ")


def test_a_late_letter_does_not_move_unless_the_host_lets_it():
    table, name, move = doors_before_the_winning_move()
    assert table.refused(f"{name} (300s): {move}").startswith("late: This took 300 seconds")
    assert table.play(f"/enforce {name}").timeline.entries[-1]["kind"] == "timeout"
    assert table.play("/undo", f"{name}: {move}").timeline.entries[-1]["kind"] == "move"


def test_a_late_replacement_of_a_sealed_move_is_refused():
    table = Table("line-control").play("Ana: placer", "Ben (10s): g7")
    assert table.refused("Ben (300s): a1").endswith("sealed before it stands.")


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("square-up", ("Ana (999s): first", "Ana (90s): a1", "Ben: e5", "Ana: a2", "Ana (999s): square a1 a2 b1 b2")),
        ("squava", ("Ana (999s): first", "Ana (999s): a1")),
        ("victory-in-choice", ("Ana (999s): squava", "Ana (999s): first")),
        ("playthings", ("Ana (999s): 2", "Ben: 2", "Ana (999s): first", "Ana: keep", "Ben: keep", "Ana (200s): pass")),
    ],
)
def test_elsewhere_a_time_refuses_nothing(game, lines):
    assert len(Table(game).play(*lines).timeline.entries) == len(lines) + 1


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("victory-in-choice", ("Ana: square up", "Ana: first", "Ana (91s): a1")),
        ("playthings", (*PLAYTHINGS[:3], "Ana (999s): keep")),
        ("square-up", ("Ana: first", "Ana: a1", "/fix 2 Ana (91s): a1")),
    ],
)
def test_where_a_time_out_has_a_consequence_a_late_move_is_refused(game, lines):
    assert Table(game).play(*lines[:-1]).refused(lines[-1]).startswith("late")


def test_a_late_move_that_an_older_record_holds_still_stands():
    entries = Table("square-up").play("Ana: first", "Ana (90s): a1").timeline.entries
    assert Timeline([*entries[:2], entries[2] | {"took": 300}]).now.game.stones


def test_a_turn_sent_again_for_nothing_is_pointed_out_with_the_fix_that_charges_it(new_session):
    session = new_session("playthings", *PLAYTHINGS)
    session.answer("Ana (200s): a1 a2")
    remark = named("\n".join(session.answer("Ana: pass").told()), session.timeline.details.names)
    assert "Not charged: a reserve" in remark and "200 seconds" in remark
    assert session.answer(remark.partition("was Ana's: ")[2].splitlines()[0]).refusal is None
    assert tuple(session.timeline.now.game.reserves) == (0, 3)


def test_chat_after_an_illegal_turn_does_not_take_its_place():
    table = Table("playthings", seed="example").play(*PLAYTHINGS)
    table.enter("Ana (100s): summon ravine f1; a1 a2"), table.enter("Ana: oh no sorry")
    assert "summons" in table.told("/enforce Ana") and tuple(table.game.reserves) == (2, 3)


def test_the_opening_post_says_who_holds_which_item(dmhost):
    items = "items={dmo: [starter], ec: [rewind]}"
    post = dmhost("new", "playthings-final", "--dmo", "Ana", "--ec", "Ben", "--set", items, "--json").json["public"]
    assert "Ben holds" in post


def test_chat_on_a_later_turn_does_not_bring_back_an_old_slip():
    table = Table("square-up").play("Ana: first")
    table.enter("Ana: z9"), table.play("Ana: a1", "Ben: b2"), table.enter("Ana: oh no sorry")
    assert table.play("/enforce Ana").timeline.entries[-1]["of"] == 5
