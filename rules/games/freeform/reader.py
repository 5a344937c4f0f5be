"""Reading a line of the host's commands. Whatever may be a slip that would make a secret public is refused."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from rules.cells import Cell
from rules.events import Ambiguous, Refusal, Unreadable
from rules.games.freeform.orders import (
    BOTH,
    HIDDEN,
    Clear,
    Counter,
    Hide,
    Move,
    Order,
    Put,
    Reveal,
    Roll,
    Shuffle,
    Turn,
)
from rules.reading import Message, as_cell
from rules.seats import SEATS, Seat, View
from rules.wording import listed

COMMANDS = {
    "/put": "CELLS [NAME] [LABEL] [hidden]: a player's piece, or with no name a neutral one.",
    "/hide": "CELLS: only the owner and the host see the label.",
    "/reveal": "CELLS: everyone sees the label.",
    "/move": "FROM TO: move a piece, and remove any that is there.",
    "/clear": "CELLS: empty them.",
    "/turn": "NAME|both: say who is awaited; both is a sealed round.",
    "/roll": "2d6 [for NAME|host]: roll dice, in public or in private.",
    "/shuffle": "A, B, C [for NAME|host]: shuffle a list, in public or in private.",
}
MOST_ORDERS = 40
LONGEST_LABEL = 40
MOST_ITEMS = 100
MOST_DICE = 100
MOST_SIDES = 1000
MOST_PIPS = 10_000
"""Dice times sides, which is what a roll costs to work out."""

SeatNamed = Callable[[str], Seat | None]

_LONGEST_NAME = 20
"""In words and commas."""
_SECRET_WORDS = (HIDDEN, "secret", "secretly", "private", "privately")
_ENDS = r"(?=[\s,;]|\.?$|\.[\s;])"
_WORD = re.compile(rf'"(?P<straight>(?:[^"\n]|"")*)"{_ENDS}|[“„](?P<curly>[^“”\n]*)[”“]{_ENDS}|[;,\n]|[^\s;,]+')
_DICE = re.compile(r"([0-9]{0,9}) ?d ?([0-9]{1,9})")
_AFTER_NAME = re.compile(r"(?:['’]s)?[.:]?$")


class _Word(NamedTuple):
    text: str
    quoted: bool
    start: int
    end: int

    @property
    def bare(self) -> str:
        """As a keyword or a cell, which a quoted word never is."""
        return "" if self.quoted else self.text.lower().strip("()[].*_`") or self.text


Words = Sequence[_Word]


def seat_by_value(word: str) -> Seat | None:
    return next((seat for seat in SEATS if seat.value == word), None)


def read_orders(line: str, seat_named: SeatNamed) -> list[Order]:
    """Every command of the line, or one refusal with the faults of them all."""
    commands, reader = list(_commands(line)), _Reader(line, seat_named)
    if len(commands) > MOST_ORDERS:
        raise Unreadable(f"A line holds at most {MOST_ORDERS} commands, and this has {len(commands)}.", "lines")
    orders, refusals = [], []
    for name, *words in commands:
        try:
            orders.append(reader.order(name, words))
        except Refusal as refusal:
            refusals.append((name.text[:20], refusal))
    if refusals:
        faults = dict.fromkeys(f"{name}: {refusal.message}" for name, refusal in refusals)
        raise Refusal(refusals[0][1].kind, " ".join(faults), "lines")
    # Every face of every die is hashed, and again at each replay.
    if sum(order.dice * order.sides for order in orders if isinstance(order, Roll)) > MOST_PIPS:
        raise Unreadable(f"The dice of one line can total at most {MOST_PIPS:,}.", "lines")
    return orders


def _commands(line: str) -> Iterator[list[_Word]]:
    """A semicolon parts commands, and so does a line break before a slash."""
    words: list[_Word] = []
    for found in _WORD.finditer(line):
        inside = found["curly"] if found["straight"] is None else found["straight"].replace('""', '"')
        word = _Word(found[0] if inside is None else inside, inside is not None, *found.span())
        if word.bare == ";" or (word.bare.startswith("/") and words and words[-1].bare == "\n"):
            yield from filter(None, [_trimmed(words, "\n")])
            words = []
        if word.bare != ";":
            words.append(word)
    yield from filter(None, [_trimmed(words, "\n")])


def _trimmed(words: Words, marks: str = ",.\n") -> list[_Word]:
    kept = [index for index, word in enumerate(words) if word.bare not in tuple(marks)]
    return list(words[kept[0] : kept[-1] + 1]) if kept else []


@dataclass(frozen=True)
class _Reader:
    line: str
    seat_named: SeatNamed

    def order(self, name: _Word, words: Words) -> Order:
        command, words = "/" + name.bare.removeprefix("/"), _trimmed(words)
        if command not in COMMANDS:
            raise Unreadable(
                f"Only {listed(COMMANDS)} can share a line. For a semicolon in a label, put the label in quotes."
            )
        if stray := next((word for word in words if word.bare in COMMANDS), None):
            raise Unreadable(f"Put a semicolon before {stray.text}.")
        if not words:
            raise Unreadable(f"Write {command} {COMMANDS[command]}")
        if command == "/shuffle":
            return self._shuffle(words)
        if any(word.bare == "\n" for word in words):
            raise Unreadable("It runs over a line break. Begin each line with a command.")
        match command:
            case "/put":
                return self._put(words)
            case "/turn":
                return self._turn(words)
            case "/roll":
                return self._roll(words)
        message = Message(self._typed(words))
        cells = tuple(message.cells(2 if command == "/move" else None))
        if not cells and command != "/move":
            message.fault("Name a cell, such as c4.")
        message.done()
        if command == "/move":
            return Move((cells[0], cells[1]))
        return Hide(cells) if command == "/hide" else Reveal(cells) if command == "/reveal" else Clear(cells)

    def _typed(self, words: Words) -> str:
        return self.line[words[0].start : words[-1].end] if words else ""

    def _seat(self, words: Words) -> Seat | None:
        if not words or words[0].quoted or len(words) > _LONGEST_NAME:
            return None
        typed = self._typed(words)
        return self.seat_named(typed) or self.seat_named(_AFTER_NAME.sub("", typed, 1))

    def _text(self, words: Words) -> str:
        """A label or an item, without its quotes or a final full stop."""
        words = _trimmed(words)
        if len(words) == 1 and words[0].quoted:
            text = words[0].text
        elif any(word.quoted or word.text[0] in '"“„' for word in words):
            raise Unreadable(f"Put one pair of quotes around the whole of {self._typed(words)[:60]}, or none.")
        else:
            text = self._typed(words).removesuffix(".")
        text = " ".join(text.split())
        if len(text) > LONGEST_LABEL:
            raise Unreadable(f"“{text[:20]}…” is longer than {LONGEST_LABEL} characters.")
        return text

    def _put(self, words: Words) -> Put:
        cells, words = self._leading_cells(words)
        named = next((n for n in range(min(len(words), _LONGEST_NAME), 0, -1) if self._seat(words[:n])), 0)
        if named == 1 and words[0].bare == HIDDEN:
            raise Ambiguous(f"“hidden” could be {self._seat(words[:1])}. Write dmo or ec, or a label before hidden.")
        label = _trimmed(words[named:])
        hidden = bool(label) and label[-1].bare == HIDDEN
        label = label[:-1] if hidden else label
        # A misspelt or misplaced `hidden` would show the label to everyone.
        slips = [word for word in label if word.bare in _SECRET_WORDS or get_close_matches(word.bare, [HIDDEN], 1, 0.8)]
        if slips and not hidden:
            raise Ambiguous(f"Does “{slips[0].text}” hide it? Then end with hidden. If not, put the label in quotes.")
        return Put(cells, Counter(self._seat(words[:named]), self._text(label), hidden))

    def _leading_cells(self, words: Words) -> tuple[tuple[Cell, ...], Words]:
        cells: list[Cell] = []
        for index, word in enumerate(words):
            cell = as_cell(word.bare)
            # After c4, 7H is a label; after 4c, it is a cell.
            if cell and word.bare[0].isdigit() == words[0].bare[0].isdigit():
                if cells and (seat := self._seat([word])):
                    raise Ambiguous(f"{cell} could be a cell or {seat}. Name the cell first, or write {seat.value}.")
                cells.append(cell)
            elif not cells:
                raise Unreadable("Begin with a cell, as in /put c4 wall.")
            elif word.bare != "," and not (word.bare == "and" and _is_cell(words[index + 1 : index + 2])):
                return tuple(cells), words[index:]
        return tuple(cells), ()

    def _turn(self, words: Words) -> Turn:
        if [word.bare for word in words] == [BOTH]:
            return Turn(None)
        if seat := self._seat(words):
            return Turn(seat)
        raise Unreadable(f"“{self._typed(words)[:40]}” is no one player. Write {listed((*SEATS, BOTH), 'or')}.")

    def _audience(self, words: Words) -> tuple[Words, View]:
        """What is to be drawn, and for whom."""
        fors = [index for index, word in enumerate(words) if word.bare == "for"]
        for index in fors:
            who = words[index + 1 :]
            if [word.bare for word in who] in (["host"], ["the", "host"]):
                return words[:index], View.HOST
            if seat := self._seat(who):
                return words[:index], seat.view
        for index, word in enumerate(words):
            if word.bare in ("for", *_SECRET_WORDS) or (word.bare in ("to", "only") and self._is_told(words, index)):
                ways = listed((f"for {who}" for who in (*SEATS, "host")), "or")
                advice = f"If “{word.text}” is part of an item, put that in quotes."
                raise Ambiguous(f"A private draw ends with {ways}. {advice}")
        return words, View.PUBLIC

    def _is_told(self, words: Words, index: int) -> bool:
        """Whether the list ends in the likes of "to Ana" or "Ana only", at this word."""
        who = words[index + 1 :] or words[index - 1 : index]
        return bool(who) and len(who[-1].bare) > 1 and (who[-1].bare == "host" or self._seat(who) is not None)

    def _roll(self, words: Words) -> Roll:
        words, audience = self._audience(words)
        found = _DICE.fullmatch(" ".join(word.bare for word in _trimmed(words)))
        if not found:
            raise Unreadable("Name the dice, as in 2d6 or d20.")
        dice, sides = int(found[1] or 1), int(found[2])
        if not (1 <= dice <= MOST_DICE and 2 <= sides <= MOST_SIDES and dice * sides <= MOST_PIPS):
            limits = f"1 to {MOST_DICE} dice of 2 to {MOST_SIDES:,} sides, which can total at most {MOST_PIPS:,}"
            raise Unreadable(f"Roll {limits}.")
        return Roll(dice, sides, audience)

    def _shuffle(self, words: Words) -> Shuffle:
        words, audience = self._audience(words)
        groups: list[list[_Word]] = [[]]
        for word in words:
            if word.bare in (",", "\n"):
                groups.append([])
            else:
                groups[-1].append(word)
        items = tuple(filter(None, map(self._text, groups)))
        if not 2 <= len(items) <= MOST_ITEMS:
            raise Unreadable(f"Give 2 to {MOST_ITEMS} items with commas between them. This has {len(items)}.")
        return Shuffle(items, audience)


def _is_cell(words: Words) -> bool:
    return any(as_cell(word.bare) for word in words)
