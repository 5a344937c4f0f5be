"""The eight games, and how a player names one."""

from collections.abc import Sequence

from rules import catalogue
from rules.events import Ambiguous
from rules.moves.shapes import Joining, MoveShape, Numbers, OneOf, Parts, Typed, WithSynonyms, Words, joined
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

_NAMES = Words(
    GAMES,
    {str(number): game_id for game_id, number in NUMBERS.items()} | {"math matters": "maths-matters"},
    what="game",
    kind="name",
    may_be_cut=True,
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


def title(game_id: str) -> str:
    return catalogue.page(game_id).title


def offered(games: Sequence[str], last: str = "or") -> str:
    return listed((f"{NUMBERS[game_id]} {title(game_id)}" for game_id in games), last)


def _agreeing(number: int, game_id: str) -> str:
    if NUMBERS[game_id] != number:
        raise Ambiguous(f"This names {number} and {title(game_id)}, which is number {NUMBERS[game_id]}.")
    return game_id


def shape(remaining: Sequence[str]) -> MoveShape:
    """A game that has been played is still read, so a prefix never comes to mean another game as the menu shrinks."""
    as_on_the_menu = Typed(Parts(Numbers(), _NAMES, make=_agreeing))
    naming = joined(OneOf(_NAMES.offering(remaining), as_on_the_menu), Joining("game", "number"))
    synonyms = {r"challenge (?:you|u|him|her|them) to": "", "the first one": "1", "the last one": str(len(GAMES))}
    return WithSynonyms(naming, synonyms, lambda game_id: _TRAITS.get(game_id, "").split())
