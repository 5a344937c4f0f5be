"""A question's legal moves: those of its options that its `check` does not refuse."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from rules.moves.listing import all_moves, random_filling
from rules.moves.shapes import ChosenMove
from rules.scripts.pauses import Pause
from rules.seats import Seat

MOST_CHECKED = 10_000
"""Beyond so many options, the moves that pass a `check` are not listed."""
CHECKED_AT_ONCE = 200
"""A batch has the time of one step, and shares one copy of the script."""
RANDOM_BATCHES = (4, 40, *[CHECKED_AT_ONCE] * 10)


def legal_moves(pause: Pause, seat: Seat) -> Iterator[ChosenMove]:
    offered = all_moves(pause.offer(seat.value).shape)
    if not _has_check(pause):
        yield from offered
        return
    for _ in range(MOST_CHECKED // CHECKED_AT_ONCE):
        yield from _passing(pause, seat, islice(offered, CHECKED_AT_ONCE))


def are_all_listed(pause: Pause, seat: Seat) -> bool:
    offer = pause.offer(seat.value)
    has_more = _has_check(pause) and any(True for _ in islice(all_moves(offer.shape), MOST_CHECKED, MOST_CHECKED + 1))
    return not (offer.takes_text or has_more)


def random_legal_move(pause: Pause, seat: Seat, random: Random) -> ChosenMove | None:
    """None if none is found, which means that there is none only if they `are_all_listed`."""
    shape = pause.offer(seat.value).shape
    for size in RANDOM_BATCHES if _has_check(pause) else (1,):
        moves = [filled.build() for _ in range(size) if (filled := random_filling(shape, random))]
        if found := _passing(pause, seat, moves) if _has_check(pause) else moves:
            return found[0]
    return next(legal_moves(pause, seat), None)


def _has_check(pause: Pause) -> bool:
    return bool(pause.asking and pause.asking.has_check)


def _passing(pause: Pause, seat: Seat, moves: Iterable[ChosenMove]) -> list[ChosenMove]:
    moves = list(moves)
    judgements = pause.judged(seat, [move.value for move in moves]) if moves else ()
    return [move for move, judgement in zip(moves, judgements, strict=True) if not judgement.refusal]
