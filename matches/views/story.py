"""A match as one viewer may know it: the lines that stand, in the order of play, with the corrections marked.

Every replay and export is made from a story, so none of them can hold more than its view.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from matches.record.entries import events_of, seat_of
from matches.record.entry_types import ACTS, Entry, move_of, took_of
from matches.replay.timeline import Place, Position, Timeline
from matches.views.disclosure import Disclosure, may_read
from matches.views.skipped import concealed_positions, skipped_audiences
from rules import catalogue
from rules.events import Event, heard
from rules.seats import Pair, Seat, View, named
from rules.wording import sentences

_BEFORE_THE_MESSAGE = re.compile(r"\A[^:]*?(\([^()]*\)\s*)?:\s*")
"""The name and any time taken, as in "Ana (1:44): "."""


@dataclass(frozen=True)
class StoryTurn:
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
    sent: str = ""
    """The viewer's own message, if it is one that stands or was refused."""
    stands: bool = True
    corrected: bool = False
    """Whether a fix put it there."""
    position: Position | None = None
    """The position that it led to, if it stands and is part of the game."""
    scores: Pair[float] | None = None

    @property
    def marks(self) -> list[str]:
        """What sets it apart from ordinary play."""
        applies = {"overruled by the host": self.kind == "overrule", "taken back": not self.stands}
        applies |= {"as corrected": self.corrected and self.stands, "note": self.kind == "note"}
        return [mark for mark in applies if applies[mark]]

    def sealed(self) -> StoryTurn:
        """For a viewer who may not read its line. That the host overruled is never a secret."""
        return replace(self, kind=self.kind if self.kind == "overrule" else "sealed", move="", took=None)

    @property
    def text(self) -> str:
        return sentences(event.text for event in self.events)


def story_until(timeline: Timeline, last: int, view: View) -> list[StoryTurn]:
    """The story as it stood after that entry, less whatever has been made a secret again since."""
    if Disclosure(timeline, view).still_holds(last) and not concealed_positions(timeline, view):
        return story(timeline.until(last), view)
    return list(takewhile(lambda turn: turn.number <= last, story(timeline, view)))


def story(timeline: Timeline, view: View) -> list[StoryTurn]:
    builder = _StoryBuilder(timeline, view)
    placed = sorted(
        [*builder.other_entries(), *builder.standing()], key=lambda pair: (pair[0], pair[1].position is not None)
    )
    turns = []
    scores = None
    for _, turn in placed:
        # A row without a picture keeps the scores of the last one that had one.
        if turn.position or turn.kind == "start":
            scores = turn.scores
        if turn.events:
            label, events = named(turn.label, timeline.details.names), list(map(builder.named, turn.events))
            turns.append(replace(turn, label=label, scores=scores, events=events))
    return turns


class _StoryBuilder:
    def __init__(self, timeline: Timeline, view: View) -> None:
        self.timeline, self.view, self.disclosure = timeline, view, Disclosure(timeline, view)
        self.cancelled = self.disclosure.cancelled
        corrections = (entry["entry"] for entry in timeline.entries if entry["kind"] in ("undo", "fix"))
        self.corrections = {number: told for number in corrections if (told := self.disclosure.correction(number))}

    def named(self, event: Event) -> Event:
        names = self.timeline.details.names
        return replace(event, text=named(event.text, names), working=[named(line, names) for line in event.working])

    def standing(self) -> Iterator[tuple[Place, StoryTurn]]:
        """The start, and the lines that stand."""
        for position in self.timeline.now.position.backwards():
            if position.line and position.before:
                yield position.line.place, self._played(position)
            else:
                first, event = self.timeline.entries[0], Event("The match begins.", "common.seats")
                if self.timeline.game_id == catalogue.REPORTED:
                    event = Event("Only the result of this match was reported.", "reported.reported")
                told = self._stored_events(position) if self.timeline.text_only else self._replayed_events(position)
                events = [event, *told[1]]
                scores, shown = self._scores(position, first), self._position_to_draw(position)
                yield (0,), StoryTurn(0, first["at"], "Start", "start", events, position=shown, scores=scores)

    def _position_to_draw(self, position: Position) -> Position | None:
        return position if self.disclosure.shows_board(position) and not position.is_say else None

    def other_entries(self) -> Iterator[tuple[Place, StoryTurn]]:
        """The corrections, cancelled lines, refusals and notes that the viewer may see."""
        for entry in self.timeline.entries[1:]:
            if turn := self._other_entry(entry):
                sent = self._own_words(entry) if turn.kind == "refusal" else ""
                yield (entry["entry"],), replace(turn, line=self._raw_line(entry), sent=sent)

    def _own_words(self, entry: Entry) -> str:
        """What the viewer sent for this entry. A line that the host typed for them in a fix is not their words."""
        if self.view.seat is None or seat_of(entry) is not self.view.seat:
            return ""
        if entry["kind"] == "move" and "confirms" in entry:
            return self._own_words(self.timeline.entries[entry["confirms"]])
        if entry["kind"] == "refusal":
            return entry["text"]
        return _BEFORE_THE_MESSAGE.sub("", entry.get("line", "")) if entry["kind"] == "move" else ""

    def _raw_line(self, entry: Entry) -> str:
        return entry.get("line", "") if self.view is View.HOST else ""

    def _played(self, position: Position) -> StoryTurn:
        assert position.line and position.before
        line, timeline = position.line, self.timeline
        entry, original = timeline.entries[line.entry], timeline.entries[line.place[0]]
        label = original.get("turn", "") if timeline.text_only else position.before.scene(View.PUBLIC).label
        events, told = self._stored_events(position) if timeline.text_only else self._replayed_events(position)
        act = line.act
        if position.is_say:
            return StoryTurn(line.entry, original["at"], label, "say", told, line=self._raw_line(entry))
        turn = StoryTurn(line.entry, original["at"], label, act.kind, events, act.seat, act.move, act.took)
        is_whole = [event.text for event in told] == [event.text for event in heard(events, self.view)]
        if is_whole or (act.seat is not None and act.kind == "move" and self.view.knows(act.seat)):
            turn = self._as_heard(turn, told)
        else:
            turn = replace(turn.sealed(), events=told)
        return replace(
            turn,
            line=self._raw_line(entry),
            sent=self._own_words(entry),
            corrected=line.entry in self.corrections,
            position=self._position_to_draw(position),
            scores=self._scores(position, entry),
        )

    def _replayed_events(self, position: Position) -> tuple[Sequence[Event], Sequence[Event]]:
        """All of a line's events, and those that the viewer may be told."""
        game_id, told = self.timeline.game_id, self.disclosure.told(position)
        return position.events, [replace(event, rule=catalogue.qualified(game_id, event.rule)) for event in told]

    def _stored_events(self, position: Position) -> tuple[Sequence[Event], Sequence[Event]]:
        """The same for a game that is not installed. Any skipped post may have named a secret, so all are left out."""
        entry = self.timeline.entries[position.entry]
        events = events_of(entry)
        if entry["kind"] == "fix" and not self.view.sees_both:
            events = [event for event in events if event.text.startswith("Now: ")]
        skipped = skipped_audiences(self.timeline, position, self.view)
        return events, [event for event in heard(events, self.view) if event.to not in skipped]

    def _other_entry(self, entry: Entry) -> StoryTurn | None:
        number, kind, view, disclosure = entry["entry"], entry["kind"], self.view, self.disclosure
        seat = None if entry["kind"] == "fix" else seat_of(entry)
        turn = StoryTurn(number, entry["at"], "", kind, (), seat, stands=number not in self.cancelled)
        if number in self.corrections:
            turn = replace(turn, kind="correction", events=self.corrections[number])
        elif kind in ACTS and number in self.cancelled:
            turn = replace(self._as_first_ruled(turn), stands=False)
        elif entry["kind"] == "refusal" and disclosure.shows_refusal(number):
            refusal = Event(f"Not accepted from {seat}: {entry['error']['message']}", entry["error"]["rule"] or "")
            turn = replace(turn, events=[replace(refusal, to=View(entry["seat"]))], took=entry.get("took"))
        elif kind == "say" and number in self.cancelled:
            turn = replace(turn, events=disclosure.first_ruling(number))
        elif kind in ("note", "edit") and view is View.HOST:
            text = entry["text"] if entry["kind"] == "note" else "The details were edited."
            turn = replace(turn, events=[Event(text, "", to=View.HOST)])
        return replace(turn, label=disclosure.label(number)) if turn.events else None

    def _as_first_ruled(self, turn: StoryTurn) -> StoryTurn:
        """A cancelled line, as far as it was delivered to the viewer."""
        entry = self.timeline.entries[turn.number]
        told, whole = self.disclosure.first_ruling(turn.number), events_of(entry)
        turn = replace(turn, events=whole, move=move_of(entry))
        if self.view.sees_both:
            return self._as_heard(replace(turn, took=took_of(entry)), told)
        had_it_all = {event.text for event in told} >= {event.text for event in heard(whole, self.view)}
        return self._as_heard(turn, told) if had_it_all else replace(turn.sealed(), events=told)

    def _as_heard(self, turn: StoryTurn, told: Sequence[Event]) -> StoryTurn:
        """The turn with only the events told, and sealed unless the viewer may read its move."""
        readable = may_read(self.view, turn.kind, turn.seat, turn.events)
        turn = replace(turn, events=heard(told, self.view), move=named(turn.move, self.timeline.details.names))
        return turn if readable else turn.sealed()

    def _scores(self, position: Position, entry: Entry) -> Pair[float] | None:
        if not self.timeline.text_only:
            return position.game.observe(self.view).scores
        # Only the game knows whether its scores are public before the end.
        return Pair(**entry["scores"]) if entry["scores"] and (self.view.sees_both or entry["over"]) else None
