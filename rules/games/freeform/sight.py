"""The table as one viewer knows it. Whatever they may not know is gone before a picture or an answer is made."""

from __future__ import annotations

from rules.games.freeform.layout import Layout, Place, Spot
from rules.games.freeform.table import Table, TablePiece
from rules.seats import View


class Sight:
    def __init__(self, layout: Layout, table: Table, view: View) -> None:
        self.layout, self.paint = layout, table.paint
        self.pieces: dict[Spot, list[TablePiece]] = {}
        """The piece that everybody sees comes first."""
        for (spot, layer), piece in sorted(
            table.pieces.items(), key=lambda item: (item[0][0], item[1].unseen, item[0][1])
        ):
            if view.hears(layer):
                self.pieces.setdefault(spot, []).append(piece.as_known_to(view))
        self.captured = [piece.as_known_to(view) for piece in table.captured]
        self.counters: dict[Place, float | None] = {
            place: count if view.hears(layout.keeper(place)) else None for place, count in table.counters.items()
        }
        self.piles: dict[Place, list[str | None]] = {
            place: [card.name if card.is_shown or view.hears(layout.keeper(place)) else None for card in cards]
            for place, cards in table.piles.items()
        }
