"""Lists of matches and standings, as tables and as data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from sqlite3 import Row
from typing import TYPE_CHECKING, Any

from rules import catalogue

if TYPE_CHECKING:
    from matches.standings import Standings, Tally

Table = tuple[list[str], list[list[object]]]


def match_data(row: Row) -> dict[str, Any]:
    kept = {key: row[key] for key in ("id", "game", "dmo", "ec", "season", "title", "started", "updated", "entry")}
    result = {
        "over": bool(row["winner"]),
        "winner": row["winner"] and row[row["winner"]],
        "cause": row["cause"] or None,
    }
    return kept | result | {"void": bool(row["void"]), "game_title": title_in(row)}


def result_of(row: Row) -> str:
    """Without the scores, which some games keep secret until the end."""
    return "void" if row["void"] else f"{row[row['winner']]} won" if row["winner"] else "in play"


def match_table(rows: Sequence[Row]) -> Table:
    cells = [
        [r["id"], r["game_title"] or r["game"], r["dmo"], r["ec"], r["season"], r["started"][:10], result_of(r)]
        for r in rows
    ]
    return ["Match", "Game", "DMO", "EC", "Season", "Started", "Result"], cells


def index_table(rows: Sequence[Row]) -> Table:
    """For readers of a published season. Each row begins with the match's id, which is for its link."""
    seasons = len({row["season"].casefold() for row in rows}) > 1
    cells = [
        [r["id"], " · ".join(filter(None, (r["title"], title_in(r)))), r["dmo"], r["ec"]]
        + ([r["season"]] if seasons else [])
        + [r["started"][:10], result_of(r)]
        for r in rows
    ]
    return ["Match", "DMO", "EC", *(["Season"] if seasons else []), "Date", "Result"], cells


def game_title(game_id: str) -> str:
    try:
        return catalogue.page(game_id).title
    except catalogue.UnknownGame:
        return game_id


def title_in(row: Row) -> str:
    return row["game_title"] or game_title(row["game"])


def player_table(found: Standings) -> Table:
    rows: list[list[object]] = [[p.name, *_counts(p.total), p.seats["dmo"], p.seats["ec"]] for p in found.players]
    return ["Player", "Played", "Won", "Lost", "As DMO", "As EC"], rows


def game_table(found: Standings) -> Table:
    return ["Game", "Played", "DMO won", "EC won"], [
        [title or game_title(game), *_counts(tally)] for (game, title), tally in found.titles.items()
    ]


def standings_data(found: Standings) -> dict[str, Any]:
    def counted(tally: Tally) -> dict[str, int]:
        return {"played": tally.won + tally.lost, **asdict(tally)}

    players = [
        {"name": player.name, **counted(player.total)}
        | {f"as_{seat}": counted(tally) for seat, tally in player.seats.items()}
        | {"games": {game: counted(tally) for game, tally in sorted(player.games.items())}}
        for player in found.players
    ]
    keys = ("game", "played", "dmo_won", "ec_won")
    games = [dict(zip(keys, (game, *_counts(tally)), strict=True)) for game, tally in found.games.items()]
    titles = [
        dict(zip(("title", *keys), (title or game_title(game), game, *_counts(tally)), strict=True))
        for (game, title), tally in found.titles.items()
    ]
    return {"players": players, "games": games, "titles": titles}


def standings_text(found: Standings, form: str) -> str:
    from host.exports.markup import MARKUPS, csv_text

    if form == "csv":
        return csv_text(_tidy_rows(found))
    return "".join(f"{MARKUPS[form].table(*table)}\n\n" for table in (player_table(found), game_table(found)))


def _counts(tally: Tally) -> tuple[int, int, int]:
    return tally.won + tally.lost, tally.won, tally.lost


def _tidy_rows(found: Standings) -> Iterator[Sequence[object]]:
    """One table: a row for each player, then one for each game. A spreadsheet would read 3–1 as a date."""
    yield "player", "game", "played", "won", "lost", "dmo_won", "dmo_lost", "ec_won", "ec_lost"
    for player in found.players:
        dmo, ec = player.seats["dmo"], player.seats["ec"]
        yield player.name, "", *_counts(player.total), dmo.won, dmo.lost, ec.won, ec.lost
    for game, tally in found.games.items():
        yield "", game, tally.won + tally.lost, "", "", tally.won, tally.lost, tally.lost, tally.won
