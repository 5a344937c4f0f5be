"""Which cards of a host's deck still have one of the shipped stand-in patterns."""

from __future__ import annotations

from collections.abc import Iterator

from rules.games.playthings.cards import Card, Deck, squashed
from rules.games.playthings.deck_reader import shipped_deck
from rules.games.playthings.patterns import Pattern, pattern_for
from rules.seats import DMO

EDITIONS = ("playthings", "playthings-final")


def with_our_patterns(deck: Deck) -> list[str]:
    shipped = [card for edition in EDITIONS for card in Deck(shipped_deck(edition)).kinds.values()]
    return [name for name, card in deck.kinds.items() if any(_takes_after(card, ours) for ours in shipped)]


def _takes_after(card: Card, ours: Card) -> bool:
    # Anyone might draw a single step, so such a pattern is ours only with our name or our numbers.
    is_alike = squashed(card.name) == squashed(ours.name) or (card.cost, card.worth) == (ours.cost, ours.worth)
    return any(
        pattern.marks == our_pattern.marks and (is_alike or len(pattern.marks) > 1)
        for pattern in _patterns(card)
        for our_pattern in _patterns(ours)
    )


def _patterns(card: Card) -> Iterator[Pattern]:
    return (pattern_for(drawing, DMO) for drawing in (card.pattern, card.level_pattern) if drawing)
