"""The results of matches that were hosted elsewhere, one at a time or from a sheet."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from host.setups.spreadsheets import Warn, ignore, read_table
from matches.record.entry_types import NewFields
from matches.record.names import checked_detail, checked_id, checked_names, name_key
from matches.record.players import seat_named
from matches.record.reported import game_titled
from matches.season.dates import checked_date, is_date
from matches.season.episodes import episode_key
from matches.season.people import People
from matches.store.match import opening_fields
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair, Seat
from rules.wording import figure, listed

NEEDED = ("game", "dmo", "ec", "winner", "date")
HEADINGS = (*NEEDED, "id", "season", "episode", "score")
MOST_FAULTS = 30

_NUMBER = r"([-−]?[0-9]{1,9}(?:[.,]5)?)"
_SCORE = re.compile(rf"'?{_NUMBER} *(?:[-–—:]|to) *{_NUMBER}")
_TOTAL = re.compile(r"\W*(?:grand |season |sub-?)?(?:totals?|sum|count)(?: matches| games| played| wins)?[\W\d]*")


class Difference(NamedTuple):
    heading: str
    was: str
    now: str

    def __str__(self) -> str:
        return f"{self.heading} from {self.was or 'none'} to {self.now or 'none'}"


@dataclass(frozen=True)
class ReportedResult:
    game: str
    """The game's name."""
    names: Pair[str]
    winner: Seat
    scores: Pair[float] | None
    date: str
    season: str
    episode: str

    def cells(self) -> dict[str, str]:
        """The result as a row, by heading."""
        return {
            "game": self.game,
            "dmo": self.names.dmo,
            "ec": self.names.ec,
            "winner": self.names[self.winner],
            "score": "–".join(map(figure, self.scores)) if self.scores else "",
            "date": self.date,
            "season": self.season,
            "episode": self.episode,
        }

    def differences(self, later: ReportedResult) -> list[Difference]:
        """Another way of writing the same value, such as `Ep 4` for `4`, is no difference."""
        was, now = self.cells(), later.cells()
        keys = {heading: episode_key if heading == "episode" else name_key for heading in was}
        changed = (heading for heading, key in keys.items() if key(was[heading]) != key(now[heading]))
        return [Difference(heading, was[heading], now[heading]) for heading in changed]

    def setup(self) -> dict[str, Any]:
        dmo, ec = self.scores or (None, None)
        game = {"title": self.game, "game": game_titled(self.game)}
        return game | {"winner": self.winner.value, "dmo_score": dmo, "ec_score": ec}

    def opening_fields(self) -> NewFields:
        details = {"date": self.date, "season": self.season, "episode": self.episode}
        return opening_fields(catalogue.REPORTED, self.names, self.setup(), None, **details)


@dataclass(frozen=True)
class SheetRow:
    number: int
    id: str
    """Empty if the row gives none."""
    result: ReportedResult
    has_score_column: bool

    def laid_over(self, stored: ReportedResult) -> ReportedResult:
        """The row's result, keeping whatever the sheet does not speak of."""
        return replace(
            self.result,
            season=self.result.season or stored.season,
            episode=self.result.episode or stored.episode,
            scores=self.result.scores if self.has_score_column else stored.scores,
        )


class ResultsSheet(NamedTuple):
    rows: list[SheetRow]
    skipped: list[int]
    """The numbers of the rows that are no match, such as totals."""


def result_in(given: Mapping[str, str], people: People, other_dates: Collection[str] = ()) -> ReportedResult:
    if missing := [key for key in NEEDED if not given.get(key, "").strip()]:
        raise Refusal("usage", f"It has no {listed(missing, 'or')}.")
    names = checked_names(Pair(people.named(given["dmo"]).name, people.named(given["ec"]).name))
    winner = seat_named(people.named(given["winner"]).name, names)
    if winner is None:
        raise Refusal("usage", f"The winner, “{given['winner'][:40]}”, must be {names.dmo} or {names.ec}.")
    title = checked_detail("game", given["game"])
    if game_id := game_titled(title):
        title = catalogue.page(game_id).title
    season, episode = (_detail(key, given.get(key, "")) for key in ("season", "episode"))
    date = checked_date(given["date"], other_dates)
    return ReportedResult(title, names, winner, _scores(given.get("score", "")), date, season, episode)


def _detail(heading: str, text: str) -> str:
    # A spreadsheet may save 4 as 4.0.
    return re.sub(r"^(\d+)[.,]0+$", r"\1", checked_detail(heading, text))


def _scores(text: str) -> Pair[float] | None:
    if not text.strip():
        return None
    if not (found := _SCORE.fullmatch(text.strip())):
        advice = "A spreadsheet may have turned it into a date: there, write 3 to 1"
        raise Refusal("usage", f"“{text[:20]}” is no score. Write the DMO's and the EC's, such as 3-1. {advice}.")
    numbers = (float(part.replace("−", "-").replace(",", ".")) for part in found.groups())
    return Pair(*(int(number) if number.is_integer() else number for number in numbers))


def read_sheet(path: Path, season: str, people: People, warn: Warn = ignore) -> ResultsSheet:
    """Every row, or a refusal that names every faulty one. Other columns are left alone."""
    headings, rows = _headed_rows(path, warn)
    cells = {number: dict(zip(headings, row, strict=False)) for number, row in rows.items()}
    dates = {given.get("date", "") for given in cells.values()}
    sheet, faults, row_with_id = ResultsSheet([], []), list[str](), dict[str, int]()
    for number, given in cells.items():
        try:
            result = result_in(given | {"season": given.get("season") or season}, people, dates)
            match_id = checked_id(given["id"]) if given.get("id") else ""
        except Refusal as refusal:
            if _is_no_match(rows[number], given):
                sheet.skipped.append(number)
            else:
                faults.append(f"Row {number}: {refusal.message}")
            continue
        if match_id and row_with_id.setdefault(match_id, number) != number:
            faults.append(f"Rows {row_with_id[match_id]} and {number} have the same id, {match_id}.")
        sheet.rows.append(SheetRow(number, match_id, result, "score" in headings))
    if faults or not sheet.rows:
        raise nothing_recorded(path, faults or ["It has no rows of results."])
    return sheet


def nothing_recorded(path: Path, faults: list[str]) -> Refusal:
    return Refusal("usage", "\n".join([f"Nothing was recorded from {path}.", *faults[:MOST_FAULTS]]))


def _headed_rows(path: Path, warn: Warn) -> tuple[list[str], dict[int, list[str]]]:
    """The headings, and the rows below them that are not empty, by number."""
    table = read_table(path, warn, fits=lambda rows: any(map(_is_headings, rows)))
    rows = {number: row for number, row in enumerate(table, 1) if any(row)}
    headed = next((number for number, row in rows.items() if _is_headings(row)), 0)
    headings = [_heading(cell) for cell in rows.get(headed, ())]
    if missing := [key for key in NEEDED if key not in headings]:
        raise Refusal("usage", f"{path} has no column headed {listed(missing, 'or')}. Use {listed(HEADINGS)}.")
    if doubled := [key for key in HEADINGS if headings.count(key) > 1]:
        raise Refusal("usage", f"{path} has two columns headed {doubled[0]}.")
    return headings, {number: row for number, row in rows.items() if number > headed}


def _is_headings(row: list[str]) -> bool:
    return len({*map(_heading, row)} & {*NEEDED}) > 2


def _heading(text: str) -> str:
    return text.lower().strip(" -:*")


def _is_no_match(row: list[str], given: Mapping[str, str]) -> bool:
    """Whether a row that cannot be read is totals, a remark or the headings again, and not a match with a fault."""
    words = [cell for cell in row if any(map(str.isalpha, cell))]
    dmo, ec, winner = (given.get(key) in words for key in ("dmo", "ec", "winner"))
    if any(_TOTAL.fullmatch(cell.lower()) for cell in words):
        return not (dmo and ec and winner and given.get("game") in words)
    has_players = dmo or ec or winner
    return _is_headings(row) or (not is_date(given.get("date", "")) and (len(words) == 1 or not has_players))
