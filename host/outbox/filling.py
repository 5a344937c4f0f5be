"""Brings the outbox into line with a new entry, in that entry's own transaction, so that no post can be lost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice
from os.path import lexists
from typing import NamedTuple

from host.clock.deadlines import Deadlines
from host.clock.wording import has_long_turn
from host.outbox import one_paste, withdrawals
from host.outbox.queue import CLOSING_ROOM, Outbox
from host.outbox.script_pictures import digest_of
from host.outbox.storage import HAS_SPECTATORS
from host.outbox.verdict import Verdict
from host.posts import pictures
from host.posts.dialects import Block, Post
from host.posts.own_pictures import path_to_post
from host.posts.texts import correction_post, posts_for, spectators_post
from matches.record.entries import shown_receipt
from matches.replay.corrections import has_private_news
from matches.views.notices import Notice
from matches.views.outbox_item import Fate, OutboxItem
from rules.events import addressed, is_stale
from rules.seats import AUDIENCES, View


class Queued(NamedTuple):
    items: list[OutboxItem]
    texts: dict[View, str]
    """Each audience's new post, whole."""
    withdrawn: list[OutboxItem]


class _Draft(NamedTuple):
    """What one audience is to get of an entry."""

    item: OutboxItem
    """The pattern for its text items."""
    post: Post
    board: Fate | None

    @property
    def is_posted(self) -> bool:
        return bool(self.post) and not self.item.done


def fill(outbox: Outbox, number: int, verdict: Verdict) -> Queued:
    return _Filler(outbox).queue(number, verdict)


class _Filler:
    def __init__(self, outbox: Outbox) -> None:
        self.outbox, self.match, self.state = outbox, outbox.match, outbox.state

    def queue(self, number: int, verdict: Verdict) -> Queued:
        timeline = self.match.timeline
        audiences = (*AUDIENCES, View.SPECTATOR) if self.state.get(HAS_SPECTATORS) else AUDIENCES
        viewers = pictures.viewers_of(timeline, number, audiences)
        if verdict.change:
            withdrawn = withdrawals.outdated_by_correction(self.state, timeline, verdict.notices)
            self.state.withdraw(withdrawn)
            drafts = [self._after_correction(number, view, verdict.notices.get(view), viewers) for view in audiences]
        else:
            withdrawn = withdrawals.outdated_by_play(self.state, timeline, verdict)
            self.state.withdraw(withdrawn)
            if verdict.is_misplaced:
                return Queued([], {}, withdrawn)
            told = posts_for(timeline, number)
            if View.SPECTATOR in audiences:
                told[View.SPECTATOR] = spectators_post(timeline, number)
            drafts = [self._after_line(number, view, told.get(view, ()), verdict, viewers) for view in audiences]
        deadlines, now = self._move_deadlines(verdict), self.outbox.timekeeper.now()
        # A board that is due but has not gone out is still the held one, whichever entry now shows it.
        held = bool(deadlines.preparation and deadlines.preparation.waits_for_board) or deadlines.holds_board(now)
        items = [item for draft in drafts for item in self._items(draft, held, has_long_turn(deadlines))]
        # An acknowledgement that is still worth having comes before the result that it led to.
        if any(event.completes for event in verdict.events):
            items.sort(key=lambda item: not (item.passing and item.kind == "text"))
        self.state.add(items)
        is_board_waiting = held and any(item.held for item in self.outbox.waiting())
        self.outbox.timekeeper.save(deadlines.with_board_waiting(is_board_waiting, now))
        self.outbox.note_withdrawn(withdrawn)
        shown = {draft.item.audience: self.outbox.dialect.whole(draft.post) for draft in drafts if draft.is_posted}
        shown.pop(View.SPECTATOR, None)
        return Queued([item for item in items if not item.done], shown, withdrawn)

    def _after_line(self, number: int, view: View, post: Post, verdict: Verdict, viewers: Sequence[View]) -> _Draft:
        own = [event for event in verdict.events if event.to is view and view in AUDIENCES]
        passing = bool(verdict.refusal) or (bool(own) and all(event.acknowledges for event in own))
        is_pointless = bool(own) and all(is_stale(event, verdict.events) for event in own)
        is_offered = view is View.PUBLIC and view not in viewers and self._offers_notice(verdict)
        fate: Fate = "withdrawn" if is_pointless or is_offered else "waiting"
        item = OutboxItem(number, view, "text", "", passing=passing, fate=fate)
        if "unconfirmed" in verdict.fields:
            item = item._replace(tells=())
        if view not in viewers:
            return _Draft(item, post, None)
        before, after = (self.match.timeline.moments[n].position for n in (max(0, number - 1), number))
        is_news = view.seat is None or not number or own or has_private_news(before, after, view)
        return _Draft(item, post, "waiting" if is_news else "withdrawn")

    def _offers_notice(self, verdict: Verdict) -> bool:
        """A host who copies is spared the paste that only says that a sealed move is in."""
        return one_paste.is_slot_notice(verdict.events) and self.outbox.is_only_copied()

    def _after_correction(self, number: int, view: View, notice: Notice | None, viewers: Sequence[View]) -> _Draft:
        # A script that posts by itself needs the corrected board even where the outbox does not.
        board: Fate | None = "withdrawn" if view in viewers else None
        if notice is None:
            return _Draft(OutboxItem(number, view, "text", ""), (), board)
        post = correction_post(self.match.timeline, number, view, notice)
        if notice.is_owed and not (post or notice.needs_board):
            # The room's notice tells this player all that there is, and the next correction must know so.
            self.state.add([OutboxItem(number, view, "text", "", tells=notice.tells, fate="skipped")])
        return _Draft(
            OutboxItem(number, view, "text", "", tells=notice.tells), post, "waiting" if notice.needs_board else board
        )

    def _items(self, draft: _Draft, held: bool, is_long_turn: bool) -> Iterator[OutboxItem]:
        text, post = draft.item, list(draft.post)
        receipt = [Block(f"Receipt {shown_receipt(self.match.timeline.entries[text.entry])}")]
        if draft.board == "waiting" and self.outbox.draws and not held:
            # It is in the picture's footer.
            receipt = []
        as_text = draft.board == "waiting" and not self.outbox.draws
        boards = self.outbox.text_boards(text.entry, text.audience) if as_text else []
        passing = pictures.passing_positions(self.match.timeline, text.entry, text.audience)
        if not self.outbox.draws:
            boards = [
                *(block for each in passing for block in self.outbox.as_text(each, text.audience)),
                *boards,
            ]
        parts = [(text, post + boards)]
        if boards and (held or text.done):
            parts = [(text, post), (text._replace(held=held, tells=(), passing=held, fate="waiting"), boards)]
        dialect = self.outbox.dialect
        if is_long_turn and text.audience is View.PUBLIC:
            dialect = dialect._replace(limit=dialect.limit - CLOSING_ROOM)
        for item, blocks in parts:
            messages = dialect.messages([*blocks, *receipt]) if blocks else ()
            yield from (item._replace(content=message) for message in messages)
        for digest in self._own_pictures(draft):
            yield OutboxItem(text.entry, text.audience, "picture", path_to_post(digest, text.audience), tells=())
        for _ in passing if self.outbox.draws else ():
            yield OutboxItem(text.entry, text.audience, "picture", self._next_name(text.audience), tells=())
        if draft.board and self.outbox.draws:
            name = self._next_name(text.audience)
            yield OutboxItem(
                text.entry, text.audience, "picture", name, held, passing=text.passing or held, fate=draft.board
            )

    def _own_pictures(self, draft: _Draft) -> Iterator[str]:
        """Those of the lines that the post tells of."""
        item = draft.item
        lines = {item.entry} if item.tells is None else {line for line, texts in item.tells if texts}
        chain = self.match.timeline.now.position.backwards() if draft.is_posted else iter(())
        for position in islice(chain, 1 if item.tells is None else None):
            for event in addressed(position.events, item.audience) if position.entry in lines else ():
                if digest := event.picture or (event.picture_file and digest_of(self.match, event.picture_file)):
                    yield digest

    def _move_deadlines(self, verdict: Verdict) -> Deadlines:
        room, timekeeper = verdict.notices.get(View.PUBLIC), self.outbox.timekeeper
        takes_back_words = bool(verdict.change and verdict.change.is_only_words)
        is_noticed = bool(room and room.is_owed) and not takes_back_words
        deadlines, goes_on = timekeeper.after_entry(self.match.timeline, is_noticed)
        if not goes_on and deadlines.paused_at is None:
            self.state.withdraw(self.outbox.clock_items())
        return deadlines

    def _next_name(self, audience: View) -> str:
        folder = "public" if audience is View.PUBLIC else f"private/{audience.value}"
        numbers = count(self.state.get(folder, 0))
        # Unlike Path.exists, this never raises for a folder that cannot be read.
        number = next(n for n in numbers if not lexists(self.match.folder / f"{folder}/{n:03}.png"))
        self.state.set(folder, number + 1)
        return f"{folder}/{number:03}.png"
