"""What each audience is told after a correction.

A notice leads from what an audience was sent to the lines that now stand. It is built from those two alone, and never
from the cancelled lines, so it cannot give away anything that was still waiting in the outbox or was skipped.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from matches.record.entries import events_of
from matches.record.entry_types import Delivered, Entry, is_line
from matches.replay.corrections import RULE, Change, board_for, has_private_news, heading, told
from matches.replay.rule_changes import RuleChange, rule_change
from matches.replay.timeline import Place, Position, Timeline
from matches.views.outbox_item import NO_ENTRY, Fate, OutboxItem, Telling
from matches.views.skipped import concealed_positions, tellable_events
from rules.events import WHAT_FOLLOWS, Event, addressed, is_stale
from rules.seats import AUDIENCES, SEATS, Seat, View
from rules.wording import listed, sentences

MOST_QUOTED = 24


class LastPost(NamedTuple):
    """What an audience last had of one place in the order of play."""

    line: int
    texts: Sequence[str]
    fate: Fate


@dataclass
class Notice:
    start: Place | None
    """The first place that changed for this audience."""
    outdated: list[OutboxItem]
    """Their waiting items that are no longer true."""
    known: int
    """The latest entry whose post they have or will have. It is -1 if even the opening post is withdrawn."""
    is_owed: bool = False
    """Whether something untrue has left the outbox. If not, the audience need never know of the slip."""
    needs_board: bool = False
    rules: RuleChange = field(default_factory=RuleChange)
    differences: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)
    """The same lines in plain words, for an audience that is owed no correction."""
    tells: list[Telling] = field(default_factory=list)
    delivered: list[Delivered] = field(default_factory=list)
    cut: set[int] = field(default_factory=set)
    """The lines that a long notice has no room for."""
    correction: list[str] = field(default_factory=list)

    @property
    def post(self) -> list[str]:
        """What goes in the outbox."""
        return self.correction if self.is_owed else [*self.rules.texts, *self.news]


def notices(timeline: Timeline, change: Change, reason: str, history: Sequence[OutboxItem]) -> dict[View, Notice]:
    """A notice for each audience that the change concerns. `history` is every item that the outbox has held."""
    # Whatever came before the outbox's first item was posted elsewhere, as by a co-host.
    first_here = min((item.entry for item in history if item.entry != NO_ENTRY), default=len(timeline.entries))
    posts = [item for item in history if item.entry != NO_ENTRY and is_post(timeline.entries[item.entry])]
    found: dict[View, Notice] = {}
    has_spectators = any(item.audience is View.SPECTATOR for item in posts)
    for audience in (*AUDIENCES, View.SPECTATOR) if has_spectators else AUDIENCES:
        own = [item for item in posts if item.audience is audience]
        if notice := _NoticeBuilder(timeline, change, audience, own, first_here - 1).notice():
            room = found.get(View.PUBLIC) if audience.seat else None
            if notice.differences or not room:
                reasons = [] if room and room.is_owed else [*_earlier_reasons(timeline, change, notice), reason]
                notice.correction = _correction_text(
                    notice, "; ".join(dict.fromkeys(filter(None, reasons))), bool(change.new)
                )
            found[audience] = notice
    return found


def as_events(found: Mapping[View, Notice], change: Change) -> list[Event]:
    found = {audience: notice for audience, notice in found.items() if audience in AUDIENCES}
    events = [Event(text, RULE, to=audience) for audience, notice in found.items() for text in notice.correction]
    shown = {part["entry"] for notice in found.values() for part in notice.delivered}
    for_host = change.summary()
    for_host += _secrets_warning("Secrets that had already been shown", change, shown)
    if any(notice.is_owed for notice in found.values()):
        for_host += _secrets_warning(
            "Secrets in what was not copied or sent from here", change, change.touched() - shown
        )
    return events + [Event(text, RULE, to=View.HOST) for text in for_host]


def is_post(entry: Entry) -> bool:
    """Whether the entry's items tell of the game, as a refusal's do not."""
    return entry["kind"] in ("new", "undo", "fix") or is_line(entry)


def _secrets_warning(what: str, change: Change, entries: set[int]) -> list[str]:
    positions = [position for position in change.old if position.line and position.line.entry in entries]
    secrets = list(dict.fromkeys(event.reveals for p in positions for event in p.events if event.reveals))
    if any(map(_reveals_the_board, positions)):
        secrets.append("everything on the final board")
    known = [secret for secret in secrets if secret != WHAT_FOLLOWS]
    doubt = ["Check that the posts which are taken back gave no secret away."] if WHAT_FOLLOWS in secrets else []
    return [f"{what}: {listed(known)}."] if known else doubt


def _reveals_the_board(position: Position) -> bool:
    """Whether the game ends there, and its last picture shows the room what only a player could see."""

    def differs(at: Position, seat: Seat) -> bool:
        own, public = at.scene(seat.view), at.scene(View.PUBLIC)
        return (own.boards, own.panels) != (public.boards, public.panels)

    before = position.before
    if not (position.game.outcome and before):
        return False
    return any(differs(before, seat) and not differs(position, seat) for seat in SEATS)


def _earlier_reasons(timeline: Timeline, change: Change, notice: Notice) -> Iterator[str]:
    """The reasons of the corrections whose waiting notices this one replaces, if they still hold."""
    standing = {position.line.entry for position in change.after.position.backwards() if position.line}
    for entry in (timeline.entries[item.entry] for item in notice.outdated):
        if entry["kind"] == "undo" or (entry["kind"] == "fix" and entry["entry"] in standing):
            yield entry.get("reason", "")


def _correction_text(notice: Notice, reason: str, brings_lines: bool) -> list[str]:
    if notice.rules.is_announcement and notice.start is None:
        return [*notice.rules.texts, *([f"Reason: {reason}"] if reason else [])]
    vague = "The position has changed." if brings_lines else "What was last entered is taken back."
    return [heading(reason), *([*notice.rules.texts, *notice.differences] or [vague])]


@dataclass
class _NoticeBuilder:
    timeline: Timeline
    change: Change
    audience: View
    items: Sequence[OutboxItem]
    """All of this audience's posts that the outbox has held."""
    posted_elsewhere: int
    """The last entry before the outbox's first item. The audience is taken to have had everything up to it."""

    def notice(self) -> Notice | None:
        timeline, change, is_room = self.timeline, self.change, self.audience.seat is None
        start = change.first_difference(self.audience)
        new_rules = is_room and bool(rule_change(timeline, change.before, change.after).texts)
        if start is None and not new_rules:
            return None
        outdated = [item for item in self.items if not item.done and self._is_outdated(item, start, new_rules)]
        gone = {item.id for item in outdated}
        kept = [item for item in self.items if item.fate != "withdrawn" and item.id not in gone]
        notice = Notice(start, outdated, max([self.posted_elsewhere, *(item.entry for item in kept)]))
        if notice.known >= 0:
            known = timeline.moments[notice.known]
            notice.rules = rule_change(timeline, known, change.after) if is_room else RuleChange()
            notice.is_owed = bool(notice.rules.texts) or self._is_untrue(notice.known)
        board = board_for(change.after.position, self.audience)
        last_board = board_for(timeline.moments[notice.known].position, self.audience) if notice.known >= 0 else None
        lost_board = any(item.kind == "picture" and item.entry <= notice.known for item in outdated)
        # A held board that play overtook never went out, so the audience has none to go back to.
        lost_board |= any(item.held and item.fate == "withdrawn" and item.entry == notice.known for item in self.items)
        # Whether a skipped board happened to look like this one must not show.
        is_unknown = notice.is_owed and any(item.fate == "skipped" for item in kept if item.entry == notice.known)
        notice.needs_board = board is not None and (board != last_board or lost_board or is_unknown)
        self._compare(notice)
        if notice.needs_board and not (is_room or notice.is_owed or notice.news or lost_board):
            notice.needs_board = self._lacks_own_board(notice)
        return notice

    def _lacks_own_board(self, notice: Notice) -> bool:
        change = self.change
        if notice.known >= 0:
            return has_private_news(self.timeline.moments[notice.known].position, change.after.position, self.audience)
        # They have needed none so far, and a line that is merely taken back must not bring them one.
        cancelled = {position.line.entry for position in change.old if position.line}
        return bool(change.new) or any(item.entry not in cancelled for item in notice.outdated)

    def _is_outdated(self, item: OutboxItem, start: Place | None, new_rules: bool) -> bool:
        moment = self.timeline.moments[item.entry]
        places = [moment.position.place, *(self.timeline.place_of(line) for line, _ in self._tells(item))]
        if start is not None and max(places) >= start:
            return True
        if not new_rules:
            return False
        last_sent = max([self.posted_elsewhere, *(other.entry for other in self.items if _has_left_outbox(other))])
        return last_sent < 0 or moment.setup is not self.timeline.moments[last_sent].setup

    def _is_untrue(self, entry: int) -> bool:
        """Whether what the audience knew after that entry is untrue after the correction."""
        return Change.between(self.timeline.moments[entry], self.change.after).outdates(self.audience)

    def _tells(self, item: OutboxItem) -> Sequence[Telling]:
        """The lines that an item speaks of, each with its sentences."""
        entry = self.timeline.entries[item.entry]
        has_own_events = is_line(entry) or (entry["kind"] == "new" and "events" in entry)
        if item.tells is not None or item.kind != "text" or not has_own_events:
            return item.tells or ()
        events = events_of(entry)
        return [(item.entry, [event.text for event in addressed(events, self.audience)])]

    def _heard(self) -> dict[Place, LastPost]:
        heard: dict[Place, LastPost] = {}
        for _, group in groupby((item for item in self.items if self._tells(item)), lambda item: item.entry):
            parts = list(group)
            fate: Fate = "delivered" if all(part.fate == "delivered" for part in parts) else "skipped"
            for line, texts in self._tells(parts[0]):
                if any(map(_has_left_outbox, parts)):
                    heard[self.timeline.place_of(line)] = LastPost(line, texts, fate)
                else:
                    heard.setdefault(self.timeline.place_of(line), LastPost(line, (), "waiting"))
        return heard

    def _compare(self, notice: Notice) -> None:
        """Fill in the notice, place by place, with how what stands differs from what was sent."""
        heard = self._heard()
        # The first position has no line, but a script may have something to say there.
        standing = {p.place: p for p in self.change.after.position.backwards() if p.line or p.events}
        changed = (p.place for p in (*self.change.old, *self.change.new) if p.line or p.events)
        places = {place for place in changed if notice.start is not None and place >= notice.start}
        places |= {self.timeline.place_of(line) for item in notice.outdated for line, _ in self._tells(item)}
        for place in sorted(places - (self._unchanged_elsewhere(standing) - heard.keys())):
            self._retell(notice, place, heard.get(place), standing.get(place))
        if len(notice.differences) > MOST_QUOTED and notice.is_owed:
            self._shorten(notice)
        seen = max((item.entry for item in self.items if item.fate == "delivered"), default=None)
        if notice.is_owed and not notice.delivered and seen is not None and self._is_newly_untrue(seen):
            notice.delivered.append({"entry": seen, "to": self.audience.value, "texts": []})

    def _unchanged_elsewhere(self, standing: Mapping[Place, Position]) -> set[Place]:
        """The places that were posted before the outbox's first item, and that still read as they did."""
        return {
            old.place
            for old in self.change.old
            if old.line
            and old.entry <= self.posted_elsewhere
            and old.place in standing
            and told(old, self.audience) == told(standing[old.place], self.audience)
        }

    def _is_newly_untrue(self, entry: int) -> bool:
        was_untrue = Change.between(self.timeline.moments[entry], self.change.before).outdates(self.audience)
        return not was_untrue and self._is_untrue(entry)

    def _retell(self, notice: Notice, place: Place, was: LastPost | None, position: Position | None) -> None:
        """Add one place's difference: `was` is what the audience had of it, and `position` what stands there."""
        now = told(position, self.audience)
        if was and was.fate == "delivered" and list(was.texts) == now:
            return
        if position and self._is_kept_back(position):
            now, position = [], None
            if was and was.fate == "skipped":
                return
        if was and was.texts:
            notice.is_owed = True
            notice.tells.append((was.line, []))
        had = list(was.texts) if was and was.fate == "delivered" else []
        if was and had:
            notice.delivered.append({"entry": was.line, "to": self.audience.value, "texts": had})
        elif position:
            now = self._still_worth_telling(position)
        # A sentence that holds in both versions is no part of the correction.
        same = set(had) & set(now) if set(had) != set(now) else set()
        gone = [text for text in had if text not in same]
        come = [text for text in now if text not in same and not (position and self._has_expired(text, position))]
        if (gone or come) and (position or not notice.differences):
            notice.differences.append(f"{self._turn_at(place)}:")
        if gone:
            notice.differences.append(f"Taken back: {sentences(gone)}")
        if come:
            notice.differences.append(f"Now: {' '.join(come)}")
        if position and now:
            notice.tells.append((position.entry, now))
            if len(notice.differences) > MOST_QUOTED:
                notice.cut.add(position.entry)
            notice.news += now

    def _is_kept_back(self, position: Position) -> bool:
        """Whether the line's post was skipped and named a secret, which a correction must not bring back."""
        tellable = addressed(tellable_events(self.timeline, position, self.audience), self.audience)
        return position in self._concealed or tellable != addressed(position.events, self.audience)

    @cached_property
    def _concealed(self) -> set[Position]:
        return concealed_positions(self.timeline.ending_in(self.change.after), self.audience)

    def _turn_at(self, place: Place) -> str:
        """The turn's name by the lines that stand. A cancelled turn's name could give away an unposted line."""
        standing = self.change.after.position.backwards()
        return next(p for p in standing if p.line is None or p.place < place).scene(View.PUBLIC).label

    def _has_expired(self, text: str, position: Position) -> bool:
        """Whether the sentence tells a secret that holds only for a while, and a later line has told it anew."""
        secrets = {event.reveals for event in position.events if event.expires and event.text == text}
        if not secrets:
            return False
        since = takewhile(lambda later: later is not position, self.change.after.position.backwards())
        return any(event.reveals in secrets for later in since for event in later.events)

    def _still_worth_telling(self, position: Position) -> list[str]:
        """A line's sentences, less any acknowledgement that later play has made pointless."""
        own = addressed(position.events, self.audience)
        if not any(event.acknowledges for event in own):
            return [event.text for event in own]
        since = (p for p in self.change.after.position.backwards() if p.depth >= position.depth)
        later = [event for p in since for event in p.events]
        return [event.text for event in own if not is_stale(event, later)]

    @staticmethod
    def _shorten(notice: Notice) -> None:
        """Cut a long notice short. The lines that are cut no longer count as told."""
        kept = notice.differences[:MOST_QUOTED]
        kept = kept[:-1] if kept[-1].endswith(":") else kept
        notice.tells = [(line, [] if line in notice.cut else texts) for line, texts in notice.tells]
        notice.differences = [*kept, "The board shows the later turns as they now stand."]


def _has_left_outbox(item: OutboxItem) -> bool:
    return item.fate in ("delivered", "skipped")
