"""What is to be posted, and where. Items wait in the database until they are copied or sent."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from os.path import lexists
from pathlib import Path

from host import pictures
from host.clock import Clock
from host.dialects import Block, Dialect
from host.judge import Verdict
from host.posts import AUDIENCES, posts_for
from host.withdrawals import superseded
from matches.desk_state import NO_ENTRY, DeskState, Item
from matches.entries import shown_receipt
from matches.match import Match
from matches.textfiles import why
from rules.events import Refusal
from rules.frame import with_names
from rules.seats import View

MOST_LISTED = 8
MADE_GOOD_WITHIN = 12
"""How many entries back a picture that could not be written is tried again."""


def destination(item: Item) -> str:
    return f"ONLY {item.audience.seat}" if item.audience.seat else "ROOM"


def described(item: Item) -> str:
    return f"{destination(item)} {item.kind}"


class Outbox:
    def __init__(self, match: Match, dialect: Dialect, draws: bool = True, stamp: str = "") -> None:
        """Unless it `draws`, boards go out as text."""
        self.match, self.dialect, self.draws, self.stamp = match, dialect, draws, stamp
        self.state = DeskState(match.archive.db, match.id)

    def clock(self) -> Clock:
        return Clock.load(self.state, self.match.timeline.now.game.waiting())

    def queue(self, number: int, verdict: Verdict) -> list[Item]:
        """Add its posts and pictures, in the entry's own transaction, so that none can be lost."""
        viewers, items = pictures.viewers_of(self.match.timeline, number), []
        outdated = superseded(self.state, self.match.timeline, verdict, viewers)
        self.state.withdraw(outdated.items)
        posts = posts_for(self.match.timeline, number, outdated.notices(self.match.timeline))
        receipt = Block(f"Receipt {shown_receipt(self.match.timeline.entries[number])}")
        held = self.clock().withholds_board
        for audience in AUDIENCES:
            post = list(posts.get(audience, ()))
            boards = self._text_boards(number, audience) if audience in viewers and not self.draws else []
            for blocks, is_held in ((post, False), (boards, True)) if held else ((post + boards, False),):
                messages = self.dialect.messages([*blocks, receipt]) if blocks else []
                items += [
                    Item(number, audience, "text", text, is_held, outdated.since.get(audience)) for text in messages
                ]
            if audience in viewers and self.draws:
                items.append(Item(number, audience, "picture", self._next_name(audience), held))
        self.state.add(items)
        return items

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
        return [item for item in items if item.kind != "text" and item.entry < entries]

    def waiting(self) -> list[Item]:
        return [item for item in self.state.outbox() if not item.done]

    def due(self) -> list[Item]:
        withheld = self.clock().withholds_board
        return [item for item in self.waiting() if not (item.held and withheld)]

    def numbered(self, word: str) -> Item:
        items = self.state.outbox()
        if not (word.isascii() and word.isdigit() and len(word) < 9 and 1 <= int(word) <= len(items)):
            raise Refusal("usage", f"The outbox has no item “{word[:20]}”. {self.listing() or 'It is empty.'}")
        return items[int(word) - 1]

    def finish(self, items: Sequence[Item]) -> None:
        """These have been copied or sent. The last one starts the clock."""
        with self.match.archive.db.writing():
            self.state.mark_done(items)
            if (clock := self.clock()).started is None and not self.due():
                clock.start().save(self.state)

    def listing(self) -> str:
        waiting = self.state.waiting_count()
        items = [(number, item) for number, item in enumerate(self.state.outbox(10 * MOST_LISTED), 1) if not item.done]
        held = " (held)" if any(item.held for _, item in items) and self.clock().withholds_board else ""
        shown = [f"{n} {described(item)}{held * item.held}" for n, item in items[:MOST_LISTED]]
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
