"""Messages as players write them, in the games that share the reader."""

import pytest

from tests.support import Table

HEXAGON = {"board": "^v^\nv^v"}
CORNER = {"board": "^v\nv."}
STARTS = {
    "square": ("square-up", None, ["Ana: first"]),
    "hap": ("hap-in-a-row", None, ["Ana: second", "Ben: a1 RCW"]),
    "roles": ("line-control", None, []),
    "block": ("line-control", None, ["Ana: blocker"]),
    "hexagon": ("geonim", HEXAGON, ["Ana: first"]),
    "corner": ("geonim", CORNER, ["Ana: first"]),
    "draft": ("tetranim", None, ["Ana: first"]),
    "well": ("cheese-hole", None, ["Ana: first"]),
    "three": ("maths-matters", None, ["Ana: solver"]),
    "sum": ("maths-matters", None, ["Ana: solver", "Ana: 7 21 30", "Ben: 3"]),
    "statue": ("hierarchy-matters", None, ["Ana: first"]),
}


def table_at(start):
    game, setup, lines = STARTS[start]
    return Table(game, setup).play(*lines)


def reading(table, text):
    return table.play(f"Ana: {text}").timeline.entries[-1]["move"]


@pytest.mark.parametrize(
    ("start", "text", "move"),
    [
        ("square", "```text\nc3\n```", "C3"),
        ("square", "[b]c3[/b]", "C3"),
        ("square", "I am placing c3", "C3"),
        ("square", "1. c3\n2. square a1 a3 c1 c3", "C3 square A1 A3 C1 C3"),
        ("draft", "I  pick T", "T"),
        ("draft", "_I pick T_", "T"),
        ("draft", "**I** pick T", "T"),
        ("draft", "I like T", "T"),
        ("draft", "I pick I", "I"),
        ("statue", "rat @ b1", "B1 rat"),
        ("hexagon", "1. 1 2 3", "trapezium 1 2 3"),
        ("hexagon", "1-2", "diamond 1 2"),
        ("hexagon", "1-4", "diamond 1 4"),
        ("corner", "diamond 1-3", "diamond 1 3"),
        ("roles", "I'll place", "placer"),
        ("block", "row 4 col a", "A4"),
        ("well", "T90 4", "T 90 4"),
        ("well", "4 T180", "T 180 4"),
    ],
)
def test_markup_and_small_words_do_not_matter(start, text, move):
    assert reading(table_at(start), text) == move


@pytest.mark.parametrize(
    ("start", "text", "move"),
    [
        ("square", "```c3\nsquare a1 a3 c1 c3```", "C3 square A1 A3 C1 C3"),
        ("draft", "[I]", "I"),
        ("hexagon", "1. 2. 3.", "trapezium 1 2 3"),
        ("three", "7. 12. 30.", "7 12 30"),
    ],
)
def test_part_of_a_move_is_not_taken_for_markup(start, text, move):
    assert reading(table_at(start), text) == move


@pytest.mark.parametrize(
    ("start", "text", "move"),
    [
        ("square", "c3, claim", "C3 square"),
        ("square", "square a1 a3 c1 c3 with c3", "C3 square A1 A3 C1 C3"),
        ("square", "I claim a square with a1 a3 c1 c3 by placing c3", "C3 square A1 A3 C1 C3"),
        ("hap", "c3 BSB claim a1 b2 d4", "C3 BSB hap A1 B2 D4"),
        ("hap", "c3 BSB, claim", "C3 BSB hap"),
        ("hap", "claim a1 b2 d4", "hap A1 B2 D4"),
        ("hap", "a1 b2 d4 is a hap", "hap A1 B2 D4"),
        ("hap", "hap a1 b2 d4 and c3 BSB", "C3 BSB hap A1 B2 D4"),
    ],
)
def test_a_claim_may_be_worded_in_other_ways(start, text, move):
    assert reading(table_at(start), text) == move


def test_bare_cells_are_the_last_claim_of_a_hap():
    table = table_at("hap")
    for _ in range(23):
        [seat] = table.game.waiting()
        table.play(f"{seat.value}: {next(iter(table.game.in_play.moves(seat)))}")
    assert "claims the Hap A2 B2 C2" in table.told("Ana: a2 b2 c2")
    assert "claims the Hap A1 B1 C1" in table.told("Ben: a1 b1 c1")
    assert table.winner


@pytest.mark.parametrize(
    ("start", "text", "refusal"),
    [
        ("square", "```not\nc3```", "unreadable: Could not read “not”"),
        ("square", "I take the c3 square", "ambiguous: To place a stone, write “C3”"),
        ("square", "square a1, a3, c1, c3 and c4", "it names 5"),
        ("square", "square a1 a3 c1 c3 c4 please", "it names 5"),
        ("square", "c3 corners", "Could not read “corners”"),
        ("roles", "I place, then block", "ambiguous: This could mean placer or blocker"),
        ("block", "col a and c4", "one row and one column"),
        ("hexagon", "1 to 3", "Did you mean trapezium 1 2 3?"),
        ("hexagon", "1–6", "Did you mean hexagon 1 2 3 4 5 6?"),
        ("corner", "1-3", "ambiguous: This could be diamond 1 3 or trapezium 1 2 3."),
        ("well", "T then I 0 4", "ambiguous: This names the T and the I"),
        ("sum", "7 divided into 21", "Could not read “into”"),
    ],
)
def test_a_word_that_could_change_the_move_is_never_skipped(start, text, refusal):
    assert refusal in table_at(start).refused(f"Ana: {text}")


def test_a_doubt_is_told_once():
    assert table_at("hap").refused("Ana: c3 b s b") == "ambiguous: “b” could be blue or black."
