"""Seeded draws that anyone can repeat from the record."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Chance:
    """A label, such as `deck/dmo/3`, counts the game's own steps and never entries, so an undo cannot re-roll."""

    seed: str = field(repr=False)

    def shuffle(self, things: Iterable[T], label: str) -> list[T]:
        if "‹" in label:
            raise ValueError(f"the label {label} holds a placeholder: write seat.value")
        pile = list(things)
        start = f"{self.seed}\n{label}\n".encode()
        return [pile[i] for i in sorted(range(len(pile)), key=lambda i: sha256(b"%b%d" % (start, i)).digest())]

    def pick(self, things: Iterable[T], label: str) -> T:
        return self.shuffle(things, label)[0]
