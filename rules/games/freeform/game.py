"""Turns and sealed rounds of any text, and the host's lines of commands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from rules.events import Event, Illegal, refuse_any
from rules.game import AnyGame, Game, Piece, Prompt, Step
from rules.games.freeform.draws import Draws
from rules.games.freeform.orders import Order, Roll, Shuffle, Turn
from rules.games.freeform.picture import Sight, symbols
from rules.games.freeform.pieces import Pieces, carried_out, faults_of, hidden_from_the_start
from rules.games.freeform.reader import COMMANDS, SeatNamed, read_orders, seat_by_value
from rules.games.freeform.setup import FreeformSetup
from rules.parts.sealed import Slots, unsealed
from rules.scene import Board, Panel, Scene, Sheet
from rules.seats import SEATS, Pair, Seat, View

TEXTS_SHOWN = 3
DRAWS_SHOWN = 3
RULES_LENGTH = 700
LINE_LENGTH = 84


@dataclass(frozen=True, kw_only=True)
class Freeform(Game[FreeformSetup, str]):
    """`turn` is who has the open turn: now or, during a sealed round, after it."""

    has_points = True
    host_judges = True
    commands = COMMANDS

    step: int = 1
    slots: Slots[str] | None = None
    """None, but in a sealed round."""
    pieces: Pieces = field(default_factory=dict)
    draws: Draws = field(default_factory=Draws)
    said: Pair[tuple[str, ...]] = Pair((), ())  # noqa: RUF009
    drawn: tuple[str, ...] = ()
    """Each player's latest texts and the latest public draws, which stand in for a board where there is none."""

    def begin(self) -> AnyGame:
        return replace(self, turn=self.setup.first, slots=self._usual_slots())

    @property
    def _label(self) -> str:
        return f"{'Round' if self.slots else 'Turn'} {self.step}"

    def _usual_slots(self) -> Slots[str] | None:
        return Slots() if self.setup.turns == "simultaneous" else None

    def awaited(self) -> Mapping[Seat, Prompt]:
        if self.slots:
            return dict.fromkeys(self.slots.empty, Prompt("submit, in private", seconds=self.setup.turn_seconds))
        return {self.turn: Prompt("submit", seconds=self.setup.turn_seconds)}

    def read(self, seat: Seat, text: str) -> str:
        if not self.slots:
            self.require_turn(seat)
        return text

    def play(self, seat: Seat, move: str, took: int | None) -> Step:
        return self._submitted(seat, move)

    def miss(self, seat: Seat) -> Step:
        return self._submitted(seat, None)

    def _submitted(self, seat: Seat, text: str | None) -> Step:
        if not self.slots:
            return replace(self, turn=seat.other)._shown({seat: text}, "alternate", [])
        slots, events = self.slots.fill(seat, text)
        if slots.empty:
            return replace(self, slots=slots), events
        game, told = self._shown({each: slots.moves[each] for each in SEATS}, "simultaneous", events)
        return game, unsealed(told)

    def _shown(self, texts: Mapping[Seat, str | None], rule: str, events: list[Event]) -> Step:
        said = self.said
        for seat, text in texts.items():
            events.append(Event(f"{seat} submits: “{text}”" if text else f"{seat} missed the deadline.", rule))
            line = f"{self._label}: " + (f"“{_brief(text)}”" if text else "missed the deadline")
            said = said.set(seat, (*said[seat], line)[-TEXTS_SHOWN:])
        return replace(self, step=self.step + 1, slots=self._usual_slots(), said=said), events

    def moves(self, seat: Seat) -> Iterable[str]:
        """Any text will do, so there is no end to them."""
        return map(str, count(1))

    def improvise(self, seat: Seat, random: Random) -> str:
        return random.choice(("pass", "I bid **3**.", "c4 to c6; /roll 2d6", "rock,\nthen “paper”", "Ж 😀 " * 40))

    def read_command(self, text: str, seat_named: SeatNamed) -> str:
        return "; ".join(map(str, read_orders(text, seat_named)))

    def command(self, text: str) -> Step:
        game, events, faults = self, [], []
        for order in hidden_from_the_start(read_orders(text, seat_by_value)):
            try:
                game, told = game._obeyed(order)
                events += told
            except Illegal as refusal:
                faults.append(refusal.message)
        refuse_any(faults, "lines")
        # An undo's notice quotes only what came before the first secret, which must not betray that there was one.
        return game, sorted(events, key=lambda event: event.to is not View.PUBLIC)

    def _obeyed(self, order: Order) -> tuple[Freeform, list[Event]]:
        if isinstance(order, Turn):
            return self._awaiting(order.seat)
        if isinstance(order, Roll | Shuffle):
            draws, event = self.draws.draw(order, self.chance)
            public = [f"{self._label}: {_brief(event.text)}"] if order.audience is View.PUBLIC else []
            return replace(self, draws=draws, drawn=(*self.drawn, *public)[-DRAWS_SHOWN:]), [event]
        refuse_any(faults_of(order, self.pieces, self.setup), "lines")
        moved, events = carried_out(order, self.pieces)
        return replace(self, pieces=moved), events

    def _awaiting(self, seat: Seat | None) -> tuple[Freeform, list[Event]]:
        if seat is None:
            event = Event("The host calls on both players, in private.", "awaited", quiet=True)
            return replace(self, slots=self.slots or Slots()), [event]
        event = Event(f"The host gives the turn to {seat}.", "awaited", quiet=True)
        if self.slots and self.slots.empty == (seat,):
            return self, [event]
        if self.slots and len(self.slots.empty) == 1:
            raise Illegal(f"{seat} has submitted, and that would be lost. Finish the round first, or /undo.", "awaited")
        return replace(self, turn=seat, slots=None), [event]

    def cells(self, view: View) -> Mapping[str, Piece]:
        return {str(cell): Piece(c.owner, c.label_for(view) or None) for cell, c in sorted(self.pieces.items())}

    def sheets(self, view: View) -> Sequence[Sheet]:
        grid = self.setup.grid
        return [Sheet("The board", (Board(grid, missing=self.setup.removed),), key=symbols())] if grid else []

    def scene(self, view: View) -> Scene:
        grid = self.setup.grid
        panels = Pair.of(lambda seat: Panel(lines=(*(() if grid else self.said[seat]), *self._slot(seat, view))))
        scene = Scene("Final table" if self.outcome else self._label, (), self.points, panels, title=self.setup.title)
        if grid is None:
            untouched = self.step == 1 and not any(self.points) and not self.outcome
            return replace(scene, notes=self.drawn, caption=_brief(self.setup.rules, RULES_LENGTH) if untouched else "")
        sight = Sight(grid, self.pieces, view)
        return replace(scene, boards=(sight.board(self.setup.removed),), key=sight.key(), notes=sight.notes())

    def _slot(self, seat: Seat, view: View) -> tuple[str, ...]:
        # A player knows their own slot, and showing it would cost the host a private picture in every round.
        if not view.sees_both or not self.slots or seat in self.slots.empty:
            return ()
        return (f"Sealed: {_brief(self.slots.moves[seat] or 'a miss')}",)


def _brief(text: str, longest: int = LINE_LENGTH) -> str:
    line = " ".join(text.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
