"""The connection to an archive's SQLite file, and its faults in plain words."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matches.files.text_files import os_error_text
from rules.events import Refusal

SCHEMA = 3
"""The version that the migrations lead to. It is kept in the file too, so that most commands need not load them."""
PATIENCE_SECONDS = 5


class StorageFault(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("storage", message)


class Damaged(StorageFault):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged. Run `dmhost repair`, which sets it aside and rebuilds it from the records."
        )


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self.guarded():
            path.parent.mkdir(parents=True, exist_ok=True)
            self.connection = sqlite3.connect(path, timeout=PATIENCE_SECONDS, isolation_level=None)
            self.connection.row_factory = sqlite3.Row
        try:
            # With a rollback journal, only EXTRA survives a power cut; on a Mac it needs fullfsync too.
            self.rows("PRAGMA synchronous = EXTRA")
            self.rows("PRAGMA fullfsync = ON")
            self.is_new = self._version() == 0
            self._opened_file = self._file_on_disk()
            if self._version() < SCHEMA:
                self._migrate()
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    def changes_made(self) -> tuple[object, int]:
        """A value that is another whenever this connection has written anything."""
        return self._opened_file, self.connection.total_changes

    def reopen_if_swapped(self) -> None:
        """A syncing program puts a new file in the old one's place, and SQLite then refuses to write to either."""
        if not self.connection.in_transaction and self._file_on_disk() not in (None, self._opened_file):
            fresh = Database(self.path)
            self.close()
            self.connection, self._opened_file = fresh.connection, fresh._opened_file

    def _file_on_disk(self) -> tuple[int, int] | None:
        try:
            found = self.path.stat()
        except OSError:
            return None
        return found.st_dev, found.st_ino

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[sqlite3.Row]:
        with self.guarded():
            return self.connection.execute(sql, parameters).fetchall()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction. It takes the write lock at once, so that a second writer waits its turn instead of failing.

        Inside another such block, it is part of that one's transaction.
        """
        if self.connection.in_transaction:
            yield
            return
        self.reopen_if_swapped()
        with self.guarded():
            if not self.path.exists():
                raise StorageFault(
                    f"{self.path} has vanished. Reconnect its drive, or start dmhost again "
                    "to rebuild it from the records."
                )
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                yield
                self.connection.execute("COMMIT")
            finally:
                if self.connection.in_transaction:
                    self.connection.execute("ROLLBACK")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query inside sees the database as it was at one moment. It needs no right to write."""
        if self.connection.in_transaction:
            yield
            return
        self.rows("BEGIN")
        try:
            yield
        finally:
            self.connection.rollback()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn an error from SQLite or the disk into a StorageFault."""
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            raise self._explained(error) from error
        except OSError as error:
            raise StorageFault(f"Cannot use the archive in {self.path.parent}: {os_error_text(error)}.") from error

    def _explained(self, error: sqlite3.Error) -> StorageFault:
        folder = self.path.parent
        match getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]:
            case "BUSY" | "LOCKED":
                why_not = f"Another program has kept {self.path} locked. Close it, and try again."
            case "FULL" | "IOERR":
                why_not = f"Cannot write to {folder}: its disk is full or failing. Free some space, and try again."
            case "READONLY" | "CANTOPEN" | "PERM":
                why_not = f"Cannot write to {folder}: it is read-only, or was moved. Make it writable, and try again."
            case "CORRUPT" | "NOTADB" | "ERROR":
                return Damaged(self.path)
            case _:
                why_not = f"Cannot use {self.path}: {error}."
        return StorageFault(why_not)

    def _version(self) -> int:
        version: int = self.rows("PRAGMA user_version")[0][0]
        if version > SCHEMA:
            raise StorageFault(f"The archive in {self.path.parent} was written by a newer dmhost. Upgrade to open it.")
        return version

    def _migrate(self) -> None:
        import sqlite_utils

        from matches.store.migrations import migrations

        with self.writing():
            migrations.apply(sqlite_utils.Database(self.connection, execute_plugins=False))
            self.connection.execute(f"PRAGMA user_version = {SCHEMA}")
