from rules.games.square_up import squares
from rules.seats import View
from tests.support import Table, picture


def three_corners(**setup):
    lines = ("Ana: first", "Ana: b1", "Ben: e5", "Ana: a2", "Ben: e3", "Ana: c2", "Ben: a5")
    return Table("square-up", setup).play(*lines)


def test_there_are_50_squares_of_which_30_are_upright():
    assert (len(squares(True)), len(squares(False))) == (50, 30)


def test_a_tilted_square_scores():
    table = three_corners().play("Ana: b3 square b1 a2 c2 b3")
    assert table.board() == picture("""
        A B C D E
        1 . X . . .
        2 X . X . .
        3 . X . . O
        4 . . . . .
        5 O . . . O
    """)
    assert table.scores == (1, 0)


def test_a_wrong_claim_costs_a_point_and_says_why():
    table = three_corners(tilted=False)
    assert "wrongly: tilted squares do not count. −1" in table.told("Ana: b3 square b1 a2 c2 b3")
    assert table.scores == (-1, 0)


def test_a_claim_may_follow_until_the_opponent_plays():
    assert three_corners().play("Ana: b3", "Ana: square b1 a2 c2 b3").scores == (1, 0)
    late = three_corners().play("Ana: b3", "Ben: d1")
    assert "must come before your opponent plays" in late.refused("Ana: square b1 a2 c2 b3")


def test_a_declaration_stops_play_until_the_corners_come():
    table = three_corners().play("Ana: b3 square")
    assert table.refused("Ben: d1").startswith("out-of-turn")
    assert table.play("/timeout Ana").scores == (-1, 0)
    assert table.waiting == ["Ben"]


def test_only_the_host_is_told_of_a_square_that_could_be_claimed():
    table = three_corners()
    assert table.told("Ana: b3") == "Ana places B3."
    assert table.named(*table.game.observe(View.HOST).hints) == "Ana could claim: A2 B1 B3 C2."


def test_a_missed_turn_gives_the_opponent_a_point():
    table = three_corners().play("/timeout Ana")
    assert (table.scores, table.waiting) == ((0, 1), ["Ben"])


def test_claim_or_declare_does_as_well_as_square():
    assert three_corners().play("Ana: b3, claim b1 a2 c2 b3").scores == (1, 0)
    assert three_corners().told("Ana: b3 declare") == "Ana places B3. Ana declares a square."


def test_a_faulty_placement_or_an_unreadable_claim_refuses_the_whole_message():
    table = three_corners()
    assert table.refused("Ana: e5 square b1 a2 c2 b3") == "illegal: E5 already holds Ben's stone."
    assert "F3 is off the board" in table.refused("Ana: b3 square b1 a2 c2 f3")
    assert (table.scores, table.waiting) == ((0, 0), ["Ana"])


def last_stone():
    cells = "a1 e1 a2 e2 a3 e3 a4 e4 a5 e5 b1 d1 b2 d2 b3 d3 b4 d4 b5 d5 c1 c5 c2 c4"
    turns = (f"{'Ben' if turn % 2 else 'Ana'}: {cell}" for turn, cell in enumerate(cells.split()))
    return Table("square-up").play("Ana: first", *turns)


def test_the_last_claim_may_be_bare_corners_but_no_further_stone():
    table = last_stone()
    assert table.refused("Ben: c3") == "illegal: All 24 stones are down: claim a square or pass."
    assert table.play("Ben: c4 c5 d4 d5").scores == (0, 1)
    assert table.winner == "Ben"


def test_a_time_out_on_the_last_claim_is_a_pass_and_the_missed_squares_come_out():
    told = last_stone().told("/timeout Ben")
    assert "Squares that went unclaimed: Ana A1 A2 B1 B2;" in told
    assert told.endswith("Ben wins: level at 0 each, and the Challenger loses a level game.")
