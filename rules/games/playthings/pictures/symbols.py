"""How each kind of piece looks. The DMO's are dark squares and the EC's light discs, so no owner rests on colour."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import count

from rules.cells import Cell
from rules.games.playthings.cards.kinds import Deck, squashed
from rules.scene import Shape, Token
from rules.seats import DMO, Seat

# The published kinds, each with a glyph of the shipped font and three letters.
_PUBLISHED = {
    "pawn": ("♟", "Paw"),
    "knight": ("♞", "Kni"),
    "bishop": ("♝", "Bis"),
    "rook": ("♜", "Roo"),
    "king": ("♚", "Kin"),
    "banner": ("⚑", "Bnr"),
    "captain": ("⚓", "Cap"),
    "goliath": ("⚒", "Gol"),
    "bandit": ("⚡", "Bdt"),
    "wizard": ("☾", "Wiz"),
    "jester": ("☻", "Jes"),
    "ravine": ("▼", "Rav"),
    "guardian": ("☗", "Gua"),
    "traveller": ("✈", "Tra"),
    "waygate": ("Ω", "Way"),
    "lava": ("≋", "Lav"),
    "seesaw": ("⇅", "See"),
    "treeoflife": ("♣", "Tre"),
}
NOWHERE = Cell(0, 0)


@lru_cache(maxsize=8)
def symbols(deck: Deck) -> dict[str, tuple[str, str]]:
    """Each kind's glyph and its letters for a terminal. A host's own kinds get letters that no other has."""
    found = {name: _PUBLISHED[key] for name in deck.kinds if (key := squashed(name)) in _PUBLISHED}
    used = Counter(letters[:2] for _, letters in found.values())
    for name in (name for name in deck.kinds if name not in found):
        wishes = (name[0] + letter for letter in name[1:] or " " if letter.isalpha() or len(name) == 1)
        letters = next((wish for wish in wishes if not used[wish]), None)
        letters = letters or next(wish for n in count(1) if not used[wish := f"{name[0]}{n}"])
        used[letters] += 1
        found[name] = (letters.strip(), letters.strip())
    return {name: (deck.kinds[name].symbol or glyph, letters) for name, (glyph, letters) in found.items()}


def token(deck: Deck, name: str, owner: Seat, cell: Cell = NOWHERE, badge: str = "", note: str = "") -> Token:
    glyph, letters = symbols(deck)[name]
    shape: Shape = "square" if owner is DMO else "disc"
    size = 1.0 if owner is DMO else 1.06 if note else 1.12
    return Token(cell, owner, glyph, shape, note, badge, size, letters, name)
