"""The view for a shared screen. It holds nothing that the room has not been given."""

from __future__ import annotations

from typing import Any

from aiohttp import web

from host.clock.wording import faces
from host.session.session import Session
from host.web.desk import DESK
from host.web.match_state import clock_of
from host.web.watching import watch

routes = web.RouteTableDef()
STREAM = "/stream/{match}/{key}"


def state_of(session: Session) -> dict[str, Any]:
    session.catch_up()
    outbox = session.outbox
    item, unprompted = outbox.state.last_public_picture(), outbox.unprompted()
    # The stream shows no clock of a turn that the room has not heard of.
    shown = faces(outbox.deadlines(), outbox.timekeeper.now())
    running = {seat: face for seat, face in shown.items() if seat not in unprompted and face.phase != "stopped"}
    return {"clock": clock_of(running, session.timeline.details.names), "picture": item and item.content}


@routes.get(f"{STREAM}/watch")
async def watch_stream(request: web.Request) -> web.StreamResponse:
    async def look() -> dict[str, Any]:
        return await (await request.app[DESK].match(request.match_info["match"])).do(state_of)

    return await watch(request, look)


@routes.get(f"{STREAM}/picture")
async def last_picture(request: web.Request) -> web.Response:
    def work(session: Session) -> bytes | None:
        item = session.outbox.state.last_public_picture()
        return session.outbox.draw(item).read_bytes() if item else None

    png = await (await request.app[DESK].match(request.match_info["match"])).do(work)
    if png is None:
        raise web.HTTPNotFound(text="No picture has been posted yet.")
    return web.Response(body=png, content_type="image/png")
