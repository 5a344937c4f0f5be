"""Twelve Janggi: its moves against another engine's, its endings, and the words that players use."""

from random import Random

import pytest

from rules.games.twelve_janggi import CaptiveDrop
from rules.scene import Line, Token
from rules.seats import DMO, EC, View
from tests.support import Table

ANIMALS = {"Man": "C", "Minister": "E", "General": "G"}
FAR_RANK = {DMO: "4", EC: "1"}
SHUFFLE = ("Ana: c4 c3", "Ben: a1 a2", "Ana: c3 c4", "Ben: a2 a1")
MAN_IN_HAND = ("Ana: b3 b2", "Ben: b1 a2")
MAN_ON_A3_AND_IN_HAND = ("Ana: b3 b2", "Ben: c1 b2", "Ana: drop man a3", "Ben: drop man b3", "Ana: b4 b3", "Ben: b1 c1")


def opened(*lines, **setup):
    return Table("twelve-janggi", setup).play("Ana: first", *lines)


def in_dobutsu(game, move):
    """Its ranks count from the DMO's side."""
    start, end = (f"{'abc'[cell.col]}{4 - cell.row}" if cell not in ANIMALS else ANIMALS[cell] for cell in move)
    if isinstance(move, CaptiveDrop):
        return f"{start}@{end}"
    return start + end + "+" * (game.pieces[move.start].name == "Man" and end[1] == FAR_RANK[game.turn])


def test_the_legal_moves_are_those_of_fairy_stockfish():
    pyffish = pytest.importorskip("pyffish", reason="it is not built for every kind of computer")
    random, start, moved = Random(12), opened().game, set()
    for _ in range(12):
        game, fen = start, pyffish.start_fen("dobutsu")
        while not game.outcome and not (game.is_across(DMO) or game.is_across(EC)):
            ours = {in_dobutsu(game, move): move for move in game.in_play.moves(game.turn)}
            theirs = [
                move for move in pyffish.legal_moves("dobutsu", fen, []) if move[1::2] != "@" + FAR_RANK[game.turn]
            ]
            assert sorted(ours) == sorted(theirs), fen
            moved |= {piece.name for piece in game.pieces.values()} | {"drop" for move in ours if "@" in move}
            # Kings are spared, so that games last long enough for Lords and full hands.
            sparing = [name for name, move in ours.items() if move.end != game.king(game.turn.other)]
            chosen = random.choice(sparing or list(ours))
            game, fen = game.play(game.turn, ours[chosen], None)[0], pyffish.get_fen("dobutsu", fen, [chosen])
    assert moved >= {"Lord", "drop"}


def test_the_first_king_across_wins_though_the_other_follows():
    table = opened("Ana: b4 a3", "Ben: b1 c2", "Ana: a3 a2", "Ben: c2 c3", "Ana: a2 a1")
    assert [table.named(hint) for hint in table.game.observe(View.HOST).hints] == [
        "Ana's King is across, and wins unless Ben takes it now."
    ]
    assert table.play("Ben: c3 c4").winner == "Ana"


def test_the_host_is_told_of_a_king_to_take_and_of_a_repetition():
    table = opened("Ana: b3 b2", "Ben: a1 a2")
    assert table.named(*table.game.observe(View.HOST).hints) == "Ana can take the King, with B2 B1."
    assert opened(*SHUFFLE[:3]).game.observe(View.HOST).hints == []
    assert "second time" in opened(*SHUFFLE).game.observe(View.HOST).hints[0]


def test_the_setup_can_settle_a_repetition():
    assert opened(*SHUFFLE, *SHUFFLE, tie="ec").winner == "Ben"


def test_a_board_with_the_other_player_to_move_is_no_repetition():
    there = ("Ana: c4 c3", "Ben: a1 a2", "Ana: b4 a3", "Ben: a2 a1")
    table = opened("Ana: b3 b2", "Ben: c1 b2", *there)
    board = table.game.pieces
    table.play("Ana: a3 b3", "Ben: a1 a2", "Ana: b3 b4", "Ben: a2 a1", "Ana: b4 a3")
    assert table.game.pieces == board and not [hint for hint in table.game.observe(View.HOST).hints if "second" in hint]


@pytest.mark.parametrize(
    ("before", "text", "expected"),
    [
        *(((), text, "B3 B2") for text in ("man b3 to b2", "b3xb2", "b3 takes man b2")),
        *(((), text, "B3 B2?") for text in ("take b2 with b3", "man forward", "man takes man", "take the man")),
        ((), "king to a3", "B4 A3?"),
        ((), "king up left", "B4 A3?"),
        *(((), text, None) for text in ("king b3 b2", "b3 takes king b2", "b4 x a3", "drop b3 b2")),
        *(((), text, None) for text in ("king left", "king takes man", "c3")),
        ((), "nice king move", "chat"),
        (MAN_IN_HAND, "drop a Man on a3", "drop Man A3"),
        (MAN_IN_HAND, "man a3", "drop Man A3?"),
        (MAN_IN_HAND, "drop a3", "drop Man A3?"),
        (MAN_IN_HAND, "b2 b1 promote to lord", "B2 B1?"),
        (MAN_ON_A3_AND_IN_HAND, "man a2", None),
        (MAN_ON_A3_AND_IN_HAND, "man to a2", "A3 A2?"),
        (MAN_ON_A3_AND_IN_HAND, "place man a2", "drop Man A2?"),
    ],
)
def test_a_move_as_players_write_it(before, text, expected):
    assert opened(*before).fate(text, "Ana") == expected


def test_the_picture_shows_each_piece_with_its_name_its_facing_and_its_steps():
    scene = opened(*MAN_IN_HAND).game.scene(View.PUBLIC)
    tokens = [mark for mark in scene.boards[0].marks if isinstance(mark, Token)]
    assert {(token.colour, token.text) for token in tokens} == {(DMO, "▲"), (EC, "▼")}
    assert all(token.name == token.note != "" for token in tokens)
    assert sum(isinstance(mark, Line) for mark in scene.boards[0].marks) == 2 * (8 + 4 + 4) + 1
    assert [(item.text, item.picture.name) for item in scene.panels[DMO].items] == [("Man", "Man")]


def test_a_time_out_and_an_enforced_slip_each_lose_for_their_own_reason():
    assert opened().told("/timeout Ana") == "Ben wins: Ana ran out of time."
    table = opened()
    table.refused("Ana: b3 b1")
    assert table.told("/enforce Ana") == "Ben wins: Ana's move was invalid, which loses as a time-out does."
