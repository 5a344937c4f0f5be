"""The refusal of a turn: its faults and a choice for the player, and the two ways to enforce it for the host."""

from __future__ import annotations

from collections.abc import Iterator

from rules.events import Refusal
from rules.games.playthings.rules.actions import Turn
from rules.games.playthings.rules.lateness import Charge
from rules.games.playthings.rules.turn import TurnAttempt
from rules.wording import duration, listed


def refusal_of(attempt: TurnAttempt, charge: Charge, reserves: int, period: int | None) -> Refusal:
    """`reserves` is what the player has left once the turn's time is charged."""
    lines = [f"Action {n}: {' '.join(_sentences([f.text for f in faults]))}" for n, faults in attempt.faults.items()]
    every = [fault for faults in attempt.faults.values() for fault in faults]
    # Until all of it is read, nobody knows whether the turn is illegal.
    first = next((fault for fault in every if fault.kind != "illegal"), every[0])
    rule = attempt.field.terms.cited_as.get(first.rule, first.rule)
    refusal = Refusal(first.kind, "\n".join(lines), rule, "\n".join(_advice(attempt, charge, reserves, period)))
    if first.kind == "illegal":
        refusal.question = _question(attempt, reserves)
    return refusal


def _sentences(texts: list[str]) -> list[str]:
    first, *rest = dict.fromkeys(texts)
    return [first, *(text[0].upper() + text[1:] for text in rest)]


def _actions(numbers: list[int]) -> str:
    return f"{'action' if len(numbers) == 1 else 'actions'} {listed(numbers)}"


def _without_faults(attempt: TurnAttempt) -> str:
    """Follows "played"."""
    return f"without {_actions(list(attempt.faults))}" if attempt.kept else "as a pass"


def _question(attempt: TurnAttempt, reserves: int) -> str:
    played = f"played {_without_faults(attempt)}"
    if attempt.kept:
        played += f", as “{Turn(tuple(attempt.kept.values()))}”"
    if not reserves:
        return f"You have no reserve to pay for sending your turn again, so it is to be {played}."
    return f"Do you want your turn {played}, or will you pay 1 reserve (you have {reserves}) and send it again?"


def _advice(attempt: TurnAttempt, charge: Charge, reserves: int, period: int | None) -> Iterator[str]:
    seat = attempt.field.seat
    yield f"/enforce {seat} plays the turn {_without_faults(attempt)}, and costs no reserve."
    if reserves:
        fresh = f", and starts a fresh {duration(period)}" if period else ""
        yield f"/enforce {seat} resubmit costs 1 reserve, leaving {reserves - 1}{fresh}."
    else:
        yield f"{seat} has no reserve left to pay for a resubmission."
    if any(charge):
        yield f"The time entered is charged first: that {charge.told(seat)}."
