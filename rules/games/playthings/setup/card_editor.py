"""The cards as the desk lets a host make them."""

from __future__ import annotations

from typing import Any

from rules.editors import ListEditor, Part
from rules.games.playthings.cards.glossary import TRAIT_MEANINGS, described
from rules.games.playthings.cards.kinds import Deck
from rules.games.playthings.cards.patterns import BLANK, PIECE
from rules.games.playthings.setup.deck_reader import read_card
from rules.wording import listed

_STEPS = {"m": "move", "c": "capture", "x": "move or capture", "s": "move or swap"}
_MARKS = (
    {BLANK: "blank", PIECE: "the piece"} | _STEPS | {mark.upper(): f"jump: {does}" for mark, does in _STEPS.items()}
)


def _in_words(typed: Any) -> str:
    faults: list[str] = []
    card = read_card(typed, faults)
    return f"Not ready: {listed(faults)}." if faults else described(Deck([card]).kinds[card["name"]])


CARD_EDITOR = ListEditor(
    "card",
    (
        Part("name", "text", "Name"),
        Part("quantity", "number", "Quantity"),
        Part("cost", "number", "Cost"),
        Part("worth", "number", "Worth"),
        Part("pattern", "pattern", "How it moves, with forward at the top", _MARKS),
        Part("level_pattern", "pattern", "How it moves while the scores are level", _MARKS, is_optional=True),
        Part("traits", "switches", "Traits", TRAIT_MEANINGS, is_optional=True),
        Part("symbol", "text", "A symbol for the pictures", is_optional=True),
    ),
    {"name": "", "quantity": 1, "cost": 1, "worth": 1, "pattern": f"{PIECE}\n"},
    _in_words,
)
