"""The table for one viewer: its pieces, and the key to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from rules.cells import Cell, Grid
from rules.games.freeform.orders import Counter
from rules.games.freeform.pieces import Pieces
from rules.scene import Board, Item, Token
from rules.seats import SEATS, Seat, View
from rules.wording import counted

UNKNOWN = "?"
ROOM_FOR_LETTERS = 40
"""A piece can bear a label of this many letters, divided by the board's longer side."""
LONGEST_BORNE = 10
CROWDED = 15
"""On a larger board, marks have one letter where that will do."""
MOST_IN_KEY = 12
_NOWHERE = Cell(0, 0)


class Sight:
    """The pieces as one viewer knows them. Labels that they may not know are gone before anything is worked out."""

    def __init__(self, grid: Grid, pieces: Pieces, view: View) -> None:
        self.grid = grid
        self.pieces = {cell: Counter(c.owner, c.label_for(view), c.hidden) for cell, c in sorted(pieces.items())}
        self.side = max(grid.width, grid.height)
        labels = {counter.label for counter in self.pieces.values()} - {""}
        # In a terminal, a hidden piece spends one of its three characters on the question mark.
        hidden = {counter.label for counter in self.pieces.values() if counter.hidden}
        whole = {label for label in labels if len(label) <= (2 if label in hidden or self.side > CROWDED else 3)}
        self.marks = _marks(labels, set(filter(_is_plain, whole)), terse=self.side > CROWDED)

    def board(self, removed: tuple[Cell, ...]) -> Board:
        return Board(self.grid, tuple(self._token(cell, counter) for cell, counter in self.pieces.items()), removed)

    def key(self) -> tuple[Item, ...]:
        hiders = {counter.owner for counter in self.pieces.values() if counter.hidden}
        hidden = [Item(_hidden(owner), _hidden_name(owner)) for owner in (*SEATS, None) if owner in hiders]
        marks = [Item(Token(_NOWHERE, "white", self.marks[label]), label) for label in self._unclear()]
        return (*marks[:MOST_IN_KEY], *hidden)

    def notes(self) -> tuple[str, ...]:
        more = len(self._unclear()) - MOST_IN_KEY
        return (f"The key has no room for {counted(more, 'more label')}.",) if more > 0 else ()

    def _unclear(self) -> list[str]:
        """The labels whose marks need the key. A terminal shows marks even where a picture has room for labels."""
        marks = sorted(self.marks.items())
        return [
            label for label, mark in marks if mark != label and not (self._fits(label) and mark[0] == label[0].upper())
        ]

    def _fits(self, label: str) -> bool:
        return len(label) <= min(LONGEST_BORNE, ROOM_FOR_LETTERS // self.side) and _is_plain(label)

    def _token(self, cell: Cell, counter: Counter) -> Token:
        mark = self.marks.get(counter.label, "")
        if counter.hidden:
            token = replace(_hidden(counter.owner), cell=cell, letter=UNKNOWN + mark)
        else:
            token = Token(cell, counter.owner or "wood", shape="disc" if counter.owner else "square", letter=mark)
        if self.side > CROWDED:
            token = replace(token, size=1.12)
        text = counter.label if self._fits(counter.label) else mark
        return replace(token, text=text, name=counter.label) if mark else token


def symbols() -> tuple[Item, ...]:
    shown = [Item(Token(_NOWHERE, seat), f"the {seat.name}'s piece") for seat in SEATS]
    hidden = [Item(_hidden(seat), f"the {seat.name}'s, hidden") for seat in SEATS]
    neutral = Item(Token(_NOWHERE, "wood", shape="square"), "neutral"), Item(_hidden(None), _hidden_name(None))
    return shown[0], hidden[0], shown[1], hidden[1], *neutral


def _hidden(owner: Seat | None) -> Token:
    return (
        Token(_NOWHERE, owner, UNKNOWN, "hexagon", size=1.1) if owner else Token(_NOWHERE, "muted", UNKNOWN, "square")
    )


def _hidden_name(owner: Seat | None) -> str:
    return f"{owner}'s, hidden" if owner else "neutral, hidden"


def _marks(labels: set[str], whole: set[str], terse: bool) -> Mapping[str, str]:
    """A different mark for each label: itself if it is in `whole`, and otherwise one or two characters."""
    marks = {label: label for label in whole}
    taken, spare = set(marks.values()), _spare_marks()
    for label in sorted(labels - whole):
        mark = next((mark for mark in _short_forms(label, terse) if mark not in taken), None)
        marks[label] = mark or next(mark for mark in spare if mark not in taken)
        taken.add(marks[label])
    return marks


def _is_plain(text: str) -> bool:
    """A question mark would pass for a hidden piece."""
    return UNKNOWN not in text


def _short_forms(label: str, terse: bool) -> Iterator[str]:
    words = [letters for word in label.split() if (letters := [c for c in word if c.isalnum() and _is_plain(c)])]
    # 100 cut to 10 would be read as ten.
    if not words or (len(words[0]) > 1 and words[0][0].isdigit() and words[0][1].isdigit()):
        return
    first, *later = (letter for word in words for letter in word)
    seconds = [word[0].upper() for word in words[:0:-1]] + later
    forms = ([first.upper()] if terse else []) + [first.upper() + second for second in seconds] + [first.upper()]
    yield from (form for form in forms if len(form) <= 2)


def _spare_marks() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
