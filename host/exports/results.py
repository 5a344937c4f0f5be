"""Lists of matches, seasons and standings, as tables and as data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from sqlite3 import Row
from typing import Any

from matches.record.names import name_key
from matches.season.episodes import Episode, Season, episode_title
from matches.season.standings import Standings, Tally
from rules import catalogue
from rules.wording import figure

Table = tuple[list[str], list[list[object]]]


def match_data(row: Row) -> dict[str, Any]:
    keys = ("id", "game", "dmo", "ec", "season", "title", "episode", "date", "started", "updated", "entry")
    result = {"over": bool(row["winner"]), "winner": winner_of(row), "cause": row["cause"] or None}
    flags = {"void": bool(row["void"]), "reported": bool(row["reported"])}
    shown = {"game_title": title_in(row), "hosts": hosts_of(row)}
    return {key: row[key] for key in keys} | result | flags | shown


def winner_of(row: Row) -> str | None:
    return str(row[row["winner"]]) if row["winner"] else None


def hosts_of(row: Row) -> str:
    """The match's hosts. A reported match has none, since whoever typed it in did not host it."""
    return "" if row["reported"] else str(row["hosts"])


def result_of(row: Row) -> str:
    told = f"{winner_of(row)} won" if row["winner"] else "in play"
    if row["void"]:
        told = "void"
    return f"{told} (reported)" if row["reported"] else told


def scores_of(row: Row) -> list[Any]:
    """The two scores, once the match is over. Some games keep them secret until then."""
    return [row[f"{seat}_score"] if row["winner"] else None for seat in ("dmo", "ec")]


def score_of(row: Row) -> str:
    dmo, ec = scores_of(row)
    return "" if dmo is None else f"{figure(dmo)}–{figure(ec)}"


def match_table(rows: Sequence[Row]) -> Table:
    header = ["Match", "Game", "DMO", "EC", "Season", "Episode", "Date", "Result", "Score", "Host"]
    return header, [
        [r["id"], title_in(r), *(r[name.lower()] for name in header[2:7]), result_of(r), score_of(r), hosts_of(r)]
        for r in rows
    ]


def match_sheet(rows: Sequence[Row]) -> Table:
    """The matches for a spreadsheet. Each score has its own column, since 3–1 would be read as a date."""
    header = ["match", "season", "episode", "date", "game", "title", "dmo", "ec", "winner", "dmo_score", "ec_score"]
    return [*header, "cause", "host", "reported", "void"], [
        [
            *(r[key] for key in ("id", "season", "episode", "date")),
            *(title_in(r), r["title"], r["dmo"], r["ec"], winner_of(r), *scores_of(r), r["cause"], hosts_of(r)),
            *("yes" if r[key] else "no" for key in ("reported", "void")),
        ]
        for r in rows
    ]


def index_table(rows: Sequence[Row]) -> Table:
    """The matches for a published index. Each row begins with an extra cell: the match's id, for its link."""
    has_seasons = len({row["season"].casefold() for row in rows}) > 1

    def cells(row: Row) -> list[object]:
        name = " · ".join(filter(None, (row["title"] or episode_title(row["episode"]), title_in(row))))
        season = [row["season"]] if has_seasons else []
        result = [result_of(row), score_of(row), hosts_of(row)]
        return [row["id"], name, row["dmo"], row["ec"], *season, row["date"], *result]

    header = ["Match", "DMO", "EC", *(["Season"] if has_seasons else []), "Date", "Result", "Score", "Host"]
    return header, [cells(row) for row in rows]


def season_index(season: Season, rows: Sequence[Row]) -> Table:
    """The index of one season: its matches in the order of its episodes, with who left, and then any void ones."""
    left = {row["id"]: names for _, row, names in season_rows(season)}
    places = {match_id: place for place, match_id in enumerate(left)}
    header, cells = index_table(sorted(rows, key=lambda row: places.get(row["id"], len(places))))
    return [*header, "Left"], [[*row, left.get(str(row[0]), "")] for row in cells]


def season_table(season: Season) -> Table:
    rows: list[list[object]] = [
        [episode_title(episode.name), r["date"], title_in(r), r["dmo"], r["ec"], result_of(r), score_of(r), left]
        for episode, r, left in season_rows(season)
    ]
    return ["Episode", "Date", "Game", "DMO", "EC", "Result", "Score", "Left"], rows


def season_sheet(season: Season) -> Table:
    found = list(season_rows(season))
    header, rows = match_sheet([row for _, row, _ in found])
    champions = [season.champion if episode.is_final and left else "" for episode, _, left in found]
    return [*header, "left", "champion"], [
        [*row, left, champion] for row, (_, _, left), champion in zip(rows, found, champions, strict=True)
    ]


def season_result(season: Season) -> str:
    return f"Champion: {season.champion}." if season.champion else "There is no champion yet."


def season_rows(season: Season) -> Iterator[tuple[Episode, Row, str]]:
    """Each match with its episode, and the names of those who left after it, their last in that episode."""
    for episode in season.episodes:
        last = {name_key(row[seat]): row["id"] for row in episode.matches for seat in ("dmo", "ec")}
        for row in episode.matches:
            yield episode, row, ", ".join(name for name in episode.left if last[name_key(name)] == row["id"])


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
    """A row for each title, however it was capitalised."""
    titles: dict[str, str] = {}
    totals: dict[str, Tally] = defaultdict(Tally)
    for (game, own_title), tally in found.titles.items():
        title = own_title or game_title(game)
        key = name_key(title)
        titles.setdefault(key, title)
        totals[key].won += tally.won
        totals[key].lost += tally.lost
    return ["Game", "Played", "DMO won", "EC won"], [[titles[key], *_counts(totals[key])] for key in sorted(titles)]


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


def standings_sheet(found: Standings, by_game: bool) -> Table:
    if by_game:
        return ["game", "played", "dmo_won", "ec_won"], game_table(found)[1]
    rows: list[list[object]] = [
        [player.name, *_counts(player.total), *(n for seat in player.seats.values() for n in (seat.won, seat.lost))]
        for player in found.players
    ]
    return ["player", "played", "won", "lost", "dmo_won", "dmo_lost", "ec_won", "ec_lost"], rows


def _counts(tally: Tally) -> tuple[int, int, int]:
    return tally.won + tally.lost, tally.won, tally.lost
