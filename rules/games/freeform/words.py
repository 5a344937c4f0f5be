"""The words of a line of the host's commands, and the names, cells, numbers and labels among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.events import Ambiguous, Unreadable
from rules.games.freeform.layout import Layout, Place, Spot
from rules.games.freeform.orders import BOTH
from rules.games.freeform.table import whole_if_whole
from rules.reading import as_cell
from rules.seats import SEATS, Seat
from rules.wording import listed

LONGEST_LABEL = 40
LONGEST_NAME = 20
"""In words and commas."""
LARGEST_AMOUNT = 10**9

SeatNamed = Callable[[str], Seat | None]

_ENDS = r"(?=[\s,;]|\.?$|\.[\s;])"
_WORD = re.compile(rf'"(?P<straight>(?:[^"\n]|"")*)"{_ENDS}|[“„](?P<curly>[^“”\n]*)[”“]{_ENDS}|[;,\n]|[^\s;,]+')
_AFTER_NAME = re.compile(r"(?:['’]s)?[.:]?$")
_AMOUNT = re.compile(r"([-+−]?)(?=.)([0-9]{0,12})(\.50*|½|\.0+)?\.?")


class Word(NamedTuple):
    text: str
    quoted: bool
    start: int
    end: int

    @property
    def bare(self) -> str:
        """As a keyword or a cell, which a quoted word never is."""
        return "" if self.quoted else self.text.lower().strip("()[].*_`") or self.text


Words = Sequence[Word]


def seat_by_value(word: str) -> Seat | None:
    return next((seat for seat in SEATS if seat.value == word.lower()), None)


def commands_in(line: str) -> Iterator[list[Word]]:
    """A semicolon parts commands, and so does a line break before a slash."""
    words: list[Word] = []
    for found in _WORD.finditer(line):
        inside = found["curly"] if found["straight"] is None else found["straight"].replace('""', '"')
        word = Word(found[0] if inside is None else inside, inside is not None, *found.span())
        if word.bare == ";" or (word.bare.startswith("/") and words and words[-1].bare == "\n"):
            yield from filter(None, [trimmed(words, "\n")])
            words = []
        if word.bare != ";":
            words.append(word)
    yield from filter(None, [trimmed(words, "\n")])


def trimmed(words: Words, marks: str = ",.\n") -> list[Word]:
    kept = [index for index, word in enumerate(words) if word.bare not in tuple(marks)]
    return list(words[kept[0] : kept[-1] + 1]) if kept else []


def bare(words: Words) -> list[str]:
    return [word.bare for word in words]


def amount_in(word: Word) -> float | None:
    """A whole number or a half."""
    found = None if word.quoted else _AMOUNT.fullmatch(word.text)
    if not found or not (found[2] or found[3]):
        return None
    amount = int(found[2] or 0) + (0.5 if found[3] and found[3][:2] != ".0" else 0)
    if amount > LARGEST_AMOUNT:
        raise Unreadable(f"An amount is at most {LARGEST_AMOUNT:,}.")
    return whole_if_whole(-amount if found[1] in ("-", "−") else amount)


@dataclass(frozen=True)
class Phrases:
    """Reads the parts of a command. What answers with words too gives those that are left."""

    line: str
    seat_named: SeatNamed
    layout: Layout
    adds_one_card: bool = False
    """Whether all that follows /add and a pile is one card, as in the setups of revision 1."""

    def typed(self, words: Words) -> str:
        return self.line[words[0].start : words[-1].end] if words else ""

    def seat(self, words: Words) -> Seat | None:
        if not words or words[0].quoted or len(words) > LONGEST_NAME:
            return None
        typed = self.typed(words)
        return self.seat_named(typed) or self.seat_named(_AFTER_NAME.sub("", typed, 1))

    def leading_seat(self, words: Words) -> tuple[Seat | None, Words]:
        named = next((n for n in range(min(len(words), LONGEST_NAME), 0, -1) if self.seat(words[:n])), 0)
        return self.seat(words[:named]), words[named:]

    def text(self, words: Words, longest: int = LONGEST_LABEL) -> str:
        """A label or an item, without its quotes or a final full stop."""
        words = trimmed(words)
        if len(words) == 1 and words[0].quoted:
            text = words[0].text
        elif longest > LONGEST_LABEL:
            text = self.typed(words)
        elif any(word.quoted or word.text[0] in '"“„' for word in words):
            raise Unreadable(f"Put one pair of quotes around the whole of {self.typed(words)[:60]}, or none.")
        else:
            text = self.typed(words).removesuffix(".")
        text = " ".join(text.split())
        if len(text) > longest:
            raise Unreadable(f"“{text[:20]}…” is longer than {longest} characters.")
        return text

    def leading_spots(self, words: Words) -> tuple[tuple[Spot, ...], Words]:
        """A board's name holds for the cells that follow it."""
        boards = self.layout.boards
        board = next(iter(boards), "") if len(boards) < 2 else None
        spots: list[Spot] = []
        first = ""
        for index, word in enumerate(words):
            cell, is_before_cell = as_cell(word.bare), any(as_cell(w.bare) for w in words[index + 1 : index + 2])
            if word.bare and word.bare in boards and is_before_cell:
                board = word.bare
            # After c4, 7H is a label; after 4c, it is a cell.
            elif cell and word.bare[0].isdigit() == (first := first or word.bare)[0].isdigit():
                if spots and (seat := self.seat([word])):
                    raise Ambiguous(f"{cell} could be a cell or {seat}. Name the cell first, or write {seat.value}.")
                if board is None:
                    raise Unreadable(f"Name the board before the cell: {listed(boards, 'or')}.")
                spots.append(Spot(board, cell))
            elif not spots:
                raise Unreadable("Begin with a cell, as in /put c4 wall.")
            elif word.bare != "," and not (word.bare == "and" and is_before_cell):
                return tuple(spots), words[index:]
        return tuple(spots), ()

    def leading_places(self, words: Words) -> tuple[list[Place], Words] | None:
        """A counter or a pile; or with `both`, each player's."""
        stocks = self.layout.stocks
        words = words[1:] if bare(words[:1]) == ["the"] else words
        for start in range(min(len(words), LONGEST_NAME + 1)):
            ends = range(min(len(words), start + 4), start, -1)
            end = next((end for end in ends if " ".join(bare(words[start:end])) in stocks), 0)
            name, who = " ".join(bare(words[start:end])), words[:start]
            owners = SEATS if bare(who) == [BOTH] else tuple(filter(None, [self.seat(who)]))
            if end and (not who if stocks[name].is_shared else owners):
                return [Place(name, owner) for owner in owners] or [Place(name)], words[end:]
        return None

    def places(self, words: Words, are_piles: bool | None = None) -> list[Place]:
        """Those that these words name, with nothing left over."""
        found = self.leading_places(words)
        if not found or trimmed(found[1]) or are_piles not in (None, self.layout.stocks[found[0][0].name].is_pile):
            raise self.no_such_place(words, are_piles)
        return found[0]

    def no_such_place(self, words: Words, are_piles: bool | None) -> Unreadable:
        what = {True: "pile", False: "counter", None: "counter or pile"}[are_piles]
        kinds = (False, True) if are_piles is None else (are_piles,)
        known = [place.key for kind in kinds for place in self.layout.places(kind)]
        advice = f"Write {listed(known[:16], 'or')}." if known else "This table's setup has none."
        return Unreadable(f"“{self.typed(words)[:40]}” is no {what}. {advice}" if words else f"Name a {what}. {advice}")
