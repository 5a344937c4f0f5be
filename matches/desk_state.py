"""What a host's desk keeps for a match besides its record: the outbox, and small values such as the clock."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from matches.database import Database
from rules.seats import View

NO_ENTRY = -1
"""For an item, such as an explanation, that is no entry's own post."""


class Item(NamedTuple):
    entry: int
    audience: View
    kind: Literal["text", "picture"]
    content: str
    """The text, or the picture's path within the match's folder."""
    held: bool = False
    """Whether it is a board that waits for the end of the preparation time."""
    since: int | None = None
    """For a notice that takes the place of earlier posts: the first entry that it tells of."""
    done: bool = False
    id: int = 0


class DeskState:
    def __init__(self, db: Database, match_id: str) -> None:
        self._db, self._match = db, match_id

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._db.rows("SELECT value FROM desk WHERE match = ? AND key = ?", [self._match, key])
        return json.loads(rows[0]["value"]) if rows else default

    def set(self, key: str, value: Any) -> None:
        self._db.rows("INSERT OR REPLACE INTO desk VALUES (?, ?, ?)", [self._match, key, json.dumps(value)])

    def outbox(self, most: int = -1) -> list[Item]:
        """What is waiting, and what has been copied or sent since items were last added. The oldest first."""
        return self._items("match = ? ORDER BY id LIMIT ?", self._match, most)

    def waiting_count(self) -> int:
        return int(self._db.rows("SELECT count(*) FROM outbox WHERE match = ? AND done = 0", [self._match])[0][0])

    def since(self, entry: int) -> list[Item]:
        return self._items("match = ? AND entry >= ? ORDER BY id", self._match, entry)

    def clear(self) -> None:
        self._db.rows("DELETE FROM outbox WHERE match = ?", [self._match])
        self.set("clock", None)

    def add(self, items: list[Item]) -> None:
        if items:
            self._db.rows("DELETE FROM outbox WHERE match = ? AND done = 1", [self._match])
        columns = Item._fields[:-1]
        sql = f"INSERT INTO outbox (match, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
        for item in items:
            self._db.rows(sql, [self._match, *item[:-1]])

    def mark_done(self, items: Iterable[Item]) -> None:
        for item in items:
            self._db.rows("UPDATE outbox SET done = 1 WHERE id = ?", [item.id])

    def withdraw(self, items: Iterable[Item]) -> None:
        for item in items:
            self._db.rows("DELETE FROM outbox WHERE id = ?", [item.id])

    def _items(self, where: str, *parameters: object) -> list[Item]:
        rows = self._db.rows(f"SELECT {', '.join(Item._fields)} FROM outbox WHERE {where}", parameters)
        return [Item(row[0], View(row[1]), row[2], row[3], bool(row[4]), row[5], bool(row[6]), row[7]) for row in rows]
