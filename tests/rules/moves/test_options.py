"""Shapes from the plain options of a script or a table."""

import pytest

from rules.events import Refusal
from rules.moves import exact, strict
from rules.moves.listing import all_moves
from rules.moves.options import TEXT, BadOptions, Some, shape_of
from rules.seats import DMO, EC, Pair

BETTING = [("raise", range(1, 4)), "call", "fold"]
STEP = (["A1", "B1"], ["A2", "B2"])


def read(options, text):
    return exact.read(shape_of(options), text, DMO, Pair(["Ana"], ["Ben"]))


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        (BETTING, ["call", "fold", "raise 1", "raise 2", "raise 3"]),
        (STEP, ["A1 A2", "A1 B2", "B1 A2", "B1 B2"]),
        ({10, 9, -1}, ["-1", "9", "10"]),
        (Some(["a", "b", "b"], 0, 2), ["none", "a", "b", "a b", "b a", "b b"]),
        ([DMO, EC], ["dmo", "ec"]),
    ],
)
def test_every_option_is_listed_once_and_replays(options, moves):
    shape = shape_of(options)
    assert [str(move) for move in all_moves(shape)] == moves
    assert [strict.parse(shape, str(move)).value for move in all_moves(shape)] == [m.value for m in all_moves(shape)]


@pytest.mark.parametrize(
    ("options", "text", "value"),
    [
        (BETTING, "I raise 2", ("raise", 2)),
        (BETTING, "Fold.", "fold"),
        (STEP, "a1->b2", ("A1", "B2")),
        (["QS", "10H"], "queen of spades", "QS"),
        (["QS", "10H"], "10♥", "10H"),
        (Some(range(1, 9), 2, 3), "7, 2 and 4", [7, 2, 4]),
        ([DMO, EC], "Ben", EC),
        (("say", TEXT), "Say Two **Words**", ("say", "Two **Words**")),
    ],
)
def test_a_message_gives_the_option_itself(options, text, value):
    assert read(options, text).value == value


@pytest.mark.parametrize(
    ("options", "text", "kind"),
    [
        (BETTING, "raise 9", "illegal"),
        (["QS", "10H"], "KS", "illegal"),
        (Some(["x", "y"], 2, 2), "x x", "illegal"),
        (Some(range(9), 2, 2), "1 2 3", "unreadable"),
        (STEP, "to a2 from a1", "unreadable"),
        (["banner", "bandit"], "ban", "ambiguous"),
    ],
)
def test_anything_else_is_refused(options, text, kind):
    with pytest.raises(Refusal) as caught:
        read(options, text)
    assert caught.value.kind == kind


@pytest.mark.parametrize("options", [(TEXT, "a"), [""], [()], [{"a": 1}], ["a" * 201]])
def test_faulty_options_are_refused(options):
    with pytest.raises(BadOptions):
        shape_of(options)


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [
        ([("A1", "A2"), ("C1", "C2"), ("C1", "D1")], "b3 c2", "B3 cannot be chosen now. Choose A1 or C1."),
        ([("A1", "A2"), ("C1", "C2"), ("C1", "D1")], "c1 a2", "A2 cannot be chosen now. Choose C2 or D1."),
        ([(range(5000), 1), (range(3), 2)], "9999 1", "9999 cannot be chosen now."),
    ],
)
def test_a_refusal_names_the_choices_of_every_tuple_that_fits_so_far(options, text, message):
    with pytest.raises(Refusal) as refused:
        read(options, text)
    assert refused.value.message == message
