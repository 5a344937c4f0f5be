"""The requests that back up, hand over and restore, and that give a finished match's proof."""

from __future__ import annotations

import asyncio
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.backups import hand_over
from host.backups.packing import HOLDS_SECRETS, LEFT_OUT, write_backup
from host.backups.reconciling import BOTH, Question
from host.backups.restoring import Options, Report, import_file
from host.backups.sources import LARGEST_BACKUP
from host.exports.proof import writing as proof
from host.web.desk import DESK
from host.web.files import download, received_file, scratch_folder
from host.web.guard import body_of, takes_up_to
from host.web.wording import for_page
from matches.record.names import checked_id
from matches.store.archive import Archive

routes = web.RouteTableDef()

STATUSES = {
    "new": "was added",
    "extended": "was brought up to date",
    "same": "was here already",
    "older": "has gone further here",
    "adopted": "now goes on from the file",
}
MOST_LISTED = 12
HAND_BACK = "If a co-host sent this, press Hand over when you leave, and send back the file that it saves."


class Scope(BaseModel):
    match: str | None = None
    """Without one, the whole archive."""


class _Unanswered(Exception):
    """The page must ask these first. It then sends the file again, with the answers."""

    def __init__(self, questions: list[dict[str, Any]]) -> None:
        self.questions = questions


@routes.post("/{token}/backup")
async def backup(request: web.Request) -> web.Response:
    """For one match this is a hand-over, so its bot is stopped: two would each play the players' moves."""
    desk, match_id = request.app[DESK], (await body_of(request, Scope)).match
    notes = [HOLDS_SECRETS, LEFT_OUT]
    if (opened := desk.matches.get(match_id or "")) and opened.bot:
        await asyncio.to_thread(opened.stop_bot)
        notes.append("Your bot has stopped, so that your co-host's can take over.")

    def work(archive: Archive) -> tuple[str, bytes]:
        ids = archives.matches_to_back_up(archive, [checked_id(match_id)] if match_id else [], None)
        name = hand_over.file_name(ids[0], archive.last_receipt(ids[0])[0]) if ids else f"dmhost-{date.today()}.zip"
        with scratch_folder() as folder:
            written = write_backup(archive, ids, folder / name)
            notes.extend(map(for_page, written.warnings))
            return name, written.path.read_bytes()

    return download(*await desk.in_archive(work), notes[:MOST_LISTED])


@routes.post("/{token}/import")
@takes_up_to(LARGEST_BACKUP)
async def import_(request: web.Request) -> web.Response:
    """The query holds the answers so far: `clash` is adopt or both, and each question's key has its choice."""
    desk, answers = request.app[DESK], dict(request.query)
    async with received_file(request) as path, desk.one_change_at_a_time:
        try:
            report = await desk.in_archive(lambda archive: _import(archive, path, answers))
        except _Unanswered as unanswered:
            return web.json_response({"questions": unanswered.questions})
    for opened in (desk.matches[each.match] for each in report.matches if each.match in desk.matches):
        await opened.do(opened.catch_up)
    told = [f"{each.match} {STATUSES[each.status]}." for each in report.matches]
    told = told if len(told) <= MOST_LISTED else [f"All {len(told)} matches are here."]
    warnings = dict.fromkeys([*(warning for each in report.matches for warning in each.warnings), *report.notes])
    warnings |= {HAND_BACK: None} if any(each.is_handed_over for each in report.matches) else {}
    only = report.matches[0].match if len(report.matches) == 1 else None
    return web.json_response({"paragraphs": [*told, *map(for_page, warnings)], "match": only})


def _import(archive: Archive, path: Path, answers: dict[str, str]) -> Report:
    open_questions: list[dict[str, Any]] = []

    def ask(question: Question) -> str:
        key = sha256(question.text.encode()).hexdigest()[:8]
        if answers.get(key) in question.choices:
            return answers[key]
        open_questions.append({"key": key, **question._asdict()})
        return BOTH

    def require_answers() -> None:
        if open_questions:
            raise _Unanswered(open_questions)

    clash = answers.get("clash")
    options = Options(adopts=clash == "adopt", keeps_both=bool(clash), ask=ask, before_changes=require_answers)
    report = import_file(archive, path, options)
    if report.errors:
        raise _Unanswered([_about_clashes(report)])
    return report


def _about_clashes(report: Report) -> dict[str, Any]:
    forked = [each for each in report.matches if each.status != "unrelated"]
    told = [
        f"The file's {each.match} and yours have {each.status.replace('at', 'at entry')}."
        if each in forked
        else f"The file's {each.match} is another match than yours."
        for each in report.matches[:MOST_LISTED]
    ]
    choices = {BOTH: "Keep both. The file's gets another id."}
    choices |= {"adopt": "Go on with the file's. Mine is kept aside, as a void match."} if forked else {}
    return {"key": "clash", "text": " ".join(told), "choices": choices}


@routes.get("/{token}/match/{match}/proof")
async def what_the_proof_holds(request: web.Request) -> web.Response:
    match_id = checked_id(request.match_info["match"])

    def work(archive: Archive) -> list[str]:
        archives.require_match(archive, match_id)
        return proof.private_matter(archive, match_id)

    return web.json_response({"paragraphs": await request.app[DESK].in_archive(work)})


@routes.post("/{token}/match/{match}/proof")
async def the_proof(request: web.Request) -> web.Response:
    match_id = checked_id(request.match_info["match"])

    def work(archive: Archive) -> bytes:
        archives.require_match(archive, match_id)
        return proof.proof_of(archive, match_id).encode()

    return download(f"{match_id}.{proof.SUFFIX}", await request.app[DESK].in_archive(work))
