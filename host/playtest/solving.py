"""Who wins a small game if both play perfectly."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import islice
from random import Random
from typing import NamedTuple

from host.playtest.search import DEEPEST, MOST_MOVES, WINS, Search
from rules.events import Refusal
from rules.game import AnyGame
from rules.moves.shapes import Several
from rules.overruling.as_table import innermost
from rules.seats import SEATS, Seat

SOLVING_EFFORT = 20
MOST_TO_SOLVE = 100_000
"""The search keeps every position, and more would take too much memory."""
SAMPLED_MATCHES = 12
FEW_MOVES = 6
"""With more moves to choose from, a long game's matches never meet."""


class Solution(NamedTuple):
    winner: Seat | None
    """None is a tie."""
    first_move: str
    """One that gets the best result for the player who is awaited at the start."""
    mover: Seat
    is_proved: bool
    """If not, the search took positions that look alike to be the same, and may be wrong."""


def is_small(start: AnyGame, most_ways: float) -> bool:
    """Whether a match can go in about that many ways at the most, judging by a few random ones."""
    if start.for_search() is not start:
        return False
    random, keys, largest = Random(0), list[Hashable](), 1.0
    for _ in range(SAMPLED_MATCHES):
        game, ways = start, 1.0
        for _ in range(DEEPEST):
            if len(awaited := list(game.waiting())) != 1:
                break
            moves = list(islice(game.moves_to_weigh(awaited[0]), MOST_MOVES))
            if not moves or (ways > most_ways and len(moves) > FEW_MOVES):
                return False
            try:
                game, ways = game.play(awaited[0], random.choice(moves), None)[0], ways * len(moves)
            except Refusal:
                return False
            if not game.outcome and (key := game.search_key()) is not None:
                keys.append(key)
        if not game.outcome:
            return False
        largest = max(largest, ways)
    # Where the matches keep meeting, as in a take-away game, the search need look at each position only once.
    return largest <= most_ways or len(set(keys)) < 0.7 * len(keys)


def solve(start: AnyGame, search: Search) -> Solution | None:
    """None unless the whole game is small enough, and has no secret or chance."""
    budget = min(SOLVING_EFFORT * innermost(start).search_pace, MOST_TO_SOLVE)
    if not is_small(start, budget**3):
        return None
    move, root = search.choose(start, budget, Random(0))
    if move is None or not (root.is_solved and root.mover):
        return None
    winner = next(seat for seat, value in WINS.items() if value == root.low)
    is_proved = innermost(start).search_key_is_exact or _Prover(search, budget).proves(start, winner)
    return Solution(winner, str(move), root.mover, is_proved)


class _Prover:
    """Plays the search's own moves against every reply, on the real positions, with none taken for another."""

    def __init__(self, search: Search, budget: float) -> None:
        self._search, self._left = search, budget

    def proves(self, start: AnyGame, winner: Seat | None) -> bool:
        try:
            return self._gets(start, winner, 1) if winner else all(self._gets(start, seat, 0) for seat in SEATS)
        except Refusal:
            return False

    def _gets(self, game: AnyGame, seat: Seat, least: int) -> bool:
        """Whether that player can make sure of at least this result."""
        if game.outcome:
            return WINS[game.outcome.winner] * WINS[seat] >= least
        self._left -= 1
        if self._left < 0 or len(awaited := list(game.waiting())) != 1:
            return False
        [mover] = awaited
        if mover is seat:
            move = self._own_move(game, seat, least)
            return move is not None and self._gets(game.play(seat, move, None)[0], seat, least)
        # Several things are listed in one order only, and a move's time is not listed at all.
        has_several = any(isinstance(part, Several) and part.most > 1 for part in game.shape(mover).walk())
        if has_several or game.waiting()[mover].needs_time or not game.lists_all_moves(mover):
            return False
        return all(self._gets(game.play(mover, move, None)[0], seat, least) for move in list(game.moves(mover)))

    def _own_move(self, game: AnyGame, seat: Seat, least: int) -> object | None:
        node = self._search.node_of(game)
        good = [
            (child.proof_depth, at) for at, child in enumerate(node.children) if child and child.at_least(seat) >= least
        ]
        return node.moves[min(good)[1]] if node.moves and good else None
