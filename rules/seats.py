"""Who plays, and who is looking."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Seat(str, Enum):  # noqa: UP042
    """In text a seat is a placeholder, which becomes the player's name when the text is shown."""

    DMO = "dmo"
    EC = "ec"

    def __str__(self) -> str:
        return "‹dmo›" if self is DMO else "‹ec›"

    @property
    def other(self) -> Seat:
        return EC if self is DMO else DMO

    @property
    def view(self) -> View:
        return View.DMO if self is DMO else View.EC


DMO, EC = SEATS = (Seat.DMO, Seat.EC)


class View(StrEnum):
    """A viewer, and equally the audience of an event."""

    PUBLIC = "public"
    DMO = "dmo"
    EC = "ec"
    SPECTATOR = "spectator"
    HOST = "host"

    @property
    def seat(self) -> Seat | None:
        return DMO if self is View.DMO else EC if self is View.EC else None

    @property
    def sees_both(self) -> bool:
        return self is View.HOST or self is View.SPECTATOR

    def knows(self, seat: Seat) -> bool:
        """Whether this viewer may see that player's hidden moves and pieces."""
        return self.sees_both or self.seat is seat

    def hears(self, audience: View) -> bool:
        if audience is View.HOST:
            return self is View.HOST
        return audience is View.PUBLIC or audience is self or self.sees_both


AUDIENCES = (View.PUBLIC, View.DMO, View.EC)
"""Those who are sent posts."""


@dataclass(frozen=True)
class Pair(Generic[T_co]):
    """One value for each seat."""

    dmo: T_co
    ec: T_co

    @staticmethod
    def of(make: Callable[[Seat], T]) -> Pair[T]:
        return Pair(make(DMO), make(EC))

    def __getitem__(self, seat: Seat) -> T_co:
        return self.dmo if seat is DMO else self.ec

    def __iter__(self) -> Iterator[T_co]:
        return iter((self.dmo, self.ec))

    def set(self: Pair[T], seat: Seat, value: T) -> Pair[T]:
        return Pair(value, self.ec) if seat is DMO else Pair(self.dmo, value)

    def add(self: Pair[int], seat: Seat, amount: int) -> Pair[int]:
        return self.set(seat, self[seat] + amount)

    def leader(self: Pair[int]) -> Seat | None:
        return None if self.dmo == self.ec else DMO if self.dmo > self.ec else EC


PLACEHOLDER = re.compile("‹(dmo|ec)›")


def named(text: str, names: Pair[str]) -> str:
    return PLACEHOLDER.sub(lambda found: names[Seat(found[1])], text)
