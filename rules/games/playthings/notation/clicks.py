"""Putting a turn together by clicks, with the words and the ; that a click cannot give."""

from __future__ import annotations

from collections.abc import Sequence

from rules.games.playthings.cards.kinds import FLOW, Deck
from rules.moves.tokens import as_cell

WORDS = ("summon", "pay", "score", ";", "pass")


def after_click(text: str, spots: Sequence[str], deck: Deck) -> str:
    """A drag is an action of its own, and a card begins a summon unless it is being paid."""
    action, clicked = text.rpartition(";")[2].strip(), " ".join(spots)
    begins_action = len(spots) > 1 or clicked in ("summon", "pass") or clicked.startswith("use ")
    if as_cell(clicked.lower()):
        begins_action = _has_all_its_cells(action, deck)
    elif clicked in deck.kinds and "pay" not in action.split() and action != "summon":
        clicked, begins_action = f"summon {clicked}", True
    if clicked == ";":
        return f"{text.rstrip('; ')};" if action else text
    return f"{text.rstrip()}{'; ' if action and begins_action else ' '}{clicked}".lstrip()


def _has_all_its_cells(action: str, deck: Deck) -> bool:
    words = action.lower().split()
    cells = sum(bool(as_cell(word)) for word in words)
    covers_two = any(FLOW in card.traits and name.lower() in action.lower() for name, card in deck.kinds.items())
    is_ended = "pay" in words or words[:1] == ["use"]
    return is_ended or cells >= (1 if "summon" in words and not covers_two else 2)
