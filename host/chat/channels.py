"""Each match's Discord webhooks. An address holds a token, so it is never shown, logged or exported."""

from __future__ import annotations

import re
from pathlib import Path

from matches.archive import CHANNELS
from matches.json_files import read_json, write_json
from rules.events import Refusal
from rules.seats import View

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+)/[\w-]+/?", re.ASCII
)
_LOOPBACK = re.compile(r"https?://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?(?:/[\w./~%-]*)?", re.ASCII)
_QUERY = re.compile(r"[\w=&]*", re.ASCII)


class Channels:
    def __init__(self, archive: Path, match_id: str) -> None:
        self._path, self._match = archive / CHANNELS, match_id

    def all(self) -> dict[View, str]:
        kept = read_json(self._path).get(self._match)
        kept = kept if isinstance(kept, dict) else {}
        return {view: _checked(str(kept[view])) for view in View if view in kept}

    def with_another(self, audience: View, url: str | None) -> dict[View, str]:
        others = {view: other for view, other in self.all().items() if view is not audience}
        if url and _channel(_checked(url)) in map(_channel, others.values()):
            raise Refusal("usage", "That webhook already serves another audience, who would see these posts.")
        return others | ({audience: _checked(url)} if url else {})

    def set(self, audience: View, url: str | None) -> None:
        own = self.with_another(audience, url)
        write_json(self._path, read_json(self._path) | {self._match: own}, mode=0o600)


def is_loopback(url: str) -> bool:
    return bool(_LOOPBACK.fullmatch(url.partition("?")[0]))


def _checked(url: str) -> str:
    url = url.strip().strip("<>")
    address, _, query = url.partition("?")
    if not (_DISCORD.fullmatch(address) or is_loopback(address)) or not _QUERY.fullmatch(query):
        where = "Edit Channel, Integrations, Webhooks, Copy Webhook URL"
        raise Refusal("usage", f"That is not a Discord webhook's address. In Discord: {where}.")
    return url


def _channel(url: str) -> tuple[str, list[str]]:
    address, _, query = url.partition("?")
    found = _DISCORD.fullmatch(address)
    return found[1] if found else address.rstrip("/"), re.findall(r"thread_id=(\d+)", query)
