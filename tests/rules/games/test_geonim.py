from collections import Counter

import pytest

from render.canvas.geometry import Geometry, outer_edges
from render.output.terminal import board_text
from rules.chance import Chance
from rules.games.geonim.game import GeonimSetup
from rules.games.geonim.outline import Outline
from rules.games.geonim.seeded import seeded_outline
from rules.scene import Group
from rules.seats import View
from rules.setup import SetupFaults
from tests.support import Table, picture

# 1 2 3 4 5
# 6 7 8 9 10
TWO_ROWS = "^v^v^\nv^v^v\n"


def geonim(board=TWO_ROWS):
    return Table("geonim", {"board": board}).play("Ana: first")


def faults(board):
    with pytest.raises(SetupFaults) as caught:
        GeonimSetup.checked({"board": board})
    return caught.value.message


def test_the_board_shows_the_numbers_that_are_left_and_stars_the_last_move():
    table = geonim().play("Ana: 1 6", "Ben: 4 5")
    assert table.board() == picture(r"""
         /\ 2/\O*/\
        / X\/ 3\/O*\
        \ X/\ 8/\10/
         \/ 7\/ 9\/
    """)
    assert {cell: piece.owner.value for cell, piece in table.game.observe(View.PUBLIC).cells.items()} == {
        "1": "dmo", "6": "dmo", "4": "ec", "5": "ec",
    }  # fmt: skip


def test_a_board_with_numbers_of_three_digits_keeps_its_shape_as_text():
    board = geonim("^v" * 25 + "\n" + "v^" * 25).game.scene(View.PUBLIC).boards[0]
    lines = board_text(board).plain.splitlines()
    assert lines[1].startswith(r"/  1\ /  3\ ")
    assert lines[3].endswith(r"/ 98\ /100" + "\\")


def test_whoever_places_the_last_piece_wins():
    table = geonim().play("Ana: 1 2 3 6 7 8", "Ben: 4")
    assert table.told("Ana: 5 9 10") == "Ana places a trapezium on 5, 9 and 10. Ana wins: the last piece is Ana's."


def test_a_hexagon_holds_six_of_each_small_piece_and_itself():
    table = geonim("^v^\nv^v")
    kinds = Counter(move.kind for move in table.game.in_play.moves(table.game.turn))
    assert kinds == {"triangle": 6, "diamond": 6, "trapezium": 6, "hexagon": 1}


@pytest.mark.parametrize("board", [TWO_ROWS, "v^v^\n^v^v", "...\n.v.\n.^v", "^v^v^\nv...v\n^v^v^"])
def test_the_diamonds_are_just_the_pairs_that_share_an_edge_in_the_picture(board):
    game = geonim(board).game
    geometry, places = Geometry.of(game.scene(View.PUBLIC).boards[0], 40), game.outline.places
    drawn = {number: geometry.polygon(cell) for number, cell in places.items()}
    touching = {(a, b) for a in drawn for b in drawn if a < b and len(outer_edges([drawn[a], drawn[b]])) == 4}
    assert touching == {move.numbers for move in game.in_play.moves(game.turn) if move.kind == "diamond"}


def test_a_piece_is_drawn_as_one_shape():
    marks = geonim().play("Ana: 1 2 3 6 7 8").game.scene(View.PUBLIC).boards[0].marks
    assert [len(mark.cells) for mark in marks if isinstance(mark, Group)] == [6]


@pytest.mark.parametrize(
    "text", ["1 6", "6,1", "**1-6**", "I cover triangles #1 and #6.", "Diamond on 1 & 6", "1 6 dia", "rhombus 1 6"]
)
def test_a_move_is_read_as_players_write_it(text):
    assert geonim().taken(f"Ana: {text}") == "Ana places a diamond on 1 and 6."


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("4 9", "illegal: 4 and 9 make no diamond, which is 2 triangles that share an edge."),
        ("1 2 4", "illegal: 1, 2 and 4 make no trapezium, which is 3 triangles joined by edges."),
        ("2 3 4 7 8 9", "illegal: 2, 3, 4, 7, 8 and 9 make no hexagon, which is the 6 triangles around a point."),
        ("1 2 3 4", "illegal: No piece covers 4 triangles: a piece covers 1, 2, 3 or 6."),
        ("trapezium 1 6", "illegal: A trapezium covers 3 triangles, and this names 2."),
        ("t 1", "ambiguous: This could be triangle 1 or trapezium 1."),
        (
            "1 or 2",
            "unreadable: Could not read “or”. Write a piece (triangle, diamond, trapezium or hexagon) "
            "and 1 or more numbers; or 1 or more numbers.",
        ),
        ("hexagon", "unreadable: This is not a whole move. It names no number."),
    ],
)
def test_a_refusal_says_what_is_wrong(text, refusal):
    assert geonim().refused(f"Ana: {text}") == refusal


def test_one_refusal_lists_every_fault():
    refusal = geonim().play("Ana: 1").refused("Ben: diamond 1 2 2 11")
    wanted = ("no triangle 11", "2 is named twice", "covers 4", "A diamond covers 2", "1 is already under Ana's piece")
    assert [fault for fault in wanted if fault not in refusal] == []


def test_on_a_first_miss_the_opponent_chooses_that_move_and_then_takes_their_own():
    table = geonim().play("/timeout Ana")
    assert table.refused("Ana: 1") == "out-of-turn: It is not Ana's turn: Ben is to place a piece for Ana."
    assert table.told("Ben: 1") == "By Ben's choice, Ana places a triangle on 1."
    assert table.told("Ben: 2") == "Ben places a triangle on 2."
    assert table.waiting == ["Ana"]


def test_a_chosen_last_piece_wins_for_the_absent_player():
    assert geonim("^v").play("/timeout Ana", "Ben: 1 2").winner == "Ana"


def test_an_enforced_slip_is_a_miss_and_a_second_miss_forfeits():
    table = geonim()
    table.refused("Ana: 4 9")
    table.play("/enforce Ana", "Ben: 1", "Ben: 2")
    assert table.told("/timeout Ana") == "Ana misses again. Ben wins: Ana forfeits by a second miss."


def test_a_chooser_who_runs_out_of_time_gains_no_strike_and_the_absent_player_keeps_theirs():
    table = geonim().play("/timeout Ana", "/timeout Ben", "Ana: 1", "/timeout Ben", "/timeout Ana", "Ben: 2")
    assert [panel.role for panel in table.game.scene(View.PUBLIC).panels] == ["Missed once"] * 2
    assert table.play("/timeout Ana").winner == "Ben"


def test_a_chooser_gains_nothing_by_timing_out_since_one_move_is_never_two_strikes():
    table = geonim().play("/timeout Ana", "/timeout Ben")
    assert (
        table.told("/timeout Ana") == "Ana misses the same move again, which counts only once. Ben chooses it for Ana."
    )
    table.play("/timeout Ben").refused("Ana: 4 9")
    assert table.play("/enforce Ana").told("Ben: 1").startswith("By Ben's choice")
    assert table.play("Ben: 2", "/timeout Ana").winner == "Ben"


def test_the_challenger_gets_the_board_for_two_minutes():
    table = Table("geonim", {"challenger": "ec"})
    assert table.waiting == ["Ben"]
    assert [prompt.board_for for prompt in table.game.waiting().values()] == [120]


def test_seeded_outlines_are_connected_varied_and_not_symmetric():
    outlines = [seeded_outline(Chance(str(seed))) for seed in range(60)]
    assert len({outline.as_map() for outline in outlines}) == 60
    for outline in outlines:
        assert 42 <= len(outline.triangles) <= 50
        assert any(len(piece) == 6 for piece in outline.pieces)
        assert Outline.read(outline.as_map()).pieces == outline.pieces
        assert GeonimSetup.checked({"board": outline.as_map()}).doubts() == []
        reached = {1}
        while more := {n for piece in outline.pieces if not reached.isdisjoint(piece) for n in piece} - reached:
            reached |= more
        assert len(reached) == len(outline.triangles)


@pytest.mark.parametrize(
    ("board", "symmetric"),
    [
        ("^v^v^", True),  # only by a mirror that stands upright
        ("^v^v\nv^v^", True),  # only by one that lies flat
        ("^v^\nv..", True),  # only by a slanted one
        ("^v^v", True),  # only by a half turn
        ("...^\n^v^v\n..v^", True),  # only by a third of a turn
        ("...^\n^v^v\n.^v.", False),
        ("^v^v\nv...", False),
    ],
)
def test_a_symmetric_outline_is_doubted(board, symmetric):
    assert bool(GeonimSetup.checked({"board": board}).doubts()) is symmetric


def test_a_map_that_cannot_be_played_is_refused_with_the_place_of_its_fault():
    assert "do not at row 2 column 2" in faults("^v^\nvvv")
    assert "no triangle" in faults("...")
    assert "row 1 holds #" in faults("^#^")
    assert "at most 500 triangles, and this has 520" in faults(("^v" * 13 + "\n" + "v^" * 13 + "\n") * 10)


def test_an_outline_of_500_triangles_is_allowed_but_doubted():
    setup = GeonimSetup.checked({"board": ("^v" * 25 + "\n" + "v^" * 25 + "\n") * 5})
    assert "hard to read" in setup.doubts()[-1]
