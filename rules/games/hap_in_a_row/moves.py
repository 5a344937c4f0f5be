"""A move, and how it is read."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.cells import Cell
from rules.events import Unreadable
from rules.games.hap_in_a_row.haps import GRID, Three
from rules.games.hap_in_a_row.symbols import Symbol, symbol_of, take_words
from rules.parts.claims import split_claim
from rules.reading import Message
from rules.wording import spaced

HAP = "hap"


class SymbolPlacement(NamedTuple):
    cell: Cell
    symbol: Symbol


@dataclass(frozen=True)
class HapMove:
    """A placement, a claim, both or neither (a pass). A claim without cells is a declaration."""

    placement: SymbolPlacement | None = None
    claim: Three | None = None

    def __str__(self) -> str:
        claim = () if self.claim is None else (HAP, *self.claim)
        return spaced((*(self.placement or ()), *claim)) or "pass"


def read_move(message: Message) -> HapMove:
    message.skip("/")
    if HAP not in message.words and message.has("pass"):
        message.done()
        return HapMove()
    try:
        claim = split_claim(message, HAP, 3, GRID)
    except Unreadable as in_claim:
        try:
            _read_placement(message, needed=False)
        except Unreadable as in_placement:
            raise Unreadable(f"{in_placement.message} {in_claim.message}", "readable") from None
        raise
    return HapMove(_read_placement(message, needed=claim is None), claim)


def _read_placement(message: Message, needed: bool) -> SymbolPlacement | None:
    words = take_words(message)
    if not (needed or words or Message(message.words).cells()):
        message.done()
        return None
    cells, symbol = message.cells(1), symbol_of(words, message)
    message.done()
    assert symbol
    return SymbolPlacement(cells[0], symbol)
