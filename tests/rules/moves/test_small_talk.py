"""Everyday words that are also moves in a betting game."""

import pytest

from host.session.commands.dispatch import decide
from tests.support import Table


def fate(game, text):
    fields = decide(Table(game).play("Ana: first").timeline, f"Ana: {text}").fields
    return fields.get("move") or fields.get("proposal")


@pytest.mark.parametrize("game", ["black-and-white-2", "indian-poker"])
@pytest.mark.parametrize("text", ["hi all", "thanks all", "gl all!", "ok all", "all good", "that's all", "you fold"])
def test_it_is_neither_played_nor_proposed(game, text):
    assert fate(game, text) is None


@pytest.mark.parametrize(
    ("text", "move"), [("ok all in", "raise 19"), ("I raise you 3", "raise 3"), ("raise 5 thanks all", "raise 5")]
)
def test_a_bet_among_them_is_still_found(text, move):
    assert fate("indian-poker", text) == move


def test_undoing_the_end_warns_that_the_last_picture_showed_every_tile(new_session):
    session = new_session("black-and-white", "Ana: first", "Ana: 7", "/forfeit Ben absent", "/posted")
    assert "already been shown: everything on the final board" in " ".join(session.answer("/undo").told())
    session = new_session("squava", "Ana: first", "/forfeit Ben absent", "/posted", match_id="n")
    assert "Secrets" not in " ".join(session.answer("/undo").told())
