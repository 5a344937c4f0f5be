"""A position as a scene: the board with the last turn's trail, and each player's cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from math import dist

from rules.cells import Cell
from rules.games.playthings.cards.kinds import HOME_ROW, LINE_OF_DEFENCE, RALLY
from rules.games.playthings.cards.patterns import BOARD
from rules.games.playthings.pictures.symbols import NOWHERE, token
from rules.games.playthings.rules.snapshot import Trace, worth_now
from rules.games.playthings.state import State
from rules.referee import verdict
from rules.scene import Board, Colour, Fill, Group, Item, Line, Mark, Panel, Point, Scene, Token
from rules.seats import SEATS, Pair, Seat

_RALLY = Item(Token(NOWHERE, "gold", "+", "hexagon"), RALLY)
_SIGNS: dict[str, tuple[Colour, Point]] = {"summoned": ("white", (0.11, 0)), "captured": ("red", (0.1, 0.1))}
_CORNER = 0.28
_NUMBERS = "Pieces show worth, and cards cost."
_GROUND = tuple(
    Fill(tuple(cell for cell in BOARD if cell.row == rows[seat]), seat, "hatch" if rows is HOME_ROW else None, True)
    for seat in SEATS
    for rows in (HOME_ROW, LINE_OF_DEFENCE)
)


def scene_of(game: State, opening: str = "", to_trade: Collection[Seat] = ()) -> Scene:
    """`opening` is the label of a step before the first turn."""
    number, terms = game.table.number, game.terms
    label = opening or (f"Turn {number} of {game.setup.turn_limit}" if number else "Opening")
    resting = 0 < number < terms.first_moving_turn and not game.outcome
    return Scene(
        label,
        (_board(game),),
        game.points,
        Pair.of(lambda seat: _panel(game, seat, seat in to_trade)),
        notes=(f"Setup cycle: no moves until turn {terms.first_moving_turn}." if resting else _NUMBERS,),
        subtitle=f"First to {terms.target}" if terms.target else "",
        caption=verdict(game.outcome) if game.outcome else game.recap,
    )


def _board(game: State) -> Board:
    units, trail = game.table.units, game.table.trail
    pieces = sorted(units.items())
    scored = {trace.cell: trace.points for trace in trail if trace.kind == "scored" and trace.cell not in units}
    marks: list[Mark] = [*_GROUND, Fill(tuple(trace.cell for trace in trail), "gold")]
    marks += [Group((cell, half), owner) for cell, (owner, _, half) in pieces if half and cell < half]
    marks += [_piece(game, unit.card.name, unit.owner, cell) for cell, unit in pieces]
    marks += [Token(cell, "ink", f"+{points}", "hexagon") for cell, points in scored.items()]
    marks += [line for trace in trail for line in _lines(trace, trail, {*units, *scored})]
    # A frame would hide an arrow's head, so only summons get one.
    return Board(BOARD, tuple(marks), lit=tuple(t.cell for t in trail if t.kind == "summoned"), upward=True)


def _piece(game: State, name: str, owner: Seat, cell: Cell) -> Token:
    return token(game.deck, name, owner, cell, badge=str(_worth(game, owner, name)), note=name)


def _worth(game: State, seat: Seat, name: str) -> int:
    owned, scored = game.table.piles[seat].cards.count(name), game.table.times_scored[seat].get(name, 0)
    return worth_now(game.deck.kinds[name], owned, scored, game.terms.drops_again)


def _lines(trace: Trace, trail: Collection[Trace], taken: Collection[Cell]) -> Iterator[Line]:
    """An arrow that stops short of the symbols at its ends, or a sign in the cell's corner."""
    (x, y), source = trace.cell, trace.source
    if trace.kind in _SIGNS:
        colour, (dx, dy) = _SIGNS[trace.kind]
        tips = ((-dx, -dy), (dx, dy), (0, 0), (-dy, dx), (dy, -dx))
        yield Line(tuple((x - _CORNER + right, y + _CORNER + up) for right, up in tips), colour, weight=0.7)
    elif source and (length := dist(source, trace.cell)):
        dx, dy = (x - source.col) / length, (y - source.row) / length
        # The two arrows of a swap run side by side.
        aside = 0.3 if any((other.source, other.cell) == (trace.cell, source) for other in trail) else 0.0
        lead = 0.26 if source in taken else 0.0
        carried = trace.kind == "carried"
        start = (source.col + dx * lead + dy * aside, source.row + dy * lead - dx * aside)
        end = (x - dx * 0.24 + dy * aside, y - dy * 0.24 - dx * aside)
        yield Line((start, end), "white" if carried else "green", arrow=True, weight=0.8 if carried else 1)


def _panel(game: State, seat: Seat, may_trade: bool) -> Panel:
    pile, deck = game.table.piles[seat], game.deck
    hand = tuple(
        _RALLY if name == RALLY else Item(token(deck, name, seat, badge=str(deck.kinds[name].cost)), name)
        for name in pile.held
    )
    return Panel(f"Reserves: {game.reserves[seat]}", hand, (_deck(game, seat), *_more(game, seat, may_trade)))


def _deck(game: State, seat: Seat) -> str:
    """Hands are public, so what is left is too. Its order is not."""
    pile = game.table.piles[seat]
    if not pile.hand:
        return f"Deck: {len(pile.cards)} cards"
    left = Counter(game.deck.in_order(pile.undrawn))
    kinds = ", ".join(f"{count} {name}" if count > 1 else name for name, count in left.items())
    return f"Deck ({len(pile.undrawn)}): {kinds}" if left else "Deck: empty, and shuffled next"


def _more(game: State, seat: Seat, may_trade: bool) -> Iterator[str]:
    pile, kinds = game.table.piles[seat], game.deck.kinds
    starts = not game.table.number and game.chooser is seat and bool(game.setup.items_of(seat))
    held = {"Trade": may_trade, "Starter": starts, "Rally": pile.has_rally_item, "Rewind": game.rewinds[seat]}
    if items := [name for name, is_held in held.items() if is_held] + (["Rally (in use)"] if pile.rallying else []):
        yield f"Items: {', '.join(items)}"
    if pile.cards != game.deck.cards:
        changed = (name for name, card in kinds.items() if pile.cards.count(name) != card.quantity)
        yield f"Traded: {', '.join(f'{name} ×{pile.cards.count(name)}' for name in changed)}"
    worths = {name: _worth(game, seat, name) for name in game.table.times_scored[seat]}
    if dropped := [f"{name} {worth}" for name, worth in worths.items() if worth < kinds[name].worth]:
        yield f"Now worth: {', '.join(dropped)}"
