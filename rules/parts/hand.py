"""The hand that comes back whole once all of it has been played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.reach import require

T = TypeVar("T")


@dataclass(frozen=True)
class Hand(Generic[T]):
    whole: tuple[T, ...]
    played: tuple[T, ...] = ()

    def __iter__(self) -> Iterator[T]:
        return (piece for piece in self.whole if piece not in self.played)

    def holding(self, pieces: Sequence[T]) -> Hand[T]:
        """The hand that the host rules: whatever else it has had counts as played."""
        require(len(set(pieces)) == len(pieces), "A hand holds at most one of each.")
        require(pieces or not self.whole, "A hand is never empty: once its last is played, all of it comes back.")
        whole = (*self.whole, *(piece for piece in pieces if piece not in self.whole))
        played = dict.fromkeys(piece for piece in (*self.played, *whole) if piece not in pieces)
        return Hand(whole, tuple(played))

    def after(self, piece: T) -> Hand[T]:
        played = (*self.played, piece)
        return Hand(self.whole, () if len(played) == len(self.whole) else played)
