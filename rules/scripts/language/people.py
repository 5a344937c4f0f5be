"""The two players, the shared table, and the small helpers that speak of them."""

from __future__ import annotations

import itertools
from typing import Any

from rules.scripts.language.run import is_function, is_whole, quoted

MOST_TURNS_LISTED = 2000


class Player:
    def __init__(self, seat: str) -> None:
        self._seat = seat
        self.name = str(self)
        self.other: Any = None
        self.score: Any = 0
        self.took: int | None = None

    def __repr__(self) -> str:
        """A placeholder, which becomes the name when the text is shown."""
        return "‹" + self._seat + "›"

    def __add__(self, text: str) -> str:
        return str(self) + text

    def __radd__(self, text: str) -> str:
        return text + str(self)

    def __copy__(self) -> Player:
        return self

    def __deepcopy__(self, memo: Any) -> Player:
        return self


class Table:
    def __repr__(self) -> str:
        return "the table"


dmo = Player("dmo")
ec = Player("ec")
dmo.other = ec
ec.other = dmo
table = Table()
players = [dmo, ec]
"""The script's own list, which it may reorder."""
BY_SEAT = {"dmo": dmo, "ec": ec}


def require_player(value: Any, what: str) -> None:
    if value is not dmo and value is not ec:
        raise TypeError(f"{what} must be a player, such as dmo, ec or p.other, and not {quoted(value)}")


def higher(values: Any) -> Player | None:
    has_defaults = type(values).__name__ in ("Counter", "defaultdict")
    if is_function(values):
        first, second = values(dmo), values(ec)
    elif has_defaults or (isinstance(values, dict) and dmo in values and ec in values):
        first, second = values[dmo], values[ec]
    else:
        raise TypeError(f"higher() takes a dict by player, or a function of the player, and not {quoted(values)}")
    if first == second:
        return None
    return dmo if first > second else ec


def turns(first: Player, most: int | None = None) -> Any:
    require_player(first, "The first in turns()")
    if most is not None and not is_whole(most):
        raise TypeError(f"turns() takes a whole number of turns, and not {quoted(most)}")
    order = itertools.islice(itertools.cycle([first, ec if first is dmo else dmo]), most and max(0, most))
    return list(order) if most is not None and most <= MOST_TURNS_LISTED else order


def listed(things: Any, last: str = "and") -> str:
    words = [str(thing) for thing in things]
    if len(words) < 2:
        return words[0] if words else "nothing"
    return ", ".join(words[:-1]) + f" {last} " + words[-1]
