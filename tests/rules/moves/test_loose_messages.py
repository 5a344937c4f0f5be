"""The fate of loosely worded messages in Cheese Hole, Victory in Choice and its eight games."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

from host.session.commands.dispatch import decide
from tests.support import Table

POSITIONS = YAML(typ="safe").load(Path(__file__).with_name("small_game_messages.yaml"))
SUM = ["Ana: solver", "Ana: 5 9 17", "Ben: 36"]


def fate(table, name, text):
    """The move that is accepted, and the one that is proposed."""
    fields = decide(table.timeline, f"{name}: {text}").fields
    return fields["move"] if fields.get("kind") == "move" else None, fields.get("proposal")


def started(game):
    return Table(game, seed="example").play(*(SUM if game == "maths-matters" else ["Ana: first"]))


@pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position["game"])
def test_a_move_is_read_or_proposed_and_nothing_else_is(position):
    table, name = Table(position["game"], seed=position["seed"]).play(*position["before"]), position["from"]
    for message in position["messages"]:
        accepted, proposed = fate(table, name, message["text"])
        wanted = fate(table, name, message["means"])[0] if "means" in message else None
        assert sorted((accepted or proposed or "").split()) == sorted((wanted or "").split()), message


@pytest.mark.parametrize(
    ("game", "text", "move"),
    [
        ("square-up", "top right corner", "E1"),
        ("square-up", "c3 makes a square", "C3 square"),
        ("geonim", "hexagon 11-13, 21-23", "hexagon 11 12 13 21 22 23"),
        ("tetranim", "the long one", "I"),
        ("cheese-hole", "line piece vertical, column 10", "I 90 10"),
        ("cheese-hole", "T 180 4-6", "T 180 4"),
        ("maths-matters", "17 add 9 is 26", "17 + 9"),
    ],
)
def test_words_with_one_reading_are_accepted(game, text, move):
    assert fate(started(game), "Ana", text) == (move, None)


@pytest.mark.parametrize(
    ("game", "text", "move"),
    [
        ("square-up", "I'm gonna go with e1", "E1"),
        ("square-up", "c3 no wait d3", "D3"),
        ("square-up", "a3 to stop her getting c1 e3 c5", "A3"),
        ("square-up", "b2 setting up a square", "B2"),
        ("square-up", "in the middle", "C3"),
        ("geonim", "11-13 21-23", "hexagon 11 12 13 21 22 23"),
        ("cheese-hole", "T piece upside down in column 4", "T 180 4"),
        ("cheese-hole", "I flat 1-4", "I 0 1"),
        ("cheese-hole", "O 1 2", "O 0 1"),
        ("maths-matters", "17+9+5, 5 off", "17 + 9 + 5"),
    ],
)
def test_a_likely_move_is_only_proposed(game, text, move):
    assert fate(started(game), "Ana", text) == (None, move)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("square-up", "not the middle"),
        ("geonim", "hex around 12"),
        ("tetranim", "this is taking so long"),
        ("tetranim", "I agree"),
        ("cheese-hole", "T 45 4"),
        ("cheese-hole", "T flat 4"),
        ("cheese-hole", "T 180 4 5"),
        ("cheese-hole", "I vertical 11"),
        ("maths-matters", "17+9 squared"),
        ("maths-matters", "17+9 then x5"),
        ("hierarchy-matters", "crow under b1"),
    ],
)
def test_no_move_is_made_by_dropping_what_matters(game, text):
    assert fate(started(game), "Ana", text) == (None, None)
