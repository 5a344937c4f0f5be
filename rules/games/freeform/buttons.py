"""The desk's buttons for a table: its shortcuts, turns, counters and piles."""

from __future__ import annotations

from collections.abc import Iterator

from rules.games.freeform.turns import Turns
from rules.observation import Button
from rules.seats import SEATS, View
from rules.table.commands import PieceCommand
from rules.table.layout import Place
from rules.wording import counted

MOST_TARGETS = 4


def of_table(game: Turns) -> Iterator[Button]:
    table = game.seen_by(View.HOST)
    yield from (Button("Shortcuts", name, f"/{name}") for name in game.setup.shortcuts)
    yield from (Button("Turn", str(who), f"/turn {who}") for who in (*SEATS, "both", "any"))
    yield Button("Turn", "next round", "/round")
    holders = [seat for seat in SEATS if any(each.seat is seat for each in game.held)]
    yield from (Button("Reveal", str(who), f"/reveal {who}") for who in (*holders, *["both"][: len(holders) - 1]))
    for start, end in game.to_judge:
        if table.pieces_on(start):
            yield Button("Submitted", f"move {start} to {end.cell}", str(PieceCommand("move", (start, end))))
    for place in table.counters:
        row = f"{place.key}: {table.written(place)}"
        yield from (Button(row, f"{step:+}", f"/add {place.key} {step}") for step in (-1, 1))
        yield Button(row, "set…", f"/set {place.key} ")
        for target in _targets(place, list(table.counters)):
            yield Button(row, f"1 to {target.key}", f"/pay 1 {place.key} to {target.key}")
    for place, cards in table.piles.items():
        row = f"{place.key}: {counted(len(cards), 'card')}"
        for target in _targets(place, list(table.piles)) if cards else ():
            yield Button(row, f"deal to {target.key}", f"/deal 1 {place.key} to {target.key}")
        verbs = ("mix", "reset") if table.layout.audience(place) is View.PUBLIC else ("reveal", "mix", "reset")
        yield from (Button(row, verb, f"/{verb} {place.key}") for verb in verbs)


def _targets(source: Place, places: list[Place]) -> list[Place]:
    """A player's things mostly go to a shared place, and shared things to a player."""
    return [place for place in places if (place.owner is None) != (source.owner is None)][:MOST_TARGETS]
