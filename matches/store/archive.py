"""The archive: a folder with one database, which is the authority, and a folder for each match."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from sqlite3 import Row

from matches.record.entries import Details, header
from matches.record.entry_types import Entry, NewEntry
from matches.record.names import is_id, name_key, one_line
from matches.record.reported import reported_game
from matches.store.database import Damaged, Database
from rules.catalogue import REPORTED
from rules.events import Refusal
from rules.seats import named

DATABASE = "archive.sqlite"
RECORD = "record.yaml"
SETTINGS = "settings.json"
CHANNELS = "channels.json"
PEOPLE = "people.json"


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.db = Database(self.folder / DATABASE)

    def __enter__(self) -> Archive:
        return self

    def __exit__(self, *failure: object) -> None:
        self.db.close()

    def count(self) -> int:
        return int(self.db.rows("SELECT count(*) FROM matches")[0][0])

    def require_sound(self) -> None:
        if self.db.rows("PRAGMA integrity_check")[0][0] != "ok":
            raise Damaged(self.db.path)
        for row in self.summaries():
            if len(self.entries(row["id"])[0]) != row["entry"] + 1:
                raise Damaged(self.db.path)

    def record_path(self, match_id: str) -> Path:
        return self.folder / match_id / RECORD

    def holds(self, match_id: str) -> bool:
        return is_id(match_id) and bool(self.db.rows("SELECT 1 FROM matches WHERE id = ?", [match_id]))

    def free_id(self, stem: str, taken: Collection[str] = ()) -> str:
        ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(
            name for name in ids if not (name in taken or self.holds(name) or os.path.lexists(self.folder / name))
        )

    def unknown_records(self) -> list[str]:
        """The matches that have a record in the folder, but none in the database."""
        known = {row["id"] for row in self.db.rows("SELECT id FROM matches")}
        with self.db.guarded():
            names = sorted(path.name for path in os.scandir(self.folder) if path.name not in known)
        return [name for name in names if is_id(name) and self.record_path(name).is_file()]

    def longer_records(self) -> list[str]:
        """The matches whose file is larger than the database's copy, and so may hold further entries."""
        # Plain strings, since making a Path for each of thousands of matches would slow `list`.
        found, folder = [], str(self.folder)
        for match_id, size in self.db.rows("SELECT id, size FROM matches"):
            with suppress(OSError):
                if os.stat(f"{folder}/{match_id}/{RECORD}").st_size > size + len(header(match_id).encode()):  # noqa: PTH116
                    found.append(match_id)
        return found

    def require(self, match_id: str) -> None:
        if not self.holds(match_id):
            close = get_close_matches(match_id.lower(), [row["id"] for row in self.summaries(limit=500)], 1)
            hint = f"Did you mean {close[0]}?" if close else "`dmhost list` shows the matches."
            raise Refusal("usage", f"There is no match “{match_id}” in {self.folder}. {hint}")

    def filter(
        self, player: str | None = None, game: str | None = None, season: str | None = None, in_play: bool = False
    ) -> tuple[str, list[object]]:
        """An SQL condition for `summaries`, and its parameters. Names and seasons are matched ignoring case."""
        self.db.connection.create_function("name_key", 1, name_key, deterministic=True)
        tests = {"? IN (name_key(dmo), name_key(ec))": player, "game = ?": game, "name_key(season) = ?": season}
        asked = {test: name_key(one_line(value)) for test, value in tests.items() if value is not None}
        return " AND ".join([*asked, "winner IS NULL AND NOT void" if in_play else "1"]), list(asked.values())

    def seasons(self) -> list[str]:
        """The seasons' names, the latest first."""
        rows = self.db.rows("SELECT season FROM matches WHERE season != '' GROUP BY season ORDER BY max(date) DESC")
        return list({season.casefold(): season for (season,) in rows}.values())

    def summaries(self, where: str = "1", parameters: Sequence[object] = (), limit: int = -1) -> list[Row]:
        """The summary row of each match that meets the condition, the newest first."""
        sql = f"SELECT * FROM matches WHERE {where} ORDER BY date DESC, started DESC, rowid DESC LIMIT ?"
        return self.db.rows(sql, [*parameters, limit])

    def entries(self, match_id: str, start: int = 0, limit: int = -1) -> tuple[list[Entry], list[str]]:
        """A match's entries from that number on, and their YAML texts."""
        sql = "SELECT json, yaml FROM entries WHERE match = ? AND entry >= ? ORDER BY entry LIMIT ?"
        rows = self.db.rows(sql, [match_id, start, limit])
        try:
            return json.loads(f"[{','.join(row['json'] for row in rows)}]"), [row["yaml"] for row in rows]
        except (ValueError, TypeError):
            raise Damaged(self.db.path) from None

    def receipts(self, match_id: str) -> list[str]:
        sql = "SELECT json_extract(json, '$.receipt') FROM entries WHERE match = ? ORDER BY entry"
        return [receipt for (receipt,) in self.db.rows(sql, [match_id])]

    def last_receipt(self, match_id: str) -> tuple[int, str]:
        """The last entry's number and receipt. The number is -1 for a match that is not here."""
        sql = "SELECT entry, json_extract(json, '$.receipt') FROM entries WHERE match = ? ORDER BY entry DESC LIMIT 1"
        return next(((entry, receipt) for entry, receipt in self.db.rows(sql, [match_id])), (-1, ""))

    def record(self, match_id: str) -> bytes:
        """What the match's `record.yaml` should hold."""
        rows = self.db.rows("SELECT yaml FROM entries WHERE match = ? ORDER BY entry", [match_id])
        return (header(match_id) + "".join(row["yaml"] for row in rows)).encode()

    def remove(self, match_id: str) -> None:
        """Forget a match that is kept elsewhere by now. Call it while `db.writing`."""
        self.db.rows("DELETE FROM entries WHERE match = ?", [match_id])
        self.db.rows("DELETE FROM matches WHERE id = ?", [match_id])

    def insert(
        self, match_id: str, first: NewEntry, details: Details, new: Sequence[Entry], texts: Sequence[str]
    ) -> None:
        """Add entries and bring the match's summary up to date. Call it while `db.writing`."""
        for entry, text in zip(new, texts, strict=True):
            row = match_id, entry["entry"], json.dumps(entry, ensure_ascii=False), text
            self.db.rows("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
        last, scores = new[-1], new[-1]["scores"]
        is_reported = first["game"] == REPORTED
        summary = {
            "id": match_id,
            "game": reported_game(details.game_title) if is_reported else first["game"],
            "reported": is_reported,
            "dmo": details.names.dmo,
            "ec": details.names.ec,
            "season": details.season,
            "title": details.title,
            "game_title": details.game_title,
            "episode": details.episode,
            "date": details.date,
            "hosts": ", ".join(details.hosts),
            "void": details.void,
            "started": first["at"],
            "updated": last["at"],
            "entry": last["entry"],
            "winner": last["winner"],
            "cause": named(last.get("cause", ""), details.names),
            "dmo_score": scores["dmo"] if scores else None,
            "ec_score": scores["ec"] if scores else None,
            "size": sum(len(text.encode()) for text in texts),
        }
        replaced = (f"{key} = excluded.{key}" for key in summary if key not in ("id", "started", "size"))
        changes = ", ".join([*replaced, "size = size + excluded.size"])
        values = f"({', '.join(summary)}) VALUES ({', '.join('?' * len(summary))})"
        self.db.rows(f"INSERT INTO matches {values} ON CONFLICT (id) DO UPDATE SET {changes}", list(summary.values()))
