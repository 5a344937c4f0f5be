"""Looking ahead through a game's own positions: alpha-beta, one move deeper each time, until the budget is spent.

Values are for the DMO: 1 is a win, -1 a loss and 0 a tie. Where the search stops short of the end, it guesses from the
scores. Beside those guesses each node keeps the bounds that are proved, and so a small endgame comes out solved.
"""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from rules.events import Refusal
from rules.game import AnyGame
from rules.seats import DMO, EC, Seat, View

MOST_MOVES = 2000
DEEPEST = 200
MOST_REMEMBERED = 150_000
FEWEST_WEIGHED = 12
# What other work costs, in positions.
LISTING_A_MOVE = 1 / 8
REVISITING = 1 / 64
WINS = {DMO: 1, EC: -1, None: 0}


class _BudgetSpent(Exception):
    pass


class Node:
    """A position, with what is known of it."""

    __slots__ = (
        "children", "game", "guess", "guess_depth", "guess_high", "guess_low", "high", "is_whole", "low", "mover",
        "moves", "proof_depth",
    )  # fmt: skip

    def __init__(self, game: AnyGame) -> None:
        awaited = list(game.waiting())
        self.game = game
        self.mover: Seat | None = awaited[0] if len(awaited) == 1 else None
        self.low, self.high = (WINS[game.outcome.winner],) * 2 if game.outcome else (-1, 1)
        """The result is proved to lie between these."""
        self.proof_depth = 0
        """Once a win is proved, how many moves away it is at the most."""
        self.guess = float(self.low) if game.outcome else _guess(game)
        self.guess_depth, self.guess_low, self.guess_high = 0, -1.0, 1.0
        """Bounds on the value that a search of that depth gives."""
        self.moves: list[Any] | None = None
        """The most promising first."""
        self.children: list[Node | None] = []
        self.is_whole = True
        """Whether `moves` leaves none out."""

    @property
    def is_solved(self) -> bool:
        return self.low == self.high

    def at_least(self, seat: Seat) -> int:
        """The worst that can come of it for that player, from their side."""
        return self.low if seat is DMO else -self.high

    def at_most(self, seat: Seat) -> int:
        return -self.at_least(seat.other)

    def put_first(self, at: int) -> None:
        assert self.moves
        self.moves.insert(0, self.moves.pop(at))
        self.children.insert(0, self.children.pop(at))

    def learn_from_children(self) -> None:
        assert self.mover
        mover, known = self.mover, [child for child in self.children if child]
        if self.is_solved or not known:
            return
        least = max(child.at_least(mover) for child in known)
        has_all = self.is_whole and len(known) == len(self.children)
        most = max(child.at_most(mover) for child in known) if has_all else 1
        self.low, self.high = (least, most) if mover is DMO else (-most, -least)
        if least == 1:
            self.proof_depth = 1 + min(child.proof_depth for child in known if child.at_least(mover) == 1)
        elif most == -1:
            self.proof_depth = 1 + max(child.proof_depth for child in known)


def _guess(game: AnyGame) -> float:
    """Always short of a win. A position that may be searched has no secret, so the host's view adds nothing."""
    scores = game.scores(View.HOST)
    lead = scores.dmo - scores.ec if scores else 0
    return 0.9 * lead / (abs(lead) + 10)


class Search:
    """It remembers positions from move to move. Give it only what `Game.for_search` gives."""

    def __init__(self) -> None:
        self.positions = 0.0
        """All that it has spent."""
        self._limit = 0.0
        self._known: dict[Hashable, Node] = {}
        self._refutations: dict[int, Any] = {}
        """For each depth, the last move that cut a search short there. It is likely to do so again."""
        self._random = Random(0)
        self._has_guessed = False

    def node_of(self, game: AnyGame) -> Node:
        key = None if game.outcome else game.search_key()
        if key is None:
            return Node(game)
        if (node := self._known.get(key)) is None:
            node = self._known[key] = Node(game)
        return node

    def choose(self, game: AnyGame, budget: float, random: Random) -> tuple[Any | None, Node]:
        """The best move found, or None if the game lists none; and what is now known of the position."""
        if len(self._known) > MOST_REMEMBERED:
            self._known.clear()
        self._limit, self._random = self.positions + budget, random
        root = self._root(game)
        if not (root.moves and root.mover):
            return None, root
        shuffled = random.sample(range(len(root.moves)), len(root.moves))
        order = shuffled[: max(FEWEST_WEIGHED, int(budget / 2))]
        with suppress(_BudgetSpent):
            for depth in range(DEEPEST):
                self._has_guessed = False
                if self._weigh(root, order, depth) or not self._has_guessed:
                    break
        root.learn_from_children()
        return root.moves[_safest(root, [*order, *shuffled[len(order) :]])], root

    def _root(self, game: AnyGame) -> Node:
        """A script's key is only a likeness, so the moves are always those of the position itself."""
        root, listed = self.node_of(game), Node(game)
        if listed.mover:
            self._list_moves(listed)
        if root.moves is None or sorted(map(str, root.moves)) != sorted(map(str, listed.moves or ())):
            if (key := game.search_key()) is not None:
                self._known[key] = listed
            return listed
        return root

    def _weigh(self, root: Node, order: list[int], depth: int) -> bool:
        """Bring the best move at this depth to the front of `order`, and say whether it is proved the best."""
        assert root.mover
        sign, best = WINS[root.mover], -1.0
        for at in list(order):
            child = self._child(root, at)
            window = (best, 1.0) if root.mover is DMO else (-1.0, -best)
            if (value := sign * self._value(child, depth, *window)) > best:
                best = value
                order.insert(0, order.pop(order.index(at)))
            if child.at_least(root.mover) >= root.at_most(root.mover):
                return True
        root.learn_from_children()
        return root.is_solved

    def _value(self, node: Node, depth: int, alpha: float, beta: float) -> float:
        if node.is_solved or node.low >= beta:
            return node.low
        if node.high <= alpha:
            return node.high
        if depth == 0 or node.mover is None:
            self._has_guessed = self._has_guessed or node.mover is not None
            return min(max(node.guess, node.low), node.high)
        self._spend(REVISITING)
        if node.guess_depth == depth:
            if node.guess_low >= beta or node.guess_high <= alpha or node.guess_low == node.guess_high:
                self._has_guessed = True
                return node.guess_high if node.guess_high <= alpha else node.guess_low
        else:
            node.guess_depth, node.guess_low, node.guess_high = depth, -1.0, 1.0
        value = self._best_child(node, depth, alpha, beta)
        if node.guess_depth == depth:
            node.guess_low = value if value > alpha else node.guess_low
            node.guess_high = value if value < beta else node.guess_high
        return value

    def _best_child(self, node: Node, depth: int, alpha: float, beta: float) -> float:
        assert node.mover
        if node.moves is None:
            self._list_moves(node)
            if node.moves and depth in self._refutations and self._refutations[depth] in node.moves:
                node.put_first(node.moves.index(self._refutations[depth]))
        if not node.moves:
            return node.guess
        sign, best, best_at = WINS[node.mover], -2.0, 0
        for at in range(len(node.moves)):
            value = self._value(self._child(node, at), depth - 1, alpha, beta)
            if sign * value > best:
                best, best_at = sign * value, at
                alpha, beta = (max(alpha, value), beta) if sign == 1 else (alpha, min(beta, value))
            if alpha >= beta:
                self._refutations[depth] = node.moves[at]
                break
        node.put_first(best_at)
        node.learn_from_children()
        return sign * best

    def _list_moves(self, node: Node) -> None:
        assert node.mover
        moves = list(islice(node.game.moves_to_weigh(node.mover), MOST_MOVES + 1))
        self._random.shuffle(moves)
        node.moves, node.children = moves, [None] * len(moves)
        node.is_whole = len(moves) <= MOST_MOVES and node.game.lists_all_moves(node.mover)
        self.positions += len(moves) * LISTING_A_MOVE

    def _child(self, node: Node, at: int) -> Node:
        if (child := node.children[at]) is None:
            assert node.moves and node.mover
            self._spend(1)
            try:
                child = self.node_of(node.game.play(node.mover, node.moves[at], None)[0])
            except Refusal:
                # A script's fault can take seconds to meet, so one is enough. It is for a real move to bring out.
                raise _BudgetSpent from None
            node.children[at] = child
        return child

    def _spend(self, positions: float) -> None:
        if self.positions >= self._limit:
            raise _BudgetSpent
        self.positions += positions


def _safest(root: Node, order: list[int]) -> int:
    """The first move in order, unless a proof says otherwise: the quickest win, a sure tie, or the slowest loss."""
    mover = root.mover
    assert mover

    def merit(at: int) -> tuple[int, int]:
        if (child := root.children[at]) is None:
            return (-1 if root.is_solved else 0), 0
        if child.at_least(mover) == 1:
            return 1, -child.proof_depth
        if child.at_most(mover) == -1:
            return -2, child.proof_depth
        return (child.at_least(mover) if root.is_solved else 0), 0

    return max(order, key=merit)
