"""Where a board's cells lie, in pixels, on a grid of squares, triangles or hexes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import floor, sqrt

from rules.cells import Cell, Hexes
from rules.scene import Board, Point

Polygon = tuple[Point, ...]
TRIANGLE_SIDE = 1.75
"""In units of a square cell, so that a triangle holds a mark of about the same size."""
HEX_RADIUS = 1.1 / sqrt(3)
_HEX_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def extent(board: Board) -> tuple[float, float]:
    """The board's width and height, in cells."""
    if board.first_triangle:
        return (board.grid.width + 1) * TRIANGLE_SIDE / 2, board.grid.height * TRIANGLE_SIDE * sqrt(3) / 2
    if isinstance(board.grid, Hexes):
        return board.grid.width * sqrt(3) * HEX_RADIUS, (1.5 * board.grid.height + 0.5) * HEX_RADIUS
    return sum(board.widths) or board.grid.width, sum(board.heights) or board.grid.height


@dataclass(frozen=True)
class Geometry:
    board: Board
    """Without its marks, so that equal geometries share their cached pictures."""
    unit: int
    """The side of a square cell, in pixels."""

    @staticmethod
    def of(board: Board, unit: int) -> Geometry:
        bare = Board(
            board.grid,
            missing=board.missing,
            upward=board.upward,
            widths=board.widths,
            heights=board.heights,
            first_triangle=board.first_triangle,
        )
        return Geometry(bare, unit)

    @cached_property
    def _xs(self) -> list[int]:
        if self.board.first_triangle:
            return self._edges([TRIANGLE_SIDE / 2] * (self.board.grid.width + 1))
        return self._edges(self.board.widths or [1] * self.board.grid.width)

    @cached_property
    def _ys(self) -> list[int]:
        usual = TRIANGLE_SIDE * sqrt(3) / 2 if self.board.first_triangle else 1
        edges = self._edges(self.board.heights or [usual] * self.board.grid.height)
        return [edges[-1] - y for y in edges] if self.board.upward else edges

    def _edges(self, sizes: Iterable[float]) -> list[int]:
        return [round(edge * self.unit) for edge in accumulate(sizes, initial=0.0)]

    @property
    def size(self) -> tuple[int, int]:
        if isinstance(self.board.grid, Hexes):
            return self._hex_point(2 * self.board.grid.width, 3 * self.board.grid.height + 1)
        return self._xs[-1], max(self._ys)

    def _hex_point(self, across: int, down: int) -> tuple[int, int]:
        """A point given in half widths and half radii of a hex, so that neighbours round their corners alike."""
        return across * int(self.unit * HEX_RADIUS * sqrt(3) / 2), down * int(self.unit * HEX_RADIUS / 2)

    def cells(self) -> list[Cell]:
        missing = set(self.board.missing)
        return [cell for cell in self.board.grid if cell not in missing]

    def polygon(self, cell: Cell) -> Polygon:
        if isinstance(grid := self.board.grid, Hexes):
            x, y = 2 * cell.col + grid.indent(cell.row) + 1, 3 * cell.row + 2
            return tuple(self._hex_point(x + right, y + down) for right, down in _HEX_CORNERS)
        xs = self._xs[cell.col : cell.col + 3]
        top, bottom = sorted(self._ys[cell.row : cell.row + 2])
        if not self.board.first_triangle:
            return (xs[0], top), (xs[1], top), (xs[1], bottom), (xs[0], bottom)
        base, tip = (bottom, top) if self.board.points_up(cell) else (top, bottom)
        return (xs[0], base), (xs[2], base), (xs[1], tip)

    def centre(self, point: Point) -> Point:
        if not self.board.has_squares:
            corners = self.polygon(Cell(round(point[0]), round(point[1])))
            return sum(x for x, _ in corners) / len(corners), sum(y for _, y in corners) / len(corners)
        return _interpolate(self._xs, point[0] + 0.5), _interpolate(self._ys, point[1] + 0.5)


def _interpolate(edges: list[int], position: float) -> float:
    index = min(max(floor(position), 0), len(edges) - 2)
    return edges[index] + (edges[index + 1] - edges[index]) * (position - index)


def outer_edges(polygons: Iterable[Polygon]) -> list[Polygon]:
    """The outline of some cells: the edges that no two of them share."""
    edges = Counter(tuple(sorted(edge)) for polygon in polygons for edge in pairwise((*polygon, polygon[0])))
    return [edge for edge, times in edges.items() if times == 1]


def moved_to_origin(polygons: Iterable[Polygon], margin: int = 0) -> tuple[tuple[Polygon, ...], tuple[int, int]]:
    """The figure moved to (0, 0), and the corner that it was moved from. One cached sprite then serves any place."""
    polygons = sorted(polygons)
    left = floor(min(x for polygon in polygons for x, _ in polygon)) - margin
    top = floor(min(y for polygon in polygons for _, y in polygon)) - margin
    return tuple(tuple((x - left, y - top) for x, y in polygon) for polygon in polygons), (left, top)
