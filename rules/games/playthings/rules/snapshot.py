"""All that a Time Rewind restores."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.cells import Cell
from rules.games.playthings.cards.kinds import Card, Unit
from rules.games.playthings.cards.piles import Pile
from rules.seats import Pair, Seat


class Trace(NamedTuple):
    """Something that the last turn did, for the picture. `carried` is any way that a piece did not walk itself."""

    kind: Literal["summoned", "moved", "carried", "captured", "scored"]
    cell: Cell
    source: Cell | None = None
    points: int = 0


class Snapshot(NamedTuple):
    units: Mapping[Cell, Unit]
    piles: Pair[Pile]
    earned: Pair[int] = Pair(0, 0)
    """The points that pieces scored."""
    times_scored: Pair[Mapping[str, int]] = Pair({}, {})
    led_last: Seat | None = None
    number: int = 0
    """The turn in play, counting both players' from 1."""
    trail: tuple[Trace, ...] = ()

    def with_pile(self, pile: Pile) -> Snapshot:
        return self._replace(piles=self.piles.set(pile.seat, pile))


def worth_now(card: Card, quantity: int, times_scored: int, drops_again: bool) -> int:
    # A trade can leave no card of a kind that the setup put on the board.
    drops = times_scored // max(1, quantity)
    return max(0, card.worth - (drops if drops_again else min(1, drops)))
