"""A position of Playthings, as the host has ruled it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from rules.cells import Cell
from rules.games.playthings.cards.kinds import FLOW, RALLY, Deck, Unit, side_by_side
from rules.games.playthings.cards.patterns import BOARD
from rules.games.playthings.cards.piles import Cards, Pile
from rules.games.playthings.setup.editions import RALLY_ITEM, REWIND
from rules.games.playthings.state import State
from rules.reach import Overruled, Reach, require
from rules.seats import SEATS, Pair

StateT = TypeVar("StateT", bound=State)
LARGEST_HAND = 10
UNDRAWN, OWNED = "deck", "cards"


def reach_of(game: State) -> Reach:
    """A change to a hand or to the `deck` lasts until the next shuffle, which is of the player's `cards`."""
    piles = {f"{seat} {UNDRAWN}": game.table.piles[seat].undrawn for seat in SEATS}
    piles |= {f"{seat} {OWNED}": game.table.piles[seat].cards for seat in SEATS}
    kinds = list(game.deck.kinds)
    return Reach(BOARD, kinds, cards=[*kinds, RALLY], more_piles=piles, open_piles=True)


def overruled(game: StateT, changed: Overruled) -> StateT:
    piles = Pair.of(lambda seat: _pile(game, game.table.piles[seat], changed))
    table = game.table._replace(units=dict(_units(game, changed)), piles=piles, trail=())
    rewinds = game.rewinds
    if game.has_items:
        require(
            max(*changed.counts(REWIND), *changed.counts(RALLY_ITEM)) <= 1, "A player holds at most one of an item."
        )
        rewinds = Pair.of(lambda seat: bool(changed.counts(REWIND)[seat]))
    after = replace(game, reserves=changed.counts("reserves"), rewinds=rewinds, recap="")
    if changed.turn in (None, game.turn):
        return replace(after, table=table, starts=(*game.starts[:-1], table) if game.starts else ())
    # It counts as a new turn, so that a Time Rewind still finds the player's own previous one.
    table = table._replace(number=min(table.number + 1, game.setup.turn_limit))
    return replace(after, table=table, starts=(*game.starts, table), turn=game.turn.other, periods_charged=0)


def _units(game: State, changed: Overruled) -> Iterator[tuple[Cell, Unit]]:
    """Two cells side by side are one piece if they were before, or if one /put names just them."""

    def piece_on(cell: Cell) -> Cell:
        return min(cell, game.table.units[cell].other_half or cell)

    for piece, cells in changed.groups(piece_on):
        card = game.deck.kinds[piece.name]
        is_one_piece = FLOW in card.traits and len(cells) == 2 and side_by_side(*cells)
        for cell, other in zip(cells, reversed(cells), strict=True):
            yield cell, Unit(piece.player, card, other if is_one_piece else None)


def _pile(game: State, pile: Pile, changed: Overruled) -> Pile:
    held, undrawn, owned = (changed.cards(name)[pile.seat] for name in ("hand", UNDRAWN, OWNED))
    if game.has_items:
        pile = pile._replace(has_rally_item=bool(changed.counts(RALLY_ITEM)[pile.seat]))
    if (held, undrawn, owned) == (pile.held, pile.undrawn, pile.cards):
        return pile
    require(game.table.number, "The opening deals the cards, so change them once the first turn has begun.")
    require(RALLY not in (*undrawn, *owned), "A Rally can only be in a hand.")
    require(len(held) <= LARGEST_HAND, f"A hand holds at most {LARGEST_HAND} cards.")
    require(owned, "A player needs some cards to shuffle.")
    pile = _with_rallies(pile, held.count(RALLY))._replace(hand=tuple(c for c in held if c != RALLY), undrawn=undrawn)
    return _with_cards(pile, game.deck, owned)


def _with_rallies(pile: Pile, count: int) -> Pile:
    """One that the host gives lasts until it is spent. A second lasts for one turn."""
    require(count <= 2, "A hand holds at most two Rallies.")
    if count == pile.held.count(RALLY):
        return pile
    return pile._replace(item_rally=count > 0, first_turn_rally=count > 1)


def _with_cards(pile: Pile, deck: Deck, owned: Cards) -> Pile:
    """The orders that the setup fixed cannot hold other cards."""
    cards = deck.in_order(owned)
    return pile if cards == pile.cards else pile._replace(cards=cards, stacked=())
