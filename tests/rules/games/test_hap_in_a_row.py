from dataclasses import replace
from itertools import combinations

import pytest

from rules.cells import Cell
from rules.games.hap_in_a_row.haps import GRID, hap_faults, mismatches
from rules.games.hap_in_a_row.picture import symbol_marks
from rules.games.hap_in_a_row.symbols import SYMBOLS
from rules.seats import DMO, EC, View
from tests.support import Table, picture


def started(*lines, **setup):
    return Table("hap-in-a-row", setup).play("Ben: second" if "challenger" in setup else "Ana: first", *lines)


def hap_in_row_1():
    """Ana's C1 completes a Hap, and it is Ben's turn."""
    return started("Ana: a1 RCW", "Ben: b1 RTW", "Ana: c1 RSW")


def all_placed(extra=(), **setup):
    """The first 24 symbols lie in reading order. `extra` are lines, each to follow the symbol on some cell."""
    table = started(**setup)
    for turn, (cell, symbol) in enumerate(zip(GRID, SYMBOLS[:24], strict=False)):
        table.play(f"{('Ana', 'Ben')[turn % 2]}: {cell} {symbol}", *(line for at, line in extra if at == str(cell)))
    return table


def last_claim(extra=(), **setup):
    return all_placed(extra, **setup).play("Ben: pass")


def test_the_27_symbols_make_117_haps():
    haps = [three for three in combinations(SYMBOLS, 3) if not mismatches(three)]
    assert (len({str(symbol) for symbol in SYMBOLS}), len(haps)) == (27, 117)
    assert len({two for hap in haps for two in combinations(hap, 2)}) == 27 * 26 // 2


@pytest.mark.parametrize(("diagonals", "count"), [("long", 12 * 10), ("all", 12 * 10 + 4 * 4 + 4 * 1)])
def test_a_hap_may_lie_on_any_three_cells_of_a_line(diagonals, count):
    threes = combinations(GRID, 3)
    assert sum(not hap_faults(t, dict(zip(t, SYMBOLS, strict=False)), diagonals) for t in threes) == count


def test_no_two_symbols_look_alike_without_their_colour():
    looks = {
        (tile, replace(figure, colour="ink", letter=""))
        for tile, figure in (symbol_marks(Cell(0, 0), symbol) for symbol in SYMBOLS)
    }
    assert len(looks) == 27


@pytest.mark.parametrize(
    "text",
    ["c3 BSG", "bsg 3c", "blue square grey on C3.", "**c3** gray, square, blue", "c3 blu/sq/grey", "c3 BSG (blue)"],
)
def test_a_symbol_is_three_words_in_any_order_or_three_letters_by_position(text):
    assert started().taken(f"Ana: {text}") == "Ana places a blue square on grey (BSG) at C3."


@pytest.mark.parametrize(
    "text",
    [
        "e5 BCW hap a1 b1 c1",
        "hap a1 b1 c1 e5 BCW",
        "Hap: A1-B1-C1, then I place a blue circle on a white background at E5",
        "blue circle white on e5 and I claim a hap at c1, a1 and b1!",
    ],
)
def test_a_claim_and_a_placement_come_in_either_order(text):
    (table := hap_in_row_1()).taken(f"Ben: {text}")
    assert table.board() == picture("""
        A B C D E
        1 RCW RTW RSW . .
        2 . . . . .
        3 . . . . .
        4 . . . . .
        5 . . . . BCW
    """)
    assert table.scores == (0, 1)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a1 RSW", "illegal: A1 already holds the red circle on white (RCW). The red square on white (RSW) is already"),
        ("f1 BCW hap a1 b1 c1", "illegal: F1 is off the board"),
        ("pass", "illegal: A turn cannot be passed"),
        ("e5 red blue white", "unreadable: This is not a whole move."),
        ("e5 CBW", "unreadable: Could not read “cbw”. Write a cell and a symbol."),
        ("BCW hap a1 b1 c1", "unreadable: This is not a whole move. It names no cell."),
        ("hap", "unreadable: The claim cannot be read. This needs 3 cells, and it names none."),
        ("hap a1 b1 c1 e5", "unreadable: This needs 3 cells, and it names 4"),
        (
            "e5 blue circle hap a1 b1 f1",
            "unreadable: This is not a whole move. It names no background: white, grey or black.",
        ),
        ("no hap a1 b1 c1", "unreadable: Could not read “no”."),
    ],
)
def test_a_faulty_message_is_refused_whole_with_every_reason(text, why):
    assert hap_in_row_1().refused(f"Ben: {text}").startswith(why)


@pytest.mark.parametrize(
    ("third", "claim", "why"),
    [
        ("c1 RSG", "a1 b1 c1", "the backgrounds are two white and one grey"),
        ("c1 BTW", "a1 b1 c1", "the colours are two red and one blue; the shapes are two triangles and one circle"),
        ("c2 RSW", "a1 b1 c2", "they are not in one row, column or diagonal"),
        ("c1 RSW", "a1 c1 c1", "a cell is named twice"),
        ("c1 RSW", "a1 c1 e1", "there is no symbol at E1"),
        ("e5 BCW", "a1 b1 d1 d1 RSW", "it leaves out E5, which Ana just placed; D1 is Ben's own new symbol"),
    ],
)
def test_a_wrong_claim_costs_a_point_and_says_what_failed(third, claim, why):
    table = started("Ana: a1 RCW", "Ben: b1 RTW", f"Ana: {third}")
    assert table.told(f"Ben: hap {claim}").endswith(f", wrongly: {why}. −1.")
    assert table.scores == (0, -1)


def test_a_claim_in_the_first_turn_is_wrong():
    assert "Ben has placed no symbol yet. −1." in started().told("Ana: hap a1 b1 c1")


def test_the_working_of_a_claim_compares_each_property():
    assert hap_in_row_1().play("Ben: hap a1 b1 c1").latest()[0].working == [
        "The colours are red, red and red: all alike.",
        "The shapes are circle, triangle and square: all different.",
        "The backgrounds are white, white and white: all alike.",
    ]


@pytest.mark.parametrize(
    ("diagonals", "ending"), [("all", ": +1."), ("long", "only the two long diagonals count. −1.")]
)
def test_the_setup_says_whether_a_short_diagonal_counts(diagonals, ending):
    table = started("Ana: c1 RCW", "Ben: b2 BCW", "Ana: a3 GCW", diagonals=diagonals)
    assert table.told("Ben: hap a3 b2 c1").endswith(ending)


def test_there_is_one_claim_a_turn():
    table = hap_in_row_1().play("Ben: hap a1 b1 c1")
    assert "has made this turn's one claim" in table.refused("Ben: e5 BCW hap a1 b1 c1")
    assert table.play("Ben: e5 BCW").refused("Ben: hap a1 b1 c1").startswith("out-of-turn")


def test_a_claim_may_follow_the_placement_until_the_opponent_is_accepted():
    table = hap_in_row_1().play("Ben: e5 BCW", "/timeout Ana")
    table.refused("Ana: e5 GCW")
    assert "may now only claim" in table.refused("Ben: e4 GCW hap a1 b1 c1")
    assert (table.play("Ben: hap a1 b1 c1").scores, table.waiting) == ((0, 1), ["Ana"])
    late = hap_in_row_1().play("Ben: e5 BCW", "Ana: hap a1 c3 e5")
    assert late.refused("Ben: hap a1 b1 c1").startswith("out-of-turn")


def test_an_enforced_slip_changes_nothing():
    table = hap_in_row_1()
    table.refused("Ben: a1 BCW")
    assert table.game is table.play("/enforce Ben").game


def test_only_the_host_is_told_of_a_hap_that_could_be_claimed():
    table = hap_in_row_1()
    assert [table.named(hint) for hint in table.game.observe(View.HOST).hints] == ["Ben could claim: A1 B1 C1."]
    assert table.game.scene(View.PUBLIC).boards[0].lit == (Cell.named("c1"),)
    assert table.told("Ben: e5 BCW") == "Ben places a blue circle on white (BCW) at E5."
    hints = [table.named(hint) for hint in table.game.observe(View.HOST).hints]
    assert hints == ["Ben could still claim: A1 B1 C1.", "Ana could claim: no Hap."]


def test_cells_give_who_placed_each_symbol_and_its_code():
    assert hap_in_row_1().game.observe(View.PUBLIC).cells == {"A1": (DMO, "RCW"), "B1": (EC, "RTW"), "C1": (DMO, "RSW")}


@pytest.mark.parametrize("declaration", [["Ben: e5 BCW hap"], ["Ben: e5 BCW", "Ben: hap"]])
@pytest.mark.parametrize("cells", ["a1 b1 c1", "hap a1 b1 c1"])
def test_after_a_declaration_the_declarer_alone_is_awaited_for_30_seconds(declaration, cells):
    table = hap_in_row_1().play(*declaration)
    assert (table.waiting, table.game.waiting()[EC].seconds, list(table.game.in_play.moves(EC))) == (["Ben"], 30, [])
    for line in ("Ana: e4 GCW", "Ana: hap a1 c3 e5", "/timeout Ana"):
        assert table.refused(line).startswith("out-of-turn")
    for line in ("Ben: pass", "Ben: hap", "Ben: e4 GCW", "Ben: e4 GCW hap a1 b1 c1"):
        table.refused(line)
    assert table.refused(f"Ben (31s): {cells}").startswith("late")
    assert (table.play(f"Ben (30s): {cells}").scores, table.waiting) == ((0, 1), ["Ana"])


def test_a_time_out_after_a_declaration_is_that_turns_wrong_claim():
    table = hap_in_row_1().play("Ben: e5 BCW hap")
    assert table.told("/timeout Ben") == "Ben named no cells, which is a wrong claim: −1."
    table.refused("Ben: hap a1 b1 c1")
    assert (table.scores, table.waiting) == ((0, -1), ["Ana"])


def overtaken():
    """Ben has not claimed A1 B1 C1, and Ana has been quick. Her E3 completes a Hap in column E."""
    return started(
        "Ana: a1 RCW", "Ben: b1 RTW", "Ana: e1 BCG", "Ben: e2 BTG", "Ana: c1 RSW", "Ben: a5 GCB", "Ana: e3 BSG"
    )


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        ([], "hap c1 a1 b1"),
        ([], "b5 GTB hap a1 b1 c1"),
        (["Ben: b5 GTB"], "hap a1 b1 c1"),
        (["Ben: b5 GTB hap"], "a1 b1 c1"),
    ],
)
def test_a_claim_that_was_right_a_turn_ago_is_refused_free_and_this_turns_claim_remains(before, claim):
    table = overtaken().play(*before)
    assert table.refused(f"Ben: {claim}").startswith("late: ")
    assert table.play("Ben: hap e1 e2 e3").scores == (0, 1)


def test_a_quick_opponent_cannot_make_a_declaration_count_for_the_next_turn():
    assert overtaken().refused("Ben: hap").startswith("unreadable")


@pytest.mark.parametrize(
    "lines",
    [
        ["Ben: e5 BCW hap a1 a1 a1", "Ana: e4 GSG"],
        ["Ben: e5 BCW hap", "/timeout Ben", "Ana: e4 GSG"],
        ["Ben: e5 BCW", "Ana: e4 GSG", "Ben: a5 GCB", "Ana: c4 BTB"],
    ],
)
def test_an_old_hap_is_a_wrong_claim_if_that_turn_had_its_claim_or_is_longer_ago(lines):
    assert hap_in_row_1().play(*lines).told("Ben: hap a1 b1 c1").endswith("−1.")


def test_a_hap_that_the_claimer_completed_was_never_theirs_to_claim():
    table = started("Ana: a1 RCW", "Ben: e5 BCW", "Ana: b1 RTW", "Ben: c1 RSW", "Ana: e4 GSG")
    assert table.told("Ben: hap a1 b1 c1").endswith("−1.")


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        (["Ben: pass"], 0),
        (["Ben: I pass"], 0),
        (["/timeout Ben"], 0),
        (["Ben: a5 b5 c5"], -1),
        (["Ben: hap", "/timeout Ben"], -1),
    ],
)
def test_the_24th_symbols_player_is_awaited_for_its_claim_before_the_others_last_claim(answer, points):
    table = all_placed()
    assert table.waiting == ["Ben"]
    for line in ("Ana: pass", "Ana: hap b5 c5 d5"):
        assert table.refused(line).startswith("out-of-turn")
    assert (table.play(*answer).scores, table.waiting) == ((0, points), ["Ana"])
    assert table.refused("Ben: hap a1 a2 a3").startswith("out-of-turn")
    assert "claim a Hap or pass" in table.refused("Ana: e5 GSW")
    assert (table.play("Ana: hap b5 c5 d5").scores, table.winner) == ((1, points), "Ana")


def test_the_24th_symbols_player_is_not_asked_for_a_second_claim():
    assert all_placed([("C5", "Ben: hap a1 a2 a3")]).waiting == ["Ana"]


def test_the_closing_post_lists_the_haps_that_went_unclaimed_and_an_undo_does_not():
    table = last_claim([("C1", "Ben: hap a1 b1 c1")])
    closing = table.told("Ana: pass")
    assert "Haps that went unclaimed: " in closing and "Ana B5 C5 D5" in closing and "A1 B1 C1" not in closing
    assert "B5" not in table.told("/undo")


def test_on_level_points_whoever_first_reached_1_wins_even_after_falling_back():
    table = last_claim([("A1", "/award Ana 1 conduct"), ("B1", "Ana: hap a1 a1 a1")])
    assert table.told("/timeout Ana").endswith("Ana wins: level at 0 each, and Ana reached 1 first.")
    table = last_claim([("C1", "Ben: hap a1 b1 c1")], challenger="ec").play("Ana: hap b5 c5 d5")
    assert (table.scores, table.winner) == ((1, 1), "Ben")


@pytest.mark.parametrize(("setup", "winner"), [({}, "Ben"), ({"challenger": "ec"}, "Ana")])
def test_if_neither_reached_1_the_challenger_loses(setup, winner):
    assert last_claim(**setup).play("Ana: pass").winner == winner
