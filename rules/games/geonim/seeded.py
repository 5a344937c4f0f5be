"""The stand-in outline: overlapping hexagons with a few spurs, drawn from the match's seed."""

from itertools import count

from rules.cells import Cell, Grid
from rules.chance import Chance
from rules.games.geonim.outline import Outline, beside, hexagon_from, points_up

ROOM = Grid(13, 6)
"""An outline within this has numbers that can be read in a chat preview."""
SIZES = range(42, 51)
FEWEST_SPURS = 4


def seeded_outline(chance: Chance) -> Outline:
    """Connected, and not symmetric, since mirroring the opponent would then solve it."""
    attempts = (_grown(chance, f"geonim/board/{attempt}") for attempt in count(1))
    return next(outline for outline in attempts if not outline.is_symmetric())


def _grown(chance: Chance, label: str) -> Outline:
    size = chance.pick(SIZES, f"{label}/size")
    hexagons = [set(hexagon_from(cell)) for cell in ROOM if points_up(cell) and cell.step((2, 1)) in ROOM]
    cells = set(chance.pick(hexagons, f"{label}/0"))
    while len(cells) < size:
        edge = _edge(cells)
        # Only hexagons that mostly stick out, which gives arms and bays rather than a blob.
        bulges = [hexagon for hexagon in hexagons if hexagon & edge and len(hexagon - cells) >= 4]
        fitting = [hexagon for hexagon in bulges if len(cells | hexagon) <= size - FEWEST_SPURS]
        cells |= chance.pick(fitting or [{cell} for cell in sorted(edge)], f"{label}/{len(cells)}")
    return Outline.of(cells)


def _edge(cells: set[Cell]) -> set[Cell]:
    return {other for cell in cells for other in beside(cell) if other in ROOM} - cells
