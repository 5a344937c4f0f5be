"""Which cards of a host's deck are still the shipped stand-ins."""

from __future__ import annotations

from rules.games.playthings.cards.kinds import Card, Deck, squashed
from rules.games.playthings.setup.deck_reader import shipped_deck
from rules.seats import DMO

EDITIONS = ("playthings", "playthings-final")


def still_stand_ins(deck: Deck) -> list[str]:
    """A card is the host's own once its name, numbers or pattern differ: anyone might draw a pattern like ours."""
    shipped = [_essence(card) for edition in EDITIONS for card in Deck(shipped_deck(edition)).kinds.values()]
    return [name for name, card in deck.kinds.items() if _essence(card) in shipped]


def _essence(card: Card) -> tuple[object, ...]:
    patterns = (card.reach(DMO, is_level).marks for is_level in (False, True))
    return squashed(card.name), card.cost, card.worth, *patterns
