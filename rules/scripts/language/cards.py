"""Draws from the match's seed, playing cards and poker hands."""

from __future__ import annotations

import hashlib
from typing import Any

from rules.scripts.language.run import RUN, is_whole, quoted

MOST_DRAWN_FROM = 100000
LONGEST_RESULT = 2000
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "CDHS"
HANDS = (
    "high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house", "four of a kind",
    "straight flush",
)  # fmt: skip

CARDS = [rank + suit for rank in RANKS for suit in SUITS]


def _drawn(kind: str, things: Any) -> Any:
    """It is the shuffle of `Chance`, made in here because the sandbox cannot pause inside a sort's key or a map."""
    if RUN.is_judging:
        raise RuntimeError(f"A check or secret function may not draw, as {kind}() does, since it runs on a copy")
    pile = list(things[: MOST_DRAWN_FROM + 1] if isinstance(things, range) else things)
    if len(pile) > MOST_DRAWN_FROM:
        raise ValueError(f"{kind}() draws from at most {MOST_DRAWN_FROM:,} things")
    if not pile and kind != "shuffled":
        raise ValueError("pick() was given nothing to pick from")
    RUN.draws += 1
    start = f"{RUN.seed}\nscript/{RUN.draws}\n"
    digests = [hashlib.sha256(f"{start}{at}".encode()).hexdigest() for at in range(len(pile))]
    order = [pile[at] for at in sorted(range(len(pile)), key=lambda at: digests[at])]
    if RUN.draws in RUN.swaps and order:
        one, other = [int(share * len(order)) for share in RUN.swaps[RUN.draws]]
        one = one if kind == "shuffled" else 0
        order[one], order[other] = order[other], order[one]
    result = order if kind == "shuffled" else order[0]
    RUN.happened.append(("draw", RUN.line, "host", f"{kind} gave {result!r}"[:LONGEST_RESULT], None))
    return result


def shuffled(things: Any) -> Any:
    return _drawn("shuffled", things)


def pick(things: Any) -> Any:
    return _drawn("pick", things)


def roll(sides: Any = 6) -> Any:
    if not is_whole(sides) or sides < 1:
        raise ValueError(f"roll() takes a number of sides, such as 6, and not {quoted(sides)}")
    return _drawn("roll", range(1, sides + 1))


def _top_of_straight(ranks: list[int]) -> list[int]:
    """The highest card of the best straight, if there is one. An ace may count as 1."""
    held = {*ranks, 1} if 14 in ranks else set(ranks)
    return [top for top in range(14, 4, -1) if all(top - below in held for below in range(5))][:1]


def poker(cards: Any) -> tuple[int, str]:
    cards = list(cards)
    for card in cards:
        if not (isinstance(card, str) and card[:-1] in RANKS and card[-1] in SUITS):
            raise ValueError(f'poker() takes playing cards such as "10H" or "AS", and not {quoted(card)}')
    if len(cards) < 5:
        raise ValueError(f"poker() needs five or more cards, and was given {len(cards)}")
    ranks = sorted([RANKS.index(card[:-1]) + 2 for card in cards], reverse=True)

    def with_kickers(*counts: int) -> list[int]:
        """The best ranks that are held so many times each, in turn; or nothing if the cards have no such hand."""
        chosen: list[int] = []
        for count in counts:
            chosen += [rank for rank in ranks if ranks.count(rank) >= count and rank not in chosen][:1]
        return chosen if len(chosen) == len(counts) else []

    suited = [sorted([RANKS.index(c[:-1]) + 2 for c in cards if c[-1] == suit], reverse=True) for suit in SUITS]
    flushes = [each for each in suited if len(each) >= 5]
    best_of_each = [
        ranks[:5],
        with_kickers(2, 1, 1, 1),
        with_kickers(2, 2, 1),
        with_kickers(3, 1, 1),
        _top_of_straight(ranks),
        max([each[:5] for each in flushes], default=[]),
        with_kickers(3, 2),
        with_kickers(4, 1) or with_kickers(4),
        max([_top_of_straight(each) for each in flushes], default=[]),
    ]
    kind = max(at for at in range(len(HANDS)) if best_of_each[at])
    strength = kind
    for rank in [*best_of_each[kind], 0, 0, 0, 0][:5]:
        strength = strength * 15 + rank
    return strength, HANDS[kind]
