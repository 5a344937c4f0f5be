"""The board's spaces and battles, and how a battle is settled."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.cells import Cell, Grid, read_map
from rules.seats import DMO, EC, Pair, Seat
from rules.wording import counted, listed

_MARKS = read_map("""
    .o.o.o.
    oBoBoBo
    .oBoBo.
    oBoBoBo
    .oBoBo.
    oBoBoBo
    .o.o.o.
""")
GRID = Grid.around(_MARKS)
SPACES, BATTLES, NOTCHES = (tuple(cell for cell in _MARKS if _MARKS[cell] == mark) for mark in "oB.")
STRENGTHS = {"rat": 1, "crow": 2, "lizard": 3, "guardian": 4, "monster": 5}
KINDS = tuple(STRENGTHS)
MOST_AT_A_BATTLE = 2

PairRule = Literal["anyone", "opposed"]
Measure = Literal["more", "lower", "higher"]


class Statue(NamedTuple):
    owner: Seat
    kind: str


Statues = Mapping[Cell, Statue]


def crowded(space: Cell, seat: Seat, statues: Statues) -> dict[Cell, list[Cell]]:
    """The battles beside a space that can take no more of this player's statues, each with those that it has."""
    battles = (cell for cell in space.neighbours() if cell in BATTLES)
    own = {b: [cell for cell in b.neighbours() if cell in statues and statues[cell].owner is seat] for b in battles}
    return {battle: cells for battle, cells in own.items() if len(cells) >= MOST_AT_A_BATTLE}


@dataclass(frozen=True)
class StatueBattle:
    cell: Cell
    strengths: Pair[tuple[int, ...]]
    pairs: tuple[str, ...]
    """The kinds that count as a pair among its statues."""

    @staticmethod
    def at(cell: Cell, statues: Statues, rule: PairRule) -> StatueBattle:
        around = [statues[space] for space in cell.neighbours() if space in statues]
        owners = {kind: [statue.owner for statue in around if statue.kind == kind] for kind in KINDS}
        pairs = [kind for kind, own in owners.items() if len(own) == 2 and (rule == "anyone" or own[0] is not own[1])]
        strengths = Pair.of(lambda seat: tuple(STRENGTHS[statue.kind] for statue in around if statue.owner is seat))
        return StatueBattle(cell, strengths, tuple(pairs))

    @property
    def measure(self) -> Measure:
        if sum(map(len, self.strengths)) < 4:
            return "more"
        return "lower" if self.pairs else "higher"

    @property
    def figures(self) -> Pair[int]:
        """What is compared: how many statues, or their total strength."""
        return Pair.of(lambda seat: len(self.strengths[seat]) if self.measure == "more" else sum(self.strengths[seat]))

    @property
    def winner(self) -> Seat | None:
        """None if it is level, and counts for both."""
        leader = self.figures.leader()
        return leader.other if leader and self.measure == "lower" else leader

    @property
    def sides(self) -> tuple[Seat, Seat]:
        """The winner first."""
        return (EC, DMO) if self.winner is EC else (DMO, EC)

    def account(self) -> str:
        first, second = self.sides
        start = f"{self.cell} to {self.winner or 'both'}"
        if self.measure == "more":
            mine = counted(self.figures[first], "statue")
            return f"{start}: {mine} to {self.figures[second]}." if self.winner else f"{start}: {mine} each."
        sums = " against ".join(f"{' + '.join(map(str, self.strengths[s]))} = {self.figures[s]}" for s in self.sides)
        if not self.winner:
            return f"{start}: level totals, {sums}."
        pairs = listed(f"two {kind}s" for kind in self.pairs) or "no pair"
        return f"{start}: {pairs}, so the {self.measure} total wins, {sums}."
