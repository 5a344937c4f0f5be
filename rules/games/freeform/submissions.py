"""A player's submission, which the table may check, and then spend or place.

Until a submission is shown, the table itself is not changed by it. Those who know of it see the table with it spent.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count

from rules.events import Event, Illegal, Unreadable, refuse_any
from rules.games.freeform.asks import Ask, place_of
from rules.moves.message import Message, Names
from rules.moves.spelling import SMALL_WORDS
from rules.moves.tokens import undecorated
from rules.seats import Seat, View
from rules.table.layout import Layout, Place, Spot
from rules.table.state import Table, TableCard, TablePiece
from rules.wording import figure, listed

_VERBS = ("bid", "bids", "bidding", "bet", "betting", "wager", "pay", "spend", "cast", "use", "card", "number")


@dataclass(frozen=True)
class TableSubmission:
    seat: Seat
    text: str | None
    """In canonical form, or None for a miss."""
    ask: Ask
    label: str
    took: int | None = None
    source: Place | None = None
    target: Place | None = None
    """Where it has yet to be taken from, and to be put."""

    def __str__(self) -> str:
        return self.text or ""

    @staticmethod
    def made(seat: Seat, text: str | None, ask: Ask, label: str, took: int | None, layout: Layout) -> TableSubmission:
        source, target = (place_of(layout, name, seat) if name else None for name in (ask.source, ask.target))
        if source and ask.kind == "card" and not seat.view.hears(layout.audience(source)):
            # Whether the card was there would tell its sender of a pile that they may not see.
            source = target = None
        return TableSubmission(seat, text, ask, label, took, source, target)

    @property
    def spot(self) -> Spot | None:
        if self.ask.kind != "cell" or self.text is None:
            return None
        board, _, cell = self.text.rpartition(" ")
        return Spot(board, Message(cell).cell())

    def taken_from(self, table: Table) -> Table:
        if self.text is None or self.source is None:
            return table
        if self.ask.kind == "amount":
            return table.added(self.source, -int(self.text))
        names = [card.name for card in table.piles[self.source]]
        if self.text in names:
            names.remove(self.text)
        # Any card that lay face up turns over, or the room would see which one went.
        return table.with_cards(self.source, tuple(map(TableCard, names)))

    def put_on(self, table: Table) -> Table:
        if spot := self.spot:
            return (
                table
                if (spot, View.PUBLIC) in table.pieces
                else replace(table.with_piece(spot, TablePiece(self.seat)), last_moves=())
            )
        if self.text is None or self.target is None:
            return table
        if self.ask.kind == "amount":
            return table.added(self.target, int(self.text))
        return table.with_cards(self.target, (*table.piles[self.target], TableCard(self.text)))

    def is_covered(self, table: Table) -> bool:
        """Whether its source still holds it."""
        if self.text is None or self.source is None:
            return True
        if self.ask.kind == "amount":
            return not int(self.text) or table.number(self.source) >= int(self.text)
        return any(card.name == self.text for card in table.piles[self.source])

    @property
    def lapse(self) -> str:
        """Where the table checks submissions, a miss may also be a refused one that the host enforced."""
        return "missed the deadline" if self.ask.kind == "text" else "missed the turn"

    def in_words(self) -> str:
        if self.text is None:
            return f"{self.seat} {self.lapse}."
        if self.ask.kind == "amount":
            return f"{self.seat} puts in {self.text} ({self.ask.source})."
        if self.ask.kind == "card":
            return f"{self.seat} plays “{self.text}”."
        return f"{self.seat} chooses {self.text}." if self.spot else f"{self.seat} submits: “{self.text}”"


def as_seen(table: Table, unshown: Iterable[TableSubmission], view: View) -> Table:
    for each in unshown:
        if view.knows(each.seat):
            table = each.put_on(each.taken_from(table))
        elif each.source and each.ask.kind == "card" and not view.hears(table.layout.audience(each.source)):
            # A sealed miss shortens it too, since the room may not tell that from a move.
            table = table.with_cards(each.source, (TableCard(""),) * max(0, len(table.piles[each.source]) - 1))
    return table


@dataclass(frozen=True)
class Checker:
    """It knows only what the sender may see, so no refusal can tell them more."""

    table: Table
    seat: Seat
    ask: Ask

    @property
    def _source(self) -> Place | None:
        place = place_of(self.table.layout, self.ask.source, self.seat)
        return place if self.seat.view.hears(self.table.layout.audience(place)) else None

    def read(self, text: str) -> str:
        if self.ask.kind == "text" or (self.ask.kind == "card" and not self._source):
            return text
        return {"cell": self._cell, "card": self._card, "amount": self._amount}[self.ask.kind](text)

    def choices(self) -> Iterator[str]:
        if self.ask.kind == "cell":
            return (str(spot) for spot in self.table.layout.spots() if not self._is_taken(spot))
        if self.ask.kind == "text" or not (source := self._source):
            return map(str, count(1))
        if self.ask.kind == "card":
            return iter(dict.fromkeys(card.name for card in self.table.piles[source]))
        return map(str, range(max(0, int(self.table.number(source))) + 1))

    def require_legal(self, made: TableSubmission) -> None:
        if spot := made.spot:
            refuse_any(self.table.layout.off_board(spot) or [f"{spot} is taken."] * self._is_taken(spot), "clerk")
        elif made.source and self._source and not made.is_covered(self.table):
            if self.ask.kind == "amount":
                raise Illegal(f"That is more than {made.source}: {figure(self.table.number(made.source))}.", "clerk")
            raise Illegal(f"“{made.text}” is not in {made.source}. {self._holds()}", "clerk")

    def _is_taken(self, spot: Spot) -> bool:
        return any(self.seat.view.hears(piece.layer) for piece in self.table.pieces_on(spot))

    def _holds(self) -> str:
        return f"It holds {listed(list(self.choices())[:30]) or 'nothing'}."

    def _cell(self, text: str) -> str:
        message, boards = Message(text), self.table.layout.boards
        if len(boards) > 1:
            board = message.one(Names.of("a board", boards))
        else:
            message.skip(board := next(iter(boards)))
        message.skip("board")
        return str(Spot(board, message.cell()))

    def _card(self, text: str) -> str:
        held = list(self.choices())
        place = place_of(self.table.layout, self.ask.source, self.seat)
        first = self.table.layout.stocks[place]
        known = dict.fromkeys([*held, *(first.cards if first.seen_by == "public" or place.owner else ())])
        for said in (text, undecorated(text).strip("*_“”\"'. ")):
            if exact := [name for name in known if name == said] or [
                n for n in known if n.casefold() == said.casefold()
            ]:
                return exact[0]
        message = Message(text)
        card = message.maybe(Names.of("one card", known))
        if card is None:
            card = message.maybe(Names("one card", _by_own_word(known)))
        message.skip(*_VERBS, *self.ask.source.split())
        if card is None and len(numbers := message.numbers()) == 1:
            card = str(numbers[0])
        elif card is None:
            message.fault(f"Name a card of {self._source}. {self._holds()}")
        message.done()
        assert card is not None
        return card

    def _amount(self, text: str) -> str:
        message, name = Message(text), self.ask.source
        message.skip(*_VERBS, *name.split(), name.removesuffix("s"))
        if (source := self._source) and message.has("all"):
            message.done()
            return str(max(0, int(self.table.number(source))))
        if "-" in message.words or "−" in message.words:
            raise Unreadable("An amount cannot be below 0.")
        numbers = message.numbers(1)
        message.done()
        return str(numbers[0])


def _by_own_word(cards: Iterable[str]) -> dict[str, str]:
    """A card such as "3 Fog" also goes by any word that no other card has."""
    words = [(word.casefold(), card) for card in cards for word in set(card.split())]
    shared = Counter(word for word, _ in words)
    return {word: card for word, card in words if shared[word] == 1 and word not in SMALL_WORDS}


def for_the_host(made: TableSubmission, before: Table, others: Iterable[TableSubmission]) -> list[Event]:
    """What the table could not refuse without giving something away. `before` is as the host saw it."""
    if made.text is None:
        return []
    if spot := made.spot:
        is_met = any(piece.unseen for piece in before.pieces_on(spot)) or any(each.spot == spot for each in others)
        text = f"For you to settle: {spot} already holds a piece that {made.seat} cannot see." if is_met else ""
    elif made.ask.kind == "card" and made.source is None:
        text = f"For you to settle: {made.seat} may not see that pile, so the card was neither checked nor spent."
    else:
        text = "" if made.is_covered(before) else f"For you to settle: that is more than {made.source}."
    return [Event(text, "clerk", to=View.HOST, quiet=True, is_aside=True)] if text else []
