"""A match as one viewer may know it: the lines that stand, in the order of play, with the corrections marked.

Every replay and export is made from a story, so none of them can hold more than its view.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from matches.corrections import RULE, Change, heading
from matches.entries import ACTS, Entry, events_of
from matches.timeline import Place, Position, Timeline
from rules import catalogue
from rules.events import Event, before_any_secret, heard
from rules.seats import Pair, Seat, View, named
from rules.wording import sentences


@dataclass(frozen=True)
class Turn:
    number: int
    """Its entry. Only the host and spectators may be shown it."""
    at: str
    label: str
    kind: str
    """An entry's kind; `start`; `correction`; or `sealed`, for a line that this viewer may not read."""
    events: Sequence[Event]
    seat: Seat | None = None
    move: str = ""
    took: int | None = None
    line: str = ""
    """The raw line, for the host alone."""
    stands: bool = True
    corrected: bool = False
    """Whether a fix put it there."""
    position: Position | None = None
    """The position that it led to, if it stands and is part of the game."""
    scores: Pair[int] | None = None

    @property
    def text(self) -> str:
        return sentences(event.text for event in self.events)


def story(timeline: Timeline, view: View) -> list[Turn]:
    teller = _Teller(timeline, view)
    placed = sorted([*teller.asides(), *teller.standing()], key=lambda pair: (pair[0], pair[1].position is not None))
    turns, scores = [], None
    for _, turn in placed:
        scores = turn.scores if turn.position else scores
        if turn.events:
            turns.append(replace(turn, scores=scores, events=[teller.named(event) for event in turn.events]))
    return turns


def may_read(view: View, kind: str, seat: Seat | None, events: Sequence[Event]) -> bool:
    """Whether the viewer may know the line itself, and not merely what was announced of it."""
    is_own = seat is not None and kind in ("move", "timeout", "enforce", "refusal") and view.knows(seat)
    return view is View.HOST or is_own or (bool(events) and all(view.hears(event.to) for event in events))


class _Teller:
    def __init__(self, timeline: Timeline, view: View) -> None:
        self.timeline, self.view = timeline, view
        self.cancelled = timeline.cancelled()
        # A correction that changed nothing this viewer saw must leave no trace for them.
        corrections = (entry for entry in timeline.entries if entry["kind"] in ("undo", "fix"))
        self.known = {e["entry"] for e in corrections if view is View.HOST or heard(events_of(e), view)}
        changes = (Change.between(timeline.moments[n - 1], timeline.moments[n]) for n in self.known)
        self.seen_cancelled = {number for change in changes for number in change.cancelled()} & self.cancelled

    def named(self, event: Event) -> Event:
        names = self.timeline.details.names
        return replace(event, text=named(event.text, names), working=[named(line, names) for line in event.working])

    def standing(self) -> Iterator[tuple[Place, Turn]]:
        for position in self.timeline.now.position.backwards():
            if position.line and position.before:
                yield position.line.place, self._played(position)
            else:
                first, event = self.timeline.entries[0], Event("The match begins.", "common.seats")
                scores = self._scores(position, first)
                yield (0,), Turn(0, first["at"], "Start", "start", [event], position=position, scores=scores)

    def asides(self) -> Iterator[tuple[Place, Turn]]:
        for entry in self.timeline.entries[1:]:
            if turn := self._aside(entry):
                line = entry.get("line", "") if self.view is View.HOST else ""
                yield (entry["entry"],), replace(turn, line=line)

    def _played(self, position: Position) -> Turn:
        assert position.line and position.before
        line, timeline = position.line, self.timeline
        entry, original = timeline.entries[line.entry], timeline.entries[line.place[0]]
        if timeline.text_only:
            label, events = original.get("turn", ""), events_of(entry)
        else:
            label = position.before.game.scene(View.PUBLIC).label
            events = [replace(e, rule=catalogue.qualified(timeline.game_id, e.rule)) for e in position.events]
        act = line.act
        turn = Turn(line.entry, original["at"], label, act.kind, events, act.seat, act.move, act.took)
        return replace(
            self._as_heard(turn, events),
            line=entry.get("line", "") if self.view is View.HOST else "",
            corrected=line.entry in self.known,
            position=position,
            scores=self._scores(position, entry),
        )

    def _aside(self, entry: Entry) -> Turn | None:
        number, kind, view = entry["entry"], entry["kind"], self.view
        seat = Seat(entry["seat"]) if "seat" in entry else None
        turn = Turn(number, entry["at"], entry.get("turn", ""), kind, (), seat)
        if number in self.known:
            notices = [Event(heading(entry.get("reason", "")), RULE)]
            notices += [event for event in events_of(entry) if event.to is view is View.HOST]
            return replace(turn, kind="correction", events=notices, stands=number not in self.cancelled)
        if kind in ACTS and number in self.seen_cancelled:
            events = events_of(entry)
            # It may have been taken back before it was posted, so its secrets are secrets again.
            told = events if view.sees_both else before_any_secret(events)
            turn = replace(turn, events=events, move=entry.get("move", ""), took=entry.get("took"), stands=False)
            return self._as_heard(turn, told)
        if kind == "refusal" and (view is View.HOST or view.seat is seat):
            refusal = Event(f"Not accepted from {seat}: {entry['error']['message']}", entry["error"]["rule"] or "")
            return replace(turn, events=[replace(refusal, to=View(entry["seat"]))], took=entry.get("took"))
        if kind in ("note", "edit") and view is View.HOST:
            return replace(turn, events=[Event(entry.get("text", "The details were edited."), "", to=View.HOST)])
        return None

    def _as_heard(self, turn: Turn, told: Sequence[Event]) -> Turn:
        readable = may_read(self.view, turn.kind, turn.seat, turn.events)
        turn = replace(turn, events=heard(told, self.view), move=named(turn.move, self.timeline.details.names))
        return turn if readable else replace(turn, kind="sealed", move="", took=None)

    def _scores(self, position: Position, entry: Entry) -> Pair[int] | None:
        if not self.timeline.text_only:
            return position.game.scores(self.view)
        # Only the game knows whether its scores are public before the end.
        return Pair(**entry["scores"]) if entry["scores"] and (self.view.sees_both or entry["over"]) else None
