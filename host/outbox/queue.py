"""What is to be posted, and where. Items wait in the database until they are copied or sent."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from os.path import lexists
from pathlib import Path
from typing import Literal

from host.clock import steps, wording
from host.clock.deadlines import Deadlines
from host.clock.timekeeper import Timekeeper
from host.outbox import one_paste
from host.outbox.storage import REFUSALS_SENT, OutboxStorage
from host.posts import own_pictures, pictures
from host.posts.dialects import DIALECTS, Block, Dialect, Post, length
from host.setups.looks import look_of
from matches.files.text_files import os_error_text
from matches.record.entries import shown_receipt
from matches.record.entry_types import Delivered, Fields, RefusalEntry
from matches.replay.timeline import Position
from matches.store.match import Match
from matches.store.match_values import CLAIMED, RESTORED, TOLD_TO_LOOK
from matches.views.outbox_item import NO_ENTRY, About, Fate, OutboxItem
from render.theme.look import Look
from rules.events import Refusal
from rules.frame import with_names
from rules.seats import SEATS, Seat, View, named

MOST_LISTED = 8
MOST_AT_ONCE = 80
"""How many items are looked at together, however many wait."""
REDRAW_WITHIN = 12
"""How many entries back a picture that could not be written is tried again."""
CLOSING_ROOM = 300
"""The characters that a post may need for the lines that say when a move is due."""
MISLEADING_COUNTDOWN = 10
"""A countdown that gives a player this many seconds too few is put right in a later post."""
BOARD_IS_HELD = "The board is not due yet. If both players agree to end the preparation: /clock ready"
HISTORY_IS_UNKNOWN = "This match came from a bare record, which cannot say what was posted, or keep the clock."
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
        self.state = OutboxStorage(match.archive.db, match.id)
        self.timekeeper = Timekeeper(self.state, now)
        self.pictures_go_alone = False
        """Whether a picture is copied in place of the text that it carries."""
        self.is_only_copied: Callable[[], bool] = lambda: False
        """Whether every post is copied by hand, with no bot or webhook to send it."""
        self._is_carried: dict[tuple[int, str], bool] = {}

    def deadlines(self) -> Deadlines:
        return self.timekeeper.stored() or steps.first_deadlines(self.match.timeline.now.position)

    def holds_board(self) -> bool:
        return self.deadlines().holds_board(self.timekeeper.now())

    def clock_items(self) -> list[OutboxItem]:
        """The announcements of a pause, or of a moved deadline, that are still to be posted."""
        return [item for item in self.waiting() if item.about == "clock"]

    def skip(self, which: str) -> list[OutboxItem]:
        """Drop the next item, a numbered one or all of them."""
        items = self.waiting() if which else next(iter(self.pastes(self.due())), [])
        if which.lower() not in ("", "all"):
            items = self.numbered(which)
        if not items:
            raise Refusal("usage", "Nothing is waiting to be posted.")
        self.finish(items, "skipped")
        return items

    def add(self, audience: View, about: About, parts: Sequence[Post | Path], ending: str = "") -> list[OutboxItem]:
        """Queue texts and pictures that belong to no entry. `ending` is already in the platform's markup."""
        items, pattern = [], OutboxItem(NO_ENTRY, audience, "text", "", passing=about == "announcement", about=about)
        for part in parts:
            if isinstance(part, Path):
                items.append(pattern._replace(kind="picture", content=part.relative_to(self.match.folder).as_posix()))
            else:
                items += [pattern._replace(content=text + ending) for text in self.dialect.messages(part)]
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

    def pastes(self, items: Sequence[OutboxItem]) -> list[list[OutboxItem]]:
        """The items, grouped as they are copied: each by itself, or a picture and then the text that it carries."""
        found: list[list[OutboxItem]] = []
        last_for: dict[View, list[OutboxItem]] = {}
        needed = self._texts_about_time(items) if self.pictures_go_alone else []
        for item in items:
            last = last_for.get(item.audience)
            if last and self.pictures_go_alone and last[0] not in needed and self._carries(item, last[0]):
                last.insert(0, item)
            else:
                last_for[item.audience] = [item]
                found.append(last_for[item.audience])
        return found

    def _carries(self, picture: OutboxItem, text: OutboxItem) -> bool:
        is_one_post = (text.kind, picture.kind) == ("text", "picture") and text.entry == picture.entry != NO_ENTRY
        if not is_one_post or text.fate != picture.fate:
            return False
        if (key := (picture.id, picture.content)) not in self._is_carried:
            try:
                self._is_carried[key] = bool(pictures.post_in(self.draw(picture)))
            except (Refusal, OSError):
                return False
        return self._is_carried[key]

    def _texts_about_time(self, items: Sequence[OutboxItem]) -> list[OutboxItem]:
        """Those that will say when a long turn is due, or that a player has less time than a picture states."""
        deadlines, prompts = self.deadlines(), self.match.timeline.now.game.waiting()
        allowed = {seat: deadlines.players[seat].allowed for seat in deadlines.awaited}
        is_as_stated = allowed == {seat: prompt.seconds for seat, prompt in prompts.items()}
        is_only_preparing = is_as_stated and deadlines.preparation_left(self.timekeeper.now()) > 0
        if not (wording.has_long_turn(deadlines) or (deadlines.has_news and not is_only_preparing)):
            return []
        last_texts = {item.audience: item for item in items if item.kind == "text" and not item.done}
        return [text for text in last_texts.values() if self.sets_deadline([text])]

    def next_paste(self) -> list[OutboxItem]:
        """The next item, with that audience's following texts if they fit in the same message."""
        due = self.due()
        first, *later = self.pastes([item for item in due if item.audience is due[0].audience][:MOST_AT_ONCE]) or [[]]
        for [item, *_] in later if first and first[0].kind == "text" else ():
            if item.kind != "text" or length(self.text_of([*first, item])) + CLOSING_ROOM > self.dialect.limit:
                break
            first.append(item)
        return first

    def carried_text(self) -> OutboxItem:
        """The text of the picture that has just been copied, or else of the next."""
        pastes = self.pastes(self.state.outbox(MOST_AT_ONCE))
        copied = [paste for paste in pastes if paste[0].fate == "delivered"][-1:]
        following = [paste for paste in pastes if not paste[0].done][:1]
        for paste in copied + following:
            if paste[-1].kind == "text":
                return paste[-1]
        raise Refusal("usage", "There is no text to copy.")

    @staticmethod
    def text_of(items: Sequence[OutboxItem]) -> str:
        return "\n\n".join(item.content for item in items if item.kind == "text")

    def text_to_paste(self, items: Sequence[OutboxItem]) -> str:
        text = self.text_of(items)
        closing = self.closing_text() if self.sets_deadline(items) else ""
        return text + closing if length(text + closing) <= self.dialect.limit else text

    def sets_deadline(self, items: Sequence[OutboxItem]) -> bool:
        """Whether these hold the room's last text before a player's time starts, or their deadline moves.

        A player's own last item does too, if it goes out so long after the room's post that this is now misleading.
        """
        audience, deadlines = items[0].audience, self.deadlines()
        own = [item for item in self.due() if item.audience is audience]
        if audience is View.PUBLIC:
            last = [item for item in own if item.kind == "text"][-1:]
            return bool(last) and last[0] in items and bool(self.unprompted() or deadlines.has_news)
        deadline = deadlines.players.get(audience.seat) if audience.seat else None
        if deadline is None or deadline.started is not None or deadline.room_told is None:
            return False
        return bool(own) and own[-1] in items and self.timekeeper.now() - deadline.room_told > MISLEADING_COUNTDOWN

    def unprompted(self) -> list[Seat]:
        """The awaited players of whose turn the room has yet to be told."""
        deadlines = self.deadlines()
        return [seat for seat in deadlines.awaited if deadlines.players[seat].room_told is None]

    def closing_text(self, dialect: Dialect | None = None) -> str:
        """The lines that end such a post, if it goes out now. They are never stored, so they are never out of date."""
        return self._about_time(wording.closing_lines, dialect or self.dialect)

    def due_text(self) -> str:
        """The lines that say when a long turn ends, by the deadlines that are in force."""
        return self._about_time(wording.due_lines, self.dialect) if wording.has_long_turn(self.deadlines()) else ""

    def _about_time(self, lines: Callable[..., list[str]], dialect: Dialect) -> str:
        def worded(text: str) -> str:
            return dialect.escaped(named(text, self.match.timeline.details.names))

        found = lines(self.deadlines(), self.timekeeper.now(), dialect is DIALECTS["discord"], worded)
        return "".join(f"\n{line}" for line in found)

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
            elif not path.exists() and (passing := self._passing_position(item)):
                frame = pictures.frame_of(match.timeline, passing, item.audience, match.id, self.stamp)
                pictures.save(frame, path, look or look_of(match))
            elif not path.exists():
                frame = pictures.full_frame(match.timeline, item.entry, item.audience, match.id, self.stamp)
                post = one_paste.words_for(item, self.state.of_entry(item.entry), self.dialect)
                pictures.save(replace(frame, post=post), path, look or look_of(match))
        except OSError as error:
            raise Refusal(
                "storage", f"Could not write {path} ({os_error_text(error)}). It will be tried again."
            ) from None
        return path

    def _passing_position(self, picture: OutboxItem) -> Position | None:
        """Of an entry's boards for one audience, the first ones are those that its script posted on the way."""
        passing = pictures.passing_positions(self.match.timeline, picture.entry, picture.audience)
        items = self.state.since(picture.entry) if passing else ()
        own = (item for item in items if (item.entry, item.audience) == (picture.entry, picture.audience))
        boards = (i.content for i in own if i.kind != "text" and not i.content.startswith(own_pictures.POSTED))
        return dict(zip(boards, passing, strict=False)).get(picture.content)

    def recent_pictures(self) -> list[OutboxItem]:
        entries = len(self.match.timeline.entries)
        items = self.state.since(max(0, entries - REDRAW_WITHIN))
        pictured = (item for item in items if item.kind != "text" and item.entry < entries)
        return [item for item in pictured if item.fate != "withdrawn" or item.entry == entries - 1]

    def waiting(self) -> list[OutboxItem]:
        return [item for item in self.state.outbox() if not item.done]

    def due(self) -> list[OutboxItem]:
        withheld = self.holds_board()
        return [item for item in self.waiting() if not (item.held and withheld)]

    def require_not_held(self, item: OutboxItem) -> None:
        if item.held and not item.done and self.holds_board():
            raise Refusal("usage", BOARD_IS_HELD)

    def numbered(self, word: str) -> list[OutboxItem]:
        items = self.pastes(self.state.outbox())
        if not (word.isascii() and word.isdigit() and len(word) < 9 and 1 <= int(word) <= len(items)):
            raise Refusal("usage", f"The outbox has no item “{word[:20]}”. {self.listing() or 'It is empty.'}")
        return items[int(word) - 1]

    def finish(
        self,
        items: Sequence[OutboxItem],
        fate: Literal["delivered", "skipped"] = "delivered",
        posted: float | None = None,
    ) -> None:
        """These have left the outbox, at that time by the chat's own clock. A player's last one starts their time."""
        with self.match.archive.db.writing():
            self.state.finish(items, fate)
            if fate == "delivered":
                self.state.note_last_board(items)
            self._note_for_the_record([item for item in items if item.about == "entry"], fate)
            if gone := {item.id for item in items} & set(claimed := self.state.get(CLAIMED, [])):
                self.state.set(CLAIMED, [key for key in claimed if key not in gone])
            self._note_for_the_clock({item.audience for item in items}, posted, was_skipped=fate == "skipped")

    def finish_all(self, posted: float | None) -> None:
        """The host has posted all that is due. That starts the players' time even if nothing waited."""
        with self.match.archive.db.writing():
            self.finish(self.due(), posted=posted)
            self._note_for_the_clock({View.PUBLIC}, posted)

    def _note_for_the_record(self, items: Sequence[OutboxItem], fate: Fate) -> None:
        entries = self.match.timeline.entries
        refusals = [item for item in items if entries[item.entry]["kind"] == "refusal"]
        if fate == "delivered" and (quoted := [[item.entry, item.audience] for item in refusals if item.tells is None]):
            self.state.set(REFUSALS_SENT, self.state.get(REFUSALS_SENT, []) + quoted)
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

    def _note_for_the_clock(self, audiences: Collection[View], posted: float | None, was_skipped: bool = False) -> None:
        """Items for those audiences have left. Another player's item, or the spectators', holds nobody's time up."""
        at, before = posted or self.timekeeper.now(), self.deadlines()
        due = {item.audience for item in self.due()}
        deadlines = before.with_board_waiting(any(item.held for item in self.waiting()), at)
        concerned = [seat for seat in SEATS if View.PUBLIC in audiences or seat.view in audiences]
        if concerned and View.PUBLIC not in due:
            reached = [seat for seat in concerned if seat.view not in due]
            deadlines = deadlines.after_posting(reached, at, posted is not None, was_skipped)
        if deadlines != before:
            self.timekeeper.save(deadlines)

    def note_withdrawn(self, items: Sequence[OutboxItem]) -> None:
        """A player's time starts if all that still held it up has been withdrawn."""
        if not self.unprompted() and (own := {item.audience for item in items if item.audience.seat}):
            self._note_for_the_clock(own, None)

    def claim(self, items: Sequence[OutboxItem]) -> None:
        """These are about to be sent, so from now on they may have arrived, whatever becomes of the sender."""
        self.state.set(CLAIMED, sorted({*self.state.get(CLAIMED, []), *(item.id for item in items)}))

    def is_waiting(self, item: OutboxItem) -> bool:
        return any(each.id == item.id for each in self.waiting())

    def is_claimed(self, item: OutboxItem) -> bool:
        return item.id in self.state.get(CLAIMED, [])

    def held_for_the_host(self) -> set[int]:
        """The ids of the restored items that wait, and of those behind them in the same channel."""
        if not (restored := self.state.get(RESTORED)):
            return set()
        held: set[int] = set()
        audiences: set[View] = set()
        for item in self.waiting():
            if item.id in restored or item.audience in audiences:
                held.add(item.id)
                audiences.add(item.audience)
        return held

    def release_restored(self) -> None:
        self.state.forget(RESTORED)

    def is_history_unknown(self) -> bool:
        """Whether the match is in play and nothing says what was posted, as after a bare record was imported."""
        return not (self.state.has_history() or self.match.timeline.now.game.outcome) and bool(self.unprompted())

    def has_doubtful_post(self) -> bool:
        """Whether the host has been told to look for an item that still waits."""
        warned = self.state.get(TOLD_TO_LOOK, [])
        return bool(warned) and any(item.id in warned for item in self.waiting())

    def unclaim(self, items: Sequence[OutboxItem]) -> None:
        """These surely did not arrive."""
        self.state.set(CLAIMED, sorted({*self.state.get(CLAIMED, [])} - {item.id for item in items}))

    def give_up_claim(self, outdated: Sequence[OutboxItem]) -> bool:
        """An item that may have arrived must be corrected, and not silently withdrawn. True if there was one."""
        doubtful = [item for item in outdated if self.is_claimed(item)]
        if doubtful:
            self.state.finish(doubtful, "skipped")
            self.unclaim(doubtful)
        return bool(doubtful)

    def note_fates(self, fields: Fields) -> None:
        """Let the next entry record the refusals that were delivered, and the posts that were skipped."""
        if sent := self.state.get(REFUSALS_SENT):
            parts: list[Delivered] = [{"entry": entry, "to": to, "texts": []} for entry, to in dict(sent).items()]
            fields["delivered"] = [*fields.get("delivered", ()), *parts]
            self.state.set(REFUSALS_SENT, [])
        if skipped := self.state.unrecorded_skips():
            fields["skipped"] = [{"entry": entry, "to": to.value} for entry, to in sorted(skipped)]
            self.state.keep_unrecorded_skips(set())

    def listing(self) -> str:
        pastes = enumerate(self.pastes(self.state.outbox(MOST_AT_ONCE)), 1)
        waiting = [(number, paste) for number, paste in pastes if not paste[0].done]
        held = " (held)" if any(paste[0].held for _, paste in waiting) and self.holds_board() else ""
        shown = [f"{n} {item_name(paste[0])}{held if paste[0].held else ''}" for n, paste in waiting[:MOST_LISTED]]
        more = len(waiting[MOST_LISTED:]) + self.state.waiting_count() - sum(len(paste) for _, paste in waiting)
        return ", ".join(shown + ([f"and {more} more"] if more else []))

    def unqueued_notice(self) -> OutboxItem | None:
        """The room's notice that a sealed move is in, if it is still true and was only offered."""
        position = one_paste.open_slot_notice(self.match.timeline)
        if position is None:
            return None
        items = [item for item in self.state.of_entry(position.entry) if item.audience is View.PUBLIC]
        is_offered = items and all(item.fate == "withdrawn" and item.kind == "text" for item in items)
        return items[0]._replace(fate="waiting") if is_offered else None

    def text_boards(self, number: int, audience: View) -> list[Block]:
        return self.as_text(self.match.timeline.moments[number].position, audience)

    def as_text(self, position: Position, audience: View) -> list[Block]:
        from render.output.terminal import board_text

        shown = pictures.bare_frame(self.match.timeline, position, audience)
        return [Block(board_text(board).plain, "code") for board in with_names(shown.scene, shown.names).boards]
