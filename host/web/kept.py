"""What the desk keeps from one run to the next: its address, and half-typed messages.

Both are secrets, so they lie in a folder that only this user can read, and never in the archive, which gets passed on.
"""

from __future__ import annotations

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

from host.folders import private_folder
from matches.files.json_files import read_json, write_json
from rules.events import Refusal

OWNER_ONLY = 0o600
SHORTEST_TOKEN = 32


class Kept:
    """Each archive has its own. If the folder cannot be used, the desk still runs, and forgets them when it stops."""

    def __init__(self, archive: Path) -> None:
        self._folder = private_folder() / "desks" / sha256(bytes(archive.resolve())).hexdigest()[:16]
        self._lock = Lock()
        saved = self._read("address")
        token, port = saved.get("token"), saved.get("port")
        is_whole = isinstance(token, str) and len(token) >= SHORTEST_TOKEN and port in range(1, 2**16)
        self.token: str = str(token) if is_whole else _new_token()
        self.port: int | None = port if is_whole else None

    def keep_address(self, port: int, with_new_token: bool = False) -> None:
        self.port, self.token = port, _new_token() if with_new_token else self.token
        self._write("address", {"token": self.token, "port": port})

    def draft(self, match_id: str) -> dict[str, Any]:
        return self._read(f"draft-{match_id}")

    def keep_draft(self, match_id: str, draft: dict[str, Any] | None) -> None:
        self._write(f"draft-{match_id}", draft)

    def _read(self, name: str) -> dict[str, Any]:
        with suppress(Refusal, OSError):
            return read_json(self._folder / f"{name}.json")
        return {}

    def _write(self, name: str, data: dict[str, Any] | None) -> None:
        with self._lock, suppress(Refusal, OSError):
            # Whatever fails next, an old token does not come back.
            (self._folder / f"{name}.json").unlink(missing_ok=True)
            if data is not None:
                write_json(self._folder / f"{name}.json", data, OWNER_ONLY)


def _new_token() -> str:
    return secrets.token_urlsafe(24)
