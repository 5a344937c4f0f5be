"""The requests that take posts out of a match's outbox."""

from __future__ import annotations

from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host.outbox.queue import MAY_HAVE_ARRIVED, item_name, where_to_paste
from host.session.session import Session
from host.web.guard import body_of
from host.web.routes.match import MATCH, opened_match
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.seats import View, named

routes = web.RouteTableDef()
GONE = "That is no longer in the outbox."


class Wanted(BaseModel):
    item: int | None = None
    """Without one, the next to be posted."""
    as_text: bool = False
    """Whether it is the text that a picture carries."""


class Items(BaseModel):
    ids: list[int]


def _paste(session: Session, wanted: Wanted) -> list[OutboxItem]:
    session.catch_up()
    outbox = session.outbox
    if wanted.item is not None:
        found = (paste for paste in outbox.pastes(outbox.state.outbox()) if paste[0].id == wanted.item)
        if not (paste := next(found, None)):
            raise Refusal("stale", GONE)
        return paste[-1:] if wanted.as_text else paste
    if paste := [outbox.carried_text()] if wanted.as_text else outbox.next_paste():
        return paste
    raise Refusal(
        "stale", "The board is held until the bell." if outbox.waiting() else "Nothing is waiting to be posted."
    )


@routes.post(f"{MATCH}/paste")
async def to_paste(request: web.Request) -> web.Response:
    """What to put on the clipboard. It stays in the outbox until the page says that it is there."""
    wanted = await body_of(request, Wanted)

    def work(session: Session) -> dict[str, Any]:
        items = _paste(session, wanted)
        session.outbox.require_not_held(items[0])
        text = session.outbox.text_to_paste(items) if items[0].kind == "text" else None
        return {"ids": [item.id for item in items], "kind": items[0].kind, "text": text}

    return web.json_response(await (await opened_match(request)).do(work))


@routes.get(MATCH + r"/item/{item:\d{1,15}}")
async def item_picture(request: web.Request) -> web.Response:
    def work(session: Session) -> bytes:
        item = _paste(session, Wanted(item=int(request.match_info["item"])))[0]
        if item.kind != "picture":
            raise Refusal("usage", "That item is no picture.")
        return session.outbox.draw(item).read_bytes()

    return web.Response(body=await (await opened_match(request)).do(work), content_type="image/png")


@routes.post(MATCH + "/{fate:copied|dragged|skipped}")
async def finish_items(request: web.Request) -> web.Response:
    gone, fate = await body_of(request, Items), request.match_info["fate"]

    def work(session: Session) -> dict[str, Any]:
        outbox, names = session.outbox, session.timeline.details.names
        items = outbox.state.with_ids([key for key in gone.ids[:100] if 0 < key < 2**53])
        if not items:
            raise Refusal("stale", GONE)
        first = min(items, key=lambda item: gone.ids.index(item.id))
        if any(item.fate == "withdrawn" for item in items):
            said = f"Do not post that {item_name(first)}: it has just been withdrawn, as no longer true."
            return {"said": named(said, names), "tone": "fault"}
        said = f"{fate.capitalize()}: {item_name(first)}."
        said += f" {where_to_paste(first.audience)}" if fate == "copied" else ""
        said += f" {MAY_HAVE_ARRIVED}" if fate == "copied" and any(map(outbox.is_claimed, items)) else ""
        outbox.finish(items, "skipped" if fate == "skipped" else "delivered")
        tone = "" if fate == "skipped" else "public" if first.audience is View.PUBLIC else "private"
        return {"said": named(said, names), "tone": tone}

    return web.json_response(await (await opened_match(request)).do(work))
