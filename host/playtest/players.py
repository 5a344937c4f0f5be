"""The computer's two players. Neither uses anything that its seat cannot see."""

from __future__ import annotations

from enum import StrEnum
from random import Random

from host.playtest.search import Search
from rules.game import AnyGame
from rules.overruling.as_table import innermost
from rules.random_play import random_move
from rules.referee import Act
from rules.seats import Seat

UNTIMED_SECONDS = 60
FEWEST_POSITIONS = 80
"""Even in a slow game, enough to take a win and to block one."""
CANNOT_SEARCH = "This game has secrets or chance, which looking ahead would give away, so the computer plays at random."


class Players(StrEnum):
    RANDOM = "random"
    SEARCH = "search"


def can_search(game: AnyGame) -> bool:
    """Whether the search player would look ahead anywhere in this game. A series is decided bout by bout."""
    return bool(game.held_revisions or innermost(game).search_pace)


class Player:
    """`effort` is a share of the game's `search_pace`, so it counts positions. With none, the player is random."""

    def __init__(self, effort: float = 0, effort_to_solve: float = 0) -> None:
        """`effort_to_solve` takes its place wherever the position is not solved yet."""
        self.effort, self.effort_to_solve = effort, effort_to_solve
        self.search = Search()
        self.searched_moves = 0
        self.effort_spent = 0.0

    def act(self, game: AnyGame, seat: Seat, random: Random) -> Act | None:
        """The move of an awaited player, or None if they have none."""
        move = self._searched_move(game, seat, random) if self.effort else None
        move = move or random_move(game, seat, random)
        if move is None:
            return None
        prompt = game.waiting()[seat]
        took = random.randint(1, prompt.seconds or UNTIMED_SECONDS) if prompt.needs_time else None
        return Act("move", seat, move, took)

    def _searched_move(self, game: AnyGame, seat: Seat, random: Random) -> str | None:
        seen = game.in_play.for_search()
        if seen is None or list(seen.waiting()) != [seat] or seen.waiting()[seat].is_private:
            return None
        pace, before = innermost(seen).search_pace, self.search.positions
        is_to_solve = self.effort_to_solve and not self.search.node_of(seen).is_solved
        budget = max(FEWEST_POSITIONS, pace * (self.effort_to_solve if is_to_solve else self.effort))
        move, _ = self.search.choose(seen, budget, random)
        self.effort_spent += (self.search.positions - before) / pace
        self.searched_moves += move is not None
        return None if move is None else str(move)
