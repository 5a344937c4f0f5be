"""Lists of cards, as a setup gives them and as the host types them after /add."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import groupby, islice

from rules.events import Ambiguous, Unreadable
from rules.table.layout import MOST_CARDS
from rules.table.reading.words import LineReader, Words, bare

_TIMES = re.compile(r"(.+?) +[x×*] ?([0-9]{1,9})|([-–0-9]*[0-9])[x×*]([0-9]{1,9})")
_RANGE = re.compile(r"([0-9]{1,9}) *(?:-|–|\.\.|to) *([0-9]{1,9})")
_JOINS_A_NAME = frozenset(("of", "the", "a", "to", "in", "on"))


def cards_in(text: str, depth: int = 0) -> Iterator[str]:
    """The cards of one item of a list, such as `Rat`, `Dog x3` or `1-10 x2`."""
    if times := _TIMES.fullmatch(text):
        if depth or not int(times[2] or times[4]):
            raise ValueError(f"“{text[:40]}” must end in one count, such as x2")
        for _ in range(int(times[2] or times[4])):
            yield from cards_in(times[1] or times[3], 1)
    elif run := _RANGE.fullmatch(text):
        step = 1 if int(run[1]) <= int(run[2]) else -1
        yield from map(str, range(int(run[1]), int(run[2]) + step, step))
    elif text:
        yield text


def typed_cards(reader: LineReader, words: Words) -> tuple[str, ...]:
    """Commas part the cards. What is in quotes is one card, exactly as written."""
    known = {card.lower() for stock in reader.layout.stocks.values() for card in stock.cards}
    items = [list(item) for is_comma, item in groupby(words, lambda word: word.bare == ",") if not is_comma]
    try:
        cards = tuple(islice((card for item in items for card in _typed_item(reader, item, known)), MOST_CARDS + 1))
    except ValueError as fault:
        raise Unreadable(f"{fault}.") from None
    if len(cards) > MOST_CARDS:
        raise Unreadable(f"A pile holds at most {MOST_CARDS} cards.")
    return cards


def _typed_item(reader: LineReader, words: Words, known: Collection[str]) -> Iterator[str]:
    numbers = [word for word in bare(words) if word != "and"]
    if len(numbers) > 1 and all(map(str.isdigit, numbers)):
        yield from numbers
    elif words[0].quoted or reader.text(words).lower() in known:
        yield from filter(None, [reader.text(words)])
    else:
        for card in cards_in(reader.text(words)):
            if _may_be_several(card.lower(), known):
                ways = "For several, put commas between them. For one, put it in quotes."
                raise Ambiguous(f"“{card}” could be one card, or several. {ways}")
            yield card


def _may_be_several(name: str, known: Collection[str]) -> bool:
    words = name.split()
    are_cards = [word for word in words if word.isdigit() or word in known]
    return name not in known and (len(are_cards) > 1 or (len(words) > 2 and _JOINS_A_NAME.isdisjoint(words)))
