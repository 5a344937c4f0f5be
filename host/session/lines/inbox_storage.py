"""The players' messages that a chat platform has delivered, kept through a restart."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from matches.store.database import Database
from rules.seats import Seat, View

MessageFate = Literal["waiting", "chat", "dismissed", "refused", "taken", "marked"]
"""A message that was `taken` becomes `marked` once its sender can see that it was."""
MENTIONS_OPPONENT = "mentions the opponent"


class Received(NamedTuple):
    id: int
    """The chat's own id. Messages are taken in the order of these."""
    seat: Seat
    place: View
    """The room, or the player's own channel."""
    channel: int
    text: str
    sent: float
    edited: bool = False
    """Whether it had been edited before it was first seen."""
    unusual: str = ""
    """Why it is never played unasked, in words that follow "it": "is a forward". Empty for an ordinary message."""

    @property
    def is_ordinary_if_chat(self) -> bool:
        """Players name each other in chat all the time, so that alone is not worth a remark."""
        return self.unusual in ("", MENTIONS_OPPONENT)


class InboxStorage:
    def __init__(self, db: Database, match_id: str) -> None:
        self._db, self._match = db, match_id

    def add(self, messages: Iterable[Received]) -> list[Received]:
        """Keep each as it first arrived, and answer with those that are new."""
        new = [message for message in {m.id: m for m in reversed(list(messages))}.values() if not self.find(message.id)]
        columns = ("match", *Received._fields)
        sql = f"INSERT INTO inbox ({', '.join(columns)}, fate, change) VALUES ({'?, ' * len(columns)}'waiting', '')"
        for message in new:
            self._db.rows(sql, [self._match, message.id, message.seat.value, *message[2:]])
        return sorted(new)

    def find(self, message_id: int) -> Received | None:
        return next(iter(self._where("id = ?", message_id)), None)

    def having(self, fate: MessageFate, most: int = -1) -> list[Received]:
        return self._where("fate = ? ORDER BY id LIMIT ?", fate, most)

    def history(self) -> list[tuple[Received, MessageFate, str]]:
        """Every message, with what became of it and its last edit or deletion."""
        ends = self._db.rows("SELECT fate, change FROM inbox WHERE match = ? ORDER BY id", [self._match])
        return [(message, end[0], end[1]) for message, end in zip(self._where("1 ORDER BY id"), ends, strict=True)]

    def count(self, fate: MessageFate) -> int:
        return int(self._db.rows("SELECT count(*) FROM inbox WHERE match = ? AND fate = ?", [self._match, fate])[0][0])

    def fate_of(self, message_id: int) -> MessageFate | None:
        rows = self._db.rows("SELECT fate FROM inbox WHERE match = ? AND id = ?", [self._match, message_id])
        return rows[0]["fate"] if rows else None

    def latest(self, seat: Seat, fate: MessageFate) -> Received | None:
        return next(iter(self._where("seat = ? AND fate = ? ORDER BY id DESC LIMIT 1", seat.value, fate)), None)

    def settle(self, message_ids: Iterable[int], fate: MessageFate) -> None:
        for message_id in message_ids:
            self._db.rows("UPDATE inbox SET fate = ? WHERE match = ? AND id = ?", [fate, self._match, message_id])

    def note_change(self, message_id: int, change: str) -> bool:
        """False if that very edit or deletion is already known."""
        sql = "UPDATE inbox SET change = ? WHERE match = ? AND id = ? AND change != ?"
        self._db.rows(sql, [change, self._match, message_id, change])
        return bool(self._db.rows("SELECT changes()")[0][0])

    def _where(self, condition: str, *parameters: object) -> list[Received]:
        sql = f"SELECT {', '.join(Received._fields)} FROM inbox WHERE match = ? AND {condition}"
        rows = self._db.rows(sql, [self._match, *parameters])
        return [Received(r[0], Seat(r[1]), View(r[2]), r[3], r[4], r[5], bool(r[6]), r[7]) for r in rows]
