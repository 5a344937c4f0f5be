"""Symbols as marks. Each carries its colour's letter, so that it reads without colour."""

from collections.abc import Mapping, Sequence

from rules.cells import Cell, Grid
from rules.games.hap_in_a_row.haps import GRID
from rules.games.hap_in_a_row.symbols import PROPERTIES, SYMBOLS, Symbol
from rules.scene import Board, Colour, Fill, Item, Line, Mark, Shape, Sheet, Token

_COLOURS: dict[str, Colour] = {name: name for name in ("red", "blue", "green", "white", "grey", "black")}
_SHAPES: dict[str, tuple[Shape, float]] = {
    "circle": ("disc", 0.7),
    "triangle": ("triangle", 0.74),
    "square": ("square", 0.54),
}
KEY = tuple(Item(Token(Cell(0, 0), _COLOURS[colour], colour[0].upper()), colour) for colour in PROPERTIES["colour"])


def symbol_marks(cell: Cell, symbol: Symbol) -> tuple[Token, Token]:
    shape, size = _SHAPES[symbol.shape]
    tile = Token(cell, _COLOURS[symbol.background], shape="square", badge=str(symbol)[0], size=0.92)
    return tile, Token(cell, _COLOURS[symbol.colour], shape=shape, size=size, letter=str(symbol))


def board(symbols: Mapping[Cell, Symbol], haps: Sequence[Sequence[Cell]]) -> Board:
    """The symbols in the order that they came, and some claimed Haps, drawn beneath them."""
    marks: list[Mark] = [Fill(tuple(cell for hap in haps for cell in hap), "gold", "hatch")]
    marks += [Line((min(hap), max(hap)), "ink") for hap in haps]
    marks += [mark for cell, symbol in symbols.items() for mark in symbol_marks(cell, symbol)]
    return Board(GRID, tuple(marks), lit=tuple(symbols)[-1:])


def symbols_sheet() -> Sheet:
    cell = Cell(0, 0)
    boards = [Board(Grid(1, 1), symbol_marks(cell, s), title=str(s), columns=(), rows=()) for s in SYMBOLS]
    note = "A code is the colour, the shape and the background, in that order: BSB is a blue square on black."
    return Sheet("The 27 symbols", tuple(boards), key=KEY, notes=(note,), across=9)
