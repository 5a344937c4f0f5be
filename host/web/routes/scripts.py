"""The requests about game scripts."""

from __future__ import annotations

from aiohttp import web
from pydantic import BaseModel

from host.folders import games_folder
from host.scripts.brief import brief
from host.session.commands.mending import Unconfirmed
from host.session.session import Session
from host.web.guard import body_of
from host.web.routes.match import MATCH, opened_match
from host.web.wording import for_page
from matches.files.text_files import write_atomically
from rules.events import Refusal
from rules.script_id import SUFFIX

routes = web.RouteTableDef()


class Mended(BaseModel):
    script: str


@routes.get("/{token}/brief")
async def brief_for_an_assistant(request: web.Request) -> web.Response:
    return web.json_response({"text": brief()})


@routes.get(f"{MATCH}/script")
async def script_in_play(request: web.Request) -> web.Response:
    script = await (await opened_match(request)).do(lambda session: session.timeline.now.script)
    return web.json_response({"script": script.text if script else ""})


@routes.post(f"{MATCH}/script")
async def save_mended_script(request: web.Request) -> web.Response:
    """The line that would mend the match with it, and what of the past that would change. Nothing is entered."""
    mended = await body_of(request, Mended)

    def work(session: Session) -> dict[str, str | None]:
        if not session.timeline.now.script:
            raise Refusal("usage", "This match has no script.")
        # The underscore keeps it out of the gallery.
        path, names = games_folder() / f"_{session.match.id}-mended{SUFFIX}", session.timeline.details.names
        write_atomically(path, mended.script.encode(errors="replace"))
        try:
            session.dry_run(line := f"/fix setup script={path}")
        except Unconfirmed as refusal:
            return {"line": refusal.proposal, "changes": for_page(refusal.message, names)}
        except Refusal as refusal:
            raise Refusal(refusal.kind, for_page(refusal.message, names)) from None
        return {"line": line, "changes": ""}

    return web.json_response(await (await opened_match(request)).do(work))
