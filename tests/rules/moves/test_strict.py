"""The parser that a replay uses takes canonical text, and nothing else."""

import pytest

from rules.cells import Cell
from rules.events import Illegal, Unreadable
from rules.moves import strict
from rules.moves.shapes import Cells, Joining, Maybe, Numbers, OneOf, Parts, Several, Text, Typed, Words, word

NAMES = Words(["Fire", "Ant", "Fire Ant"], {"bug": "Ant"}, may_be_cut=True)
PLACING = OneOf(Parts(NAMES, Cells(), Maybe(word("free")), Joining("stone")), Typed(word("pass")))


def test_each_part_gives_its_value_and_one_that_is_left_out_gives_none():
    assert strict.parse(PLACING, "Fire Ant C3") == ("Fire Ant", Cell(2, 2), None)
    assert strict.parse(PLACING, "Ant C3 free") == ("Ant", Cell(2, 2), "free")


@pytest.mark.parametrize(
    "text",
    ["", "ant C3", "Ant c3", "Ant 3C", "Ant C03", "C3 Ant", "An C3", "bug C3", "Ant  C3", " Ant C3", "Ant on C3",
     "Ant C3 stone", "Ant C3.", "**Ant C3**", "I play Ant C3", "AntC3", "pass"],
)  # fmt: skip
def test_no_other_way_to_write_a_move_is_taken(text):
    with pytest.raises(Unreadable):
        strict.parse(PLACING, text)


def test_a_comma_tells_two_names_from_one():
    assert strict.parse(Several(NAMES, 1, 5), "Fire Ant") == ["Fire Ant"]
    assert strict.parse(Several(NAMES, 1, 5), "Fire, Ant") == ["Fire", "Ant"]


def test_a_list_keeps_to_its_length():
    assert strict.parse(Several(Numbers(), 0, 2), "none") == []
    for text in ("none", "1", "1 2 3"):
        with pytest.raises(Unreadable):
            strict.parse(Several(Numbers(), 2), text)


def test_a_minus_sign_needs_a_shape_that_allows_one():
    assert strict.parse(Numbers(may_be_negative=True), "-3") == -3
    with pytest.raises(Unreadable):
        strict.parse(Numbers(), "-3")


def test_what_is_not_offered_is_left_to_the_game_unless_the_shape_refuses_it():
    assert strict.parse(Numbers([1, 2]), "7") == 7
    with pytest.raises(Illegal, match=r"7 cannot be chosen now\. Choose 1 or 2"):
        strict.parse(Numbers([1, 2], only=True), "7")


def test_a_replay_never_lists_the_moves():
    assert strict.parse(Cells(lambda: pytest.fail("listed")), "B2") == Cell(1, 1)


def test_free_text_is_kept_as_written_and_is_the_last_resort():
    shape = OneOf(Text(), Numbers())
    assert (strict.parse(shape, "7"), strict.parse(shape, "7 **or** so")) == (7, "7 **or** so")
