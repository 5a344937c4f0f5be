"""What the players are asked to submit, as the setup's `submission` or a /turn says it."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from rules.events import Unreadable
from rules.seats import DMO, Seat
from rules.table.commands import joined
from rules.table.layout import Layout, Place

ASK = re.compile(r"(?:an? )?(text|cell|card|amount)s?(?: from (?:the )?(.+?)(?: (?:in)?to (?:the )?(.+))?)?")


class Ask(NamedTuple):
    """What a submission is, and where the table takes it from and puts it."""

    kind: Literal["text", "cell", "card", "amount"] = "text"
    source: str = ""
    target: str = ""

    def __str__(self) -> str:
        return joined(self.kind, self.source and f"from {self.source}", self.target and f"to {self.target}")


def read_ask(text: str, layout: Layout) -> Ask:
    found = ASK.fullmatch(" ".join(text.lower().split()))
    if not found or bool(found[2]) != (found[1] in ("card", "amount")):
        raise Unreadable("Write text, cell, card from PILE or amount from COUNTER; the last two may add to PLACE.")
    if found[1] == "cell" and not layout.boards:
        raise Unreadable("A cell needs a board, and this table has none.")
    for name in filter(None, found.groups()[1:]):
        if place_of(layout, name, DMO) not in layout.places(are_piles=found[1] == "card"):
            raise Unreadable(f"There is no {'pile' if found[1] == 'card' else 'counter'} called “{name[:40]}”.")
    if found[2] and found[2] == found[3]:
        raise Unreadable(f"It cannot go from {found[2]} to {found[3]}.")
    return Ask(found[1], found[2] or "", found[3] or "")  # type: ignore[arg-type]


def place_of(layout: Layout, name: str, seat: Seat) -> Place:
    """The player's own counter or pile of that name, or else the shared one."""
    return Place(name, seat) if Place(name, seat) in layout.stocks else Place(name)
