"""The view for a shared screen. It holds nothing that the room has not been given."""

from __future__ import annotations

from typing import Any

from aiohttp import web

from host.session.session import Session
from host.web.desk import DESK
from host.web.match_state import clock_of
from host.web.watching import watch

routes = web.RouteTableDef()
STREAM = "/stream/{match}/{key}"


@routes.get(f"{STREAM}/watch")
async def watch_stream(request: web.Request) -> web.StreamResponse:
    def work(session: Session) -> dict[str, Any]:
        session.catch_up()
        item, is_over = session.outbox.state.last_public_picture(), session.timeline.entries[-1]["over"]
        clock = session.outbox.clock()
        # A clock that waits for a post belongs to a step of which the room has not heard.
        return {
            "clock": clock_of(clock, session.now(), is_over or clock.started is None),
            "picture": item and item.content,
        }

    async def look() -> dict[str, Any]:
        return await (await request.app[DESK].match(request.match_info["match"])).do(work)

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
