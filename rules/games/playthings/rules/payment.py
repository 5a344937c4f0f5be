"""Paying for a turn. No search is needed: a card of a move's own kind is never worse spent on anything else."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rules.games.playthings.cards.kinds import RALLY, Card
from rules.games.playthings.cards.piles import Cards
from rules.games.playthings.rules.actions import Fault
from rules.wording import counted, listed, with_article

_IN_WORDS = ("no", "one", "two", "three", "four", "five")


class Bill(NamedTuple):
    card: Card
    summons: bool
    named: Cards | None = None

    def price(self) -> str:
        name, cost = self.card.name, self.card.cost
        if self.summons:
            return f"summoning {with_article(name)} takes its own card and {cost or 'no'} more"
        if not self.card.move_cost:
            return f"moving the {name} costs nothing"
        return f"moving the {name} takes {counted(cost, 'card')}" + (f" or one {name} card" if cost > 1 else "")


def settle(held: Cards, bills: Sequence[Bill]) -> list[Cards] | Fault:
    """The cards for each bill, or why the last cannot be paid as well as the others. Rallies end `held`."""
    spare = list(held)
    paid: list[Cards] = []
    for bill in bills:
        if bill.named is not None and (fault := _misnamed(bill, bill.named)):
            return fault
        own = (bill.card.name,) if bill.summons else ()
        cards = own + (bill.named or ())
        for name in cards:
            if name not in spare:
                return _lacking(held, name, bill)
            spare.remove(name)
        paid.append(cards)
    moves, summons, for_moves, for_summons = [], [], 0, 0
    for at, (card, is_summon, named) in enumerate(bills):
        if named is not None or not (cost := card.cost if is_summon else card.move_cost):
            continue
        if is_summon:
            summons.append((at, cost))
            for_summons += cost
        elif card.name in spare:
            spare.remove(card.name)
            paid[at] = (card.name,)
        else:
            moves.append((at, cost))
            for_moves += cost
    short = for_moves + for_summons - len(spare)
    short_of_real = for_moves - len(spare) + spare.count(RALLY)
    if short > 0 or short_of_real > 0:
        return _short(max(short, short_of_real), bills, short_of_real > short)
    for at, cost in moves + summons:
        paid[at] += tuple(spare[:cost])
        del spare[:cost]
    return paid


def _misnamed(bill: Bill, named: Cards) -> Fault | None:
    card = bill.card
    if not bill.summons and RALLY in named:
        return Fault("a Rally pays only for summons.", "rally")
    cost = card.cost if bill.summons else card.move_cost
    if len(named) == cost or (cost and not bill.summons and named == (card.name,)):
        return None
    return Fault(f"{bill.price()}, and “pay” names {len(named) or 'none'}.", "pay")


def _lacking(held: Cards, name: str, bill: Bill) -> Fault:
    rule = "summon" if bill.summons and name == bill.card.name else "pay"
    if name not in held:
        return Fault(f"you hold no {name} card: your hand is {listed(held)}.", rule)
    return Fault(f"you hold {counted(held.count(name), f'{name} card')}, and the turn would spend more.", rule)


def _short(number: int, bills: Sequence[Bill], has_idle_rally: bool) -> Fault:
    lack = f"{_IN_WORDS[number] if number < len(_IN_WORDS) else number} {'card' if number == 1 else 'cards'}"
    after = ", on top of the actions before it" if len(bills) > 1 else ""
    rally = " A Rally pays only for summons." if has_idle_rally else ""
    return Fault(f"you are {lack} short: {bills[-1].price()}{after}.{rally}", "summon" if bills[-1].summons else "move")
