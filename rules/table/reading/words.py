"""The words of a line of the host's commands, and the names, cells, numbers and labels among them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.events import Ambiguous, Unreadable
from rules.moves.tokens import as_cell
from rules.seats import PLACEHOLDER, SEATS, Seat
from rules.table.commands import BOTH, HIDDEN, UNSEEN, with_seats
from rules.table.layout import Layout, Place, Spot
from rules.table.state import tidy_number
from rules.wording import listed

LONGEST_LABEL = 40
LONGEST_SPEECH = 2000
LONGEST_NAME = 20
"""In words and commas."""
LARGEST_AMOUNT = 10**9
SECRET_WORDS = (HIDDEN, UNSEEN, "secret", "secretly", "private", "privately", "invisible")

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
        """In small letters and without markup. It is empty for a quoted word, which is never a keyword or a cell."""
        return "" if self.quoted else self.text.lower().strip("()[].*_`") or self.text


Words = Sequence[Word]


def seat_by_value(word: str) -> Seat | None:
    return next((seat for seat in SEATS if seat.value == word.lower()), None)


def split_commands(line: str) -> Iterator[list[Word]]:
    """The words of each command. A semicolon parts commands, and so does a line break before a slash."""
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
    return tidy_number(-amount if found[1] in ("-", "−") else amount)


def _begins_with_cell(words: Words) -> bool:
    return bool(words) and as_cell(words[0].bare) is not None


@dataclass(frozen=True)
class LineReader:
    """Reads the parts of a command. Each `leading_` method also gives the words that are left after its part."""

    line: str
    seat_named: SeatNamed
    layout: Layout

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

    def leading_board(self, words: Words) -> tuple[str | None, Words]:
        """The longest name of a board that the words begin with."""
        found = [(name, rest) for name in self.layout.boards if (rest := self._after_name(name, words)) is not None]
        return min(found, key=lambda each: len(each[1]), default=(None, words))

    def _after_name(self, board: str, words: Words) -> Words | None:
        if not board or not words:
            return None
        if words[0].quoted:
            return words[1:] if words[0].text.lower() == with_seats(board).lower() else None
        for part in board.lower().split():
            if player := PLACEHOLDER.match(part):
                seat, words = self.leading_seat(words)
                if seat != player[1]:
                    return None
            elif bare(words[:1]) == [part]:
                words = words[1:]
            else:
                return None
        return words

    @property
    def only_board(self) -> str | None:
        """The board that a cell is on when none is named, or None if there are several."""
        return next(iter(self.layout.boards), "") if len(self.layout.boards) < 2 else None

    def no_board_named(self) -> Unreadable:
        return Unreadable(f"Name the board before the cell: {listed(self.layout.boards, 'or')}.")

    def leading_spots(self, words: Words) -> tuple[tuple[Spot, ...], Words]:
        """Some cells. A board's name holds for the cells that follow it."""
        board, first_cell = self.only_board, ""
        spots: list[Spot] = []
        while words:
            named, after_name = self.leading_board(words)
            if named and _begins_with_cell(after_name):
                board, words = named, after_name
                continue
            word, cell = words[0].bare, as_cell(words[0].bare)
            # After c4, 7H is a label; after 4c, it is a cell.
            if cell and word[0].isdigit() == (first_cell or word)[0].isdigit():
                if spots and (seat := self.seat(words[:1])):
                    raise Ambiguous(f"{cell} could be a cell or {seat}. Name the cell first, or write {seat.value}.")
                if board is None:
                    raise self.no_board_named()
                first_cell = first_cell or word
                spots.append(Spot(board, cell))
            elif not spots:
                raise Unreadable("Begin with a cell, as in /put c4 wall.")
            elif word != "," and not (word == "and" and _begins_with_cell(words[1:])):
                break
            words = words[1:]
        return tuple(spots), words

    def leading_places(self, words: Words) -> tuple[list[Place], Words] | None:
        """A counter or a pile; or with `both`, each player's."""
        known = {Place(place.name.lower().strip("_"), place.owner): place for place in self.layout.stocks}
        singular = {Place(place.name.removesuffix("s"), place.owner): known[place] for place in known}
        known = {**singular, **known}
        names = {place.name for place in known if place.name}
        words = words[1:] if bare(words[:1]) == ["the"] else words
        for start in range(min(len(words), LONGEST_NAME + 1)):
            ends = range(min(len(words), start + 4), start, -1)
            if end := next((end for end in ends if " ".join(bare(words[start:end])) in names), 0):
                name = " ".join(bare(words[start:end]))
                places = [Place(name, owner) for owner in self._owners(words[:start])]
                if places and all(place in known for place in places):
                    if len({self.layout.stocks[known[place]].kind for place in places}) > 1:
                        raise Unreadable(f"The players hold different kinds of thing as {name}, so name one player.")
                    return [known[place] for place in places], words[end:]
        return None

    def _owners(self, words: Words) -> Sequence[Seat | None]:
        if not words:
            return [None]
        if bare(words) == [BOTH]:
            return SEATS
        return [seat] if (seat := self.seat(words)) else []

    def is_one_place(self, words: Words) -> bool:
        """Whether the words name a counter or a pile, and nothing else."""
        found = self.leading_places(words)
        return found is not None and not found[1]

    def places(self, words: Words, are_piles: bool | None = None) -> list[Place]:
        """The counters or piles that these words name, with nothing left over."""
        found = self.leading_places(words)
        if not found or trimmed(found[1]) or are_piles not in (None, self.layout.stocks[found[0][0]].is_pile):
            raise self.no_such_place(words, are_piles)
        return found[0]

    def no_such_place(self, words: Words, are_piles: bool | None) -> Unreadable:
        what = {True: "pile", False: "counter", None: "counter or pile"}[are_piles]
        kinds = (False, True) if are_piles is None else (are_piles,)
        known = [place.key for kind in kinds for place in self.layout.places(kind)]
        advice = f"Write {listed(known[:16], 'or')}." if known else "This table's setup has none."
        return Unreadable(f"“{self.typed(words)[:40]}” is no {what}. {advice}" if words else f"Name a {what}. {advice}")
