"""Reading the host's commands for counters and piles."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rules.events import Unreadable
from rules.games.freeform.card_lists import typed_cards
from rules.games.freeform.layout import Place
from rules.games.freeform.orders import ALL, Count, Give, PileCommand, StockOrder, Transfer
from rules.games.freeform.words import Phrases, Words, amount_in, bare

VERBS = ("add", "set", "pay", "deal", "take", "mix", "reset")


def read(phrases: Phrases, verb: str, words: Words) -> Sequence[StockOrder]:
    """With `both` in place of a name, there is one order for each player."""
    if verb in ("mix", "reset"):
        return tended(phrases, verb, words)
    return _changed(phrases, verb, words) if verb in ("add", "set") else _moved(phrases, verb, words)


def tended(phrases: Phrases, verb: str, words: Words) -> list[PileCommand]:
    places = phrases.places(words, True if verb in ("mix", "hide") else None)
    return [PileCommand(verb, place) for place in places]  # type: ignore[arg-type]


def _changed(phrases: Phrases, verb: str, words: Words) -> Sequence[StockOrder]:
    if verb == "add" and bare(words[1:2]) == ["to"]:
        words = [*words[2:], words[0]]
    if not (found := phrases.leading_places(words)):
        raise phrases.no_such_place(words[:-1] or words, None if verb == "add" else False)
    places, rest = found
    if phrases.layout.stocks[places[0].name].is_pile:
        cards = (phrases.text(rest),) if phrases.adds_one_card else typed_cards(phrases, rest)
        if verb == "set" or not any(cards):
            raise Unreadable(f"{places[0].name} is a pile. Write /add PILE CARD, or use /deal, /take or /reset.")
        return [Give(place, cards) for place in places]
    rest = rest[1:] if bare(rest[:1]) in (["to"], ["="]) else rest
    amount = amount_in(rest[0]) if len(rest) == 1 else None
    if amount is None:
        raise Unreadable("End with a whole number or a half, such as 3, -3 or 1.5.")
    return [Count("add" if verb == "add" else "set", place, amount) for place in places]


def _moved(phrases: Phrases, verb: str, words: Words) -> Sequence[Transfer]:
    are_piles = verb != "pay"
    what: float | str | None
    if verb == "take":
        what, words = _named_card(phrases, words)
    else:
        amount = amount_in(words[0])
        is_given = amount is not None or words[0].bare == ALL
        if (not is_given and verb == "pay") or (amount is not None and (amount < 0 or (are_piles and amount % 1))):
            raise Unreadable("Begin with how many, or all.")
        what, words = (amount, words[1:]) if is_given else (1, words)
    words = words[1:] if bare(words[:1]) == ["from"] else words
    found = phrases.leading_places(words)
    if not found or phrases.layout.stocks[found[0][0].name].is_pile != are_piles:
        raise phrases.no_such_place(words[: (*bare(words), "to").index("to")], are_piles)
    sources, rest = found
    if rest and rest[0].bare not in ("to", "into"):
        raise Unreadable(f"Could not read “{phrases.typed(rest)[:40]}”. Write to before where it goes.")
    targets: Sequence[Place | None] = phrases.places(rest[1:], are_piles) if rest else [None]
    if len(sources) == len(targets):
        pairs = list(zip(sources, targets, strict=True))
    else:
        pairs = [(source, target) for source in sources for target in targets]
    return [Transfer(verb, what, source, target) for source, target in pairs]  # type: ignore[arg-type]


def _named_card(phrases: Phrases, words: Words) -> tuple[str, Words]:
    for at in range(1, len(words)):
        rest = words[at + 1 :] if words[at].bare == "from" else words[at:]
        with suppress(Unreadable):
            if phrases.leading_places(rest):
                return phrases.text(words[:at]), rest
    raise phrases.no_such_place(words[1 : (*bare(words), "to").index("to")], True)
