"""The 27 symbols, and how players name them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from rules.reading import Message, Names
from rules.wording import listed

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
_BY_CODE = {str(symbol).lower(): symbol for symbol in SYMBOLS}
_WORDS = Names.of("a symbol", (word for words in PROPERTIES.values() for word in words))
_SHORT = {"blk": "black", "wht": "white", "grn": "green", "gry": "grey", "sqr": "square"}
CODES = frozenset(_BY_CODE)
VOCABULARY = frozenset(_WORDS.meanings)


def take_words(message: Message) -> list[str]:
    """Take every colour, shape and background that is named, in a word or in a code."""
    coded = [word for code in message.words if code in _BY_CODE for word in _BY_CODE[code]]
    message.skip(*_BY_CODE, *PROPERTIES, "color", "bg", "backdrop", "backing", "symbol")
    message.words = [_SHORT.get(word, word) for word in message.words]
    return list(dict.fromkeys(coded + message.all(_WORDS)))


def symbol_of(words: Sequence[str], message: Message) -> Symbol | None:
    """The one symbol that these words name. If there is none, the message is given their faults."""
    named = {name: [word for word in words if word in choices] for name, choices in PROPERTIES.items()}
    if all(len(found) == 1 for found in named.values()):
        return Symbol(*(found[0] for found in named.values()))
    if not words:
        message.fault("Name a symbol by its colour, shape and background, such as red circle white or RCW.")
        return None
    for name, found in named.items():
        if not found:
            message.fault(f"Name a {name}: {listed(PROPERTIES[name], 'or')}.")
        elif len(found) > 1:
            message.fault(f"A symbol has one {name}, and this names {listed(found)}.")
    return None
