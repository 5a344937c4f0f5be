"""The host's changes to a script's table, as the script is told of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rules.reach import require
from rules.scripts.shown import Shown
from rules.table.layout import Spot
from rules.table.state import Paint, Table, TablePiece


def changes_between(shown: Shown, after: Table) -> tuple[list[Any], list[Any], list[Any]]:
    """The values, pieces and paint that differ, as `language.overruling` takes them. Or a Refusal."""
    before, numbers = shown.table, {name: number for number, name in shown.names.items()}
    was, now = _pieces_by_cell(before), _pieces_by_cell(after)
    pieces = [
        (numbers[spot.board], str(spot.cell), _plain_piece(now.get(spot)))
        for spot in sorted({*was, *now})
        if was.get(spot) != now.get(spot)
    ]
    paint = [
        (numbers[spot.board], str(spot.cell), *after.paint.get(spot, Paint()))
        for spot in sorted({*before.paint, *after.paint})
        if before.paint.get(spot) != after.paint.get(spot)
    ]
    return list(_changed_values(before, after)), pieces, paint


def _changed_values(before: Table, after: Table) -> Iterator[tuple[str, str, Any]]:
    for place, value in after.counters.items():
        if value != before.counters[place]:
            yield place.owner.value if place.owner else "", place.name, value
    for place, cards in after.piles.items():
        if (names := [card.name for card in cards]) != [card.name for card in before.piles[place]]:
            yield place.owner.value if place.owner else "", place.name, names


def _pieces_by_cell(table: Table) -> dict[Spot, TablePiece]:
    found: dict[Spot, TablePiece] = {}
    for (spot, _), piece in table.pieces.items():
        require(spot not in found, f"In a script, a cell holds one piece, even an unseen one. First /clear {spot}")
        found[spot] = piece
    return found


def _plain_piece(piece: TablePiece | None) -> tuple[Any, ...] | None:
    if piece is None:
        return None
    seat = piece.owner and piece.owner.value
    return piece.origin, seat, piece.label, piece.colour, piece.shape, piece.hidden, piece.unseen
