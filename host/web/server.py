"""Serves the desk on this computer's loopback address, until it is stopped."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from host.web.desk import DESK, Desk
from host.web.guard import LARGEST_REQUEST, add_headers, guard
from host.web.routes import (
    archive,
    backups,
    discord,
    looks,
    match,
    overruling,
    people,
    playtests,
    posting,
    practice,
    publishing,
    results,
    saved_setups,
    scripts,
    settings,
    setup,
    stream,
    workshop,
)

PAGE = Path(__file__).parent / "page"
# Windows' registry, which `mimetypes` reads, often has the wrong type for a script.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
DESK_FILES = {path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*") if path.suffix in TYPES}
STREAM_FILES = {"stream/stream.html", "stream/stream.js", "stream/stream.css", "shared/watch.js", "icon.svg"}
ROUTES = (
    practice,
    playtests,
    workshop,
    scripts,
    stream,
    match,
    overruling,
    posting,
    setup,
    archive,
    publishing,
    backups,
    saved_setups,
    people,
    results,
    looks,
    settings,
    discord,
)

# The library would log a faulty request with its address, which holds the token.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())
logging.getLogger("aiohttp").propagate = False


def application(desk: Desk) -> web.Application:
    app = web.Application(middlewares=[guard(desk.kept)], client_max_size=LARGEST_REQUEST)
    app[DESK] = desk
    for module in ROUTES:
        app.add_routes(module.routes)
    app.router.add_get("/stream/{match}/{key}/{file:[a-z./]*}", _file)
    app.router.add_get("/{token}/picture/{picture}", _picture)
    app.router.add_get("/{token}/{file:[a-z./-]*}", _file)
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_close_sockets)
    return app


async def _file(request: web.Request) -> web.Response:
    files, first = (STREAM_FILES, "stream/stream.html") if "key" in request.match_info else (DESK_FILES, "index.html")
    if (name := request.match_info["file"] or first) not in files:
        raise web.HTTPNotFound
    return web.Response(body=(PAGE / name).read_bytes(), content_type=TYPES[Path(name).suffix], charset="utf-8")


async def _picture(request: web.Request) -> web.Response:
    return web.Response(
        body=request.app[DESK].picture_cache.png(request.match_info["picture"]), content_type="image/png"
    )


async def _close_sockets(app: web.Application) -> None:
    await asyncio.gather(*(socket.close(drain=False) for socket in list(app[DESK].sockets)))


def serve(desk: Desk, listening: socket.socket, on_ready: Callable[[], None]) -> None:
    web.run_app(application(desk), sock=listening, print=lambda _: on_ready(), access_log=None, shutdown_timeout=2)
