"""Words for what makes a message unusual, so that it is shown to the host and never played unasked."""

from __future__ import annotations

import re
from collections.abc import Sequence

from host.session.lines.inbox_storage import MENTIONS_OPPONENT
from matches.record.names import one_line
from rules.wording import listed

LONGEST_NAME = 60
DIRECT = "is a direct message to the bot"


def in_thread(name: str) -> str:
    return f"was sent in the thread {_brief(name)}"


def described(
    text: str, opponent_id: str, is_forward: bool, files: Sequence[str], has_sticker: bool, elsewhere: str = ""
) -> str:
    """Words that follow "it", or nothing for an ordinary message. `elsewhere` says where else it was sent."""
    found = [elsewhere] if elsewhere else []
    if is_forward:
        found.append("is a forward")
    if files:
        found.append(f"has the attachment{'s' if files[1:] else ''} {listed(map(_brief, files))}")
    if not (text.strip() or is_forward or files):
        found.append("is a sticker" if has_sticker else "has no text")
    if "<@" in text and re.search(f"<@!?{re.escape(opponent_id)}>", text):
        found.append(MENTIONS_OPPONENT)
    return listed(found)


def _brief(name: str) -> str:
    return one_line(name)[:LONGEST_NAME]
