"""The setups of both editions: the deck, the limits, the items, and the means to re-enact a position."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, TypeVar

from pydantic import ValidationInfo, field_validator

from rules.cells import Cell
from rules.games.playthings.cards.glossary import TRAIT_MEANINGS
from rules.games.playthings.cards.kinds import FLOW, GATE, HAND, HOME_ROW, Card, Deck, Unit, side_by_side, squashed
from rules.games.playthings.cards.patterns import BOARD, pattern_for
from rules.games.playthings.setup.card_editor import CARD_EDITOR
from rules.games.playthings.setup.deck_reader import PlainCard, read_deck, shipped_deck, shown, unknown
from rules.games.playthings.setup.stand_ins import still_stand_ins
from rules.moves.message import Message
from rules.seats import DMO, EC, SEATS, Seat
from rules.setup import Setup, Tie, option, refuse_each
from rules.wording import counted, listed, spaced

T = TypeVar("T")

TRADE, STARTER, RALLY_ITEM, REWIND = ITEMS = ("trade", "starter", "rally", "rewind")
MOST_STACKED = 10_000

_DECK = (
    "The cards, or the path of a file or a sheet that lists them. Those shipped are stand-ins: type the real ones over "
    "them. The quantities must add up to a multiple of five. In a pattern, @ is the piece, forward is up, . is blank, "
    "m moves, c captures, x does either and s moves or swaps; a capital is a jump. A card may also have a "
    "level_pattern for level scores, a symbol for the pictures, and traits: "
    + "; ".join(f"{trait} ({meaning})" for trait, meaning in TRAIT_MEANINGS.items())
    + "."
)
_RESERVES = "Each player's reserve periods, each as long as a turn."


class PlaythingsSetup(Setup):
    deck: list[Any] = option(
        ..., _DECK, file="yaml", editor=CARD_EDITOR, default_factory=lambda: shipped_deck("playthings")
    )
    reserves: int = option(3, _RESERVES, ge=0, le=1000)
    turn_limit: int = option(150, "The most turns, counting both players'.", ge=1, le=100_000)
    worth_drop: Literal["once", "repeat"] = option(
        "once", "A kind's worth drops once it has scored as many times as its quantity: once, or repeat."
    )
    tie: Tie = option("host", "Who wins at the turn limit if nobody ever led: dmo, ec, or host to decide then.")
    stack: dict[str, Any] | None = option(
        None,
        "To re-enact a match, the order of draws, a whole deck at a time: {dmo: [pawn, rook, ...], ec: [...]}.",
        secret=True,
        draws=True,
    )
    position: dict[str, Any] | None = option(
        None, "Pieces on the board at the start, with no setup cycle: {dmo: {c4: pawn}, ec: {e6: king}}."
    )

    @field_validator("deck", mode="before")
    @classmethod
    def _read_deck(cls, given: Any) -> list[PlainCard]:
        return _faultless(lambda faults: read_deck(given, faults))

    @field_validator("stack", "position", mode="before")
    @classmethod
    def _read_against_deck(cls, given: Any, info: ValidationInfo) -> dict[str, Any] | None:
        # Against a faulty deck, every name would be a further fault.
        if "deck" not in info.data or not given:
            return None
        deck, read = Deck(info.data["deck"]), _stacks if info.field_name == "stack" else _position
        return _faultless(lambda faults: read(_by_seat(given, faults), deck, faults))

    @classmethod
    def still_ours(cls, key: str, value: Any) -> list[str]:
        return still_stand_ins(Deck(value)) if key == "deck" else []

    @classmethod
    def page_facts(cls, public: Mapping[str, Any]) -> Mapping[str, Any]:
        deck = Deck(public["deck"])
        cards = deck.kinds.values()
        marks = "".join(card.pattern + card.level_pattern for card in cards)
        items = {item for held in public.get("items", {}).values() for item in held}
        facts: dict[str, Any] = {
            "jumps": marks != marks.lower(),
            "swaps": "s" in marks.lower(),
            "deck_size": len(deck.cards),
            "setup_turns": counted(len(deck.cards) // HAND, "turn"),
            "items_to_use": not items.isdisjoint((RALLY_ITEM, REWIND)),
            **{f"{item}_item": item in items for item in ITEMS},
        }
        for trait in TRAIT_MEANINGS:
            key, names = trait.replace("-", "_"), [card.name for card in cards if trait in card.traits]
            facts |= {key: bool(names), f"{key}_card": names or f"card with the trait “{trait}”"}
        levelled = [card.name for card in cards if card.level_pattern]
        return facts | {"level": bool(levelled), "level_card": levelled or "card with a level_pattern"}

    def items_of(self, seat: Seat) -> frozenset[str]:
        return frozenset()

    def stacked(self, seat: Seat, size: int) -> tuple[tuple[str, ...], ...]:
        names = (self.stack or {}).get(seat.value, [])
        return tuple(tuple(names[start : start + size]) for start in range(0, len(names), size))

    def units(self, deck: Deck) -> dict[Cell, Unit]:
        units = {}
        for seat in SEATS:
            for where, name in (self.position or {}).get(seat.value, {}).items():
                cells = [Cell.named(word) for word in where.split()]
                for cell, other in zip(cells, reversed(cells), strict=True):
                    units[cell] = Unit(seat, deck.kinds[name], None if other == cell else other)
        return units

    def doubts(self) -> list[str]:
        deck = Deck(self.deck)
        doubts = [doubt for card in deck.kinds.values() for doubt in _card_doubts(card)]
        if sum(card.quantity for card in deck.kinds.values() if GATE in card.traits) == 1:
            doubts.append("The deck has one gate, and gates work only in pairs.")
        if not any(card.worth for card in deck.kinds.values()):
            doubts.append("No card is worth a point, so only lateness can score.")
        if self.position is None and self.turn_limit < 2 * len(deck.cards) // HAND:
            doubts.append("The turn limit comes before the setup cycle ends, so no piece will ever move.")
        if self.stack:
            doubts.append("The stack fixes the draws, which suits a re-enactment but no real match.")
        return doubts


class FinalSetup(PlaythingsSetup):
    deck: list[Any] = option(
        ..., _DECK, file="yaml", editor=CARD_EDITOR, default_factory=lambda: shipped_deck("playthings-final")
    )
    reserves: int = option(5, _RESERVES, ge=0, le=1000)
    items: dict[str, Any] = option(
        {"dmo": [STARTER], "ec": []}, "Each player's items: trade, starter, rally or rewind. Just one holds starter."
    )

    @field_validator("items", mode="before")
    @classmethod
    def _read_items(cls, given: Any) -> dict[str, list[str]]:
        return _faultless(lambda faults: _items(_by_seat(given, faults), faults))

    def items_of(self, seat: Seat) -> frozenset[str]:
        return frozenset(self.items[seat.value])


def _faultless(read: Callable[[list[str]], T]) -> T:
    """What was read; or each of its faults as an error of its own, so that the host gets one a line."""
    faults: list[str] = []
    value = read(faults)
    if faults:
        refuse_each(faults)
    return value


def _by_seat(given: Any, faults: list[str]) -> dict[Seat, Any]:
    if not isinstance(given, Mapping):
        faults.append(f"it must be given under dmo and ec, not as {shown(given)}")
        return {}
    found: dict[Seat, Any] = {}
    for key, value in given.items():
        word = str(key).strip().lower()
        if word not in ("dmo", "ec"):
            faults.append(f"{shown(key)} is no seat: use dmo or ec")
        elif Seat(word) in found:
            faults.append(f"{word} is given twice")
        else:
            found[Seat(word)] = value
    return {seat: found[seat] for seat in SEATS if seat in found}


def _list(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [] if given is None else re.findall(r"[^,\s][^,\n]*", str(given))


def _kind(typed: Any, deck: Deck, seat: Seat, faults: list[str]) -> Card | None:
    fitting = list(deck.names.fitting(squashed(typed[:100]))) if isinstance(typed, str) else []
    if len(fitting) == 1:
        return deck.kinds[fitting[0]]
    if fitting:
        faults.append(f"{seat.value}: {shown(typed)} could be {listed(fitting, 'or')}")
    elif len(faults) < 40:
        faults.append(f"{seat.value}: {unknown('card of the deck', typed, deck.kinds)}")
    return None


def _stacks(given: Mapping[Seat, Any], deck: Deck, faults: list[str]) -> dict[str, Any]:
    stacks, size, whole = {}, len(deck.cards), Counter(deck.cards)
    for seat, typed in given.items():
        if len(_list(typed)) > MOST_STACKED:
            faults.append(f"{seat.value}: a stack holds at most {MOST_STACKED:,} cards")
            continue
        kinds = [_kind(name, deck, seat, faults) for name in _list(typed)]
        stacks[seat.value] = names = [card.name for card in kinds if card]
        if len(kinds) % size:
            faults.append(f"{seat.value}: it lists {counted(len(kinds), 'card')}, but needs whole decks of {size}")
        elif len(names) == len(kinds):
            for start in range(0, len(names), size):
                held = Counter(names[start : start + size])
                if wrong := [
                    f"{held[name]} of {name}, not {whole[name]}" for name in whole if held[name] != whole[name]
                ]:
                    faults.append(f"{seat.value}: cards {start + 1} to {start + size} hold {'; '.join(wrong)}")
    return stacks


def _position(given: Mapping[Seat, Any], deck: Deck, faults: list[str]) -> dict[str, Any]:
    position: dict[str, dict[str, str]] = {seat.value: {} for seat in SEATS}
    used = Counter[Cell]()
    for seat, pieces in given.items():
        if not isinstance(pieces, Mapping | None):
            faults.append(f"{seat.value}: give each piece as cell: name, not as {shown(pieces)}")
            continue
        for where, name in (pieces or {}).items():
            message, card = Message(str(where)[:100]), _kind(name, deck, seat, faults)
            cells = sorted(message.cells())
            if message.words or not cells:
                faults.append(f"{seat.value}: {shown(where)} is no cell")
            elif card:
                faults += [f"{seat.value}: {fault}" for fault in _placing_faults(card, cells, seat)]
                position[seat.value][spaced(cells).lower()] = card.name
                used.update(cells)
        for name, count in Counter(position[seat.value].values()).items():
            if count > deck.kinds[name].quantity:
                faults.append(f"{seat.value}: {count} of {name} is more than its quantity, {deck.kinds[name].quantity}")
    faults += [f"{cell} is given twice" for cell, times in used.items() if times > 1]
    return position


def _placing_faults(card: Card, cells: list[Cell], seat: Seat) -> Iterator[str]:
    yield from (fault.rstrip(".") for fault in BOARD.off_board(cells))
    yield from (f"{cell} is on the enemy Home Row" for cell in cells if cell.row == HOME_ROW[seat.other])
    if len(cells) > 1 and FLOW not in card.traits:
        yield f"{card.name} stands on one cell, not on {spaced(cells)}"
    elif len(cells) > 2 or (len(cells) == 2 and not side_by_side(*cells)):
        yield f"{card.name} covers one cell, or two that share an edge, not {spaced(cells)}"


def _items(given: Mapping[Seat, Any], faults: list[str]) -> dict[str, list[str]]:
    held: dict[Seat, list[str]] = {DMO: [], EC: []}
    for seat, typed in given.items():
        for word in _list(typed)[:40]:
            item = squashed(str(word)[:40]).removeprefix("time")
            if item not in ITEMS:
                faults.append(f"{seat.value}: {unknown('item', word, ITEMS)}")
            elif item in held[seat]:
                faults.append(f"{seat.value}: {item} is given twice, and a player holds at most one of each")
            else:
                held[seat].append(item)
    if DMO not in given and STARTER not in held[EC]:
        held[DMO].append(STARTER)
    if (STARTER in held[DMO]) == (STARTER in held[EC]):
        faults.append(f"exactly one player must hold starter, and {'both do' if STARTER in held[DMO] else 'none does'}")
    return {seat.value: [item for item in ITEMS if item in held[seat]] for seat in SEATS}


def _card_doubts(card: Card) -> Iterator[str]:
    if card.cost >= HAND:
        yield f"{card.name} takes {card.cost + 1} cards to summon, and a hand without a Rally holds five."
    for what, drawing in (("pattern", card.pattern), ("level pattern", card.level_pattern)):
        pattern = pattern_for(drawing, DMO) if drawing else None
        if pattern and not pattern.marks:
            yield f"The {what} of {card.name} has no marks, so it cannot move."
        elif pattern and (lost := pattern.unreachable()):
            why = "A mark needs a chain of lower-case marks to the piece, or a capital to jump, within 7 cells."
            yield f"The {what} of {card.name} has {counted(len(lost), 'mark')} that no move can reach. {why}"
