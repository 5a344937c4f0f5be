"""The table with no rules but the host's: their lines of commands, and what each viewer is shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.events import Event, Illegal, Refusal
from rules.game import AnyGame, Step
from rules.games.freeform import buttons
from rules.games.freeform.commands import COMMANDS, IN_A_LINE, Award, RevealHeld, RoundCommand, TurnCommand
from rules.games.freeform.turns import TEXTS_SHOWN, Turns, brief
from rules.observation import Button, Piece
from rules.scene import Scene, Sheet
from rules.seats import Pair, Seat, View
from rules.setup import SetupFaults
from rules.table.commands import (
    BoardCommand,
    CounterCommand,
    PileCommand,
    Roll,
    Shuffle,
    StockCommand,
    TableCommand,
    Transfer,
    canonical,
)
from rules.table.effects.line import all_or_nothing, carry_out, with_totals
from rules.table.effects.stocks import starting_table
from rules.table.layout import Place
from rules.table.picture.scene import sheets, table_scene
from rules.table.reading.line import read_line, require_few_commands
from rules.table.reading.words import SeatNamed, seat_by_value
from rules.table.state import tidy_number
from rules.table.visible import VisibleTable
from rules.wording import signed

DRAWS_SHOWN = 3
RULES_LENGTH = 700


@dataclass(frozen=True, kw_only=True)
class Freeform(Turns):
    latest_revision = 2
    has_points = True
    host_judges = True
    draws_scores = False

    awarded: Pair[float] = Pair(0, 0)  # noqa: RUF009
    drawn: tuple[str, ...] = ()
    """The latest public draws, which are shown where there is no board."""

    @property
    def commands(self) -> Mapping[str, str]:  # type: ignore[override]
        shortcuts = {f"/{name}": brief(line) for name, line in self.setup.shortcuts.items()}
        return shortcuts | {name: syntax.help for name, syntax in COMMANDS.items()}

    def begin(self) -> AnyGame:
        if self.revision > 1 and (faults := [f"{fault}." for fault in self.setup.faulty_lines()]):
            raise SetupFaults(faults)
        game = replace(self, turn=self.setup.first, table=starting_table(self.setup.layout, self.chance))
        try:
            commands = self.setup.read_own_line(self.setup.start, adds_one_card=self.revision == 1)
            return all_or_nothing(commands, game.as_usual(), Freeform._carry_out)[0]
        except Refusal as refusal:
            raise SetupFaults([f"start: {refusal.message}"]) from None

    def award(self, seat: Seat, points: float) -> tuple[Freeform, list[Event]]:
        awarded = self.awarded.set(seat, tidy_number(self.awarded[seat] + points))
        return replace(self, awarded=awarded), [Event(f"The host awards {seat} {signed(points)}.", "award")]

    def read_command(self, text: str, seat_named: SeatNamed) -> str:
        """Shortcuts are written out, so that no later change to one can change the record."""
        require_few_commands(text)
        return canonical(read_line(text, seat_named, self.table.layout, IN_A_LINE, self.setup.shortcuts))

    def command(self, text: str) -> Step:
        commands = read_line(text, seat_by_value, self.table.layout, IN_A_LINE)
        game, events = all_or_nothing(commands, self, Freeform._carry_out)
        return game, with_totals(events, commands, game.table, untold=game._in_doubt)

    @property
    def _in_doubt(self) -> set[Place]:
        """The places that a held or sealed submission changes, whose totals would give it away."""
        return {place for each in (*self.held, *self.sealed) for place in each.sources | each.targets}

    def _carry_out(self, command: TableCommand) -> tuple[Freeform, list[Event]]:
        match command:
            case TurnCommand():
                return self.called(command)
            case RevealHeld():
                return self.revealed(command)
            case RoundCommand():
                return self.next_round(command)
            case Award(seat, points, reason):
                game, events = self.award(seat, points)
                return game, [*events, Event(f"Reason: {reason}", "award")] if reason else events
        if isinstance(command, StockCommand):
            return self._change_stock(command)
        if isinstance(command, BoardCommand) and not self.table.layout.boards:
            raise Illegal("This table has no board. To give it one: /fix setup board=6x6", "lines")
        table, events = carry_out(command, self.table, self.chance)
        drawn = self.drawn
        if isinstance(command, Roll | Shuffle) and command.audience is View.PUBLIC:
            drawn = (*drawn, f"{self.label}: {brief(events[0].text)}")[-DRAWS_SHOWN:]
        return replace(self, table=table, drawn=drawn), events

    def _change_stock(self, command: StockCommand) -> tuple[Freeform, list[Event]]:
        """A command may not give away, or take away, what a held or sealed submission has spent."""
        game, changed = self, command.source if isinstance(command, Transfer) else command.place
        if isinstance(command, CounterCommand | PileCommand) and command.verb in ("set", "reset"):
            game = self._settled(changed)
        if changed in game._in_doubt and _tells_contents(command):
            raise Illegal("That would give away a submission that is held or sealed. Reveal it first.", "held")
        table, events = carry_out(command, game.table, self.chance)
        left = table
        for each in (each for each in (*game.held, *game.sealed) if changed in each.sources):
            if any(place == changed for place, _ in each.shortfalls(left)):
                raise Illegal(f"{each.seat}'s held or sealed submission has already spent that.", "held")
            left = each.taken_from(left)
        return replace(game, table=table), events

    def _settled(self, place: Place) -> Freeform:
        """Once a counter or pile is set anew, no held submission changes it any more."""
        return replace(self, held=tuple(each.without([place]) for each in self.held))

    def _visible(self, view: View) -> VisibleTable:
        return VisibleTable.of(self.seen_by(view), view)

    def scores(self, view: View) -> Pair[float]:
        return self.awarded

    def cells(self, view: View) -> Mapping[str, Piece]:
        pieces = self._visible(view).pieces
        return {str(spot): Piece(top.owner, top.label or None) for spot, (top, *_) in pieces.items()}

    def counters(self, view: View) -> Mapping[str, float | str | None]:
        return {place.key: value for place, value in self._visible(view).counters.items()}

    def piles(self, view: View) -> Mapping[str, Sequence[str | None]]:
        return {place.key: cards for place, cards in self._visible(view).piles.items()}

    def briefing(self) -> Sequence[str]:
        return self.setup.briefing()

    def hints(self) -> Sequence[str]:
        return [f"Held for {each.seat}, {each.label.lower()}: {brief(str(each))}" for each in self.held[-TEXTS_SHOWN:]]

    def buttons(self) -> Sequence[Button]:
        return list(buttons.of_table(self))

    def sheets(self, view: View) -> Sequence[Sheet]:
        return sheets(self.table.layout)

    def scene(self, view: View) -> Scene:
        has_board = bool(self.table.layout.boards)
        lines = Pair.of(lambda seat: (*(() if has_board else self.said[seat]), *self._unshown(seat, view)))
        scene = table_scene(self._visible(view), lines)
        is_untouched = (
            self.step == 1
            and not any(self.awarded)
            and not self.outcome
            and not has_board
            and not self.table.layout.stocks
        )
        return replace(
            scene,
            label=self.label,
            title=self.setup.title,
            scores=self.awarded if any(self.awarded) or not self.setup.counters else None,
            notes=() if has_board else self.drawn,
            caption=brief(self.setup.rules, RULES_LENGTH) if is_untouched else "",
        )

    def _unshown(self, seat: Seat, view: View) -> list[str]:
        # A player knows their own, and showing it would cost the host a private picture in every round.
        held = [each for each in self.held if each.seat is seat]
        if not view.sees_both:
            return [f"Held: {len(held)}"] if held else []
        sealed = [f"Sealed: {brief(str(each) or 'a miss')}" for each in self.sealed if each.seat is seat]
        return [*(f"Held: {brief(str(each))}" for each in held[-TEXTS_SHOWN:]), *sealed]


def _tells_contents(command: StockCommand) -> bool:
    """Whether its post would show what its counter or pile holds."""
    if isinstance(command, Transfer):
        return command.verb == "deal" or command.what is None
    return isinstance(command, PileCommand) and command.verb == "reveal"
