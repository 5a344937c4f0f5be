"""A match's outbox, inbox and clock as a backup carries them: read from the database, and merged into it."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, count
from os.path import lexists

from host.backups.contents import BOARD, CarriedClock, CarriedItem, CarriedMessage, Progress
from host.clock.timekeeper import HandedClock, Timekeeper
from host.outbox import storage
from host.outbox.queue import Outbox, item_name
from host.outbox.script_pictures import DIGESTS
from host.outbox.storage import OutboxStorage
from host.posts.dialects import DIALECTS
from host.session.lines.inbox_storage import InboxStorage
from matches.record.entry_types import Entry
from matches.store.archive import Archive
from matches.store.match import Match
from matches.store.match_values import CLAIMED, FIRST_IDS, RESTORED, TOLD_TO_LOOK
from matches.views.notices import is_post
from matches.views.outbox_item import NO_ENTRY, OutboxItem
from rules.catalogue import UnknownGame
from rules.wording import counted

BOARD_FOLDERS = ("public", "private/dmo", "private/ec", "private/spectator")
_FATES = ("waiting", "withdrawn", "skipped", "delivered")
"""Where two copies differ about an item, the later of these holds."""
_WEBHOOK = re.compile(r"\S*/webhooks/\S*")


def read_progress(archive: Archive, match_id: str) -> Progress:
    state = OutboxStorage(archive.db, match_id)
    entry, receipt = archive.last_receipt(match_id)
    claimed, told_to_look = set(state.get(CLAIMED, [])), set(state.get(TOLD_TO_LOOK, []))
    listed, first_ids = {item.id for item in state.outbox()}, state.first_ids()
    clock = Timekeeper(state, time.time).to_hand_over()
    return Progress(
        entry=entry,
        receipt=receipt,
        outbox=[
            CarriedItem(
                item=item._replace(id=first_ids.get(item.id, item.id)),
                is_listed=item.id in listed,
                may_have_arrived=item.id in claimed,
                host_was_told_to_look=item.id in told_to_look,
            )
            for item in state.history()
        ],
        inbox=[
            CarriedMessage(
                message=message._replace(text=_WEBHOOK.sub("(a webhook's address)", message.text)),
                fate=fate,
                change=change,
            )
            for message, fate, change in InboxStorage(archive.db, match_id).history()
        ],
        clock=CarriedClock(**clock._asdict()) if clock else None,
        unrecorded_skips=sorted(state.unrecorded_skips()),
        unrecorded_refusals=state.get(storage.REFUSALS_SENT, []),
        has_spectators=state.get(storage.HAS_SPECTATORS, False),
        last_board=state.get(storage.LAST_BOARD, ""),
        script_pictures=state.get(DIGESTS, {}),
        pictures_made={folder: made for folder in BOARD_FOLDERS if (made := state.get(folder))},
        read_up_to=state.get(storage.READ_UP_TO, {}),
        posted_up_to=state.get(storage.POSTED_UP_TO, {}),
    )


def last_played(entries: Sequence[Entry], until: int) -> int:
    """The last entry up to that one which could change the outbox or the clock, as a note or an edit cannot."""
    return next((n for n in range(until, -1, -1) if entries[n]["kind"] not in ("note", "edit")), -1)


def recency(progress: Progress, entries: Sequence[Entry]) -> tuple[int, float]:
    return last_played(entries, progress.entry), progress.clock.changed_at if progress.clock else -1


@dataclass
class _Row:
    """One item of the merged outbox."""

    carried: CarriedItem
    """As the copy that is further on has it."""
    id: int | None = None
    """In our database, if it is there yet."""
    other_fate: str = "waiting"
    """What became of it in the copy that is behind."""
    other_lists_it: bool = True


@dataclass
class Merge:
    """Takes another copy's progress into ours. The copy that is further on leads, and the other adds what it posted."""

    archive: Archive
    match_id: str
    entries: Sequence[Entry]
    """The longer of the two records, which the archive holds by now."""
    ours: Progress
    theirs: Progress
    warnings: list[str] = field(default_factory=list)
    picture_names: dict[str, str] = field(default_factory=dict)
    """The name here of each of their boards."""

    def __post_init__(self) -> None:
        self._state = OutboxStorage(self.archive.db, self.match_id)
        self._folder = self.archive.folder / self.match_id
        our_recency, their_recency = recency(self.ours, self.entries), recency(self.theirs, self.entries)
        self._they_lead = their_recency > our_recency
        self._is_level = our_recency[0] == their_recency[0]

    def apply(self, holds_all: bool) -> None:
        """Call it while `db.writing`. What is new here, or with `holds_all` everything, waits for the host."""
        holds_all = holds_all or (self._they_lead and not self._is_level)
        rows = self._merged_rows()
        self._write_outbox(rows, holds_all)
        self._write_values()
        self._write_inbox(holds_all)
        self._apply_other_fates(rows)
        self._state.unlist(row.id or 0 for row in rows if row.carried.is_listed and not row.other_lists_it)

    def _merged_rows(self) -> list[_Row]:
        our_ids = [item.id for item in self._state.history()]
        ours = dict(zip(_identities(self.ours.outbox), zip(self.ours.outbox, our_ids, strict=True), strict=True))
        theirs = dict(zip(_identities(self.theirs.outbox), self.theirs.outbox, strict=True))
        order = _made_after(self.theirs.outbox) | _made_after(self.ours.outbox)
        names = {each.item.content for each in self.ours.outbox}
        rows, dropped, has_gap = [], [], self._has_gap()
        for identity in sorted({**ours, **theirs}, key=order.__getitem__):
            (own, row_id), other = ours.get(identity, (None, None)), theirs.get(identity)
            other = other and self._under_our_name(other, own, names)
            leading, behind = (other, own) if self._they_lead else (own, other)
            if leading and behind:
                rows.append(_Row(_with_doubts_of(behind, leading), row_id, behind.item.fate, behind.is_listed))
            elif only := leading or (behind if self._is_level else None):
                rows.append(_Row(only, row_id))
            elif behind:
                dropped += [behind.item] if behind is own and not behind.item.done else []
                rows += [] if has_gap else [_Row(_overtaken(behind), row_id)]
        if dropped:
            self.warnings.append(f"The other host has played on, so {counted(len(dropped), 'post')} left your outbox.")
        return rows

    def _has_gap(self) -> bool:
        """Whether neither copy knows what was posted for some entries, as when one began from a bare record.

        A correction takes all that came before the outbox's first item as posted, so the older items must then go.
        """
        leading, behind = (self.theirs, self.ours) if self._they_lead else (self.ours, self.theirs)
        numbers = [each.item.entry for each in leading.outbox if each.item.entry != NO_ENTRY]
        return any(map(is_post, self.entries[behind.entry + 1 : min(numbers, default=leading.entry + 1)]))

    def _under_our_name(self, carried: CarriedItem, own: CarriedItem | None, taken: set[str]) -> CarriedItem:
        """A board's file is never overwritten, so theirs is given the next number if its own is in use here."""
        name = carried.item.content
        if carried.item.kind == "text" or not (board := BOARD.fullmatch(name)):
            return carried
        if own:
            here = own.item.content
        else:
            names = (f"{board[1]}/{number:03}.png" for number in count(int(board[2])))
            here = next(each for each in names if each not in taken and not lexists(self._folder / each))
            taken.add(here)
        self.picture_names[name] = here
        return carried.model_copy(update={"item": carried.item._replace(content=here)})

    def _write_outbox(self, rows: list[_Row], holds_all: bool) -> None:
        state = self._state
        held = set(state.get(RESTORED, []))
        is_held = [holds_all or row.id is None or row.id in held for row in rows]
        ids = state.rewrite([(row.carried.item._replace(id=row.id or 0), row.carried.is_listed) for row in rows])
        for row, row_id in zip(rows, ids, strict=True):
            row.id = row_id
        waiting = [(row.id, row.carried) for row in rows if not row.carried.item.done]
        held = {row_id for row_id, is_it in zip(ids, is_held, strict=True) if is_it}
        state.set(RESTORED, [key for key, _ in waiting if key in held])
        state.set(CLAIMED, [key for key, each in waiting if each.may_have_arrived])
        state.set(TOLD_TO_LOOK, [key for key, each in waiting if each.host_was_told_to_look])
        state.set(FIRST_IDS, [(key, each.item.id) for key, each in waiting if key in held or key != each.item.id])

    def _write_values(self) -> None:
        state, ours, theirs = self._state, self.ours, self.theirs
        if self._they_lead:
            Timekeeper(state, time.time).take_over(HandedClock(**dict(theirs.clock)) if theirs.clock else None)
            state.keep_unrecorded_skips(set(theirs.unrecorded_skips))
            state.set(storage.REFUSALS_SENT, theirs.unrecorded_refusals)
            state.set(storage.HAS_SPECTATORS, theirs.has_spectators or ours.has_spectators)
            state.set(storage.LAST_BOARD, self.picture_names.get(theirs.last_board, theirs.last_board))
        if theirs.script_pictures:
            state.set(DIGESTS, theirs.script_pictures | ours.script_pictures)
        for folder, made in _highest(ours.pictures_made, theirs.pictures_made).items():
            if folder in BOARD_FOLDERS:
                state.set(folder, made)
        state.set(storage.READ_UP_TO, _highest(ours.read_up_to, theirs.read_up_to))
        state.set(storage.POSTED_UP_TO, _highest(ours.posted_up_to, theirs.posted_up_to))

    def _write_inbox(self, holds_all: bool) -> None:
        inbox = InboxStorage(self.archive.db, self.match_id)
        ours = {each.message.id: each for each in self.ours.inbox}
        new = {message.id for message in inbox.add(each.message for each in self.theirs.inbox)}
        for each in self.theirs.inbox:
            own = ours.get(each.message.id)
            is_later = own is None or own.fate == "waiting" or each.fate == "marked" or self._they_lead
            if each.fate != "waiting" and is_later and not (own and own.fate in (each.fate, "marked")):
                inbox.settle([each.message.id], each.fate)
            if each.change and (self._they_lead or not (own and own.change)):
                inbox.note_change(each.message.id, each.change)
        held = new | set(self._state.get(storage.RESTORED_MESSAGES, []))
        waiting = [message.id for message in inbox.having("waiting")]
        self._state.set(storage.RESTORED_MESSAGES, [key for key in waiting if holds_all or key in held])

    def _apply_other_fates(self, rows: Sequence[_Row]) -> None:
        """What was delivered in either copy counts as delivered, for the clock and the next entry as well."""
        changed: dict[str, list[OutboxItem]] = {fate: [] for fate in _FATES}
        for row in rows:
            item = row.carried.item._replace(id=row.id or 0)
            if _FATES.index(row.other_fate) > _FATES.index(item.fate):
                changed[row.other_fate].append(item)
        self._warn_of_uncorrected(changed["delivered"])
        self._state.withdraw(changed["withdrawn"])
        if not (changed["skipped"] or changed["delivered"]):
            return
        outbox: Outbox | OutboxStorage = self._state
        with suppress(UnknownGame):
            outbox = Outbox(Match(self.archive, self.match_id), DIALECTS["plain"], time.time)
        for fate in ("skipped", "delivered"):
            if changed[fate]:
                outbox.finish(changed[fate], fate)

    def _warn_of_uncorrected(self, delivered: Iterable[OutboxItem]) -> None:
        untrue = [item for item in delivered if item.fate == "withdrawn" and item.about == "entry" and not item.passing]
        if untrue:
            posts = ", ".join(dict.fromkeys(f"{item_name(item)} of entry {item.entry}" for item in untrue))
            self.warnings.append(
                f"One host posted what the other took back as unposted, so no correction went out: {posts}. "
                "Tell the players with /say or /tell, and /post board."
            )


def _identities(outbox: Iterable[CarriedItem]) -> Iterator[Hashable]:
    """What makes an item the same in two archives. Its id does not, and nor does a board's number."""
    seen: Counter[Hashable] = Counter()
    for item in (each.item for each in outbox):
        is_board = item.kind != "text" and BOARD.fullmatch(item.content)
        likeness = item.entry, item.audience, item.kind, item.about, "" if is_board else item.content
        seen[likeness] += 1
        yield likeness, seen[likeness]


def _made_after(outbox: Sequence[CarriedItem]) -> dict[Hashable, int]:
    """For each item, the latest entry that had any item when it was made."""
    return dict(zip(_identities(outbox), accumulate((each.item.entry for each in outbox), max), strict=True))


def _with_doubts_of(other: CarriedItem, carried: CarriedItem) -> CarriedItem:
    return carried.model_copy(update={"may_have_arrived": carried.may_have_arrived or other.may_have_arrived})


def _overtaken(carried: CarriedItem) -> CarriedItem:
    """An item that the copy which has played on never had. Its host may have posted the like by hand."""
    item = carried.item
    if not item.done:
        item = item._replace(fate="skipped" if item.about == "entry" and not item.passing else "withdrawn")
    return CarriedItem(item=item, is_listed=False)


def _highest(first: dict[str, int], second: dict[str, int]) -> dict[str, int]:
    return {key: max(first.get(key, 0), second.get(key, 0)) for key in sorted({*first, *second})}
