"""The requests that record matches from elsewhere, and correct a match's details."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host.seasons.results import Recorder
from host.session.answer import Answer
from host.session.commands.details import edit_fields
from host.session.session import Session
from host.web.desk import DESK
from host.web.files import Upload, scratch_folder
from host.web.guard import body_of
from host.web.routes.match import MATCH, opened_match
from host.web.wording import for_page
from matches.record.entries import players_data
from matches.record.entry_types import Fields
from matches.record.names import checked_names
from matches.replay.timeline import Timeline
from matches.store.archive import Archive
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair, Seat
from rules.wording import figure

routes = web.RouteTableDef()
TEXTS = ("season", "episode", "title", "date")


class OneResult(BaseModel):
    game: str
    dmo: str
    ec: str
    winner: str
    date: str
    score: str = ""
    season: str = ""
    episode: str = ""


class CorrectedResult(BaseModel):
    winner: Seat
    score: str


class ResultsSheet(BaseModel):
    file: Upload
    season: str = ""
    answers: dict[str, bool] = {}


class MatchDetails(BaseModel):
    """What is left out stays as it is."""

    dmo: str | None = None
    ec: str | None = None
    season: str | None = None
    episode: str | None = None
    title: str | None = None
    date: str | None = None
    void: bool | None = None


class _Unanswered(Exception):
    """A question about a row. Every row is asked about before any is recorded."""


async def _record(request: web.Request, take: Callable[[Recorder], None]) -> dict[str, Any]:
    desk = request.app[DESK]

    def work(archive: Archive) -> dict[str, Any]:
        recorder = Recorder(archive, desk.start_without_pictures, desk.open_session)
        try:
            take(recorder)
        except _Unanswered as question:
            return {"question": str(question)}
        return {"lines": list(recorder.report.lines()), "warnings": list(map(for_page, recorder.report.warnings))}

    async with desk.one_change_at_a_time:
        return await desk.in_archive(work)


@routes.post("/{token}/result")
async def record_one(request: web.Request) -> web.Response:
    given = await body_of(request, OneResult)
    return web.json_response(await _record(request, lambda recorder: recorder.take_one(given.model_dump())))


@routes.post(f"{MATCH}/result")
async def correct_result(request: web.Request) -> web.Response:
    cells, match_id = (await body_of(request, CorrectedResult)).model_dump(mode="json"), request.match_info["match"]
    return web.json_response(await _record(request, lambda recorder: recorder.correct_one(match_id, cells)))


@routes.post("/{token}/results")
async def record_sheet(request: web.Request) -> web.Response:
    sheet = await body_of(request, ResultsSheet)

    def confirm(question: str) -> bool:
        if question not in sheet.answers:
            raise _Unanswered(question)
        return sheet.answers[question]

    with scratch_folder() as folder:
        path = sheet.file.saved_in(folder)
        found = await _record(request, lambda recorder: recorder.take_sheet(path, sheet.season, confirm))
    return web.json_response(
        found | {"warnings": [each.replace(str(path), path.name) for each in found.get("warnings", ())]}
    )


@routes.get(f"{MATCH}/about")
async def details(request: web.Request) -> web.Response:
    def work(session: Session) -> dict[str, Any]:
        found = session.timeline.details
        about = {key: getattr(found, key) for key in (*TEXTS, "void")} | players_data(found.names)
        if session.timeline.game_id == catalogue.REPORTED:
            setup = session.timeline.now.setup
            scores = [figure(score) for score in (setup["dmo_score"], setup["ec_score"]) if score is not None]
            about["reported"] = {"winner": setup["winner"], "score": "-".join(scores)}
        return about

    return web.json_response(await (await opened_match(request)).do(work))


@routes.post(f"{MATCH}/about")
async def edit(request: web.Request) -> web.Response:
    given, opened = await body_of(request, MatchDetails), await opened_match(request)

    def fields(timeline: Timeline) -> Fields:
        texts = {key: text for key in TEXTS if (text := getattr(given, key)) is not None}
        found, old = edit_fields(timeline.details, texts, (), given.void), timeline.details.names
        names = Pair(old.dmo if given.dmo is None else given.dmo, old.ec if given.ec is None else given.ec)
        if checked_names(names) != old:
            found["players"] = players_data(checked_names(names))
        if len(found) == 1:
            raise Refusal("usage", "Nothing has been changed.")
        return found

    def work(session: Session) -> Answer:
        answer = session.amend(fields)
        if (given.dmo or given.ec) and session.outbox.waiting():
            answer.warnings.append("What waits in the outbox still has the old names.")
        return answer

    await opened.answer(work)
    return web.json_response({})
