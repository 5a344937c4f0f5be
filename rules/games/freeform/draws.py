"""Dice and shuffles from the match's seed.

Each audience has its own run of draws for each size of die and for each list. So a private draw leaves every other
audience's draws as they were, and a host cannot get a new result by an undo, by splitting a roll, by reordering a
list or by drawing something else first.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from rules.chance import Chance
from rules.events import Event
from rules.games.freeform.orders import Roll, Shuffle
from rules.seats import View
from rules.wording import listed


@dataclass(frozen=True)
class Draws:
    made: Mapping[str, int] = field(default_factory=dict)
    """How many draws each run has had."""

    def draw(self, order: Roll | Shuffle, chance: Chance) -> tuple[Draws, Event]:
        """The draws with this one made, and its event."""
        if isinstance(order, Roll):
            draws, labels = self._next(f"{order.audience}/d{order.sides}", order.dice)
            faces = [chance.pick(range(1, order.sides + 1), label) for label in labels]
            result = f"{listed(faces)}, for a total of {sum(faces)}" if order.dice > 1 else str(faces[0])
            deed = f"rolls {order.dice}d{order.sides}"
        else:
            items = sorted(order.items, key=lambda item: (item.casefold(), item))
            name = sha256("\n".join(items).casefold().encode()).hexdigest()[:12]
            draws, labels = self._next(f"{order.audience}/shuffle/{name}", 1)
            result = ", ".join(f"“{item}”" if "," in item else item for item in chance.shuffle(items, labels[0]))
            deed = f"shuffles {len(items)} items"
        audience = order.audience
        private = "" if audience is View.PUBLIC else f" for {audience.seat or 'the host'} alone"
        working = [f"Drawn from the match's seed as {' to '.join(dict.fromkeys((labels[0], labels[-1])))}."]
        text = f"The host {deed}{private}: {result}."
        return draws, Event(text, "draw", to=audience, working=working, quiet=True, reveals="a draw")

    def _next(self, run: str, count: int) -> tuple[Draws, list[str]]:
        made = self.made.get(run, 0)
        return Draws({**self.made, run: made + count}), [f"freeform/{run}/{made + n + 1}" for n in range(count)]
