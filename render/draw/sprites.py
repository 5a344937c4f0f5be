"""Each kind of mark as a cached transparent picture. The caches are small, since a sprite can be a megabyte."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, pi, sin

from PIL import Image, ImageChops

from render.canvas.geometry import Polygon, outer_edges
from render.canvas.stencil import Stencil, layered, size_to_hold
from render.draw import cards
from render.text.lines import Text, text
from render.theme import photos
from render.theme.look import FIXED, INK, RGB, Look, Photo, blend, ink_on, is_dark
from rules.scene import ARROWS, Colour, Line, Point, Shape, Texture, Token
from rules.seats import DMO, EC, Seat

SMALLEST_LABELLED_RADIUS = 27
"""A piece with art and a smaller radius than this has no room for its name too."""
_EMBLEM_SIZE = {DMO: 0.3, EC: 0.36}


def _regular_polygon(radii: tuple[float, ...], corners: int, drop: float = 0) -> Polygon:
    turns = ((2 * pi * i / corners, radii[i % len(radii)]) for i in range(corners))
    return tuple((radius * sin(angle), drop - radius * cos(angle)) for angle, radius in turns)


_ARM = 0.36
_POLYGONS: dict[Shape, Polygon] = {
    "diamond": _regular_polygon((1.1,), 4),
    "triangle": _regular_polygon((1.15,), 3, drop=0.25),
    "hexagon": _regular_polygon((1.05,), 6),
    "star": _regular_polygon((1.1, 0.52), 10, drop=0.08),
    "cross": tuple(
        point
        for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for point in ((x + y * _ARM, y - x * _ARM), (x - y * _ARM, y + x * _ARM), ((x - y) * _ARM, (y + x) * _ARM))
    ),
}
_BOXES: dict[Shape, tuple[float, float, float]] = {
    "disc": (1, 1, 1),
    "square": (1, 1, 0.22),
    "tile": (1, 1, 0.5),
    "tall": (0.34, 1, 0.12),
    "wide": (1, 0.34, 0.12),
}
"""Half the width, half the height and the corner's radius, as shares of the piece's radius."""
_ROOM_FOR_WORDS: dict[Shape, float] = {"square": 1.86, "tile": 1.86}
_ROOM_AT_THE_MIDDLE: dict[Shape, float] = {"diamond": 1.3, "triangle": 1.05, "star": 1.0}
_TALLEST_WORDS: dict[Shape, float] = {"triangle": 0.84, "star": 0.8}
"""These are shares of the radius. Words that are wider than a pointed shape's middle go on a strip across it."""
_UP_ARROW = ((0, -0.72), (0.6, 0), (0.22, 0), (0.22, 0.66), (-0.22, 0.66), (-0.22, 0), (-0.6, 0))


def _shape(shape: Shape, side: int, radius: float, inset: float = 0) -> Stencil:
    stencil, middle = Stencil((side, side)), side / 2
    if shape in _BOXES:
        across, down, corner = (max(0.5, share * radius - inset) for share in _BOXES[shape])
        return stencil.rounded((middle - across, middle - down, middle + across, middle + down), corner)
    polygon = tuple((middle + x * radius, middle + y * radius) for x, y in _POLYGONS[shape])
    stencil.fill([polygon])
    return stencil.stroke([(*polygon, polygon[0])], 2 * inset, erase=True) if inset else stencil


@lru_cache(maxsize=80)
def token(look: Look, piece: Token, unit: int) -> Image.Image:
    """A piece, to be centred on its cell. Pass the token on Cell(0, 0), so that like pieces share a sprite."""
    if piece.shape == "card":
        return _with_badge_and_tag(look, _card_piece(look, piece, unit), piece, unit)
    art, radius = look.art_for(piece), _radius(piece, unit)
    side = 2 * round(radius * 1.15 + 2)
    fill = look[piece.colour]
    layers = [(fill, _shape(piece.shape, side, radius, inset=max(1.5, unit / 30)))]
    if isinstance(piece.colour, Seat) and piece.shape in ("disc", "square") and not (piece.text or piece.note or art):
        # A plain stone carries its owner's emblem: a diamond for the DMO, a ring for the EC.
        ink = ink_on(fill) if is_dark(fill) else blend(fill, FIXED["black"], 0.68)
        layers.append(
            (ink, _shape("diamond" if piece.colour is DMO else "disc", side, radius * _EMBLEM_SIZE[piece.colour]))
        )
        if piece.colour is EC:
            layers.append((fill, _shape("disc", side, radius * 0.22)))
    sprite = layered((look.outline(piece.colour), _shape(piece.shape, side, radius)), *layers)
    if art:
        _put_art(look, sprite, art, piece, radius)
    elif len(piece.text) == 1 and piece.text in ARROWS:
        _put_arrow(sprite, piece, radius, ink_on(fill))
    else:
        _put_words(look, sprite, piece, unit)
    return _with_badge_and_tag(look, sprite, piece, unit)


def piece_lines(look: Look, piece: Token, unit: int) -> list[Text]:
    """A piece's text as it is written on it. Several words go on two lines, unless a note or a tag needs the room."""
    radius = _radius(piece, unit)
    room, words = radius * _ROOM_FOR_WORDS.get(piece.shape, 1.62), piece.text.split()
    if len(words) < 2 or piece.note or piece.tag:
        size = radius * (1.05 if piece.note or piece.tag else 1.25)
        return [text(look, piece.text, max(8, round(size)), True).fitted(room, 13)]
    halves = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words)))
    evenest = min(halves, key=lambda pair: max(map(len, pair)))
    lines = [text(look, half, max(8, round(radius * 0.72)), True).fitted(room, 12) for half in evenest]
    return [line._replace(size=min(line.size for line in lines)) for line in lines]


def tag_text(look: Look, words: str, unit: int) -> Text:
    size = max(11, min(22, round(unit * 0.3)))
    return text(look, words, size, True).fitted(unit * 0.94 - 6, min(size, 16))


def _radius(piece: Token, unit: int) -> float:
    return unit * piece.size * (0.45 if piece.note or piece.shape in ("square", "tile") else 0.41)


def _card_piece(look: Look, piece: Token, unit: int) -> Image.Image:
    card = cards.face(look, replace(piece, badge="", tag=""), max(12, round(unit * piece.size * 0.88)))
    return card.copy()


def _with_badge_and_tag(look: Look, sprite: Image.Image, piece: Token, unit: int) -> Image.Image:
    if piece.badge:
        radius = _radius(piece, unit)
        size = round(max(14, radius * 0.5, min(radius * 0.72, 23)))
        badge = pill(text(look, piece.badge, size, True), INK, 3, 2)
        sprite.alpha_composite(badge, (max(0, sprite.width - badge.width), 0))
    if not piece.tag:
        return sprite
    tag = pill(tag_text(look, piece.tag, unit), INK, 3, 2)
    side = max(sprite.width, sprite.height, unit)
    whole = Image.new("RGBA", (side, side))
    whole.alpha_composite(sprite, ((side - sprite.width) // 2, (side - sprite.height) // 2))
    foot = round(side / 2 + unit * min(max(piece.size, 0.88), 1) * 0.42)
    whole.alpha_composite(tag, (max(0, (side - tag.width) // 2), max(0, foot - tag.height)))
    return whole


def _put_arrow(sprite: Image.Image, piece: Token, radius: float, ink: RGB) -> None:
    angle, middle = ARROWS.index(piece.text) * pi / 4, sprite.width / 2
    radius *= min(1, _ROOM_AT_THE_MIDDLE.get(piece.shape, 2) / 1.5)
    turned = ((x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)) for x, y in _UP_ARROW)
    outline = tuple((middle + x * radius, middle + y * radius) for x, y in turned)
    sprite.paste((*ink, 255), mask=Stencil(sprite.size).fill([outline]).mask())


def _put_words(look: Look, sprite: Image.Image, piece: Token, unit: int) -> None:
    middle, ink, radius = sprite.width / 2, ink_on(look[piece.colour]), _radius(piece, unit)
    room, lines = radius * _ROOM_FOR_WORDS.get(piece.shape, 1.62), piece_lines(look, piece, unit)
    y = middle - (radius * 0.3 if piece.note or piece.tag else 0) - lines[0].size * 0.55 * (len(lines) - 1)
    narrow = radius * _ROOM_AT_THE_MIDDLE.get(piece.shape, 2)
    for line in lines:
        line = line._replace(size=min(line.size, max(17, round(radius * _TALLEST_WORDS.get(piece.shape, 2)))))
        if line.fits(narrow, 17):
            line.fitted(narrow, 17).draw(sprite, middle, y, ink, 0.5)
        else:
            strip = pill(line._replace(size=min(line.size, 22)), look[piece.colour], 3, 2)
            sprite.alpha_composite(strip, (max(0, round(middle - strip.width / 2)), round(y - strip.height / 2)))
        y += line.size * 1.1
    if piece.note:
        note = text(look, piece.note, max(8, round(radius * 0.52)), True)
        if piece.text and not note.fits(room, 15):
            _put_label(look, sprite, piece, radius)
        else:
            note.fitted(room, 12).draw(sprite, middle, middle + (radius * 0.5 if piece.text else 0), ink, 0.5)


def _put_art(look: Look, sprite: Image.Image, art: Photo, piece: Token, radius: float) -> None:
    """Draw a piece's art inside a broad rim of the owner's colour, with its words across the foot."""
    rim = max(3, radius * 0.17)
    inner = 2 * round(radius - rim + 1)
    corner, layer = (sprite.width - inner) // 2, Image.new("RGBA", sprite.size)
    layer.paste(
        photos.made_visible_on(photos.cropped_to_fill(art, (inner, inner)), look[piece.colour]), (corner, corner)
    )
    layer.putalpha(ImageChops.darker(layer.getchannel("A"), _shape(piece.shape, sprite.width, radius, rim).mask()))
    sprite.alpha_composite(layer)
    if (piece.note or piece.text) and radius >= SMALLEST_LABELLED_RADIUS:
        _put_label(look, sprite, piece, radius)


def _put_label(look: Look, sprite: Image.Image, piece: Token, radius: float) -> None:
    """Write a piece's words on a strip across its foot, which may be as wide as its cell."""
    name = text(look, piece.note or piece.text, max(13, round(radius * 0.5)), True)
    room = radius * 2.2 - 4
    name = name.fitted(room, 14) if name.fits(room, 14) else name._replace(bold=False)
    label = pill(name.fitted(room, 11), look[piece.colour], 2, 3)
    corner = max(0, (sprite.width - label.width) // 2)
    sprite.alpha_composite(label, (corner, round(sprite.height / 2 + radius * 0.94) - label.height))


@lru_cache(maxsize=8)
def portrait(look: Look, face: Photo, seat: Seat, side: int) -> Image.Image:
    radius = side / 2
    sprite = layered(
        (look.outline(seat), _shape("disc", side, radius)), (look[seat], _shape("disc", side, radius, 1.5))
    )
    layer = photos.made_visible_on(photos.cropped_to_fill(face, (side, side)), look[seat])
    layer.putalpha(ImageChops.darker(layer.getchannel("A"), _shape("disc", side, radius, 4).mask()))
    sprite.alpha_composite(layer)
    return sprite


@lru_cache(maxsize=128)
def pill(words: Text, rgb: RGB, padding: int = 9, leading: int = 6) -> Image.Image:
    """Words on a small tag with round ends."""
    height = words.size + leading
    size = max(height, words.width + 2 * padding), height
    sprite = layered((rgb, Stencil(size).rounded((0, 0, *size), height / 2)))
    words.draw(sprite, size[0] / 2, height / 2, ink_on(rgb), 0.5)
    return sprite


@lru_cache(maxsize=64)
def group(look: Look, cells: tuple[Polygon, ...], colour: Colour, unit: int) -> Image.Image:
    """Several cells as one outlined piece, such as a tetromino."""
    size, edges = size_to_hold(cells), outer_edges(cells)
    gap = max(0.5, unit / 36)
    fill, outline = look[colour], look.outline(colour)
    seams = Stencil(size).stroke([(*cell, cell[0]) for cell in cells], 1)
    return layered(
        (fill, Stencil(size).fill(cells).stroke(edges, 2 * gap, erase=True)),
        (blend(fill, outline, 1 / 2), seams),
        (outline, Stencil(size).stroke(edges, 2 * (gap + max(1.2, unit / 24)))),
    )


@lru_cache(maxsize=48)
def cell_fill(cells: tuple[Polygon, ...], rgb: RGB, texture: Texture | None, unit: int) -> Image.Image:
    size = size_to_hold(cells)
    alpha = Stencil(size).fill(cells).stroke([(*cell, cell[0]) for cell in cells], 2, erase=True).mask()
    sprite = Image.new("RGB", size, rgb)
    if texture:
        sprite.paste(blend(rgb, ink_on(rgb), 1 / 4), mask=_texture(texture, size, max(8, unit // 6)))
    sprite.putalpha(alpha)
    return sprite


def _texture(texture: Texture, size: tuple[int, int], step: int) -> Image.Image:
    width, height = size
    paths: list[Polygon]
    if texture == "hatch":
        paths = [((x, 0), (x - height, height)) for x in range(0, width + height, step)]
    elif texture == "dots":
        paths = [((x, y), (x, y)) for x in range(step // 2, width, step) for y in range(step // 2, height, step)]
    else:
        rows = range(step, height, 2 * step)
        paths = [tuple((x, y + sin(x * pi / step) * step / 4) for x in range(0, width + 2, 2)) for y in rows]
    return Stencil(size).stroke(paths, 3 if texture == "dots" else 2).mask()


@lru_cache(maxsize=3)
def highlight(rgb: RGB, cells: tuple[Polygon, ...], unit: int, margin: int) -> Image.Image:
    """The frame around the last move. It has dark edges, so that it shows in greyscale too."""
    size, edges = size_to_hold(cells, margin), outer_edges(cells)
    width = min(7, max(3, unit / 14))
    return layered((INK, Stencil(size).stroke(edges, width + 3)), (rgb, Stencil(size).stroke(edges, width)))


@lru_cache(maxsize=12)
def line(rgb: RGB, points: Polygon, style: Line, unit: int, margin: int) -> Image.Image:
    size, width = size_to_hold([points], margin), line_width(style, unit)
    points = (*points, points[0]) if style.closed else points
    heads: list[Polygon] = []
    if style.arrow and len(points) > 1 and (length := dist(*points[-2:])):
        tip, reach = points[-1], min(length, width * 2.8)
        base = toward(tip, points[-2], reach)
        across = (tip[1] - base[1]) * 0.55, (base[0] - tip[0]) * 0.55
        heads = [(tip, (base[0] + across[0], base[1] + across[1]), (base[0] - across[0], base[1] - across[1]))]
        points = (*points[:-1], base)
    paths = _dashes(points, width * 1.2) if style.dashed else [points]
    core = Stencil(size).stroke(paths, width).fill(heads)
    casing = Stencil(size).stroke(paths, width + 3).stroke([(*head, head[0]) for head in heads], 3)
    sprite = layered((ink_on(rgb), casing), (rgb, core))
    sprite.putalpha(ImageChops.lighter(sprite.getchannel("A"), core.mask()))
    return sprite


def line_width(style: Line, unit: int) -> float:
    return max(2, min(11, unit / 9) * style.weight)


def toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _dashes(points: Polygon, dash: float) -> list[Polygon]:
    return [
        (toward(start, end, at), toward(start, end, min(at + dash, dist(start, end))))
        for start, end in pairwise(points)
        for at in range(0, int(dist(start, end)), round(dash * 2.6))
    ]
