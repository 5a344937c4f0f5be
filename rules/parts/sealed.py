"""A simultaneous step: one sealed slot for each player."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules.events import SEALED_MOVES, Event
from rules.reach import OVERRULE
from rules.seats import SEATS, Pair, Seat, View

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
            own = f"{seat} has no move in this round."
        else:
            own = f"Sealed for {seat}{'' if seat in self.empty else ', in place of the last'}: {move}"
        events = [Event(own, "sealed", to=seat.view, quiet=True, acknowledges=True, completes=not slots.empty)]
        if seat in self.empty and slots.empty:
            events.append(Event(f"{seat} has submitted.", "sealed", quiet=True, acknowledges=True))
        return slots, events


def after_overruling(slots: Slots[MoveT], swaps_roles: bool, touches_board: bool) -> tuple[Slots[MoveT], list[Event]]:
    """A sealed move outlasts a ruling, unless the roles change. What is told does not depend on the move."""
    sealed = [seat for seat in SEATS if seat not in slots.empty]
    if swaps_roles:
        return Slots(), [Event(f"{seat}'s sealed move is discarded.", OVERRULE, quiet=True) for seat in sealed]
    stands = "'s sealed move stands, and may still be replaced."
    return slots, [Event(f"{seat}{stands}", OVERRULE, quiet=True) for seat in sealed if touches_board and slots.empty]


def unsealed(events: Sequence[Event]) -> list[Event]:
    """The events of the line that fills the last slot. The sender's own are no secret from them; the rest are."""
    first = next(at for at, event in enumerate(events) if event.to is View.PUBLIC)
    return [*events[:first], replace(events[first], reveals=SEALED_MOVES), *events[first + 1 :]]
