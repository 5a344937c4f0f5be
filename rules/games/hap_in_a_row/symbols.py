"""The 27 symbols, and how players name them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from rules.moves.shapes import (
    Joining,
    MoveShape,
    OneOf,
    Parts,
    Typed,
    Words,
)

PROPERTIES = {
    "colour": ("red", "blue", "green"),
    "shape": ("circle", "triangle", "square"),
    "background": ("white", "grey", "black"),
}


class Symbol(NamedTuple):
    colour: str
    shape: str
    background: str

    def __str__(self) -> str:
        return "".join(word[0] for word in self).upper()

    @property
    def in_words(self) -> str:
        return f"{self.colour} {self.shape} on {self.background} ({self})"


SYMBOLS = tuple(Symbol(*words) for words in product(*PROPERTIES.values()))


def _property(name: str, also: dict[str, str]) -> Words:
    return Words(PROPERTIES[name], also, what=name, may_be_cut=True, after=("a", "on"))


_CODES = Words({str(symbol): symbol for symbol in SYMBOLS}, what="symbol")
_IN_WORDS = Parts(
    _property("colour", {"grn": "green"}),
    _property("shape", {"sqr": "square"}),
    _property("background", {"blk": "black", "wht": "white"}),
    Joining("background", "bg"),
    make=Symbol,
)


def symbol_shape(unused: Callable[[], Iterable[Symbol]]) -> MoveShape:
    return OneOf(_CODES.offering(lambda: map(str, unused())), Typed(_IN_WORDS))
