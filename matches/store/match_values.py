"""Small values that are kept for a match beside its record, such as the clock."""

from __future__ import annotations

import json
from collections.abc import Set as AbstractSet
from typing import Any

from matches.store.database import Database
from rules.seats import View


class MatchValues:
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

    def clear_outbox_and_clock(self) -> None:
        self._db.rows("DELETE FROM outbox WHERE match = ?", [self._match])
        self._db.rows("DELETE FROM desk WHERE match = ? AND (key LIKE 'clock%' OR key = 'claimed')", [self._match])
