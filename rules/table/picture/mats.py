"""Counters and piles as pictures: large on mats where there is no board, and small beside one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.cells import Cell, Grid
from rules.scene import Board, Item, Token
from rules.seats import DMO, EC, Seat
from rules.table.layout import Place
from rules.table.picture.marks import UNKNOWN, length
from rules.table.visible import VisibleTable
from rules.wording import counted

MOST_LAID_OUT = 27
MOST_BACKS = 2
MOST_BESIDE_A_BOARD = 12
ACROSS = 9
SHORT_NAME = 5
_NOWHERE = Cell(0, 0)


def time_left(visible: VisibleTable, seat: Seat) -> str:
    banks = (place for place, stock in visible.layout.stocks.items() if stock.kind == "seconds" and place.owner is seat)
    return " ".join(f"Time {_value(visible, bank)}" for bank in banks)


def boards(visible: VisibleTable) -> tuple[Board, ...]:
    """One mat for each player, with the shared one between them."""
    mats = [(owner, list(_rows(visible, owner))) for owner in (DMO, None, EC)]
    return tuple(_mat(owner, rows) for owner, rows in mats if rows)


def items(visible: VisibleTable, owner: Seat | None) -> tuple[Item, ...]:
    found = [Item(_counter(visible, place), place.name) for place in _counters(visible, owner)]
    for place, cards in _piles(visible, owner):
        found.append(Item(_stack(place, cards), place.name))
        if len(cards) <= MOST_BESIDE_A_BOARD:
            found += [_card_item(place, card) for card in cards if card]
    return tuple(found)


def _card_item(place: Place, name: str) -> Item:
    """Its name is written beside it only if it does not fit on it."""
    token = replace(_card(place, name), note="")
    return Item(token, "" if token.text == name else name)


def _counters(visible: VisibleTable, owner: Seat | None) -> list[Place]:
    stocks = visible.layout.stocks
    return [place for place in visible.counters if place.owner is owner and stocks[place].kind != "seconds"]


def _value(visible: VisibleTable, place: Place) -> str:
    value = visible.counters[place]
    return UNKNOWN if value is None else visible.layout.written(place, value)


def _piles(visible: VisibleTable, owner: Seat | None) -> list[tuple[Place, Sequence[str | None]]]:
    return [(place, cards) for place, cards in visible.piles.items() if place.owner is owner]


def _rows(visible: VisibleTable, owner: Seat | None) -> Iterator[list[Token]]:
    """Counters, stacks and single cards share the first row. A pile of several cards has rows of its own."""
    first = [replace(_counter(visible, place), note=place.name) for place in _counters(visible, owner)]
    spread = []
    for place, cards in _piles(visible, owner):
        if not cards or len(cards) > (MOST_LAID_OUT if any(cards) else MOST_BACKS):
            first.append(replace(_stack(place, cards), note=place.name))
        else:
            tokens = [_card(place, card) for card in cards]
            tokens[0] = replace(tokens[0], letter=f"{place.name}: {tokens[0].letter or UNKNOWN}")
            has_rivals = len(_piles(visible, owner)) > 1 or len(cards) == 1
            tokens = [replace(token, note=token.note or place.name) for token in tokens] if has_rivals else tokens
            spread.append(tokens)
    for tokens in spread:
        if len(first) + len(tokens) > ACROSS:
            yield from _wrapped(first)
            first = []
        first += tokens
    yield from _wrapped(first)


def _wrapped(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    return (list(tokens[start : start + ACROSS]) for start in range(0, len(tokens), ACROSS))


def _mat(owner: Seat | None, rows: Sequence[Sequence[Token]]) -> Board:
    placed = [replace(token, cell=Cell(x, y)) for y, row in enumerate(rows) for x, token in enumerate(row)]
    grid = Grid(max(map(len, rows)), len(rows))
    unused = tuple(cell for cell in grid if cell.col >= len(rows[cell.row]))
    return Board(grid, tuple(placed), unused, (), str(owner or "Shared"), columns=(), rows=(), click="{text}")


def _counter(visible: VisibleTable, place: Place) -> Token:
    text = _value(visible, place)
    return Token(_NOWHERE, place.owner or "gold", text, size=1.05, letter=f"{place.name} {text}", name=place.name)


def _stack(place: Place, cards: Sequence[str | None]) -> Token:
    letter = f"{place.name}: {counted(len(cards), 'card')}"
    return Token(_NOWHERE, "muted" if cards else "white", f"×{len(cards)}", "square", letter=letter)


def _card(place: Place, name: str | None) -> Token:
    if name is None:
        return Token(_NOWHERE, "muted", UNKNOWN, "square")
    card = Token(_NOWHERE, place.owner or "white", name, "square", letter=name, name=name)
    if length(name) <= SHORT_NAME:
        return card
    first, _, rest = name.partition(" ")
    return (
        replace(card, text=first, note=rest) if rest and length(first) <= 3 else replace(card, text=name[:2], note=name)
    )
