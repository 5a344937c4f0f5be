"""A playtest's results as numbers."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from statistics import median_low
from typing import NamedTuple

from host.playtest.self_play import Played
from rules.seats import DMO, EC, Pair, named

Z_95 = 1.96
MOST_VARIANTS = 3
"""Causes that differ only in their numbers or cells count as one, if there are more than this."""
MOST_BARS = 30
SEAT_NAMES = Pair("the DMO", "the EC")
_LOSERS = Pair("the loser", "the loser")
_NUMBERS_OR_CELLS = re.compile(r"(?<!\w)[−-]?[A-Z]?\d+(?:\.\d+)?(?:[ ,–]+[A-Z]?\d+)*(?!\w)")


class Share(NamedTuple):
    label: str
    part: int
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up for few matches, and at 0% and 100%."""
        if not self.whole:
            return 0, 1
        pull = Z_95**2 / self.whole
        middle = (self.value + pull / 2) / (1 + pull)
        reach = sqrt(pull * (self.value * (1 - self.value) + pull / 4)) / (1 + pull)
        return max(0, middle - reach) if self.part else 0, min(1, middle + reach) if self.part < self.whole else 1

    @property
    def percent(self) -> str:
        """Rounding never makes some look like none or all."""
        if self.part in (0, self.whole) or self.whole <= 100:
            return f"{self.value:.0%}"
        return f"{min(max(self.value, 0.001), 0.999):.1%}"

    @property
    def likely(self) -> str:
        low, high = self.interval
        return f"{int(100 * low)}% to {ceil(100 * high)}%"


class Spread(NamedTuple):
    least: int
    median: int
    most: int

    @staticmethod
    def of(values: Sequence[int]) -> Spread | None:
        return Spread(min(values), median_low(values), max(values)) if values else None


class Ending(NamedTuple):
    cause: str
    is_tie: bool
    matches: list[Played]


class Bar(NamedTuple):
    least: int
    most: int
    matches: int


def wins_by_seat(matches: Sequence[Played]) -> dict[str, Share]:
    counts = Counter(match.winner or ("tie" if match.is_finished else "unfinished") for match in matches)
    labels = {DMO: "The DMO wins", EC: "The EC wins", "tie": "A tie", "unfinished": "It does not end"}
    return {getattr(key, "value", key): Share(label, counts[key], len(matches)) for key, label in labels.items()}


def wins_by_order(matches: Sequence[Played]) -> dict[str, Share]:
    """Among the matches in which one player moved first. Empty if there were none."""
    ordered = [match for match in matches if match.first]
    first = sum(match.winner is match.first for match in ordered)
    second = sum(match.winner not in (None, match.first) for match in ordered)
    shares = {
        "first": Share("The first mover wins", first, len(ordered)),
        "second": Share("The second mover wins", second, len(ordered)),
    }
    return shares if ordered else {}


def favoured(one: Share, other: Share) -> Share | None:
    """The side that wins more, if luck alone would seldom make so large a difference."""
    low, high = Share("", one.part, one.part + other.part).interval
    return one if low > 0.5 else other if high < 0.5 else None


def endings(matches: Iterable[Played]) -> list[Ending]:
    """The commonest first. A player in a cause is "the winner" or "the loser", so that both seats count together."""
    alike: dict[tuple[int, bool, str], dict[str, list[Played]]] = defaultdict(lambda: defaultdict(list))
    for match in (match for match in matches if match.is_finished):
        cause = named(match.cause, _LOSERS.set(match.winner, "the winner") if match.winner else SEAT_NAMES)
        alike[match.line, not match.winner, _NUMBERS_OR_CELLS.sub("…", cause)][cause].append(match)
    found: dict[tuple[str, bool], list[Played]] = defaultdict(list)
    for (_, is_tie, pattern), variants in alike.items():
        for cause, ended in variants.items():
            found[pattern if len(variants) > MOST_VARIANTS else cause, is_tie] += ended
    return sorted((Ending(*key, ended) for key, ended in found.items()), key=lambda ending: -len(ending.matches))


def histogram(values: Sequence[int]) -> list[Bar]:
    if not values:
        return []
    least, span = min(values), max(values) - min(values) + 1
    width = ceil(span / MOST_BARS)
    counts = Counter((value - least) // width for value in values)
    return [Bar(least + at * width, least + (at + 1) * width - 1, counts[at]) for at in range(ceil(span / width))]
