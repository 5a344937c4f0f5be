"""The shapes of a turn's move and of a battle's category. Of the enemy's pieces, they know only what the mover sees."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rules.cells import Cell, Offset
from rules.events import Illegal, refuse_any
from rules.games.social_stratego.army import Battlefield, March
from rules.games.social_stratego.cast import Cast, titled
from rules.moves.places import STEP_SYNONYMS, TO
from rules.moves.shapes import (
    Cells,
    Joining,
    Maybe,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Typed,
    WithSynonyms,
    Words,
    joined,
    link,
    verb,
)
from rules.moves.spelling import with_digits
from rules.seats import Seat

UP = (0, -1)
_WAYS = {"up": UP, "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_COMPASS = {"north": UP, "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
_ATTACK = verb("attack", "attacks", "attacking", "take", "takes", "captures", "fights", "battles", "hits", "x", "×")
_MOVE = Joining("move", "moves", "moving", is_verb=True)
_SYNONYMS = {
    r"take(?= (?:my )?\w+ (?:on \w\d+ )?to )": "",
    r"(?:attack|battl|fight|hit|captur|charg|challeng|tak)(?:e|es|s|ing)?(?: at| into)?": "takes",
    r"a(?= (?:space|square|step|cell))|once": "1",
    "twice": "2",
    "fwd|push(?:es)?": "forward",
    **STEP_SYNONYMS,
    r"spaces?|squares?|steps?|tiles?|guy|unit": "",
}
Target = tuple[str | None, Cell]
"""Where a move ends, and the piece that the player says is there."""


class Marches:
    """One player's moves. Both armies have the same names, so only the wording shows whose piece is meant."""

    def __init__(self, cast: Cast, field: Battlefield, seat: Seat) -> None:
        self.names, self.field, self.seat = cast.piece_names.offering(()), field, seat
        self.ahead = field.terrain.forward(seat)

    def shape(self) -> MoveShape:
        start = Cells(after=("from", "on", "at"))
        mover = OneOf(
            Parts(
                Maybe(Typed(OneOf(self.names, link("piece", after=("the", "my"))))),
                start,
                make=self._on_cell,
                in_order=True,
            ),
            Typed(Parts(self.names, make=self._by_name)),
        )
        victim = Parts(Maybe(self.names), Cells(after=("on", "at")), in_order=True)
        end = OneOf(
            Parts(Cells(after=("to", "onto", "into")), make=lambda cell: (None, cell)),
            Typed(Parts(_ATTACK, victim, make=lambda _, target: target, in_order=True)),
        )
        distance = OneOf(Numbers(after=("by",)), Words({"one": 1, "two": 2}, after=("by",)))
        heading = Parts(Words(self._sure_ways(), after=()), distance, Joining("spaces", "space", "squares", "square"))
        moves = OneOf(
            Parts(mover, end, make=self._march, in_order=True),
            Typed(Parts(mover, heading, make=self._by_heading, in_order=True)),
            Typed(Parts(_ATTACK, victim, link("with", "from"), mover, make=self._attack, in_order=True)),
        )
        return WithSynonyms(joined(moves, _MOVE), _SYNONYMS, self._described)

    def _on_cell(self, name: str | None, cell: Cell) -> tuple[Cell, list[str]]:
        """The cell, and what is wrong with the name that the player gave its piece."""
        there = self.field.own(self.seat).get(cell)
        is_wrong = there and name in self.names.values and name != there
        return cell, [f"{cell} holds {titled(there)}, not {titled(name)}."] if name and there and is_wrong else []

    def _by_name(self, name: str) -> tuple[Cell, list[str]]:
        cells = [cell for cell, each in self.field.own(self.seat).items() if each == name]
        if not cells:
            raise Illegal(f"You have lost {titled(name)}.", "move")
        return cells[0], []

    def _march(self, mover: tuple[Cell, list[str]], target: Target) -> March:
        (start, faults), (name, end) = mover, target
        march, met = March(start, end), self.field.pieces.get(end)
        # A hidden piece's name is never checked, or a refusal would answer a guess.
        seen = met and met.name_for(self.seat.view)
        if name and met and not seen:
            faults = [*faults, f"The piece on {end} is face down, so leave its name out."]
        elif name and name != seen:
            faults = [*faults, f"{end} holds {titled(seen) if seen else 'no piece'}, not {titled(name)}."]
        refuse_any(faults and faults + self.field.faults(self.seat, march), "move")
        return march

    def _attack(self, _verb: str, target: Target, _with: str, mover: tuple[Cell, list[str]]) -> March:
        return self._march(mover, target)

    def _by_heading(self, mover: tuple[Cell, list[str]], heading: tuple[Offset, int]) -> March:
        if (end := mover[0].step(*heading)) not in self.field.terrain.grid:
            raise Illegal("That would leave the board.", "move")
        return self._march(mover, (None, end))

    def _sure_ways(self) -> dict[str, Offset]:
        """A player whose army faces down the picture may give left, right or up as the army sees it."""
        seen = {name: way for name, way in _WAYS.items() if self.ahead in (UP, way)}
        return {"forward": self.ahead, "back": (-self.ahead[0], -self.ahead[1]), **seen, **_COMPASS}

    def _described(self, march: March) -> Iterator[object]:
        far = abs(march.end.col - march.start.col) + abs(march.end.row - march.start.row)
        ways = _WAYS | self._sure_ways()
        yield from (name for name, way in ways.items() if march.start.step(way, far) == march.end)
        yield from (far, f"{TO}{march.end}")
        if met := self.field.pieces.get(march.end):
            yield from filter(None, ("takes", met.name_for(self.seat.view)))


def category_shape(cast: Cast, fighter: str) -> MoveShape:
    """The player may name their own piece too."""
    declaring = Joining("attack", "attacks", "defend", "defends", "use", "uses", is_verb=True)
    category = joined(cast.category_names, declaring, Joining(fighter), Joining("category", "placement"))
    figures = {with_digits(name.lower()): name.lower() for name in cast.categories}
    figures |= {figure.replace("minus ", "-"): name for figure, name in figures.items()}
    # In a replacement a backslash is no plain text, and a host's names may hold anything.
    synonyms = {
        re.escape(figure).replace(r"\ ", " ?"): name.replace("\\", " ")
        for figure, name in figures.items()
        if figure != name
    }
    return WithSynonyms(category, synonyms)
