"""What a shape offers: all its moves, a random one, and its forms in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from rules.moves.shapes import (
    ABSENT,
    NOTHING,
    Around,
    AsChosen,
    Filled,
    Leaf,
    Maybe,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Text,
    Typed,
    Unlisted,
    Words,
)
from rules.wording import listed, with_article

UNLISTED_SHARE = 0.15
"""How often random play makes a claim or a challenge, where it can."""
MOST_COUNTED = 9
MOST_FORMS = 6
LONGEST_HELP = 200


def all_moves(shape: MoveShape) -> Iterator[Any]:
    """Lazily and once each, without claims, challenges or free text."""
    seen: set[str] = set()
    for move in (filled.build() for filled in fillings(shape)):
        if str(move) not in seen:
            seen.add(str(move))
            yield move


def fillings(shape: MoveShape) -> Iterator[Filled]:
    match shape:
        case Leaf():
            yield from map(shape.filled, shape.offered)
        case OneOf():
            for option in shape.options:
                yield from fillings(option)
        case Parts():
            yield from map(shape.filled, _each_in_turn(shape.parts))
        case Several():
            pool = sorted(fillings(shape.each), key=_order_of_first_mention())
            for count in range(shape.least, min(shape.most, len(pool)) + 1):
                yield from map(shape.filled, _selections(pool, count, shape.order_matters))
        case Typed() | Unlisted():
            return
        case AsChosen():
            yield from map(shape.filled, fillings(shape.inner))
        case Around():
            yield from [ABSENT] if isinstance(shape, Maybe) else []
            yield from fillings(shape.inner)


def _order_of_first_mention() -> Any:
    places: dict[tuple[str, ...], int] = {}
    return lambda filled: places.setdefault(filled.words, len(places))


def _each_in_turn(parts: Sequence[MoveShape]) -> Iterator[list[Filled]]:
    if not parts:
        yield []
    elif all(next(fillings(part), None) for part in parts):
        for first in fillings(parts[0]):
            yield from ([first, *rest] for rest in _each_in_turn(parts[1:]))


def _selections(pool: list[Filled], count: int, order_matters: bool) -> Iterator[list[Filled]]:
    """Each different way to take so many from a pool in which like ones stand together."""
    if count == 0:
        yield []
        return
    for at in range(len(pool) if order_matters else len(pool) - count + 1):
        if at == 0 or pool[at].words != pool[at - 1].words:
            left = [] if count == 1 else pool[: at if order_matters else 0] + pool[at + 1 :]
            yield from ([pool[at], *rest] for rest in _selections(left, count - 1, order_matters))


def random_filling(shape: MoveShape, random: Random) -> Filled | None:
    """Something that the shape offers, without listing it all. None if it offers nothing."""
    match shape:
        case Leaf():
            return shape.filled(random.choice(shape.offered)) if shape.offered else None
        case Text():
            return shape.filled(f"some words {random.randrange(100)}")
        case OneOf():
            # A wide option is likelier than a single word, or every random game of poker would fold at once.
            weights = [_weight(option) for option in shape.options]
            order = sorted(zip(weights, shape.options, strict=True), key=lambda pair: random.expovariate(pair[0]))
            return next(filter(None, (random_filling(option, random) for _, option in order)), None)
        case Parts():
            parts = [random_filling(part, random) for part in shape.parts]
            return shape.filled(list(filter(None, parts))) if all(parts) else None
        case Several():
            pool = list(fillings(shape.each))
            if len(pool) < shape.least:
                return None
            return shape.filled(random.sample(pool, random.randint(shape.least, min(shape.most, len(pool)))))
        case Maybe():
            share = UNLISTED_SHARE if isinstance(shape.inner, Unlisted) else 0.5
            return (random.random() < share and random_filling(shape.inner, random)) or ABSENT
        case Typed():
            return None
        case Around():
            inner = random_filling(shape.inner, random)
            return shape.filled(inner) if inner and isinstance(shape, AsChosen) else inner
    return None


def _weight(shape: MoveShape) -> float:
    return UNLISTED_SHARE if isinstance(shape, Unlisted) else max(1, len(list(islice(fillings(shape), 8))))


def forms(shape: MoveShape, with_choices: bool = False) -> list[str]:
    """Each way to write a move, such as `“drop”, a piece and a cell`. Claims and challenges are left to the rules.

    `with_choices` names what is offered now, which may be for that player's eyes alone.
    """
    match shape:
        case Words() if not shape.what:
            words = list(dict.fromkeys(shape.offered))
            if len(words) <= 1 or (len(words) <= MOST_FORMS and (with_choices or not shape.only)):
                return [f"“{word}”" for word in words]
            return [f"a choice{_choices(shape, with_choices)}"]
        case Leaf():
            return [f"{with_article(shape.what)}{_choices(shape, with_choices)}"]
        case Text():
            return ["any words"]
        case OneOf():
            return list(dict.fromkeys(form for option in shape.options for form in forms(option, with_choices)))
        case Parts():
            each = [
                (part, found)
                for part in shape.parts
                if (found := forms(part, with_choices)) or not isinstance(part, Maybe)
            ]
            if len(each) == 1 or not all(found for _, found in each):
                return each[0][1] if len(each) == 1 else []
            written = [listed(found, "or") for _, found in sorted(each, key=lambda pair: isinstance(pair[0], Maybe))]
            is_two_cells = written == ["a cell", "a cell"]
            return ["two cells, from and to" if is_two_cells else listed(written)] if each else []
        case Several():
            return [*_several_in_words(shape, with_choices), *([f"“{NOTHING}”"] if shape.least == 0 else [])]
        case Maybe():
            return [f"perhaps {form}" for form in forms(shape.inner, with_choices)]
        case Around() if not isinstance(shape, Typed | Unlisted):
            return forms(shape.inner, with_choices)
    return []


def _choices(leaf: Leaf, with_choices: bool) -> str:
    # Which cells or numbers are left may be what the players are meant to work out.
    is_told = with_choices and (leaf.only or isinstance(leaf, Words)) and leaf.choices()
    return f" ({leaf.choices()})" if is_told else ""


def _several_in_words(shape: Several, with_choices: bool) -> list[str]:
    least = max(1, shape.least)
    count = f"{least} to {shape.most}" if least < shape.most <= MOST_COUNTED else f"{least} or more"
    count = str(least) if least == shape.most else count
    each = forms(shape.each, with_choices)
    leaf = next((part for part in shape.each.walk() if isinstance(part, Leaf)), None)
    if leaf and each == forms(leaf, with_choices):
        return [f"{count} {leaf.what or 'choice'}{'' if count == '1' else 's'}{_choices(leaf, with_choices)}"]
    return [f"{listed(each, 'or')}, {count} times"] if each else []


def how_to_write(shape: MoveShape, with_choices: bool = False) -> str:
    found = forms(shape, with_choices)
    shown = [*found[:MOST_FORMS], *(["the like"] if len(found) > MOST_FORMS else [])]
    has_lists = any(" and " in form or "," in form for form in shown)
    advice = f"Write {'; or '.join(shown) if has_lists else listed(shown, 'or')}." if found else ""
    if isinstance(shape, AsChosen) and len(advice) > LONGEST_HELP and (move := next(fillings(shape), None)):
        # Lists within lists make no sentence that anybody could follow.
        return f"Write a move such as “{' '.join(move.words)}”." if with_choices else "Write it as the rules say."
    return advice


def offered_words(shape: MoveShape, most_numbers: int) -> list[str]:
    """The words that a move can be clicked together from. Cells are clicked on the board."""
    match shape:
        case Words():
            return list(dict.fromkeys(shape.offered))
        case Numbers():
            return list(map(str, dict.fromkeys(shape.offered))) if len(shape.offered) <= most_numbers else []
        case Typed():
            return []
    words = [word for child in shape.children() for word in offered_words(child, most_numbers)]
    return list(dict.fromkeys([*words, *([NOTHING] if isinstance(shape, Several) and shape.least == 0 else [])]))
