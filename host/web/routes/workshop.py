"""The requests of the workshop, in which a script is written, checked and kept."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host.folders import games_folder
from host.posts import pictures
from host.posts.rule_texts import page_post, pages_for_players
from host.scripts import check, finding, scaffolding
from host.session.in_memory.rehearsal import Rehearsal
from host.setups import script_files
from host.setups.looks import look_in
from host.web.desk import DESK, Desk
from host.web.files import received_file
from host.web.guard import body_of, takes_up_to
from host.web.trying import draft_script
from host.web.wording import for_page
from matches.files.text_files import read_text, write_atomically
from render.theme import photos
from rules.events import Refusal
from rules.script_id import ScriptId
from rules.scripts.limits import LARGEST_SCRIPT
from rules.seats import Pair, View, named

routes = web.RouteTableDef()
WORKSHOP = "/{token}/workshop"
SEAT_NAMES = Pair("the DMO", "the EC")


class Draft(BaseModel):
    script: str
    is_thorough: bool = False
    name: str = ""
    replaces: bool = False


@routes.get(f"{WORKSHOP}/scripts")
async def scripts(request: web.Request) -> web.Response:
    return web.json_response({"own": list(finding.own_scripts()), "starters": list(finding.starters())})


@routes.get(WORKSHOP + "/script/{game}")
async def script_to_edit(request: web.Request) -> web.Response:
    """A starter has no name yet, since it is only something to begin from."""
    game, own = request.match_info["game"], finding.own_scripts()
    if game in own:
        return web.json_response({"script": read_text(own[game], 4 * LARGEST_SCRIPT), "name": game})
    return web.json_response({"script": finding.starter_text(game), "name": ""})


@routes.post(f"{WORKSHOP}/file")
async def uploaded_script(request: web.Request) -> web.Response:
    async with received_file(request) as path:
        script = await asyncio.to_thread(script_files.read_script, path)
    script_files.FOLDERS[script.text] = games_folder()
    return web.json_response({"script": script.text, "name": str(script)})


@routes.post(f"{WORKSHOP}/picture")
@takes_up_to(photos.LARGEST_FILE)
async def add_picture(request: web.Request) -> web.Response:
    """It is put where the script will be kept."""
    async with received_file(request) as picture:
        await asyncio.to_thread(photos.small_copy, picture, 8)
        kept, content = games_folder() / picture.name, picture.read_bytes()
    # Beside the scripts lie plug-ins, which are run. So only a picture's own name will do.
    if kept.suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic"):
        raise Refusal("usage", f"{kept.name} is not named as a picture is, such as map.png.")
    if kept.exists() and kept.read_bytes() != content:
        raise Refusal("usage", f"Another picture is called {kept.name}, and a game may need it. Rename this one.")
    write_atomically(kept, content)
    return web.json_response({"name": kept.name})


@routes.post(f"{WORKSHOP}/check")
async def check_draft(request: web.Request) -> web.Response:
    draft = await body_of(request, Draft)
    return web.json_response(await asyncio.to_thread(_checked, request.app[DESK], draft))


def _checked(desk: Desk, draft: Draft) -> dict[str, Any]:
    script = draft_script(draft.script)
    report = check.check_script(script, {}, check.WHOLE if draft.is_thorough else check.QUICK)
    found = {
        "faults": [
            {"line": finding.line, "text": for_page(finding.message), "match": list(finding.match[-40:])}
            for finding in report.findings
        ],
        "notes": [for_page(note) for note in [*([report.claims()] if report.matches else []), *report.notes]],
        "start": None,
    }
    # Why a script does not start is among its faults.
    with suppress(Refusal):
        found["start"] = _start(desk, script) if report.lines or not report.findings else None
    return found


def _start(desk: Desk, script: ScriptId) -> dict[str, Any]:
    timeline = Rehearsal(script).timeline
    page, first = pages_for_players(timeline)[timeline.game_id], timeline.now.position
    return {
        "title": page.title,
        "name": str(ScriptId(page.title, "")),
        "rules": [{"kind": block.kind, "text": named(block.text, SEAT_NAMES)} for block in page_post(page)],
        "picture": desk.picture_cache.show(pictures.bare_frame(timeline, first, View.PUBLIC), look_in(desk.folder)),
    }


@routes.post(f"{WORKSHOP}/keep")
async def keep(request: web.Request) -> web.Response:
    """A script that has this name is replaced only once the host has said so."""
    draft = await body_of(request, Draft)
    game_id = "-".join(draft.name.lower().removesuffix(".game").replace("_", " ").split())
    if game_id in finding.own_scripts() and not draft.replaces:
        return web.json_response({"game": game_id, "is_taken": True})
    await asyncio.to_thread(scaffolding.keep_script, game_id, draft_script(draft.script).text, draft.replaces)
    return web.json_response({"game": game_id, "is_taken": False})
