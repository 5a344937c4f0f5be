"""Fits a message's tokens to a shape. Each is used, and a joining word only where the shape has room for one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.moves.shapes import (
    ABSENT,
    NOTHING,
    Around,
    AsChosen,
    Cells,
    Filled,
    Joining,
    Leaf,
    Maybe,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Words,
)
from rules.moves.spelling import COMMON_WORDS
from rules.moves.tokens import as_cell, as_integer, tokens

BETWEEN_PARTS = ("and", "then", "with")
BETWEEN_MEMBERS = ("and", "&", "+")
MOST_TOKENS = 120
MOST_TOKENS_IN_A_NAME = 8
MOST_WAYS = 64
"""A list of names that can be cut up in more ways than this has no one reading anyway."""
MOST_PARTS_IN_ANY_ORDER = 6
"""Eight colours of a code could be ordered in 40,320 ways, and trying each would take seconds."""

Step = tuple[Filled, int]
"""What was found, and the next token."""


def readings(shape: MoveShape, said: Sequence[str]) -> list[Filled]:
    """Every way in which all the tokens fit. The order of the shape's own parts wins over any other."""
    found: list[Filled] = []
    for any_order in (False, True) if 0 < len(said) <= MOST_TOKENS else ():
        ways = [filled for filled, end in _Matcher(said, any_order).fill(shape, 0) if end == len(said)]
        if whole := [filled for filled in ways if not filled.miscounts]:
            return whole
        found = found or ways
    return found


def readings_from(shape: MoveShape, said: Sequence[str], at: int) -> list[Step]:
    """Every way in which some tokens from here on fit, for a notation that strings shapes together."""
    return [(filled, end) for filled, end in _Matcher(said, any_order=True).fill(shape, at) if not filled.miscounts]


def what_is_lacking(shape: MoveShape, said: Sequence[str]) -> Sequence[str]:
    """If the tokens would fit but for a part or two, a sentence that asks for each."""
    ways = _Matcher(said, any_order=True, may_lack=True).fill(shape, 0) if len(said) <= MOST_TOKENS_IN_A_NAME else ()
    lacking = {filled.miscounts for filled, end in ways if end == len(said) and filled.miscounts}
    fewest = [each for each in lacking if len(each) == min(map(len, lacking))]
    return fewest[0] if len(fewest) == 1 else ()


def key_of(text: str) -> str:
    """A name as it is looked up: `Maths Matters` and `maths-matters` are one."""
    return "".join(tokens(text))


def meanings(words: Words, key: str) -> list[str]:
    """The canonical words that these letters are, or else begin."""
    if not words.lookups:
        words.lookups["whole"] = {}
        for spelling, canonical in words.spellings.items():
            words.lookups["whole"].setdefault(key_of(spelling), {})[canonical] = None
    whole: dict[str, dict[str, None]] = words.lookups["whole"]
    if key in whole:
        return list(whole[key])
    if not words.may_be_cut or key in COMMON_WORDS or key in words.never_cut_to or not key.isalpha():
        return []
    return list({canonical: None for name, found in whole.items() if name.startswith(key) for canonical in found})


def names_at(words: Words, said: Sequence[str], at: int) -> Iterator[tuple[list[str], int]]:
    """What the tokens from here could name, each time with the token after them."""
    for end in range(at + 1, min(len(said), at + MOST_TOKENS_IN_A_NAME) + 1):
        # "1 80" is not 180.
        if end > at + 1 and said[end - 1][0].isdigit() and said[end - 2][-1].isdigit():
            return
        found = meanings(words, "".join(said[at:end]))
        if found and (end == at + 1 or _may_be_parted(words, said[at:end])):
            yield found, end


def _may_be_parted(words: Words, said: Sequence[str]) -> bool:
    """A name may be written with a space in it, as "way gate" is. But "im possible" is two other words."""
    if words.kind == "name" and "".join(said) in words.lookups["whole"]:
        return True
    return any(tokens(spelling)[: len(said) - 1] == tuple(said[:-1]) for spelling in words.spellings)


class _Matcher:
    def __init__(self, said: Sequence[str], any_order: bool, may_lack: bool = False) -> None:
        self.said, self.any_order, self.may_lack = said, any_order, may_lack

    def fill(self, shape: MoveShape, at: int) -> Iterator[Step]:
        match shape:
            case Leaf():
                yield from self._leaf(shape, at)
            case OneOf():
                for option in shape.options:
                    yield from self.fill(option, at)
            case Parts():
                yield from self._parts(shape, at)
            case Several():
                yield from self._several(shape, at)
            case AsChosen():
                yield from ((shape.filled(inner), end) for inner, end in self.fill(shape.inner, at))
            case Around():
                yield from self.fill(shape.inner, at)

    def _leaf(self, shape: Leaf, at: int) -> Iterator[Step]:
        if at >= len(self.said):
            return
        yield from self._bare(shape, at)
        if self.said[at] in shape.after and at + 1 < len(self.said):
            for filled, end in self._bare(shape, at + 1):
                # "The L" is not short for Line Control.
                if not (isinstance(shape, Words) and shape.kind != filled.kinds[0]):
                    yield filled._replace(kinds=("joiner", *filled.kinds)), end

    def _bare(self, shape: Leaf, at: int) -> Iterator[Step]:
        token = self.said[at]
        if isinstance(shape, Cells) and (cell := as_cell(token)):
            yield shape.filled(cell), at + 1
        elif isinstance(shape, Numbers) and (number := as_integer(token)) is not None:
            if shape.may_be_negative or not token.startswith("-"):
                yield shape.filled(number), at + 1
        elif isinstance(shape, Words):
            for found, end in names_at(shape, self.said, at):
                for filled in map(shape.filled, found):
                    # A name that is given by its number, or by a letter or two, may be anything.
                    is_slight = len("".join(self.said[at:end])) < 3 and len(filled.words[0]) > 3
                    yield filled._replace(kinds=("word",)) if is_slight and shape.kind == "name" else filled, end

    def _parts(self, shape: Parts, at: int) -> Iterator[Step]:
        is_long = sum(not isinstance(part, Maybe) for part in shape.parts) > MOST_PARTS_IN_ANY_ORDER
        if is_long and self.any_order:
            return iter(()) if self.may_lack else _Matcher(self.said, any_order=False)._parts(shape, at)
        ways = Counter[tuple[object, ...]]()

        def go_on(found: dict[int, Filled], at: int) -> Iterator[Step]:
            is_offered = not any(part.faults or part.miscounts for part in found.values())
            ways[place := (max(found, default=-1) if is_long else frozenset(found), at, is_offered)] += 1
            # Two ways through a long tuple show that it is ambiguous.
            if ways[place] > (2 if is_long else MOST_WAYS):
                return
            left = [index for index in range(len(shape.parts)) if index not in found]
            if found and all(self._if_left_out(shape.parts[index]) for index in left):
                every = [found.get(i) or self._if_left_out(part) or ABSENT for i, part in enumerate(shape.parts)]
                yield shape.filled(every)._replace(kinds=sum((part.kinds for part in found.values()), ())), at
            for index in self._may_come_next(shape, found, left):
                for start in self._starts(at, BETWEEN_PARTS if found else ()):
                    # "B2 and B4" lists two cells, and "B4 with B2" turns them round.
                    if shape.in_order and start > at and as_cell(self.said[at - 1]) and as_cell(self.said[start]):
                        continue
                    for filled, end in self.fill(shape.parts[index], start):
                        yield from go_on(found | {index: filled}, end)

        return go_on({}, at)

    def _may_come_next(self, shape: Parts, found: dict[int, Filled], left: Sequence[int]) -> Iterator[int]:
        """Two cells, or two numbers, always keep their order, since only that tells them apart."""
        parts = shape.parts
        latest = max((index for index in found if not isinstance(parts[index], Joining)), default=-1)
        for index in left:
            passed = [parts[earlier] for earlier in left if earlier < index and not self._if_left_out(parts[earlier])]
            if isinstance(parts[index], Joining):
                yield index
            elif self.any_order and not shape.in_order:
                if not any(_figures_in(other) & _figures_in(parts[index]) for other in passed):
                    yield index
            elif index > latest and not passed:
                yield index

    def _several(self, shape: Several, at: int) -> Iterator[Step]:
        if list(self.said[at : at + 1]) in ([NOTHING], ["nothing"]) and shape.least == 0:
            yield shape.filled([]), at + 1
        reached: list[tuple[list[Filled], int]] = [([], at)]
        while reached:
            reached = [
                ([*members, filled], end)
                for members, last_end in reached
                for start in self._starts(last_end, BETWEEN_MEMBERS if members else ())
                for filled, end in self.fill(shape.each, start)
                # "A1 to A3" may be a run of cells, and not a list of two.
                if not (members and self.said[start] == "to")
            ][:MOST_WAYS]
            yield from ((shape.filled(members), end) for members, end in reached)

    def _if_left_out(self, shape: MoveShape) -> Filled | None:
        if isinstance(shape, Words) and shape.may_be_left_out:
            return shape.filled(next(iter(shape.values)))
        if isinstance(shape, Maybe):
            return ABSENT
        leaves = (part for part in shape.walk() if isinstance(part, Leaf) and part.what)
        if not (self.may_lack and (leaf := next(leaves, None))):
            return None
        choices = f": {leaf.choices()}" if isinstance(leaf, Words) and leaf.choices() else ""
        return ABSENT._replace(miscounts=(f"It names no {leaf.what}{choices}.",))

    def _starts(self, at: int, joiners: Sequence[str]) -> list[int]:
        """Here, and after one or two joining words, as in "and then"."""
        starts = [at]
        while len(starts) < 3 and starts[-1] < len(self.said) and self.said[starts[-1]] in joiners:
            starts.append(starts[-1] + 1)
        return [start for start in starts if start < len(self.said)]


def _figures_in(shape: MoveShape) -> set[type]:
    """Whether it is cells or numbers, with no word of its own to set it apart."""
    leaves = [each for each in shape.walk() if isinstance(each, Leaf)]
    return set() if any(isinstance(leaf, Words) for leaf in leaves) else set(map(type, leaves))
