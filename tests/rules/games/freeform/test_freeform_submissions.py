"""Submissions of several parts, or with a choice: how a host asks for them, and what becomes of a player's message."""

from random import Random

import pytest

from host.plugins.contract import check_game
from host.session.commands import dispatch
from host.session.previews import move_words
from rules import referee
from rules.games.freeform.ask_reading import ask_in
from rules.random_play import random_move
from rules.seats import DMO, View
from rules.setup import SetupFaults
from tests.rules.games.freeform.test_freeform_table import all_given, seen
from tests.support import Table

SETUP = {
    "counters": {"chips": 20, "pot": {"shared": True}, "mana": {"start": 5, "seen_by": "owner"}},
    "piles": {
        "hand": {"cards": "1-7", "seen_by": "owner"},
        "pets": {"cards": ["Rat", "Cat", "3 Fog"]},
        "poker": {"cards": ["QS", "10H", "10H"]},
        "discard": {"shared": True},
        "deck": {"shared": True, "cards": "1-3", "seen_by": "host"},
    },
    "board": "7x7",
    "start": "/put c6 dmo King",
}
BETTING = "amount from chips to pot, or call, or fold"
STEP = "card from hand, cell to cell"
ASKS = {
    STEP: STEP,
    BETTING: 'amount from chips to pot, or "call", or "fold"',
    "a card from the hand into the discard": "card from hand to discard",
    "Raise amount from chips or all in": '"Raise" amount from chips, or "all in"',
    "rock, paper or scissors": '"rock", or "paper", or "scissors"',
    "2 cards from poker and a cell": "card from poker, card from poker, cell",
    "card from pets, up/down": 'card from pets, "up" / "down"',
    "cell, or guess 2 named cells, or pass": 'cell, or "guess" named cell, named cell, or "pass"',
    "number from 1 to 20, text": "number 1-20, text",
    "two numbers": "number, number",
    '"cell" or "or"': '"cell", or "or"',
}


def table(submission, *lines, **setup):
    return Table("freeform", SETUP | {"submission": submission} | setup).play(*lines)


@pytest.mark.parametrize(("typed", "canonical"), ASKS.items())
def test_a_setup_and_a_turn_ask_alike_and_every_move_on_offer_is_read_outright(typed, canonical):
    played, by_turn = table(typed), table("text", f"/turn Ana {typed}")
    assert str(played.game.ask) == canonical and by_turn.timeline.entries[-1]["move"] == f"/turn dmo {canonical}"
    assert by_turn.game.ask == played.game.ask == ask_in(canonical, played.game.table.layout)
    for move in {random_move(played.game, DMO, Random(seed)) for seed in range(4)}:
        assert referee.read(played.game, DMO, move).move == move


@pytest.mark.parametrize(
    ("submission", "fault"),
    [
        ("crad from hand", "Only a card or an amount"),
        ("cel", "meant as cell"),
        ("fold", "no kind of submission"),
        ("card from hand, left or right", "left/OTHER"),
        ("text, cell", "only be the last"),
        ("cell or named cell", "written alike"),
        ("card from deck, cell", "whole submission"),
        ("amount from chips please", "Could not read “please”"),
        ("9 cells", "at most"),
        ("cell or", "Write text"),
    ],
)
def test_a_doubtful_submission_is_refused(submission, fault):
    with pytest.raises(SetupFaults, match=f"submission: .*{fault}"):
        table(submission)


@pytest.mark.parametrize("words", ["privat cell", "sealed cell or pass", "quiet cell", "yes or private", "secret"])
def test_a_slip_for_private_is_not_taken_for_a_word_of_the_move(words):
    assert table("text").refused(f"/turn Ana {words}").startswith("ambiguous")


@pytest.mark.parametrize("words", ["private call or all in", "call or all in private", "in private, call or all in"])
def test_private_may_stand_before_or_after_what_is_asked(words):
    assert table("text", f"/turn Ana {words}").timeline.entries[-1]["move"] == '/turn dmo private "call", or "all in"'


@pytest.mark.parametrize(
    ("submission", "message", "fate"),
    [
        (STEP, "7, c6 to c5", "7, C6 to C5"),
        (STEP, "c6-c5 with 7", "7, C6 to C5"),
        (STEP, "7 to c5 from c6", "proposed 7, C6 to C5"),
        (STEP, "7, king to c5", "proposed 7, C6 to C5"),
        (STEP, "9, c6 to c5", "illegal"),
        (STEP, "7 c6 c6", "illegal"),
        (STEP, "7 c6 z9", "illegal"),
        (STEP, "c6 to c5", "unreadable"),
        (BETTING, "I fold", "fold"),
        (BETTING, "I bet 5 chips", "5"),
        (BETTING, "all in", "20"),
        (BETTING, "25", "illegal"),
        (BETTING, "im on a call", "proposed call"),
        (BETTING, "gimme 5", "proposed 5"),
        (BETTING, "F", "chat"),
        ("raise amount from chips, or call", "5", "raise 5"),
        ("cell, or guess named cell", "c6", "illegal"),
        ("3 cells", "a1 a1 a2", "illegal"),
        ("2 cards from poker", "queen of spades and 10♥", "QS, 10H"),
        ("2 cards from poker", "qs qs", "illegal"),
        ("amount from chips, amount from chips", "15 6", "illegal"),
        ("card from pets, up/down", "down fog", "3 Fog, down"),
        ("number 1-20", "21", "illegal"),
        ("guess text, or pass", "Guess Paris", "guess Paris"),
    ],
)
def test_what_becomes_of_a_message(submission, message, fate):
    fields = dispatch.decide(table(submission).timeline, f"Ana: {message}").fields
    refused = "chat" if "chatter" in fields else fields.get("error", {}).get("kind")
    assert fields.get("move", f"proposed {fields['proposal']}" if "proposal" in fields else refused) == fate


def test_a_card_that_was_played_is_refused_and_not_taken_for_a_like_one():
    assert table("card from pets", "Ana: cat", "Ben: cat").refused("Ana: cat").startswith("illegal")


def test_a_move_from_cell_to_cell_spends_its_card_and_leaves_the_piece_to_the_host():
    played = table(STEP)
    assert played.told("Ana: 7, c6 to c5") == "Ana submits: “7, C6 to C5”"
    assert "7" not in seen(played)["Ana hand"] and "C6" in seen(played)
    [button] = (button for button in played.game.observe(View.HOST).buttons if button.row == "Submitted")
    assert "C5" in seen(played.play(button.line))


def test_a_named_cell_is_never_taken():
    played = table("named cell", "Ana: d4", "Ben: d4", "Ana: c6")
    assert list(played.game.observe(View.HOST).cells) == ["C6"]


def test_a_contested_cell_gets_no_piece_but_the_rest_of_each_move_stands():
    played = table("card from hand to discard, 2 cells", "Ana: 1 a1 b1", turns="simultaneous")
    assert "No piece is put on B1" in played.told("Ben: 2 b1 c1")
    assert seen(played)["discard"] == ["1", "2"] and set(played.game.observe(View.HOST).cells) == {"A1", "C1", "C6"}


def test_the_desk_offers_the_words_however_many_amounts_there_are():
    assert {"call", "fold"} <= set(move_words(table(BETTING, "/set Ana chips 39").timeline, DMO))


def test_only_moves_whose_parts_go_together_are_listed():
    assert [str(move) for move in table("amount from mana, amount from mana", "/set Ana mana 1").game.moves(DMO)] == [
        "0, 0",
        "0, 1",
        "1, 0",
    ]


@pytest.mark.parametrize("turns", ["private", "simultaneous", "simultaneous-private"])
@pytest.mark.parametrize(
    ("submission", "one", "other"),
    [
        ("card from hand to discard, or pass", "3", "pass"),
        ("card from hand, or 2 cards from hand", "3", "4 5"),
        ("amount from chips to pot, or fold", "3", "fold"),
        ("amount from mana, or cell", "3", "d4"),
        (STEP, "1 c6 c5", "2 a1 a2"),
    ],
)
def test_nobody_else_can_tell_which_option_is_held_or_sealed(new_session, turns, submission, one, other):
    setup = SETUP | {"submission": submission, "turns": turns}
    later = ("/add Ana chips 1; /add pot 1; /add Ana mana 1", "/deal 1 deck to Ana hand")
    twins = [
        new_session("freeform", f"Ana: {m}", *later, setup=setup, match_id=f"m{n}") for n, m in enumerate((one, other))
    ]
    for view in (View.PUBLIC, View.EC):
        assert all_given(twins[0], view) == all_given(twins[1], view)
    assert all_given(twins[0], View.DMO) != all_given(twins[1], View.DMO)


def test_a_held_choice_is_spent_once_when_it_is_revealed():
    played = table("card from hand to discard, or pass", "Ana: 3", turns="private")
    assert played.play("Ben: pass").refused("Ana: 3").startswith("illegal")
    assert len(seen(played.play("/reveal both"), View.EC)["Ana hand"]) == 6 and seen(played)["discard"] == ["3"]


@pytest.mark.parametrize("submission", [BETTING, "card from hand, cell, or pass"])
def test_such_a_table_keeps_the_contract(submission):
    setup = SETUP | {"submission": submission, "turns": "simultaneous", "board": "3x3", "start": ""}
    assert check_game("freeform", setup, 1).faults == []
