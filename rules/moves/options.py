"""A shape from plain options: words, numbers, cells, players, lists, tuples, `Some` and `TEXT`.

A game script's questions and the table's submissions are written in these terms. The move is a `ChosenMove`, whose
value is the option that was chosen: a tuple for a tuple, and a list for `Some`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from rules.cells import Cell
from rules.moves.listing import fillings
from rules.moves.shapes import PREPOSITIONS, AsChosen, Cells, MoveShape, Numbers, OneOf, Parts, Several, Text, Words
from rules.moves.talk import VERBS
from rules.seats import PLACEHOLDER

TEXT = Text()
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"C": ("clubs", "♣♧"), "D": ("diamonds", "♦♢"), "H": ("hearts", "♥♡"), "S": ("spades", "♠♤")}
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)

_ALL_CARDS = frozenset(CARDS)
_RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_CARD_SPELLINGS = {
    spelling: rank + letter
    for rank, name in zip(RANKS, _RANK_NAMES, strict=True)
    for letter, (suit, signs) in SUITS.items()
    for spelling in (
        *(rank + sign for sign in signs),
        *(f"{r}{of}{suit}" for r in (rank, name) for of in (" ", " of ")),
    )
}
_CELL = re.compile("[A-Z][1-9][0-9]?")
_YES_AND_NO = {"yes": "True", "no": "False"}
LONGEST_OPTION = 200
LARGEST_NUMBER = 10**15 - 1
LONGEST_MERGED_RANGE = 1000
MOST_TO_CHOOSE_FROM = 100_000
MOST_IN_ALL = 1_000_000
MOST_PARTS = 100
MOST_CHOSEN = 500


class Some(NamedTuple):
    """A list of `least` to `most` of the options, none more often than it is among them."""

    options: Any
    least: int
    most: int


class BadOptions(ValueError):
    """Options that are not written as they must be."""


def shape_of(options: Any) -> AsChosen:
    if _size(options) > MOST_IN_ALL:
        raise BadOptions(f"all their lists together hold at most {MOST_IN_ALL:,} options")
    return AsChosen(_shape(options, is_last=True))


def _size(options: Any) -> int:
    """How many options their shape will hold. A range is written out in a `Some`, or if it is short and in a list."""
    if isinstance(options, Some):
        return at_most(options.options) + _size(options.options)
    if isinstance(options, tuple):
        return sum(map(_size, options))
    if isinstance(options, list | set | frozenset):
        return sum(1 if type(each) is str else _size_in_a_list(each) for each in options)
    return 1


def _size_in_a_list(member: Any) -> int:
    return min(len(member), LONGEST_MERGED_RANGE) if isinstance(member, range) else _size(member)


def at_most(options: Any) -> int:
    """A number that the moves do not exceed, and that is 0 only if there is no move."""
    if isinstance(options, Some):
        each = at_most(options.options)
        is_possible = options.least <= min(options.most, each)
        return int(min(each + 1, MOST_TO_CHOOSE_FROM) ** min(options.most, each, 20)) if is_possible else 0
    if isinstance(options, tuple):
        return min(prod(map(at_most, options)), LARGEST_NUMBER)
    if isinstance(options, list | set | frozenset):
        return sum(1 if type(member) is str else at_most(member) for member in options)
    return len(options) if isinstance(options, range) else 1


def _shape(options: Any, is_last: bool, after: Sequence[str] = PREPOSITIONS) -> MoveShape:
    if type(options) is str or (type(options) is list and set(map(type, options)) <= {str, int}):
        # By far the commonest case, and a playtest meets it at every move.
        leaves = list(_leaves([options] if type(options) is str else options, after))
        return leaves[0] if len(leaves) == 1 else OneOf(*leaves)
    members = list(_members(options))
    ranges = [member for member in members if isinstance(member, range)]
    if ranges and len(members) > 1 and sum(map(len, ranges)) <= LONGEST_MERGED_RANGE:
        members = [each for member in members for each in (member if isinstance(member, range) else [member])]
        ranges = []
    if not is_last and any(member is TEXT for member in members):
        raise BadOptions("TEXT may only stand last")
    shapes = [*_leaves([member for member in members if _is_single(member)], after), *map(_numbers, ranges)]
    shapes += [_several(each) for each in members if isinstance(each, Some) and each.least <= each.most]
    shapes += _tuples([member for member in members if type(member) is tuple], is_last)
    shapes += [TEXT] if any(member is TEXT for member in members) else []
    return shapes[0] if len(shapes) == 1 else OneOf(*shapes)


def _members(options: Any) -> Iterator[Any]:
    """Lists within lists are one choice. A set has no order of its own, so it is given one."""
    if isinstance(options, list):
        for member in options:
            yield from _members(member)
    elif isinstance(options, set | frozenset):
        yield from _members(sorted(options, key=lambda member: (not isinstance(member, int), _sort_key(member))))
    elif _is_single(options) or options is TEXT or isinstance(options, range | tuple):
        yield options
    else:
        raise BadOptions(f"{str(options)[:40]} cannot be an option")


def _sort_key(member: Any) -> Any:
    return member if isinstance(member, int) else str(member)


def _is_single(option: Any) -> bool:
    return isinstance(option, str | int | float)


def _text_of(single: Any) -> str:
    """A player is written as their seat, within a text too."""
    text = PLACEHOLDER.sub(r"\1", " ".join(str(single).split()))
    if not text:
        raise BadOptions("an empty text cannot be an option")
    if len(text) > LONGEST_OPTION:
        raise BadOptions(f"an option is at most {LONGEST_OPTION} characters long")
    return text


def _numbers(numbers: Sequence[int]) -> Numbers:
    ends = [*numbers[:1], *numbers[-1:]] if isinstance(numbers, range) else numbers
    if any(abs(number) > LARGEST_NUMBER for number in ends):
        raise BadOptions("a number among the options has at most 15 digits")
    return Numbers(numbers, only=True, may_be_negative=min(ends, default=0) < 0)


def _leaves(singles: Sequence[Any], after: Sequence[str]) -> Iterator[MoveShape]:
    numbers, cells, others = [], [], []
    for each in singles:
        if type(each) is int:
            numbers.append(each)
        elif cell := type(each) is str and _as_cell(each):
            cells.append(cell)
        else:
            others.append(each)
    if others:
        yield _words(others)
    if numbers:
        yield _numbers(numbers)
    if cells:
        yield Cells(cells, only=True, after=after, value=str)


@lru_cache(maxsize=1024)
def _as_cell(text: str) -> Cell | None:
    return Cell.named(text) if _CELL.fullmatch(text) else None


def _words(options: Sequence[Any]) -> Words:
    texts = list(map(_text_of, options))
    known = dict(zip(texts, options, strict=True))
    if _ALL_CARDS.issuperset(texts):
        # Every card is known, so that one which is not held is refused as that, and not as unreadable.
        cards = {card: card for card in CARDS}
        return Words(cards, _CARD_SPELLINGS, what="card", kind="name", only=True).offering(texts)
    others = {str(int(each)): str(each) for each in options if type(each) is float and each.is_integer()}
    others |= _YES_AND_NO if any(type(each) is bool for each in options) else {}
    others |= _CARD_SPELLINGS if not _ALL_CARDS.isdisjoint(known) else {}
    also = {spelling: text for spelling, text in others.items() if text in known and spelling not in known}
    are_verbs = all(text.lower() in VERBS for text in texts)
    return Words(known, also, kind="verb" if are_verbs else "word", may_be_cut=True, only=True).offering(texts)


def _several(some: Some) -> Several:
    if at_most(some.options) > MOST_TO_CHOOSE_FROM:
        raise BadOptions(f"several chooses among at most {MOST_TO_CHOOSE_FROM:,} options")
    if some.least > MOST_CHOSEN:
        raise BadOptions(f"several chooses at most {MOST_CHOSEN} options")
    each = _shape(some.options, is_last=False)
    stock = Counter(" ".join(filled.words) for filled in fillings(each))
    several = Several(each, some.least, min(some.most, MOST_CHOSEN), stock)
    several.order_matters = True
    return several


def _tuples(tuples: Iterable[tuple[Any, ...]], is_last: bool) -> list[MoveShape]:
    """Tuples that differ only in their last, single part become one shape, since a list may hold thousands."""
    shapes: list[MoveShape] = []
    endings: dict[tuple[Any, ...], list[Any]] = {}
    for parts in tuples:
        if not parts:
            raise BadOptions("an empty tuple cannot be an option")
        if len(parts) > MOST_PARTS:
            raise BadOptions(f"a tuple is one move, of at most {MOST_PARTS} parts. For a choice, give a list")
        if all(map(_is_single, parts)):
            endings.setdefault(parts[:-1], []).append(parts[-1])
        else:
            shapes.append(_parts(parts, is_last))
    return [*shapes, *(_parts((*start, lasts), is_last) for start, lasts in endings.items())]


def _parts(parts: Sequence[Any], is_last: bool) -> Parts:
    shapes = [_shape(part, is_last and at == len(parts) - 1) for at, part in enumerate(parts)]
    if len(cells := [shape for shape in shapes if isinstance(shape, Cells)]) > 1:
        # Or "to c4 from c3" would be read the wrong way round.
        cells[0].after = ("from", "on", "at")
    for at, (part, shape) in enumerate(zip(parts, shapes, strict=True)):
        if type(part) is str and isinstance(shape, Words) and not shape.what:
            shape.may_be_left_out = len(parts) > 1
            shape.kind = "verb" if at == 0 else shape.kind
    return Parts(*shapes)
