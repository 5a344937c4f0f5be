"""One player's cards: the hand, the secret order of the rest, and any Rallies."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from rules.chance import Chance
from rules.games.playthings.cards.kinds import HAND, RALLY, Deck
from rules.seats import Seat

Cards = tuple[str, ...]


class Pile(NamedTuple):
    """A shuffle depends only on the seed, the seat and its number, so no undo or rewind can change a draw."""

    seat: Seat
    cards: Cards
    """All that the player owns, in the setup's order. Those neither in hand nor undrawn are discarded."""
    stacked: tuple[Cards, ...] = ()
    """The orders that the setup fixes for the first shuffles."""
    hand: Cards = ()
    undrawn: Cards = ()
    shuffles: int = 0
    first_turn_rally: bool = False
    item_rally: bool = False
    rallying: bool = False
    """Whether the rally item is still giving Rallies."""
    has_rally_item: bool = False

    @property
    def held(self) -> Cards:
        own = (RALLY,) if self.first_turn_rally else ()
        from_item = (RALLY,) if self.item_rally else ()
        return self.hand + own + from_item

    def traded(self, deck: Deck, old: str, new: str) -> Pile:
        def changed(cards: Cards) -> Cards:
            at = cards.index(old)
            return (*cards[:at], new, *cards[at + 1 :])

        return self._replace(cards=deck.in_order(changed(self.cards)), stacked=tuple(map(changed, self.stacked)))

    def dealt(self, chance: Chance, chosen: Cards = ()) -> Pile:
        """After a shuffle of all the cards, and with a new hand: the chosen one, or the top five."""
        if self.shuffles < len(self.stacked):
            order = without(self.stacked[self.shuffles], chosen)
        else:
            order = chance.shuffle(without(self.cards, chosen), f"deck/{self.seat.value}/{self.shuffles + 1}")
        cards = (*chosen, *order)
        return self._replace(hand=cards[:HAND], undrawn=cards[HAND:], shuffles=self.shuffles + 1)

    def redrawn(self, chance: Chance, returned: Cards) -> Pile:
        kept = without(self.hand, returned)
        cards = (*kept, *chance.shuffle(without(self.cards, kept), f"deck/{self.seat.value}/redraw"))
        return self._replace(hand=cards[:HAND], undrawn=cards[HAND:], stacked=())

    def rallied(self) -> Pile:
        return self._replace(has_rally_item=False, item_rally=True, rallying=True)

    def after_paying(self, rallies: int) -> Pile:
        """At the end of a turn. The second player's own Rally is spent first, and goes in any case."""
        if not rallies and not self.first_turn_rally:
            return self
        own = 1 if self.first_turn_rally else 0
        return self._replace(first_turn_rally=False, item_rally=self.item_rally and rallies <= own)

    def with_next_hand(self, chance: Chance) -> Pile:
        if self.undrawn:
            return self._replace(hand=self.undrawn[:HAND], undrawn=self.undrawn[HAND:])
        pile = self.dealt(chance)
        return pile._replace(item_rally=True) if self.rallying else pile


def without(cards: Iterable[str], taken: Iterable[str]) -> list[str]:
    """The first match of each goes first."""
    rest = list(cards)
    for name in taken:
        rest.remove(name)
    return rest
