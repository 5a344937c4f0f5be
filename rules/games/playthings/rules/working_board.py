"""The board while a turn is carried out: what each legal action does to it. It is a copy, and no position changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.cells import Cell
from rules.events import Event
from rules.games.playthings.cards.kinds import HOME_ROW, REVIVE, Card, Unit
from rules.games.playthings.rules.snapshot import Snapshot, Trace, worth_now
from rules.seats import Pair, Seat
from rules.wording import counted, listed, spaced, with_article


@dataclass(frozen=True)
class Terms:
    """What holds for a whole match."""

    target: int
    drops_again: bool
    first_moving_turn: int
    cited_as: Mapping[str, str]
    """Rules that this edition's page gives under another id."""
    refuses_needless_score: bool = False
    """Whether “score” is illegal on the Home Row, as in revision 1."""


class Journey(NamedTuple):
    """A legal move."""

    source: Cell
    target: Cell
    how: Literal["step", "grow", "swap", "enter", "send"] = "step"
    twin: Cell | None = None
    """The gate that a piece comes out of, and the cell where it lands."""
    exit: Cell | None = None
    working: str = ""

    @property
    def end(self) -> Cell:
        return self.exit if self.exit and self.how == "enter" else self.target


class WorkingBoard:
    def __init__(self, table: Snapshot, seat: Seat, points: Pair[int], terms: Terms) -> None:
        self.seat, self.points, self.terms, self.number = seat, points, terms, table.number
        self.units, self.piles, self.earned = dict(table.units), table.piles, table.earned
        self.times_scored, self.led_last = table.times_scored, table.led_last
        self.left: set[Cell] = set()
        """Where a friend stood this turn and no longer does."""
        self.spent: dict[Cell, str] = {}
        """The friends that may not move again, each with what it did."""
        self.winner: Seat | None = None
        self.events: list[Event] = []
        self.trail: list[Trace] = []
        self.recap: list[str] = []
        """Each action in a few signs, for the picture's caption."""

    def table(self) -> Snapshot:
        trail = tuple(self.trail)
        return Snapshot(self.units, self.piles, self.earned, self.times_scored, self.led_last, self.number, trail)

    def rally(self) -> None:
        self.piles = self.piles.set(self.seat, self.piles[self.seat].rallied())
        self.recap.append("Rally item")
        self._tell(f"{self.seat} uses the rally item, and gains a Rally.", "rally-item", ())

    def summon(self, card: Card, cells: Sequence[Cell]) -> None:
        for cell, other in zip(cells, reversed(cells), strict=True):
            self.units[cell] = Unit(self.seat, card, None if other == cell else other)
            self.spent[cell] = "was summoned this turn"
            self.trail.append(Trace("summoned", cell))
        self.recap.append(f"+{card.name} {spaced(cells)}")
        self._tell(f"{self.seat} summons {with_article(card.name)} on {listed(cells)}.", "summon", cells)

    def move(self, journey: Journey, scores: bool) -> None:
        source, target, how, twin, exit, working = journey
        unit, end = self.units[source], journey.end
        stays = source if how == "grow" else unit.other_half
        met = self._lift(end) if end in self.units else None
        if how != "grow":
            self._lift(source)
        self.units[end], self.spent[end] = Unit(unit.owner, unit.card, stays), "has moved this turn"
        if stays:
            self.units[stays], self.spent[stays] = Unit(unit.owner, unit.card, end), self.spent[end]
        self.trail.append(Trace("moved", target, source))
        start, goal, rule = str(source), str(target), ""
        text = f"{self.seat!s}'s {unit.card.name} {'grows' if how == 'grow' else 'moves'} {start} to {goal}"
        if twin and exit:
            self.trail.append(Trace("carried", exit, twin))
            text, rule = text + (f", comes out of {twin} on {exit}" if how == "enter" else ""), "gate"
        landing = source if how == "swap" else exit if how == "send" else None
        if met and landing:
            self.units[landing] = met.unit
            if met.spent:
                self.spent[landing] = met.spent
            whose = f"{met.unit.owner}'s {met.unit.card.name}"
            text += f", and swaps with {whose}" if how == "swap" else f", and sends {whose} out of {twin} to {exit}"
            if how == "swap":
                self.trail.append(Trace("carried", source, target))
        elif met:
            half = "a cell of " if met.unit.other_half else ""
            text += f", and captures {half}{met.unit.owner}'s {met.unit.card.name}"
            self.trail.append(Trace("captured", end))
        sign = "⇄" if how == "swap" else "×" if met and not landing else "→"
        self.recap.append(f"{unit.card.name} {start}{sign}{goal if end is target else end}")
        self._tell(f"{text}.", rule or ("flow" if stays else "move"), (source, end), working)
        if met and not landing and not met.unit.other_half:
            self._revive(met.unit, end)
        if scores or end.row == HOME_ROW[self.seat.other]:
            self._score(end)
        if met and landing and landing.row == HOME_ROW[met.unit.owner.other] and not self.winner:
            self._score(landing)

    def _lift(self, cell: Cell) -> _Lifted:
        unit = self.units.pop(cell)
        if unit.other_half:
            self.units[unit.other_half] = Unit(unit.owner, unit.card)
        if unit.owner is self.seat:
            self.left.add(cell)
        return _Lifted(unit, self.spent.pop(cell, ""))

    def _revive(self, captured: Unit, cell: Cell) -> None:
        owner, beside = captured.owner, ((near, self.units.get(near)) for near in cell.neighbours())
        if trees := [near for near, unit in beside if unit and unit.owner is owner and REVIVE in unit.card.traits]:
            tree = min(trees, key=lambda near: (abs(near.row - HOME_ROW[owner]), near.col))
            text = f"{owner}'s {self.units[tree].card.name} gives up {tree} to bring back the {captured.card.name}."
            self.units[tree] = captured
            self.trail.append(Trace("carried", tree, cell))
            self._tell(text, "revive", (tree,))

    def _score(self, cell: Cell) -> None:
        owner, card, other_half = self._lift(cell).unit
        if other_half:
            self._lift(other_half)
        pile, times = self.piles[owner], self.times_scored[owner].get(card.name, 0)
        quantity, early = pile.cards.count(card.name), cell.row != HOME_ROW[owner.other]
        worth, next_worth = (worth_now(card, quantity, n, self.terms.drops_again) for n in (times, times + 1))
        points = max(0, worth - 1) if early else worth
        self.points, self.earned = self.points.add(owner, points), self.earned.add(owner, points)
        self.times_scored = self.times_scored.set(owner, {**self.times_scored[owner], card.name: times + 1})
        self.led_last = self.points.leader() or self.led_last
        self.trail.append(Trace("scored", cell, points=points))
        self.recap[-1] += f" (+{points})" if owner is self.seat else f" ({owner} +{points})"
        working = (
            f"Worth {card.worth} on its card, and {worth} after {counted(times, 'earlier score')} with a quantity "
        )
        working += f"of {quantity}{'; 1 less on the Line of Defence' if early else ''}."
        self._tell(f"{owner}'s {card.name} scores {points} on {cell}.", "score", (cell,), working)
        if self.points[owner] >= self.terms.target:
            self.winner = owner
            return
        if next_worth < worth:
            self._tell(f"{card.name} is now worth {next_worth} to {owner}.", "worth", ())
        if points and pile.rallying:
            self.piles = self.piles.set(owner, pile._replace(rallying=False))
            self.events.append(Event(f"{owner} gains no more Rallies.", "rally-item", quiet=True))

    def _tell(self, text: str, rule: str, cells: Sequence[Cell], working: str = "") -> None:
        self.events.append(
            Event(text, self.terms.cited_as.get(rule, rule), cells, working=(working,) if working else ())
        )


class _Lifted(NamedTuple):
    unit: Unit
    spent: str
