"""Black and White, its sequel and Indian Poker."""

import pytest

from host.exports.account import Account
from host.posts import pictures
from rules.seats import View
from tests.support import Table


def all_seen(table, view):
    account = Account("m", table.timeline, view)
    frame = pictures.bare_frame(table.timeline, table.timeline.now.position, view)
    return account.data(), frame, table.game.observe(view).hands, table.game.observe(view).counters


@pytest.mark.parametrize(
    ("game", "one", "two"),
    [
        ("black-and-white", ["Ana: 2", "Ben: 7", "Ben: 1", "Ana: 3"], ["Ana: 6", "Ben: 7", "Ben: 1", "Ana: 5"]),
        ("black-and-white-2", ["Ana: 11", "Ben: 7", "Ana: 3"], ["Ana: 15", "Ben: 7", "Ana: 0"]),
    ],
)
def test_numbers_of_one_colour_look_alike_until_there_is_a_winner(game, one, two):
    twins = [Table(game).play("Ana: first", *lines) for lines in (one, two)]
    for view in (View.PUBLIC, View.EC):
        assert all_seen(twins[0], view) == all_seen(twins[1], view)
    assert all_seen(twins[0], View.DMO) != all_seen(twins[1], View.DMO)
    ended = [twin.play("/winner Ana a ruling").game.scene(View.PUBLIC) for twin in twins]
    assert ended[0] != ended[1]


def test_a_poker_player_learns_nothing_of_their_own_card_or_of_the_deck():
    twins = [Table("indian-poker", {"deck": deck}) for deck in ([10, 3, 1, 2], [4, 3, 9, 9])]
    for twin in twins:
        twin.play("Ana: first", "Ana: raise 2", "Ben: raise 1")
    for view in (View.PUBLIC, View.DMO):
        assert all_seen(twins[0], view) == all_seen(twins[1], view)
    assert tuple(twins[0].game.observe(View.EC).hands) == (["10"], None)


@pytest.mark.parametrize(
    ("text", "move"),
    [("I raise by 3 chips", "raise 3"), ("call 2", "call"), ("ALL IN!", "raise 17"), ("I fold", "fold")],
)
def test_a_bet_is_read_as_players_write_it(text, move):
    table = Table("indian-poker").play("Ana: first", "Ana: bet 2", f"Ben: {text}")
    assert table.timeline.entries[-1]["move"] == move


@pytest.mark.parametrize("text", ["raise to 5", "bet 5", "call 3", "5", "call and raise 2", "check", "I won't fold"])
def test_a_bet_with_two_meanings_is_neither_taken_nor_guessed(text):
    verdict = Table("indian-poker").play("Ana: first", "Ana: raise 2").enter(f"Ben: {text}")
    assert verdict.refusal and "proposal" not in verdict.fields


def test_a_tile_whose_colour_is_wrong_is_refused():
    table = Table("black-and-white").play("Ana: first")
    assert [table.enter(f"Ana: {colour} 3").fields.get("proposal") for colour in ("black", "white")] == [None, "3"]


def test_undoing_the_end_warns_that_the_last_picture_showed_every_tile(new_session):
    session = new_session("black-and-white", "Ana: first", "Ana: 7", "/forfeit Ben absent", "/posted")
    assert "already been shown: everything on the final board" in " ".join(session.answer("/undo").told())
    session = new_session("squava", "Ana: first", "/forfeit Ben absent", "/posted", match_id="n")
    assert "Secrets" not in " ".join(session.answer("/undo").told())
