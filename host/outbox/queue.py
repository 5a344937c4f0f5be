"""What is to be posted, and where. Items wait in the database until they are copied or sent."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Literal, NamedTuple

from host.outbox import withdrawals
from host.outbox.clock import Clock
from host.posts import pictures
from host.posts.dialects import Block, Dialect, Post
from host.posts.texts import posts_for, retelling, same_step
from matches.entries import shown_receipt
from matches.entry_types import Delivered
from matches.host_state import NO_ENTRY, Fate, HostState, Item
from matches.match import Match
from matches.notices import Notice
from matches.textfiles import why
from matches.verdict import Verdict
from rules.events import Refusal, is_stale
from rules.frame import with_names
from rules.seats import AUDIENCES, View

MOST_LISTED = 8
MADE_GOOD_WITHIN = 12
"""How many entries back a picture that could not be written is tried again."""
CLOCKS_KEPT = 12


class Queued(NamedTuple):
    items: list[Item]
    texts: dict[View, str]
    """Each audience's new post, whole."""
    withdrawn: list[Item]


class _Draft(NamedTuple):
    """What one audience is to get of an entry."""

    item: Item
    """The pattern for its text items."""
    post: Post
    board: Fate | None

    @property
    def is_posted(self) -> bool:
        return bool(self.post) and not self.item.done


def destination(item: Item) -> str:
    return f"ONLY {item.audience.seat}" if item.audience.seat else "ROOM"


def item_name(item: Item) -> str:
    return f"{destination(item)} {item.kind}"


class Outbox:
    def __init__(
        self, match: Match, dialect: Dialect, now: Callable[[], float], draws: bool = True, stamp: str = ""
    ) -> None:
        """Unless it `draws`, boards go out as text."""
        self.match, self.dialect, self.draws, self.stamp = match, dialect, draws, stamp
        self.now = now
        self.state = HostState(match.archive.db, match.id)

    def clock(self) -> Clock:
        return Clock.load(self.state, self.match.timeline.now.game.waiting())

    def withholds_board(self) -> bool:
        return self.clock().withholds_board(self.now())

    def skip(self, which: str) -> list[Item]:
        """Drop the next item, a numbered one or all of them."""
        items = self.waiting() if which else self.due()[:1]
        if which.lower() not in ("", "all"):
            items = [self.numbered(which)]
        if not items:
            raise Refusal("usage", "Nothing is waiting to be posted.")
        self.finish(items, "skipped")
        return items

    def queue(self, number: int, verdict: Verdict) -> Queued:
        """Bring the outbox into line with a new entry, in that entry's own transaction, so that nothing is lost."""
        timeline = self.match.timeline
        viewers = pictures.viewers_of(timeline, number)
        if verdict.change:
            self.state.restore(withdrawals.true_again(self.state, timeline, verdict))
            withdrawn = withdrawals.outdated_by_correction(self.state, timeline, verdict.notices)
            self.state.withdraw(withdrawn)
            drafts = [self._after_correction(number, view, verdict.notices.get(view), viewers) for view in AUDIENCES]
        else:
            withdrawn = withdrawals.outdated_by_play(self.state, timeline, verdict)
            self.state.withdraw(withdrawn, by=number)
            told = posts_for(timeline, number)
            drafts = [self._after_line(number, view, told.get(view, ()), verdict, viewers) for view in AUDIENCES]
        self._set_clock(number, verdict)
        held = self.withholds_board()
        items = [item for draft in drafts for item in self._items(draft, held)]
        # An acknowledgement that is still worth having comes before the result that it led to.
        if any(event.completes for event in verdict.events):
            items.sort(key=lambda item: not (item.passing and item.kind == "text"))
        self.state.add(items)
        shown = {draft.item.audience: self.dialect.whole(draft.post) for draft in drafts if draft.is_posted}
        return Queued([item for item in items if not item.done], shown, withdrawn)

    def _after_line(self, number: int, view: View, post: Post, verdict: Verdict, viewers: Sequence[View]) -> _Draft:
        own = [event for event in verdict.events if event.to is view]
        passing = bool(verdict.refusal) or (bool(own) and all(event.acknowledges for event in own))
        is_pointless = bool(own) and all(is_stale(event, verdict.events) for event in own)
        item = Item(number, view, "text", "", passing=passing, fate="withdrawn" if is_pointless else "waiting")
        return _Draft(item, post, "waiting" if view in viewers else None)

    def _after_correction(self, number: int, view: View, notice: Notice | None, viewers: Sequence[View]) -> _Draft:
        # A script that posts by itself needs the corrected board even where the outbox does not.
        board: Fate | None = "withdrawn" if view in viewers else None
        if notice is None:
            return _Draft(Item(number, view, "text", ""), (), board)
        post = retelling(self.match.timeline, number, view, notice)
        if notice.is_owed and not (post or notice.needs_board):
            # The room's notice tells this player all that there is, and the next correction must know so.
            self.state.add([Item(number, view, "text", "", tells=notice.tells, fate="skipped")])
        return _Draft(
            Item(number, view, "text", "", tells=notice.tells), post, "waiting" if notice.needs_board else board
        )

    def _items(self, draft: _Draft, held: bool) -> Iterator[Item]:
        text, post = draft.item, list(draft.post)
        receipt = Block(f"Receipt {shown_receipt(self.match.timeline.entries[text.entry])}")
        as_text = draft.board == "waiting" and not self.draws
        boards = self._text_boards(text.entry, text.audience) if as_text else []
        parts = [(text, post + boards)]
        if boards and (held or text.done):
            parts = [(text, post), (text._replace(held=held, tells=(), passing=held, fate="waiting"), boards)]
        for item, blocks in parts:
            yield from (item._replace(content=m) for m in (self.dialect.messages([*blocks, receipt]) if blocks else ()))
        if draft.board and self.draws:
            name = self._next_name(text.audience)
            yield Item(text.entry, text.audience, "picture", name, held, passing=text.passing or held, fate=draft.board)

    def _set_clock(self, number: int, verdict: Verdict) -> None:
        """A new step has a new clock. A slip that the room never heard of gives back the one that was running."""
        timeline, room = self.match.timeline, verdict.notices.get(View.PUBLIC)
        if same_step(timeline, number) and not (room and room.is_owed):
            return
        earlier = dict(self.state.get("clocks", []))
        is_unnoticed = verdict.change and not (room and (room.is_owed or room.post))
        since = (n for n in earlier if timeline.moments[n - 1].position is timeline.now.position)
        kept = earlier.get(max(since, default=0)) if is_unnoticed else None
        self.state.set("clocks", [*earlier.items(), (number, self.state.get("clock"))][-CLOCKS_KEPT:] if number else [])
        (Clock(**kept) if kept else Clock.for_step(timeline.now.game.waiting())).save(self.state)

    def path(self, item: Item) -> Path:
        return self.match.folder / item.content

    def draw(self, item: Item) -> Path:
        """The item's picture, written now if it is not there yet."""
        path, match = self.path(item), self.match
        if item.entry == NO_ENTRY and not lexists(path):
            raise Refusal("storage", f"{path} has gone. /skip it, and ask for the explanation again.")
        try:
            if not path.exists():
                pictures.save(
                    pictures.full_frame(match.timeline, item.entry, item.audience, match.id, self.stamp), path
                )
        except OSError as error:
            raise Refusal("storage", f"Could not write {path} ({why(error)}). It will be tried again.") from None
        return path

    def recent_pictures(self) -> list[Item]:
        entries = len(self.match.timeline.entries)
        items = self.state.since(max(0, entries - MADE_GOOD_WITHIN))
        pictured = (item for item in items if item.kind != "text" and item.entry < entries)
        return [item for item in pictured if item.fate != "withdrawn" or item.entry == entries - 1]

    def waiting(self) -> list[Item]:
        return [item for item in self.state.outbox() if not item.done]

    def due(self) -> list[Item]:
        withheld = self.withholds_board()
        return [item for item in self.waiting() if not (item.held and withheld)]

    def numbered(self, word: str) -> Item:
        items = self.state.outbox()
        if not (word.isascii() and word.isdigit() and len(word) < 9 and 1 <= int(word) <= len(items)):
            raise Refusal("usage", f"The outbox has no item “{word[:20]}”. {self.listing() or 'It is empty.'}")
        return items[int(word) - 1]

    def finish(self, items: Sequence[Item], fate: Literal["delivered", "skipped"] = "delivered") -> None:
        """These have left the outbox. The last one starts the clock."""
        with self.match.archive.db.writing():
            self.state.finish(items, fate)
            refusals = [item for item in items if self.match.timeline.entries[item.entry]["kind"] == "refusal"]
            if fate == "delivered" and (sent := [[i.entry, i.audience] for i in refusals if i.entry != NO_ENTRY]):
                self.state.set("refusals sent", self.state.get("refusals sent", []) + sent)
            if (clock := self.clock()).started is None and not self.due():
                clock.start(self.now()).save(self.state)

    def take_sent_refusals(self) -> list[Delivered]:
        """The refusals that were delivered since the last entry, for the next one to record."""
        if sent := self.state.get("refusals sent", []):
            self.state.set("refusals sent", [])
        return [{"entry": entry, "to": to, "texts": []} for entry, to in dict(sent).items()]

    def listing(self) -> str:
        waiting = self.state.waiting_count()
        items = [(number, item) for number, item in enumerate(self.state.outbox(10 * MOST_LISTED), 1) if not item.done]
        held = " (held)" if any(item.held for _, item in items) and self.withholds_board() else ""
        shown = [f"{n} {item_name(item)}{held if item.held else ''}" for n, item in items[:MOST_LISTED]]
        return ", ".join(shown + ([f"and {waiting - len(shown)} more"] if waiting > len(shown) else []))

    def _next_name(self, audience: View) -> str:
        folder = f"private/{audience.value}" if audience.seat else "public"
        numbers = count(self.state.get(folder, 0))
        # Unlike Path.exists, this never raises for a folder that cannot be read.
        number = next(n for n in numbers if not lexists(self.match.folder / f"{folder}/{n:03}.png"))
        self.state.set(folder, number + 1)
        return f"{folder}/{number:03}.png"

    def _text_boards(self, number: int, audience: View) -> list[Block]:
        from render.terminal import board_text

        timeline = self.match.timeline
        shown = pictures.bare_frame(timeline, timeline.moments[number].position, audience)
        return [Block(board_text(board).plain, "code") for board in with_names(shown.scene, shown.names).boards]
