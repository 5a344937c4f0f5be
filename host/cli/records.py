"""Commands that check, take in, correct and mend records."""

import time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Exit, Option

from host import archives, screen
from host.cli import consoles
from host.cli.options import ArchiveDir, AsJson, Date, Episode, MatchId, Season, switch
from host.history.verify import verified
from host.session.answer import answer_json
from host.session.commands import details
from host.settings import Settings
from matches.record.entries import Stamp
from matches.record.names import is_id
from matches.record.record_file import read_record
from matches.store.archive import RECORD
from matches.store.importing import adopt, import_file, record_files
from matches.store.importing import repair as repaired
from matches.store.stored_record import stored_record
from rules.events import Refusal
from rules.seats import named


def verify(
    source: Annotated[str, Argument(metavar="MATCH|FILE", help="A match, or a record file; a file needs no archive.")],
    receipt: Annotated[str | None, Option(metavar="CODE", help="A receipt from a post, to find in the record.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Replay a record, and check its chain, every draw and every ruling."""
    path = Path(source)
    if path.is_file() or not is_id(source):
        record = read_record(path / RECORD if path.is_dir() else path)
    else:
        with archives.open_archive(archive) as opened:
            archives.require_match(opened, source)
            record = stored_record(opened, source)
    report = verified(record, receipt)
    if as_json:
        screen.emit(report.data())
        return
    screen.warn(*report.warnings)
    screen.say(report.summary(), "green")
    for line in report.about_receipt():
        screen.say(line)


def import_(
    sources: Annotated[list[Path], Argument(metavar="FILE|DIR", help="Record files, or folders of them.")],
    match_id: Annotated[str | None, Option("--id", metavar="ID", help="Keep it under another id.")] = None,
    adopts: Annotated[bool, switch("--adopt", "Where a match has forked, go on with this copy of it.")] = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Read records into the archive, each whole or not at all."""
    files = [file for source in sources for file in record_files(source)]
    if match_id and len(files) > 1:
        raise BadParameter("--id goes with one file, not several")
    if adopts and (match_id or len(files) > 1):
        raise BadParameter("--adopt goes with one file, and without --id")
    settings = Settings.load(archives.archive_folder(archive))
    results: list[dict[str, Any]] = []
    with archives.open_archive(archive) as opened, screen.progress_bar("Importing") as advance:
        for done, file in enumerate(files):
            advance(done / len(files))
            result: dict[str, Any] = {"file": str(file), "match": None, "status": "refused", "warnings": []}
            try:
                if adopts:
                    imported = adopt(opened, file, Stamp.of(settings.name, time.time()), settings.mirror_folder)
                else:
                    imported = import_file(opened, file, match_id)
                results.append(result | vars(imported) | {"error": imported.conflict(file)})
            except Refusal as refusal:
                results.append(result | {"error": screen.without_names(refusal.message)})
    failed = any(result["error"] for result in results)
    if as_json:
        screen.emit({"ok": not failed, "results": results})
    else:
        for result in results:
            screen.warn(*result["warnings"])
            told = f"{result['match'] or result['file']}: {result['status']}. {result['error'] or ''}"
            screen.say(told.strip(), "red" if result["error"] else "green")
    if failed:
        raise Exit(1)


def edit(
    match: MatchId,
    season: Season = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="A title, such as “Episode 4”.")] = None,
    episode: Episode = None,
    date: Date = None,
    rename: Annotated[list[str] | None, Option(metavar="OLD=NEW", help="Correct a player's name.")] = None,
    void: Annotated[bool | None, switch("--void/--no-void", "Leave it out of the standings, or not.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Correct a match's details, as a new entry."""
    texts = {"season": season, "title": title, "episode": episode, "date": date}
    given = {key: text for key, text in texts.items() if text is not None}
    if not given and void is None and not rename:
        raise BadParameter("give --season, --title, --episode, --date, --rename or --void")
    with archives.open_archive(archive) as opened:
        session = consoles.open_session(opened, match)
        answer = session.amend(lambda timeline: details.edit_fields(timeline.details, given, rename or (), void))
        if rename and (listing := session.outbox.listing()):
            answer.warnings.append(f"These still wait in the outbox, with the old names: {listing}.")
    if as_json:
        screen.emit(answer_json(answer, match, session.timeline))
        return
    screen.warn(*(named(warning, session.timeline.details.names) for warning in answer.warnings))
    screen.say(f"Entry {answer.entry}: {details.details_line(session.timeline.details)}")


def repair(archive: ArchiveDir = None, as_json: AsJson = False) -> None:
    """Rebuild a damaged database from the record files, and rewrite damaged record files from the database."""
    with screen.progress_bar("Repairing") as advance:
        notes = repaired(archives.archive_folder(archive), advance)
    if as_json:
        screen.emit({"ok": True, "notes": notes})
    else:
        screen.say("\n".join(notes) or f"The database is sound, and every {RECORD} is up to date.")
