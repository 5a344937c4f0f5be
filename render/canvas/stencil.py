"""Smooth shapes: Pillow draws hard edges, so a mask is drawn large and then reduced."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import Self

from PIL import Image, ImageDraw

from render.canvas.geometry import Polygon
from render.theme.look import RGB


class Stencil:
    """A mask in the making. Each drawing method returns the stencil, so that calls can be chained."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._scale = 4 if size[0] * size[1] < 25_000 else 2
        self._large = Image.new("L", (size[0] * self._scale, size[1] * self._scale))
        self._draw = ImageDraw.Draw(self._large)

    def fill(self, polygons: Iterable[Polygon]) -> Self:
        for polygon in polygons:
            self._draw.polygon(self._scaled(polygon), 255)
        return self

    def stroke(self, paths: Iterable[Polygon], width: float, erase: bool = False) -> Self:
        ink, radius = 0 if erase else 255, width * self._scale / 2
        for points in map(self._scaled, paths):
            self._draw.line(points, ink, round(2 * radius))
            for x, y in points:
                self._draw.ellipse((x - radius + 0.5, y - radius + 0.5, x + radius - 0.5, y + radius - 0.5), ink)
        return self

    def rounded(self, box: tuple[float, float, float, float], radius: float) -> Self:
        left, top, right, bottom = (round(side * self._scale) for side in box)
        self._draw.rounded_rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), radius * self._scale, 255)
        return self

    def mask(self) -> Image.Image:
        return self._large.reduce(self._scale)

    def _scaled(self, points: Polygon) -> Polygon:
        return tuple((x * self._scale, y * self._scale) for x, y in points)


def size_to_hold(polygons: Iterable[Polygon], margin: int = 0) -> tuple[int, int]:
    xs, ys = zip(*(point for polygon in polygons for point in polygon), strict=True)
    return ceil(max(xs)) + margin + 1, ceil(max(ys)) + margin + 1


def layered(bottom: tuple[RGB, Stencil], *above: tuple[RGB, Stencil]) -> Image.Image:
    """A sprite of coloured shapes, one above another. It is transparent outside the bottom one."""
    alpha = bottom[1].mask()
    sprite = Image.new("RGB", alpha.size, bottom[0])
    for rgb, stencil in above:
        sprite.paste(rgb, mask=stencil.mask())
    sprite.putalpha(alpha)
    return sprite
