from rules.parts import tetrominoes
from tests.support import Table, picture


def well(*drops, **setup):
    table = Table("cheese-hole", {"width": 4, "height": 4} | setup).play("Ana: first")
    return table.play(*(f"{'Ben' if turn % 2 else 'Ana'}: {drop}" for turn, drop in enumerate(drops)))


def test_there_are_19_fixed_tetrominoes():
    assert len(tetrominoes.FIXED) == 19


def test_each_cell_that_a_drop_shuts_in_scores():
    table = well("J 180 1")
    assert table.board() == picture("""
        1 2 3 4
        E # # # #
        D . . . .
        C . . . .
        B X X X .
        A +1 +1 X .
    """)
    assert table.scores == (2, 0)


def test_a_full_row_costs_two_and_goes():
    table = well("O 0 1", "I 0 1")
    assert table.board()[-3:] == picture("""
        C . . . .
        B X X +1 +1
        A X X +1 +1
    """)
    assert table.scores == (0, 4 - 2)


def test_holes_can_be_counted_after_the_clear():
    assert well("O 0 1", "I 0 1", holes="after-clear").scores == (0, -2)


def test_the_ceiling_costs_four_and_the_other_player_opens_round_two():
    table = well("I 90 1", "T 0 2")
    assert "Ben opens round 2" in table.told("Ana: O 0 1")
    assert (table.scores[0], table.waiting) == (-4, ["Ben"])


def test_a_piece_may_be_given_by_its_cells_if_it_would_rest_there():
    assert well().told("Ana: a1 a2 a3 b2").startswith("Ana drops T 0 1 onto")
    assert well().refused("Ana: b1 b2 b3 c2") == "illegal: Dropped there, T rests on A1 A2 A3 B2, not B1 B2 B3 C2."


def test_a_played_piece_is_refused_with_what_is_left():
    assert (
        well("O 0 1", "O 0 3").refused("Ana: O 0 1")
        == "illegal: Ana has played O, and still holds I, T, S, Z, J and L."
    )


def test_level_totals_wait_for_the_host():
    table = well("I 90 1", "I 90 1", height=3)
    assert (table.scores, table.waiting, table.winner) == ((-4, -4), [], None)
    assert table.play("/winner Ben won the toss").winner == "Ben"
