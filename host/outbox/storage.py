"""The outbox's items in the database."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from matches.store.match_values import MatchValues
from matches.views.outbox_item import OutboxItem
from rules.seats import View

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

    def last_public_picture(self) -> OutboxItem | None:
        """Of those that were delivered."""
        found = self._items("audience = 'public' AND kind = 'picture' AND fate = 'delivered' ORDER BY id DESC LIMIT 1")
        return next(iter(found), None)

    def waiting_count(self) -> int:
        sql = f"SELECT count(*) FROM outbox WHERE match = ? AND done = {_WAITING}"
        return int(self._db.rows(sql, [self._match])[0][0])

    def since(self, entry: int) -> list[OutboxItem]:
        return self._items("entry >= ? ORDER BY id", entry)

    def passing(self) -> list[OutboxItem]:
        return self._items(f"passing = 1 AND done = {_WAITING} ORDER BY id")

    def add(self, items: Sequence[OutboxItem]) -> None:
        if any(not item.done for item in items):
            self._db.rows(f"UPDATE outbox SET done = {_PAST} WHERE match = ? AND done = {_STILL_LISTED}", [self._match])
        columns = OutboxItem._fields[:-1]
        sql = f"INSERT INTO outbox (match, done, {', '.join(columns)}) VALUES (?, ?{', ?' * len(columns)})"
        for item in items:
            values = item._asdict() | {"tells": None if item.tells is None else json.dumps(item.tells)}
            self._db.rows(sql, [self._match, _PAST if item.done else _WAITING, *(values[key] for key in columns)])

    def finish(self, items: Iterable[OutboxItem], fate: Literal["delivered", "skipped"]) -> None:
        """Skipping an item does not take back its delivery."""
        sql = f"UPDATE outbox SET done = min(done + (done = {_WAITING}), {_PAST}), fate = ? WHERE id = ? AND fate != ?"
        for item in items:
            self._db.rows(sql, [fate, item.id, "delivered"])

    def withdraw(self, items: Iterable[OutboxItem]) -> None:
        sql = f"UPDATE outbox SET done = {_PAST}, fate = iif(done, fate, 'withdrawn') WHERE id = ?"
        for item in items:
            self._db.rows(sql, [item.id])

    def _items(self, where: str, *parameters: object) -> list[OutboxItem]:
        sql = f"SELECT {', '.join(OutboxItem._fields)} FROM outbox WHERE match = ? AND {where}"
        return [_item(*row) for row in self._db.rows(sql, [self._match, *parameters])]


def _item(
    entry: int, audience: str, kind: Any, content: str, held: int, tells: str, passing: int, *rest: Any
) -> OutboxItem:
    return OutboxItem(
        entry, View(audience), kind, content, bool(held), json.loads(tells or "null"), bool(passing), *rest
    )
