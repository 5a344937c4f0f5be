"""Why an entry came out as it did, for one viewer and ready to post."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from host.posts import pictures
from host.posts.dialects import Block, Post
from host.posts.rule_texts import SOURCES
from host.setups.looks import look_of
from matches.record.entries import UNNAMED_HOST, events_of, seat_of, shown_receipt
from matches.record.entry_types import ACTS, Entry, act_of, allowed_of, move_of, took_of
from matches.replay.timeline import Moment, Timeline
from matches.store.match import Match
from matches.views.disclosure import Disclosure, may_read
from rules import catalogue
from rules.events import Event, Refusal, heard
from rules.frame import Frame
from rules.game import AnyGame
from rules.rulebook import Rule
from rules.seats import Seat, View, named
from rules.timing import taken_in_words


@dataclass
class Explanation:
    turn: str
    events: Sequence[Event] = ()
    sent: str = ""
    read: str = ""
    is_confirmed: bool = False
    """Whether the reading was only proposed, and the host took it."""
    fault: str = ""
    """For an enforcement, why the player's line was refused."""
    took: int | None = None
    allowed: int | None = None
    host: str = ""
    since: list[str] = field(default_factory=list)
    """What has become of it, or what is left out."""
    rules: dict[str, list[Rule]] = field(default_factory=dict)
    script: Sequence[str] = ()
    """The lines of a game's script that were at work. The script is a secret, so only the host gets them."""
    frames: dict[str, Frame] = field(default_factory=dict)

    def post(self, timeline: Timeline) -> Post:
        return [Block(named(block.text, timeline.details.names), block.kind) for block in self._blocks()]

    def data(self, timeline: Timeline) -> dict[str, Any]:
        def each(texts: Sequence[str]) -> list[str]:
            return [named(text, timeline.details.names) for text in texts]

        events = [{"text": each([e.text])[0], "rule": e.rule, "working": each(e.working)} for e in self.events]
        rules = [{"id": key, "source": r.source, "text": r.text} for key, found in self.rules.items() for r in found]
        seen = {"turn": each([self.turn])[0], "line": self.sent or None, "move": each([self.read])[0] or None}
        seen |= {"fault": each([self.fault])[0] or None, "entered_by": self.host or None}
        seen_times = {"took": self.took, "allowed": self.allowed}
        why = {"events": events, "rules": rules, "script": list(self.script), "since": each(self.since)}
        return seen | seen_times | why

    def _blocks(self) -> Iterator[Block]:
        yield Block(self.turn, "heading")
        said = []
        if self.sent:
            said.append(f"Entered: {self.sent}")
        if self.fault:
            said.append(f"It was refused: {self.fault}")
        if self.read:
            said.append(f"{'Played' if self.fault else 'Read'} as: {self.read}")
        if self.is_confirmed:
            said.append("The host confirmed that reading.")
        if self.took is not None:
            limit = "" if self.allowed is None else f", of {taken_in_words(self.allowed, self.allowed)} allowed"
            said.append(f"It took {taken_in_words(self.took, self.allowed)}{limit}.")
        if self.host not in ("", UNNAMED_HOST):
            said.append(f"The host was {self.host}.")
        results = [text for event in self.events for text in (event.text, *(f"  · {step}" for step in event.working))]
        rules = [
            f"• {SOURCES[rule.source]} ({key}): {rule.text}" for key, found in self.rules.items() for rule in found
        ]
        yield from (Block("\n".join(paragraph)) for paragraph in (self.since, said, results) if paragraph)
        yield from [Block("\n".join(self.script), "code")] if self.script else []
        yield from [Block("\n".join(rules))] if rules else []


def explain(match: Match, number: int, view: View) -> Explanation:
    timeline = match.timeline
    entry, disclosure = timeline.entries[number], Disclosure(timeline, view)
    found = _as_it_was(match, entry, view) if view.sees_both else _as_disclosed(match, entry, disclosure)
    if not found.events or (entry["kind"] == "refusal" and not disclosure.shows_refusal(number)):
        raise not_for_this_view(timeline, seat_of(entry), view)
    if number in disclosure.cancelled:
        found.since = ["This was later taken back or replaced. It is shown as it was first ruled."]
    found.host = entry["host"]
    if view is View.HOST and entry["kind"] in (*ACTS, "new", "refusal"):
        found.script = timeline.moments[number].game.source_lines(timeline.moments[number - 1].game if number else None)
    if (act := act_of(entry)) and act["kind"] == "overrule":
        found.turn += " (overruled by the host)"
    now = timeline.now
    # The other views get the setup as it has been corrected, but still the time limit of that turn.
    standing = now.at(timeline.before_place(max(timeline.place_of(number), (1,))))
    found.rules = rules_behind(timeline, timeline.moments[number] if view.sees_both else standing, found.events)
    return found


def _as_it_was(match: Match, entry: Entry, view: View) -> Explanation:
    """The explanation for the host or spectators, who may see the match just as it was."""
    timeline, number = match.timeline, entry["entry"]
    events = _events(timeline, entry)
    found = Explanation(entry.get("turn", "The start"), heard(events, view))
    _add_the_line(found, timeline, entry, view, events, timeline.moments[max(0, number - 1)].game)
    was, now = (heard(_standing_events(moment, number), view) for moment in (timeline.moments[number], timeline.now))
    found.since = _now_reads(now) if was != now else []
    if number:
        found.frames["before"] = pictures.full_frame(timeline, number - 1, view, match.id, "BEFORE")
    if not number or timeline.moments[number].game is not timeline.moments[number - 1].game:
        stamp = "AFTER, SINCE CORRECTED" if was != now else "AFTER"
        found.frames["after"] = pictures.full_frame(timeline, number, view, match.id, stamp)
    return found


def _as_disclosed(match: Match, entry: Entry, disclosure: Disclosure) -> Explanation:
    """The explanation for the room or a player. Its pictures show lines that stand, not the board of the time."""
    timeline, view, number = match.timeline, disclosure.view, entry["entry"]
    notice = disclosure.correction(number) if entry["kind"] in ("undo", "fix") else []
    after = disclosure.standing.get(number)
    before = after.before if after else None
    if after and after.is_say:
        return Explanation(disclosure.label(number), disclosure.told(after))
    if after and before:
        first, now = disclosure.first_ruling(number), disclosure.told(after)
        found = Explanation(before.game.scene(View.PUBLIC).label, [*now, *notice])
        if now == heard(after.events, view):
            _add_the_line(found, timeline, entry, view, after.events, before.game)
        if not {event.text for event in first} <= {event.text for event in now}:
            found.events, found.since = first, _now_reads(now)
    elif entry["kind"] in (*ACTS, "say", "undo", "fix"):
        found = Explanation(disclosure.label(number), [*disclosure.first_ruling(number), *notice])
    else:
        found = Explanation(disclosure.label(number) if number else "The start", heard(_events(timeline, entry), view))
        if number == 0:
            after = timeline.before_place((1,))
        elif disclosure.still_holds(number):
            before = timeline.moments[number].position
            _add_the_line(found, timeline, entry, view, found.events, before.game)
    for when, position in (("before", before), ("after", after)):
        if position and disclosure.shows_board(position):
            found.frames[when] = pictures.frame_of(timeline, position, view, match.id, when.upper())
    return found


def _add_the_line(
    found: Explanation, timeline: Timeline, entry: Entry, view: View, events: Sequence[Event], before: AnyGame
) -> None:
    """Add what was typed and how it was read, as far as the viewer may know them."""
    seat = seat_of(entry)
    is_readable = entry["kind"] in (*ACTS, "refusal") and may_read(view, entry["kind"], seat, events)
    if view is not View.HOST and not is_readable:
        return
    found.read, found.took, found.allowed = move_of(entry), took_of(entry), allowed_of(entry)
    may_quote_player = seat is not None and may_hear(view, seat, before)
    if view is View.HOST or (may_quote_player and entry["kind"] in ("move", "refusal")):
        found.sent = entry.get("line", "")
        if entry["kind"] == "move" and "confirms" in entry:
            found.sent = timeline.entries[entry["confirms"]].get("line", "")
            found.is_confirmed = True
    act = act_of(entry)
    if act and "of" in act and may_quote_player:
        enforced = timeline.entries[act["of"]]
        found.sent = enforced.get("line", "")
        found.fault = enforced["error"]["message"] if enforced["kind"] == "refusal" else ""


def may_hear(view: View, seat: Seat, game: AnyGame) -> bool:
    """Whether the viewer may read this player's own words, which can give away whatever only that player sees."""
    return view.knows(seat) or game.scene(seat.view) == game.scene(View.PUBLIC)


def not_for_this_view(timeline: Timeline, seat: Seat | None, view: View) -> Refusal:
    who = f"--as {timeline.details.names[seat]} or --as host" if seat and seat is not view.seat else "--as host"
    return Refusal("usage", f"That is not for this view, or was never sent to it. Try {who}.")


def rules_behind(timeline: Timeline, moment: Moment, events: Sequence[Event]) -> dict[str, list[Rule]]:
    in_force = timeline.pages(moment)
    ids = (catalogue.qualified(timeline.game_id, event.rule) for event in events if event.rule)
    return {rule: catalogue.find_rule(rule, in_force) for rule in ids}


def save_frames(
    match: Match, number: int, view: View, found: Explanation, folder: Path | None = None
) -> dict[str, Path]:
    """Write the pictures. They are named by the receipt, since an entry's number must not reach the players."""
    folder = folder or match.folder / "explain" / view.value
    paths = {when: folder / f"{shown_receipt(match.timeline.entries[number])[:8]}-{when}.png" for when in found.frames}
    for when, frame in found.frames.items():
        pictures.save(frame, paths[when], look_of(match))
    return paths


def _events(timeline: Timeline, entry: Entry) -> list[Event]:
    number = entry["entry"]
    match entry["kind"]:
        case "new":
            return [Event("The match begins.", "common.seats"), *events_of(entry)]
        case "refusal":
            error = entry["error"]
            return [Event(f"Not accepted: {error['message']}", error["rule"] or "", to=View(entry["seat"]))]
        case "note" | "edit":
            return [Event("This changed nothing in the game.", "", to=View.HOST)]
    own = _standing_events(timeline.moments[number], number) if "act" in entry else ()
    return [*own, *events_of(entry)]


def _standing_events(moment: Moment, number: int) -> Sequence[Event]:
    return next((p.events for p in moment.position.backwards() if p.line and p.line.entry == number), ())


def _now_reads(events: Sequence[Event]) -> list[str]:
    return [f"After a later correction, it now reads: {' '.join(event.text for event in events)}"]
