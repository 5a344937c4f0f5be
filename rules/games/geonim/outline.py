"""An outline on a triangular grid, and the pieces that fit it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from rules.cells import Cell, Grid, draw_map, read_map, tidy_map
from rules.wording import listed

MOST_TRIANGLES = 500
LONGEST_SIDE = 100
KINDS = {1: "triangle", 2: "diamond", 3: "trapezium", 6: "hexagon"}

TriangleNumbers = tuple[int, ...]


def points_up(cell: Cell) -> bool:
    return (cell.col + cell.row) % 2 == 0


def beside(cell: Cell) -> list[Cell]:
    """The three triangles that share an edge with this one."""
    return [cell.step((-1, 0)), cell.step((1, 0)), cell.step((0, 1 if points_up(cell) else -1))]


def hexagon_from(cell: Cell) -> list[Cell]:
    """The six around a point, of which this one, pointing up, is the top left."""
    return [cell.step((across, down)) for down in range(2) for across in range(3)]


@dataclass(frozen=True)
class Outline:
    triangles: tuple[Cell, ...]
    """In reading order, so that number 1 is the first. They lie so that `points_up` is true of each `^`."""

    @staticmethod
    def of(cells: Iterable[Cell]) -> Outline:
        return Outline(tuple(sorted(cells, key=lambda cell: (cell.row, cell.col))))

    @staticmethod
    def read(text: str) -> Outline:
        """From a map that `checked_map` has passed."""
        marks = _triangles_in(text)
        first = next(iter(marks))
        shift = int(points_up(first) != (marks[first] == "^"))
        return Outline.of(cell.step((shift, 0)) for cell in marks)

    @cached_property
    def numbers(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(self.triangles, 1)}

    @cached_property
    def pieces(self) -> tuple[TriangleNumbers, ...]:
        """Every way to lay a piece on the empty outline, the smallest first."""
        shapes: list[Iterable[Cell]] = []
        for cell in self.triangles:
            shapes += [(cell, *others) for size in range(3) for others in combinations(beside(cell), size)]
            if points_up(cell):
                shapes.append(hexagon_from(cell))
        found = {tuple(sorted(self.numbers.get(cell, 0) for cell in shape)) for shape in shapes}
        return tuple(sorted((piece for piece in found if 0 not in piece), key=lambda piece: (len(piece), piece)))

    @cached_property
    def origin(self) -> Cell:
        """The top left of its bounding box."""
        return Cell(min(cell.col for cell in self.triangles), self.triangles[0].row)

    @cached_property
    def places(self) -> dict[int, Cell]:
        """Where each number lies in the bounding box."""
        return {number: cell.step(self.origin, -1) for cell, number in self.numbers.items()}

    @cached_property
    def grid(self) -> Grid:
        return Grid.around(self.places.values())

    def as_map(self) -> str:
        def mark(place: Cell) -> str:
            cell = place.step(self.origin)
            return "." if cell not in self.numbers else "^" if points_up(cell) else "v"

        return draw_map(self.grid, mark)

    def is_symmetric(self) -> bool:
        """Whether any turn or reflection of the grid lays it on itself."""
        # The triangles' middles, about the middle of them all, in units that a sixth of a turn keeps whole.
        middles = [(2 * cell.col, 6 * cell.row + 2 * points_up(cell)) for cell in self.triangles]
        across, down = map(sum, zip(*middles, strict=True))
        turned = figure = {(len(middles) * x - across, len(middles) * y - down) for x, y in middles}
        for sixths in range(6):
            if (sixths and turned == figure) or {(-x, y) for x, y in turned} == figure:
                return True
            turned = {((x - y) // 2, (3 * x + y) // 2) for x, y in turned}
        return False


def checked_map(text: str) -> str:
    """A setup's map, tidied. Raises ValueError with all of its faults."""
    text = tidy_map(text, "^v.", LONGEST_SIDE)
    marks, faults = _triangles_in(text), []
    if not marks:
        raise ValueError("the map has no triangle (^ or v) to play on")
    if len(marks) > MOST_TRIANGLES:
        faults.append(f"a map holds at most {MOST_TRIANGLES} triangles, and this has {len(marks)}")
    in_step = [cell for cell, mark in marks.items() if points_up(cell) == (mark == "^")]
    out_of_step = [cell for cell, mark in marks.items() if points_up(cell) != (mark == "^")]
    if odd := min(out_of_step, in_step, key=len):
        places = [f"row {cell.row + 1} column {cell.col + 1}" for cell in odd[:6]]
        if len(odd) > 6:
            places.append(f"{len(odd) - 6} more")
        faults.append(f"^ and v must alternate across and down, through any gaps too, but do not at {listed(places)}")
    if faults:
        raise ValueError("; ".join(faults))
    return text


def _triangles_in(text: str) -> dict[Cell, str]:
    return {cell: mark for cell, mark in read_map(text).items() if mark != "."}
