"""Which game a reported match counts as. Its record names the game only by a title, which a fix may change."""

from functools import cache

from matches.record.names import name_key
from rules import catalogue


@cache
def game_titled(title: str) -> str:
    """The id of the shipped game with that title or id. It is empty if there is none."""
    for game in catalogue.shipped_ids():
        if name_key(title) in (game, name_key(catalogue.page(game).title)):
            return game
    return ""


def reported_game(title: str) -> str:
    """The game under which a reported match is listed and counted."""
    return game_titled(title) or catalogue.REPORTED
