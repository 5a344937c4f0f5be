"""What a hurried host types at the table, and what each viewer is then shown."""

from io import StringIO

import pytest
from rich.console import Console

from host.posts import pictures
from render.output import terminal
from rules.scene import Token
from rules.seats import View
from rules.setup import SetupFaults
from rules.table.state import COLOURS
from tests.rules.games.freeform.test_freeform_table import seen, table
from tests.support import Table

SEALED_ROUND = ("Ana: x", "Ben: y")


def shown(played, view=View.HOST):
    console = Console(file=StringIO(), width=120)
    console.print(terminal.frame_text(pictures.bare_frame(played.timeline, played.timeline.now.position, view)))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("turns", "lines", "announced"),
    [
        ("simultaneous", [], "Round 1"),
        ("simultaneous", SEALED_ROUND * 3, "Round 4"),
        ("simultaneous", [*SEALED_ROUND * 3, "/next", *SEALED_ROUND * 2], "Round 5"),
        ("simultaneous", [*SEALED_ROUND * 2, "/round Bonus"], "Round 4"),
        ("alternate", ["/round 3", "/round Sudden death"], "Round 5"),
        ("alternate", ["/round Round 3 of 5"], "Round 4 of 5"),
        ("alternate", ["/round Bout 2, part 1"], "Bout 2, part 2"),
    ],
)
def test_a_round_is_counted_on_from_the_last_that_the_room_was_told(turns, lines, announced):
    played = table(*lines, turns=turns, shortcuts={"next": "/round"})
    assert played.told("/next") == f"{announced} begins."


def test_a_sealed_turn_among_open_ones_is_not_counted_as_a_round():
    assert table("Ana: x", "Ben: y", "/turn both").game.label == "Turn 3"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("1 2 3", ["1", "2", "3"]),
        ("1, 2 and 3.", ["1", "2", "3"]),
        ("1-3", ["1", "2", "3"]),
        ("Rat x2, Fire Ball", ["Rat", "Rat", "Fire Ball"]),
        ('"1 2 3", "1-3"', ["1 2 3", "1-3"]),
        ("7 of hearts", ["7 of hearts"]),
    ],
)
def test_add_takes_several_cards_as_a_setup_lists_them(typed, cards):
    assert seen(table(f"/add discard {typed}"))["discard"] == cards


@pytest.mark.parametrize("typed", ["Rat Cat", "2 rat", "Rat, Cat and Dog", "red green blue"])
def test_words_that_could_be_one_card_or_several_are_refused_with_both_ways_to_write_them(typed):
    refusal = table().refused(f"/add Ana hand {typed}")
    assert refusal.startswith("ambiguous") and "commas" in refusal and "quotes" in refusal


def test_a_card_of_the_setup_is_one_card_whatever_its_words():
    played = table("/add Ana hand big bad wolf", piles={"hand": {"cards": ["Big Bad Wolf"]}})
    assert len(seen(played)["Ana hand"]) == 2


@pytest.mark.parametrize("typed", ["1-999999999", "Rat x0", "Rat x2 x2"])
def test_an_absurd_list_of_cards_is_refused(typed):
    assert table().refused(f"/add Ana hand {typed}").startswith("unreadable")


def test_a_setup_reads_its_cards_the_same_way():
    assert seen(table(start="/add discard 1 2"))["discard"] == ["1", "2"]
    with pytest.raises(SetupFaults, match=r"shortcuts\.give: .*commas"):
        table(shortcuts={"give": "/add dmo hand Rat Cat"})


def test_beside_a_board_the_terminal_gives_each_counter_and_pile_its_value_and_its_name_once():
    text = shown(table("/ante; /take Rat Ana hand to discard"), View.DMO)
    assert "pot 2 · deck: 20 face down · discard: Rat\nKi King" in text
    assert "chips 19 · mana 5 · hand: Cat, Dog · forehead: none" in text
    assert "chips 19 · mana ? · hand: 3 face down · forehead: none" in text


def test_without_a_board_the_terminal_cuts_no_pile_short_and_adds_no_sign_to_a_number():
    cards = [f"Card{number}" for number in range(27)]
    text = shown(Table("freeform", {"counters": {"chips": 20}, "piles": {"deck": {"shared": True, "cards": cards}}}))
    assert set(cards) <= set(text.replace(",", " ").split()) and "×" not in text and "°" not in text


def test_a_lost_hidden_piece_is_named_to_its_owner_and_the_host_alone():
    played = table("/put left c4 Ana Spy hidden; /put left c5 Ben", "/move left c5 c4")
    lost = {view: played.game.scene(view).panels.dmo.lines for view in (View.DMO, View.HOST, View.EC, View.PUBLIC)}
    assert list(lost.values()) == [("Lost: Spy",)] * 2 + [("Lost: hidden piece",)] * 2


@pytest.mark.parametrize("piece", ["", "Ana", "Ana King"])
def test_no_two_colours_of_piece_are_told_apart_by_colour_alone(piece):
    orders = (f"/put a{row} {piece} colour={colour}" for row, colour in enumerate(COLOURS, 1))
    scene = Table("freeform", {"board": "1x13"}).play("; ".join(orders)).game.scene(View.PUBLIC)
    written = {}
    for token in (mark for mark in scene.boards[0].marks if isinstance(mark, Token)):
        written[token.cell] = written.get(token.cell, "") + token.text + token.badge
    assert len(set(written.values())) == len(COLOURS)
    assert {item.text for item in scene.key} >= set(COLOURS)


def test_the_terminal_says_whose_a_coloured_piece_is():
    played = Table("freeform", {"board": "2x1"}).play("/put a1 Ana colour=gold; /put b1 Ben King colour=green")
    assert played.board()[1] == "1 Go× Gn:Ki°"
