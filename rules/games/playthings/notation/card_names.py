"""How players name cards, one at a time or in a list."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rules.games.playthings.cards.kinds import RALLY
from rules.games.playthings.cards.piles import Cards
from rules.moves.shapes import ARTICLES, MoveShape, OneOf, Parts, Several, Synonyms, Typed, Unlisted, Words
from rules.moves.tokens import folded

MOST_NAMED = 20
_NUMBERS = {word: n for n, name in enumerate(("one", "two", "three", "four", "five"), 1) for word in (name, str(n))}
_COUNT = Words(_NUMBERS | {f"{n}x": n for n in range(1, 6)})
_COUNT_AFTER = Words({f"{times}{n}": n for n in range(1, 6) for times in ("x", "×", "")}, after=())


def _plural(name: str) -> str:
    return "Rallies" if name == RALLY else f"{name}s"


@lru_cache(maxsize=64)
def card_names(names: Cards) -> Words:
    # American spelling has “traveler”.
    also = {short: name for name in names if (short := name.replace("eller", "eler")) not in names}
    return Words(names, also, what="card", kind="name", may_be_cut=True, after=(*ARTICLES, "another"))


@lru_cache(maxsize=64)
def _counted(names: Cards) -> MoveShape:
    card = card_names(names)
    plurals = {_plural(spelling): name for spelling, name in card.spellings.items() if _plural(spelling) not in names}
    return OneOf(
        Parts(card, make=lambda name: [name]),
        Parts(_COUNT, OneOf(card, Words(plurals, after=())), make=lambda count, name: [name] * count, in_order=True),
        Parts(card, _COUNT_AFTER, make=lambda name, count: [name] * count, in_order=True),
    )


def typed_cards(names: Cards) -> MoveShape:
    """A list in which “2 pawns” and “pawn x2” are each two cards."""
    groups = Several(_counted(names), 1, MOST_NAMED)
    return Typed(Parts(groups, make=lambda found: [name for group in found for name in group]))


def card_list(names: Cards, offered: Sequence[str], least: int, most: int) -> MoveShape:
    """Too few cards or too many are read too, so that the rules can say what is wrong."""
    card = card_names(names)
    miscounted = Unlisted(Several(card.offering(()), 1, 5 * MOST_NAMED))
    return OneOf(Several(card.offering(offered), least, most), miscounted, typed_cards(names))


def any_of(names: Iterable[str]) -> str:
    """A pattern for these names in small letters, the longest first."""
    return f"(?:{'|'.join(re.escape(folded(name)) for name in sorted(names, key=len, reverse=True))})"


def without_plurals(text: str, names: Cards, held: Sequence[str]) -> str:
    """With “2 pawns” as “pawn pawn”. “Both pawns” and “my pawns” are all that are held, and at least two."""
    count = "|".join(_NUMBERS)
    for spelling, name in card_names(names).spellings.items():
        one, many = any_of([spelling]), any_of([_plural(spelling)])
        if _plural(spelling) in names or not re.search(rf"{one}|{many}", text):
            continue
        counted = rf"({count})x? (?:of (?:my|the) )?(?:{many}|{one}(?! \w\d))|(?:{many}|{one}) ?x([1-5])"
        for found in reversed(
            list(re.finditer(rf"\b(?:{counted}|(?:(?:both|all)(?: of)?(?: my| the)? )?{many})\b", text))
        ):
            times = _NUMBERS.get(found[1] or found[2]) or max(2, held.count(name))
            text = f"{text[: found.start()]}{' '.join([folded(name)] * times)}{text[found.end() :]}"
    return text


def plural_synonyms(names: Cards, held: Sequence[str]) -> Synonyms:
    return {r"(?s:.+)": lambda whole: without_plurals(whole[0], names, held)}
