"""Each card in words."""

from __future__ import annotations

from collections.abc import Iterator

from rules.cells import Offset
from rules.games.playthings.cards.kinds import FLOW, FREE_MOVE, GATE, REVIVE, SHY, Card
from rules.games.playthings.cards.patterns import within_reach
from rules.seats import DMO
from rules.wording import listed

_VERBS = {"x": "moves or captures", "m": "moves", "c": "captures", "s": "moves or swaps with an enemy"}
TRAIT_MEANINGS = {
    FREE_MOVE: "moving it costs nothing",
    SHY: "it cannot capture from its own Home Row or Line of Defence",
    GATE: "with two on the board, a friend that enters one comes out of the other, and each can send a piece that way",
    FLOW: "it covers two cells, and moves by giving up one and taking one next to the other",
    REVIVE: "it gives up its cell to bring back a friend captured beside it",
}
_TOGETHER = (
    ("in any direction", ("forward", "back", "sideways", "diagonally forward", "diagonally back")),
    ("orthogonally", ("forward", "back", "sideways")),
    ("diagonally", ("diagonally forward", "diagonally back")),
)


def described(card: Card) -> str:
    traits = "".join(f"; {TRAIT_MEANINGS[trait]}" for trait in card.traits)
    level = f" (while the scores are level, it {_movement(card, True)})" if card.level_pattern else ""
    return (
        f"Cost {card.cost}, worth {card.worth}, quantity {card.quantity}{traits}. It {_movement(card, False)}{level}."
    )


def _movement(card: Card, level: bool) -> str:
    marks = {at: mark for at, mark in card.reach(DMO, level).marks.items() if within_reach(at)}
    parts = [
        f"{verb}{' by a jump' if mark.isupper() else ''} {listed(list(_ways(offsets)), 'or')}"
        for letter, verb in _VERBS.items()
        for mark in (letter, letter.upper())
        if (offsets := {at for at in marks if marks[at] == mark})
    ]
    return "; it ".join(parts) or "cannot move"


def _ways(offsets: set[Offset]) -> Iterator[str]:
    lines: dict[str, set[int]] = {}
    bent = []
    for x, y in sorted(offsets, key=lambda at: (-at[1], at[0])):
        along = "forward" if y > 0 else "back"
        side = "" if (-x, y) in offsets else "right" if x > 0 else "left"
        if x and y and abs(x) != abs(y):
            bent.append(f"{abs(y)} {along} and {abs(x)} {side or 'sideways'}")
        else:
            way = along if not x else (side or "sideways") if not y else f"diagonally {along} {side}".strip()
            lines.setdefault(way, set()).add(max(abs(x), abs(y)))
    for name, ways in _TOGETHER:
        if ways[0] in lines and all(lines.get(way) == lines[ways[0]] for way in ways):
            lines = {name: lines[ways[0]]} | {way: far for way, far in lines.items() if way not in ways}
    for way, far in lines.items():
        is_range = 1 < len(far) == max(far)
        yield f"{f'up to {max(far)}' if is_range else listed(sorted(far), 'or')} {way}"
    yield from dict.fromkeys(bent)
