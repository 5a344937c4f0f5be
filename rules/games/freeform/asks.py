"""What the players are asked to submit: one of some options, each made of parts in turn."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Literal, NamedTuple

from rules.seats import Seat
from rules.table.commands import joined, quoted
from rules.table.layout import Layout, Place
from rules.wording import listed

PartKind = Literal["text", "cell", "named cell", "cell to cell", "card", "amount", "number", "word"]

_DEEDS: dict[PartKind, tuple[str, str]] = {
    "text": ("add some words", ""),
    "cell": ("choose a cell", "choose {} cells"),
    "named cell": ("name a cell", "name {} cells"),
    "cell to cell": ("move from cell to cell", "make {} moves from cell to cell"),
    "card": ("play a card", "play {} cards"),
    "amount": ("name an amount", "name {} amounts"),
    "number": ("name a number", "name {} numbers"),
}
"""What a player does to give one part of that kind, and to give several."""


class AskPart(NamedTuple):
    """A `cell` gets the player's piece. A `named cell` and a `cell to cell` change nothing, and the host judges."""

    kind: PartKind
    source: str = ""
    target: str = ""
    """The names of the piles or counters that a card or an amount goes from and to."""
    words: tuple[str, ...] = ()
    """A word is one of these."""
    numbers: range | None = None

    def __str__(self) -> str:
        if self.kind == "word":
            return " / ".join(map(quoted, self.words))
        places = self.source and f"from {self.source}", self.target and f"to {self.target}"
        return joined(self.kind, *places, self.numbers and f"{self.numbers[0]}-{self.numbers[-1]}")

    @property
    def is_fixed_word(self) -> bool:
        return len(self.words) == 1

    def deed(self, times: int) -> str:
        if self.kind == "word":
            return f"say {listed(self.words, 'or')}"
        deed = _DEEDS[self.kind][times > 1].format(times)
        return f"{deed} from {self.numbers[0]} to {self.numbers[-1]}" if self.numbers else deed


Option = tuple[AskPart, ...]


class Ask(NamedTuple):
    options: tuple[Option, ...] = ((AskPart("text"),),)

    def __str__(self) -> str:
        """The canonical form."""
        return ", or ".join(with_commas(option, list(map(str, option))) for option in self.options)

    def parts(self) -> Iterator[AskPart]:
        return (part for option in self.options for part in option)

    @property
    def is_plain_text(self) -> bool:
        return self == Ask()

    @property
    def prompt(self) -> str:
        """It follows "Ana to"."""
        if self.is_plain_text:
            return "submit"
        lone_words = [option[0] for option in self.options if len(option) == 1 and option[0].words]
        others = (option for option in self.options if option[0] not in lone_words or len(option) > 1)
        deeds = [listed(part.deed(len(list(alike))) for part, alike in groupby(option)) for option in others]
        if words := [word for part in lone_words for word in part.words]:
            deeds.append(f"{'say' if deeds else 'choose'} {listed(words, 'or')}")
        return ", or ".join(deeds)

    def example(self, layout: Layout) -> str:
        """How to write a move of cells alone. An example of any other would have to name a card or an amount."""
        [option, *others] = self.options
        spots = list(islice(layout.spots(), 2))
        if others or len(option) > 1 or "cell" not in option[0].kind:
            return ""
        return f"{spots[0]} to {spots[-1].cell}" if option[0].kind == "cell to cell" else str(spots[0])

    def cards_from(self, pile: str) -> set[int]:
        """How many cards each option takes from that pile."""
        return {sum(part.kind == "card" and part.source == pile for part in option) for option in self.options}


def with_commas(option: Option, texts: list[str]) -> str:
    """One text for each part, joined. No comma follows a fixed word, as in "raise 5"."""
    ends = (" " if part.is_fixed_word else ", " for part in option[:-1])
    return "".join(text + end for text, end in zip(texts, (*ends, ""), strict=True))


def place_of(layout: Layout, name: str, seat: Seat) -> Place:
    """The player's own counter or pile of that name, or else the shared one."""
    return Place(name, seat) if Place(name, seat) in layout.stocks else Place(name)


def sees_source(layout: Layout, part: AskPart, seat: Seat) -> bool:
    return seat.view.hears(layout.audience(place_of(layout, part.source, seat)))


def is_free_text(layout: Layout, part: AskPart, seat: Seat) -> bool:
    """A card from a pile that the player may not see cannot be checked, so it is any text too."""
    return part.kind == "text" or (part.kind == "card" and not sees_source(layout, part, seat))
