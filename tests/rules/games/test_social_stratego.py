from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.posts import pictures
from host.posts.texts import posts_for
from host.session.commands.dispatch import decide
from matches.examples import example
from rules.events import Refusal, heard, preview
from rules.games.social_stratego.army import Soldier
from rules.games.social_stratego.cast import EXAMPLE_CAST
from rules.games.social_stratego.picture import tags
from rules.random_play import random_move
from rules.seats import DMO, EC, View
from rules.setup import SetupFaults
from tests.support import Table, picture, read

GAME = "social-stratego"
CAST = [
    {"name": "Ada", "Minus One": 1, "Lphabet": 3, "Outnumbered": 1},
    {"name": "Bo", "Minus One": 2, "Lphabet": 2, "Outnumbered": 3},
    {"name": "Cy", "Minus One": 3, "Lphabet": 1, "Outnumbered": 2},
]
RED = "Ada A3, Bo B3, Cy C3, bomb D3, flag E3"
BLUE = "Ada A1, Bo B1, Cy C1, bomb D1, flag E1"


def small(board="bbbbb\n.....\nrrrrr", **setup):
    return Table(GAME, {"cast": CAST, "board": board, **setup})


def started(blue=BLUE, **setup):
    return small(**setup).play(f"Ana: {RED}", f"Ben: {blue}")


def pond(**setup):
    return small("bbbbb\n.....\n.~...\nrrrrr", **setup).play(f"Ana: {RED.replace('3', '4')}", f"Ben: {BLUE}")


def cast_of(*names):
    return [{"name": name, "Game": place} for place, name in enumerate(names, 1)]


def two_rows(*names):
    return Table(GAME, {"cast": cast_of(*names or ("Ada", "Mary Jane", "Cy")), "board": "bbb\nbbb\n...\nrrr\nrrr"})


# Arrangements


@pytest.mark.parametrize(
    "text",
    [
        "flag c5, bomb a5, ada a4, mary jane b4, cy c4",
        "a4 Ada, Mary b4; c4 = CY / the bomb on a5 and the flag on c5.",
        "ada a4 maryjane b4 cy c4 bomb a5 flag c5",
        "Here's my setup:\n- A4 - Ada\n- B4 - **Mary Jane**\n- C4 - Cy\n- A5 - Bomb\n- C5 - Flag",
        "1. Ada: A4\n2. Mary Jane: B4\n3. Cy: C4\n4. Bomb: A5\n5. Flag: C5",
        "Ada,A4\nMary Jane,B4\nCy,C4\nBomb,A5\nFlag,C5",
        "A4\tAda\nB4\tMary Jane\nC4\tCy\nA5\tBomb\nC5\tFlag",
        "Ada\tMary Jane\tCy\nBomb\t\tFlag",
        "Ada    Mary Jane    Cy\nBomb        Flag",
        "Ada, Mary Jane, Cy\nBomb, , Flag",
        "```\nAda  Mary Jane  Cy\nBomb -          Flag\n```",
        "||Ada Mary Cy\nBomb . Flag||",
        "| Ada | Mary Jane | Cy |\n|---|---|---|\n| Bomb | | Flag |",
        "\tA\tB\tC\n5\tBomb\t\tFlag\n4\tAda\tMary Jane\tCy",
        ". . .\n. . .\n. ~ .\nAda Mary Cy\nBomb x Flag",
    ],
)
def test_an_arrangement_is_read_in_every_form_and_echoed_to_its_owner(text):
    told = two_rows().told(f"Ana: {text}", View.DMO)
    assert told.startswith("Sealed for Ana: Ada A4, Mary Jane B4, Cy C4, bomb A5, flag C5 ")


@pytest.mark.parametrize(("front", "back"), [("front row", "back row"), ("row 4 left to right", "row 5")])
def test_rows_may_be_labelled_in_words(front, back):
    assert two_rows().fate(f"{back}: bomb empty flag\n{front}: Ada Mary Cy").startswith("Ada A4, Mary Jane B4")


def test_a_later_word_of_one_name_is_suggested():
    assert "Did you mean Mary Jane?" in two_rows().refused("Ana: ada a4, jane b4, cy c4, bomb a5, flag b5")


def test_a_pasted_last_row_may_lose_its_empty_end():
    assert "bomb A5, flag B5" in two_rows().told("Ana: Ada\tMary\tCy\nBomb\tFlag\t", View.DMO)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("\tAda\tMary\nCy\tBomb\tFlag", "Row 4 has 2 entries for 3 cells. Put a . in each empty cell"),
        ("Ada Mary Cy\nBomb Flag", "Row 5 has 2 entries for 3 cells."),
        ("Ada Mary Cy Bomb Flag", "This has 1 row of names, and your home area has 2."),
    ],
)
def test_rows_that_do_not_say_where_the_gap_is_are_refused(text, fault):
    assert fault in two_rows().refused(f"Ana: {text}")


def test_one_refusal_names_every_fault_of_an_arrangement():
    assert two_rows("Ada", "Adam", "Cyrus", "Dee").refused("Ana: ad a4, Cyrsu b4, Dee b4, Dee a1, flag, c5") == (
        "unreadable: Could not read “cyrsu”. Did you mean Cyrus? “ad” could be Ada or Adam. "
        "Outside your home area, which is A4 to C5: A1. Given more than one piece: B4. "
        "Placed more than once: Dee. Missing: the bomb."
    )
    assert small().refused("Ana: Ada a3, Bo, Cy c3, b3, bomb d3, flag e3") == (
        "illegal: Without a cell: Bo. Without a piece: B3."
    )


def test_an_arrangement_that_hedges_is_refused():
    assert "“not”" in small().refused(f"Ana: not {RED}")


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("Jo", "Ann", "Jo Ann"), "a4 jo, ann b4, jo ann c4"),
        (("Bo", "Boone", "William"), "Bo on a4, Boone on b4, Will c4"),
        (("Doe, J.", "@zed", "R2D2"), "Doe, J. a4, zed b4, r2d2 c4"),
        (("Zoë", "007", "🌸Mei"), "zoe a4, 007 b4, mei c4"),
        (("Me", "李明", "🦊"), "me a4, 李明 b4, 🦊 c4"),
    ],
)
def test_any_name_can_be_typed(names, text):
    told = two_rows(*names).told(f"Ana: {text}, bomb a5, flag b5", View.DMO)
    assert "{} A4, {} B4, {} C4".format(*names) in told


def test_an_arrangement_is_replaced_in_private_and_a_miss_fills_no_slot():
    table = small().play("/timeout Ben", f"Ana: {RED}")
    assert table.told("Ana: flag Ada Bo Cy bomb") == ""
    assert table.board(View.DMO)[3] == "3 |>× Ada× Bo× Cy× (*)×"
    assert table.board(View.EC)[3] == "3 . . . . ."
    table.refused("Ben: flag a1")
    assert table.play("/enforce Ben").waiting == ["Ben"]
    assert table.game.observe(View.HOST).cells == {}


# Turns and battles


@pytest.mark.parametrize(
    "text",
    ["c4 c2", "C4->C2.", "c4c2", "c4xc2", "move my Cy from c4 to c2", "cy to c2"],
)
def test_a_move_is_read_as_players_write_it_and_its_echo_keeps_the_name_hidden(text):
    assert pond().told(f"Ana: {text}") == "Ana moves C4 to C2."


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("c4 d3", "illegal: C4 to D3 is not a straight line along a row or a column."),
        ("c4 c1", "illegal: C4 to C1 is 3 cells, and a move is one or two."),
        ("c4 c4", "illegal: A move must leave C4."),
        ("b4 b3", "illegal: B3 is water."),
        ("b4 b2", "illegal: A move cannot pass over the water on B3."),
        ("a2 a3", "illegal: There is no piece on A2."),
        ("e1 e2", "illegal: The piece on E1 is Ben's."),
        ("e4 f4", "illegal: F4 is off the board, which runs from A1 to E4."),
        ("Bo c4 c3", "illegal: C4 holds Cy, not Bo."),
        ("c4 c3 c2", "unreadable: This is not a whole move. Write two cells, from and to."),
        (
            "d4 b4",
            "illegal: D4 holds your bomb, which never moves. A move cannot pass over the piece on C4. "
            "B4 holds a piece of your own.",
        ),
        ("c4 c2 lphabet", "unreadable: Could not read “lphabet”. Write two cells, from and to."),
    ],
)
def test_a_bad_move_is_refused_with_all_its_faults(text, refusal):
    assert pond().refused(f"Ana: {text}") == refusal


def beside_bo():
    """Ben's Bo is face up on B2, where Ana's Bo and Cy can both reach him."""
    battle = ("Ana: a3 a2", "Ben: b1 b2", "Ana: a2 b2", "Ana: lphabet", "Ben: lphabet")
    return started().play(*battle, "Ben: a1 a2", "Ana: c3 c2", "Ben: a2 a1")


@pytest.mark.parametrize(
    "text", ["attack Bo on b2 with Cy", "Cy takes Bo on b2", "Cy to Bo on b2", "attack: Cy c2 b2", "take Cy to b2"]
)
def test_the_wording_shows_which_name_is_the_attacker(text):
    assert beside_bo().taken(f"Ana: {text}").startswith("Ana attacks B2 from C2.")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("attack Bo on b2", "not a whole move"),
        ("take Bo at b2", "not a whole move"),
        ("Cy from d2", "not a whole move"),
        ("Bo c2 b2", "C2 holds Cy, not Bo."),
        ("Cy attacks Ada on b2", "B2 holds Bo, not Ada."),
        ("Cy c2 attacks Ada c1", "The piece on C1 is face down, so leave its name out."),
        ("Cy c2 attacks Cy c1", "The piece on C1 is face down, so leave its name out."),
    ],
)
def test_the_name_of_a_target_never_moves_its_namesake(text, why):
    assert why in beside_bo().refused(f"Ana: {text}")


def test_with_cross_water_a_piece_may_pass_over_water_but_not_stop_on_it():
    table = pond(cross_water=True)
    assert "is water" in table.refused("Ana: b4 b3")
    assert table.told("Ana: b4 b2") == "Ana moves B4 to B2."


def test_a_battle_reveals_both_pieces_then_each_category_and_then_the_numbers():
    table = started()
    assert table.told("Ana: attack b1 with b3") == "Ana attacks B1 from B3. Ana's Bo meets Ben's Bo."
    assert table.refused("Ben: lphabet").startswith("out-of-turn")
    assert table.refused("Ana: lphabet, outnumbered").startswith("unreadable")
    assert "Did you mean Lphabet?" in table.refused("Ana: alphabet")
    assert table.told("Ana: Bo attacks with **out**") == "Ana's Bo attacks with Outnumbered."
    assert table.told("Ben: I defend with minus one.") == (
        "Ben's Bo defends with Minus One. Ana's Bo has 3, and Ben's Bo has 2. "
        "Ben's Bo holds B1, and Ana's Bo is removed."
    )
    assert table.board() == picture("""
        A B C D E
        1 O Bo° O O O
        2 . . . . .
        3 X . X X X
    """)
    assert table.told("Ben: b1 b2") == "Ben moves Bo from B1 to B2."
    assert table.refused("Ana: bo to b2") == "illegal: You have lost Bo."


def test_with_reveal_battle_the_survivor_is_hidden_again():
    table = started(reveal="battle").play("Ana: b3 b1", "Ana: out")
    assert table.game.observe(View.PUBLIC).cells["B1"].name == "Bo"
    assert table.play("Ben: minus").board()[1] == "1 O O O O O"
    assert table.told("Ben: b1 b2") == "Ben moves B1 to B2."


def test_equal_numbers_remove_both():
    assert "both are removed" in started().play("Ana: a3 a1", "Ana: minus").told("Ben: out")


@pytest.mark.parametrize(("placements", "where"), [("secret", "some category"), ("public", "Lphabet")])
def test_an_upset_says_where_the_defender_placed_first_only_if_placements_are_public(placements, where):
    table = started(upset=[2], placements=placements, blue="Ada Cy Bo bomb flag").play("Ana: b3 b1", "Ana: minus")
    assert "An upset! Ana's Bo takes B1" in table.told("Ben: out")
    assert table.latest()[1].working[-1].endswith(f"who placed first in {where}.")


@pytest.mark.parametrize(("category", "row"), [("lphabet", "1 O Bo× O O O"), ("outnumbered", "1 O . O O O")])
def test_only_a_defusing_number_survives_the_bomb(category, row):
    table = started("Ada bomb Cy Bo flag", defuse=[2]).play("Ana: b3 b1", f"Ana: {category}")
    assert (table.board()[1], table.waiting) == (row, ["Ben"])


def test_a_miss_in_a_battle_changes_nothing():
    table = started().play("Ana: a3 a1", "/timeout Ana", "Ana: lphabet")
    table.refused("Ben: a1 a2")
    assert table.play("/enforce Ben").waiting == ["Ben"]


def test_the_host_may_bring_in_a_clock():
    table = started()
    assert table.game.waiting()[DMO].seconds is None
    assert table.play("/fix setup turn_seconds=60").game.waiting()[DMO].seconds == 60


# Winning


def test_taking_the_flag_wins_and_shows_no_other_piece():
    table = started("flag Ada Bo Cy bomb")
    assert table.told("Ana: a3 a1").endswith("Ana wins: Ada takes the flag.")
    assert [cell for cell, piece in table.game.observe(View.PUBLIC).cells.items() if piece.name] == ["A1"]


def test_a_player_with_no_move_loses_even_before_the_first():
    assert small("bbbbb\n~~~..\nrrrrr").play(f"Ana: {RED}").told(f"Ben: {BLUE}").endswith("Ben wins: Ana has no move.")


def test_quiet_turns_end_the_match_only_after_a_decisive_battle():
    table = started(quiet_turns=2).play("Ana: a3 a2", "Ben: c1 c2", "Ana: b3 b1", "Ana: out", "Ben: minus")
    assert table.play("Ben: c2 c1").winner is None
    assert table.told("Ana: a2 a3").endswith("Ben wins: 2 turns without a battle, and Ben won the last decisive one.")


# The setup


def test_the_stand_in_board_widens_to_fit_the_cast():
    assert Table(GAME).board()[4] == "4 . . ~ . . ~ . ."
    assert Table(GAME, {"cast": cast_of(*(f"Member {n}" for n in range(15)))}).board()[4] == "4 . . ~ . . . ~ . ."
    assert Table(GAME, {"cast": cast_of(*(f"Member {n}" for n in range(50)))}).game.terrain.grid.width == 26


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"board": "bbbb.\nrrrrr"}, "needs 5 cells, for the members, the bomb and the flag, but blue (b) has 4"),
        ({"cast": [*CAST, {**CAST[0], "name": 7}]}, "row 4: put the name in quotes"),
        ({"cast": [*CAST, {"name": "Di", "Lphabt": 4}]}, "row 4 (Di), column Lphabt: most rows have no such key"),
        ({"categories": {"Alphabet": "place"}}, "no column has that heading; the cast has “Lphabet”"),
        ({"categories": {"Lphabet": "best"}}, "“Lphabet” must be place, time, high or low"),
        ({"upset": [True]}, "upset.1"),
    ],
)
def test_a_faulty_setup_is_refused(setup, fault):
    with pytest.raises(SetupFaults) as caught:
        small(**setup)
    assert fault in caught.value.message


def test_the_example_cast_is_called_an_example_to_the_host_and_the_room():
    table = Table(GAME)
    assert "example" in table.game.setup.doubts()[0]
    assert "The cast is an example" in str(posts_for(table.timeline, 0))
    assert "example" not in str(posts_for(small().timeline, 0))


def test_the_host_sees_each_rank_beside_the_result_that_gave_it():
    cast = [{"name": "Bo", "Race": "0:01:07"}, {"name": "Ada", "Race": "58s"}, {"name": "Cy", "Race": "DNF"}]
    table = small(cast=cast, missing="last").game.observe(View.HOST).sheets[1].table
    assert table == (("Member", "Race"), ("Bo", "2 (1:07)"), ("Ada", "1 (0:58)"), ("Cy", "3 (no result)"))


def test_the_players_get_the_table_only_if_placements_are_public():
    assert not any(sheet.table for sheet in small().game.observe(View.PUBLIC).sheets)
    assert small(placements="public").game.observe(View.PUBLIC).sheets[-1].table[1] == ("Ada", "1", "3", "1")


def test_a_short_name_is_the_start_or_the_initials_of_one_member_alone():
    assert tags(("Sam", "Sam B", "Samantha", "Marcus", "Mary Kate", "Alex B", "Alexandra", "李明")) == {
        "Sam": "Sam",
        "Sam B": "Sam B",
        "Samantha": "Sama",
        "Marcus": "Marc",
        "Mary Kate": "Mary",
        "Alex B": "AB",
        "Alexandra": "Alexa",
        "李明": "李明",
    }


WORDS = ["a1", "b3", "c4", "z99", "ada", "cy", "flag", "with", "out", "4", ".", ",", "|", "\t", "\n", "a b", "`", "²"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14), st.sampled_from(["", " "]))
def test_any_text_is_read_or_refused(words, gap):
    for game in POSITIONS:
        try:
            move = read(game, DMO, gap.join(words))
        except Refusal as refusal:
            assert refusal.message
        else:
            assert read(game, DMO, str(move)) == move


POSITIONS = [two_rows().game, started().game, started().play("Ana: a3 a1").game]


# Secrets


def seen(table, view, with_picture=False):
    """All that reaches a viewer of the latest entry and the position after it."""
    timeline, game, number = table.timeline, table.game, len(table.timeline.entries) - 1
    frame = pictures.bare_frame(timeline, timeline.now.position, view)
    return {
        "events": heard(timeline.now.position.events, view),
        "post": posts_for(timeline, number).get(view),
        "cells": list(game.observe(view).cells.items()),
        "prompts": game.waiting(),
        "moves": view.seat in game.waiting() and game.pieces and list(game.in_play.moves(view.seat)),
        "frame": frame,
        "gets a picture": view in pictures.viewers_of(timeline, number),
        "png": with_picture and pictures.png_of(frame),
    }


def answer(table, line):
    """What the sender would hear, short of the secrets that an accepted line brings out."""
    verdict = decide(table.timeline, line)
    return (verdict.refusal.kind, verdict.refusal.message) if verdict.refusal else preview(verdict.events)[0]


def play_twins(secretive, seed):
    """Two matches in which one player's pieces stand on the same cells, but are other pieces. Both end in a battle."""
    random, twins, watcher = Random(seed), (Table(GAME), Table(GAME)), secretive.other
    start = twins[0].game

    def enter(*lines, with_picture=False):
        for table, line in zip(twins, lines * 2, strict=False):
            table.enter(line)
        for view in (View.PUBLIC, watcher.view):
            assert seen(twins[0], view, with_picture) == seen(twins[1], view, with_picture)

    cells = random.sample(start.terrain.homes[secretive], len(start.cast.army))
    armies = (zip(random.sample(start.cast.army, len(cells)), cells, strict=True) for _ in twins)
    enter(*(f"{secretive.value}: {', '.join(f'{name} {cell}' for name, cell in army)}" for army in armies))
    enter(f"{watcher.value}: {random_move(start, watcher, random)}", with_picture=True)
    assert twins[0].game.observe(View.HOST).cells != twins[1].game.observe(View.HOST).cells
    while True:
        game = twins[0].game
        if game.turn is watcher:
            own, enemy = (
                random.choice([c for c in game.pieces if game.pieces[c].owner is s]) for s in (watcher, secretive)
            )
            for text in (f"{enemy} {enemy.step((0, 1))}", f"{own} {enemy}", f"{own} flag {enemy}"):
                assert answer(twins[0], f"{watcher.value}: {text}") == answer(twins[1], f"{watcher.value}: {text}")
        shared = {str(move) for move in twins[1].game.in_play.moves(game.turn)}
        move = read(game, game.turn, random_move(game, game.turn, random))
        if str(move) in shared and move.end in game.pieces:
            enter("/undo", with_picture=True)
            return
        if str(move) in shared:
            enter(f"{game.turn.value}: {move}", with_picture=game.number % 5 == 0)


@pytest.mark.parametrize(("secretive", "seed"), [(DMO, 1), (EC, 2)])
def test_a_hidden_arrangement_changes_nothing_for_the_public_or_the_opponent_until_a_battle(secretive, seed):
    play_twins(secretive, seed)


def test_the_twin_matches_differ_when_hidden_names_get_out(monkeypatch):
    monkeypatch.setattr(Soldier, "name_for", lambda self, view: self.name if self.name == "flag" else None)
    with pytest.raises(AssertionError):
        play_twins(DMO, 1)


@pytest.mark.parametrize("text", ["a3 takes flag a1", "ada attacks the flag", "attack the flag", "hit flag on a1"])
def test_guessing_a_hidden_target_gets_the_same_refusal_right_or_wrong(text):
    right, wrong = (decide(table.timeline, f"Ana: {text}") for table in (started("flag Ada Bo Cy bomb"), started()))
    assert right.refusal and right.fields == wrong.fields


def test_a_dry_run_stops_before_a_hidden_piece_or_number():
    table = started("flag Bo Ada Cy bomb")
    assert "flag" not in " ".join(preview(decide(table.timeline, "Ana: a3 a1").events))
    table.play("Ana: b3 b1", "Ana: out")
    assert "has" not in " ".join(preview(decide(table.timeline, "Ben: minus").events))


def test_a_whole_match_tells_nothing_of_unused_placements_or_the_order_of_the_hosts_sheet():
    other = [{**row, "Lphabet": 1} if row["name"] in ("Gnu", "Koi", "Yak") else row for row in EXAMPLE_CAST]
    twins = [Table(GAME, {"cast": cast}) for cast in (other, EXAMPLE_CAST[::-1])]
    assert twins[0].game.observe(View.PUBLIC).sheets == twins[1].game.observe(View.PUBLIC).sheets
    for line in example(GAME).lines:
        for view in (View.PUBLIC, View.DMO, View.EC, View.SPECTATOR):
            assert seen(twins[0], view) == seen(twins[1], view)
        for table in twins:
            table.play(line)
