"""Carrying out a line of the host's commands, whole or not at all."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from rules.chance import Chance
from rules.events import Event, Illegal, refuse_any
from rules.seats import View
from rules.table.commands import BoardCommand, Picture, Roll, Say, Shuffle, StockCommand, TableCommand
from rules.table.effects import draws, pieces, stocks
from rules.table.layout import Place
from rules.table.state import Table

State = TypeVar("State")


def carry_out_line(commands: Sequence[TableCommand], table: Table, chance: Chance) -> tuple[Table, list[Event]]:
    """The table after a line that holds only the table's own commands, and what each audience is told."""
    table, events = all_or_nothing(commands, table, lambda table, command: carry_out(command, table, chance))
    return table, with_totals(events, commands, table)


def carry_out(command: TableCommand, table: Table, chance: Chance) -> tuple[Table, list[Event]]:
    if isinstance(command, BoardCommand):
        return pieces.carry_out(command, table)
    if isinstance(command, StockCommand):
        return stocks.carry_out(command, table, chance)
    match command:
        case Roll() | Shuffle():
            return draws.draw(command, table, chance)
        case Say(text, audience):
            return table, [Event(text, "common.host", to=audience, quiet=audience is not View.PUBLIC)]
        case Picture(digest, audience):
            return table, [Event("The host shows a picture.", "picture", to=audience, quiet=True, picture=digest)]
    raise TypeError(f"{command} is for the game to carry out")


def all_or_nothing(
    commands: Sequence[TableCommand], state: State, step: Callable[[State, TableCommand], tuple[State, list[Event]]]
) -> tuple[State, list[Event]]:
    """Take a game or a table through each command in turn, or refuse with the faults of them all."""
    events, faults = [], []
    for command in pieces.hidden_from_the_start(commands):
        try:
            state, told = step(state, command)
            events += told
        except Illegal as refusal:
            faults.append(refusal.message)
    refuse_any(faults, "lines")
    return state, events


def with_totals(
    events: Iterable[Event], commands: Sequence[TableCommand], table: Table, untold: Collection[Place] = ()
) -> list[Event]:
    """A line's events, followed by the new total of each counter that it changed, except those in `untold`."""
    # Public events come first: an undo's notice quotes up to the first secret, and must not betray that there was one.
    return sorted([*events, *stocks.totals(commands, table, untold)], key=lambda event: event.to is not View.PUBLIC)
