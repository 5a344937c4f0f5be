"""The command that records matches which were hosted elsewhere, and corrects them from a sheet."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from host import archives, screen
from host.cli import consoles
from host.cli.options import ArchiveDir, AsJson, Date, Episode, Season
from host.console import wizard
from host.seasons.results import Recorder
from host.setups.reported_results import (
    NEEDED,
)


def result(
    game: Annotated[str | None, Option(metavar="TEXT", help="The game's name.")] = None,
    dmo: Annotated[str | None, Option(metavar="NAME", help="The Death Match Opponent.")] = None,
    ec: Annotated[str | None, Option(metavar="NAME", help="The Elimination Candidate.")] = None,
    winner: Annotated[str | None, Option(metavar="NAME", help="Who won.")] = None,
    date: Date = None,
    score: Annotated[str | None, Option(metavar="A-B", help="The DMO's score, and then the EC's.")] = None,
    match_id: Annotated[str | None, Option("--id", metavar="ID", help="By default, one is made up.")] = None,
    season: Season = None,
    episode: Episode = None,
    sheet: Annotated[
        Path | None,
        Option(
            "--from", metavar="FILE", help="A spreadsheet, headed by these options' names. Read it again to correct it."
        ),
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Record the result of a match that was hosted without dmhost.

    Example: dmhost result --game "Coin Toss" --dmo Ana --ec Ben --winner Ben --date 2026-11-02
    """
    options = {"game": game, "dmo": dmo, "ec": ec, "winner": winner, "date": date, "score": score, "id": match_id}
    given = {key: text for key, text in (options | {"episode": episode}).items() if text is not None}
    is_complete = all(key in given for key in NEEDED)
    if (sheet and given) or not (sheet or is_complete):
        raise BadParameter("give --game, --dmo, --ec, --winner and --date; or else --from FILE")
    with archives.open_archive(archive, whole=True) as opened:
        recorder = Recorder(
            opened, partial(consoles.start_match, draws=False), partial(consoles.open_session, draws=False)
        )
        if sheet:
            recorder.take_sheet(sheet, season or "", wizard.confirm if screen.at_terminal() and not as_json else None)
        else:
            recorder.take_one(given | {"season": season or ""})
    report = recorder.report
    screen.warn(*report.warnings)
    if as_json:
        screen.emit({"ok": True, **({} if sheet else report.matches[0]), **asdict(report)})
    else:
        screen.say("\n".join(report.lines()))
