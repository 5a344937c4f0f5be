"""A move, and how it is read."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.cells import Cell
from rules.games.hap_in_a_row.haps import Three
from rules.games.hap_in_a_row.symbols import Symbol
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
