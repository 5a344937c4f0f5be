"""The requests that save a setup, and fill the form from a prepared one, a saved one or an earlier match."""

from __future__ import annotations

from typing import Any, Literal

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.scripts.finding import game_with_id
from host.setups import saved_setups
from host.setups.saved_setups import Saved
from host.setups.setup_files import under_keys
from host.web import setup_form
from host.web.desk import DESK
from host.web.guard import body_of
from host.web.routes.archive import about_match
from matches.files import yaml_text
from matches.files.text_files import LARGEST_SETUP
from matches.record.names import checked_detail, checked_id
from matches.store.archive import Archive
from rules import catalogue
from rules.events import Refusal
from rules.setup import Setup, flag, given_keys

routes = web.RouteTableDef()
GAME = "/{token}/game/{game}"
MOST_EARLIER = 30


class Start(BaseModel):
    kind: Literal["prepared", "saved", "match"]
    name: str


class ToSave(setup_form.FilledSetup):
    name: str
    replaces: bool = False


def _model(request: web.Request) -> type[Setup]:
    return catalogue.game_class(game_with_id(request.match_info["game"])).setup_model()


def _prepared(model: type[Setup]) -> dict[str, dict[str, Any]]:
    return {name: yaml_text.load(text, LARGEST_SETUP) for name, text in model.prepared().items()}


@routes.get(f"{GAME}/starts")
async def starts(request: web.Request) -> web.Response:
    """Each kind's names, with their labels."""
    game = request.match_info["game"]

    def work(archive: Archive) -> dict[str, list[tuple[str, str]]]:
        earlier = archive.summaries("game = ? AND NOT reported", [game], MOST_EARLIER)
        return {
            "prepared": [(name, setup.get("title", name)) for name, setup in _prepared(_model(request)).items()],
            "saved": [(each.name, each.name) for each in saved_setups.all_in(archive.folder) if each.game == game],
            "match": [(row["id"], f"{row['dmo']} against {row['ec']} · {about_match(row)}") for row in earlier],
        }

    return web.json_response(await request.app[DESK].in_archive(work))


@routes.post(f"{GAME}/starts")
async def start_from(request: web.Request) -> web.Response:
    start, game = await body_of(request, Start), request.match_info["game"]

    def work(archive: Archive) -> dict[str, Any]:
        model = _model(request)
        if start.kind == "match":
            setup = _chosen_in(archive, checked_id(start.name), game, model)
        elif start.kind == "saved":
            saved = saved_setups.find(archive.folder, game, start.name)
            setup = saved.setup if saved else None
        else:
            setup = _prepared(model).get(start.name)
        if setup is None:
            raise Refusal("usage", f"This game has no setup “{start.name[:60]}”.")
        return setup_form.form_of(model, setup).model_dump()

    return web.json_response(await request.app[DESK].in_archive(work))


def _chosen_in(archive: Archive, match_id: str, game: str, model: type[Setup]) -> dict[str, Any] | None:
    """What the host chose for a match. Its draws are left out, even fixed ones, since the players have seen them."""
    timeline = archives.open_match(archive, match_id).timeline
    draws = {key for key, field in model.all_options() if flag(field, "draws")}
    chosen = [key for key in timeline.now.given if key not in draws]
    return under_keys(timeline.now.setup, chosen) if timeline.game_id == game else None


@routes.post(f"{GAME}/save")
async def save(request: web.Request) -> web.Response:
    filled, game = await body_of(request, ToSave), request.match_info["game"]

    def work(archive: Archive) -> bool:
        if not (name := checked_detail("name", filled.name)):
            raise Refusal("usage", "Give it a name.")
        setup = _model(request).checked(setup_form.answered_setup(_model(request), filled))
        if saved_setups.find(archive.folder, game, name) and not filled.replaces:
            return False
        saved_setups.save(archive.folder, Saved(game, name, under_keys(setup.plain(), given_keys(setup))))
        return True

    return web.json_response({"is_saved": await request.app[DESK].in_archive(work)})


@routes.post(f"{GAME}/delete")
async def delete(request: web.Request) -> web.Response:
    start = await body_of(request, Start)
    saved_setups.delete(request.app[DESK].folder, request.match_info["game"], start.name)
    return web.json_response({})
