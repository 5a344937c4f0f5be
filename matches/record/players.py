"""Which player, or which view, a typed word means."""

from __future__ import annotations

import re

from matches.record.names import name_key
from rules.events import Ambiguous, Refusal
from rules.seats import SEATS, Pair, Seat, View


def seat_named(word: str, names: Pair[str]) -> Seat | None:
    """The player meant by a name, a seat, or a prefix of just one name."""
    key = name_key(" ".join(word.split()))
    whole = [seat for seat in SEATS if key in (name_key(names[seat]), seat.value)]
    fitting = whole or [seat for seat in SEATS if key and name_key(names[seat]).startswith(key)]
    if not fitting and key.startswith("@"):
        return seat_named(key.lstrip("@"), names)
    return fitting[0] if len(fitting) == 1 else None


def take_seat(text: str, names: Pair[str]) -> tuple[Seat, str]:
    """The player named by the longest run of opening words, and what follows them."""
    words = list(re.finditer(r"\S+", text[:100]))
    runs = (text[: word.end()] for word in reversed(words))
    readings = [(seat, run) for run in runs if (seat := seat_named(run.rstrip(":"), names))]
    if not readings:
        raise no_such_player(words[0][0] if words else "", names)
    seat, run = readings[0]
    # In "Ana by default", "Ana by" must not pass for Ana Byrne.
    if name_key(" ".join(run.rstrip(":").split())) != name_key(names[seat]) and seat.other in dict(readings):
        raise Ambiguous(f"“{run}” could mean {names.dmo} or {names.ec}. Write dmo or ec in place of the name.")
    return seat, text[len(run) :].strip()


def view_named(word: str, names: Pair[str]) -> View:
    if word.lower() in tuple(View):
        return View(word.lower())
    if seat := seat_named(word, names):
        return seat.view
    raise Refusal("usage", f"“{word[:40]}” is no view. Use public, {names.dmo}, {names.ec}, spectator or host.")


def no_such_player(word: str, names: Pair[str]) -> Refusal:
    if word and all(name_key(name).startswith(name_key(word)) for name in names):
        return Ambiguous(f"“{word}” could be {names.dmo} or {names.ec}.")
    fault = f"“{word[:40]}” is not a player here." if word else "Name a player."
    return Refusal("usage", f"{fault} The players are {names.dmo} (dmo) and {names.ec} (ec).")


def audience_name(view: View, names: Pair[str]) -> str:
    return names[view.seat] if view.seat else view.value
