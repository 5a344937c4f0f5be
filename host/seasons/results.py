"""Recording matches that were hosted elsewhere, and correcting them from a sheet."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from host.exports.results import match_data
from host.session.answer import Answer
from host.session.commands.details import edit_fields
from host.session.session import Session
from host.setups.reported_results import (
    Difference,
    ReportedResult,
    SheetRow,
    nothing_recorded,
    read_sheet,
    result_in,
)
from host.setups.stored_results import SHEET_REASON, Matching, StoredResult, made_up_id, stored_results
from matches.record.entries import players_data
from matches.record.entry_types import NewFields
from matches.record.names import checked_id
from matches.season.people import People
from matches.store.archive import Archive
from rules.events import Refusal
from rules.seats import named

StartMatch = Callable[[Archive, NewFields, str], tuple[Session, Answer]]
OpenSession = Callable[[Archive, str], Session]
"""The sessions of both should draw no pictures."""


@dataclass
class Report:
    matches: list[dict[str, Any]] = field(default_factory=list)
    corrected: list[dict[str, Any]] = field(default_factory=list)
    same: int = 0
    skipped: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        for each in self.matches:
            yield f"{each['match']}: {each['winner']} won {each['game_title']} on {each['date']}, as reported."
        for each in self.corrected:
            changes = _in_words(Difference(**change) for change in each["changes"])
            yield f"{each['match']} is corrected: {changes}." + (" It is still void." if each["void"] else "")
        if self.same:
            yield f"{self.same} of the rows had been recorded before, and were left as they are."
        for number in self.skipped:
            yield f"Row {number} is no match, and was left out."


class Recorder:
    def __init__(self, archive: Archive, start_match: StartMatch, open_session: OpenSession) -> None:
        self.archive, self.people, self.report = archive, People(archive.folder), Report()
        self.start_match, self.open_session = start_match, open_session

    def take_one(self, given: Mapping[str, str]) -> None:
        """Record one result. It is always a new match, since a pair may well play the same game twice in a day."""
        reported, match_id = result_in(given, self.people), given.get("id", "")
        if match_id and self.archive.free_id(checked_id(match_id)) != match_id:
            raise Refusal("usage", f"There is already a match “{match_id}”, so nothing was recorded.")
        alike = [each for each in stored_results(self.archive, self.people) if not each.now.differences(reported)]
        match_id = self._record(reported, match_id)
        if counted := [each.id for each in alike if not each.is_void]:
            advice = f"If it is the same match: dmhost edit {match_id} --void"
            self.report.warnings.append(f"{counted[0]} has the very same result. {advice}")

    def correct_one(self, match_id: str, cells: Mapping[str, str]) -> None:
        """Give a reported match those cells, by heading."""
        stored = next((each for each in stored_results(self.archive, self.people) if each.id == match_id), None)
        if stored is None or stored.was_hosted_here:
            raise Refusal("usage", f"{match_id} is no reported match. To change its result, correct its entries.")
        reported = result_in({**stored.now.cells(), **cells}, self.people)
        if differences := stored.now.differences(reported):
            self._correct(stored, reported, differences, "the host has corrected the result")

    def take_sheet(self, path: Path, season: str, confirm: Callable[[str], bool] | None) -> None:
        """Record a sheet's new rows, and correct its changed ones. Every row is checked before any is recorded.

        Without `confirm` to ask, a row that may be either is refused.
        """
        rows, self.report.skipped = read_sheet(path, season, self.people, self.report.warnings.append)
        matching = Matching(rows, stored_results(self.archive, self.people))
        if faults := [fault for row in rows if (fault := self._id_fault(row, matching.found.get(row.number)))]:
            raise nothing_recorded(path, faults)
        if confirm:
            _ask_about_doubts(matching, confirm)
        elif doubts := [_doubt(row, found[0]) for row in matching.unpaired() if (found := matching.doubts(row))]:
            raise nothing_recorded(path, doubts)
        for row in rows:
            if stored := matching.found.get(row.number):
                self._take_again(row, stored)
        # An id that is made up must not take one that a later row gives.
        for row in sorted(matching.unpaired(), key=lambda row: not row.id):
            self._record(row.result, row.id)
        self.report.warnings += [
            f"{each.id} is of the same pair and episode as a row, but is not in the sheet. "
            f"If it should not count: dmhost edit {each.id} --void"
            for each in matching.left_over()
        ]

    def _id_fault(self, row: SheetRow, stored: StoredResult | None) -> str | None:
        if stored is None:
            is_taken = row.id and self.archive.free_id(row.id) != row.id
            return f"Row {row.number}: there is already a match “{row.id}”, in play or void." if is_taken else None
        if stored.was_hosted_here and any(each.heading == "winner" for each in stored.differences(row)):
            winner = stored.now.cells()["winner"]
            return (
                f"Row {row.number}: {stored.id} was hosted with dmhost, and {winner} won. A sheet cannot change that."
            )
        return None

    def _take_again(self, row: SheetRow, stored: StoredResult) -> None:
        differences = stored.differences(row)
        if differences and not (stored.was_hosted_here or stored.agrees_with(row)):
            self._correct(stored, row.laid_over(stored.now), differences, SHEET_REASON)
            return
        self.report.same += 1
        if differences:
            own = "was hosted with dmhost" if stored.was_hosted_here else "was corrected in dmhost"
            kept = ", ".join(f"{each.heading} {each.was or 'none'}" for each in differences)
            self.report.warnings.append(f"Row {row.number} differs from {stored.id}, which {own} and keeps: {kept}.")

    def _record(self, reported: ReportedResult, match_id: str) -> str:
        match_id = match_id or self.archive.free_id(made_up_id(reported))
        session, answer = self.start_match(self.archive, reported.opening_fields(), match_id)
        session.outbox.state.clear_outbox_and_clock()
        self.report.matches.append(self._checked_data(match_id, reported, answer))
        return match_id

    def _correct(self, stored: StoredResult, reported: ReportedResult, differences: list[Difference], why: str) -> None:
        """Correct a reported match: its result by a fix of the setup, and its details by an edit."""
        session, answer = self.open_session(self.archive, stored.id), Answer()
        reason = f"{why}: {_in_words(differences)}."
        if reported.setup() != session.timeline.now.setup:
            # Two dashes in a game's name would begin the reason.
            setup = json.dumps(reported.setup(), ensure_ascii=False).replace("--", "\\u002d-")
            answer = session.answer(f"/fix setup {setup} -- {reason}")
            if answer.refusal:
                raise Refusal(answer.refusal.kind, f"{stored.id} was not corrected. {answer.refusal.message}")
        texts = {each.heading: each.now for each in differences if each.heading in ("season", "episode", "date")}
        edit = edit_fields(session.timeline.details, texts, (), None)
        if any(each.heading in ("dmo", "ec") for each in differences):
            edit["players"] = players_data(reported.names)
        if texts or "players" in edit:
            edit["line"] = f"edit -- {reason}"
            answer.warnings += session.amend(lambda _: edit).warnings
        session.outbox.state.clear_outbox_and_clock()
        changes = [each._asdict() for each in differences]
        self.report.corrected.append(self._checked_data(stored.id, reported, answer) | {"changes": changes})

    def _checked_data(self, match_id: str, reported: ReportedResult, answer: Answer) -> dict[str, Any]:
        self.report.warnings += [named(warning, reported.names) for warning in answer.warnings]
        if reported.scores and reported.scores[reported.winner] < max(reported.scores):
            self.report.warnings.append(f"In {match_id} the winner has the lower score. A score gives the DMO's first.")
        return {"match": match_id, **match_data(self.archive.summaries("id = ?", [match_id])[0])}


def _ask_about_doubts(matching: Matching, confirm: Callable[[str], bool]) -> None:
    for row in matching.unpaired():
        for stored in matching.doubts(row):
            question = f"Is row {row.number} a correction of {stored.id}, and not another match?"
            if confirm(f"{question}\nIt would change: {_in_words(stored.differences(row))}."):
                matching.pair(row, stored)
                break


def _doubt(row: SheetRow, stored: StoredResult) -> str:
    return (
        f"Row {row.number} may be another match, or a correction of {stored.id}: {_in_words(stored.differences(row))}. "
        f"Run this at a terminal to be asked. Or, for a correction, write {stored.id} in a column headed id; "
        "for another match, record it with `dmhost result --game ...`."
    )


def _in_words(differences: Iterable[Difference]) -> str:
    return ", ".join(map(str, differences))
