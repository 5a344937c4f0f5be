"""The commands that freeform adds to the table's: for turns, held submissions, rounds and points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Literal

from rules.events import Ambiguous, Unreadable
from rules.games.freeform.ask_reading import read_ask
from rules.games.freeform.asks import Ask
from rules.seats import SEATS, Seat
from rules.table.commands import ALL, BOTH, TableCommand, joined, quoted
from rules.table.reading import line, pieces, stocks
from rules.table.reading.line import Syntax
from rules.table.reading.words import LONGEST_SPEECH, SECRET_WORDS, LineReader, Words, amount_in, bare, trimmed
from rules.wording import listed

ANY = "any"
_IS_HELD = {"open": False, "private": True, "privately": True}
_LIKE_PRIVATE = (*SECRET_WORDS, "held", "sealed", "seal", "dm", "quietly", "public", "openly")
_HOW_TO_TURN = "After the name, write private or open, and then if you wish what is to be submitted."


@dataclass(frozen=True)
class TurnCommand(TableCommand):
    who: Seat | Literal["both", "any"]
    is_held: bool | None = None
    """If None, as is usual at this table; and so for `ask`."""
    ask: Ask | None = None

    def __str__(self) -> str:
        how = self.is_held is not None and ("private" if self.is_held else "open")
        return joined("/turn", self.who.value if isinstance(self.who, Seat) else self.who, how, self.ask)


@dataclass(frozen=True)
class RevealHeld(TableCommand):
    """Shows the latest held submission of some players, or all of them."""

    seats: tuple[Seat, ...]
    shows_all: bool = False

    def __str__(self) -> str:
        return joined("/reveal", BOTH if len(self.seats) > 1 else self.seats[0].value, self.shows_all and ALL)


@dataclass(frozen=True)
class RoundCommand(TableCommand):
    name: str = ""

    def __str__(self) -> str:
        return joined("/round", self.name and quoted(self.name))


@dataclass(frozen=True)
class Award(TableCommand):
    seat: Seat
    points: float
    reason: str = ""

    def __str__(self) -> str:
        return joined("/award", self.seat.value, str(self.points), self.reason and quoted(self.reason))


def _turn(reader: LineReader, words: Words) -> list[TurnCommand]:
    seat, rest = (None, words[1:]) if words[0].bare in (BOTH, ANY) else reader.leading_seat(words)
    if len(rest) == len(words):
        raise Unreadable(f"“{reader.typed(words)[:40]}” is no one player. Write {listed((*SEATS, BOTH, ANY), 'or')}.")
    is_held, rest = _take_private_or_open(rest)
    ask = _asked(reader, rest) if rest else None
    return [TurnCommand(seat or ("both" if words[0].bare == BOTH else "any"), is_held, ask)]


def _take_private_or_open(words: Words) -> tuple[bool | None, Words]:
    """Whether the submission is held, if the words say so, and the other words."""
    said = ["", *bare(words), ""]
    found = [at for at, word in enumerate(words) if word.bare in _IS_HELD]
    ways = {_IS_HELD[words[at].bare] for at in found}
    if len(ways) > 1 or any("or" in (said[at], said[at + 2]) for at in found):
        raise Ambiguous(f"{_HOW_TO_TURN} If players are to say open or private, put that in quotes.")
    taken = {*found, *(at - 1 for at in found if said[at] == "in" and said[at - 1] != "all")}
    return next(iter(ways), None), trimmed([word for at, word in enumerate(words) if at not in taken])


def _asked(reader: LineReader, words: Words) -> Ask:
    """A slip for "private" must not pass for a word that players are to say, or their move would be made public."""
    for word in words:
        if word.bare in _LIKE_PRIVATE or get_close_matches(word.bare, ["private", "privately"], 1, 0.8):
            raise Ambiguous(f"{_HOW_TO_TURN} If players are to say “{word.text[:40]}”, put it in quotes.")
    ask = read_ask(words, reader.layout)
    if len(ask.options) == 1 and ask.options[0][0].is_fixed_word and not words[0].quoted:
        raise Ambiguous(f"{_HOW_TO_TURN} If players are to say “{words[0].text[:40]}”, put it in quotes.")
    return ask


def _reveal(reader: LineReader, words: Words) -> Sequence[TableCommand]:
    """A held submission, or else whatever the table itself can reveal."""
    if not reader.is_one_place(words) and not pieces.names_a_cell(words):
        shows_all = words[-1].bare == ALL
        if bare(words) in ([BOTH], [ALL], [BOTH, ALL]):
            return [RevealHeld(SEATS, shows_all)]
        if seat := reader.seat(words[:-1] if shows_all else words):
            return [RevealHeld((seat,), shows_all)]
        if reader.layout.stocks:
            raise reader.no_such_place(words, None)
    return line.reveal_or_hide("reveal", reader, words)


def _round(reader: LineReader, words: Words) -> list[RoundCommand]:
    name = reader.text(words)
    return [RoundCommand(f"Round {name}" if name.isdigit() else name)]


def _award(reader: LineReader, words: Words) -> list[Award]:
    for at, word in enumerate(words):
        if (seat := reader.seat(words[:at])) and (points := amount_in(word)) is not None:
            return [Award(seat, points, reader.text(words[at + 1 :], LONGEST_SPEECH).removeprefix("-- "))]
    raise Unreadable("Name the player and then the points, as a whole number or a half, such as 2 or 1.5.")


_OWN = {
    "/turn": Syntax("NAME|both|any [private]: say who is awaited. A private submission is held.", _turn),
    "/reveal": Syntax("NAME|both, a pile, or CELLS: show it to the room.", _reveal),
    "/award": Syntax("NAME POINTS [REASON]: add points, or halves.", _award),
    "/round": Syntax("[NAME]: the next round, or a name for it.", _round, needs_words=False),
}
COMMANDS = _OWN | {name: syntax for name, syntax in line.COMMANDS.items() if name not in _OWN}
IN_A_LINE = COMMANDS | line.SPEECH
IN_A_SETUP_OF_REVISION_1 = IN_A_LINE | {
    "/add": COMMANDS["/add"]._replace(read=partial(stocks.add_or_set, "add", is_one_card=True))
}
"""There, all that follows /add and a pile is one card."""
