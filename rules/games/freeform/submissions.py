"""A player's submission, which the table checks, and then spends or places.

Until a submission is shown, the table itself is not changed by it. Those who know of it see the table with it spent.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from rules.events import Event
from rules.games.freeform.asks import Ask, place_of, sees_source
from rules.games.freeform.move_shapes import Given, TableMove, looks_taken
from rules.seats import Seat, View
from rules.table.layout import Layout, Place, Spot
from rules.table.state import Table, TableCard, TablePiece
from rules.wording import figure, listed


@dataclass(frozen=True)
class TableSubmission:
    seat: Seat
    move: TableMove | None
    """None for a miss."""
    ask: Ask
    label: str
    took: int | None = None
    sources: frozenset[Place] = frozenset()
    targets: frozenset[Place] = frozenset()
    """Where it has yet to be taken from, and to be put. They are those of every option, so they betray no choice."""

    def __str__(self) -> str:
        return str(self.move or "")

    @staticmethod
    def made(
        seat: Seat, move: TableMove | None, ask: Ask, label: str, took: int | None, layout: Layout
    ) -> TableSubmission:
        # Whether a card was there would tell its sender of a pile that they may not see, so none is taken from it.
        parts = [p for p in ask.parts() if p.kind == "amount" or (p.kind == "card" and sees_source(layout, p, seat))]
        sources = frozenset(place_of(layout, part.source, seat) for part in parts)
        targets = frozenset(place_of(layout, part.target, seat) for part in parts if part.target)
        return TableSubmission(seat, move, ask, label, took, sources, targets)

    @property
    def parts(self) -> tuple[Given, ...]:
        return self.move.parts if self.move else ()

    @property
    def spots(self) -> list[Spot]:
        """Every cell that it names."""
        return [spot for given in self.parts for spot in given.spots]

    @property
    def placed(self) -> list[Spot]:
        """The cells that get the player's piece."""
        return [given.spots[0] for given in self.parts if given.part.kind == "cell"]

    def without(self, places: Collection[Place]) -> TableSubmission:
        """The same, but no longer changing those places."""
        return replace(self, sources=self.sources.difference(places), targets=self.targets.difference(places))

    def spent_from(self, table: Table) -> Iterator[tuple[Given, Place]]:
        for given in (given for given in self.parts if given.part.source):
            if (source := place_of(table.layout, given.part.source, self.seat)) in self.sources:
                yield given, source

    def taken_from(self, table: Table) -> Table:
        for given, source in self.spent_from(table):
            table = _take(table, given, source)
        return table

    def put_on(self, table: Table, contested: Collection[Spot] = ()) -> Table:
        for spot in self.placed:
            if spot not in contested and (spot, View.PUBLIC) not in table.pieces:
                table = replace(table.with_piece(spot, TablePiece(self.seat)), last_moves=())
        for part, text, _ in self.parts:
            if part.target and (target := place_of(table.layout, part.target, self.seat)) in self.targets:
                is_card = part.kind == "card"
                table = (
                    table.with_cards(target, (*table.piles[target], TableCard(text)))
                    if is_card
                    else table.added(target, int(text))
                )
        return table

    def shortfalls(self, table: Table) -> Iterator[tuple[Place, str]]:
        """Each place that does not hold what this takes from it, with the fault in words."""
        for given, source in self.spent_from(table):
            if given.part.kind == "amount" and int(given.text) > max(0, table.number(source)):
                yield source, f"That is more than {source}: {figure(table.number(source))}."
            elif given.part.kind == "card" and given.text not in (card.name for card in table.piles[source]):
                yield source, f"There is no other “{given.text}” in {source}."
            table = _take(table, given, source)

    @property
    def lapse(self) -> str:
        """Where the table checks submissions, a miss may also be a refused one that the host enforced."""
        return "missed the deadline" if self.ask.is_plain_text else "missed the turn"

    def in_words(self) -> str:
        if self.move is None:
            return f"{self.seat} {self.lapse}."
        part = self.parts[0].part
        match part.kind if len(self.parts) == 1 else None:
            case "amount":
                return f"{self.seat} puts in {self} ({part.source})."
            case "card":
                return f"{self.seat} plays “{self}”."
            case "cell" | "cell to cell" | "number":
                return f"{self.seat} chooses {self}."
            case "named cell":
                return f"{self.seat} names {self}."
        return f"{self.seat} submits: “{self}”"


def _take(table: Table, given: Given, source: Place) -> Table:
    if given.part.kind == "amount":
        return table.added(source, -int(given.text))
    names = [card.name for card in table.piles[source]]
    if given.text in names:
        names.remove(given.text)
    # Any card that lay face up turns over, or the room would see which one went.
    return table.with_cards(source, tuple(map(TableCard, names)))


def as_seen(table: Table, unshown: Iterable[TableSubmission], view: View) -> Table:
    """The table as a viewer sees it, while some submissions are held or sealed."""
    for each in unshown:
        if view.knows(each.seat):
            table = each.put_on(each.taken_from(table))
            continue
        for pile in (pile for pile in each.sources if not view.hears(table.layout.audience(pile))):
            # It is shorter by what any option takes, and by a sealed miss too, so that its length betrays nothing.
            if certain := min(each.ask.cards_from(pile.name)):
                table = table.with_cards(pile, (TableCard(""),) * max(0, len(table.piles[pile]) - certain))
    return table


def faults(made: TableSubmission, table: Table) -> Iterator[str]:
    """Why a submission is illegal, by what its sender may see of the table."""
    for spot in made.spots:
        yield from table.layout.off_board(spot)
    for spot in made.placed:
        if looks_taken(table, spot, made.seat):
            yield f"{spot} is taken."
    for kind in ("cell", "named cell"):
        spots = [given.spots[0] for given in made.parts if given.part.kind == kind]
        yield from (f"{spot} is named twice." for spot in spots if spots.count(spot) > 1)
    yield from (f"{given.text} goes nowhere." for given in made.parts if len(set(given.spots)) < len(given.spots))
    yield from (fault for place, fault in made.shortfalls(table) if made.seat.view.hears(table.layout.audience(place)))


def for_the_host(made: TableSubmission, before: Table, others: Iterable[TableSubmission]) -> list[Event]:
    """What the table could not refuse without giving something away. `before` is as the host saw it."""
    claimed = {spot for each in others for spot in each.placed}
    met = [spot for spot in made.placed if spot in claimed or any(piece.unseen for piece in before.pieces_on(spot))]
    doubts = [f"{spot} already holds a piece that {made.seat} cannot see" for spot in met]
    if any(given.part.kind == "card" and not sees_source(before.layout, given.part, made.seat) for given in made.parts):
        doubts.append(f"{made.seat} may not see that pile, so the card was neither checked nor spent")
    doubts += [f"that is more than {place}" for place, _ in made.shortfalls(before)]
    text = f"For you to settle: {listed(doubts)}."
    return [Event(text, "clerk", to=View.HOST, quiet=True, is_aside=True)] if doubts else []
