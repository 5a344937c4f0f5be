"""Counters and piles, as a scene describes them."""

from __future__ import annotations

import re

from rules.cells import Cell
from rules.scene import CardRow, CounterTile, Holding, Token
from rules.seats import Seat
from rules.table.layout import Place
from rules.table.picture.marks import UNKNOWN
from rules.table.visible import VisibleTable

_PLAYING_CARD = re.compile("(10|[2-9JQKA])([CDHS♣♦♥♠])")
_SUITS = str.maketrans("CDHS", "♣♦♥♠")


def holdings(visible: VisibleTable, owner: Seat | None) -> tuple[Holding, ...]:
    """One player's counters and piles, or with no owner, the shared ones."""
    counters = [_counter(visible, place) for place in visible.counters if place.owner is owner]
    piles = [_pile(visible, place) for place in visible.piles if place.owner is owner]
    return (*counters, *piles)


def playing_card(name: str) -> str | None:
    """10♥ for 10H, or None if it names no playing card."""
    found = _PLAYING_CARD.fullmatch(name)
    return found[1] + found[2].translate(_SUITS) if found else None


def _counter(visible: VisibleTable, place: Place) -> CounterTile:
    value = visible.counters[place]
    text = UNKNOWN if value is None else visible.layout.written(place, value)
    return CounterTile(_title(place), text, is_words=isinstance(value, str), click=_typed(place))


def _pile(visible: VisibleTable, place: Place) -> CardRow:
    names = [name for name in visible.piles[place] if name is not None]
    cards = tuple(Token(Cell(0, 0), "white", playing_card(name) or name, "card", name=name) for name in names)
    return CardRow(_title(place), cards, face_down=len(visible.piles[place]) - len(cards), click=_typed(place))


def _title(place: Place) -> str:
    return place.name.replace("_", " ").strip()


def _typed(place: Place) -> str:
    return f"{place.owner.value} {place.name}" if place.owner else place.name
