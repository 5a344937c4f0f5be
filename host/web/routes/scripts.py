"""The requests about game scripts."""

from __future__ import annotations

from aiohttp import web

from host.scripts.brief import brief

routes = web.RouteTableDef()


@routes.get("/{token}/brief")
async def brief_for_an_assistant(request: web.Request) -> web.Response:
    return web.json_response({"text": brief()})
