"""Results by player and by game. They are read from the summary table, so no match is replayed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from json import dumps

from matches.record.names import name_key
from matches.store.archive import Archive

COUNTED = "winner IS NOT NULL AND NOT void"


@dataclass
class Tally:
    won: int = 0
    lost: int = 0

    def __str__(self) -> str:
        return f"{self.won}–{self.lost}"


@dataclass
class PlayerResults:
    name: str
    total: Tally = field(default_factory=Tally)
    seats: dict[str, Tally] = field(default_factory=lambda: {"dmo": Tally(), "ec": Tally()})
    games: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))


@dataclass
class Standings:
    players: list[PlayerResults]
    """The most wins first, then the fewest losses."""
    games: dict[str, Tally]
    """Each game's results, from the DMO's side."""
    titles: dict[tuple[str, str], Tally]
    """The same by game and by the title that a host gave it, if any."""


def standings(archive: Archive, season: str | None = None, ids: Collection[str] | None = None) -> Standings:
    """The standings over finished matches that are not void. A series is one match."""
    where, values = archive.filter(season=season)
    if ids is not None:
        where, values = f"{where} AND id IN (SELECT value FROM json_each(?))", [*values, dumps(list(ids))]
    players: dict[str, PlayerResults] = {}
    games: dict[str, Tally] = defaultdict(Tally)
    titles: dict[tuple[str, str], Tally] = defaultdict(Tally)
    for seat in ("dmo", "ec"):
        columns = f"{seat}, game, game_title, sum(winner = '{seat}'), sum(winner != '{seat}')"
        sql = f"SELECT {columns} FROM matches WHERE {where} AND {COUNTED} GROUP BY 1, 2, 3"
        for name, game, title, won, lost in archive.db.rows(sql, values):
            player = players.setdefault(name_key(name), PlayerResults(name))
            tallies = [player.total, player.seats[seat], player.games[game]]
            if seat == "dmo":
                tallies += [games[game], titles[game, title]]
            for tally in tallies:
                tally.won, tally.lost = tally.won + won, tally.lost + lost
    ranked = sorted(players.values(), key=lambda player: (-player.total.won, player.total.lost, name_key(player.name)))
    return Standings(ranked, dict(sorted(games.items())), dict(sorted(titles.items())))
