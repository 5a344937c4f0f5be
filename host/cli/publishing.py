"""Commands over many matches: lists, standings and exports."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson, Live, Season, ViewName, switch
from matches.people import People

LATEST = 50


def list_(
    everything: Annotated[bool, switch("--all", f"Every match, not just the latest {LATEST}.")] = False,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's.")] = None,
    game: Annotated[str | None, Option("--game", metavar="GAME", help="Only of this game.")] = None,
    season: Season = None,
    in_play: Annotated[bool, switch("--in-play", "Only those without a winner yet.")] = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """List the archive's matches, the newest first."""
    from host.exports.results import match_data, match_table

    with archives.open_archive(archive, whole=True) as opened:
        screen.warn(*(fault.message for fault in archives.records_ahead(opened).values()))
        player = player and People(opened.folder).named(player).name
        rows = opened.summaries(*opened.filter(player, game, season, in_play), limit=-1 if everything else LATEST + 1)
    more, rows = (not everything and len(rows) > LATEST), rows[: None if everything else LATEST]
    if as_json:
        screen.emit({"ok": True, "matches": [match_data(row) for row in rows], "more": more})
    elif rows:
        screen.table(*match_table(rows))
        if more:
            screen.say(f"These are the latest {LATEST}; --all lists the rest.", "dim")
    else:
        screen.say(f"No such match is in {opened.folder}. `dmhost new` starts one.")


def standings(
    season: Season = None,
    form: Annotated[str | None, Option("--format", metavar="FORMAT", help="md, csv or wiki.")] = None,
    out: Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="With --format, write a file.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show results by player and by game. A series counts once, and a void match never."""
    from host.exports import results
    from matches.standings import standings as tallied
    from matches.textfiles import write_whole

    if form not in (None, "md", "csv", "wiki") or (out and not form):
        raise BadParameter("--format is md, csv or wiki, and -o needs one")
    with archives.open_archive(archive, whole=True) as opened:
        screen.warn(*(fault.message for fault in archives.records_ahead(opened).values()))
        found = tallied(opened, season)
    if form and out:
        text = ("\ufeff" if form == "csv" else "") + results.standings_text(found, form)
        write_whole(archives.output_path(out, opened), text.encode())
    if as_json:
        screen.emit({"ok": True, "season": season, **results.standings_data(found)})
    elif form:
        screen.say(str(out) if out else results.standings_text(found, form).replace("\r\n", "\n").rstrip(), wrap=False)
    elif found.players:
        screen.table(*results.player_table(found))
        screen.say()
        screen.table(*results.game_table(found))
    else:
        screen.say("No such match has finished yet.")


def export(
    matches: Annotated[list[str] | None, Argument(metavar="MATCH", help="The matches' ids.")] = None,
    everything: Annotated[bool, switch("--all", "The whole archive.")] = False,
    season: Season = None,
    form: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="html, md, wiki, csv, json, sqlite, gif or yaml.")
    ] = None,
    view: ViewName = "public",
    out: Annotated[str | None, Option("-o", "--out", metavar="PATH", help="The file or folder to write.")] = None,
    live: Live = False,
    no_images: Annotated[bool, switch("--no-images", "Leave the pictures out of html, md and wiki.")] = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Publish a match, a season or the archive. Only --format yaml --as host is a backup.

    Example: dmhost export --season 3 --format html --as spectator -o season-3.html
    """
    from host.exports.job import FORMATS, Job

    form = (form or (Path(out).suffix[1:] if out else "")).lower()
    if out is None or form not in FORMATS:
        raise BadParameter(f"give -o PATH and --format, one of {', '.join(FORMATS)}")
    if not (matches or everything or season is not None):
        raise BadParameter("name a match, or give --season NAME or --all")
    with archives.open_archive(archive, whole=everything or season is not None) as opened:
        job = Job(opened, matches or [], season, everything, view, live, not no_images)
        if out.endswith(("/", os.sep)):
            Path(out).mkdir(parents=True, exist_ok=True)
        files = job.run(form, Path(out))
    if as_json:
        screen.emit({"ok": True, "matches": job.ids, "files": list(map(str, files)), "warnings": job.warnings})
        return
    screen.warn(*job.warnings)
    screen.say(f"Wrote {files[0]}" + (f", and {len(files) - 1} more beside it" if len(files) > 1 else ""))
