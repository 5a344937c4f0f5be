"""The shape of a player's move, from what is asked and from the table as that player sees it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Literal, NamedTuple

from rules.cells import Cell
from rules.games.freeform.asks import Ask, AskPart, Option, is_free_text, place_of, sees_source, with_commas
from rules.moves.options import CARDS, shape_of
from rules.moves.shapes import (
    Cells,
    Joining,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Text,
    Typed,
    Words,
    joined,
    word,
)
from rules.moves.spelling import COMMON_WORDS
from rules.moves.talk import VERBS
from rules.seats import Seat, View
from rules.table.layout import Spot
from rules.table.state import Table, TablePiece

BETTING_VERBS = ("bid", "bet", "wager", "pay", "spend")
ANY_NUMBER = range(10**9)
_PLAYING_CARDS = next(each.spellings for each in shape_of(list(CARDS)).walk() if isinstance(each, Words))
"""Each spelling, such as "queen of spades", with its card."""


class Given(NamedTuple):
    """One part of a move."""

    part: AskPart
    text: str
    spots: tuple[Spot, ...] = ()


@dataclass(frozen=True)
class TableMove:
    parts: tuple[Given, ...]

    def __str__(self) -> str:
        return with_commas(tuple(each.part for each in self.parts), [each.text for each in self.parts])


def looks_taken(table: Table, spot: Spot, seat: Seat) -> bool:
    return any(seat.view.hears(piece.layer) for piece in table.pieces_on(spot))


@dataclass(frozen=True)
class MoveShapes:
    """It uses only what the player may see, so no offer or refusal can tell them more."""

    table: Table
    seat: Seat
    ask: Ask

    def whole(self) -> MoveShape:
        # Words come first, so that a long run of numbers does not crowd them out of the desk's buttons.
        return OneOf(*map(self._option, sorted(self.ask.options, key=lambda option: not _is_only_words(option))))

    def _option(self, option: Option) -> MoveShape:
        def move(*given: Given | list[Given]) -> TableMove:
            return TableMove(tuple(part for each in given for part in (each if isinstance(each, list) else [each])))

        shapes: list[MoveShape] = []
        for part, alike in groupby(option):
            shape, count = self._part(part, option), len(list(alike))
            is_a_selection = count > 1 and part.kind in ("cell", "named cell", "card")
            shapes += [Several(shape, count)] if is_a_selection else [shape] * count
        return Parts(*shapes, make=move)

    def _part(self, part: AskPart, option: Option) -> MoveShape:
        if part.kind == "word":
            # "5" will do for "raise 5" where no other option has anything but words.
            is_needless = [other for other in self.ask.options if not _is_only_words(other)] == [option]
            return _words(part, may_be_left_out=part.is_fixed_word and is_needless)
        if "cell" in part.kind:
            first, *others = (self._cells(part, board) for board in self.table.layout.boards)
            return OneOf(first, *others) if others else first
        if is_free_text(self.table.layout, part, self.seat):
            shape: MoveShape = Text()
        elif part.kind == "number":
            shape = Numbers(part.numbers or ANY_NUMBER, only=bool(part.numbers))
        else:
            shape = self._card(part) if part.kind == "card" else self._amount(part)
        return Parts(shape, make=lambda value: Given(part, str(value)))

    def _cells(self, part: AskPart, board: str) -> MoveShape:
        def offered() -> list[Cell]:
            spots = (spot for spot in self.table.layout.spots() if spot.board == board)
            return [spot.cell for spot in spots if part.kind != "cell" or not looks_taken(self.table, spot, self.seat)]

        def starts() -> list[Cell]:
            """Any cell is accepted, but those of the player's own and neutral pieces are the ones to list."""
            seen = (at for (at, layer), piece in self.table.pieces.items() if self._may_move(piece, layer))
            return sorted({spot.cell for spot in seen if spot.board == board}) or offered()

        spot_of = partial(Spot, board)
        cells: MoveShape
        if part.kind == "cell to cell":
            start, end = Cells(starts, after=("from",), value=spot_of), Cells(offered, after=(), value=spot_of)
            cells = Parts(
                start,
                word("to", may_be_left_out=True, after=()),
                end,
                make=lambda start, _, end: Given(part, f"{start} to {end.cell}", (start, end)),
                in_order=True,
            )
        else:
            cells = Cells(offered, value=lambda cell: Given(part, str(spot_of(cell)), (spot_of(cell),)))
        if not board:
            return cells
        name = word(board, may_be_cut=True, may_be_left_out=len(self.table.layout.boards) == 1)
        return Parts(Joining("on", "in"), name, Joining("board"), cells, make=lambda _, given: given)

    def _may_move(self, piece: TablePiece, layer: View) -> bool:
        return piece.owner is not self.seat.other and self.seat.view.hears(layer)

    def _card(self, part: AskPart) -> MoveShape:
        place = place_of(self.table.layout, part.source, self.seat)
        held, stock = [card.name for card in self.table.piles[place]], self.table.layout.stocks[place]
        # A card that has been played is known too, so that it is refused as that, and not taken for another.
        known = list(dict.fromkeys([*held, *stock.cards]))
        also = _by_own_word(known) | {name: card for name, card in _PLAYING_CARDS.items() if card in known}
        are_names = not any(card.isdigit() or card.lower() in COMMON_WORDS | VERBS for card in known)
        kind: Literal["name", "word"] = "name" if are_names else "word"
        cards = Words(known, also, what="card", kind=kind, may_be_cut=True, only=True).offering(held)
        other_number = Typed(_NoSuchCard(cards)) if any(map(str.isdigit, known)) else None
        return joined(OneOf(cards, other_number), Joining("card"))

    def _amount(self, part: AskPart) -> MoveShape:
        own_words = {each.lower() for other in self.ask.parts() for each in other.words}
        joining = [Joining(part.source, part.source.removesuffix("s"))]
        if verbs := [verb for verb in BETTING_VERBS if verb not in own_words]:
            joining.append(Joining(*verbs, is_verb=True))
        if not sees_source(self.table.layout, part, self.seat):
            return joined(Numbers(ANY_NUMBER, what="amount"), *joining)
        most = max(0, int(self.table.number(place_of(self.table.layout, part.source, self.seat))))
        everything = None if own_words & {"all", "all in"} else Typed(Words({"all": most}, {"all in": "all"}, after=()))
        return joined(OneOf(Numbers(range(most + 1), what="amount"), everything), *joining)


class _NoSuchCard(Numbers):
    """Where cards are numbers, any other number is refused as a card that is not held."""

    def __init__(self, cards: Words) -> None:
        super().__init__(only=True)
        self._cards = cards

    def choices(self) -> str:
        return self._cards.choices()


def _is_only_words(option: Option) -> bool:
    return all(part.kind == "word" for part in option)


def _words(part: AskPart, may_be_left_out: bool) -> Words:
    return Words(
        {each: Given(part, each) for each in part.words},
        kind="verb" if all(each.lower() in VERBS for each in part.words) else "word",
        may_be_left_out=may_be_left_out,
    )


def _by_own_word(cards: Iterable[str]) -> dict[str, str]:
    """A card such as "3 Fog" also goes by any word that no other card has."""
    words = [(each.casefold(), card) for card in cards for each in set(card.split())]
    uses = Counter(each for each, _ in words)
    return {each: card for each, card in words if uses[each] == 1 and each not in COMMON_WORDS}
