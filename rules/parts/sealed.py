"""A simultaneous step: one sealed slot for each player."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.events import Event
from rules.seats import SEATS, Pair, Seat

MoveT = TypeVar("MoveT")


@dataclass(frozen=True)
class Slots(Generic[MoveT]):
    """`moves` holds None for a slot that is empty, or was filled by a miss."""

    moves: Pair[MoveT | None] = Pair(None, None)  # noqa: RUF009
    empty: tuple[Seat, ...] = SEATS

    def fill(self, seat: Seat, move: MoveT | None) -> tuple[Slots[MoveT], list[Event]]:
        """The public hears the same of a move and of a miss, and nothing of a replacement."""
        slots = Slots(self.moves.set(seat, move), tuple(other for other in self.empty if other is not seat))
        if move is None:
            own = f"{seat}'s slot is sealed as a miss."
        else:
            own = f"Sealed for {seat}{'' if seat in self.empty else ', in place of the last'}: {move}"
        events = [Event(own, "sealed", to=seat.view, quiet=True, reveals="" if slots.empty else "the sealed moves")]
        if seat in self.empty and slots.empty:
            events.append(Event(f"{seat}'s slot is filled.", "sealed", quiet=True))
        return slots, events
