"""Commands that write a backup, and that take backups and records in."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Exit, Option

from host import archives, screen
from host.backups.packing import HOLDS_SECRETS, LEFT_OUT, write_backup
from host.backups.reconciling import BOTH, MINE, THEIRS, Question
from host.backups.restoring import Options, Report, import_file
from host.backups.unpacking import files_in
from host.cli.options import ArchiveDir, AsJson, Season, switch
from host.console import wizard
from matches.store.archive import Archive
from rules.events import Refusal
from rules.wording import listed

MOST_NAMED = 5


def backup(
    matches: Annotated[list[str] | None, Argument(metavar="MATCH", help="The matches; else the whole archive.")] = None,
    season: Season = None,
    out: Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="The zip to write.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Write one file with all that matches need on another computer: a safe copy, or a hand-over to a co-host.

    Example: dmhost backup -o season-3.zip
    """
    if out is None:
        raise BadParameter("give the file to write, as in: dmhost backup -o backup.zip")
    with archives.open_archive(archive, whole=True) as opened:
        ids = archives.matches_to_back_up(opened, matches or [], season)
        path = out / f"dmhost-{date.today()}.zip" if out.is_dir() else out
        with screen.progress_bar("Backing up") as advance:
            written = write_backup(opened, ids, archives.output_path(path, opened, "backup"), advance)
    if as_json:
        about = {"file": str(written.path), "matches": written.matches, "left_out": LEFT_OUT}
        screen.emit({"ok": True, **about, "warnings": written.warnings})
        return
    screen.warn(*written.warnings)
    held = listed(written.matches) if 0 < len(written.matches) <= MOST_NAMED else f"{len(written.matches)} matches"
    screen.say(f"Wrote {written.path}, with {held}.", "green")
    screen.say(f"{LEFT_OUT} {HOLDS_SECRETS}")


def import_(
    sources: Annotated[list[Path], Argument(metavar="FILE|DIR", help="Backups or records, or folders of them.")],
    match_id: Annotated[
        str | None, Option("--id", metavar="ID", help="Keep the match, or one that clashes, under this id.")
    ] = None,
    adopts: Annotated[bool, switch("--adopt", "Where a match has forked, go on with this copy of it.")] = False,
    prefer: Annotated[
        str | None,
        Option(metavar="mine|theirs|both", help="Where two people or themes have one name, keep this without asking."),
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Read backups and records into the archive, each whole or not at all."""
    files = [file for source in sources for file in files_in(source)]
    if match_id and len(files) > 1:
        raise BadParameter("--id goes with one file, not several")
    if adopts and (match_id or len(files) > 1):
        raise BadParameter("--adopt goes with one file, and without --id")
    if prefer not in (None, MINE, THEIRS, BOTH):
        raise BadParameter("--prefer is mine, theirs or both")
    results: list[dict[str, Any]] = []
    notes: list[str] = []
    with archives.open_archive(archive) as opened:
        for file in files:
            try:
                report = take_in(opened, file, Options(match_id, adopts, prefer), as_json)
            except Refusal as refusal:
                error = screen.without_names(refusal.message)
                results.append({"file": str(file), "match": None, "status": "refused", "warnings": [], "error": error})
                continue
            notes += report.notes
            for each in report.matches:
                about = {"match": each.match, "status": each.status, "warnings": each.warnings, "error": each.error}
                results.append({"file": str(file), **about})
        notes = list(dict.fromkeys(notes))
    failed = any(result["error"] for result in results)
    if as_json:
        screen.emit({"ok": not failed, "results": results, "warnings": notes})
    else:
        for result in results:
            told = f"{result['match'] or result['file']}: {result['status']}. {result['error'] or ''}"
            screen.say(told.strip(), "red" if result["error"] else "green")
            screen.warn(*result["warnings"])
        screen.warn(*notes)
    if failed:
        raise Exit(1)


def take_in(archive: Archive, file: Path, options: Options, as_json: bool) -> Report:
    """Import one file. Only a person at a terminal is asked questions."""
    may_ask = screen.at_terminal() and not as_json
    return import_file(archive, file, replace(options, ask=_ask if may_ask else None), screen.progress_bar)


def _ask(question: Question) -> str:
    return wizard.choose(question.text, question.choices, BOTH)
