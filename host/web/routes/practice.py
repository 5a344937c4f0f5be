"""The requests of the practice screen. Each answer holds only what the DMO may see."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from aiohttp import web
from pydantic import BaseModel, Field

from host.playtest import posted_pictures
from host.playtest.practice import Practice
from host.posts.rule_texts import page_post, pages_for_players
from host.session.answer import Answer
from host.session.previews import move_words
from host.setups.looks import look_in
from host.web.desk import DESK, Desk
from host.web.guard import body_of
from host.web.trying import ChosenGame
from host.web.wording import for_page
from matches.store.match import opening_fields
from rules import catalogue
from rules.events import Refusal
from rules.referee import verdict
from rules.seats import DMO, Pair, View, named

T = TypeVar("T")

routes = web.RouteTableDef()
PRACTICE = "/{token}/practice/{practice}"
NAMES = Pair("Player", "Computer")
MOST_POSTS = 60
MOST_PASSING_PICTURES = 4


class Line(BaseModel):
    text: str
    seen: int
    """The latest entry that the page showed. It keeps a double click from making two moves."""


class Click(BaseModel):
    text: str = Field(max_length=4000)
    spots: list[str] = Field(min_length=1, max_length=2)


async def _with_practice(request: web.Request, work: Callable[[Practice], T]) -> T:
    return await asyncio.to_thread(request.app[DESK].practices.use, request.match_info["practice"], work)


@routes.post("/{token}/practice")
async def start(request: web.Request) -> web.Response:
    desk, chosen = request.app[DESK], await body_of(request, ChosenGame)

    def work() -> str:
        game, setup = chosen.game_and_setup()
        return desk.practices.add(Practice(opening_fields(game, NAMES, setup)))

    return web.json_response({"key": await asyncio.to_thread(work)})


@routes.get(PRACTICE)
async def look(request: web.Request) -> web.Response:
    return await _state_after(request, lambda practice: Answer())


@routes.post(f"{PRACTICE}/line")
async def enter(request: web.Request) -> web.Response:
    """The computer's reply is a request of its own, so that the person's move shows at once."""
    line = await body_of(request, Line)

    def work(practice: Practice) -> Answer:
        if line.seen != len(practice.timeline.entries) - 1:
            return Answer(Refusal("stale", "The match has moved on since that was clicked."))
        return practice.enter(line.text)

    return await _state_after(request, work)


@routes.post(f"{PRACTICE}/reply")
async def reply(request: web.Request) -> web.Response:
    return await _state_after(request, Practice.reply)


@routes.post(f"{PRACTICE}/click")
async def click(request: web.Request) -> web.Response:
    clicked = await body_of(request, Click)

    def work(practice: Practice) -> dict[str, Any]:
        text = practice.game.in_play.after_click(clicked.text, clicked.spots)
        return {"text": text, "is_whole": practice.is_whole_move(text)}

    return web.json_response(await _with_practice(request, work))


@routes.get(f"{PRACTICE}/rules")
async def rules(request: web.Request) -> web.Response:
    def work(practice: Practice) -> list[dict[str, str]]:
        blocks = (block for page in pages_for_players(practice.timeline).values() for block in page_post(page))
        return [{"kind": block.kind, "text": named(block.text, NAMES)} for block in blocks]

    return web.json_response(await _with_practice(request, work))


@routes.get(f"{PRACTICE}/picture")
async def posted_picture(request: web.Request) -> web.Response:
    """One of the script's own, if the person has been sent it."""
    name = request.query.get("name", "")

    def work(practice: Practice) -> bytes | None:
        is_sent = any(name in heard.pictures for heard in practice.heard())
        return posted_pictures.jpeg_of(practice.timeline, name) if is_sent else None

    if (picture := await _with_practice(request, work)) is None:
        raise web.HTTPNotFound
    return web.Response(body=picture, content_type="image/jpeg")


async def _state_after(request: web.Request, work: Callable[[Practice], Answer]) -> web.Response:
    desk = request.app[DESK]
    return web.json_response(await _with_practice(request, lambda practice: _state(desk, practice, work(practice))))


def _state(desk: Desk, practice: Practice, answer: Answer) -> dict[str, Any]:
    timeline, game, look = practice.timeline, practice.game, look_in(desk.folder)
    prompt, question, since = game.really_awaited().get(DMO), game.host_question(), practice.own_latest_entry
    refusal = answer.refusal and for_page(answer.refusal.message, NAMES)
    buttons = game.observe(View.HOST).buttons if question or game.host_judges else ()
    return {
        "title": catalogue.page(timeline.game_id).title,
        "introduction": named(practice.introduction(), NAMES),
        "entry": len(timeline.entries) - 1,
        "picture": desk.picture_cache.show(practice.frame(), look),
        "passing": [desk.picture_cache.show(f, look) for f in practice.passing_frames(since)[-MOST_PASSING_PICTURES:]],
        "prompt": prompt and named(prompt.text, NAMES),
        "example": prompt.example if prompt else "",
        "question": question and named(question.prompt, NAMES),
        "result": game.outcome and named(verdict(game.outcome), NAMES),
        "is_computers_turn": practice.is_computers_turn,
        "can_undo": practice.can_undo,
        "is_judge": game.host_judges,
        "words": move_words(timeline, DMO),
        "buttons": [{part: named(text, NAMES) for part, text in button._asdict().items()} for button in buttons],
        "posts": [
            {
                "is_private": each.audience is View.DMO,
                "is_new": each.entry >= since,
                "text": each.text,
                "pictures": each.pictures,
            }
            for each in practice.heard(len(timeline.entries) - MOST_POSTS)
        ],
        "refusal": refusal,
        "proposal": answer.proposal and answer.proposal.partition(": ")[2],
        "remarks": [for_page(text, NAMES) for text in answer.told()],
        "warnings": [for_page(text, NAMES) for text in answer.warnings],
    }
