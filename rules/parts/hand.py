"""The hand that comes back whole once all of it has been played."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Hand(Generic[T]):
    whole: tuple[T, ...]
    played: tuple[T, ...] = ()

    def __iter__(self) -> Iterator[T]:
        return (piece for piece in self.whole if piece not in self.played)

    def after(self, piece: T) -> Hand[T]:
        played = (*self.played, piece)
        return Hand(self.whole, () if len(played) == len(self.whole) else played)
