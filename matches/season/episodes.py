"""A season's episodes in order, who left in each, and who won it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from sqlite3 import Row

from matches.record.names import name_key

FINAL = "final"
SEATS = ("dmo", "ec")

_NUMBERED = re.compile(r"(?:episode|ep\.?|e|round|week)? *#?0*([0-9]{1,6})")


def episode_key(episode: str) -> str:
    """An episode's name to compare: the same for 4, 04 and Episode 4, and for Final and the finale."""
    key = name_key(episode)
    if numbered := _NUMBERED.fullmatch(key):
        return numbered[1]
    return FINAL if re.fullmatch("(?:the )?final[es]?", key) else key


def episode_title(episode: str) -> str:
    if episode.isdigit():
        return f"Episode {episode}"
    return "Final" if episode == FINAL else episode


def season_title(season: str) -> str:
    return f"Season {season}" if season.isdigit() else season


@dataclass
class Episode:
    name: str
    matches: list[Row] = field(default_factory=list)
    left: list[str] = field(default_factory=list)

    @property
    def is_final(self) -> bool:
        return episode_key(self.name) == FINAL


@dataclass
class Season:
    episodes: list[Episode]
    eliminated: list[str]
    """The first out first. Whoever came back is counted by the last time that they left, if they did."""
    champion: str | None


def season_of(rows: Iterable[Row]) -> Season:
    """A season, from its matches' summaries."""
    episodes = _episodes_in_order(rows)
    eliminated: dict[str, str] = {}
    champion = None
    for episode in episodes:
        contests = [episode.matches] if episode.is_final else _by_pair(episode.matches)
        left: dict[str, str] = {}
        for matches in contests:
            names = {name_key(row[seat]): row[seat] for row in matches for seat in SEATS}
            ranked = _ranked(matches, names)
            if ranked and episode.is_final:
                champion = names[ranked[-1]]
            # Whoever plays again has come back.
            for key in names:
                eliminated.pop(key, None)
                left.pop(key, None)
            left |= {key: names[key] for key in ranked[:-1]}
        episode.left = list(left.values())
        eliminated |= left
    return Season(episodes, list(eliminated.values()), champion)


def _episodes_in_order(rows: Iterable[Row]) -> list[Episode]:
    """By number if all have one, else by date, with the final last. A match with no episode is one by itself."""
    by_key: dict[object, Episode] = {}
    for row in sorted((row for row in rows if not row["void"]), key=lambda row: (row["date"], row["started"])):
        key = episode_key(row["episode"]) or (row["id"],)
        by_key.setdefault(key, Episode(row["episode"])).matches.append(row)
    finals = [episode for episode in by_key.values() if episode.is_final]
    others = [episode for episode in by_key.values() if not episode.is_final]
    if all(episode_key(episode.name).isdecimal() for episode in others):
        others.sort(key=lambda episode: int(episode_key(episode.name)))
    return others + finals


def _by_pair(matches: Sequence[Row]) -> list[list[Row]]:
    pairs: dict[frozenset[str], list[Row]] = {}
    for row in matches:
        pairs.setdefault(frozenset(name_key(row[seat]) for seat in SEATS), []).append(row)
    return list(pairs.values())


def _ranked(matches: Sequence[Row], players: Iterable[str]) -> list[str]:
    """The players from fewest wins to most. It is empty while the lead is shared."""
    wins = Counter(name_key(row[row["winner"]]) for row in matches if row["winner"])
    ranked = sorted(players, key=wins.__getitem__)
    return ranked if wins[ranked[-1]] > wins[ranked[-2]] else []
