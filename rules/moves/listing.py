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
from rules.wording import listed

UNLISTED_SHARE = 0.15
"""How often random play makes a claim or a challenge, where it can."""
MOST_SPELT_OUT = 4
MOST_FORMS = 6


def all_moves(shape: MoveShape) -> Iterator[Any]:
    """Lazily and once each, without claims, challenges or free text. Several are listed in one order only."""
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
                yield from map(shape.filled, _selections(pool, count))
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


def _selections(pool: Sequence[Filled], count: int) -> Iterator[list[Filled]]:
    """Each different way to take so many from a pool in which like ones stand together."""
    if count == 0:
        yield []
        return
    for at in range(len(pool) - count + 1):
        if at == 0 or pool[at].words != pool[at - 1].words:
            yield from ([pool[at], *rest] for rest in _selections(pool[at + 1 :], count - 1))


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
    """How a move is written, such as "drop PIECE CELL". Claims and challenges are left to the rules.

    `with_choices` names what is offered now, which may be for that player's eyes alone.
    """
    match shape:
        case Words() if not shape.what:
            words = list(dict.fromkeys(shape.offered))
            if len(words) <= 1 or (len(words) <= MOST_FORMS and (with_choices or not shape.only)):
                return words
            return [f"CHOICE ({shape.choices()})" if with_choices and shape.choices() else "CHOICE"]
        case Leaf():
            choices = shape.choices() if with_choices else ""
            return [f"{shape.what.upper()}{f' ({choices})' if choices else ''}"]
        case Text():
            return ["ANY WORDS"]
        case OneOf():
            return list(dict.fromkeys(form for option in shape.options for form in forms(option, with_choices)))
        case Parts():
            each = ("/".join(forms(part, with_choices)) or None for part in shape.parts)
            written = [
                form for form, part in zip(each, shape.parts, strict=True) if form or not isinstance(part, Maybe)
            ]
            return [] if None in written else [" ".join(map(str, written))]
        case Several():
            one = "/".join(forms(shape.each, with_choices))
            if shape.least == shape.most <= MOST_SPELT_OUT and not with_choices:
                return [" ".join([one] * shape.most)]
            count = str(shape.most) if shape.least == shape.most else f"{max(1, shape.least)} to {shape.most}"
            several = f"{count} of {one}" if with_choices else f"{one} {one} and so on"
            return [several, *([NOTHING] if shape.least == 0 else [])]
        case Maybe():
            return [f"[{form}]" for form in forms(shape.inner, with_choices)]
        case Around() if not isinstance(shape, Typed | Unlisted):
            return forms(shape.inner, with_choices)
    return []


def how_to_write(shape: MoveShape, with_choices: bool = False) -> str:
    found = forms(shape, with_choices)
    shown = [*found[:MOST_FORMS], *(["the like"] if len(found) > MOST_FORMS else [])]
    return f"Write {listed(shown, 'or')}." if found else ""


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
