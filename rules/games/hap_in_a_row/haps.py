"""What makes three cells a Hap."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Literal

from rules.cells import Cell, Grid
from rules.games.hap_in_a_row.symbols import PROPERTIES, Symbol
from rules.wording import listed

GRID = Grid(5, 5)
Three = tuple[Cell, ...]
Diagonals = Literal["all", "long"]
_VERDICTS = {1: "all alike", 2: "neither all alike nor all different", 3: "all different"}


def hap_faults(cells: Three, symbols: Mapping[Cell, Symbol], diagonals: Diagonals) -> list[str]:
    """Every reason why these cells are no Hap."""
    different = list(dict.fromkeys(cells))
    faults = _line_faults(cells, diagonals) if len(different) == 3 else ["a cell is named twice"]
    if empty := [cell for cell in different if cell not in symbols]:
        faults.append(f"there is no symbol at {listed(empty, 'or')}")
    elif len(different) == 3:
        faults += mismatches([symbols[cell] for cell in cells])
    return faults


def haps_through(cell: Cell, symbols: Mapping[Cell, Symbol], diagonals: Diagonals) -> list[Three]:
    threes = (tuple(sorted((cell, *two))) for two in combinations(symbols.keys() - {cell}, 2))
    in_line = (three for three in threes if not _line_faults(three, diagonals))
    return sorted(three for three in in_line if not hap_faults(three, symbols, diagonals))


def mismatches(three: Sequence[Symbol]) -> list[str]:
    """Each property that is neither all alike nor all different."""
    faults = []
    for name, words in _by_property(three).items():
        if len(set(words)) == 2:
            (two, _), (one, _) = Counter(words).most_common()
            faults.append(f"the {name}s are two {two}{'s' if name == 'shape' else ''} and one {one}")
    return faults


def comparison(cells: Three, symbols: Mapping[Cell, Symbol]) -> list[str]:
    """How each property stands, if the cells hold three symbols."""
    if len(symbols.keys() & cells) < 3:
        return []
    properties = _by_property([symbols[cell] for cell in cells])
    return [f"The {name}s are {listed(words)}: {_VERDICTS[len(set(words))]}." for name, words in properties.items()]


def _by_property(three: Sequence[Symbol]) -> dict[str, tuple[str, ...]]:
    return dict(zip(PROPERTIES, zip(*three, strict=True), strict=True))


def _line_faults(cells: Three, diagonals: Diagonals) -> list[str]:
    if len({cell.row for cell in cells}) == 1 or len({cell.col for cell in cells}) == 1:
        return []
    # How far each cell lies from each of the two long diagonals.
    falling, rising = {c.col - c.row for c in cells}, {c.col + c.row - (GRID.width - 1) for c in cells}
    if len(falling) > 1 and len(rising) > 1:
        return ["they are not in one row, column or diagonal"]
    return [] if diagonals == "all" or {0} in (falling, rising) else ["only the two long diagonals count"]
