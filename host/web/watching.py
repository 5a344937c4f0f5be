"""Keeps a page up to date. A socket is used because browsers slow the timers of a tab that is out of sight."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from aiohttp import web

from host import screen
from host.errors import as_refusal
from host.web.desk import DESK

LOOK_SECONDS = 0.2


async def watch(request: web.Request, look: Callable[[], Awaitable[dict[str, Any]]]) -> web.WebSocketResponse:
    """Send each key whose value has changed, whoever changed it."""
    socket, sockets = web.WebSocketResponse(max_msg_size=1024, compress=False), request.app[DESK].sockets
    await socket.prepare(request)
    sockets.add(socket)
    sent: dict[str, Any] = {}
    try:
        while not socket.closed:
            try:
                found = await look() | {"fault": None}
            except Exception as error:
                found = {"fault": screen.without_names(as_refusal(error).message)}
            changes = {key: value for key, value in found.items() if key not in sent or sent[key] != value}
            sent |= changes
            with suppress(TimeoutError, ConnectionError):
                if changes:
                    await socket.send_json(changes)
                # Any word from the page asks for the next look at once.
                await socket.receive(LOOK_SECONDS)
    finally:
        sockets.discard(socket)
    return socket
