"""Commands that check, take in, correct and mend records."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.backups.sources import is_backup
from host.cli import consoles
from host.cli.options import ArchiveDir, AsJson, Date, Episode, MatchId, Season, switch
from host.history.verify import verified
from host.session.answer import answer_json
from host.session.commands import details
from matches.record.names import is_id
from matches.record.record_file import read_record_or_proof
from matches.store.archive import RECORD
from matches.store.importing import repair as repaired
from matches.store.stored_record import stored_record
from rules.events import Refusal
from rules.seats import named


def verify(
    source: Annotated[
        str, Argument(metavar="MATCH|FILE", help="A match, a record or a proof; a file needs no archive.")
    ],
    receipt: Annotated[
        str | None, Option(metavar="CODE", help="A receipt from a post, or its first 12 characters.")
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Replay a record, and check its chain, every draw and every ruling."""
    path = Path(source)
    if is_backup(path):
        raise Refusal("usage", f"{path} is a backup. `dmhost import` checks every record in it, and takes them in.")
    if path.is_file() or not is_id(source):
        record = read_record_or_proof(path / RECORD if path.is_dir() else path)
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
