"""A random legal move, for the contract test, example pictures and playtests."""

from contextlib import suppress
from itertools import islice
from random import Random

from rules.events import Refusal
from rules.game import AnyGame, Game
from rules.moves.listing import random_filling
from rules.moves.shapes import OwnNotation, WithRandomPlay
from rules.seats import Seat

MOST_TRIES = 30
MOST_LISTED = 2000


def random_move(game: AnyGame, seat: Seat, random: Random) -> str | None:
    """In canonical form, and now and then a claim or a challenge. None if the player has no move."""
    game = game.in_play
    if improvised := game.improvised(seat, random):
        return improvised
    shape = game.shape(seat)
    if isinstance(shape, OwnNotation | WithRandomPlay) and shape.improvise:
        return shape.improvise(random)
    # A game that lists its own moves does so because its shape offers too many, or too few.
    for _ in range(MOST_TRIES if type(game).moves is Game.moves or game.takes_any_text else 0):
        if filled := random_filling(shape, random):
            with suppress(Refusal):
                move = filled.build()
                game.play(seat, move, None)
                return str(move)
    listed = list(islice(game.moves(seat), MOST_LISTED))
    return str(random.choice(listed)) if listed else None
