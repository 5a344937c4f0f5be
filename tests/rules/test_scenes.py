"""Labels, marks and layouts that a player must not misread."""

from io import StringIO

import pytest
from rich.console import Console

from host.session.in_memory import handouts
from render.layout import picture
from render.layout.boards import BoardLayout
from render.output import terminal
from rules.games.playthings.pictures.symbols import symbols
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
    console.print(terminal.frame_text(handouts.example_frame("doors-from-failure")))
    assert [line[:5] for line in console.file.getvalue().splitlines() if " · DMO" in line or " · EC" in line] == [
        "Y Ana",
        "X Ben",
    ]


def test_the_doors_boards_fill_most_of_the_pictures_width():
    frame = handouts.example_frame("doors-from-failure")
    width = picture.paint(frame).info["board"][2] - picture.MARGIN
    assert BoardLayout.best(frame.scene.boards, width, picture.BODY).unit >= 50


@pytest.mark.parametrize("game", ["playthings", "playthings-final"])
def test_no_card_wears_the_star_that_marks_a_pattern(game):
    assert "★" not in [glyph for glyph, _ in symbols(Table(game).game.game.deck).values()]


def test_the_army_sheet_gives_each_name_a_cell_of_its_own():
    game = Table("social-stratego", {"cast": [{"name": "Madeup Mo", "Quiz": 1}, {"name": "Testy", "Quiz": 2}]}).game
    [board] = game.observe(View.PUBLIC).sheets[0].boards
    assert [mark.text for mark in board.marks if isinstance(mark, Label)] == ["Madeup Mo", "Testy", "bomb", "flag"]


def written_on(table, view=View.PUBLIC):
    """Each board's title, with the letters of the tokens on it."""
    return {
        table.named(board.title): [mark.letter or mark.text for mark in board.marks if mark.letter or mark.text]
        for board in table.game.scene(view).boards
    }


@pytest.mark.parametrize(
    ("ending", "pot"),
    [(["Ana: raise 2", "Ben: call"], {"Ben takes": ["6"]}), (["/timeout Ana"], {"Ben takes": ["2"]})],
)
def test_a_poker_hands_two_cards_stay_in_the_picture_until_the_next_bet(ending, pot):
    table = Table("indian-poker", {"deck": [3, 7, 9, 1]}).play("Ana: first", *ending)
    ended = {"Ana had": ["3"], **pot, "Ben had": ["7"]}
    assert written_on(table) == {**ended, "Ana's card": ["?"], "Hand 2's pot": ["2"], "Ben's card": ["?"]}
    assert written_on(table, View.DMO) == {**ended, "Ana's card": ["?"], "Hand 2's pot": ["2"], "Ben's card": ["1"]}
    assert list(written_on(table.play("Ben: raise 1"))) == ["Ana's card", "The pot", "Ben's card"]


def test_the_last_poker_hand_shows_its_cards_once_and_who_took_the_pot():
    table = Table("indian-poker", {"deck": [3, 7], "chips": 2}).play("Ana: first", "Ana: raise 1", "Ben: call")
    assert written_on(table) == {"Ana had": ["3"], "Ben takes": ["4"], "Ben had": ["7"]}


@pytest.mark.parametrize(
    ("game", "setup", "lines", "rows"),
    [
        ("black-and-white", {"tiles": 3}, "Ana: 0, Ben: 1, Ben: 0, Ana: 1, Ana: 2, Ben: 2", ["B W★ B", "W★ B B"]),
        ("black-and-white-2", {"rounds": 2}, "Ana: 0, Ben: 1, Ben: 0, Ana: 11", ["B W★", "B★ B"]),
    ],
)
def test_a_level_game_stays_in_the_picture_without_its_numbers_until_the_replay_begins(game, setup, lines, rows):
    table = Table(game, setup).play("Ana: first", *lines.split(", "))
    assert written_on(table) == {"Ana, in the level game": rows[0].split(), "Ben, in the level game": rows[1].split()}
    assert written_on(table.play("Ben: 0")) == {"Ana": [], "Ben": ["B"]}
