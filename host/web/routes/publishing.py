"""The requests that verify a match, and export one or many."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from aiohttp import web
from pydantic import BaseModel

from host import archives
from host.exports.job import FORMATS, Job
from host.history.verify import verified
from host.web.desk import DESK
from host.web.files import download
from host.web.guard import body_of
from host.web.wording import for_page
from matches.record.names import checked_id
from matches.season.episodes import season_title
from matches.store.archive import Archive
from matches.store.stored_record import stored_record
from rules.events import Refusal

routes = web.RouteTableDef()


class Export(BaseModel):
    format: str
    view: str = "public"
    match: str | None = None
    season: str | None = None
    """With neither, the whole archive."""
    live: bool = False


class Receipt(BaseModel):
    receipt: str = ""


@routes.post("/{token}/match/{match}/verify")
async def verify(request: web.Request) -> web.Response:
    given, match_id = await body_of(request, Receipt), checked_id(request.match_info["match"])

    def work(archive: Archive) -> list[str]:
        archives.require_match(archive, match_id)
        report = verified(stored_record(archive, match_id), given.receipt.strip() or None)
        return [report.summary(), *report.warnings, *(report.about_receipt() if report.found is not None else ())]

    return web.json_response({"paragraphs": list(map(for_page, await request.app[DESK].in_archive(work)))})


@routes.get("/{token}/formats")
async def formats(request: web.Request) -> web.Response:
    """A proof has a dialog of its own, which first shows what is private in it."""
    return web.json_response({key: form.does for key, form in FORMATS.items() if key != "proof"})


@routes.post("/{token}/export")
async def export(request: web.Request) -> web.Response:
    wanted = await body_of(request, Export)
    if wanted.format not in FORMATS:
        raise Refusal("usage", f"The formats are {', '.join(FORMATS)}.")

    def work(archive: Archive) -> tuple[str, bytes, list[str]]:
        named, is_whole = [checked_id(wanted.match)] if wanted.match else [], not (wanted.match or wanted.season)
        job = Job(archive, named, wanted.season or None, is_whole, wanted.view, wanted.live, draws=True)
        with TemporaryDirectory() as folder:
            files = job.run(wanted.format, Path(folder))
            stem, notes = _file_stem(job), list(map(for_page, job.warnings))
            if len(files) == 1:
                return stem + files[0].suffix, files[0].read_bytes(), notes
            with ZipFile(packed := BytesIO(), "w") as bundle:
                for path in files:
                    bundle.write(path, path.relative_to(folder))
        return f"{stem}-{wanted.format}.zip", packed.getvalue(), notes

    return download(*await request.app[DESK].in_archive(work))


def _file_stem(job: Job) -> str:
    """It says what the file holds and who may see it, so that the wrong one is not passed on."""
    subject = job.ids[0] if job.is_single else season_title(job.season) if job.season else "all matches"
    warnings = {"public": "public", "spectator": "spectators", "host": "HOST-ONLY"}
    return f"{subject.lower()}-{warnings.get(job.view.lower(), f'ONLY-{job.view}')}"
