"""Ordinary messages with one reading are read, and near misses get a suggestion."""

import pytest

from matches.examples import example
from rules import catalogue, referee
from rules.seats import Seat, View
from tests.support import Table

CAST = [
    {"name": "Madeup Mo", "Quiz": 1},
    {"name": "Lol", "Quiz": 2},
    {"name": "Ada Smith", "Quiz": 3},
    {"name": "Cy Smith", "Quiz": 4},
]
CHALLENGED = example("doors-from-failure")


def reading(table, line):
    return table.play(line).timeline.entries[-1]["move"]


def squava():
    return Table("squava", {"board": ".....\n" * 5}).play("Ana: first")


def stratego():
    return Table("social-stratego", {"cast": CAST, "board": "bbbbbb\n......\nrrrrrr"})


def at_the_last_claim(game):
    table = Table(game).play("Ana: first")
    while table.game.scene(View.PUBLIC).label != "Last claim":
        [seat] = table.game.waiting()
        table.play(f"{seat.value}: {next(iter(table.game.in_play.moves(seat)))}")
    return table, table.waiting[0]


def at_a_route():
    table = Table("doors-from-failure", CHALLENGED.setup, CHALLENGED.seed).play(*CHALLENGED.lines[:-1])
    return table, table.waiting[0]


@pytest.mark.parametrize("game", [game for game in catalogue.shipped_ids() if game != "freeform"])
def test_a_pleasantry_changes_no_move_of_a_whole_match(game):
    shipped = example(game)
    timeline = Table(game, shipped.setup, shipped.seed).play(*shipped.lines).timeline
    for before, entry in zip(timeline.moments, timeline.entries[1:], strict=False):
        for ending in (" gl hf", ", sorry!", " 👍🏽 GG 🙂", "\nlol") if entry["kind"] == "move" else ():
            assert referee.read(before.game, Seat(entry["seat"]), entry["move"] + ending).move == entry["move"]


def test_a_freeform_submission_keeps_every_word():
    assert reading(Table("freeform"), "Ana: ~~rock~~ paper gg 🙂") == "~~rock~~ paper gg 🙂"


@pytest.mark.parametrize(
    "text", ["c3 👎", "c3 ❌", "c3 ➕", "c3 🔴", "c3 4️⃣", "c3 ⬆", "c3 🤔", "c3 sorry d4", "c3? lol"]
)
def test_what_could_change_a_move_is_still_refused(text):
    assert squava().refused(f"Ana: {text}").startswith("unreadable")


def test_a_refusal_blames_a_pleasantry_only_if_there_is_nothing_else():
    assert squava().refused("Ana: c3 d4 gl hf") == "unreadable: This needs 1 cell, and it names 2 (C3 and D4)."
    assert "“gl” and “hf”" in squava().refused("Ana: gl hf")


def test_a_name_beats_a_pleasantry():
    assert "Lol F3" in reading(stratego(), "Ana: a3 flag, b3 bomb, c3 Ada, d3 Cy, e3 Madeup, f3 lol gg")


@pytest.mark.parametrize(
    ("text", "ending"),
    [("~~d4~~ d5", "Did you mean “d5”?"), ("~~d4~~", "without it."), ("~~d4~~ or d5", "without it.")],
)
def test_struck_through_text_is_refused_with_what_is_left(text, ending):
    refusal = squava().refused(f"Ana: {text}")
    assert refusal.startswith("unreadable: Struck-through") and refusal.endswith(ending)


@pytest.mark.parametrize(("text", "cell"), [("3 c", "C3"), ("I play a 3", "A3")])
def test_a_cell_with_a_space_in_it_is_suggested(text, cell):
    assert f"Did you mean {cell}?" in squava().refused(f"Ana: {text}")


def test_no_cell_is_suggested_where_none_is_wanted():
    assert "Did you mean" not in Table("line-control").refused("Ana: placer c 3")


def test_a_later_word_of_one_name_is_suggested():
    rest = "a3 flag, b3 bomb, c3 Ada, f3 lol"
    assert stratego().refused(f"Ana: {rest}, d3 Cy, e3 Mo").endswith("“mo”. Did you mean Madeup Mo?")
    assert "Did you mean" not in stratego().refused(f"Ana: {rest}, d3 Smith, e3 Madeup")


def test_only_the_o_needs_no_rotation():
    table = Table("cheese-hole").play("Ana: first")
    assert all("its rotation" in table.refused(f"Ana: {text}") for text in ("T 1", "I 1", "O 90", "O 0"))
    assert reading(table, "Ana: O 1") == "O 0 1"


@pytest.mark.parametrize(("game", "word"), [("square-up", "square"), ("hap-in-a-row", "hap")])
def test_the_last_claim_may_be_declined_in_words(game, word):
    table, name = at_the_last_claim(game)
    assert all(prompt.example.endswith("or pass") for prompt in table.game.waiting().values())
    for doubtful in (f"no, {word}", f"no {word} a1", f"no {word}?"):
        table.refused(f"{name}: {doubtful}")
    assert reading(table, f"{name}: No {word}.") == "pass"
    assert "Could not read “no”" in Table(game).play("Ana: first").refused(f"Ana: no {word}")


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("up x4", "U U U U"),
        ("4U", "U U U U"),
        ("2u1R, down ×2 left", "U U R D D L"),
        ("Up (x2), right", "U U R"),
        ("↑x2 →", "U U R"),
    ],
)
def test_a_step_of_a_route_may_be_counted(text, route):
    table, name = at_a_route()
    assert reading(table, f"{name}: {text}") == route


@pytest.mark.parametrize("text", ["up 3 right", "u d3", "(u r) x2", "ur x2", "0u", "x2 up", "99u " * 6])
def test_a_doubtful_count_is_refused(text):
    table, name = at_a_route()
    assert table.refused(f"{name}: {text}").startswith("unreadable")


@pytest.mark.parametrize(
    ("game", "text", "means"),
    [
        ("cheese-hole", "I’ll do L 90 1", "L 90 1"),
        ("square-up", "let's do **c3**", "C3"),
        ("square-up", "c3, no square.", "C3"),
        ("square-up", "c3 (no claim)", "C3"),
        ("hap-in-a-row", "c3 RCW, no hap", "C3 RCW"),
    ],
)
def test_a_player_may_say_what_they_will_do_and_that_they_claim_nothing(game, text, means):
    assert reading(Table(game).play("Ana: first"), f"Ana: {text}") == means


@pytest.mark.parametrize("text", ["c3 no, square", "c3 square no square", "c3 claim no square", "c3 no square?"])
def test_a_claim_that_may_have_been_meant_is_not_dropped(text):
    assert Table("square-up").play("Ana: first").refused(f"Ana: {text}").startswith("unreadable")
