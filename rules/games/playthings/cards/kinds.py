"""The kinds of card, and the pieces that they summon."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rules.cells import Cell
from rules.games.playthings.cards.patterns import Pattern, pattern_for
from rules.moves.message import Message, Names
from rules.seats import Pair, Seat

HAND = 5
RALLY = "Rally"
FREE_MOVE, SHY, GATE, FLOW, REVIVE = TRAITS = ("free-move", "shy", "gate", "flow", "revive")
HOME_ROW = Pair(0, 7)
LINE_OF_DEFENCE = Pair(1, 6)


class Card(NamedTuple):
    name: str
    quantity: int
    cost: int
    worth: int
    pattern: str
    level_pattern: str = ""
    traits: tuple[str, ...] = ()
    symbol: str = ""

    @property
    def move_cost(self) -> int:
        return 0 if FREE_MOVE in self.traits else self.cost

    def reach(self, seat: Seat, level: bool) -> Pattern:
        return pattern_for(self.level_pattern if level and self.level_pattern else self.pattern, seat)


class Unit(NamedTuple):
    """What stands on one cell."""

    owner: Seat
    card: Card
    other_half: Cell | None = None


class Deck:
    """The kinds in a checked setup, in its order."""

    def __init__(self, cards: Iterable[Mapping[str, Any]] = ()) -> None:
        self.kinds = {card["name"]: Card(**card)._replace(traits=tuple(card.get("traits", ()))) for card in cards}
        self.cards = tuple(name for name, card in self.kinds.items() for _ in range(card.quantity))

    def in_order(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=self.cards.index))

    @cached_property
    def kind_names(self) -> tuple[str, ...]:
        return tuple(self.kinds)

    @cached_property
    def names(self) -> Names[str]:
        return Names.of("a card", self.kinds)


def squashed(name: str) -> str:
    """A name as the reader compares it."""
    return "".join(Message(name).words)


def in_own_rows(cell: Cell, seat: Seat) -> bool:
    return cell.row == HOME_ROW[seat] or cell.row == LINE_OF_DEFENCE[seat]


def side_by_side(one: Cell, other: Cell) -> bool:
    return abs(one.col - other.col) + abs(one.row - other.row) == 1
