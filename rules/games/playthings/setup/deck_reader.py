"""Reads a deck as a host types it, into the form that the record keeps. It notes every fault and never guesses."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any

from rules.cells import LARGEST_SIDE
from rules.games.playthings.cards.kinds import FLOW, GATE, HAND, REVIVE, TRAITS, Card, squashed
from rules.games.playthings.cards.patterns import BLANK, MARKS, PIECE
from rules.moves.message import Message
from rules.moves.tokens import as_cell
from rules.wording import listed, spaced

MOST_CARDS = 100
LONGEST_NAME = 24
_RANGES = {"quantity": (1, MOST_CARDS), "cost": (0, 99), "worth": (0, 99)}
# Old records must stay valid, so neither list may ever grow.
_NO_PART_OF_A_NAME = ("summon", "pay", "score", "takes")
_NO_NAME = ("rally", "rallies", "pass", "keep", "redraw", "trade", "hand", "use", "move", "nothing", "and", "then")

PlainCard = dict[str, Any]


@cache
def shipped_deck(game_id: str) -> list[PlainCard]:
    # A match's setup holds its deck, so only a new match pays for this import and the parsing.
    from ruamel.yaml import YAML

    text = (files("rules.games.playthings.setup") / "decks" / f"{game_id}.yaml").read_text(encoding="utf-8")
    return read_deck(YAML(typ="safe", pure=True).load(text), [])


def read_deck(given: Any, faults: list[str]) -> list[PlainCard]:
    if isinstance(given, Mapping) and [str(key).lower() for key in given] in (["deck"], ["cards"]):
        (given,) = given.values()
    if not isinstance(given, list) or not given:
        faults.append("it must be a list of cards, each beginning “- name:”, or the path of a file that holds one")
        return []
    if len(given) > MOST_CARDS:
        faults.append(f"a deck holds at most {MOST_CARDS} cards, and this lists {len(given)} kinds")
        return []
    cards, first_with = [], dict[str, int]()
    for number, typed in enumerate(given, 1):
        own: list[str] = []
        cards.append(card := read_card(typed, own))
        if "name" in card and first_with.setdefault(squashed(card["name"]), number) != number:
            own.append(f"card {first_with[squashed(card['name'])]} has the same name")
        where = f"card {number} ({card['name']})" if "name" in card else f"card {number}"
        faults += [f"{where}: {fault}" for fault in own]
    total = sum(card.get("quantity", 0) for card in cards)
    if total > MOST_CARDS:
        faults.append(f"a deck holds at most {MOST_CARDS} cards, and the quantities add up to {total}")
    elif total % HAND and all("quantity" in card for card in cards):
        faults.append(f"the quantities add up to {total}, but hands of five need a multiple of five")
    return cards


def shown(value: Any) -> str:
    return "a list" if isinstance(value, list) else "keys" if isinstance(value, Mapping) else f"“{str(value)[:30]}”"


def unknown(what: str, typed: Any, known: Collection[str]) -> str:
    lowered = {name.lower(): name for name in known}
    close = get_close_matches(str(typed)[:40].lower(), lowered, 1)
    hint = f"did you mean {lowered[close[0]]}?" if close else f"use {listed(known, 'or')}"
    return f"{shown(typed)} is no {what} ({hint})"


def read_card(typed: Any, faults: list[str]) -> PlainCard:
    if not isinstance(typed, Mapping):
        faults.append(f"it needs a name, a quantity, a cost, a worth and a pattern, not just {shown(typed)}")
        return {}
    given: dict[str, Any] = {}
    for key, value in typed.items():
        field = re.sub(r"[-\s]+", "_", str(key).strip().lower())
        if field not in Card._fields:
            faults.append(unknown("key of a card", key, Card._fields))
        elif field in given:
            faults.append(f"{field} is given twice")
        elif value not in (None, "", []):
            given[field] = value
    if missing := [field for field in Card._fields if field not in given and field not in Card._field_defaults]:
        faults.append(f"it has no {listed(missing, 'or')}")
    card: PlainCard = {}
    for field in (field for field in Card._fields if field in given):
        try:
            card[field] = _value(field, given[field])
        except ValueError as error:
            faults.append(f"its {field} {error}")
    return {field: value for field, value in card.items() if value != []}


def _value(field: str, given: Any) -> Any:
    if field in _RANGES:
        return _number(given, *_RANGES[field])
    return {"name": _name, "traits": _traits, "symbol": _symbol}.get(field, _pattern)(given)


def _number(given: Any, least: int, most: int) -> int:
    found = re.fullmatch(r"([0-9]{1,3})(?:\.0+)?", str(given).strip())
    if not found or not least <= int(found[1]) <= most:
        raise ValueError(f"must be a whole number from {least} to {most}, not {shown(given)}")
    return int(found[1])


def _name(given: Any) -> str:
    if not isinstance(given, str):
        raise ValueError(f"must be a word or a few, not {shown(given)}")
    name = " ".join(unicodedata.normalize("NFC", given).split())
    if len(name) > LONGEST_NAME:
        raise ValueError(f"{shown(name)} is longer than {LONGEST_NAME} characters")
    if not name[:1].isalpha() or any(unicodedata.category(c)[0] not in "LMN" and c not in " '’-" for c in name):
        raise ValueError(f"{shown(name)} must begin with a letter, and hold only letters, digits, spaces, - and '")
    words = Message(name).words
    if not words or "".join(words) in _NO_NAME or any(word in _NO_PART_OF_A_NAME for word in words):
        raise ValueError(f"{shown(name)} would be read as a word of the notation")
    if any(as_cell(word) or word.isdigit() for word in words):
        raise ValueError(f"{shown(name)} would be read as a cell or a number")
    return name


def _traits(given: Any) -> list[str]:
    parts = given if isinstance(given, list) else str(given).split(",")
    traits = [re.sub(r"[_\s]+", "-", str(part).strip().lower()) for part in parts if str(part).strip()]
    if strange := [unknown("trait", trait, TRAITS) for trait in traits if trait not in TRAITS]:
        raise ValueError(f"are faulty: {listed(strange[:5])}")
    if FLOW in traits and (clashing := [trait for trait in (GATE, REVIVE) if trait in traits]):
        raise ValueError(f"cannot join {FLOW} with {listed(clashing, 'or')}, which needs a piece on one cell")
    return [trait for trait in TRAITS if trait in traits]


def _symbol(given: Any) -> str:
    symbol = str(given).strip().replace("\ufe0f", "")
    if isinstance(given, list | Mapping) or not 1 <= len(symbol) <= 2 or not symbol.isprintable():
        raise ValueError(f"must be one or two characters, not {shown(given)}")
    return symbol


def _pattern(given: Any) -> str:
    rows = _rows(given)
    if len(rows) > LARGEST_SIDE or any(len(row) > LARGEST_SIDE for row in rows):
        raise ValueError(f"is larger than {LARGEST_SIDE} by {LARGEST_SIDE}")
    faults, marks = [], "".join(rows)
    if strange := sorted(set(marks) - set(PIECE + BLANK + MARKS)):
        faults.append(f"holds {spaced(strange[:8])}, but is made of {spaced(PIECE + BLANK + MARKS)}")
    if marks.count(PIECE) != 1:
        faults.append(f"needs one {PIECE} for the piece, and has {marks.count(PIECE) or 'none'}")
    if ragged := [number for number, row in enumerate(rows, 1) if len(row) != len(rows[0])]:
        widths = f"row {ragged[0]} is {len(rows[ragged[0] - 1])} wide, and row 1 is {len(rows[0])}"
        faults.append(f"must be a rectangle, with {BLANK} for each blank cell ({widths})")
    if faults:
        raise ValueError(", and ".join(faults))
    return "".join(row + "\n" for row in rows)


def _rows(given: Any) -> list[str]:
    if isinstance(given, list) and all(isinstance(row, str) for row in given):
        given = "\n".join(given)
    if not isinstance(given, str):
        raise ValueError(f"must be rows of marks under “pattern: |”, not {shown(given)}")
    # Word processors turn three full stops into one character.
    lines = [line for line in re.sub(r" */ *", "\n", given.replace("…", "...")).splitlines() if line.strip()]
    if len(lines) == 1 and len(lines[0].split()) > 1:
        # Without the bar, YAML folds the rows into one line.
        raise ValueError("is on one line: write | after the colon, or part its rows with /")
    indents = {len(line) - len(line.lstrip()) for line in lines}
    gaps = {tuple(gap.span() for gap in re.finditer(r"\s+", line.strip())) for line in lines}
    if len(indents) > 1 or (len(gaps) > 1 and len({len("".join(line.split())) for line in lines}) == 1):
        raise ValueError(f"has rows that do not line up: write {BLANK} for a blank cell, never a space")
    return ["".join(line.split()) for line in lines]
