"""What is to be posted, and where. Items wait in the database until they are copied or sent."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from os.path import lexists
from pathlib import Path
from typing import Literal

from host.outbox.clock import Clock
from host.outbox.storage import OutboxStorage
from host.posts import own_pictures, pictures
from host.posts.dialects import DIALECTS, Block, Dialect, Post, length
from host.setups.looks import look_of
from matches.files.text_files import os_error_text
from matches.record.entries import shown_receipt
from matches.record.entry_types import Delivered, Fields, RefusalEntry
from matches.store.match import Match
from matches.views.outbox_item import NO_ENTRY, About, Fate, OutboxItem
from render.theme.look import Look
from rules.events import Refusal
from rules.frame import with_names
from rules.seats import View, named

MOST_LISTED = 8
MADE_GOOD_WITHIN = 12
"""How many entries back a picture that could not be written is tried again."""
COUNTDOWN_ROOM = 40
TOLD_TO_LOOK = "told to look"
"""The key of the claimed items' ids that the host has been told to look for."""
MAY_HAVE_ARRIVED = "This was being sent, and it may have arrived. Look before you paste it."


def destination(audience: View) -> str:
    return f"ONLY {audience.seat}" if audience.seat else "ROOM" if audience is View.PUBLIC else "SPECTATORS"


def where_to_paste(audience: View) -> str:
    places = {View.PUBLIC: "in the public room", View.SPECTATOR: "for the spectators, where no player can see it"}
    return f"Paste it {places.get(audience, f'in private, to {audience.seat} alone')}."


def item_name(item: OutboxItem) -> str:
    return f"{destination(item.audience)} {item.kind}"


class Outbox:
    def __init__(
        self, match: Match, dialect: Dialect, now: Callable[[], float], draws: bool = True, stamp: str = ""
    ) -> None:
        """Unless it `draws`, boards go out as text."""
        self.match, self.dialect, self.draws, self.stamp = match, dialect, draws, stamp
        self.now = now
        self.state = OutboxStorage(match.archive.db, match.id)

    def clock(self) -> Clock:
        return Clock.load(self.state, self.match.timeline.now.game.waiting())

    def withholds_board(self) -> bool:
        return self.clock().withholds_board(self.now())

    def skip(self, which: str) -> list[OutboxItem]:
        """Drop the next item, a numbered one or all of them."""
        items = self.waiting() if which else self.due()[:1]
        if which.lower() not in ("", "all"):
            items = [self.numbered(which)]
        if not items:
            raise Refusal("usage", "Nothing is waiting to be posted.")
        self.finish(items, "skipped")
        return items

    def add(self, audience: View, about: About, parts: Sequence[Post | Path]) -> list[OutboxItem]:
        """Queue texts and pictures that belong to no entry."""
        items, pattern = [], OutboxItem(NO_ENTRY, audience, "text", "", passing=about == "announcement", about=about)
        for part in parts:
            if isinstance(part, Path):
                items.append(pattern._replace(kind="picture", content=part.relative_to(self.match.folder).as_posix()))
            else:
                items += [pattern._replace(content=text) for text in self.dialect.messages(part)]
        with self.match.archive.db.writing():
            self.state.add(items)
        return items

    def replace_refusal(self, entry: RefusalEntry, post: Post) -> list[OutboxItem]:
        """Queue this in place of whatever still waits of a refusal."""
        pattern = OutboxItem(entry["entry"], View(entry["seat"]), "text", "", passing=True)
        messages = self.dialect.messages([*post, Block(f"Receipt {shown_receipt(entry)}")])
        items = [pattern._replace(content=text) for text in messages]
        with self.match.archive.db.writing():
            self.state.withdraw(item for item in self.state.passing() if item.entry == entry["entry"])
            self.state.add(items)
        return items

    def next_paste(self) -> list[OutboxItem]:
        """The next item, with that audience's following texts if they fit in the same message."""
        due = self.due()
        own = [item for item in due if item.audience is due[0].audience]
        paste = own[:1]
        for item in takewhile(lambda item: item.kind == "text", own[1:] if paste and paste[0].kind == "text" else ()):
            if length(self.text_of([*paste, item])) + COUNTDOWN_ROOM > self.dialect.limit:
                break
            paste.append(item)
        return paste

    @staticmethod
    def text_of(items: Sequence[OutboxItem]) -> str:
        return "\n\n".join(item.content for item in items if item.kind == "text")

    def text_to_paste(self, items: Sequence[OutboxItem]) -> str:
        return self.text_of(items) + (self.countdown(items) if self.dialect is DIALECTS["discord"] else "")

    def is_prompt(self, items: Sequence[OutboxItem]) -> bool:
        """Whether these hold the room's last text before the clock starts."""
        if self.clock().started is not None:
            return False
        last = [item for item in self.due() if item.audience is View.PUBLIC and item.kind == "text"][-1:]
        return bool(last) and last[0] in items

    def countdown(self, items: Sequence[OutboxItem]) -> str:
        """Discord's live countdown, for the post that starts the clock."""
        clock = self.clock()
        fits = length(self.text_of(items)) + COUNTDOWN_ROOM <= DIALECTS["discord"].limit
        if clock.seconds is None or not fits or not self.is_prompt(items):
            return ""
        return f"\nTime is up <t:{round(self.now()) + clock.prepare + clock.seconds}:R>."

    def path(self, item: OutboxItem) -> Path:
        return self.match.folder / item.content

    def draw(self, item: OutboxItem, look: Look | None = None) -> Path:
        """The item's picture, written now if it is not there yet."""
        path, match = self.path(item), self.match
        if item.entry == NO_ENTRY and not lexists(path):
            raise Refusal("storage", f"{path} has gone. /skip it, and ask for it again.")
        try:
            if not path.exists() and item.content.startswith(own_pictures.POSTED):
                band = named(pictures.band_for(item.audience), match.timeline.details.names)
                own_pictures.draw(path, match.folder, band)
            elif not path.exists():
                frame = pictures.full_frame(match.timeline, item.entry, item.audience, match.id, self.stamp)
                pictures.save(frame, path, look or look_of(match))
        except OSError as error:
            raise Refusal(
                "storage", f"Could not write {path} ({os_error_text(error)}). It will be tried again."
            ) from None
        return path

    def recent_pictures(self) -> list[OutboxItem]:
        entries = len(self.match.timeline.entries)
        items = self.state.since(max(0, entries - MADE_GOOD_WITHIN))
        pictured = (item for item in items if item.kind != "text" and item.entry < entries)
        return [item for item in pictured if item.fate != "withdrawn" or item.entry == entries - 1]

    def waiting(self) -> list[OutboxItem]:
        return [item for item in self.state.outbox() if not item.done]

    def due(self) -> list[OutboxItem]:
        withheld = self.withholds_board()
        return [item for item in self.waiting() if not (item.held and withheld)]

    def numbered(self, word: str) -> OutboxItem:
        items = self.state.outbox()
        if not (word.isascii() and word.isdigit() and len(word) < 9 and 1 <= int(word) <= len(items)):
            raise Refusal("usage", f"The outbox has no item “{word[:20]}”. {self.listing() or 'It is empty.'}")
        return items[int(word) - 1]

    def finish(
        self,
        items: Sequence[OutboxItem],
        fate: Literal["delivered", "skipped"] = "delivered",
        posted: float | None = None,
    ) -> None:
        """These have left the outbox, at that time by the chat's own clock. The players' last one starts the clock."""
        with self.match.archive.db.writing():
            self.state.finish(items, fate)
            self._note_for_the_record([item for item in items if item.about == "entry"], fate)
            if gone := {item.id for item in items} & set(claimed := self.state.get("claimed", [])):
                self.state.set("claimed", [key for key in claimed if key not in gone])
            self._start_clock(items, posted)

    def _note_for_the_record(self, items: Sequence[OutboxItem], fate: Fate) -> None:
        entries = self.match.timeline.entries
        refusals = [item for item in items if entries[item.entry]["kind"] == "refusal"]
        if fate == "delivered" and (quoted := [[item.entry, item.audience] for item in refusals if item.tells is None]):
            self.state.set("refusals sent", self.state.get("refusals sent", []) + quoted)
        before = self.state.unrecorded_skips()
        skips = set(before)
        if fate == "skipped" or skips:
            for entry, audience in {(item.entry, item.audience) for item in items if item not in refusals}:
                post = [item for item in self.state.since(entry) if (item.entry, item.audience) == (entry, audience)]
                lines = {entry, *(line for item in post for line, texts in item.tells or () if texts)}
                if all(item.fate in ("skipped", "withdrawn") for item in post):
                    skips |= {(line, audience) for line in lines}
                else:
                    skips -= {(line, audience) for line in lines}
        if skips != before:
            self.state.keep_unrecorded_skips(skips)
            self.match.read_skips()

    def _start_clock(self, items: Sequence[OutboxItem], posted: float | None) -> None:
        clock = self.clock()
        if clock.started is not None:
            return
        due = {item.audience for item in self.due()} - {View.SPECTATOR}
        if posted and View.PUBLIC not in due and any(item.audience is not View.SPECTATOR for item in items):
            clock = replace(clock, prompted=clock.prompted or posted)
        (clock if due else replace(clock, started=self.now(), posted=posted if clock.prompted else None)).save(
            self.state
        )

    def claim(self, items: Sequence[OutboxItem]) -> None:
        """These are about to be sent, so from now on they may have arrived, whatever becomes of the sender."""
        self.state.set("claimed", sorted({*self.state.get("claimed", []), *(item.id for item in items)}))

    def is_waiting(self, item: OutboxItem) -> bool:
        return any(each.id == item.id for each in self.waiting())

    def is_claimed(self, item: OutboxItem) -> bool:
        return item.id in self.state.get("claimed", [])

    def has_doubtful_post(self) -> bool:
        """Whether the host has been told to look for an item that still waits."""
        warned = self.state.get(TOLD_TO_LOOK, [])
        return bool(warned) and any(item.id in warned for item in self.waiting())

    def unclaim(self, items: Sequence[OutboxItem]) -> None:
        """These surely did not arrive."""
        self.state.set("claimed", sorted({*self.state.get("claimed", [])} - {item.id for item in items}))

    def give_up_claim(self, outdated: Sequence[OutboxItem]) -> bool:
        """An item that may have arrived must be corrected, and not silently withdrawn. True if there was one."""
        doubtful = [item for item in outdated if self.is_claimed(item)]
        if doubtful:
            self.state.finish(doubtful, "skipped")
            self.unclaim(doubtful)
        return bool(doubtful)

    def note_fates(self, fields: Fields) -> None:
        """Let the next entry record the refusals that were delivered, and the posts that were skipped."""
        if sent := self.state.get("refusals sent"):
            parts: list[Delivered] = [{"entry": entry, "to": to, "texts": []} for entry, to in dict(sent).items()]
            fields["delivered"] = [*fields.get("delivered", ()), *parts]
            self.state.set("refusals sent", [])
        if skipped := self.state.unrecorded_skips():
            fields["skipped"] = [{"entry": entry, "to": to.value} for entry, to in sorted(skipped)]
            self.state.keep_unrecorded_skips(set())

    def listing(self) -> str:
        waiting = self.state.waiting_count()
        items = [(number, item) for number, item in enumerate(self.state.outbox(10 * MOST_LISTED), 1) if not item.done]
        held = " (held)" if any(item.held for _, item in items) and self.withholds_board() else ""
        shown = [f"{n} {item_name(item)}{held if item.held else ''}" for n, item in items[:MOST_LISTED]]
        return ", ".join(shown + ([f"and {waiting - len(shown)} more"] if waiting > len(shown) else []))

    def text_boards(self, number: int, audience: View) -> list[Block]:
        from render.output.terminal import board_text

        timeline = self.match.timeline
        shown = pictures.bare_frame(timeline, timeline.moments[number].position, audience)
        return [Block(board_text(board).plain, "code") for board in with_names(shown.scene, shown.names).boards]
