"""Carrying out the host's overruling, and telling it to those who may see what it changed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.events import Event, Refusal
from rules.game import AnyGame, Step
from rules.moves.tokens import tokens
from rules.overruling.as_table import WARNINGS, Origin, as_overruled, innermost, key_of, table_of, warnings_table
from rules.overruling.reading import read_commands, read_on_a_table
from rules.parts.wrapper import Wrapper
from rules.reach import OVERRULE, Overruled, Reach, require
from rules.seats import Pair, View
from rules.table.commands import (
    AddCards,
    BoardCommand,
    CounterCommand,
    GiveTurn,
    PieceCommand,
    Put,
    TableCommand,
    Transfer,
    canonical,
)
from rules.table.effects.line import carry_out_line
from rules.table.layout import Place, Spot
from rules.table.reading.words import SeatNamed, seat_by_value
from rules.table.state import Table
from rules.wording import listed

LARGEST_COUNT = 9999
_ONLY_WARNINGS = re.compile(r"/(?:add|set) [^;]*\bwarnings?\b[^;]*", re.IGNORECASE)


def read(game: AnyGame, text: str, seat_named: SeatNamed, warnings: Pair[int]) -> str:
    """A line of the table's commands, as the record keeps it."""
    if table := _own_table(game, text):
        return canonical(read_on_a_table(text, seat_named, table.layout))
    table, reach = _laid_out(game, text, warnings)
    return canonical(read_commands(text, seat_named, table.layout, reach))


def draft(game: AnyGame, text: str, warnings: Pair[int]) -> tuple[Table, Reach]:
    """The table after some commands, whether or not the game could hold it."""
    table, reach = _laid_out(game, text, warnings)
    commands = read_commands(text, seat_by_value, table.layout, reach)
    return carry_out_line([each for each in commands if not isinstance(each, GiveTurn)], table, game.chance)[0], reach


def apply(game: AnyGame, text: str, reason: str, warnings: Pair[int]) -> Step:
    if table := _own_table(game, text):
        return _on_own_table(game, table, text, reason)
    before, reach = _laid_out(game, text, warnings)
    commands = read_commands(text, seat_by_value, before.layout, reach)
    on_the_table = [
        _with_origin(command, n) for n, command in enumerate(commands, 1) if not isinstance(command, GiveTurn)
    ]
    table, told = carry_out_line(on_the_table, before, game.chance)
    _require_countable(before, table)
    turn = next((command.seat for command in reversed(commands) if isinstance(command, GiveTurn)), None)
    changed = as_overruled(table, turn, any(isinstance(command, BoardCommand) for command in commands))
    after, results = (game, ()) if all(map(_is_of_warnings, commands)) else _overruled(game, changed)
    secrets = _secrets_touched(commands, before)
    return after, [
        Event(_heading(commands, before), OVERRULE, warnings=changed.counts(WARNINGS)),
        *(_as_ruling(event, commands) for event in told),
        *([Event(f"The host gives the turn to {turn}.", OVERRULE)] if turn else []),
        *_reason_told(reason, secrets, reach),
        *results,
    ]


def _own_table(game: AnyGame, text: str) -> Table | None:
    """Warnings are the referee's, unless the game has a counter of that name."""
    table = game.own_table()
    has_own_warnings = table and any(place.name == WARNINGS for place in table.counters)
    return table if has_own_warnings or not _ONLY_WARNINGS.fullmatch(text) else None


def _on_own_table(game: AnyGame, before: Table, text: str, reason: str) -> Step:
    commands = read_on_a_table(text, seat_by_value, before.layout)
    table, told = carry_out_line(commands, before, game.chance)
    after, results = game.with_table(table)
    told = [replace(_as_ruling(event, commands), cells=event.cells) for event in told]
    # Such a game's secrets have no list of names to hold a reason against, so it goes only where they are known.
    secrets = {event.to for event in told} | _secrets_touched(commands, before)
    audience = View.PUBLIC if secrets <= {View.PUBLIC} else View.SPECTATOR
    reasons = [Event(f"Reason: {reason}", OVERRULE, to=audience, quiet=True)] if reason else []
    return after, [Event(_heading(commands, before), OVERRULE), *told, *reasons, *results]


def _laid_out(game: AnyGame, text: str, warnings: Pair[int]) -> tuple[Table, Reach]:
    if reach := innermost(game).overrulable():
        return table_of(game, reach, warnings), reach
    if _ONLY_WARNINGS.fullmatch(text) and not any(name.endswith(WARNINGS) for name in game.observe(View.HOST).counters):
        return warnings_table(warnings), Reach()
    advice = "Use /undo or /fix to change what happened, or /award, /forfeit or /winner."
    raise Refusal("usage", f"This game's plug-in does not let the host change a position. {advice}", OVERRULE)


def _overruled(game: AnyGame, changed: Overruled) -> Step:
    """The innermost game takes the changes. Before it has begun, the turn is that of the step in play."""
    if not (isinstance(game, Wrapper) and game.inner):
        return game.overruled(changed)
    inner, outer = game.inner, game
    if changed.turn and not game.bout():
        outer, changed = game.with_turn(changed.turn), replace(changed, turn=None)
    return outer.around(*_overruled(inner, changed), False)


def _with_origin(command: TableCommand, number: int) -> TableCommand:
    return Put(command.spots, replace(command.piece, origin=Origin(number))) if isinstance(command, Put) else command


def _require_countable(before: Table, table: Table) -> None:
    for place in (place for place, count in table.counters.items() if count != before.counters[place]):
        require(0 <= table.number(place) <= LARGEST_COUNT, f"That would leave {place} outside 0 to {LARGEST_COUNT:,}.")


def _is_of_warnings(command: TableCommand) -> bool:
    return isinstance(command, CounterCommand) and command.place.name == WARNINGS


def _places(command: TableCommand) -> Sequence[Place]:
    if isinstance(command, Transfer):
        return [place for place in (command.source, command.target) if place]
    return [command.place] if isinstance(command, CounterCommand | AddCards) else []


def _heading(commands: Sequence[TableCommand], table: Table) -> str:
    """The room always learns that there was a ruling, even on a counter that it may not see."""
    counters = (place for command in commands for place in _places(command) if place in table.counters)
    unseen = dict.fromkeys(place for place in counters if table.layout.audience(place) is not View.PUBLIC)
    return f"The host makes a ruling{f' on {listed(unseen)}' if unseen else ''}."


def _as_ruling(event: Event, commands: Sequence[TableCommand]) -> Event:
    cells = [key_of(spot) for spot in event.cells if isinstance(spot, Spot)]
    is_dealt = event.rule == "piles" and any(isinstance(each, Transfer) and each.verb == "deal" for each in commands)
    return replace(event, rule=OVERRULE, cells=cells, reveals=event.reveals or ("a card" if is_dealt else ""))


def _secrets_touched(commands: Sequence[TableCommand], table: Table) -> set[View]:
    """Who knows each hidden piece, card or counter that the commands concern."""
    audiences = {table.layout.audience(place) for command in commands for place in _places(command)}
    for command in (command for command in commands if isinstance(command, Put | PieceCommand)):
        pieces = [piece for spot in command.spots for piece in table.pieces_on(spot)]
        pieces += [command.piece] if isinstance(command, Put) else []
        audiences |= {piece.audience for piece in pieces if piece.hidden}
    return audiences - {View.PUBLIC}


def _reason_told(reason: str, secrets: set[View], reach: Reach) -> Iterator[Event]:
    """A reason that could name a secret is told only to its owner. Whether it does depends on no secret."""
    names = {word for name in (*reach.pieces, *reach.cards) for word in tokens(name)}
    could_tell = any(word.isdigit() or {word, word.removesuffix("s")} & names for word in tokens(reason))
    if secrets and could_tell:
        audience = next(iter(secrets)) if len(secrets) == 1 else View.SPECTATOR
        yield Event(f"Reason: {reason}", OVERRULE, to=audience, quiet=True, reveals="the reason")
        yield Event(
            "The reason may give a secret away, so the room is not told it.",
            OVERRULE,
            to=View.HOST,
            quiet=True,
            is_aside=True,
        )
    elif reason:
        yield Event(f"Reason: {reason}", OVERRULE)
