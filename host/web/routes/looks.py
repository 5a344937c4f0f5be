"""The requests that make a season's look. Changes go to a draft, which is drawn at once and used only when saved."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host.backups import mirror
from host.session.in_memory.example_boards import example_frame
from host.setups import kept_themes, themes
from host.web.desk import DESK, Desk
from host.web.files import received_file
from host.web.guard import body_of, takes_up_to
from host.web.wording import for_page
from matches.record.names import checked_detail
from matches.store.archive import Archive
from render.theme import contrast_checks, photos
from render.theme.look import DEFAULT, THEMES, Look, Typeface, art_key
from rules.events import Refusal

routes = web.RouteTableDef()
DRAFT = "/{token}/look/{draft:[0-9a-f-]{1,36}}"
MOST_DRAFTS = 4


class LookChange(BaseModel):
    game: str
    """The one whose picture shows it."""
    season: str | None = None
    """Begin again from this season's look."""
    base: str | None = None
    colours: dict[str, str] = {}
    font: str | None = None
    remove: str | None = None
    """The logo, the background or the art."""


class Season(BaseModel):
    season: str


def _draft(request: web.Request) -> Look:
    if (look := request.app[DESK].look_drafts.get(request.match_info["draft"])) is None:
        raise Refusal("stale", "That look is no longer being edited. Reload the page.")
    return look


def _keep_draft(request: web.Request, look: Look) -> None:
    drafts, key = request.app[DESK].look_drafts, request.match_info["draft"]
    drafts.pop(key, None)
    drafts[key] = look
    if len(drafts) > MOST_DRAFTS:
        del drafts[next(iter(drafts))]


def _changed(look: Look, change: LookChange) -> Look:
    colours = dict(THEMES.get(change.base or "", look.colours))
    colours |= {name: themes.colour_in(value) for name, value in change.colours.items() if name in colours}
    look = replace(look, colours=colours)
    if change.font is not None:
        look = replace(look, typeface=themes.installed_font(change.font) if change.font.strip() else Typeface())
    removals: dict[str | None, Any] = {"logo": {"logo": None}, "background": {"background": None}, "art": {"art": {}}}
    return replace(look, **removals.get(change.remove, {}))


def _seasons_look(desk: Desk, season: str) -> Look:
    """A damaged one gives way to the default, so that it can be made again."""
    try:
        return kept_themes.read(desk.folder, kept_themes.choice_for(desk.folder, season=season))
    except Refusal:
        return DEFAULT


@routes.post(DRAFT)
async def change_draft(request: web.Request) -> web.Response:
    change, desk = await body_of(request, LookChange), request.app[DESK]

    def work() -> dict[str, Any]:
        look = _changed(_draft(request) if change.season is None else _seasons_look(desk, change.season), change)
        _keep_draft(request, look)
        return {
            "picture": desk.picture_cache.show(example_frame(change.game), look),
            "colours": [
                {"name": name, "meaning": meaning, "value": f"#{bytes(look[name]).hex()}"}
                for name, meaning in themes.MEANINGS.items()
            ],
            "bases": list(THEMES),
            "has": {"logo": bool(look.logo), "background": bool(look.background), "font": any(look.typeface)},
            "art": sorted(look.art),
            "doubts": list(contrast_checks.warnings_about(look)),
        }

    return web.json_response(await asyncio.to_thread(work))


@routes.post(DRAFT + "/{kind:logo|background|art}")
@takes_up_to(photos.LARGEST_FILE)
async def add_picture(request: web.Request) -> web.Response:
    kind = request.match_info["kind"]
    async with received_file(request) as path:
        photo = await asyncio.to_thread(themes.small_copy, path, themes.SIDES[kind])
    look = _draft(request)
    parts: dict[str, Any] = {kind: {**look.art, art_key(path.stem): photo} if kind == themes.ART else photo}
    if len(parts.get(themes.ART, ())) > themes.MOST_ART:
        raise Refusal("usage", f"A look has at most {themes.MOST_ART} pictures for pieces.")
    _keep_draft(request, replace(look, **parts))
    return web.json_response({})


@routes.post(f"{DRAFT}/save")
async def save(request: web.Request) -> web.Response:
    season, look = checked_detail("season", (await body_of(request, Season)).season), _draft(request)

    def work(archive: Archive) -> list[str]:
        kept_themes.choose_for_season(archive, season, kept_themes.keep(archive.folder, look))
        return list(map(for_page, mirror.update_all(archive)))

    return web.json_response({"warnings": await request.app[DESK].in_archive(work)})
