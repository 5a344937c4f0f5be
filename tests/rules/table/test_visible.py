"""What each viewer may know of a table that was built from plain data."""

import pytest

from rules.cells import Cell, Grid, Hexes
from rules.seats import DMO, EC, View
from rules.table.layout import Place, Spot, TableBoard
from rules.table.picture.scene import table_scene
from rules.table.state import Paint, Table, TablePiece
from rules.table.visible import VisibleTable

A1 = Cell(0, 0)


@pytest.mark.parametrize(
    ("seen_by", "viewers"),
    [
        ("public", set(View)),
        ("owner", {View.DMO, View.SPECTATOR, View.HOST}),
        ("opponent", {View.EC, View.SPECTATOR, View.HOST}),
        ("host", {View.HOST}),
    ],
)
def test_a_number_a_text_and_a_pile_are_known_only_to_their_audience(seen_by, viewers):
    chips, role, hand = (Place(name, DMO) for name in ("chips", "role", "hand"))
    table = Table().with_value(chips, 2.0, seen_by).with_value(role, "Spy", seen_by).with_value(hand, ["QS"], seen_by)
    for view in View:
        visible = VisibleTable.of(table, view)
        expected = [2, "Spy", ["QS"]] if view in viewers else [None, None, [None]]
        assert [visible.counters[chips], visible.counters[role], visible.piles[hand]] == expected


def test_a_hidden_piece_may_show_its_colour_shape_and_note_but_never_its_label_or_origin():
    spy = TablePiece(DMO, "Spy", hidden=True, colour="red", shape="star", note="2", shows_looks=True, origin=7)
    table = Table().with_board("", TableBoard(Grid(2, 2)), {A1: spy})
    [known] = VisibleTable.of(table, View.EC).pieces[Spot("", A1)]
    assert (known.label, known.colour, known.shape, known.note, known.origin) == ("", "red", "star", "2", None)


def test_tables_that_differ_only_in_secrets_are_the_same_to_the_opponent_and_the_room():
    def table(word, value, cell):
        pieces = {A1: TablePiece(DMO, word, hidden=True, origin=word), cell: TablePiece(DMO, word, unseen=True)}
        private = TableBoard(Hexes.of(len(word)), title=word, seen_by=View.DMO)
        return (
            Table()
            .with_value(Place("role", DMO), value, "owner")
            .with_value(Place("deck"), [word], "host")
            .with_value(Place("chips", EC), 3)
            .with_board("field", TableBoard(Grid(3, 3)), pieces)
            .with_board(word, private, {cell: TablePiece(EC)}, {cell: Paint("red", word)})
        )

    twins = table("Spy", "Spy", Cell(1, 1)), table("Mine", 4, Cell(2, 1))
    for view in View:
        first, second = (VisibleTable.of(twin, view) for twin in twins)
        assert (first == second) == (table_scene(first) == table_scene(second)) == (view in (View.PUBLIC, View.EC))
