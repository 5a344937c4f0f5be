"""The host's changes to what is shown, and what the host is told of the rest."""

from __future__ import annotations

import copy
import re
from typing import Any

from rules.scripts.language.boards import DRAWN, Piece
from rules.scripts.language.people import BY_SEAT, Player
from rules.scripts.language.run import RUN
from rules.scripts.language.showing import HOLDERS, REPORTED, SHOWN, card_text, cards_of

LONGEST_TOLD = 2000


def apply_changes(values: Any, pieces: Any, paint: Any) -> None:
    cards = [card for name in SHOWN for h in HOLDERS.values() for card in cards_of(getattr(h, name, None)) or ()]
    for seat, name, value in values:
        old = getattr(HOLDERS[seat], name)
        if isinstance(value, list):
            value = _pile_like(old, [_as_the_script_has_it(text, [*(cards_of(old) or ()), *cards]) for text in value])
        elif isinstance(old, bool):
            value = bool(value)
        elif isinstance(old, Player):
            value = _as_the_script_has_it(value, list(BY_SEAT.values()))
        setattr(HOLDERS[seat], name, value)
    boards = {REPORTED[board].number: board for board in DRAWN}
    standing = {(number, cell): piece for number, board in boards.items() for cell, piece in board._pieces.items()}
    for number, cell, change in pieces:
        boards[number][cell] = change and _changed_piece(change, standing)
    for number, cell, colour, text in paint:
        boards[number].paint(cell, colour, text)


def _as_the_script_has_it(text: str, known: list[Any]) -> Any:
    """The host's words are texts, where the script may have numbers, tuples or players."""
    alike = [thing for thing in known if card_text(thing) == text]
    alike = alike or [thing for thing in known if card_text(thing).lower() == text.lower()]
    if alike:
        return alike[0]
    has_digits_as_text = any(isinstance(thing, str) and thing.isdigit() for thing in known)
    return int(text) if re.fullmatch("-?[0-9]+", text) and not has_digits_as_text else text


def _pile_like(old: Any, cards: list[Any]) -> Any:
    """The pile is changed in place where it can be, since the script may know it by another name too."""
    if isinstance(old, set):
        old.clear()
        old.update(cards)
    elif isinstance(old, list) or type(old).__name__ == "deque":
        old.clear()
        old.extend(cards)
    else:
        return tuple(cards) if isinstance(old, tuple) else cards
    return old


def _changed_piece(change: Any, standing: dict[Any, Piece]) -> Piece:
    origin, seat, label, colour, shape, hidden, unseen = change
    if origin is None:
        owner = BY_SEAT.get(seat)
        name = _as_the_script_has_it(label, [piece.name for piece in standing.values()])
        # A new piece needs whatever attributes the script has given to others like it.
        alike = [piece for piece in standing.values() if piece.owner is owner and piece.name == name]
        piece = copy.deepcopy(alike[0]) if alike else Piece(owner, name)
        piece.colour, piece.shape, piece.note = colour or None, shape or None, ""
    else:
        piece = standing[origin]
    piece.hidden, piece.unseen = hidden, unseen
    return piece


def unshown_attributes(names: list[str]) -> list[tuple[str, str, str]]:
    """The sandbox cannot list an object's attributes, so it is given every name that the script assigns."""
    return [
        (seat, name, repr(getattr(holder, name))[:LONGEST_TOLD])
        for seat, holder in HOLDERS.items()
        for name in dict.fromkeys(["score", *names, *RUN.attribute_names])
        if name not in SHOWN and name not in ("other", "name") and getattr(holder, name, None) is not None
    ]
