"""The requests of a match's page."""

from __future__ import annotations

import re
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.history.explain import explain
from host.outbox.queue import MAY_HAVE_ARRIVED, item_name, where_to_paste
from host.session.answer import Answer
from host.session.in_memory.what_if import what_if
from host.session.previews import Preview, move_words, preview_of
from host.session.session import Session
from host.session.status import Offer
from host.setups.looks import look_of
from host.web import match_state
from host.web.desk import DESK
from host.web.guard import body_of
from host.web.open_match import OpenMatch
from host.web.watching import update_pages, watch
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.seats import SEATS, Seat, View, named

routes = web.RouteTableDef()
MATCH = "/{token}/match/{match}"
PICK_A_NAME = "Whose message is this? Pick a name above the box."
MOVED_ON = "The match has moved on since this page showed it. Look again, and give the line again if it still holds."


class EnteredLine(BaseModel):
    """A player's message, or a console line."""

    text: str
    seat: Seat | None = None
    is_message: bool = False
    """Whether it is a player's words even without a seat, as while both are awaited and no name is filled in."""
    is_seat_chosen: bool = False
    """If not, the name was only filled in, and a pasted header may put another in its place."""
    took: str = ""
    seen: int | None = None
    """The latest entry that the host could see. It keeps a double click, or a second tab, from making two."""
    confirms: str | None = None
    """The proposal that the host was shown for this message, and takes."""
    view: View = View.PUBLIC

    def sender(self, session: Session) -> Seat | None:
        is_settled = self.is_seat_chosen or not (self.seat or self.is_message)
        return self.seat if is_settled else session.author_of(self.text) or self.seat

    def lacks_sender(self, session: Session) -> bool:
        return self.is_message and self.sender(session) is None and not session.header_of(self.text)

    def whole(self, session: Session) -> str:
        seat, took = self.sender(session), " ".join(re.sub("[()]", " ", self.took).split())
        if seat is None:
            # Only an unknown header is left, and the session asks who that is.
            return f"dmo: {self.text}" if self.is_message else self.text
        return f"{session.timeline.details.names[seat]}{f' ({took})' if took else ''}: {self.text}"

    def is_stale(self, session: Session) -> bool:
        session.catch_up()
        return self.seen not in (None, len(session.timeline.entries) - 1)


class Items(BaseModel):
    ids: list[int] = []
    """With none, the next to be posted."""


class ChatName(BaseModel):
    name: str
    seat: Seat | None


async def _opened(request: web.Request) -> OpenMatch:
    return await request.app[DESK].match(request.match_info["match"])


@routes.get(f"{MATCH}/watch")
async def watch_match(request: web.Request) -> web.StreamResponse:
    desk, view = request.app[DESK], next((v for v in View if v == request.query.get("view")), View.PUBLIC)
    match_id = request.match_info["match"]

    async def look() -> dict[str, Any]:
        opened = await _opened(request)
        state = await opened.do(lambda session: match_state.state_of(session, opened, desk.picture_cache, view))
        return state | {"stream": f"/stream/{match_id}/{desk.keys.stream_key(match_id)}/"}

    return await watch(request, look)


@routes.get(f"{MATCH}/details")
async def details(request: web.Request) -> web.Response:
    """What changes only with an entry, and need not hold up the board."""

    def work(session: Session) -> dict[str, Any]:
        timeline = session.timeline
        words = {seat.value: move_words(timeline, seat) for seat in SEATS}
        buttons = list(match_state.rulings_of(session))
        return {
            "entry": len(timeline.entries) - 1,
            "log": match_state.log_of(timeline),
            "rulings": buttons,
            "words": words,
            "buttons": list(match_state.buttons_of(timeline)),
        }

    return web.json_response(await (await _opened(request)).do(work))


@routes.post(f"{MATCH}/preview")
async def preview(request: web.Request) -> web.Response:
    line, picture_cache = await body_of(request, EnteredLine), request.app[DESK].picture_cache

    def work(session: Session) -> dict[str, Any]:
        text, names = line.whole(session), session.timeline.details.names
        if line.text.startswith("/accept") and not line.seat and (first := session.status().first_message):
            text = f"{names[first.message.seat]}: {first.message.text}"
        sender = line.sender(session)
        found = Preview("no entry", PICK_A_NAME) if line.lacks_sender(session) else preview_of(session, text, line.view)
        return {
            "fate": found.fate,
            "heading": named(found.heading, names),
            "sentences": [named(sentence, names) for sentence in found.sentences],
            "proposal": found.proposal,
            "picture": found.frame and picture_cache.show(found.frame, look_of(session.match)),
            "cells": found.cells,
            "sender": sender and sender.value,
        }

    return web.json_response(await (await _opened(request)).do(work))


@routes.post(f"{MATCH}/line")
async def enter_line(request: web.Request) -> web.Response:
    line, opened = await body_of(request, EnteredLine), await _opened(request)

    def work(session: Session) -> Answer:
        if line.is_stale(session):
            return Answer(Refusal("stale", MOVED_ON))
        if line.lacks_sender(session):
            return Answer(Refusal("usage", PICK_A_NAME))
        answer = session.answer(line.whole(session))
        if answer.proposal and answer.proposal == line.confirms:
            return session.take(Offer(answer.proposal, answer.proposal))
        return answer

    return await _outcome(request, await opened.answer(work))


@routes.post(f"{MATCH}/offer")
async def take_offer(request: web.Request) -> web.Response:
    line, opened = await body_of(request, EnteredLine), await _opened(request)

    def work(session: Session) -> Answer:
        now = session.outbox.timekeeper.now()
        offer = None if line.is_stale(session) else match_state.offer_of(opened, session.status(), now)
        return session.take(offer) if offer and offer.line == line.text else Answer(Refusal("stale", MOVED_ON))

    return await _outcome(request, await opened.answer(work))


async def _outcome(request: web.Request, answer: Answer) -> web.Response:
    """The words reach every tab as a notice. This tells the sender whether to clear what was typed."""
    await update_pages(request)
    is_taken = answer.entry is not None or not answer.refusal
    return web.json_response({"is_taken": is_taken, "entry": answer.entry, "stranger": answer.stranger})


@routes.post(f"{MATCH}/person")
async def remember_person(request: web.Request) -> web.Response:
    person = await body_of(request, ChatName)
    await (await _opened(request)).do(lambda session: session.remember(person.name, person.seat))
    return web.json_response({})


def _items(session: Session, ids: list[int]) -> list[OutboxItem]:
    session.catch_up()
    listed = session.outbox.state.outbox()
    items = [item for item in listed if item.id in ids] if ids else session.outbox.next_paste()
    if not items:
        held = "The board is held until the bell." if session.outbox.waiting() else "Nothing is waiting to be posted."
        raise Refusal("stale", "That is no longer in the outbox." if ids else held)
    return items


@routes.post(f"{MATCH}/paste")
async def to_paste(request: web.Request) -> web.Response:
    """What to put on the clipboard. It stays in the outbox until the page says that it is there."""
    wanted = await body_of(request, Items)

    def work(session: Session) -> dict[str, Any]:
        items = _items(session, wanted.ids[:1])
        session.outbox.require_not_held(items[0])
        text = session.outbox.text_to_paste(items) if items[0].kind == "text" else None
        return {"ids": [item.id for item in items], "text": text}

    return web.json_response(await (await _opened(request)).do(work))


@routes.get(MATCH + r"/item/{item:\d{1,15}}")
async def item_picture(request: web.Request) -> web.Response:
    def work(session: Session) -> bytes:
        [item] = _items(session, [int(request.match_info["item"])])
        if item.kind != "picture":
            raise Refusal("usage", "That item is no picture.")
        return session.outbox.draw(item).read_bytes()

    return web.Response(body=await (await _opened(request)).do(work), content_type="image/png")


@routes.post(MATCH + "/{fate:copied|dragged|skipped}")
async def finish_items(request: web.Request) -> web.Response:
    gone, opened, fate = await body_of(request, Items), await _opened(request), request.match_info["fate"]

    def work(session: Session) -> dict[str, Any]:
        outbox, names = session.outbox, session.timeline.details.names
        items = outbox.state.with_ids([key for key in gone.ids[:100] if 0 < key < 2**53])
        if not items:
            raise Refusal("stale", "That is no longer in the outbox.")
        first, is_true = items[0], all(item.fate != "withdrawn" for item in items)
        said = f"{fate.capitalize()}: {item_name(first)}."
        said += f" {where_to_paste(first.audience)}" if fate == "copied" else ""
        said += f" {MAY_HAVE_ARRIVED}" if fate == "copied" and any(map(outbox.is_claimed, items)) else ""
        if is_true:
            outbox.finish(items, "skipped" if fate == "skipped" else "delivered")
        else:
            said = f"Do not post that {item_name(first)}: it has just been withdrawn, as no longer true."
        return match_state.card_of(outbox, first) | {"said": named(said, names), "is_true": is_true}

    return web.json_response(await opened.do(work))


@routes.post(MATCH + r"/entry/{entry:\d{1,9}}")
async def look_at_entry(request: web.Request) -> web.Response:
    """An entry's explanation, or with a line, what that would have done in its place."""
    line, picture_cache, number = (
        await body_of(request, EnteredLine),
        request.app[DESK].picture_cache,
        int(request.match_info["entry"]),
    )

    def work(session: Session) -> dict[str, Any]:
        timeline, names = session.timeline, session.timeline.details.names
        archives.timeline_at(session.match, str(number))
        try:
            other = what_if(timeline, number, line.text, View.HOST) if line.text.strip() else None
            found = other.explanation if other else explain(session.match, number, View.HOST)
        except Refusal as refusal:
            return {"paragraphs": [named(refusal.message, names)], "picture": None, "can_fix": False}
        remarks = [named("\n".join(other.remarks), names)] if other and other.remarks else []
        frame = next((found.frames[when] for when in ("instead", "after", "before") if when in found.frames), None)
        return {
            "paragraphs": [*remarks, *(block.text for block in found.post(timeline))],
            "picture": frame and picture_cache.show(frame, look_of(session.match)),
            "can_fix": bool(other and other.accepted and other.breaks is None),
        }

    return web.json_response(await (await _opened(request)).do(work))
