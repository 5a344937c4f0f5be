import pytest

from rules.games.tetranim import board_of, placements
from rules.parts.tetrominoes import FIXED, LETTERS
from rules.seats import DMO, View
from tests.support import Table, picture


def drafted(picks="IZTJSL"):
    """Ana has every other letter from the first, and places first."""
    lines = (f"{'Ben' if turn % 2 else 'Ana'}: {letter}" for turn, letter in enumerate(picks))
    return Table("tetranim").play("Ana: first", *lines)


def held(table):
    return "".join(item.text for item in table.game.scene(View.PUBLIC).panels[DMO].items if not item.spent)


def test_there_are_19_fixed_tetrominoes():
    assert len(FIXED) == 19


def test_every_board_has_100_cells_and_the_square_one_holds_the_known_placements():
    assert {len(board_of(letter)) for letter in LETTERS} == {100}
    assert [len(placements("O", letter)) for letter in "ITSO"] == [140, 288, 144, 81]


def test_the_piece_left_over_is_the_board():
    table = drafted("OISZJ")
    assert table.told("Ben: L") == "Ben picks the L. The T is left over, and becomes the board."
    table.play("Ana: f1 g1 f2 g2", "Ben: l10 m10 n10 o10")
    assert table.board() == picture("""
           A B C D E F G H I J K L M N O
         1           X X . . .
         2           X X . . .
         3           . . . . .
         4           . . . . .
         5           . . . . .
         6 . . . . . . . . . . . . . . .
         7 . . . . . . . . . . . . . . .
         8 . . . . . . . . . . . . . . .
         9 . . . . . . . . . . . . . . .
        10 . . . . . . . . . . . O O O O
    """)
    assert table.game.observe(View.PUBLIC).cells["G2"] == (DMO, "O")
    assert table.refused("Ana: e4 e5 f5 f6") == "illegal: E4 is off the board. E5 is off the board."


def test_the_draft_shows_all_seven_pieces_apart():
    assert drafted("TI").board() == picture("""
        # O   X     # #
        # # X X X # S

        # #   #         L
          Z # # J # # # #

            O O O O
    """)


def test_a_piece_is_picked_only_once():
    assert drafted("IZ").refused("Ana: Z") == "illegal: The Z is already Ben's. Pick the O, T, S, J or L."


def test_the_challenger_may_let_the_opponent_pick_first():
    assert Table("tetranim", {"challenger": "ec"}).play("Ben: second").waiting == ["Ana"]


@pytest.mark.parametrize(
    ("text", "letter"), [("I", "I"), ("I pick the I.", "I"), ("I pick T", "T"), ("I'll take the **t-piece**", "T")]
)
def test_the_letter_i_is_told_from_the_word(text, letter):
    assert drafted("").told(f"Ana: {text}") == f"Ana picks the {letter}."


def test_a_pick_of_two_pieces_is_not_guessed_at():
    assert drafted("").refused("Ana: I, T").endswith("Write a piece (I, O, T, S, Z, J or L).")


@pytest.mark.parametrize("text", ["f1 g1 h1 g2", "T g2,h1,g1,f1", "I place f1-g1-h1-g2", "f1g1h1g2 (t)"])
def test_the_letter_is_optional(text):
    assert drafted().told(f"Ana: {text}") == "Ana places the T on F1 G1 G2 H1."


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("I f1 g1 h1 g2", "illegal: F1 G1 G2 H1 make the T, not the I."),
        ("S a1 b1 b2 c2", "illegal: A1 B1 B2 C2 make the Z, not the S. Pieces never flip."),
        ("a1 b1 b2 c2", "illegal: The Z is not one of Ana's pieces: Ana holds the I, T and S."),
        ("a1 b2 c3 d4", "illegal: A1 B2 C3 D4 are not joined by their edges, so they make no piece."),
        ("a1 a1 a2 k1", "illegal: K1 is off the board. A1 is named twice."),
        ("a1 b1 c1", "unreadable: This needs 4 cells, and it names 3."),
    ],
)
def test_a_refusal_says_what_is_wrong(text, refusal):
    assert drafted().refused(f"Ana: {text}") == refusal


def test_the_pieces_come_back_only_when_all_three_are_placed():
    table = drafted().play("Ana: a1 b1 c1 d1", "Ben: a9 b9 b10 c10")
    assert held(table) == "TS"
    assert table.refused("Ana: a7 a8 a9 a10") == (
        "illegal: A9 is already under Ben's piece. Ana must place the T and S before getting the I back."
    )
    table.play("Ana: f1 g1 h1 g2", "Ben: e9 e10 f10 g10")
    assert table.told("Ana: b4 c4 a5 b5").endswith("Ana gets all three back.")
    assert held(table) == "ITS"


def test_a_chosen_placement_uses_the_absent_players_pieces():
    table = drafted().play("/timeout Ana")
    assert "not one of Ana's pieces" in table.refused("Ben: Z a9 b9 b10 c10")
    assert table.told("Ben: a1 b1 c1 d1") == "By Ben's choice, Ana places the I on A1 B1 C1 D1."
    assert (held(table), table.waiting) == ("TS", ["Ben"])


@pytest.mark.parametrize(("picks", "move"), [([""], "I"), ([], "a1 b1 c1 d1")])
def test_one_pick_or_placement_is_never_two_strikes(picks, move):
    table = drafted(*picks).play("/timeout Ana", "/timeout Ben", "/timeout Ana")
    assert table.told(f"Ben: {move}").startswith("By Ben's choice")


def test_misses_are_counted_across_picking_and_placing():
    table = drafted("").play("/timeout Ana", "Ben: I", "Ben: Z", "Ana: T", "Ben: J", "Ana: S", "Ben: L")
    assert held(table) == "ITS"
    table.refused("Ana: Z a9 b9 b10 c10")
    assert table.play("/enforce Ana").winner == "Ben"


def test_a_player_loses_when_nothing_they_now_hold_fits_though_a_used_piece_would():
    table = drafted("TOLSJZ").play(
        "Ana: d2 e2 f2 e3", "Ben: n3 o3 m4 n4", "Ana: h2 i2 i3 i4", "Ben: q2 r2 r3 s3", "Ana: k2 l2 k3 k4",
        "Ben: b3 c3 b4 c4", "Ana: f3 e4 f4 g4", "Ben: q4 r4 p5 q5", "Ana: m1 n1 o1 m2", "Ben: b1 a2 b2 a3",
    )  # fmt: skip
    assert table.told("Ana: t2 t3 s4 t4").endswith("Ana wins: Ben has no room for the O.")
    assert {"O2", "P2", "P3", "Q3"}.isdisjoint(table.game.observe(View.PUBLIC).cells)
