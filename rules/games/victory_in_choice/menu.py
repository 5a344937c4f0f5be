"""The eight games, and how a player names one."""

import re
from collections.abc import Sequence

from rules import catalogue
from rules.parts.gist import gist
from rules.reading import Message, Names
from rules.wording import listed

REVISIONS = {
    "square-up": (1, 1),
    "geonim": (1, 2),
    "tetranim": (1, 2),
    "line-control": (1, 1),
    "maths-matters": (1, 1),
    "hierarchy-matters": (1, 2),
    "squava": (1, 1),
    "hap-in-a-row": (1, 2),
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

_TRAITS = {
    "square-up": "squares",
    "geonim": "triangle triangles hexagon hexagons geometry nim",
    "tetranim": "tetris tetromino tetrominoes tetrominos nim",
    "line-control": "lines blocker placer blocking control",
    "maths-matters": "math maths numbers arithmetic sums matters",
    "hierarchy-matters": "statue statues animal animals monster monsters rat matters",
    "hap-in-a-row": "haps symbols colours colors",
}
"""What players remember a game by."""
TRAIT_WORDS = frozenset(" ".join(_TRAITS.values()).split())


def described(text: str) -> list[str]:
    """The games that fit words such as "the one with the statues"."""
    said = set(gist(text, TRAIT_WORDS | {"game", "last", "first", "list"}, strangers=1).split())
    if traits := said & TRAIT_WORDS:
        return [game_id for game_id, words in _TRAITS.items() if traits <= set(words.split())]
    return [GAMES[at] for word, at in (("first", 0), ("last", -1)) if word in said and f"the {word} one" in text]


def title(game_id: str) -> str:
    return catalogue.page(game_id).title


def offered(games: Sequence[str], last: str = "or") -> str:
    return listed((f"{NUMBERS[game_id]} {title(game_id)}" for game_id in games), last)


def read_game(text: str, remaining: Sequence[str]) -> str:
    """The id of a game, which may have been played: a prefix never comes to mean another game as the menu shrinks."""
    message = Message(re.sub(r"\bchallenge (?:you|u|him|her|them) to\b", " ", text, flags=re.IGNORECASE))
    message.skip("game", "number", "#", "let", "us", "next", "name")
    game_id = message.maybe(_NAMES)
    if game_id is None:
        message.fault(f"Name a game by its number or its name: {offered(remaining)}.")
    message.done()
    return game_id or ""
