"""The outbox's items in the database."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from matches.store.match_values import FIRST_IDS, MatchValues
from matches.views.outbox_item import OutboxItem
from rules.seats import View

REFUSALS_SENT = "refusals sent"
"""The refusals that were delivered since the last entry, which the next one records."""
HAS_SPECTATORS = "has spectators"
LAST_BOARD = "last board"
POSTED_UP_TO = "posted up to"
READ_UP_TO = "read up to"
"""Like POSTED_UP_TO, it is a message's id for each channel."""
RESTORED_MESSAGES = "restored messages"
"""The ids of the inbox's messages that came from another copy of the match. They wait for the host."""

# The `done` column: an item that has left stays on the list, to be copied again, until new ones come.
_WAITING, _STILL_LISTED, _PAST = range(3)


class OutboxStorage(MatchValues):
    def outbox(self, most: int = -1) -> list[OutboxItem]:
        """What is waiting, and what has left since items were last added. The oldest first."""
        return self._items(f"done < {_PAST} ORDER BY id LIMIT ?", most)

    def history(self) -> list[OutboxItem]:
        """Every item, whatever became of it."""
        return self._items("1 ORDER BY id")

    def with_ids(self, ids: Sequence[int]) -> list[OutboxItem]:
        return self._items(f"id IN ({', '.join('?' * len(ids))}) ORDER BY id", *ids)

    def note_last_board(self, delivered: Sequence[OutboxItem]) -> None:
        """A held board goes out after items that were queued later, so their order does not say which is the last."""
        pictures = [item for item in delivered if item.audience is View.PUBLIC and item.kind == "picture"]
        if boards := [item for item in pictures if item.about in ("entry", "announcement") and not item.done]:
            self.set(LAST_BOARD, boards[-1].content)

    def last_public_picture(self) -> OutboxItem | None:
        """The board that was last delivered to the room. Until there is one, any picture that was."""
        delivered = "audience = 'public' AND kind = 'picture' AND fate = 'delivered'"
        found = self._items(f"{delivered} ORDER BY content = ? DESC, id DESC LIMIT 1", self.get(LAST_BOARD, ""))
        return next(iter(found), None)

    def waiting_count(self) -> int:
        sql = f"SELECT count(*) FROM outbox WHERE match = ? AND done = {_WAITING}"
        return int(self._db.rows(sql, [self._match])[0][0])

    def since(self, entry: int) -> list[OutboxItem]:
        return self._items("entry >= ? ORDER BY id", entry)

    def of_entry(self, entry: int) -> list[OutboxItem]:
        return self._items("entry = ? ORDER BY id", entry)

    def passing(self) -> list[OutboxItem]:
        return self._items(f"passing = 1 AND done = {_WAITING} ORDER BY id")

    def add(self, items: Sequence[OutboxItem]) -> None:
        if any(not item.done for item in items):
            self._db.rows(f"UPDATE outbox SET done = {_PAST} WHERE match = ? AND done = {_STILL_LISTED}", [self._match])
        for item in items:
            self._insert(item, _PAST if item.done else _WAITING)

    def has_history(self) -> bool:
        return bool(self._items("1 LIMIT 1"))

    def first_ids(self) -> dict[int, int]:
        """For each waiting item that another copy of the match has too: its id where it was made, by its id here."""
        return dict(self.get(FIRST_IDS, []))

    def rewrite(self, wanted: Sequence[tuple[OutboxItem, bool]]) -> list[int]:
        """Make the whole history these items, each with whether it is still listed, and answer with their ids.

        An item keeps its id wherever the order allows, since a bot may be posting it. A new item's id is 0.
        """
        listed = {item.id for item in self.outbox()}
        present = {item.id: (item, item.id in listed) for item in self.history()}
        kept: list[int] = []
        for item, _ in wanted:
            if item.id <= (kept[-1] if kept else 0):
                break
            kept.append(item.id)
        for gone in present.keys() - set(kept):
            self._db.rows("DELETE FROM outbox WHERE id = ?", [gone])
        ids = []
        for place, (item, is_listed) in enumerate(wanted):
            done = _WAITING if not item.done else _STILL_LISTED if is_listed else _PAST
            own_id = item.id if place < len(kept) else None
            is_unchanged = own_id is not None and present[own_id] == (item, is_listed)
            ids.append(item.id if is_unchanged else self._insert(item, done, own_id))
        return ids

    def _insert(self, item: OutboxItem, done: int, own_id: int | None = None) -> int:
        values = item._asdict() | {"tells": None if item.tells is None else json.dumps(item.tells), "id": own_id}
        sql = f"INSERT OR REPLACE INTO outbox (match, done, {', '.join(values)}) VALUES (?, ?{', ?' * len(values)})"
        self._db.rows(sql, [self._match, done, *values.values()])
        return int(self._db.rows("SELECT last_insert_rowid()")[0][0])

    def finish(self, items: Iterable[OutboxItem], fate: Literal["delivered", "skipped"]) -> None:
        """Skipping an item does not take back its delivery."""
        sql = f"UPDATE outbox SET done = min(done + (done = {_WAITING}), {_PAST}), fate = ? WHERE id = ? AND fate != ?"
        for item in items:
            self._db.rows(sql, [fate, item.id, "delivered"])

    def withdraw(self, items: Iterable[OutboxItem]) -> None:
        sql = f"UPDATE outbox SET done = {_PAST}, fate = iif(done, fate, 'withdrawn') WHERE id = ?"
        for item in items:
            self._db.rows(sql, [item.id])

    def unlist(self, ids: Iterable[int]) -> None:
        for item_id in ids:
            self._db.rows(f"UPDATE outbox SET done = {_PAST} WHERE id = ? AND done = {_STILL_LISTED}", [item_id])

    def _items(self, where: str, *parameters: object) -> list[OutboxItem]:
        sql = f"SELECT {', '.join(OutboxItem._fields)} FROM outbox WHERE match = ? AND {where}"
        return [_item(*row) for row in self._db.rows(sql, [self._match, *parameters])]


def _item(
    entry: int, audience: str, kind: Any, content: str, held: int, tells: str, passing: int, *rest: Any
) -> OutboxItem:
    return OutboxItem(
        entry, View(audience), kind, content, bool(held), json.loads(tells or "null"), bool(passing), *rest
    )
