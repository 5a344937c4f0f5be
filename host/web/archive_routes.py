"""The requests about the archive: its matches and games, standings, verify and exports."""

from __future__ import annotations

import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.clock.timekeeper import Timekeeper
from host.clock.wording import Face, faces
from host.exports import results
from host.exports.job import FORMATS, Job
from host.history.verify import verified
from host.web.desk import DESK
from host.web.guard import body_of
from matches.record.names import checked_id
from matches.season.episodes import season_of
from matches.season.standings import standings
from matches.store.archive import Archive
from matches.store.match_values import MatchValues
from matches.store.stored_record import stored_record
from rules import catalogue
from rules.events import Refusal
from rules.seats import Seat

routes = web.RouteTableDef()
MOST_LISTED = 200


class Export(BaseModel):
    format: str
    view: str = "public"
    match: str | None = None
    season: str | None = None
    """With neither, the whole archive."""
    live: bool = False


class Receipt(BaseModel):
    receipt: str = ""


@routes.get("/{token}/archive")
async def overview(request: web.Request) -> web.Response:
    season = request.query.get("season") or None

    def work(archive: Archive) -> dict[str, Any]:
        rows, tallied = (
            archive.summaries(*archive.filter(season=season), limit=MOST_LISTED + 1),
            standings(archive, season),
        )
        tables = results.player_table(tallied), results.game_table(tallied)
        pages = {game: catalogue.page(game) for game in catalogue.game_ids()}
        return {
            "matches": [
                results.match_data(row) | {"game": results.title_in(row), "result": results.result_of(row)}
                for row in rows[:MOST_LISTED]
            ],
            "due": _who_is_due(archive),
            "season": _season(archive, season) if season else None,
            "more": len(rows) > MOST_LISTED,
            "seasons": archive.seasons(),
            "standings": [(header, [list(map(str, row)) for row in cells]) for header, cells in tables if cells],
            "games": [
                {"id": key, "title": p.title, "designer": p.designer, "summary": p.summary} for key, p in pages.items()
            ],
            "warnings": [fault.message for fault in archives.records_ahead(archive).values()],
        }

    return web.json_response(await request.app[DESK].in_archive(work))


@routes.get("/{token}/archive/due")
async def due(request: web.Request) -> web.Response:
    return web.json_response(await request.app[DESK].in_archive(_who_is_due))


def _who_is_due(archive: Archive) -> dict[str, list[dict[str, str]]]:
    """For each match in play, a line for each awaited player. The stored deadlines suffice, so nothing is replayed."""
    found = {}
    for row in archive.summaries(*archive.filter(in_play=True), limit=MOST_LISTED):
        timekeeper = Timekeeper(MatchValues(archive.db, row["id"]), time.time)
        if deadlines := timekeeper.stored():
            shown = faces(deadlines, timekeeper.now())
        else:
            last = archive.entries(row["id"], row["entry"])[0][-1]
            shown = {Seat(seat): Face("none", sentence="the clock has not started") for seat in last["waiting"]}
        found[row["id"]] = [
            {"text": f"{row[seat.value]} is due: {face}", "phase": face.phase} for seat, face in shown.items()
        ]
    return found


def _season(archive: Archive, name: str) -> dict[str, Any]:
    found = season_of(archive.summaries(*archive.filter(season=name))[::-1])
    return {"result": results.season_result(found), "table": results.season_table(found)}


@routes.post("/{token}/match/{match}/verify")
async def verify(request: web.Request) -> web.Response:
    given, match_id = await body_of(request, Receipt), checked_id(request.match_info["match"])

    def work(archive: Archive) -> list[str]:
        archives.require_match(archive, match_id)
        report = verified(stored_record(archive, match_id), given.receipt.strip() or None)
        return [report.summary(), *report.warnings, *(report.about_receipt() if report.found is not None else ())]

    return web.json_response({"paragraphs": await request.app[DESK].in_archive(work)})


@routes.get("/{token}/formats")
async def formats(request: web.Request) -> web.Response:
    return web.json_response({key: form.does for key, form in FORMATS.items()})


@routes.post("/{token}/export")
async def export(request: web.Request) -> web.Response:
    wanted = await body_of(request, Export)
    if wanted.format not in FORMATS:
        raise Refusal("usage", f"The formats are {', '.join(FORMATS)}.")

    def work(archive: Archive) -> tuple[str, bytes]:
        named, is_whole = [checked_id(wanted.match)] if wanted.match else [], not (wanted.match or wanted.season)
        job = Job(archive, named, wanted.season or None, is_whole, wanted.view, wanted.live, draws=True)
        with TemporaryDirectory() as folder:
            files = job.run(wanted.format, Path(folder))
            if len(files) == 1:
                return files[0].name, files[0].read_bytes()
            with ZipFile(packed := BytesIO(), "w") as bundle:
                for path in files:
                    bundle.write(path, path.relative_to(folder))
        return f"{named[0] if named else 'matches'}-{wanted.format}.zip", packed.getvalue()

    name, content = await request.app[DESK].in_archive(work)
    return web.Response(body=content, headers={"Content-Disposition": f'attachment; filename="{name}"'})
