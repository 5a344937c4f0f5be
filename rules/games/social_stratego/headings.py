"""A move given by its direction, as in “Ada forward two”."""

from __future__ import annotations

import re
from typing import NamedTuple

from rules.cells import Offset
from rules.games.social_stratego.terrain import Terrain
from rules.games.social_stratego.words import Vocabulary
from rules.seats import Seat

UP = (0, -1)
_IN_PICTURE = {"up": UP, "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_COMPASS = {"north": UP, "south": (0, 1), "west": (-1, 0), "east": (1, 0)}
_AHEAD = {"forward": 1, "forwards": 1, "fwd": 1, "ahead": 1, "back": -1, "backward": -1, "backwards": -1}
_VERBS = {"advance": 1, "advances": 1, "push": 1, "retreat": -1, "retreats": -1}
_A_STEP = re.compile(r"\ba (?=(?:space|square|step|cell)\b)")
_DISTANCES = {"one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, **{str(n): n for n in range(1, 10)}}
HEADING_WORDS = (*_IN_PICTURE, *_COMPASS, *_AHEAD, "diagonal", "diagonally")


class Heading(NamedTuple):
    way: Offset
    distance: int | None
    is_sure: bool
    """A player whose army faces down the picture may give left, right or up as the army sees it."""
    rest: str
    """The message without these words."""


def forward(terrain: Terrain, seat: Seat) -> Offset:
    own, enemy = terrain.homes[seat], terrain.homes[seat.other]
    across, down = (
        sum(cell[axis] for cell in enemy) / len(enemy) - sum(cell[axis] for cell in own) / len(own) for axis in (0, 1)
    )
    return (1 if across > 0 else -1, 0) if abs(across) > abs(down) else (0, 1 if down > 0 else -1)


def heading_in(text: str, words: Vocabulary, ahead: Offset) -> Heading | None:
    """The one direction in a plain text, and its distance. A piece's name is neither."""
    text = _A_STEP.sub("one ", text)
    said = [word for word in re.findall(r"[^\W_]+", text) if not words.is_name(word)]
    ways, distances = [word for word in said if word in HEADING_WORDS], [word for word in said if word in _DISTANCES]
    if distances and not ways:
        ways = [word for word in said if word in _VERBS]
    if len(ways) != 1 or len(distances) > 1 or ways[0].startswith("diagonal"):
        return None
    [word] = ways
    sign = (_AHEAD | _VERBS).get(word, 0)
    way = (_IN_PICTURE | _COMPASS).get(word) or (ahead[0] * sign, ahead[1] * sign)
    is_sure = word not in _IN_PICTURE or ahead == UP or way == ahead
    if counted := re.search(rf"\b{distances[0]} (\w+)", text) if distances else None:
        # “One Ada left” counts her.
        is_sure = is_sure and not words.is_name(counted[1])
    rest = re.sub(rf"(?<![^\W_])(?:{'|'.join(ways + distances)})(?![^\W_])", " ", text)
    return Heading(way, _DISTANCES[distances[0]] if distances else None, is_sure, rest)
