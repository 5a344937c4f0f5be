"""A position as a scene: the board with the last turn's trail, and each player's cards."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from math import dist
from typing import TYPE_CHECKING

from rules.cells import Cell
from rules.games.playthings.cards import HOME_ROW, LINE_OF_DEFENCE, RALLY
from rules.games.playthings.patterns import BOARD
from rules.games.playthings.symbols import NOWHERE, token
from rules.games.playthings.table import Trace, worth_now
from rules.scene import Board, Fill, Group, Item, Line, Mark, Panel, Scene, Token
from rules.seats import SEATS, Pair, Seat

if TYPE_CHECKING:
    from rules.games.playthings.game import Playthings

_RALLY = Item(Token(NOWHERE, "gold", "+", "hexagon"), RALLY)
_BADGES = {"summoned": "+", "captured": "×"}
_GROUND = tuple(
    Fill(tuple(cell for cell in BOARD if cell.row == rows[seat]), seat, "hatch" if rows is HOME_ROW else None, True)
    for seat in SEATS
    for rows in (HOME_ROW, LINE_OF_DEFENCE)
)


def scene_of(game: Playthings, opening: str = "", to_trade: Collection[Seat] = ()) -> Scene:
    """`opening` is the label of a step before the first turn."""
    number, terms = game.table.number, game.terms
    label = opening or (f"Turn {number} of {game.setup.turn_limit}" if number else "Opening")
    resting = 0 < number < terms.first_moving_turn and not game.outcome
    return Scene(
        f"Final board, turn {number}" if game.outcome and number else label,
        (_board(game),),
        game.points,
        Pair.of(lambda seat: _panel(game, seat, seat in to_trade)),
        notes=(f"Setup cycle: no moves until turn {terms.first_moving_turn}.",) * resting,
        subtitle=f"First to {terms.target}" if terms.target else "",
    )


def _board(game: Playthings) -> Board:
    units, trail = game.table.units, game.table.trail
    badges = {trace.cell: _BADGES[trace.kind] for trace in trail if trace.kind in _BADGES}
    marks: list[Mark] = [*_GROUND]
    marks += [
        Group((c, unit.other_half), unit.owner)
        for c, unit in sorted(units.items())
        if unit.other_half and c < unit.other_half
    ]
    marks += [token(game.deck, unit.card.name, unit.owner, c, badges.get(c, "")) for c, unit in sorted(units.items())]
    marks += [
        Token(trace.cell, "gold", f"+{trace.points}", "hexagon", badge=badges.get(trace.cell, ""))
        for trace in trail
        if trace.kind == "scored" and trace.cell not in units
    ]
    marks += [_arrow(trace, trace.source, units) for trace in trail if trace.source and trace.source != trace.cell]
    lit = tuple(dict.fromkeys(trace.cell for trace in trail))
    return Board(BOARD, tuple(marks), lit=lit, upward=True)


def _arrow(trace: Trace, source: Cell, taken: Collection[Cell]) -> Line:
    """It stops short of the symbols at its ends. A piece that was carried has a thinner one, beside the mover's."""
    carried, length = trace.kind == "carried", dist(source, trace.cell)
    dx, dy = ((end - start) / length for start, end in zip(source, trace.cell, strict=True))
    aside, lead, short = 0.3 * carried, 0.22 * (source in taken), 0.26
    start = (source.col + dx * lead + dy * aside, source.row + dy * lead - dx * aside)
    end = (trace.cell.col - dx * short + dy * aside, trace.cell.row - dy * short - dx * aside)
    return Line((start, end), "green" if carried else "gold", arrow=True, dashed=carried, weight=0.8 if carried else 1)


def _panel(game: Playthings, seat: Seat, may_trade: bool) -> Panel:
    pile, deck = game.table.piles[seat], game.deck
    hand = tuple(
        _RALLY if name == RALLY else Item(token(deck, name, seat, badge=str(deck.kinds[name].cost)), name)
        for name in pile.held
    )
    undrawn = len(pile.undrawn) if pile.hand else len(pile.cards)
    return Panel("", hand, (f"To draw: {undrawn} · Reserves: {game.reserves[seat]}", *_more(game, seat, may_trade)))


def _more(game: Playthings, seat: Seat, may_trade: bool) -> Iterator[str]:
    pile, kinds = game.table.piles[seat], game.deck.kinds
    starts = not game.table.number and game.chooser is seat and bool(game.setup.items_of(seat))
    held = {"Trade": may_trade, "Starter": starts, "Rally": pile.has_rally_item, "Rewind": game.rewinds[seat]}
    if items := [name for name, is_held in held.items() if is_held] + ["Rally (in use)"] * pile.rallying:
        yield f"Items: {', '.join(items)}"
    if pile.cards != game.deck.cards:
        changed = (name for name, card in kinds.items() if pile.cards.count(name) != card.quantity)
        yield f"Traded: {', '.join(f'{name} ×{pile.cards.count(name)}' for name in changed)}"
    worths = {
        name: worth_now(kinds[name], pile.cards.count(name), times, game.terms.drops_again)
        for name, times in game.table.times_scored[seat].items()
    }
    if dropped := [f"{name} {worth}" for name, worth in worths.items() if worth < kinds[name].worth]:
        yield f"Now worth: {', '.join(dropped)}"
