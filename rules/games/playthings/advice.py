"""The refusal of a turn: its faults for the player, and the two ways to enforce it for the host."""

from __future__ import annotations

from collections.abc import Iterator

from rules.events import Refusal
from rules.games.playthings.actions import Turn
from rules.games.playthings.lateness import PERIOD, Charge
from rules.games.playthings.turn import Attempt
from rules.wording import counted, listed


def refusal_of(attempt: Attempt, charge: Charge, reserves: int) -> Refusal:
    """`reserves` is what the player has left once the turn's time is charged."""
    lines = [f"Action {n}: {' '.join(_sentences([f.text for f in faults]))}" for n, faults in attempt.faults.items()]
    first = next(iter(attempt.faults.values()))[0]
    rule = attempt.field.terms.cited_as.get(first.rule, first.rule)
    return Refusal(first.kind, "\n".join(lines), rule, "\n".join(_advice(attempt, charge, reserves)))


def _sentences(texts: list[str]) -> list[str]:
    first, *rest = dict.fromkeys(texts)
    return [first, *(text[0].upper() + text[1:] for text in rest)]


def _actions(numbers: list[int]) -> str:
    return f"{'action' if len(numbers) == 1 else 'actions'} {listed(numbers)}"


def _advice(attempt: Attempt, charge: Charge, reserves: int) -> Iterator[str]:
    seat, kept, dropped = attempt.field.seat, Turn(tuple(attempt.kept.values())), _actions(list(attempt.faults))
    keeps = f"keeps {_actions(list(attempt.kept))} ({kept}) and drops {dropped}" if attempt.kept else "plays a pass"
    yield f"/enforce {seat} {keeps}, and costs no reserve."
    if reserves:
        yield f"/enforce {seat} resubmit costs 1 reserve, leaving {reserves - 1}, and starts a fresh {PERIOD} seconds."
    else:
        yield f"{seat} has no reserve left to pay for a resubmission."
    if any(charge):
        yield f"The time entered is charged first: that {charge.told(seat)}."
    without = f"played without {dropped}, as “{kept}”" if attempt.kept else "played as a pass"
    if reserves:
        again = f"pay 1 reserve (you have {counted(reserves, 'reserve')}) and send it again"
        yield f"Ask {seat}: Do you want your turn {without}, or will you {again}?"
    else:
        yield f"Tell {seat}: You have no reserve to send your turn again, so it is {without}."
