"""A game's position as a table, and a changed table as what the game is handed back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.cells import Cell, Grid, NumberedCell
from rules.game import AnyGame
from rules.observation import Observation
from rules.reach import Overruled, PlacedPiece, Reach
from rules.seats import SEATS, Pair, Seat, View
from rules.table.layout import Place, SeenBy, Spot, TableBoard
from rules.table.state import Table, TablePiece

WARNINGS = "warnings"


class Origin(NamedTuple):
    """Follows a piece through the host's commands. Origins sort in the order that the game gets its pieces."""

    put: int
    order: int = 0
    spot: Spot | None = None


def innermost(game: AnyGame) -> AnyGame:
    return innermost(game.inner) if game.inner else game


def table_of(game: AnyGame, reach: Reach, warnings: Pair[int]) -> Table:
    """All that the host can change. Whatever a player's own observation hides is hidden here too."""
    seen = {view: game.observe(view) for view in (View.HOST, View.PUBLIC, View.DMO, View.EC)}
    table = warnings_table(warnings)
    for key, count in seen[View.HOST].counters.items():
        if isinstance(count, int):
            table = table.with_value(_place(key), count, _seen_by(key, seen, lambda each: each.counters))
    for key, cards in _hands(seen[View.HOST]).items():
        if isinstance(cards, list | tuple):
            table = table.with_value(_place(key), cards, _seen_by(key, seen, _hands))
    for key, cards in reach.more_piles.items():
        table = table.with_value(_place(key), cards, "public" if reach.open_piles else "host")
    for name, grid in boards_of(reach).items():
        table = table.with_board(name, TableBoard(grid))
    cells = {**seen[View.HOST].cells, **reach.more_cells} if reach.board else {}
    for order, (key, piece) in enumerate(cells.items()):
        spot, is_hidden = spot_named(key), seen[View.PUBLIC].cells.get(key, piece) != piece
        table = table.with_piece(
            spot, TablePiece(piece.owner, piece.name or "", is_hidden, origin=Origin(0, order, spot))
        )
    return table


def warnings_table(warnings: Pair[int]) -> Table:
    table = Table()
    for seat in SEATS:
        table = table.with_value(Place(WARNINGS, seat), warnings[seat])
    return table


def as_overruled(table: Table, turn: Seat | None, touches_board: bool) -> Overruled:
    boards: dict[str, dict[Cell, PlacedPiece]] = {name: {} for name in table.layout.boards}
    for (spot, _), piece in sorted(table.pieces.items(), key=lambda item: _origin(item[1])[:2]):
        put, _, was = _origin(piece)
        came_from = was.cell if was and was.board == spot.board else None
        boards[spot.board][spot.cell] = PlacedPiece(piece.owner, piece.label, piece.hidden, came_from, put)
    counters = {place.key: int(table.number(place)) for place in table.counters}
    piles = {place.key: tuple(card.name for card in cards) for place, cards in table.piles.items()}
    return Overruled(boards, counters, piles, turn, touches_board)


def boards_of(reach: Reach) -> Mapping[str, Grid]:
    return {"": reach.board} if isinstance(reach.board, Grid) else reach.board or {}


def spot_named(key: str) -> Spot:
    board, _, cell = key.rpartition(":")
    return Spot(board, NumberedCell.of(int(cell)) if cell.isdigit() else Cell.named(cell))


def key_of(spot: Spot) -> str:
    """As `Game.cells` names it."""
    return f"{spot.board}:{spot.cell}".removeprefix(":")


def _origin(piece: TablePiece) -> Origin:
    assert isinstance(piece.origin, Origin)
    return piece.origin


def _place(key: str) -> Place:
    owner = next((seat for seat in SEATS if key.startswith(f"{seat} ")), None)
    return Place(key.removeprefix(f"{owner} "), owner)


def _hands(seen: Observation) -> Mapping[str, object]:
    return {f"{seat} hand": seen.hands[seat] for seat in SEATS} if seen.hands else {}


def _seen_by(key: str, seen: Mapping[View, Observation], part: Callable[[Observation], Mapping[str, object]]) -> SeenBy:
    knowing, owner = {view for view, each in seen.items() if part(each).get(key) is not None}, _place(key).owner
    if View.PUBLIC in knowing:
        return "public"
    if owner and owner.view in knowing:
        return "owner"
    return "opponent" if owner and owner.other.view in knowing else "host"
