"""The host's commands at a table that was built from plain data. Freeform's tests cover the rest of them."""

import pytest

from rules.cells import Cell, Grid
from rules.events import Refusal
from rules.scene import Line
from rules.seats import DMO, EC, View
from rules.table.layout import Place, Spot, TableBoard
from rules.table.picture.scene import table_scene
from rules.table.state import Table, TablePiece
from rules.table.visible import VisibleTable
from tests.rules.table.support import after, recorded

FLEET = f"{EC}'s fleet"
TABLE = (
    Table()
    .with_value(Place("HP", DMO), 9)
    .with_value(Place("HP", EC), "full")
    .with_value(Place("role", DMO), "Spy", "owner")
    .with_value(Place("pot"), 0)
    .with_value(Place("pot", DMO), 5)
    .with_value(Place("hand", DMO), ["QS", "7H"], "owner")
    .with_board("The field", TableBoard(Grid(4, 4)), {Cell(0, 0): TablePiece(DMO, "King", origin="mine")})
    .with_board("The field; 2", TableBoard(Grid(4, 4)))
    .with_board(FLEET, TableBoard(Grid(4, 4), seen_by=View.EC), {Cell(0, 0): TablePiece(EC, "Ship")})
)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("/put the field c4 Ana", '/put "The field" C4 dmo'),
        ('/clear "the field; 2" a1', '/clear "The field; 2" A1'),
        ("/move Ben Lee's fleet a1 b1", '/move "ec\'s fleet" A1 "ec\'s fleet" B1'),
        ("/clear Ana the field a1", '/clear dmo "The field" A1'),
        ("/add ana hp -1", "/add dmo HP -1"),
        ("/set Ana role Double agent", '/set dmo role "Double agent"'),
        ("/pay 2 Ana pot to pot", "/pay 2 dmo pot to pot"),
        ("/turn Ben Lee", "/turn ec"),
    ],
)
def test_a_line_is_recorded_in_a_form_that_reads_back(line, meant):
    assert recorded(TABLE, line) == recorded(TABLE, meant) == meant


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("/add Ana role 1", "role is a text"),
        ("/pay 1 pot to Ana role", "holds a text"),
        ("/set Ana hp full", "whole number"),
        ("/set both hp 3", "name one player"),
        ("/set Ben Lee role Spy", "is no counter"),
        ("/move the field a1 Ben Lee's fleet b1", "not seen by the same people"),
    ],
)
def test_a_line_that_does_not_suit_the_table_is_refused(line, refusal):
    with pytest.raises(Refusal, match=refusal):
        after(TABLE, line)


def test_a_hidden_text_is_set_and_told_to_its_owner_alone():
    table, told = after(TABLE, "/set Ana role Medic")
    assert (table.counters[Place("role", DMO)], told[View.DMO], told[View.EC]) == ("Medic", "Ana's role: “Medic”.", "")


def test_what_happens_on_a_private_board_is_told_to_nobody_who_does_not_see_it():
    table, told = after(TABLE, "/put ec fleet b1 Ana Mine hidden; /move ec fleet b1 a1; /paint ec fleet a1 red")
    assert told[View.PUBLIC] == told[View.DMO] == "" and not table.captured
    assert "removes Ben Lee's “Ship”" in told[View.EC] and "Mine" not in told[View.EC] and "Mine" in told[View.HOST]


def test_a_moved_piece_keeps_its_origin():
    table, _ = after(TABLE, "/move the field a1 b2")
    assert [piece.origin for piece in table.pieces_on(Spot("The field", Cell(1, 1)))] == ["mine"]


def arrows(table, view):
    scene = table_scene(VisibleTable.of(table, view))
    return [str(mark.points[-1]) for board in scene.boards for mark in board.marks if isinstance(mark, Line)]


def test_the_last_move_has_an_arrow_that_no_secret_command_shows_or_ends():
    table, _ = after(TABLE, "/move the field a1 b2")
    table, _ = after(table, "/put the field d1 Ana Spy unseen; /move the field d1 d2; /move ec fleet a1 a3")
    assert [arrows(table, view) for view in (View.PUBLIC, View.DMO, View.EC)] == [["B2"], ["B2", "D2"], ["B2", "A3"]]
    assert arrows(after(table, "/put the field c1 wall")[0], View.HOST) == []


@pytest.mark.parametrize(
    ("label", "face"), [("up", "↑"), ("⬅️", "←"), ("North-East", "↗"), ("QH", "Q♥"), ("Up2", "Up2")]
)
def test_a_piece_named_for_a_direction_or_a_playing_card_looks_like_one(label, face):
    table, _ = after(TABLE, f'/put the field d4 "{label}"')
    token = table_scene(VisibleTable.of(table, View.PUBLIC)).boards[0].marks[-1]
    assert (token.text, token.name) == (face, label)
