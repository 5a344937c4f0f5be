"""Dice and shuffles from the match's seed.

Each audience has its own series of draws for each size of die and for each list. So a private draw leaves every other
audience's draws as they were, and a host cannot get a new result by an undo, by splitting a roll, by reordering a
list or by drawing something else first.
"""

from __future__ import annotations

from hashlib import sha256

from rules.chance import Chance
from rules.events import Event
from rules.seats import View
from rules.table.commands import Roll, Shuffle
from rules.table.state import Table
from rules.wording import listed


def draw(command: Roll | Shuffle, table: Table, chance: Chance) -> tuple[Table, list[Event]]:
    audience = command.audience
    if isinstance(command, Roll):
        table, labels = table.after_draws(f"{audience}/d{command.sides}", command.dice)
        faces = [chance.pick(range(1, command.sides + 1), label) for label in labels]
        result = f"{listed(faces)}, for a total of {sum(faces)}" if command.dice > 1 else str(faces[0])
        deed = f"rolls {command.dice}d{command.sides}"
    else:
        items = sorted(command.items, key=lambda item: (item.casefold(), item))
        name = sha256("\n".join(items).casefold().encode()).hexdigest()[:12]
        table, labels = table.after_draws(f"{audience}/shuffle/{name}")
        result = ", ".join(f"“{item}”" if "," in item else item for item in chance.shuffle(items, labels[0]))
        deed = f"shuffles {len(items)} items"
    private = "" if audience is View.PUBLIC else f" for {audience.seat or 'the host'} alone"
    working = [f"Drawn from the match's seed as {' to '.join(dict.fromkeys((labels[0], labels[-1])))}."]
    text = f"The host {deed}{private}: {result}."
    return table, [Event(text, "draw", to=audience, working=working, quiet=True, reveals="a draw")]
