"""Where the bot's token is kept. It is never in the archive, a record or a message."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from host.folders import config_folder
from matches.textfiles import write_whole

VARIABLE = "DMHOST_DISCORD_TOKEN"
_SERVICE, _ACCOUNT = "dmhost", "discord-bot"


def find() -> str | None:
    if token := os.environ.get(VARIABLE, "").strip():
        return token
    import keyring

    # A machine without a keyring, or with a locked one, fails in many ways.
    with suppress(Exception):
        if kept := keyring.get_password(_SERVICE, _ACCOUNT):
            return kept
    with suppress(OSError):
        return _file().read_text(encoding="utf-8").strip() or None
    return None


def keep(token: str) -> str:
    """Answers with where it went."""
    import keyring

    with suppress(Exception):
        keyring.set_password(_SERVICE, _ACCOUNT, token)
        if keyring.get_password(_SERVICE, _ACCOUNT) == token:
            _file().unlink(missing_ok=True)
            return "your system's keyring"
    write_whole(_file(), token.encode(), mode=0o600)
    return f"{_file()}, which only you can read"


def _file() -> Path:
    return config_folder() / "discord-token"
