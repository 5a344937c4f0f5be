"""Which positions of a script the computer's search may take to be the same."""

from __future__ import annotations

from collections.abc import Hashable

from rules.scripts.pauses import Pause
from rules.scripts.shown import Shown


def search_key(pause: Pause) -> Hashable:
    """The picture, the question and the number of moves. A script's own variables cannot be seen from here.

    Moves that left the picture as it was must have changed those variables, so they count too, in any order.
    """
    assert pause.asking
    unshown_moves, earlier = [], pause
    while earlier.before and _is_same_picture(earlier.before.shown, pause.shown):
        unshown_moves.append(repr(earlier.point.reply))
        earlier = earlier.before
    boards = tuple(
        (board.heading.title, frozenset(board.pieces.items()), frozenset(board.paint.items()))
        for board in pause.shown.boards.values()
    )
    question = pause.line, pause.asking.prompt, *pause.asking.options.items()
    return pause.point.depth, question, pause.shown.values, boards, tuple(sorted(unshown_moves))


def _is_same_picture(one: Shown, other: Shown) -> bool:
    return one.values == other.values and one.boards == other.boards
