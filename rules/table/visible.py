"""The table as one viewer knows it. Whatever they may not know is gone before a picture or an answer is made."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.seats import View
from rules.table.layout import Layout, Place, Spot, Stock
from rules.table.state import LastMove, Paint, Table, TablePiece


@dataclass(frozen=True)
class VisibleTable:
    """None stands for a value or a card that the viewer may not see. A board that they may not see is left out."""

    layout: Layout
    pieces: Mapping[Spot, Sequence[TablePiece]]
    """On each cell, the piece that everybody sees comes first."""
    paint: Mapping[Spot, Paint]
    captured: Sequence[TablePiece]
    last_moves: Sequence[LastMove]
    counters: Mapping[Place, float | str | None]
    piles: Mapping[Place, Sequence[str | None]]

    @staticmethod
    def of(table: Table, view: View) -> VisibleTable:
        boards = {name: board for name, board in table.layout.boards.items() if view.hears(board.seen_by)}
        known = {place for place in table.layout.stocks if view.hears(table.layout.audience(place))}
        stocks = {
            place: Stock(stock.kind if place in known or stock.kind != "text" else "number", stock.seen_by)
            for place, stock in table.layout.stocks.items()
        }
        pieces: dict[Spot, list[TablePiece]] = {}
        for (spot, layer), piece in sorted(table.pieces.items(), key=_by_cell_and_layer):
            if spot.board in boards and view.hears(layer):
                pieces.setdefault(spot, []).append(piece.as_known_to(view))
        return VisibleTable(
            Layout(boards, stocks),
            pieces,
            {spot: paint for spot, paint in table.paint.items() if spot.board in boards},
            [piece.as_known_to(view) for piece in table.captured],
            [
                move
                for move in table.last_moves
                if view.hears(move.audience) and {move.start.board, move.end.board} <= set(boards)
            ],
            {place: value if place in known else None for place, value in table.counters.items()},
            {
                place: [card.name if card.is_face_up or place in known else None for card in cards]
                for place, cards in table.piles.items()
            },
        )


def _by_cell_and_layer(item: tuple[tuple[Spot, View], TablePiece]) -> tuple[Spot, bool, View]:
    (spot, layer), piece = item
    return spot, piece.unseen, layer
