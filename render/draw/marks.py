"""Drawing a board's marks on its cells."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import ceil

from PIL import Image

from render.canvas.geometry import Geometry, moved_to_origin
from render.draw import sprites
from render.text.lines import Text, text
from render.theme.look import FIXED, RGB, Look, ink_on, legible
from rules.cells import Cell
from rules.scene import Fill, Group, Label, Line, Mark, Token

ORIGIN = Cell(0, 0)
LEAST_CONTRAST = 3


@lru_cache(maxsize=256)
def _at_origin(token: Token) -> Token:
    return replace(token, cell=ORIGIN, nudge=(0, 0))


def label_text(look: Look, label: Label, unit: int) -> Text:
    return text(look, label.text, max(8, round(unit * 0.45 * label.size)), True)


@dataclass(frozen=True)
class Canvas:
    """Draws marks on an image in which the board's cells begin at `left` and `top`."""

    look: Look
    image: Image.Image
    geometry: Geometry
    left: int
    top: int
    grounds: dict[Cell, RGB] = field(default_factory=dict)
    """Each cell's colour so far, which decides the colour of any words written on it."""

    def draw(self, marks: Sequence[Mark], last_move: Sequence[Cell] = ()) -> None:
        lit, unit = self._on_board(last_move), self.geometry.unit
        # Arrows go over the frame around the last move, which would hide their heads.
        arrows = [mark for mark in marks if isinstance(mark, Line) and mark.arrow and lit]
        for mark in marks:
            if mark not in arrows:
                self._mark(mark)
        if lit:
            cells, corner = moved_to_origin(map(self.geometry.polygon, lit), margin=6)
            self._put(sprites.highlight(self.look["accent"], cells, unit, 6), *corner)
        for mark in arrows:
            self._mark(mark)

    def name_cells(self, marks: Sequence[Mark]) -> None:
        """Write each hex's name on it, since hexes have no labels along the edge. Under a mark, it goes at the foot."""
        marked = {
            mark.cell
            for mark in marks
            if isinstance(mark, Token) or (isinstance(mark, Label) and not (mark.is_high or mark.in_corner))
        }
        unit = self.geometry.unit
        for cell in self.geometry.cells():
            if cell in marked:
                name = sprites.pill(text(self.look, str(cell), max(11, unit // 5), True), self.look["cell"], 3, 2)
                x, y = self.geometry.centre(cell)
                self._put(name, x - name.width / 2, y + unit * 0.44 - name.height / 2)
            else:
                ground = self.grounds.get(cell, self.look["cell"])
                self._write(text(self.look, str(cell), max(8, unit // 3), True), cell, legible(FIXED["muted"], ground))

    def _on_board(self, cells: Sequence[Cell]) -> list[Cell]:
        return [cell for cell in dict.fromkeys(cells) if cell in self.geometry.board.grid]

    def _put(self, sprite: Image.Image, x: float, y: float) -> None:
        self.image.paste(sprite, (self.left + round(x), self.top + round(y)), sprite)

    def _write(self, words: Text, cell: Cell, rgb: RGB, rise: float = 0) -> None:
        x, y = self.geometry.centre(cell)
        # A triangle has no name but its label, so that may shrink but is never cut short.
        smallest = 1 if self.geometry.board.first_triangle else 10
        widths = self.geometry.board.widths
        room = self.geometry.unit * 0.94 * max(1, widths[cell.col] if widths else 1)
        y -= rise * self.geometry.unit
        words.fitted(room, smallest).draw(self.image, self.left + x, self.top + y, rgb, 0.5)

    def _mark(self, mark: Mark) -> None:
        look, geometry, unit = self.look, self.geometry, self.geometry.unit
        match mark:
            case Fill():
                rgb = look.tint(mark.colour) if mark.soft else look[mark.colour]
                for cell in self._on_board(mark.cells):
                    cells, corner = moved_to_origin([geometry.polygon(cell)])
                    self._put(sprites.cell_fill(cells, rgb, mark.texture, unit), *corner)
                    self.grounds[cell] = rgb
            case Token():
                sprite = sprites.token(look, _at_origin(mark), unit)
                x, y = geometry.centre(mark.cell)
                x, y = x + mark.nudge[0] * unit, y + mark.nudge[1] * unit
                self._put(sprite, int(x) - sprite.width // 2, int(y) - sprite.height // 2)
                self.grounds[mark.cell] = look[mark.colour]
            case Group() if covered := self._on_board(mark.cells):
                cells, corner = moved_to_origin(map(geometry.polygon, covered))
                self._put(sprites.group(look, cells, mark.colour, unit), *corner)
                self.grounds.update(dict.fromkeys(covered, look[mark.colour]))
                words = text(look, mark.text, max(8, unit // 2), True)
                self._write(words, sorted(covered)[len(covered) // 2], ink_on(look[mark.colour]))
            case Line() if mark.points:
                margin = ceil(sprites.line_width(mark, unit) * 2) + 2
                path = tuple(map(geometry.centre, mark.points))
                if mark.stops_short and len(set(path[-2:])) == 2:
                    path = (*path[:-1], sprites.toward(path[-1], path[-2], unit * 0.34))
                (points,), corner = moved_to_origin([path], margin)
                self._put(sprites.line(look[mark.colour], points, replace(mark, points=()), unit, margin), *corner)
            case Label(in_corner=True):
                tag = sprites.pill(
                    text(look, mark.text, max(10, min(20, round(unit * 0.26))), True), look[mark.colour], 2, 1
                )
                x, y = geometry.centre(mark.cell)
                across, down = (0.47, 0.47) if geometry.board.has_squares else (0.5, 0.33)
                self._put(tag, x - unit * across, y - unit * down)
            case Label():
                ground = self.grounds.get(mark.cell, look["cell"])
                rgb = ink_on(ground) if mark.colour == "ink" else legible(look[mark.colour], ground, LEAST_CONTRAST)
                self._write(label_text(look, mark, unit), mark.cell, rgb, rise=0.33 if mark.is_high else 0)
