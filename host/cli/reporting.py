"""The command that records matches which were hosted elsewhere."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option

from host import archives, screen
from host.cli.options import ArchiveDir, AsJson, Date, Episode, Season
from matches.archive import Archive
from matches.entry_types import NewFields
from matches.names import name_key
from matches.people import People
from rules.events import Refusal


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
        Path | None, Option("--from", metavar="FILE", help="A CSV file of results, headed by these options' names.")
    ] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Record the result of a match that was hosted without dmhost.

    Example: dmhost result --game "Coin Toss" --dmo Ana --ec Ben --winner Ben --date 2026-11-02
    """
    from host.setups import reported_results

    options = {"game": game, "dmo": dmo, "ec": ec, "winner": winner, "date": date, "score": score, "id": match_id}
    given = {key: text for key, text in (options | {"episode": episode}).items() if text is not None}
    if given if sheet else not all(key in given for key in reported_results.NEEDED):
        raise BadParameter("give --game, --dmo, --ec, --winner and --date; or else --from FILE")
    with archives.open_archive(archive, whole=True) as opened:
        people = People(opened.folder)
        if sheet:
            results = reported_results.results_in_sheet(sheet, season or "", people)
        else:
            results = [reported_results.result_in(given | {"season": season or ""}, people)]
        fresh = _not_yet_recorded(opened, results) if sheet else results
        ids = [key for key, _ in fresh if key]
        if taken := [key for key in ids if ids.count(key) > 1 or opened.free_id(key) != key]:
            raise Refusal("usage", f"There is already a match “{taken[0]}”, so nothing was recorded.")
        recorded = [_record(opened, key, fields) for key, fields in sorted(fresh, key=lambda pair: not pair[0])]
    if as_json:
        screen.emit(
            {"ok": True, **({} if sheet else recorded[0]), "matches": recorded, "same": len(results) - len(fresh)}
        )
        return
    for each in recorded:
        screen.say(f"{each['match']}: {each['winner']} won {each['game_title']} on {each['date']}, as reported.")
    if len(fresh) < len(results):
        screen.say(f"{len(results) - len(fresh)} of the rows had been recorded before, and were left as they are.")


def _not_yet_recorded(archive: Archive, results: list[tuple[str, NewFields]]) -> list[tuple[str, NewFields]]:
    """An organiser adds to their sheet, and reads it in again."""

    def key(*parts: str) -> tuple[str, ...]:
        return tuple(map(name_key, parts))

    columns = ("date", "game_title", "dmo", "ec", "winner", "season")
    known = Counter(key(*(row[column] for column in columns)) for row in archive.summaries("reported"))
    fresh = []
    for match_id, fields in results:
        setup, players = fields["setup"], fields["players"]
        own = key(
            fields["date"], setup["title"], players["dmo"], players["ec"], setup["winner"], fields.get("season", "")
        )
        known[own] -= 1
        fresh += [(match_id, fields)] if known[own] < 0 else []
    return fresh


def _record(archive: Archive, match_id: str, fields: NewFields) -> dict[str, Any]:
    from host.cli import consoles
    from host.exports.results import match_data

    setup = fields["setup"]
    stem = re.sub("[^a-z0-9]+", "-", setup["title"].lower()).strip("-")[:40] or "result"
    match_id = match_id or archive.free_id(f"{stem}-{fields['date'].replace('-', '')}")
    session, answer = consoles.start_match(archive, fields, match_id, draws=False)
    session.outbox.state.clear()
    scores = {seat: setup[f"{seat}_score"] for seat in ("dmo", "ec")}
    if scores["dmo"] is not None and scores[setup["winner"]] < max(scores.values()):
        answer.warnings.append(f"In {match_id} the winner has the lower score. A score gives the DMO's first.")
    screen.warn(*answer.warnings)
    return {"match": match_id, **match_data(archive.summaries("id = ?", [match_id])[0])}
