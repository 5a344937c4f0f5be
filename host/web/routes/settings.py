"""The requests about this host's settings, and the desk's own address."""

from __future__ import annotations

import asyncio
from dataclasses import asdict

from aiohttp import web
from pydantic import BaseModel

from host.backups.mirror import MatchMirror, update_all
from host.posts.dialects import DIALECTS
from host.session.session import Session
from host.settings import Settings
from host.web.desk import DESK
from host.web.guard import body_of
from host.web.wording import for_page

routes = web.RouteTableDef()


class NewSettings(BaseModel):
    name: str
    chat: str
    posts: str
    mirror: str


@routes.get("/{token}/settings")
async def settings(request: web.Request) -> web.Response:
    folder = request.app[DESK].folder
    return web.json_response(asdict(Settings.load(folder)) | {"chats": list(DIALECTS), "archive": str(folder)})


@routes.post("/{token}/settings")
async def change_settings(request: web.Request) -> web.Response:
    given, desk = await body_of(request, NewSettings), request.app[DESK]

    def save() -> None:
        settings = Settings.load(desk.folder)
        for key, value in given.model_dump().items():
            if value != getattr(settings, key):
                settings = settings.changed(key, value, desk.folder)

    def take_up(session: Session) -> None:
        settings, before = Settings.load(desk.folder), session.settings
        session.settings = settings
        session.copy_by_hand()
        if settings.mirror != before.mirror:
            session.mirror = MatchMirror(session.match, settings.mirror_folder) if settings.mirror_folder else None

    try:
        await asyncio.to_thread(save)
    finally:
        await asyncio.gather(*(opened.do(take_up) for opened in list(desk.matches.values())))
    return web.json_response({"warnings": list(map(for_page, await desk.in_archive(update_all)))})


@routes.post("/{token}/address")
async def change_address(request: web.Request) -> web.Response:
    """For an address that somebody else may have seen. Every open page and stream is cut off."""
    desk = request.app[DESK]
    desk.kept.keep_address(desk.kept.port or 0, with_new_token=True)
    await asyncio.gather(*(socket.close(drain=False) for socket in list(desk.sockets)))
    return web.json_response({"path": f"/{desk.kept.token}/"})
