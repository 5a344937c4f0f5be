"""Small values that are kept for a match beside its record, such as the clock."""

from __future__ import annotations

import json
from collections.abc import Set as AbstractSet
from typing import Any

from matches.store.database import Database
from rules.seats import View

CHAT = "chat"
"""The dialect in which another host posted this match, if its record names none and ours is another."""
WAS_HANDED_OVER = "was handed over"
CLAIMED = "claimed"
"""The ids of the items that may have arrived."""
TOLD_TO_LOOK = "told to look"
"""The ids of the claimed items that the host has been told to look for."""
RESTORED = "restored"
"""The ids of the items that came from another copy of the match, and that the host has not yet asked to post."""
FIRST_IDS = "first ids"
"""Each such item's id here, with the id that it had where it was made."""


class MatchValues:
    def __init__(self, db: Database, match_id: str) -> None:
        self._db, self._match = db, match_id

    def get(self, key: str, default: Any = None) -> Any:
        rows = self._db.rows("SELECT value FROM desk WHERE match = ? AND key = ?", [self._match, key])
        return json.loads(rows[0]["value"]) if rows else default

    def set(self, key: str, value: Any) -> None:
        self._db.rows("INSERT OR REPLACE INTO desk VALUES (?, ?, ?)", [self._match, key, json.dumps(value)])

    def forget(self, key: str) -> None:
        self._db.rows("DELETE FROM desk WHERE match = ? AND key = ?", [self._match, key])

    def unrecorded_skips(self) -> AbstractSet[tuple[int, View]]:
        """The posts that were skipped since the last entry, by entry and audience. The next entry records them."""
        return {(entry, View(audience)) for entry, audience in self.get("words skipped", [])}

    def keep_unrecorded_skips(self, skips: AbstractSet[tuple[int, View]]) -> None:
        self.set("words skipped", sorted(skips))

    def forget_all_but_the_record(self) -> None:
        for table in ("outbox", "inbox", "desk"):
            self._db.rows(f"DELETE FROM {table} WHERE match = ?", [self._match])

    def clear_outbox_and_clock(self) -> None:
        self._db.rows("DELETE FROM outbox WHERE match = ?", [self._match])
        sql = "DELETE FROM desk WHERE match = ? AND (key LIKE 'clock%' OR key IN (?, ?, ?, ?))"
        self._db.rows(sql, [self._match, CLAIMED, TOLD_TO_LOOK, RESTORED, FIRST_IDS])
