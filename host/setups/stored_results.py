"""Which stored match each row of a results sheet is, so that a sheet can be corrected and read again."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from sqlite3 import Row

from host.setups.reported_results import Difference, ReportedResult, SheetRow
from matches.record.entries import Details
from matches.record.names import name_key
from matches.season.episodes import episode_key
from matches.season.people import People
from matches.store.archive import Archive
from matches.store.match import Match
from rules import catalogue
from rules.seats import Pair, Seat

SHEET_REASON = "the results sheet has changed"
"""It marks the entries that a sheet made, as against a host's own corrections."""

_MADE_UP_ID = re.compile(r".+-[0-9]{8}(?:-[0-9]+)?")


@dataclass(frozen=True)
class StoredResult:
    id: str
    now: ReportedResult
    as_reported: ReportedResult
    """As a sheet last had it, before any correction that was made in dmhost."""
    is_void: bool
    was_hosted_here: bool

    @property
    def versions(self) -> set[ReportedResult]:
        return {self.now, self.as_reported}

    def agrees_with(self, row: SheetRow) -> bool:
        return any(not version.differences(row.laid_over(version)) for version in self.versions)

    def differences(self, row: SheetRow) -> list[Difference]:
        return self.now.differences(row.laid_over(self.now))


def made_up_id(result: ReportedResult) -> str:
    stem = re.sub("[^a-z0-9]+", "-", result.game.lower()).strip("-")[:40] or "result"
    return f"{stem}-{result.date.replace('-', '')}"


def stored_results(archive: Archive, people: People) -> list[StoredResult]:
    """Every reported match, and every hosted one that counts, in the order of recording."""
    counts = "winner IS NOT NULL AND (reported OR NOT void)"
    summaries = archive.db.rows(f"SELECT * FROM matches WHERE {counts} ORDER BY started, rowid")
    return [_stored(archive, people, summary) for summary in summaries]


def _stored(archive: Archive, people: People, summary: Row) -> StoredResult:
    def result(game: str, names: Pair[str], winner: str, scores: Pair[float], *details: str) -> ReportedResult:
        own_names = Pair(*(people.named(name).name for name in names))
        return ReportedResult(game, own_names, Seat(winner), None if None in tuple(scores) else scores, *details)

    game = summary["game_title"] or summary["game"]
    if game in catalogue.shipped_ids():
        game = catalogue.page(game).title
    names, scores = Pair(summary["dmo"], summary["ec"]), Pair(summary["dmo_score"], summary["ec_score"])
    now = result(game, names, summary["winner"], scores, summary["date"], summary["season"], summary["episode"])
    as_reported = now
    if summary["reported"] and summary["entry"] > 0:
        timeline = Match(archive, summary["id"]).timeline
        by_sheet = (entry["entry"] for entry in timeline.entries if f"-- {SHEET_REASON}" in entry.get("line", ""))
        last = max(by_sheet, default=0)
        setup, then = timeline.moments[last].setup, Details.of(timeline.entries[: last + 1])
        scores = Pair(setup["dmo_score"], setup["ec_score"])
        as_reported = result(setup["title"], then.names, setup["winner"], scores, then.date, then.season, then.episode)
    return StoredResult(summary["id"], now, as_reported, bool(summary["void"]), not summary["reported"])


class Matching:
    """Rows paired with stored matches. The surest signs are used first, and no match is paired twice."""

    def __init__(self, rows: Sequence[SheetRow], stored: Sequence[StoredResult]) -> None:
        self.rows = rows
        self.found: dict[int, StoredResult] = {}
        """By the row's number."""
        self._free = {each.id: each for each in stored}
        self._of_player: dict[str, list[StoredResult]] = defaultdict(list)
        for each in stored:
            for player in {player for version in each.versions for player in _players(version)}:
                self._of_player[player].append(each)
        for row in rows:
            if row.id in self._free:
                self.pair(row, self._free[row.id])
        self._pair_by_episode()
        self._pair_first(self.unpaired(), self._could_be, StoredResult.agrees_with)
        self._pair_first(self.unpaired(), self._could_be, _only_fills_in)
        self._is_read_again = bool(self.found)

    def pair(self, row: SheetRow, stored: StoredResult) -> None:
        self.found[row.number] = self._free.pop(stored.id)

    def doubts(self, row: SheetRow) -> list[StoredResult]:
        """The results that no row is, and of which this one may be a correction. The likeliest come first."""
        similar = (
            stored
            for stored in self._could_be(row)
            if not (stored.was_hosted_here or stored.is_void)
            and any(self._resembles(row, version) for version in stored.versions)
        )
        return sorted(similar, key=lambda stored: len(stored.differences(row)))

    def left_over(self) -> Iterator[StoredResult]:
        """The reported results that count, in an episode for which the sheet has fewer rows of that pair."""
        places = {_place(row.result) for row in self.rows if row.result.episode}
        for stored in self._free.values():
            if _place(stored.now) in places and not (stored.was_hosted_here or stored.is_void):
                yield stored

    def _pair_by_episode(self) -> None:
        groups: dict[object, list[SheetRow]] = defaultdict(list)
        for row in self.unpaired():
            if row.result.episode and not row.id:
                groups[_place(row.result)].append(row)
        for rows in groups.values():
            if len(candidates := self._in_episode_of(rows[0])) == len(rows):
                for row, stored in zip(rows, candidates, strict=True):
                    if _has_same_game_and_date(stored, row):
                        self.pair(row, stored)
            # The rows may have been sorted anew, or one put in between them.
            for fits in (StoredResult.agrees_with, _has_same_game_and_date, lambda stored, row: True):
                self._pair_first(rows, self._in_episode_of, fits)

    def _pair_first(
        self,
        rows: Sequence[SheetRow],
        candidates: Callable[[SheetRow], list[StoredResult]],
        fits: Callable[[StoredResult, SheetRow], bool],
    ) -> None:
        for row in rows:
            if row.number not in self.found and (fitting := [each for each in candidates(row) if fits(each, row)]):
                self.pair(row, min(fitting, key=lambda stored: (stored.is_void, stored.was_hosted_here)))

    def unpaired(self) -> list[SheetRow]:
        return [row for row in self.rows if row.number not in self.found]

    def _could_be(self, row: SheetRow) -> list[StoredResult]:
        """The unpaired matches that share a player with the row. A row with an id fits no match with another."""
        shared = {stored.id: stored for player in sorted(_players(row.result)) for stored in self._of_player[player]}
        return [
            stored
            for stored in shared.values()
            if stored.id in self._free and (not row.id or stored.was_hosted_here or _MADE_UP_ID.fullmatch(stored.id))
        ]

    def _in_episode_of(self, row: SheetRow) -> list[StoredResult]:
        return [
            stored
            for stored in self._could_be(row)
            if not stored.was_hosted_here and _place(row.result) in map(_place, stored.versions)
        ]

    def _resembles(self, row: SheetRow, stored: ReportedResult) -> bool:
        own = row.result
        same_pair, same_game = _players(own) == _players(stored), name_key(own.game) == name_key(stored.game)
        if not (row.id or own.episode) and same_pair and same_game:
            return True
        if own.season and stored.season and name_key(own.season) != name_key(stored.season):
            return False
        same_episode = episode_key(own.episode) == episode_key(stored.episode)
        if same_pair and same_episode and own.episode:
            # Only a season left out, or a new id, has kept the two apart.
            return self._is_read_again or not row.id
        # A row has gone from a sheet that was read before, and another has come that differs in its episode or a name.
        return self._is_read_again and same_game and own.date == stored.date and (same_pair or same_episode)


def _players(result: ReportedResult) -> frozenset[str]:
    return frozenset(map(name_key, result.names))


def _place(result: ReportedResult) -> tuple[str, str, frozenset[str]]:
    return name_key(result.season), episode_key(result.episode), _players(result)


def _has_same_game_and_date(stored: StoredResult, row: SheetRow) -> bool:
    return not any(difference.heading in ("game", "date") for difference in stored.differences(row))


def _only_fills_in(stored: StoredResult, row: SheetRow) -> bool:
    """Whether the row adds only a season, an episode or a score. A sheet need not have a hosted match's own score."""
    differences = stored.differences(row)
    return all(not each.was or (stored.was_hosted_here and each.heading == "score") for each in differences)
