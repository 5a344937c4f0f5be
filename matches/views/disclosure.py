"""What a viewer may be shown of a match's past.

The room and the players get the lines that stand, less any secret whose post was skipped, and of any other line only
the sentences that were delivered to them. The host and the spectators get everything. Every replay, export and
explanation asks here. A correction's own notice is made from the outbox instead, in `notices`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from matches.record.entries import events_of
from matches.record.entry_types import Delivered, Entry, RefusalEntry, is_correction
from matches.replay.corrections import RULE, Change, heading
from matches.replay.rule_changes import rule_change
from matches.replay.timeline import Position, Timeline
from matches.views.skipped import NOT_POSTED, concealed_positions, skipped_audiences, tellable_events
from rules import referee
from rules.events import Event, OutOfTurn, Refusal, heard
from rules.seats import Seat, View
from rules.wording import sentences


class Disclosure:
    def __init__(self, timeline: Timeline, view: View) -> None:
        self.timeline, self.view = timeline, view
        self.cancelled = timeline.cancelled()
        self.standing = {p.line.entry: p for p in timeline.now.position.backwards() if p.line}
        """The position of each line that stands, by its entry."""
        self._concealed = concealed_positions(timeline, view)
        self._delivered: dict[int, dict[View, Sequence[str]]] = {}
        """The sentences that corrections say had reached this viewer, by entry and channel."""
        for entry in timeline.entries:
            for part in self._deliveries(entry):
                own = self._delivered.setdefault(part["entry"], {})
                own[View(part["to"])] = part["texts"] or own.get(View(part["to"]), ())

    def told(self, position: Position) -> list[Event]:
        """What the viewer may know of a line that stands."""
        events = tellable_events(self.timeline, position, self.view)
        if position in self._concealed:
            skipped = skipped_audiences(self.timeline, position, self.view)
            events = [event for event in events if event.to not in skipped]
        is_whole = len(events) == len(heard(position.events, self.view))
        return events if is_whole or position.is_say else [*events, NOT_POSTED]

    def shows_board(self, position: Position) -> bool:
        """Whether the viewer may see the picture of a position that stands."""
        return position not in self._concealed

    def as_seen_at(self, number: int) -> Timeline:
        """The match after that entry, or the nearest that the viewer may be shown in its place."""
        timeline, then = self.timeline.until(number), self.timeline.moments[number]
        if self.view.sees_both:
            return timeline
        if self.still_holds(number) or not self._was_delivered(number):
            then = self.timeline.now.at(self.timeline.before_place((number + 1,)))
        since = [p for p in self.timeline.now.position.backwards() if p.depth > then.position.depth][::-1]
        if any(position in self._concealed for position in then.position.backwards()):
            shown = (p for p in (*then.position.backwards(), *since) if self.shows_board(p))
            then = then.at(next(shown))
        return timeline.ending_in(then)

    def _was_delivered(self, number: int) -> bool:
        """Whether the viewer was sent all that they could see of the lines that stood then, and no longer do."""
        for position in Change.between(self.timeline.moments[number], self.timeline.now).old:
            had = list(self.first_ruling(position.entry))
            had += self.told(self.standing[position.entry]) if position.entry in self.standing else []
            if not {event.text for event in heard(position.events, self.view)} <= {event.text for event in had}:
                return False
            # The first position has no sentences, so only a delivery can show that it was seen.
            if not position.line and not self._delivered:
                return False
        return True

    def first_ruling(self, number: int) -> list[Event]:
        """What the viewer may know of a result that was later cancelled or altered."""
        events = events_of(self.timeline.entries[number])
        if self.view.sees_both:
            return heard(events, self.view)
        own = {(event.to, event.text): replace(event, working=()) for event in events}
        sentences = [(to, text) for to, texts in self._delivered.get(number, {}).items() for text in texts]
        return [own.get((to, text)) or Event(text, RULE, to=to) for to, text in sentences]

    def correction(self, number: int) -> list[Event]:
        """What the viewer is told of an undo or a fix: nothing, unless it changed something that they had."""
        timeline, view = self.timeline, self.view
        entry = timeline.entries[number]
        if entry["kind"] != "undo" and entry["kind"] != "fix":
            return []
        events = heard(events_of(entry), view)
        rules = rule_change(timeline, timeline.moments[number - 1], timeline.moments[number])
        if not view.sees_both:
            if number in self.cancelled and number not in self._delivered:
                return []
            # An older record does not say what was delivered, so its corrections are marked but quote nothing.
            changed = [part for part in self._deliveries(entry) if timeline.entries[part["entry"]]["kind"] != "refusal"]
            if "delivered" in entry and not changed and not rules.texts:
                return []
        if not events and view is not View.HOST:
            return []
        texts = rules.texts if rules.is_announcement else [heading(entry.get("reason", ""))]
        own = (event for event in events if event.to is View.HOST)
        return [*(Event(text, RULE) for text in texts), *self._outdated(entry), *own]

    def _outdated(self, correction: Entry) -> Iterator[Event]:
        """What was delivered of a line that still stands, but with another result. A cancelled line has its own row."""
        for part in self._deliveries(correction):
            if position := self.standing.get(part["entry"]):
                now = {event.text for event in heard(position.events, View(part["to"]))}
                if gone := [text for text in part["texts"] if text not in now]:
                    yield Event(f"Taken back: {sentences(gone)}", RULE, to=View(part["to"]))

    def shows_refusal(self, number: int) -> bool:
        """Whether the viewer may see a refused line.

        Its player may, unless it was never sent to them and might be the opponent's words under the wrong name.
        """
        entry = self.timeline.entries[number]
        if entry["kind"] != "refusal":
            return False
        seat = Seat(entry["seat"])
        if self.view.seat is not seat:
            return self.view is View.HOST
        if number in self._delivered:
            return True
        if not self.still_holds(number):
            return False
        if any(position.line and position.line.enforces == number for position in self.standing.values()):
            return True
        if "chatter" in entry or "proposal" in entry or "unconfirmed" in entry:
            return False
        return entry["waiting"] == [seat.value] and not self._might_be_the_opponents(entry)

    def still_holds(self, number: int) -> bool:
        """Whether all that the viewer could see after this entry is still true."""
        moment = self.timeline.moments[number]
        if self.view.sees_both or (moment.position.line and self._stands(moment.position)):
            return True
        change = Change.between(moment, self.timeline.now)
        return not any(change.outdates(audience) for audience in {View.PUBLIC, self.view})

    def label(self, number: int) -> str:
        """The name of the turn in which an entry was made.

        If that turn was taken back unposted, its name could give it away, so the lines that stand name it instead.
        """
        entry = self.timeline.entries[number]
        before = self.timeline.moments[number - 1].position.line
        was_shown = self.still_holds(number - 1) or (before and before.entry in self._delivered)
        if self.timeline.text_only or (was_shown and not is_correction(entry)):
            return str(entry.get("turn", ""))
        return self.timeline.before_place((number,)).scene(View.PUBLIC).label

    def _stands(self, position: Position) -> bool:
        return position.line is not None and self.standing.get(position.line.entry) is position

    def _deliveries(self, entry: Entry) -> list[Delivered]:
        """What this entry records as delivered, in the channels that the viewer reads."""
        return [part for part in entry.get("delivered", ()) if self.view.hears(View(part["to"]))]

    def _might_be_the_opponents(self, refusal: RefusalEntry) -> bool:
        try:
            referee.read(self.timeline.moments[refusal["entry"]].game, Seat(refusal["seat"]).other, refusal["text"])
        except Refusal as fault:
            return not isinstance(fault, OutOfTurn)
        return True


def may_read(view: View, kind: str, seat: Seat | None, events: Sequence[Event]) -> bool:
    """Whether the viewer may know a line that stands, and not merely what was announced of it."""
    is_own = seat is not None and kind in ("move", "timeout", "enforce", "refusal") and view.knows(seat)
    own = [event for event in events if not event.is_aside]
    return view is View.HOST or is_own or (bool(own) and all(view.hears(event.to) for event in own))
