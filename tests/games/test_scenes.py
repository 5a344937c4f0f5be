"""Labels, marks and layouts that a player must not misread."""

from io import StringIO

import pytest
from rich.console import Console

from host.session import handouts
from render import picture, terminal
from render.boards import Arrangement
from rules.games.playthings.symbols import symbols
from rules.scene import Label, Token
from rules.seats import View
from tests.support import Table


@pytest.mark.parametrize(
    ("game", "label"),
    [("cheese-hole", "Round 1 of 2, drop 1"), ("square-up", "Stone 1 of 24"), ("hap-in-a-row", "Symbol 1 of 24")],
)
def test_a_label_names_the_move_to_come(game, label):
    assert Table(game).play("Ana: first").game.scene(View.PUBLIC).label == label


def test_a_declared_square_stays_with_its_stone():
    table = Table("square-up").play("Ana: first", "Ana: c3 square")
    assert table.game.scene(View.PUBLIC).label == "Stone 1 of 24, claim"


def test_the_lines_last_blocked_are_accented_and_show_around_their_pieces():
    table = Table("line-control").play("Ana: placer", "Ana: a1 c2 d4", "Ben: c4")
    [board] = table.game.scene(View.PUBLIC).boards
    assert board.accented == ("C", "4")
    assert [str(mark.cell) for mark in board.marks if isinstance(mark, Token) and mark.size < 1] == ["C2", "D4"]


def test_the_terminal_marks_a_doors_player_with_their_own_letter():
    console = Console(file=StringIO(), width=120)
    console.print(terminal.show(handouts.example_frame("doors-from-failure")))
    assert [line[:5] for line in console.file.getvalue().splitlines() if " · DMO" in line or " · EC" in line] == [
        "Y Ana",
        "X Ben",
    ]


def test_the_doors_boards_fill_most_of_the_pictures_width():
    frame = handouts.example_frame("doors-from-failure")
    width = picture.paint(frame).info["board"][2] - picture.MARGIN
    assert Arrangement.best(frame.scene.boards, width, picture.BODY).unit >= 50


@pytest.mark.parametrize("game", ["playthings", "playthings-final"])
def test_no_card_wears_the_star_that_marks_a_pattern(game):
    assert "★" not in [glyph for glyph, _ in symbols(Table(game).game.game.deck).values()]


def test_the_army_sheet_gives_each_name_a_cell_of_its_own():
    game = Table("social-stratego", {"cast": [["Name", "Quiz"], ["Madeup Mo", 1], ["Testy", 2]]}).game
    [board] = game.sheets(View.PUBLIC)[0].boards
    assert [mark.text for mark in board.marks if isinstance(mark, Label)] == ["Madeup Mo", "Testy", "bomb", "flag"]
