"""What a shape offers: its moves, a random one, its buttons and its help."""

from random import Random

import pytest

from rules.cells import Cell, Grid
from rules.moves.listing import all_moves, how_to_write, offered_words, random_filling
from rules.moves.shapes import (
    AsChosen,
    Cells,
    Joining,
    Maybe,
    Numbers,
    OneOf,
    Parts,
    Several,
    Text,
    Typed,
    Unlisted,
    Words,
    joined,
    verb,
    word,
)

PETS = Words(["Rat", "Cat"], what="pet")
BETS = AsChosen(
    OneOf(Parts(verb("raise"), Numbers(range(1, 3))), verb("fold"), Unlisted(verb("challenge")), Typed(word("all in")))
)


def listed(shape):
    return [str(move) for move in all_moves(AsChosen(shape))]


def test_claims_and_other_spellings_are_not_listed():
    assert listed(BETS) == ["raise 1", "raise 2", "fold"]


def test_several_are_listed_in_one_order_by_default_and_no_more_often_than_they_are_offered():
    assert listed(Several(PETS.offering(["Rat", "Cat", "Rat"]), 0, 2)) == ["none", "Rat", "Cat", "Rat Rat", "Rat Cat"]


def test_a_part_that_offers_nothing_leaves_no_move_unless_it_may_be_left_out():
    assert listed(Parts(PETS, Cells())) == []
    assert listed(Parts(PETS, Maybe(Cells()))) == ["Rat", "Cat"]


def test_a_vast_list_is_made_only_as_far_as_it_is_read():
    assert next(all_moves(Several(Numbers(range(500)), 20))) == list(range(20))


def test_random_play_reaches_every_move_and_claim_but_no_other_spelling():
    random = Random(1)
    found = {str(random_filling(BETS, random).build()) for _ in range(200)}
    assert found == {"raise 1", "raise 2", "fold", "challenge"}
    assert random_filling(Several(PETS, 3), random) is None


def test_the_desk_gets_words_and_a_few_numbers():
    assert offered_words(BETS, 2) == ["raise", "1", "2", "fold", "challenge"]
    assert offered_words(BETS, 1) == ["raise", "fold", "challenge"]


@pytest.mark.parametrize(
    ("shape", "told"),
    [
        (joined(Cells(Grid(2, 2)), Joining("stone")), "Write a cell."),
        (BETS, "Write “raise” and a number; or “fold”."),
        (Parts(Cells(), Cells()), "Write two cells, from and to."),
        (Parts(Cells(), PETS, Maybe(word("free"))), "Write a cell, a pet (Rat or Cat) and perhaps “free”."),
        (Several(Numbers(range(9), only=True), 0, 3), "Write 1 to 3 numbers (0 to 8) or “none”."),
        (Several(Parts(Cells(), PETS), 1, 40), "Write a cell and a pet (Rat or Cat), 1 or more times."),
        (Parts(verb("say"), Text()), "Write “say” and any words."),
    ],
)
def test_the_help_is_a_sentence(shape, told):
    assert how_to_write(shape, with_choices=True) == told


def test_the_help_keeps_back_what_is_left_unless_the_shape_itself_refuses_the_rest():
    assert how_to_write(Numbers([3, 7]), with_choices=True) == "Write a number."
    assert how_to_write(Cells([Cell(0, 0)], only=True), with_choices=True) == "Write a cell (A1)."
    assert how_to_write(PETS) == "Write a pet."
