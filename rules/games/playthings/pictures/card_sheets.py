"""The card sheets, and for the host a setup's stack."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil

from rules.cells import Cell, Grid
from rules.games.playthings.cards.kinds import FLOW, FREE_MOVE, GATE, HAND, REVIVE, SHY, Card, Deck
from rules.games.playthings.cards.patterns import within_reach
from rules.games.playthings.cards.piles import Pile
from rules.games.playthings.pictures.symbols import NOWHERE, token
from rules.games.playthings.setup.deck_reader import shipped_deck
from rules.games.playthings.setup.editions import PlaythingsSetup
from rules.games.playthings.setup.stand_ins import EDITIONS, still_stand_ins
from rules.scene import Board, Fill, Item, Mark, Sheet, Token
from rules.seats import DMO, Pair
from rules.wording import counted

ACROSS, DOWN = 4, 2
"""As many cards as can be read in a chat preview."""
MOST_HANDS_SHOWN = 20

_SMALLEST_SIDE = 5
_TRAITS = {
    FREE_MOVE: "moves for free",
    SHY: "no capture from own rows",
    GATE: "a gate, in pairs",
    FLOW: "flows on two cells",
    REVIVE: "revives a neighbour",
}
_MARKS = {
    "m": ("move", Token(NOWHERE, "green", size=0.62)),
    "c": ("capture", Token(NOWHERE, "red", "×", "diamond", size=1.05)),
    "x": ("either", Token(NOWHERE, "ink", shape="star", size=1.0)),
    "s": ("move or swap", Token(NOWHERE, "white", "⇄", size=0.98)),
}
_JUMP = Item(Token(NOWHERE, "gold", shape="square"), "on a tile: a jump")


def card_sheets(setup: PlaythingsSetup, deck: Deck) -> list[Sheet]:
    faces, size = [face for card in deck.kinds.values() for face in _faces(card)], ACROSS * DOWN
    pages, notes = ceil(len(faces) / size), _notes(setup, deck)
    return [
        _sheet(f"Cards, {page + 1} of {pages}" if pages > 1 else "Cards", deck, faces[page * size :][:size], notes)
        for page in range(pages)
    ]


def card_sheet(setup: PlaythingsSetup, deck: Deck, card: Card) -> Sheet:
    is_ours = setup.deck in map(shipped_deck, EDITIONS) or card.name in still_stand_ins(deck)
    stand_in = ("A stand-in: the original card is lost, so this pattern is ours.",) if is_ours else ()
    return _sheet(card.name, deck, _faces(card), ("Forward is up.", *stand_in))


def _faces(card: Card) -> list[tuple[Card, bool]]:
    return [(card, False), (card, True)] if card.level_pattern else [(card, False)]


def _notes(setup: PlaythingsSetup, deck: Deck) -> tuple[str, ...]:
    notes = ["Forward is up. In play, a card shows its cost and a piece its worth. + marks a summon, and × a capture."]
    if setup.deck in map(shipped_deck, EDITIONS):
        notes.append("Stand-ins: the original cards are lost, so the patterns and nearly all numbers are ours.")
    elif ours := still_stand_ins(deck):
        notes.append(f"Stand-ins: the original cards are lost, and we made up {counted(len(ours), 'kind')} here.")
    return tuple(notes)


def _sheet(title: str, deck: Deck, faces: list[tuple[Card, bool]], notes: tuple[str, ...]) -> Sheet:
    marks = "".join(card.level_pattern if level else card.pattern for card, level in faces)
    key = [Item(mark, words) for letter, (words, mark) in _MARKS.items() if letter in marks.lower()]
    if marks != marks.lower():
        key.append(_JUMP)
    boards = tuple(_face(deck, card, level) for card, level in faces)
    return Sheet(title, boards, key=tuple(key), notes=notes, across=min(ACROSS, len(boards)))


def stack_sheets(piles: Pair[Pile]) -> list[Sheet]:
    return [_stack_sheet(pile) for pile in piles if pile.stacked]


def _stack_sheet(pile: Pile) -> Sheet:
    cards = [name for order in pile.stacked for name in order]
    hands = [(str(n), *cards[at : at + HAND]) for n, at in enumerate(range(0, len(cards), HAND), 1)]
    more = (f"And {len(hands) - MOST_HANDS_SHOWN} more.",) if len(hands) > MOST_HANDS_SHOWN else ()
    return Sheet(f"The {pile.seat.name}'s stack", table=(("Hand", "Cards"), *hands[:MOST_HANDS_SHOWN]), notes=more)


def _face(deck: Deck, card: Card, level: bool) -> Board:
    marks = {at: mark for at, mark in card.reach(DMO, level).marks.items() if within_reach(at)}
    (left, width), (bottom, height) = (_span([0, *(at[axis] for at in marks)]) for axis in (0, 1))
    drawn: list[Mark] = [token(deck, card.name, DMO, Cell(-left, -bottom))]
    for (x, y), mark in marks.items():
        cell, look = Cell(x - left, y - bottom), _MARKS[mark.lower()][1]
        if mark.isupper():
            drawn.append(Fill((cell,), "gold"))
        drawn.append(Token(cell, look.colour, look.text, look.shape, size=look.size, letter=mark))
    title, caption = f"{card.name} ×{card.quantity}", tuple(_caption(card, level))
    return Board(Grid(width, height), tuple(drawn), title=title, caption=caption, columns=(), rows=(), upward=True)


def _span(offsets: list[int]) -> tuple[int, int]:
    """The first offset to show and how many, with the piece as near the middle as the marks allow."""
    size = max(_SMALLEST_SIDE, max(offsets) - min(offsets) + 1)
    return max(min(-(size // 2), min(offsets)), max(offsets) - size + 1), size


def _caption(card: Card, level: bool) -> Iterator[str]:
    yield f"cost {card.cost} · worth {card.worth}"
    if card.level_pattern:
        yield f"while scores {'are level' if level else 'differ'}"
    yield from (_TRAITS[trait] for trait in card.traits)
