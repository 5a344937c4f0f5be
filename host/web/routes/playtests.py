"""The requests of the playtest screen."""

from __future__ import annotations

import asyncio

from aiohttp import web
from pydantic import Field

from host.playtest import run
from host.playtest.page import POLICY
from host.playtest.players import Players, can_search
from host.playtest.processes import core_count
from host.setups.looks import look_in
from host.web.desk import DESK
from host.web.files import download
from host.web.guard import body_of
from host.web.trying import ChosenGame, RunningPlaytest
from rules.events import Refusal
from rules.script_id import ScriptId

routes = web.RouteTableDef()
PLAYTEST = "/{token}/playtest/{playtest}"


class NewPlaytest(ChosenGame):
    players: Players = Players.RANDOM
    matches: int | None = Field(None, ge=1, le=run.MOST_MATCHES)


@routes.post("/{token}/playtest")
async def start(request: web.Request) -> web.Response:
    """It takes the place of the last one."""
    desk, wanted = request.app[DESK], await body_of(request, NewPlaytest)

    def work() -> RunningPlaytest:
        playtest = run.prepared(*wanted.game_and_setup(), wanted.players)
        # A match that is open in some tab keeps a core to itself.
        cores = max(1, core_count() - bool(desk.sockets))
        return RunningPlaytest(playtest, wanted.matches, cores, look_in(desk.folder))

    started = await asyncio.to_thread(work)
    if desk.playtest:
        desk.playtest.stop()
    desk.playtest = started
    return web.json_response(_progress(started))


def _running(request: web.Request) -> RunningPlaytest:
    running = request.app[DESK].playtest
    if running is None or running.key != request.match_info["playtest"]:
        raise Refusal("stale", "This playtest is no longer kept, since another has begun. Start it again.")
    return running


def _progress(running: RunningPlaytest) -> dict[str, object]:
    playtest = running.playtest
    return {
        "key": running.key,
        "title": running.title,
        "can_search": can_search(playtest.start),
        "played": len(playtest.matches),
        "wanted": playtest.wanted,
        "is_done": running.page is not None,
        "failure": running.failure,
        "findings": running.findings if isinstance(playtest.plan.game, ScriptId) else [],
    }


@routes.get(PLAYTEST)
async def progress(request: web.Request) -> web.Response:
    return web.json_response(_progress(_running(request)))


@routes.post(f"{PLAYTEST}/stop")
async def stop(request: web.Request) -> web.Response:
    running = request.app[DESK].playtest
    if running and running.key == request.match_info["playtest"]:
        running.stop()
    return web.json_response({})


def _page(running: RunningPlaytest) -> str:
    if running.page is None:
        raise Refusal("usage", "The playtest has not ended yet.")
    return running.page


@routes.get(f"{PLAYTEST}/report")
async def report(request: web.Request) -> web.Response:
    """The screen shows it in a frame, in which it can run nothing."""
    policy = {"Content-Security-Policy": f"{POLICY}; frame-ancestors 'self'; sandbox"}
    return web.Response(text=_page(_running(request)), content_type="text/html", headers=policy)


@routes.get(f"{PLAYTEST}/file")
async def report_as_a_file(request: web.Request) -> web.Response:
    running = _running(request)
    return download(f"playtest of {running.title}.html", _page(running).encode())
