"""Commands over many matches: lists, standings, seasons and exports."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson, Live, Season, ViewName, switch
from host.console import wizard
from host.exports import results
from host.exports.job import FORMATS, Job
from host.exports.markup import MARKUPS, csv_text
from host.exports.results import Table, match_data, match_sheet, match_table
from host.posts.pictures import png_of_sheet
from host.setups.looks import look_in
from matches.files.text_files import write_atomically
from matches.season.episodes import season_of, season_title
from matches.season.people import People
from matches.season.standings import standings as tallied
from matches.store.archive import Archive
from render.theme.look import Look
from rules.events import Refusal
from rules.scene import Sheet

LATEST = 50
TABLE_FORMATS = ("csv", "md", "wiki")

TableFormat = Annotated[str | None, Option("--format", metavar="FORMAT", help="csv, md or wiki.")]
TableFile = Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="With --format, write a file.")]


def list_(
    everything: Annotated[bool, switch("--all", f"Every match, not just the latest {LATEST}.")] = False,
    player: Annotated[str | None, Option(metavar="NAME", help="Only this player's.")] = None,
    game: Annotated[str | None, Option("--game", metavar="GAME", help="Only of this game.")] = None,
    season: Season = None,
    in_play: Annotated[bool, switch("--in-play", "Only those without a winner yet.")] = False,
    form: TableFormat = None,
    out: TableFile = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """List the archive's matches, the newest first."""
    _require_format(form, out, TABLE_FORMATS)
    with archives.open_archive(archive, whole=True) as opened:
        screen.warn(*(fault.message for fault in archives.records_ahead(opened).values()))
        player = player and People(opened.folder).named(player).name
        rows = opened.summaries(*opened.filter(player, game, season, in_play), limit=-1 if everything else LATEST + 1)
    more = not everything and len(rows) > LATEST
    if more:
        rows = rows[:LATEST]
    text = form and _table_text(form, match_sheet(rows) if form == "csv" else match_table(rows))
    _write_if_asked(text, out, opened)
    if as_json:
        screen.emit({"ok": True, "matches": [match_data(row) for row in rows], "more": more})
    elif text:
        _say_file_or_text(text, out)
        if more:
            screen.warn(f"These are the latest {LATEST}; --all lists the rest.")
    elif rows:
        screen.table(*match_table(rows))
        if more:
            screen.say(f"These are the latest {LATEST}; --all lists the rest.", "dim")
    else:
        screen.say(f"No such match is in {opened.folder}. `dmhost new` starts one.")


def standings(
    season: Season = None,
    form: TableFormat = None,
    by_game: Annotated[bool, switch("--by-game", "With --format csv: a row for each game, not each player.")] = False,
    out: TableFile = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show results by player and by game. A series counts once, and a void match never."""
    _require_format(form, out, TABLE_FORMATS)
    with archives.open_archive(archive, whole=True) as opened:
        screen.warn(*(fault.message for fault in archives.records_ahead(opened).values()))
        found = tallied(opened, season)
    if form == "csv":
        tables = [results.standings_sheet(found, by_game)]
    else:
        tables = [results.player_table(found), results.game_table(found)]
    text = form and _table_text(form, *tables)
    _write_if_asked(text, out, opened)
    if as_json:
        screen.emit({"ok": True, "season": season, **results.standings_data(found)})
    elif text:
        _say_file_or_text(text, out)
    elif found.players:
        screen.table(*results.player_table(found))
        screen.say()
        screen.table(*results.game_table(found))
    else:
        screen.say("No such match has finished yet.")


def season(
    name: Annotated[str, Argument(metavar="NAME", help="The season's name.")],
    form: Annotated[str | None, Option("--format", metavar="FORMAT", help="csv, md, wiki or png.")] = None,
    out: TableFile = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show a season's episodes in order, who left in each, and its champion."""
    form = form or (out.suffix[1:].lower() if out else None)
    _require_format(form, out, (*TABLE_FORMATS, "png"))
    with archives.open_archive(archive, whole=True) as opened:
        screen.warn(*(fault.message for fault in archives.records_ahead(opened).values()))
        if not (rows := opened.summaries(*opened.filter(season=name))[::-1]):
            known = f"The seasons are {', '.join(opened.seasons())}." if opened.seasons() else "No match has a season."
            raise Refusal("usage", f"There is no season “{name[:40]}”. {known}")
    found, title = season_of(rows), season_title(rows[-1]["season"])
    table, ending = results.season_table(found), results.season_result(found)
    text = _table_text(form, results.season_sheet(found)) if form == "csv" else ""
    if markup := MARKUPS.get(form or ""):
        text = f"{markup.title.format(markup.text(title))}\n\n{markup.text(ending)}\n\n{markup.table(*table)}\n"
    if form == "png":
        out = archives.output_path(out or Path("season.png"), opened)
        write_atomically(out, _season_picture(title, table, ending, look_in(opened.folder, season=name)))
    _write_if_asked(text, out, opened)
    if as_json:
        episodes = [
            {"episode": each.name, "matches": list(map(results.match_data, each.matches)), "left": each.left}
            for each in found.episodes
        ]
        facts = {"episodes": episodes, "eliminated": found.eliminated, "champion": found.champion}
        screen.emit({"ok": True, "season": rows[-1]["season"], **facts, "file": out and str(out)})
    elif form:
        _say_file_or_text(text, out)
    else:
        screen.say(title, "bold")
        screen.table(*table)
        screen.say(ending, "bold")


def _season_picture(title: str, table: Table, ending: str, look: Look) -> bytes:
    """The season's table as a PNG, with fewer columns, so that it can be read in a chat preview."""
    whole: list[Sequence[object]] = [table[0], *table[1]]
    rows = [
        (str(episode), str(game), str(result).replace("(reported)", "*"), str(score), str(left))
        for episode, _date, game, _dmo, _ec, result, score, left in whole
    ]
    notes = ("* Hosted without dmhost, and only reported.",) if any("*" in row[2] for row in rows) else ()
    sheet = Sheet(f"{title} · {ending.rstrip('.')}", table=tuple(rows), notes=notes)
    return png_of_sheet(sheet, look=look)


def _require_format(form: str | None, out: Path | None, formats: Sequence[str]) -> None:
    if form not in (None, *formats) or (out and not form):
        raise BadParameter(f"--format is one of {', '.join(formats)}, and -o needs one")


def _table_text(form: str, *tables: Table) -> str:
    if form == "csv":
        # Without the byte order mark, Excel reads the file in the machine's own code page.
        return "\ufeff" + "".join(csv_text([header, *rows]) for header, rows in tables)
    return "".join(f"{MARKUPS[form].table(*table)}\n\n" for table in tables)


def _write_if_asked(text: str | None, out: Path | None, archive: Archive) -> None:
    if text and out:
        write_atomically(archives.output_path(out, archive), text.encode())


def _say_file_or_text(text: str, out: Path | None) -> None:
    screen.say(str(out) if out else text.lstrip("\ufeff").replace("\r\n", "\n").rstrip(), wrap=False)


def _show_and_confirm(private: Sequence[str]) -> None:
    screen.say("\n".join(private), "yellow")
    if screen.at_terminal() and not wizard.confirm("Both players will be able to read all that. Write it?"):
        raise Refusal("usage", "Nothing was written.")


def export(
    matches: Annotated[list[str] | None, Argument(metavar="MATCH", help="The matches' ids.")] = None,
    everything: Annotated[bool, switch("--all", "The whole archive.")] = False,
    season: Season = None,
    form: Annotated[
        str | None, Option("--format", metavar="FORMAT", help="html, md, wiki, csv, json, sqlite, gif, yaml or proof.")
    ] = None,
    view: ViewName = "public",
    out: Annotated[str | None, Option("-o", "--out", metavar="PATH", help="The file or folder to write.")] = None,
    live: Live = False,
    no_images: Annotated[bool, switch("--no-images", "Leave the pictures out of html, md and wiki.")] = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Publish a match, a season or the archive. To keep a safe copy, use `dmhost backup`.

    Example: dmhost export --season 3 --format html --as spectator -o season-3.html
    """
    form = (form or (Path(out).suffix[1:] if out else "")).lower()
    if out is None or form not in FORMATS:
        raise BadParameter(f"give -o PATH and --format, one of {', '.join(FORMATS)}")
    if not (matches or everything or season is not None):
        raise BadParameter("name a match, or give --season NAME or --all")
    with archives.open_archive(archive, whole=everything or season is not None) as opened:
        job = Job(opened, matches or [], season, everything, view, live, not no_images)
        job.show_first = job.warnings.extend if as_json else _show_and_confirm
        if out.endswith(("/", os.sep)):
            Path(out).mkdir(parents=True, exist_ok=True)
        files = job.run(form, Path(out))
    if as_json:
        screen.emit({"ok": True, "matches": job.ids, "files": list(map(str, files)), "warnings": job.warnings})
        return
    screen.warn(*job.warnings)
    screen.say(f"Wrote {files[0]}" + (f", and {len(files) - 1} more beside it" if len(files) > 1 else ""))
