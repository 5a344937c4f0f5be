"""The eight games, and how a player names one."""

from collections.abc import Sequence

from rules import catalogue
from rules.reading import Message, Names
from rules.wording import listed

REVISIONS = {
    "square-up": (1,),
    "geonim": (1,),
    "tetranim": (1,),
    "line-control": (1,),
    "maths-matters": (1,),
    "hierarchy-matters": (1,),
    "squava": (1,),
    "hap-in-a-row": (1,),
}
"""Each game's rules revision under each revision of the series, from its first.

A record holds only the series' revision. So whoever raises a game's revision, or the series' own, adds a column here.
"""

GAMES = tuple(REVISIONS)
NUMBERS = {game_id: number for number, game_id in enumerate(GAMES, 1)}

_NAMES = Names(
    "one game",
    {title: game_id for game_id in GAMES for title in (catalogue.page(game_id).title, str(NUMBERS[game_id]))}
    | {"math matters": "maths-matters"},
)


def title(game_id: str) -> str:
    return catalogue.page(game_id).title


def offered(games: Sequence[str], last: str = "or") -> str:
    return listed((f"{NUMBERS[game_id]} {title(game_id)}" for game_id in games), last)


def read_game(text: str, remaining: Sequence[str]) -> str:
    """The id of a game, which may have been played: a prefix never comes to mean another game as the menu shrinks."""
    message = Message(text)
    message.skip("game", "number", "#", "let", "us", "next", "name")
    game_id = message.maybe(_NAMES)
    if game_id is None:
        message.fault(f"Name a game by its number or its name: {offered(remaining)}.")
    message.done()
    return game_id or ""
