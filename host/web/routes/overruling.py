"""The desk's Overrule mode: all that the host can change, as their draft would leave it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host.posts import pictures
from host.session.session import Session
from host.setups.looks import look_of
from host.web.desk import DESK
from host.web.guard import body_of
from host.web.routes.match import MATCH
from matches.replay.timeline import Position
from rules.cells import Cell, Numbered
from rules.events import Refusal
from rules.overruling import ruling
from rules.reach import Reach
from rules.seats import Pair, View, named
from rules.table.commands import with_seats
from rules.table.layout import Spot
from rules.table.state import Table

routes = web.RouteTableDef()
NUMBERS_IN_A_ROW = 10


class Draft(BaseModel):
    commands: list[str]
    reason: str = ""


@routes.post(f"{MATCH}/overruling")
async def draft_overruling(request: web.Request) -> web.Response:
    """A draft may pass through positions that the game refuses, as a swap of two cards does. Nothing is logged."""
    draft, picture_cache = await body_of(request, Draft), request.app[DESK].picture_cache
    commands, reason = "; ".join(draft.commands), " ".join(draft.reason.split())
    line = f"{commands} -- {reason}" if reason else commands

    def work(session: Session) -> dict[str, Any]:
        timeline, names = session.timeline, session.timeline.details.names
        position, sentences, fault = timeline.now.position, [], ""
        try:
            table, reach = ruling.draft(position.game, commands, position.warnings)
        except Refusal as refusal:
            raise Refusal(refusal.kind, named(refusal.message, names)) from None
        try:
            if commands and (verdict := session.dry_run(line)):
                position, sentences = verdict.moment.position, [event.text for event in verdict.events]
        except Refusal as refusal:
            fault = refusal.message
        return {
            "line": line,
            "fault": named(fault, names),
            "sentences": [named(sentence, names) for sentence in sentences],
            "picture": picture_cache.show(pictures.bare_frame(timeline, position, View.HOST), look_of(session.match)),
            "boards": [{"name": name, "rows": list(_rows(table, name, position))} for name in table.layout.boards],
            **_stocks(table, names),
            **_names(reach),
        }

    opened = await request.app[DESK].match(request.match_info["match"])
    return web.json_response(await opened.do(work))


def _rows(table: Table, board: str, position: Position) -> Iterator[list[dict[str, Any]]]:
    """The same way up as in the picture."""
    grid, drawn = table.layout.boards[board].grid, position.scene(View.HOST).boards[-1]
    cells = list(grid)
    rows = [[Cell(col, row) for col in range(grid.width)] for row in range(grid.height)]
    if isinstance(grid, Numbered):
        width = 3 if len(cells) < NUMBERS_IN_A_ROW else NUMBERS_IN_A_ROW
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    elif drawn.column_labels and drawn.column_labels[0].isdigit():
        rows = [list(column) for column in zip(*rows, strict=True)]
    for row in reversed(rows) if drawn.upward else rows:
        yield [_cell(table, Spot(board, cell)) for cell in row]


def _cell(table: Table, spot: Spot) -> dict[str, Any]:
    pieces = [
        {"owner": piece.owner and piece.owner.value, "name": piece.label, "is_hidden": piece.hidden}
        for piece in table.pieces_on(spot)
    ]
    return {"name": str(spot), "piece": next(iter(pieces), None)}


def _stocks(table: Table, names: Pair[str]) -> dict[str, Any]:
    """A deck is sorted, since its order is of no use here."""
    places = {place: {"key": with_seats(place.key), "label": named(str(place), names)} for place in table.layout.stocks}
    piles = {place: [card.name for card in cards] for place, cards in table.piles.items()}
    return {
        "counters": [places[place] | {"count": count} for place, count in table.counters.items()],
        "piles": [
            places[place] | {"cards": cards if place.name == "hand" else sorted(cards), "is_hand": place.name == "hand"}
            for place, cards in piles.items()
        ],
    }


def _names(reach: Reach) -> dict[str, Any]:
    names = {"pieces": reach.pieces, "neutral": reach.neutral, "cards": reach.cards}
    return {key: list(dict.fromkeys(each)) for key, each in names.items()} | {"are_face_down": reach.are_face_down}
