"""What players submit, and how it is read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, Literal

from rules.cells import Cell
from rules.events import Ambiguous, Unreadable
from rules.games.doors_from_failure.maze import LETTERS, LOCK, Way
from rules.moves.message import Message, Names
from rules.moves.spelling import with_digits
from rules.moves.tokens import undecorated
from rules.seats import SEATS, Seat
from rules.wording import listed, spaced

CHALLENGE: Final = "challenge"
LONGEST_ROUTE = 500

COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}

_WAYS = Names("a direction", {f"{way}{ending}": way for ending in ("", "wards") for way in Way})
_ARROWS = str.maketrans({arrow: f" {step} " for arrow, step in zip("↑⬆↓⬇←⬅→➡", "uuddllrr", strict=True)})
_BOARD_AND_CELL = re.compile(r"([xy])([a-z][0-9]{1,2})")
_STEP = "up|down|left|right|[udlr↑⬆↓⬇←⬅→➡]"
# `D3` may be a doorway, and in `up 3 right` the count may belong to either, so those are no repeats.
_COUNT_AFTER = re.compile(rf"(?<![^\W_])({_STEP})[ (]*[x×] ?([1-9][0-9]?)(?![^\W_])")
_COUNT_BEFORE = re.compile(rf"([1-9][0-9]?)({_STEP})")
_COUNTS_BEFORE = re.compile(rf"(?<![^\W_])(?:{_COUNT_BEFORE.pattern})+(?![^\W_])")
_WORD = "up|down|left|right|north|south|west|east"
_BETWEEN_STEPS = re.compile(r"([,;\n]|\bthen\b|\band\b)")
_COUNTED_STEP = re.compile(rf"\s*(?:go )?(?:({_WORD}) +([1-9][0-9]?)|([1-9][0-9]?) +({_WORD}))[\s.]*")
_LABELS = ("maze", "side", "position", "location", "coord", "coords", "coordinates", "type", "kind")
_WALKING = ("head", "heading", "walk", "walking", "room", "rooms", "step", "steps", "space", "square", "tile")


@dataclass(frozen=True)
class DoorPlacement:
    board: Seat
    cell: Cell
    kind: str

    def __str__(self) -> str:
        return f"{LETTERS[self.board]} {self.cell} {self.kind}"


@dataclass(frozen=True)
class Route:
    ways: tuple[Way, ...] = ()

    def __str__(self) -> str:
        return spaced(way.name[0] for way in self.ways) or "none"


RoundMove = DoorPlacement | Way | Literal["challenge"]


def read_placement(text: str, placer: Seat, kinds: Iterable[str]) -> DoorPlacement:
    words = Message(text).words
    message = Message(part for word in words for part in _BOARD_AND_CELL.sub(r"\1 \2", word).split())
    names = {kind: kind for kind in kinds}
    doors = Names("one door", names | ({"locked": LOCK} if LOCK in names and "locked" not in names else {}))
    boards = [seat for seat in SEATS if LETTERS[seat].lower() in message.words]
    message.skip("x", "y", "board", "door", "doorway", *(word for word in _LABELS if not doors.fitting(word)))
    if len(boards) != 1:
        message.fault("Name one board: X or Y.")
    elif boards != [placer] and ("my", "board") in pairwise(words):
        raise Ambiguous(f"This says “my board”, but board {LETTERS[placer.other]} is {placer.other}'s.")
    cells = message.cells(1)
    kind = message.one(doors)
    message.done()
    return DoorPlacement(boards[0], cells[0], kind)


def read_move(text: str, mover: Seat) -> Way | Literal["challenge"]:
    message = _directions(text)
    message.skip(LETTERS[mover].lower(), "letter", "one", "1", "call", "calling", *_WALKING)
    moves: list[Way | Literal["challenge"]] = [CHALLENGE] if message.has(CHALLENGE, "challenging") else []
    moves += message.all(_WAYS)
    if not moves:
        message.fault("Name a direction (up, down, left or right), or call challenge.")
    message.done()
    if len(moves) > 1:
        raise Ambiguous(f"A move is one room or a challenge, but this names {listed(moves[:8])}.")
    return moves[0]


def read_route(text: str) -> Route:
    message = _directions(_written_out(text))
    if any(character.isdigit() for word in message.words for character in word):
        message.fault("Write a repeated step as 4U or up x4.")
    none = (
        message.has("none", "no")
        if {"none", "route", "path"} & set(message.words) or len(message.words) == 1
        else False
    )
    message.skip("route", "path", "there", "have", *_WALKING)
    ways = message.all(_WAYS)
    if none == bool(ways):
        message.fault("Give either a route, such as u u r d, or none.")
    if len(ways) > LONGEST_ROUTE:
        message.fault(f"A route has at most {LONGEST_ROUTE} steps.")
    message.done()
    return Route(tuple(ways))


def with_counts_as_digits(text: str) -> str:
    counts = {"once": "1", "twice": "2", "thrice": "3"}
    plain = re.sub(r"\b(?:once|twice|thrice)\b", lambda word: counts[word[0]], with_digits(text))
    return re.sub(r"(?<=\d) (?:times?|rooms?|steps?|spaces?)\b", "", plain)


def _written_out(text: str) -> str:
    """The route with each `up x4` and `4U` as four steps."""
    steps = 0

    def repeated(step: str, times: str) -> str:
        nonlocal steps
        steps += int(times)
        if steps > LONGEST_ROUTE:
            raise Unreadable(f"A route has at most {LONGEST_ROUTE} steps.")
        return f" {COMPASS.get(step, step)[0]} " * int(times)

    def alone(part: str) -> str:
        """Between two commas, a count can belong to only one step."""
        found = _COUNTED_STEP.fullmatch(with_counts_as_digits(part))
        return repeated(found[1] or found[4], found[2] or found[3]) if found else part

    plain = "".join(map(alone, _BETWEEN_STEPS.split(undecorated(text).lower())))
    plain = _COUNT_AFTER.sub(lambda found: repeated(found[1], found[2]), plain)
    return _COUNTS_BEFORE.sub(lambda run: _COUNT_BEFORE.sub(lambda found: repeated(found[2], found[1]), run[0]), plain)


def _directions(text: str) -> Message:
    """Arrows are the directions where no word is one. Among such words, an arrow may only part them."""
    plain = undecorated(text)
    words = _steps_apart(plain)
    named = sum(bool(_WAYS.fitting(word)) for word in words)
    if not named:
        return Message(_steps_apart(plain.translate(_ARROWS)))
    if (arrows := len(re.findall("[→➡]", plain))) and (re.search(r"[→➡]\W*$", plain) or 1 < named != arrows + 1):
        raise Ambiguous("An arrow here could be a step to the right. Use only words, or only arrows.")
    return Message(words)


def _steps_apart(text: str) -> list[str]:
    # `do` would be taken as short for down.
    words = (COMPASS.get(word, word) for word in Message(text).words if word != "do")
    return [part for word in words for part in (word if set(word) <= set("udlr") else [word])]
