"""What loose words could mean in a trade or a redraw."""

from __future__ import annotations

import re

from rules.games.playthings.cards.kinds import Deck
from rules.games.playthings.notation.fuzzy import mended
from rules.games.playthings.notation.reader import words_of

_GETTING = frozenset(("want", "extra", "get", "add", "more", "gain", "for", "into", "to", "second", "becomes"))
_GIVING = frozenset(("away", "remove", "give", "lose", "drop", "rid", "cut", "instead", "pay", "from", "less", "fewer"))
_CHANGING = frozenset(("trade", "trading", "swap", "exchange", "turn", "change", "convert", "replace"))
_CONTENT = re.compile(
    r"\b(?:(?:im|all|looks|hands?|these|theyre|thats|its)(?: is| are| all)? (?:good|fine|ok|okay|great|set|perfect)"
    r"|(?:good|fine|happy|ok|okay|stick|sticking|stay|staying) with|no changes?|as (?:it )?is|stand pat)\b"
)


def is_content(text: str, deck: Deck) -> bool:
    """Whether the player wants nothing changed."""
    return bool(_CONTENT.search(text)) and not any(word in deck.names.meanings for word in words_of(text, deck))


def loose_trades(text: str, deck: Deck) -> list[str]:
    """Each card is given up or got by the last word before it that says which."""
    names, words = deck.names.meanings, mended(words_of(text.replace("give me", "get"), deck), deck)
    cards: list[tuple[str, bool | None]] = []
    gets: bool | None = None
    for word in words:
        if word in names:
            cards.append((names[word], gets))
            gets = None
        elif word in _GIVING or word in _CHANGING:
            gets = False
        elif word in _GETTING:
            gets = True
    if len(cards) != 2:
        return []
    (first, gets_first), (second, gets_second) = cards
    if gets_first and "for" in words[words.index(next(word for word in words if word in names)) :]:
        # “Get a wizard for my banner”
        gets_second = False
    if gets_first == gets_second:
        return []
    return [f"trade {second}, {first}" if gets_first or gets_second is False else f"trade {first}, {second}"]
