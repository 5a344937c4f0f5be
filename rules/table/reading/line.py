"""Reading a line of the host's commands. Whatever may be a slip that would make a secret public is refused."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from itertools import islice
from typing import NamedTuple

from rules.events import Refusal, Unreadable
from rules.seats import SEATS
from rules.table.commands import GiveTurn, Roll, TableCommand
from rules.table.layout import Layout
from rules.table.reading import announcements, pieces, stocks
from rules.table.reading.announcements import MOST_PIPS
from rules.table.reading.words import LineReader, SeatNamed, Word, Words, split_commands, trimmed
from rules.wording import listed

MOST_TYPED = 40
MOST_COMMANDS = 400
"""In one line, once its shortcuts are written out."""
DEEPEST_SHORTCUT = 8


class Syntax(NamedTuple):
    """How one command is written and read."""

    help: str
    read: Callable[[LineReader, Words], Sequence[TableCommand]]
    needs_words: bool = True
    spans_lines: bool = False


def reveal_or_hide(verb: str, reader: LineReader, words: Words) -> Sequence[TableCommand]:
    if reader.is_one_place(words):
        return stocks.whole_pile(verb, reader, words)
    return pieces.on_cells(verb, reader, words)


def _turn(reader: LineReader, words: Words) -> list[GiveTurn]:
    if seat := reader.seat(words):
        return [GiveTurn(seat)]
    raise Unreadable(f"“{reader.typed(words)[:40]}” is no one player. Write {listed(SEATS, 'or')}.")


COMMANDS = {
    "/turn": Syntax("NAME: say who is awaited.", _turn),
    "/reveal": Syntax("a pile, or CELLS: show it to the room.", partial(reveal_or_hide, "reveal")),
    "/put": Syntax("CELLS [NAME] [LABEL] [colour=red] [shape=circle] [hidden|unseen]: a piece.", pieces.put),
    "/move": Syntax("FROM TO: move a piece, and capture any that is there.", partial(pieces.on_cells, "move")),
    "/hide": Syntax(
        "CELLS [unseen]: only the owner and the host see the label, or the piece.", partial(reveal_or_hide, "hide")
    ),
    "/clear": Syntax("CELLS: empty them.", partial(pieces.on_cells, "clear")),
    "/paint": Syntax("CELLS [COLOUR] [TEXT]: paint that stays under any piece; or none.", pieces.paint),
    "/add": Syntax("COUNTER NUMBER, or PILE CARD, CARD: add them.", partial(stocks.add_or_set, "add")),
    "/set": Syntax("COUNTER NUMBER: set it.", partial(stocks.add_or_set, "set")),
    "/pay": Syntax("NUMBER|all COUNTER to COUNTER: move that much.", partial(stocks.transfer, "pay")),
    "/deal": Syntax("NUMBER|all PILE to PILE: move the first cards.", partial(stocks.transfer, "deal")),
    "/take": Syntax("CARD PILE [to PILE]: move that card.", partial(stocks.transfer, "take")),
    "/mix": Syntax("PILE: shuffle it.", partial(stocks.whole_pile, "mix")),
    "/reset": Syntax("PILE|COUNTER: as it was in the setup.", partial(stocks.whole_pile, "reset")),
    "/roll": Syntax("2d6 [for NAME|host]: roll dice, in public or in private.", announcements.roll),
    "/shuffle": Syntax(
        "A, B, C [for NAME|host]: shuffle a list, in public or in private.", announcements.shuffle, spans_lines=True
    ),
    "/picture": Syntax("FILE [for NAME]: post a picture of your own.", announcements.picture),
}
SPEECH = {"/say": Syntax("TEXT", announcements.say), "/tell": Syntax("NAME TEXT", announcements.tell)}
"""The console's own commands, which a game may let share a line with the table's."""


def read_line(
    line: str,
    seat_named: SeatNamed,
    layout: Layout,
    known: Mapping[str, Syntax] = COMMANDS,
    shortcuts: Mapping[str, str] | None = None,
) -> list[TableCommand]:
    """Every command of the line, or one refusal with the faults of them all. Shortcuts are named without a slash."""
    shortcuts = shortcuts or {}
    typed = list(islice(_written_out(LineReader(line, seat_named, layout), shortcuts, ()), MOST_COMMANDS + 1))
    names = [*known, *(f"/{name}" for name in shortcuts)]
    commands: list[TableCommand] = []
    refusals = []
    for reader, (name, *words) in typed:
        try:
            commands += _read_one(reader, name, trimmed(words), known, names)
        except Refusal as refusal:
            refusals.append((name.text[:20], refusal))
    if max(len(typed), len(commands)) > MOST_COMMANDS:
        raise Unreadable(f"With its shortcuts written out, a line holds at most {MOST_COMMANDS} commands.", "lines")
    if refusals:
        faults = dict.fromkeys(f"{name}: {refusal.message}" for name, refusal in refusals[:MOST_TYPED])
        raise Refusal(refusals[0][1].kind, " ".join(faults), "lines")
    # Every face of every die is hashed, and again at each replay.
    if sum(each.dice * each.sides for each in commands if isinstance(each, Roll)) > MOST_PIPS:
        raise Unreadable(f"The dice of one line can total at most {MOST_PIPS:,}.", "lines")
    return commands


def require_few_commands(line: str) -> None:
    if (count := sum(1 for _ in split_commands(line))) > MOST_TYPED:
        raise Unreadable(f"A line holds at most {MOST_TYPED} commands, and this has {count}.", "lines")


def _written_out(
    reader: LineReader, shortcuts: Mapping[str, str], within: Sequence[str]
) -> Iterator[tuple[LineReader, list[Word]]]:
    """Each command's words, with a shortcut's commands in its place. `within` is the shortcuts that led here."""
    for words in split_commands(reader.line):
        if (name := words[0].bare.removeprefix("/")) not in shortcuts:
            yield reader, words
        elif trimmed(words[1:]):
            raise Unreadable(f"/{name} is a shortcut, and takes no words after it.", "lines")
        elif name in within:
            raise Unreadable(f"The shortcut /{name} calls itself.", "lines")
        elif len(within) >= DEEPEST_SHORTCUT:
            raise Unreadable(f"Shortcuts may call each other at most {DEEPEST_SHORTCUT} deep.", "lines")
        else:
            yield from _written_out(replace(reader, line=shortcuts[name]), shortcuts, (*within, name))


def _read_one(
    reader: LineReader, first: Word, words: Words, known: Mapping[str, Syntax], names: Sequence[str]
) -> Sequence[TableCommand]:
    name = "/" + first.bare.removeprefix("/")
    if name not in known:
        close = get_close_matches(name[:40], names, 1, 0.75)
        advice = f"Did you mean {close[0]}?" if close else "For a semicolon in a label, put the label in quotes."
        raise Unreadable(f"Only the table's own commands can share a line, and /help lists them. {advice}")
    syntax = known[name]
    if stray := next((word for word in words if word.bare in names), None):
        raise Unreadable(f"Put a semicolon before {stray.text}.")
    if syntax.needs_words and not words:
        raise Unreadable(f"Write {name} {syntax.help}")
    if not syntax.spans_lines and any(word.bare == "\n" for word in words):
        raise Unreadable("It runs over a line break. Begin each line with a command.")
    return syntax.read(reader, words)
