"""What loose words could mean: a door on “his board”, or a route with its steps counted."""

from __future__ import annotations

import re
from collections.abc import Collection
from difflib import get_close_matches

from rules.games.doors_from_failure.maze import LETTERS, Way
from rules.games.doors_from_failure.notation import COMPASS, with_counts_as_digits
from rules.moves.message import Message
from rules.moves.spelling import SMALL_WORDS, with_joined_cells
from rules.moves.tokens import as_cell
from rules.seats import Seat

MOST_STRANGERS = 3
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "twice", "thrice")
WAY_WORDS = (*map(str, Way), *COMPASS, *_COUNTS)
# A route that skipped one of these would be another route.
ROUTE_WORDS = (*WAY_WORDS, "none", "one", "times", "all", "round", "around", "until", "back", "repeat")

_BOARD = r"(?:board|side|maze|grid|map)"
_OWN = re.compile(rf"\b(?:my(?: own)? {_BOARD}|mine|myself|(?:on|for) me)\b")
_OTHER = re.compile(
    rf"\b(?:(?:her|their|your|other|opponent|opp|enemy|(?!this\b)\w+s) {_BOARD}|hers|theirs|yours"
    r"|(?:on|for) (?:him|his|her|them|(?:the |my )?(?:opponent|opp|enemy)))\b"
)
_NO_ROUTE = re.compile(r"\b(?:give up|concede|impossible|no (?:way|path|route)|(?:im|i am) (?:stuck|trapped))\b")
_STEP_OR_COUNT = re.compile(r"(?<![a-z])(?:up|down|left|right|[udlr])(?![a-z])|\d+")


def loose_placements(text: str, placer: Seat, kinds: Collection[str]) -> list[str]:
    boards = {LETTERS[seat] for seat, said in ((placer, _OWN), (placer.other, _OTHER)) if said.search(text)}
    words = Message(_OTHER.sub(" ", _OWN.sub(" ", with_joined_cells(re.sub(r"\b([xy]) ", r"\1, ", text))))).words
    boards |= {word.upper() for word in words if word in ("x", "y")}
    cells = [cell for word in words if (cell := as_cell(word))]
    others = [word for word in words if word not in SMALL_WORDS and len(word) > 1 and not as_cell(word)]
    doors = {kind for word in others for kind in get_close_matches(word, kinds, 1, 0.75)}
    if not len(boards) == len(cells) == len(doors) == 1 or len(others) > MOST_STRANGERS + 1:
        return []
    return [f"{boards.pop()} {cells[0]} {doors.pop()}"]


def loose_routes(text: str) -> list[str]:
    """The counts all come before their steps, or all after."""
    if _NO_ROUTE.search(text):
        return [] if len(_STEP_OR_COUNT.findall(text)) > 1 else ["none"]
    text = re.sub(r"[a-z]+", lambda word: COMPASS.get(word[0], word[0]), with_counts_as_digits(text))
    parts = _STEP_OR_COUNT.findall(text)
    others = set(Message(_STEP_OR_COUNT.sub(" ", text)).words) - SMALL_WORDS
    if len(parts) < 2 or len(others) > MOST_STRANGERS or others & set(ROUTE_WORDS):
        return []
    steps = " ".join(part if part.isdigit() else part[0] for part in parts)
    readings = (re.sub(r"(\d+) ([udlr])", r"\2 x\1", steps), re.sub(r"([udlr]) (\d+)", r"\1 x\2", steps))
    return [route for route in readings if not re.search(r"(?<!\w)\d", route)]
