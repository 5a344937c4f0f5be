"""Carries out a turn's actions in order, keeping each one with which the turn so far stays legal."""

from __future__ import annotations

from collections.abc import Iterator

from rules.events import Event
from rules.games.playthings.actions import Action, Fault, Move, Summon
from rules.games.playthings.cards import FLOW, HOME_ROW, LINE_OF_DEFENCE, RALLY, Deck
from rules.games.playthings.field import Field, Journey
from rules.games.playthings.legality import journey_for, summon_faults
from rules.games.playthings.patterns import BOARD
from rules.games.playthings.payment import Bill, settle
from rules.games.playthings.piles import Cards
from rules.wording import listed


class Attempt:
    def __init__(self, field: Field, deck: Deck) -> None:
        self.field, self.deck, self.held = field, deck, field.piles[field.seat].held
        self.kept: dict[int, Action] = {}
        self.faults: dict[int, list[Fault]] = {}
        """Both are by the action's number, from 1."""
        self.ignored = 0
        """How many actions came after the one that ended the match."""
        self._bills: list[Bill] = []
        self._paid: list[Cards] = []

    def add(self, action: Action | Fault) -> None:
        number = len(self.kept) + len(self.faults) + self.ignored + 1
        if isinstance(action, Fault):
            # Words that cannot be read may take back what came before them, so they count even after a win.
            self.faults[number] = [action]
            return
        if self.field.winner:
            self.ignored += 1
            return
        faults, journey, bills, paid = self._weighed(action)
        if faults:
            self.faults[number] = faults
            return
        self.kept[number], self._bills, self._paid = action, bills, paid
        if isinstance(action, Summon):
            self.field.summon(bills[-1].card, action.cells)
        elif journey:
            self.field.move(journey, action.scores)

    def options(self) -> Iterator[Action]:
        """Every action that could come next."""
        return (action for action in self._candidates() if not self._weighed(action)[0])

    def rallies_spent(self) -> int:
        return sum([cards.count(RALLY) for cards in self._paid])

    def payment_event(self) -> Event:
        spent = [" + ".join(cards) or "nothing" for cards in self._paid]
        working = [f"Action {n}: {bill.price()}." for n, bill in zip(self.kept, self._bills, strict=True)]
        text = f"Paid{', in order' * (len(spent) > 1)}: {'; '.join(spent)}."
        return Event(text, "pay", working=[f"The hand was {listed(self.held)}.", *working], quiet=True)

    def _weighed(self, action: Action) -> tuple[list[Fault], Journey | None, list[Bill], list[Cards]]:
        field, journey = self.field, None
        if isinstance(action, Summon):
            bill = Bill(self.deck.kinds[action.name], True, action.pay)
            faults = summon_faults(field, bill.card, action)
        else:
            faults = []
            journey, unit = journey_for(field, action, faults), field.units.get(action.source)
            if unit is None or unit.owner is not field.seat:
                return faults, None, [], []
            bill = Bill(unit.card, False, action.pay)
        bills = [*self._bills, bill]
        paid = settle(self.held, bills)
        return ([*faults, paid], None, [], []) if isinstance(paid, Fault) else (faults, journey, bills, paid)

    def _candidates(self) -> Iterator[Action]:
        field, seat = self.field, self.field.seat
        rows = sorted((HOME_ROW[seat], LINE_OF_DEFENCE[seat]))
        empty = [cell for cell in BOARD if cell.row in rows and cell not in field.units]
        for name in dict.fromkeys(name for name in self.held if name != RALLY):
            if FLOW in self.deck.kinds[name].traits:
                yield from (Summon(name, (a, b)) for a in empty for b in a.neighbours() if a < b and b in empty)
            else:
                yield from (Summon(name, (cell,)) for cell in empty)
        for cell, unit in sorted(field.units.items()):
            if unit.owner is not seat:
                continue
            if FLOW in unit.card.traits:
                targets = (unit.other_half or cell).neighbours()
            else:
                targets = [cell.step(at) for at in unit.card.reach(seat, not field.points.leader()).marks]
            yield from (Move(cell, to, scores) for to in sorted(targets) if to in BOARD for scores in (False, True))
