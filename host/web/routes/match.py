"""The requests of a match's page."""

from __future__ import annotations

import asyncio
import re
from typing import Annotated, Any

from aiohttp import web
from pydantic import BaseModel, Field

from host import archives
from host.history.explain import explain
from host.session.answer import Answer
from host.session.in_memory.what_if import what_if
from host.session.lines.parse import timed_sender
from host.session.previews import Preview, move_words, preview_of
from host.session.session import Session
from host.session.status import Offer
from host.setups.looks import look_of
from host.web import match_state
from host.web.desk import DESK
from host.web.guard import body_of, stream_key
from host.web.open_match import OpenMatch
from host.web.ruling_buttons import ruling_buttons
from host.web.watching import update_pages, watch
from host.web.wording import for_page
from matches.record.names import LONGEST_LINE, checked_id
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
    is_typed: bool = False
    """Only the host's own words may give a name and a time, as a console line does. A paste is the player's."""
    took: str = ""
    seen: int | None = None
    """The latest entry that the host could see. It keeps a double click, or a second tab, from making two."""
    confirms: str | None = None
    """The proposal that the host was shown for this message, and takes."""
    view: View = View.PUBLIC

    def typed_sender(self, session: Session) -> Seat | None:
        return timed_sender(self.text, session.timeline.details.names) if self.is_typed else None

    def sender(self, session: Session) -> Seat | None:
        if typed := self.typed_sender(session):
            return typed
        is_settled = self.is_seat_chosen or not (self.seat or self.is_message)
        return self.seat if is_settled else session.author_of(self.text) or self.seat

    def lacks_sender(self, session: Session) -> bool:
        return self.is_message and self.sender(session) is None and not session.header_of(self.text)

    def whole(self, session: Session) -> str:
        if self.typed_sender(session):
            return self.text
        seat, took = self.sender(session), " ".join(re.sub("[()]", " ", self.took).split())
        if seat is None:
            # Only an unknown header is left, and the session asks who that is.
            return f"dmo: {self.text}" if self.is_message else self.text
        return f"{session.timeline.details.names[seat]}{f' ({took})' if took else ''}: {self.text}"

    def is_stale(self, session: Session) -> bool:
        session.catch_up()
        return self.seen not in (None, len(session.timeline.entries) - 1)


class Click(BaseModel):
    text: str
    spots: list[Annotated[str, Field(pattern=r"\S")]] = Field(min_length=1, max_length=2)
    """The words of what was clicked, or of both ends of a drag."""


class Draft(BaseModel):
    text: str = Field(max_length=LONGEST_LINE)
    took: str = Field(max_length=LONGEST_LINE)
    chosen: Seat | None
    is_pasted: bool


class ChatName(BaseModel):
    name: str
    seat: Seat | None


async def opened_match(request: web.Request) -> OpenMatch:
    return await request.app[DESK].match(request.match_info["match"])


@routes.get(f"{MATCH}/watch")
async def watch_match(request: web.Request) -> web.StreamResponse:
    desk, view = request.app[DESK], next((v for v in View if v == request.query.get("view")), View.PUBLIC)
    match_id = request.match_info["match"]

    async def look() -> dict[str, Any]:
        opened = await opened_match(request)
        state = await opened.do(lambda session: match_state.state_of(session, opened, desk.picture_cache, view))
        return state | {"stream": f"/stream/{match_id}/{stream_key(desk.kept.token, match_id)}/"}

    return await watch(request, look)


@routes.get(f"{MATCH}/details")
async def details(request: web.Request) -> web.Response:
    """What changes only with an entry, and need not hold up the board."""

    def work(session: Session) -> dict[str, Any]:
        timeline = session.timeline
        words = {seat.value: move_words(timeline, seat) for seat in SEATS}
        names = timeline.details.names
        buttons = [
            button._asdict() | {"label": named(button.label, names), "does": for_page(button.does, names)}
            for button in ruling_buttons(session)
        ]
        return {
            "entry": len(timeline.entries) - 1,
            "log": match_state.log_of(timeline),
            "rulings": buttons,
            "words": words,
            "buttons": list(match_state.buttons_of(timeline)),
        }

    return web.json_response(await (await opened_match(request)).do(work))


@routes.post(f"{MATCH}/preview")
async def preview(request: web.Request) -> web.Response:
    line, picture_cache = await body_of(request, EnteredLine), request.app[DESK].picture_cache
    opened = await opened_match(request)

    def work(session: Session) -> dict[str, Any]:
        text, names = line.whole(session), session.timeline.details.names
        if line.text.startswith("/accept") and not line.seat and (first := session.status().first_message):
            text = f"{names[first.message.seat]}: {first.message.text}"
        sender = line.sender(session)
        found = Preview("no entry", PICK_A_NAME) if line.lacks_sender(session) else preview_of(session, text, line.view)
        if withheld := found.withheld_frame:
            opened.worker.soon(lambda session: picture_cache.show(withheld, look_of(session.match)))
        return {
            "fate": found.fate,
            "heading": for_page(found.heading, names),
            "sentences": [named(sentence, names) for sentence in found.sentences],
            "proposal": found.proposal,
            "picture": found.frame and picture_cache.show(found.frame, look_of(session.match)),
            "cells": found.cells,
            "is_late": found.is_late,
            "is_logged": found.is_logged,
            "sender": sender and sender.value,
        }

    return web.json_response(await opened.do(work))


@routes.post(f"{MATCH}/click")
async def click(request: web.Request) -> web.Response:
    clicked = await body_of(request, Click)

    def work(session: Session) -> str:
        return session.timeline.now.game.in_play.after_click(clicked.text, clicked.spots)

    return web.json_response({"text": await (await opened_match(request)).do(work)})


@routes.get(f"{MATCH}/draft")
async def kept_draft(request: web.Request) -> web.Response:
    return web.json_response(request.app[DESK].kept.draft(checked_id(request.match_info["match"])))


@routes.post(f"{MATCH}/draft")
async def keep_draft(request: web.Request) -> web.Response:
    draft, match_id = await body_of(request, Draft), checked_id(request.match_info["match"])
    await asyncio.to_thread(request.app[DESK].kept.keep_draft, match_id, draft.model_dump() if draft.text else None)
    return web.json_response({})


@routes.post(f"{MATCH}/line")
async def enter_line(request: web.Request) -> web.Response:
    line, opened = await body_of(request, EnteredLine), await opened_match(request)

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
    line, opened = await body_of(request, EnteredLine), await opened_match(request)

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
    await (await opened_match(request)).do(lambda session: session.remember(person.name, person.seat))
    return web.json_response({})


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
            return {"paragraphs": [for_page(refusal.message, names)], "picture": None, "can_fix": False}
        remarks = [for_page("\n".join(other.remarks), names)] if other and other.remarks else []
        frame = next((found.frames[when] for when in ("instead", "after", "before") if when in found.frames), None)
        return {
            "paragraphs": [*remarks, *(block.text for block in found.post(timeline))],
            "picture": frame and picture_cache.show(frame, look_of(session.match)),
            "can_fix": bool(other and other.accepted and other.breaks is None),
        }

    return web.json_response(await (await opened_match(request)).do(work))
