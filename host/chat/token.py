"""Where the bot's token is kept. It is never in the archive, a record or a message."""

from __future__ import annotations

import os
from contextlib import suppress

from host.folders import token_file
from matches.files.text_files import write_atomically
from rules.events import Refusal

VARIABLE = "DMHOST_DISCORD_TOKEN"
PORTAL = "https://discord.com/developers/applications"
"""Where a bot is made, and its token."""
_SERVICE, _ACCOUNT = "dmhost", "discord-bot"


def find() -> str | None:
    if token := os.environ.get(VARIABLE, "").strip():
        return token
    # The file is there only if the keyring refused the latest token, so it is the newer of the two.
    with suppress(OSError):
        if token := token_file().read_text(encoding="utf-8").strip():
            return token
    import keyring

    # A machine without a keyring, or with a locked one, fails in many ways.
    with suppress(Exception):
        return keyring.get_password(_SERVICE, _ACCOUNT) or None
    return None


def required() -> str:
    if found := find():
        return found
    raise Refusal("usage", f"The bot has no token yet. Run `dmhost discord` to set it up, or set {VARIABLE}.")


def keep(token: str) -> str:
    """Save the token, and answer with where it went."""
    import keyring

    with suppress(Exception):
        keyring.set_password(_SERVICE, _ACCOUNT, token)
        if keyring.get_password(_SERVICE, _ACCOUNT) == token:
            token_file().unlink(missing_ok=True)
            return "your system's keyring"
    write_atomically(token_file(), token.encode(), mode=0o600)
    return f"{token_file()}, which only you can read"
