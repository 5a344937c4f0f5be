"""Keeps a page up to date. A socket is used because browsers slow the timers of a tab that is out of sight."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from aiohttp import web

from host.errors import as_refusal
from host.web.desk import DESK, Watcher
from host.web.wording import for_page

LOOK_SECONDS = 0.2


async def watch(request: web.Request, look: Callable[[], Awaitable[dict[str, Any]]]) -> web.WebSocketResponse:
    """Send each key whose value has changed, whoever changed it."""
    socket, sockets = web.WebSocketResponse(max_msg_size=1024, compress=False), request.app[DESK].sockets
    await socket.prepare(request)
    sent: dict[str, Any] = {}
    one_at_a_time = asyncio.Lock()

    async def update() -> None:
        async with one_at_a_time:
            try:
                found = await look() | {"fault": None}
            except Exception as error:
                found = {"fault": for_page(as_refusal(error).message)}
            changes = {key: value for key, value in found.items() if key not in sent or sent[key] != value}
            sent.update(changes)
            if changes:
                with suppress(ConnectionError):
                    await socket.send_json(changes)

    sockets[socket] = Watcher(request.match_info["match"], update)
    try:
        while not socket.closed:
            await update()
            with suppress(TimeoutError, ConnectionError):
                # Any word from the page asks for the next look at once.
                await socket.receive(LOOK_SECONDS)
    finally:
        del sockets[socket]
    return socket


async def update_pages(request: web.Request) -> None:
    """Show a change now, without waiting for each page's next look."""
    watchers = request.app[DESK].sockets.values()
    await asyncio.gather(*(each.update() for each in watchers if each.match == request.match_info["match"]))
