"""The requests about people: their names, chat names, Discord ids and faces."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.backups import mirror
from host.seasons.people import everyone, keep_face_by_file_name, names_played, person_called, rename_everywhere
from host.setups.looks import PICTURES, keep_face
from host.web.desk import DESK
from host.web.files import received_file
from host.web.guard import body_of, takes_up_to
from host.web.wording import for_page
from matches.record.names import checked_id, checked_name
from matches.season.people import People
from matches.store.archive import Archive
from render.theme import photos

routes = web.RouteTableDef()


class PersonChange(BaseModel):
    """What is left out stays as it is."""

    name: str
    new_name: str | None = None
    aliases: list[str] | None = None
    discord: str | None = None
    drops_face: bool = False
    match: str | None = None
    """A match from another archive may have its own person of that name."""


def _listed(archive: Archive) -> list[dict[str, Any]]:
    return [asdict(person) for person in everyone(People(archive.folder), names_played(archive))]


async def _change(request: web.Request, work: Callable[[Archive], list[str] | None]) -> web.Response:
    def whole(archive: Archive) -> dict[str, Any]:
        warnings = [*(work(archive) or ()), *mirror.update_all(archive)]
        return {"people": _listed(archive), "warnings": list(map(for_page, warnings))}

    async with request.app[DESK].one_change_at_a_time:
        return web.json_response(await request.app[DESK].in_archive(whole))


@routes.get("/{token}/people")
async def people(request: web.Request) -> web.Response:
    return web.json_response({"people": await request.app[DESK].in_archive(_listed), "warnings": []})


@routes.post("/{token}/people")
async def change_person(request: web.Request) -> web.Response:
    change = await body_of(request, PersonChange)

    def work(archive: Archive) -> list[str]:
        if change.match:
            archives.require_match(archive, checked_id(change.match))
        people = People(archive.folder, archive.folder / change.match if change.match else None)
        old = person = person_called(change.name, people, names_played(archive))
        if change.aliases is not None:
            person = replace(person, aliases=())
            for alias in filter(str.strip, change.aliases):
                person = person.with_alias(alias)
        if change.discord is not None:
            person = person.with_discord(change.discord.strip() or "off")
        if change.drops_face:
            person = replace(person, avatar="")
        if change.new_name is not None and (new := checked_name(change.new_name)) != old.name:
            return rename_everywhere(archive, people, old, person, new, request.app[DESK].open_session)[1]
        people.keep(person)
        return []

    return await _change(request, work)


@routes.post("/{token}/face")
@takes_up_to(photos.LARGEST_FILE)
async def give_face(request: web.Request) -> web.Response:
    """Without a person, it is for whoever the file is named after."""
    async with received_file(request) as picture:

        def work(archive: Archive) -> None:
            people, played = People(archive.folder), names_played(archive)
            if name := request.query.get("person"):
                people.keep(replace(person_called(name, people, played), avatar=keep_face(archive.folder, picture)))
            else:
                keep_face_by_file_name(archive, people, picture, played)

        return await _change(request, work)


@routes.get(r"/{token}/face/{file:face-[0-9a-f]{16}\.png}")
async def face(request: web.Request) -> web.Response:
    path = request.app[DESK].folder / PICTURES / request.match_info["file"]
    return web.Response(body=path.read_bytes(), content_type="image/png")
