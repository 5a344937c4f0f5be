"""What a turn says, and the canonical form in which the record keeps it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from rules.cells import Cell
from rules.events import Kind, Unreadable
from rules.games.playthings.cards.kinds import RALLY, Deck
from rules.games.playthings.cards.piles import Cards
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND
from rules.wording import spaced

MOST_ACTIONS = 40
PASS = "pass"
ANY_PIECE = "a piece"
"""The victim of a capture or a swap that names none."""

_CELL = "[A-Z](?:0|[1-9][0-9]?)"
_SUMMON = re.compile(rf"summon (.+?) ({_CELL})(?: ({_CELL}))?")
_MOVE = re.compile(rf"(?:(.+?) )??({_CELL}) ({_CELL})(?: takes (.+?))?( score)?")


class Fault(NamedTuple):
    """Why an action cannot be played. It also stands for an action that could not be read."""

    text: str
    rule: str
    kind: Kind = "illegal"


class Summon(NamedTuple):
    name: str
    cells: tuple[Cell, ...]
    pay: Cards | None = None

    def __str__(self) -> str:
        return f"summon {self.name} {spaced(self.cells)}{_paying(self.pay)}"


class PieceMove(NamedTuple):
    source: Cell
    target: Cell
    scores: bool = False
    pay: Cards | None = None
    name: str = ""
    """The piece that the player says is moving, and the one that they say is on the target, if they do."""
    victim: str = ""

    def __str__(self) -> str:
        name = f"{self.name} " if self.name else ""
        takes = f" takes {self.victim}" if self.victim else ""
        score = " score" if self.scores else ""
        return f"{name}{self.source} {self.target}{takes}{score}{_paying(self.pay)}"


class Use(NamedTuple):
    item: str

    def __str__(self) -> str:
        return f"use {self.item}"


USE_RALLY = Use(RALLY_ITEM)
"""The one use of an item that may also be a turn's first action."""

Action = Summon | PieceMove | Use


class Turn(NamedTuple):
    actions: tuple[Action, ...] = ()

    def __str__(self) -> str:
        # Without the pass, it would read back as the item alone, which is not a turn.
        if self.actions == (USE_RALLY,):
            return f"{USE_RALLY}; {PASS}"
        return "; ".join(map(str, self.actions)) or PASS


def parse_turn(text: str, deck: Deck) -> Turn | Use:
    """The turn, or the item alone, that has this canonical text. A replay reads nothing else."""
    if text in (str(USE_RALLY), str(Use(REWIND))):
        return Use(text.removeprefix("use "))
    rest = text.removeprefix(f"{USE_RALLY}; ")
    actions: list[Action] = [] if rest == text else [USE_RALLY]
    for part in rest.split("; ") if rest != PASS else ():
        if len(actions) == MOST_ACTIONS or not (action := _canonical_action(part, deck)):
            raise Unreadable(f"“{text[:60]}” is not a turn.")
        actions.append(action)
    return Turn(tuple(actions))


@lru_cache(maxsize=4096)
def _canonical_action(text: str, deck: Deck) -> Action | None:
    text, pays, cards = text.partition(" pay ")
    pay, kinds = None if not pays else () if cards == "nothing" else tuple(cards.split(", ")), deck.kinds
    if pay and not all(name in kinds or name == RALLY for name in pay):
        return None
    if found := _SUMMON.fullmatch(text):
        name, one, other = found.groups()
        cells = tuple(sorted(map(Cell.named, (one, other)))) if other else (Cell.named(one),)
        return Summon(name, cells, pay) if name in kinds else None
    if found := _MOVE.fullmatch(text):
        name, source, target, victim, scores = found.groups("")
        if (not name or name in kinds) and (victim in ("", ANY_PIECE) or victim in kinds):
            return PieceMove(Cell.named(source), Cell.named(target), bool(scores), pay, name, victim)
    return None


def misplaced(item: str, may_open_turn: bool) -> Fault:
    where = "alone, or as the turn's first action" if may_open_turn else "in a message of its own, before the turn"
    return Fault(f"“{Use(item)}” goes {where}.", "items")


def _paying(cards: Cards | None) -> str:
    return "" if cards is None else f" pay {', '.join(cards) or 'nothing'}"
