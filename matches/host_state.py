"""What a host's session keeps for a match besides its record: the outbox, and small values such as the clock."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from typing import Any, Literal, NamedTuple

from matches.database import Database
from rules.seats import View

NO_ENTRY = -1
"""For an item, such as an explanation, that is no entry's own post."""

Fate = Literal["waiting", "delivered", "skipped", "withdrawn"]
About = Literal["entry", "explanation", "announcement", "rules"]
Telling = tuple[int, Sequence[str]]
"""The entry of a line, and what a post says of it. A line that is taken back has no sentences."""

# The `done` column: an item that has left stays on the list, to be copied again, until new ones come.
_WAITING, _STILL_LISTED, _PAST = range(3)


class Item(NamedTuple):
    entry: int
    audience: View
    kind: Literal["text", "picture"]
    content: str
    """The text, or the picture's path within the match's folder."""
    held: bool = False
    """Whether it is a board that waits for the end of the preparation time."""
    tells: Sequence[Telling] | None = None
    """For the text of a correction, the lines that it speaks of. Any other text speaks of its own entry."""
    passing: bool = False
    """Whether it is true only until play moves on, as a refusal is."""
    about: About = "entry"
    fate: Fate = "waiting"
    id: int = 0

    @property
    def done(self) -> bool:
        return self.fate != "waiting"


class HostState:
    def __init__(self, db: Database, match_id: str) -> None:
        self._db, self._match = db, match_id

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._db.rows("SELECT value FROM desk WHERE match = ? AND key = ?", [self._match, key])
        return json.loads(rows[0]["value"]) if rows else default

    def set(self, key: str, value: Any) -> None:
        self._db.rows("INSERT OR REPLACE INTO desk VALUES (?, ?, ?)", [self._match, key, json.dumps(value)])

    def unrecorded_skips(self) -> AbstractSet[tuple[int, View]]:
        """The posts that were skipped since the last entry, by entry and audience. The next entry records them."""
        return {(entry, View(audience)) for entry, audience in self.get("words skipped", [])}

    def keep_unrecorded_skips(self, skips: AbstractSet[tuple[int, View]]) -> None:
        self.set("words skipped", sorted(skips))

    def outbox(self, most: int = -1) -> list[Item]:
        """What is waiting, and what has left since items were last added. The oldest first."""
        return self._items(f"done < {_PAST} ORDER BY id LIMIT ?", most)

    def history(self) -> list[Item]:
        """Every item, whatever became of it."""
        return self._items("1 ORDER BY id")

    def with_ids(self, ids: Sequence[int]) -> list[Item]:
        return self._items(f"id IN ({', '.join('?' * len(ids))}) ORDER BY id", *ids)

    def last_public_picture(self) -> Item | None:
        """Of those that were delivered."""
        found = self._items("audience = 'public' AND kind = 'picture' AND fate = 'delivered' ORDER BY id DESC LIMIT 1")
        return next(iter(found), None)

    def waiting_count(self) -> int:
        sql = f"SELECT count(*) FROM outbox WHERE match = ? AND done = {_WAITING}"
        return int(self._db.rows(sql, [self._match])[0][0])

    def since(self, entry: int) -> list[Item]:
        return self._items("entry >= ? ORDER BY id", entry)

    def passing(self) -> list[Item]:
        return self._items(f"passing = 1 AND done = {_WAITING} ORDER BY id")

    def clear(self) -> None:
        self._db.rows("DELETE FROM outbox WHERE match = ?", [self._match])
        self._db.rows("DELETE FROM desk WHERE match = ? AND (key LIKE 'clock%' OR key = 'claimed')", [self._match])

    def add(self, items: Sequence[Item]) -> None:
        if any(not item.done for item in items):
            self._db.rows(f"UPDATE outbox SET done = {_PAST} WHERE match = ? AND done = {_STILL_LISTED}", [self._match])
        columns = Item._fields[:-1]
        sql = f"INSERT INTO outbox (match, done, {', '.join(columns)}) VALUES (?, ?{', ?' * len(columns)})"
        for item in items:
            values = item._asdict() | {"tells": None if item.tells is None else json.dumps(item.tells)}
            self._db.rows(sql, [self._match, _PAST if item.done else _WAITING, *(values[key] for key in columns)])

    def finish(self, items: Iterable[Item], fate: Literal["delivered", "skipped"]) -> None:
        """Skipping an item does not take back its delivery."""
        sql = f"UPDATE outbox SET done = min(done + (done = {_WAITING}), {_PAST}), fate = ? WHERE id = ? AND fate != ?"
        for item in items:
            self._db.rows(sql, [fate, item.id, "delivered"])

    def withdraw(self, items: Iterable[Item]) -> None:
        sql = f"UPDATE outbox SET done = {_PAST}, fate = iif(done, fate, 'withdrawn') WHERE id = ?"
        for item in items:
            self._db.rows(sql, [item.id])

    def _items(self, where: str, *parameters: object) -> list[Item]:
        sql = f"SELECT {', '.join(Item._fields)} FROM outbox WHERE match = ? AND {where}"
        return [_item(*row) for row in self._db.rows(sql, [self._match, *parameters])]


def _item(entry: int, audience: str, kind: Any, content: str, held: int, tells: str, passing: int, *rest: Any) -> Item:
    return Item(entry, View(audience), kind, content, bool(held), json.loads(tells or "null"), bool(passing), *rest)
