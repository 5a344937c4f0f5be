"""Reading the host's commands for counters and piles. With `both` for a name, each player gets a command."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from rules.events import Unreadable
from rules.table.commands import ALL, AddCards, CounterCommand, PileCommand, StockCommand, Transfer
from rules.table.layout import Place
from rules.table.reading.card_lists import typed_cards
from rules.table.reading.words import LineReader, Words, amount_in, bare


def whole_pile(verb: str, reader: LineReader, words: Words) -> list[PileCommand]:
    places = reader.places(words, True if verb in ("mix", "hide") else None)
    return [PileCommand(verb, place) for place in places]  # type: ignore[arg-type]


def add_or_set(verb: str, reader: LineReader, words: Words, is_one_card: bool = False) -> Sequence[StockCommand]:
    if verb == "add" and bare(words[1:2]) == ["to"]:
        words = [*words[2:], words[0]]
    # As in "Ana 1 reserve".
    at = next((at for at, word in enumerate(words[:-1]) if amount_in(word) is not None), None)
    if at is not None and not reader.leading_places(words) and reader.is_one_place([*words[:at], *words[at + 1 :]]):
        words = [*words[:at], *words[at + 1 :], words[at]]
    if not (found := reader.leading_places(words)):
        raise reader.no_such_place(words[:-1] or words, None if verb == "add" else False)
    places, rest = found
    kind = reader.layout.stocks[places[0]].kind
    if kind == "pile":
        cards = (reader.text(rest),) if is_one_card else typed_cards(reader, rest)
        if verb == "set" or not any(cards):
            raise Unreadable(f"{places[0].name} is a pile. Write /add PILE CARD, or use /deal, /take or /reset.")
        return [AddCards(place, cards) for place in places]
    rest = rest[1:] if bare(rest[:1]) in (["to"], ["="]) else rest
    if kind == "text":
        if verb == "add" or not rest:
            raise Unreadable(f"{places[0].name} is a text. Write /set {places[0].key} TEXT.")
        return [CounterCommand("set", place, reader.text(rest)) for place in places]
    amount = amount_in(rest[0]) if len(rest) == 1 else None
    if amount is None:
        raise Unreadable("End with a whole number or a half, such as 3, -3 or 1.5.")
    return [CounterCommand("add" if verb == "add" else "set", place, amount) for place in places]


def transfer(verb: str, reader: LineReader, words: Words) -> Sequence[Transfer]:
    are_piles = verb != "pay"
    what: float | str | None
    if verb == "take":
        what, words = _named_card(reader, words)
    else:
        amount = amount_in(words[0])
        is_given = amount is not None or words[0].bare == ALL
        if (not is_given and verb == "pay") or (amount is not None and (amount < 0 or (are_piles and amount % 1))):
            raise Unreadable("Begin with how many, or all.")
        what, words = (amount, words[1:]) if is_given else (1, words)
    words = words[1:] if bare(words[:1]) == ["from"] else words
    found = reader.leading_places(words)
    if not found or reader.layout.stocks[found[0][0]].is_pile != are_piles:
        raise reader.no_such_place(words[: (*bare(words), "to").index("to")], are_piles)
    sources, rest = found
    if rest and rest[0].bare not in ("to", "into"):
        raise Unreadable(f"Could not read “{reader.typed(rest)[:40]}”. Write to before where it goes.")
    targets: Sequence[Place | None] = reader.places(rest[1:], are_piles) if rest else [None]
    if any(reader.layout.stocks[place].kind == "text" for place in (*sources, *targets) if place):
        raise Unreadable("A counter that holds a text cannot pay or be paid.")
    if len(sources) == len(targets):
        pairs = list(zip(sources, targets, strict=True))
    else:
        pairs = [(source, target) for source in sources for target in targets]
    return [Transfer(verb, what, source, target) for source, target in pairs]  # type: ignore[arg-type]


def _named_card(reader: LineReader, words: Words) -> tuple[str, Words]:
    for at in range(1, len(words)):
        rest = words[at + 1 :] if words[at].bare == "from" else words[at:]
        with suppress(Unreadable):
            if reader.leading_places(rest):
                return reader.text(words[:at]), rest
    raise reader.no_such_place(words[1 : (*bare(words), "to").index("to")], True)
