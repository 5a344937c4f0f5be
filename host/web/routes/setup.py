"""The requests that start a match."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from aiohttp import web

from host import screen
from host.posts import pictures
from host.posts.dialects import DIALECTS
from host.scripts.finding import game_with_id
from host.session.in_memory.example_boards import example_frame
from host.session.in_memory.rehearsal import Rehearsal
from host.settings import Settings
from host.setups.looks import look_in, missing_font_warnings
from host.web import setup_form
from host.web.desk import DESK, Desk
from host.web.guard import body_of
from matches.examples import PLAYERS
from matches.record.names import checked_detail, checked_id, checked_name, checked_names
from matches.season.people import People
from matches.store.archive import Archive
from matches.store.match import opening_fields
from rules import catalogue
from rules.editors import BoardEditor
from rules.events import Refusal
from rules.scripts.faults import ScriptFault
from rules.seats import Pair, View
from rules.setup import Setup, SetupFaults, flag

routes = web.RouteTableDef()
MOST_SHEETS = 8
MOST_DESCRIBED = 100
GAME = "/{token}/game/{game}"


class NewMatch(setup_form.FilledSetup):
    dmo: str = ""
    ec: str = ""
    season: str = ""
    episode: str = ""
    title: str = ""
    chat: str = ""
    id: str = ""


class BoardClick(NewMatch):
    key: str
    tool: str
    square: str
    resolved: dict[str, Any]


def _game_in(request: web.Request) -> str:
    """Only an id, so that no request can name a file."""
    return game_with_id(request.match_info["game"])


@routes.get(GAME)
async def form(request: web.Request) -> web.Response:
    game = _game_in(request)

    def work(archive: Archive) -> dict[str, Any]:
        model, page, latest = (
            catalogue.game_class(game).setup_model(),
            catalogue.page(game),
            archive.summaries(limit=200),
        )
        known = {person.name for person in People(archive.folder).all} | {r[s] for r in latest for s in ("dmo", "ec")}
        return {
            "title": page.title,
            "summary": page.summary,
            "designer": page.designer,
            "fields": list(setup_form.fields_of(model)),
            "chats": list(DIALECTS),
            "chat": Settings.load(archive.folder).chat,
            "season": latest[0]["season"] if latest else "",
            "seasons": archive.seasons(),
            "people": sorted(known, key=str.casefold),
        }

    return web.json_response(await request.app[DESK].in_archive(work))


@routes.get(f"{GAME}/example")
async def example_picture(request: web.Request) -> web.Response:
    picture_cache, folder = request.app[DESK].picture_cache, request.app[DESK].folder
    shown = await asyncio.to_thread(lambda: picture_cache.show(example_frame(_game_in(request)), look_in(folder)))
    return web.Response(body=picture_cache.png(shown["url"].partition("/")[2]), content_type="image/png")


@routes.post(f"{GAME}/preview")
async def preview(request: web.Request) -> web.Response:
    filled, game = await body_of(request, NewMatch), _game_in(request)
    return web.json_response(await asyncio.to_thread(_preview, game, filled, request.app[DESK]))


def _preview(game: str, filled: NewMatch, desk: Desk) -> dict[str, Any]:
    model, doubts = catalogue.game_class(game).setup_model(), list[str]()
    found: dict[str, Any] = {"doubts": doubts, "questions": [], "faults": {}, "pictures": [], "resolved": {}}
    found["detail_faults"], names = _detail_faults(filled), PLAYERS
    with suppress(Refusal):
        names = checked_names(Pair(filled.dmo or "DMO player", filled.ec or "EC player"))
    try:
        given, questions = setup_form.setup_in(model, filled, doubts.append)
        found["questions"] = [question._asdict() for question in questions]
        timeline = Rehearsal(game, given, names=names).timeline
    except SetupFaults as refusal:
        is_asking = any(question["text"] not in filled.answers for question in found["questions"])
        faults = {} if is_asking else setup_form.by_field(model, refusal.faults)
        return found | {"faults": faults, "editors": _editors(model, filled, {})}
    except ScriptFault as fault:
        return found | {"faults": {setup_form.WHOLE_SETUP: [screen.without_names(fault.message)]}}
    doubts += map(screen.without_names, model.checked(timeline.now.setup).doubts())
    start = pictures.bare_frame(timeline, timeline.now.position, View.PUBLIC)
    look, sheets = look_in(desk.folder, season=filled.season), timeline.now.game.observe(View.HOST).sheets[:MOST_SHEETS]
    found["pictures"] = [
        desk.picture_cache.show(start, look),
        *(desk.picture_cache.show(sheet, look) for sheet in sheets),
    ]
    doubts += missing_font_warnings(look, str([*names, timeline.now.setup]))
    resolved = {key: setup_form.value_at(timeline.now.setup, key) for key in _edited_keys(model)}
    return found | {"resolved": resolved, "editors": _editors(model, filled, resolved)}


def _edited_keys(model: type[Setup]) -> Iterator[str]:
    """The keys whose editor begins from what the setup has so far."""
    for key, field in model.all_options():
        if isinstance(editor := flag(field, "editor"), BoardEditor):
            yield from (setup_form.beside(key, name) for name in editor.keys)
        elif editor or flag(field, "marks"):
            yield key


def _board_keys(key: str, editor: BoardEditor, filled: NewMatch, resolved: Mapping[str, Any]) -> dict[str, Any]:
    dotted = {name: setup_form.beside(key, name) for name in editor.keys}
    return {name: filled.values.get(each) or resolved.get(each) for name, each in dotted.items()}


def _editors(model: type[Setup], filled: NewMatch, resolved: Mapping[str, Any]) -> dict[str, Any]:
    """What each editor shows: a board's squares, or each item of a list in words."""
    shown: dict[str, Any] = {}
    for key, field in model.all_options():
        editor, items = flag(field, "editor"), filled.contents.get(key)
        if isinstance(editor, BoardEditor):
            rows = editor.squares(_board_keys(key, editor, filled, resolved))
            shown[key] = [[square._asdict() for square in row] for row in rows]
        elif editor and isinstance(items, list):
            shown[key] = [editor.describe(item) for item in items[:MOST_DESCRIBED]]
    return shown


@routes.post(f"{GAME}/click")
async def click_board(request: web.Request) -> web.Response:
    """The fields that a click on a board's editor changes."""
    click = await body_of(request, BoardClick)
    field = dict(catalogue.game_class(_game_in(request)).setup_model().all_options()).get(click.key)
    if not isinstance(editor := field and flag(field, "editor"), BoardEditor):
        raise Refusal("usage", "That key is no board.")
    changes = editor.clicked(_board_keys(click.key, editor, click, click.resolved), click.tool, click.square)
    return web.json_response({setup_form.beside(click.key, name): value for name, value in changes.items()})


def _detail_faults(filled: NewMatch) -> dict[str, str]:
    checks: dict[str, Callable[[str], object]] = {
        "dmo": checked_name,
        "ec": lambda name: (
            checked_names(Pair(filled.dmo, name)) if filled.dmo and "dmo" not in faults else checked_name(name)
        ),
        "season": lambda text: checked_detail("season", text),
        "episode": lambda text: checked_detail("episode", text),
        "title": lambda text: checked_detail("title", text),
        "id": checked_id,
    }
    faults: dict[str, str] = {}
    for key, check in checks.items():
        try:
            if text := getattr(filled, key):
                check(text)
        except Refusal as refusal:
            faults[key] = refusal.message
    return faults


@routes.post(f"{GAME}/start")
async def start(request: web.Request) -> web.Response:
    desk, filled, game = request.app[DESK], await body_of(request, NewMatch), _game_in(request)

    def work(archive: Archive) -> tuple[str, list[str]]:
        given = setup_form.answered_setup(catalogue.game_class(game).setup_model(), filled)
        chat = Settings.load(archive.folder).chat_to_record(filled.chat)
        fields = opening_fields(
            game,
            Pair(filled.dmo, filled.ec),
            given,
            season=filled.season,
            episode=filled.episode,
            title=filled.title,
            chat=chat,
        )
        session, answer = desk.start_match(archive, fields, filled.id or None, True)
        return session.match.id, [*answer.told("plain"), *answer.warnings]

    match_id, remarks = await desk.in_archive(work)
    opened = await desk.match(match_id)
    await opened.do(lambda session: opened.tell(session, "done", "The match has begun.", remarks))
    return web.json_response({"match": match_id})
