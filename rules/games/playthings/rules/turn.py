"""Carries out a turn's actions in order, keeping each one with which the turn so far stays legal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.events import Event
from rules.games.playthings.cards.kinds import FLOW, HOME_ROW, LINE_OF_DEFENCE, RALLY, Deck, in_own_rows
from rules.games.playthings.cards.patterns import BOARD
from rules.games.playthings.cards.piles import Cards
from rules.games.playthings.rules.actions import Action, Fault, PieceMove, Summon, Use
from rules.games.playthings.rules.legality import journey_for, summon_faults
from rules.games.playthings.rules.payment import Bill, settle
from rules.games.playthings.rules.working_board import Journey, WorkingBoard
from rules.wording import listed


@lru_cache(maxsize=256)
def _priced(bill: Bill) -> str:
    price = bill.price()
    return f"{price[0].upper()}{price[1:]}."


class TurnAttempt:
    def __init__(self, field: WorkingBoard, deck: Deck) -> None:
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
        elif self.field.winner:
            self.ignored += 1
        elif isinstance(action, Use):
            self._rally(number, action)
        else:
            faults, journey, bill = self._on_the_board(action)
            paid = settle(self.held, [*self._bills, bill]) if bill else []
            if isinstance(paid, Fault):
                self.faults[number] = [*faults, paid]
            elif faults or not bill:
                self.faults[number] = faults
            else:
                self._paid = paid
                self._keep(number, action, journey, bill)

    def completes(self, actions: Sequence[Action | Fault]) -> bool:
        """Like adding each action, but quicker, since it pays once at the end. If it fails, the attempt is spoilt."""
        for number, action in enumerate(actions, 1):
            if isinstance(action, Fault) or self.field.winner:
                return False
            if isinstance(action, Use):
                self._rally(number, action)
                continue
            faults, journey, bill = self._on_the_board(action)
            if faults or not bill:
                return False
            self._keep(number, action, journey, bill)
        if isinstance(paid := settle(self.held, self._bills), Fault):
            return False
        self._paid = paid
        return True

    def options(self) -> Iterator[Action]:
        """Every action that could come next, without the “score” that changes nothing on the Home Row."""
        home = HOME_ROW[self.field.seat.other]
        for action in self._candidates():
            faults, journey, bill = self._on_the_board(action)
            if isinstance(action, PieceMove) and action.scores and journey and journey.end.row == home:
                continue
            if bill and not faults and not isinstance(settle(self.held, [*self._bills, bill]), Fault):
                yield action

    def rallies_spent(self) -> int:
        return sum([cards.count(RALLY) for cards in self._paid])

    def closing_event(self) -> Event:
        """What was paid or, if no piece was summoned or moved, the pass."""
        if not self._bills:
            return Event(f"{self.field.seat} passes.", "actions")
        spent = [
            f"{listed(cards) or 'none'} to {'summon' if bill.summons else 'move'} the {bill.card.name}"
            for cards, bill in zip(self._paid, self._bills, strict=True)
        ]
        working = [f"The hand was {', '.join(self.held)}.", *[_priced(bill) for bill in self._bills]]
        return Event(f"Cards spent: {'; '.join(spent)}.", "pay", working=working, quiet=True)

    def _rally(self, number: int, action: Use) -> None:
        self.kept[number] = action
        self.field.rally()
        self.held = self.field.piles[self.field.seat].held

    def _on_the_board(self, action: Summon | PieceMove) -> tuple[list[Fault], Journey | None, Bill | None]:
        """A move of no piece of the player's has no bill."""
        field = self.field
        if isinstance(action, Summon):
            card = self.deck.kinds[action.name]
            return summon_faults(field, card, action), None, Bill(card, True, action.pay)
        if self._lacks_its_verb(action):
            text = f"{action.source} holds no piece. Did you mean “{Summon(action.name, action[:2])}”?"
            return [Fault(text, "reading", "ambiguous")], None, None
        faults: list[Fault] = []
        journey, unit = journey_for(field, action, faults), field.units.get(action.source)
        return faults, journey, Bill(unit.card, False, action.pay) if unit and unit.owner is field.seat else None

    def _lacks_its_verb(self, move: PieceMove) -> bool:
        """Without “summon”, the summon of a piece on two cells reads as a move."""
        flows = bool(move.name) and FLOW in self.deck.kinds[move.name].traits
        return flows and all(in_own_rows(cell, self.field.seat) and cell not in self.field.units for cell in move[:2])

    def _keep(self, number: int, action: Summon | PieceMove, journey: Journey | None, bill: Bill) -> None:
        self.kept[number] = action
        self._bills.append(bill)
        if isinstance(action, Summon):
            self.field.summon(bill.card, action.cells)
        elif journey:
            self.field.move(journey, action.scores)

    def _candidates(self) -> Iterator[Summon | PieceMove]:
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
            yield from (
                PieceMove(cell, to, scores) for to in sorted(targets) if to in BOARD for scores in (False, True)
            )
