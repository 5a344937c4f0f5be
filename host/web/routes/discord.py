"""The requests that set up the Discord bot and a match's channels, and start and stop the bot."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.backups import mirror
from host.web.desk import DESK
from host.web.guard import body_of
from host.web.routes.match import MATCH, opened_match
from host.web.wording import for_page
from matches.record.names import checked_id
from matches.season.people import People
from matches.store.match import Match
from rules.seats import SEATS, View

routes = web.RouteTableDef()


class Token(BaseModel):
    token: str = ""
    """Without one, the token that is kept is tried."""


class Place(BaseModel):
    audience: View
    where: str | None = None
    is_hidden: bool = False


class Running(BaseModel):
    runs: bool
    is_auto: bool = False


async def _about_match(request: web.Request, work: Callable[[Match], dict[str, Any]]) -> web.Response:
    """It may wait for Discord, so it is not done on the thread that the match is played on."""
    match_id = checked_id(request.match_info["match"])
    found = await request.app[DESK].in_archive(lambda archive: work(archives.open_match(archive, match_id)))
    return web.json_response(found)


@routes.post("/{token}/discord")
async def account(request: web.Request) -> web.Response:
    given = await body_of(request, Token)
    return web.json_response(await asyncio.to_thread(request.app[DESK].discord.account, given.token))


@routes.get(f"{MATCH}/discord")
async def setup_of_match(request: web.Request) -> web.Response:
    opened, discord = await opened_match(request), request.app[DESK].discord

    def work(match: Match) -> dict[str, Any]:
        people, names = People(match.archive.folder, match.folder), match.timeline.details.names
        return {
            "places": discord.places(match),
            "players": {seat.value: {"name": names[seat], "id": people.named(names[seat]).discord} for seat in SEATS},
            "is_running": opened.bot is not None,
            "is_auto": opened.is_auto,
        }

    return await _about_match(request, work)


@routes.post(f"{MATCH}/discord/place")
async def set_place(request: web.Request) -> web.Response:
    place, desk = await body_of(request, Place), request.app[DESK]

    def work(match: Match) -> dict[str, Any]:
        warnings = desk.discord.set_place(match, place.audience, place.where, place.is_hidden)
        return {"warnings": list(map(for_page, [*warnings, *mirror.update_all(match.archive)]))}

    async with desk.one_change_at_a_time:
        return await _about_match(request, work)


@routes.get(f"{MATCH}/discord/people")
async def people_seen(request: web.Request) -> web.Response:
    return await _about_match(request, lambda match: {"seen": request.app[DESK].discord.people_seen(match)})


@routes.post(f"{MATCH}/discord/check")
async def check(request: web.Request) -> web.Response:
    return await _about_match(
        request, lambda match: {"faults": list(map(for_page, request.app[DESK].discord.faults(match)))}
    )


@routes.post(f"{MATCH}/discord/bot")
async def run_bot(request: web.Request) -> web.Response:
    wanted, opened = await body_of(request, Running), await opened_match(request)
    if wanted.runs:
        await asyncio.to_thread(request.app[DESK].start_bot, request.match_info["match"], wanted.is_auto)
    else:
        await asyncio.to_thread(opened.stop_bot)
    return web.json_response({})
