from host.session.commands.dispatch import decide
from rules.events import preview
from rules.seats import View
from tests.support import Table, picture


def started():
    return Table("line-control").play("Ana: placer")


def test_the_blocker_gets_the_named_cells_in_their_lines():
    table = started().play("Ana: a1 b2 c3", "Ben: row 2, column C")
    assert table.board()[:4] == picture("""
        A B C D E F G
        1 X . . . . . .
        2 . O . . . . .
        3 . . O . . . .
    """)


def test_the_public_hears_the_same_of_a_move_and_of_a_miss():
    assert started().told("Ana: a1 b2 c3") == started().told("/timeout Ana") == "Ana has submitted."


def test_a_replacement_is_private_and_is_the_move_that_counts():
    table = started().play("Ana: a1 b2 c3")
    assert table.told("Ana: g5 g6 g7") == ""
    assert "Ana gets G5, G6 and G7" in table.told("Ben: a1")


def test_a_run_scores_its_bonus_which_only_the_host_sees_in_play():
    table = started().play("Ana: a1 b1 c1", "Ben: g7")
    assert table.scores == (5, 0)
    assert table.game.observe(View.PUBLIC).scores is table.game.observe(View.EC).scores is None


def test_when_the_placer_misses_the_blocker_takes_a_cell():
    table = started().play("/timeout Ana", "Ben: a1")
    assert table.told("Ben: d4") == "Ben takes D4."
    assert table.waiting == ["Ana", "Ben"]


def test_one_refusal_lists_every_fault():
    table = started().play("Ana: a1 b1 c1", "Ben: g7")
    refusal = table.refused("Ben: a1 h9 a1")
    assert all(fault in refusal for fault in ("H9 is off the board", "A1 is already Ana's", "A1 is named twice"))


def test_the_blocker_may_write_a_sentence_but_must_name_both_lines():
    assert started().told("Ben: I block row 4 and column C", View.EC).startswith("Sealed for Ben: column C and row 4")
    assert started().refused("Ben: I block row 4").startswith("unreadable: Could not read “row”.")


def test_the_game_is_sixteen_rounds_however_few_cells_are_coloured():
    table = started()
    for blocker in ("Ben", "Ana") * 8:
        assert table.winner is None
        table.play("/timeout Ana", "/timeout Ben", f"/timeout {blocker}")
    assert table.winner == "Ben"
    assert tuple(table.game.observe(View.PUBLIC).scores) == (0, 0)


def test_a_dry_run_of_the_last_cell_stops_before_the_scores():
    table = Table("line-control").play("Ana: placer")
    for blocker in ["Ben", "Ana"] * 7 + ["Ben"]:
        table.play("/timeout Ana", "/timeout Ben", f"/timeout {blocker}")
    table.play("/timeout Ana", "/timeout Ben")
    told = preview(decide(table.timeline, "Ana: d4").events)
    assert len(told) == 2 and "the scores" in told[1]
