"""What players submit, and how it is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final, Literal

from rules.cells import Cell
from rules.events import Ambiguous, Unreadable
from rules.games.doors_from_failure.maze import LETTERS, LOCK, Maze, Way
from rules.moves import strict
from rules.moves.shapes import (
    NOTHING,
    Cells,
    Joining,
    Maybe,
    MoveShape,
    OneOf,
    OwnNotation,
    Parts,
    Several,
    Synonyms,
    Typed,
    Unlisted,
    Words,
    joined,
    link,
    verb,
    word,
)
from rules.moves.spelling import COMMON_WORDS, with_digits
from rules.moves.tokens import as_cell, folded
from rules.seats import Seat
from rules.wording import listed, spaced

CHALLENGE: Final = "challenge"
LONGEST_ROUTE = 500
BOARD_WORDS = ("x", "y", "board", "door", "doorway")

_SPELLINGS = {
    Way.UP: "u up upward upwards north ↑ ⬆",
    Way.DOWN: "d down downward downwards south ↓ ⬇",
    Way.LEFT: "l left leftwards west ← ⬅",
    Way.RIGHT: "r right rightwards east → ➡",
}
_WAYS = {spelling: way for way, spellings in _SPELLINGS.items() for spelling in spellings.split()}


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


# A round.


def placement_shape(boards: Mapping[Seat, Maze], kinds: Collection[str], allowed: Sequence[str]) -> MoveShape:
    locked = {"locked": LOCK} if LOCK in kinds and "locked" not in kinds else {}
    kind = Words(list(kinds), locked, what="door", may_be_cut=True, after=("a", "an", "the", "type", "kind"))

    def on_board(owner: Seat) -> MoveShape:
        # Never "my board", which may contradict the letter.
        label, letter = link("board", "maze", after=("on",)), word(LETTERS[owner], after=("on",))
        board = Parts(Maybe(Typed(label)), letter, make=lambda *_: owner, in_order=True)
        doorway = Cells(boards[owner].free_doorways, after=("on", "at", "in", "doorway", "position", "coords"))
        return Parts(board, doorway, kind.offering(allowed), Joining("door"), make=DoorPlacement)

    return OneOf(*map(on_board, boards))


def placement_synonyms(placer: Seat) -> Synonyms:
    board = "(?:board|side|maze|grid|map)"
    return {
        # Or the letter would be taken for a column.
        r"([xy])(?= \d)": r"\1,",
        rf"my(?: own)? {board}|mine|myself|(?:on|for) me": LETTERS[placer].lower(),
        rf"(?:her|their|your|other|opponent|opp|enemy|(?!this\b)\w+s) {board}|hers|theirs|yours"
        r"|(?:on|for) (?:him|his|her|them|(?:the |my )?(?:opponent|opp|enemy))": LETTERS[placer.other].lower(),
        "locking|locked(?= door)": LOCK,
    }


def move_shape(mover: Seat) -> MoveShape:
    also = {spelling: str(way) for spelling, way in _WAYS.items()} | {
        f"to the {side}": side for side in ("left", "right")
    }
    way = Words({str(way): way for way in Way}, also, after=())
    one_room = Joining(*(f"{one} {room}" for one in ("one", "1") for room in ("room", "step", "space")))
    challenge = verb(CHALLENGE, "call challenge", "call a challenge")
    return OneOf(joined(way, Joining(LETTERS[mover]), one_room), Unlisted(challenge))


MOVE_SYNONYMS: Synonyms = {
    r"(?:arrow|point\w*) (up|down|left|right)|(up|down|left|right) arrow": r"\1\2",
    r"(up|down|left|right)(?:\W+\1)+": r"\1",
    "twice": "2",
    "one|1|once": "",
    "challenging": CHALLENGE,
    "(?:all|thats|youre|ur) right|right (?:now|then|so)|(?:whats|wake|shut|hurry|keep it) up": "",
}


# A route.

_CANONICAL_ROUTE = Parts(
    Several(Words({way.name[0]: way for way in Way}), 0, LONGEST_ROUTE), make=lambda ways: Route(tuple(ways))
)
_STEP = "|".join(sorted(_WAYS, key=len, reverse=True))
_COUNT = "([1-9][0-9]?)"
_BETWEEN_STEPS = re.compile(r"[,;\n]|\bthen\b|\band(?= +\S)")
_A_WORD_AND_ITS_COUNT = re.compile(rf"\s*(?:(?=\w\w)({_STEP}) +{_COUNT}|{_COUNT} +(?=\w\w)({_STEP}))[\s.]*")
# `D3` may be a doorway, and in `up 3 right` the count may belong to either, so those are no repeats.
_COUNT_AFTER = re.compile(rf"(?<![^\W_])({_STEP})[ (]*[x×] ?{_COUNT}(?![^\W_])\)?")
_COUNT_BEFORE = re.compile(rf"{_COUNT}({_STEP})")
_COUNTS_BEFORE = re.compile(rf"(?<![^\W_])(?:{_COUNT_BEFORE.pattern})+(?![^\W_])")
_TALK = re.compile(r"\b(?:lul[lu]?|dud|dull|url|up north|down south)\b|\A(?:r )?u (?:up|down|left|right)\Z|\A[:;]")
"""Words and smileys that happen to be spelt with steps."""
_NO_ROUTE = re.compile(
    r"\b(?:concede|impossible|none|no (?:way|path|route)|(?:im|i am) (?:stuck|trapped)"
    r"|(?:dont|cant|cannot|do not) (?:see|find|have)|there (?:isnt|is not)|got nothing)\b"
)
_ROUTE_WORDS = (*_WAYS, "twice", "thrice", NOTHING, "times", "all", "round", "around", "until", "back", "repeat")
"""A route that skipped one of these would be another route."""
MOST_UNKNOWN_WORDS = 3


def route_notation(improvise: Callable[[Random], str]) -> OwnNotation:
    return OwnNotation(
        lambda text: strict.parse(_CANONICAL_ROUTE, text),
        read_route,
        lambda: _ROUTE_WORDS,
        _likely_routes,
        improvise,
        has_several_actions=True,
    )


def read_route(text: str) -> Route:
    plain = re.sub(
        r"\A(?:my )?(?:route|path)(?: is)?\b[\s:]*|(?<!\.)[.!]\Z", "", re.sub("[*_]", " ", folded(text)).strip()
    )
    if plain.strip(" :") in (NOTHING, "no route", "no path"):
        return Route()
    if _TALK.search(plain):
        raise Unreadable("This may be only a remark. Write a route with its steps apart, such as “u u r d”.")
    said = re.findall(r"[^\W_]+|\.\.+|[^\s,;:>\-–—]", _written_out(plain))
    steps = [step for word in said for step in (word if set(word) <= set("udlr") else [word])]
    arrows, named = sum(step in "→➡" for step in steps), sum(step.isalpha() for step in steps)
    if named and arrows:
        # Among words an arrow may part the steps, and then one stands between each two.
        if named != arrows + 1 or any(step not in "→➡" for step in steps[1::2]):
            raise Ambiguous("An arrow here could be a step to the right. Use only words, or only arrows.")
        steps = steps[::2]
    unread = list(dict.fromkeys(f"“{step[:30]}”" for step in steps if step not in _WAYS))[:6]
    if unread or not steps:
        fault = f"Could not read {listed(unread)}. " if unread else ""
        raise Unreadable(f"{fault}Write a route, such as “u u r d” or “up x2, right”; or “none”.")
    if len(steps) > LONGEST_ROUTE:
        raise Unreadable(f"A route has at most {LONGEST_ROUTE} steps.")
    return Route(tuple(_WAYS[step] for step in steps))


def _written_out(text: str) -> str:
    """The route with each `up x4`, `4U` and `4 up,` as four steps."""

    def alone(part: str) -> str:
        """Between two commas, a count can belong to only one step."""
        found = _A_WORD_AND_ITS_COUNT.fullmatch(_with_counts_as_digits(part))
        return _repeated(found[1] or found[4], found[2] or found[3]) if found else part

    parts = _BETWEEN_STEPS.split(text)
    plain = " , ".join(map(alone, parts)) + ("" if parts[-1].strip() else " ...")
    plain = _COUNT_AFTER.sub(lambda found: _repeated(found[1], found[2]), plain)
    return _COUNTS_BEFORE.sub(lambda run: _COUNT_BEFORE.sub(lambda one: _repeated(one[2], one[1]), run[0]), plain)


def _repeated(step: str, times: str) -> str:
    return f" {step} " * int(times)


def _with_counts_as_digits(text: str) -> str:
    counts = {"once": "1", "twice": "2", "thrice": "3"}
    plain = re.sub(r"\b(?:once|twice|thrice)\b", lambda word: counts[word[0]], with_digits(text))
    return re.sub(r"(?<=\d) (?:times?|rooms?|steps?|spaces?)\b", "", plain)


def _likely_routes(text: str) -> Iterable[str]:
    """Among remarks, and with the counts all before their steps or all after."""
    text = re.sub(r"\b[udlr]{2,}\b(?<!\bur)", lambda run: " ".join(run[0]), _with_counts_as_digits(text))
    said = re.findall(r"[a-z]+|\d+|[↑⬆↓⬇←⬅→➡]", re.sub(r"(?<![a-z])[x×](?= ?\d)|arrow", "", text))
    has_words = any(each in _WAYS and each.isalpha() for each in said)
    if re.search(r"\) ?[x×]? ?\d|\d ?[x×]? ?\(", text) or (has_words and re.search("[→➡]", text)):
        # A count may be of a whole bracket, and an arrow among words may only part them.
        return []
    steps = " ".join(_WAYS[each].name[0] if each in _WAYS else each for each in said if each in _WAYS or each.isdigit())
    if _NO_ROUTE.search(text):
        return [NOTHING] if len(steps) < 2 else []
    others = {each for each in said if each not in _WAYS and not each.isdigit()} - COMMON_WORDS
    if len(steps) < 2 or len(others) > MOST_UNKNOWN_WORDS or others & set(_ROUTE_WORDS):
        return []
    before = re.sub(r"\b([1-9][0-9]?) ([UDLR])", lambda found: _repeated(found[2], found[1]), steps)
    after = re.sub(r"([UDLR]) ([1-9][0-9]?)\b", lambda found: _repeated(found[1], found[2]), steps)
    return [" ".join(route.split()) for route in (before, after)]


def after_click(text: str, spots: Sequence[str]) -> str:
    """A drag is the step that it points along. A click, such as `X B3`, is part of a placement."""
    ends = [cell for spot in spots if (cell := as_cell(spot.split()[-1].lower()))]
    if len(ends) == 2:
        across, down = ends[1].col - ends[0].col, ends[1].row - ends[0].row
        if bool(across) == bool(down) or spots[0].split()[0] != spots[1].split()[0]:
            raise Unreadable("Drag a letter straight up, down, left or right, on its own board.")
        spots = [str(Way(((across > 0) - (across < 0), (down > 0) - (down < 0))))]
    return " ".join([text.rstrip(), *spots]).lstrip()
