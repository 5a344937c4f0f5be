"""The requests of the first screen: the matches in play, a season's results, and the games."""

from __future__ import annotations

import asyncio
import time
from sqlite3 import Row
from typing import Any

from aiohttp import web

from host import archives
from host.clock.timekeeper import Timekeeper
from host.clock.wording import Face, faces
from host.exports import results
from host.scripts import finding
from host.setups import saved_setups
from host.web.desk import DESK
from host.web.wording import for_page
from matches.season.episodes import episode_title, season_of, season_title
from matches.season.standings import standings
from matches.store.archive import Archive
from matches.store.match_values import MatchValues
from rules import catalogue
from rules.seats import Seat

routes = web.RouteTableDef()
MOST_LISTED = 200


@routes.get("/{token}/archive")
async def overview(request: web.Request) -> web.Response:
    """Without a season, it is that of the latest match. With an empty one, it is every match."""
    return web.json_response(
        await request.app[DESK].in_archive(lambda archive: _overview(archive, request.query.get("season")))
    )


def _overview(archive: Archive, season: str | None) -> dict[str, Any]:
    if season is None:
        season = "".join(row["season"] for row in archive.summaries(limit=1))
    rows = archive.summaries(*archive.filter(season=season or None), limit=MOST_LISTED + 1)
    story = season_of(rows[::-1]) if season and rows else None
    left = {row["id"]: names for _, row, names in results.season_rows(story)} if story else {}
    tallied = standings(archive, season or None)
    tables = results.player_table(tallied), results.game_table(tallied)
    return {
        "in_play": [_listed(row) for row in archive.summaries(*archive.filter(in_play=True), limit=MOST_LISTED)],
        "due": _who_is_due(archive),
        "last_game": next((row["game"] for row in rows if not row["reported"]), None),
        "seasons": [{"name": name, "title": season_title(name)} for name in archive.seasons()],
        "season": story and {"name": rows[0]["season"], "result": results.season_result(story)},
        "results": [
            _listed(row, names_season=not story) | {"left": left.get(row["id"], "")}
            for row in rows[:MOST_LISTED]
            if row["winner"] or row["void"]
        ],
        "more": len(rows) > MOST_LISTED,
        "players": sorted({row[seat.value] for row in rows for seat in Seat}, key=str.casefold),
        "standings": [(header, [list(map(str, row)) for row in cells]) for header, cells in tables if cells],
        "warnings": [for_page(fault.message) for fault in archives.records_ahead(archive).values()],
    }


def about_match(row: Row, names_season: bool = True) -> str:
    season = season_title(row["season"]) if names_season and row["season"] else ""
    about = [season, episode_title(row["episode"]), row["title"], results.title_in(row), row["date"]]
    return " · ".join(filter(None, about))


def _listed(row: Row, names_season: bool = True) -> dict[str, str]:
    return {
        "id": row["id"],
        "dmo": row["dmo"],
        "ec": row["ec"],
        "about": about_match(row, names_season),
        "result": f"{results.result_of(row)} {results.score_of(row)}".strip(),
    }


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


@routes.get("/{token}/games")
async def games(request: web.Request) -> web.Response:
    def work() -> dict[str, Any]:
        (own, faults), starters = finding.own_pages(), finding.starter_pages()
        pages = own | {game: catalogue.page(game) for game in catalogue.game_ids()} | starters
        cards = [
            {"id": key, "title": p.title, "designer": p.designer, "summary": p.summary}
            | {"is_starter": key in starters, "is_script": key in starters or key in own}
            for key, p in pages.items()
        ]
        return {"games": cards, "faults": faults}

    saved = [{"game": each.game, "name": each.name} for each in saved_setups.all_in(request.app[DESK].folder)]
    return web.json_response(await asyncio.to_thread(work) | {"saved": saved})
