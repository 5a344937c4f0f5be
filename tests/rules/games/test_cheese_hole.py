import pytest

from matches.replay.timeline import Timeline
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


@pytest.mark.parametrize(
    ("setup", "points"),
    [({}, -4), ({"top_out": "everything"}, 12 - 2 - 4), ({"top_out": "everything", "holes": "after-clear"}, -2 - 4)],
)
def test_a_piece_at_the_ceiling_scores_its_holes_and_rows_only_if_everything_counts(setup, points):
    table = well("I 90 1", "I 0 1", **setup)
    assert (table.scores, table.waiting, table.game.round) == ((0, points), ["Ben"], 2)


def test_when_everything_counts_a_hole_in_the_ceiling_row_scores_and_is_shown():
    table = well("I 90 2", top_out="everything")
    assert "It shuts in A1 B1 C1 D1 E1 F1: +6. It reaches the ceiling" in table.told("Ben: L 270 1")
    assert (table.scores, " ".join(table.board()).count("+1")) == ((0, 6 - 4), 6)


def ceiling_rulings(timeline):
    rules = timeline.pages(timeline.now)["cheese-hole"].rules
    return " ".join(rule.text for rule in rules if rule.source == "ruling" and "ceiling" in rule.text)


def test_the_page_gives_the_ruling_in_force_even_for_a_record_without_the_key():
    penalty, everything = well().timeline, well(top_out="everything").timeline
    assert "nothing else" in ceiling_rulings(penalty) and "count too" not in ceiling_rulings(penalty)
    assert "count too" in ceiling_rulings(everything) and "nothing else" not in ceiling_rulings(everything)
    first = penalty.entries[0]
    old = Timeline([first | {"setup": {key: value for key, value in first["setup"].items() if key != "top_out"}}])
    assert ceiling_rulings(old) == ceiling_rulings(penalty)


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
